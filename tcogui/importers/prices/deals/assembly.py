"""The deals of a quote, each with the terms that hold for it."""

import re
from collections import defaultdict
from dataclasses import replace

from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.deals import contracts
from tcogui.importers.prices.deals.clauses import Facts, Statement, statement_of, unread
from tcogui.importers.prices.deals.deal import (
    Deal,
    free_in_words,
    month_in_words,
    service_in_words,
    terms_in_words,
)
from tcogui.importers.prices.deals.incentives import agreed, credits_of, currency_of, promises_of
from tcogui.importers.prices.deals.leases import finance
from tcogui.importers.prices.deals.phases import month_count
from tcogui.importers.prices.deals.sentences import Topic
from tcogui.importers.prices.findings import PURCHASE, Fee, PriceFile, PriceRow, service_named
from tcogui.importers.prices.offers import FoundOffer, identity
from tcogui.importers.prices.wording import mentions_reduction
from tcogui.scenario.declare import MOST_PHASES

Said = list[tuple[Statement, PriceRow]]
# More alternatives than this are a price sheet, and not a choice of deals.
MOST_ALTERNATIVES = 6
# A prepayment is a share of what the schedule comes to, so it follows the schedule.
_ON_CONTRACTS = {
    Topic.RAMP: contracts.ramp,
    Topic.STEP: contracts.price_steps,
    Topic.FREE: contracts.free_months,
    Topic.PREPAYMENT: contracts.prepayment,
    Topic.EXIT: contracts.exit_right,
}
_ORDER = (Topic.START, *_ON_CONTRACTS, Topic.CREDITS, Topic.SPEND, Topic.SERVICE)
_ONCE_AN_ORDER = (Topic.CREDITS, Topic.SPEND, Topic.SERVICE)
_LABELS = {Topic.RAMP: "Phases", Topic.STEP: "Phases", Topic.EXIT: "Exit"}


def orders_of(found: PriceFile, drafts: list[FoundOffer]) -> list[list[Deal]]:
    """The alternatives that the quote offers. The deals of each are signed together."""
    deals = _proposed(found, drafts)
    if not deals:
        _without_a_deal(found)
        return []
    terms = {len(deal.months) or (deal.lease and deal.lease[1]) for deal in deals}
    for entry in found.entries:
        if entry.term and entry.term.months not in terms:
            entry.doubt("The rows give another term, and that is used. Check which holds.")
    own_rows = {id(row) for deal in deals for row in deal.rows}
    by_row: dict[int, Said] = {}
    for entry in found.entries:
        if entry.clauses and (id(entry) in own_rows or entry.is_remark):
            by_row[id(entry)] = [(statement, entry) for statement in _statements(found, entry)]
        elif entry.prices and entry.clauses and _statements(found, entry):
            entry.doubt("It has terms of a deal, but not both a term and a quantity. Add them.")
    general = [said for key, each in by_row.items() if key not in own_rows for said in each]
    orders = _alternatives(found, deals)
    services = [service for entry in found.entries for service in entry.services]
    applied: set[int] = set()
    for order in orders:
        order[0].services += services
        served: set[int] = set()
        for deal in order:
            said = [each for row in deal.rows for each in by_row.get(id(row), ())]
            for statement, entry in general:
                again = id(statement) in served
                if _holds_for(statement, deal) and not (
                    again and statement.topic in _ONCE_AN_ORDER
                ):
                    if again and statement.facts.keys() & {"prepaid_amount", "exit_fee"}:
                        entry.doubt("It is one sum for several contracts. Give it for each row.")
                    said.append((statement, entry))
                    served.add(id(statement))
            _apply(found, deal, said)
        applied |= served
    # A lease whose interest is not known must not pass for a purchase in cash.
    orders = [[d for d in order if not d.lease or "financing" in d.terms] for order in orders]
    for statement, entry in general:
        if id(statement) not in applied:
            entry.doubt(f"No row of the quote fits this {statement.topic}. Enter it yourself.")
    return [order for order in orders if order]


def _proposed(found: PriceFile, drafts: list[FoundOffer]) -> list[Deal]:
    """Each price with a quantity, and with a term unless it is a purchase."""
    places = {
        identity(price): at for at, draft in enumerate(drafts) for price, _ in draft.prices.values()
    }
    parts = defaultdict(list)
    for entry in found.entries:
        parts[id(entry.part_of or entry)].append(entry)
    deals = []
    for entry in found.entries:
        for price in entry.prices:
            if price.chips and (price.plan.months or price.plan == PURCHASE):
                months = price.schedule or [(price.chips, price.amount)] * (price.plan.months or 0)
                deal = Deal(
                    places[identity(price)], price, parts[id(entry)], [*months], price.starts
                )
                deals.append(deal)
                deals += [
                    replace(deal, rows=[row], lease=row.lease, terms={}, services=[])
                    for row in entry.leased_in
                    if deal.is_purchase
                ]
    return deals


def _without_a_deal(found: PriceFile) -> None:
    for entry in found.entries:
        for topic, text in entry.clauses:
            try:
                if statement_of(topic, text, found.mark) is None:
                    continue
            except Doubt:
                pass
            # A heading such as "3 years, all upfront" says what its prices are.
            priced_in = topic is Topic.PREPAYMENT and not re.search(r"[%$€£]", text)
            if mentions_reduction(text):
                found.warn(f"“{text[:80]}” is not applied. Check that the prices are after it.")
            if entry.is_remark and topic not in (Topic.OTHER, Topic.SERVICE) and not priced_in:
                entry.doubt("It is a term of a deal, but no row has both a term and a quantity.")
            elif entry.is_remark and topic is Topic.OTHER and not mentions_reduction(text):
                entry.doubt(str(unread(topic)))
            elif topic is not Topic.OTHER and not mentions_reduction(text):
                found.warn(f"The {topic} is not applied, since no row has a term and a quantity.")
            elif not mentions_reduction(text) and (":" in text or re.search("[$€£]", text)):
                label = text.partition(":")[0][:80]
                found.warn(f"“{label}” is in no price. Check whether it adds to them.")
        if entry.is_service:
            entry.doubts, entry.services, entry.skipped = [], [], "It is a service, not a chip."
            found.warn(f"“{entry.text[:60]}” is not a chip. Enter it under other costs.")


def _statements(found: PriceFile, entry: PriceRow) -> list[Statement]:
    statements = []
    for topic, text in entry.clauses:
        try:
            statements.append(statement_of(topic, text, found.mark))
        except Doubt as doubt:
            entry.doubt(
                str(doubt) if text in entry.text and entry.is_remark else f"“{text[:120]}”: {doubt}"
            )
    return [statement for statement in statements if statement]


def _alternatives(found: PriceFile, deals: list[Deal]) -> list[list[Deal]]:
    if not 1 < len(deals) <= MOST_ALTERNATIVES:
        return [deals]
    kinds = {
        (deal.price.product.accelerator, deal.price.product.region, deal.starts) for deal in deals
    }
    suppliers = {deal.price.product.provider for deal in deals}
    answer = found.require(
        "deals",
        f"Are the quote's {len(deals)} deals alternatives, or one order?",
        {"alternatives": "Alternatives: an option for each", "order": "One order: all are signed"},
        "alternatives" if len(kinds) < len(deals) or len(suppliers) > 1 else "order",
    )
    return [deals] if answer == "order" else [[deal] for deal in deals]


def _holds_for(statement: Statement, deal: Deal) -> bool:
    if statement.chips and deal.price.product.accelerator not in statement.chips:
        return False
    if deal.is_purchase:
        on_leases = (Topic.BUYOUT, Topic.PREPAYMENT) if deal.lease else ()
        return statement.topic in (Topic.START, Topic.SERVICE, *on_leases)
    return statement.topic is not Topic.BUYOUT and statement.months in (None, len(deal.months))


def _apply(found: PriceFile, deal: Deal, said: Said) -> None:
    by_topic: dict[Topic, Said] = defaultdict(list)
    for statement, entry in said:
        if _holds_for(statement, deal):
            by_topic[statement.topic].append((statement, entry))
        elif not any(price is not deal.price for price in entry.prices):
            entry.doubt(f"“{statement.text[:80]}” is not priced for this deal. Enter it yourself.")
    if deal.lease:
        on_lease = by_topic.pop(Topic.BUYOUT, []) + by_topic.pop(Topic.PREPAYMENT, [])
        finance(found, deal, [(statement.facts, entry) for statement, entry in on_lease])
    for topic in (topic for topic in _ORDER if topic in by_topic):
        # Each phase's row may repeat what holds for the whole contract.
        statements = list({statement.text: statement for statement, _ in by_topic[topic]}.values())
        entries = [entry for _, entry in by_topic[topic]]
        try:
            meaning = _take(found, deal, topic, statements, entries[0])
        except Doubt as doubt:
            for entry in entries:
                entry.doubt(str(doubt))
        else:
            for entry in (entry for entry in entries if entry.is_remark):
                entry.meaning += [] if meaning in entry.meaning else [meaning]


def _take(
    found: PriceFile, deal: Deal, topic: Topic, statements: list[Statement], entry: PriceRow
) -> str:
    """Returns what was understood, in words."""
    facts = [statement.facts for statement in statements]
    if topic is Topic.START:
        starts = {cells.month(found, each["starts"]) for each in facts}
        for each in (each for each in facts if "ends" in each and deal.months):
            first, last = (month_count(cells.month(found, each[end])) for end in ("starts", "ends"))
            if last - first not in (len(deal.months) - 1, len(deal.months)):
                raise Doubt("These dates are not as far apart as the term is long. Correct one.")
        if deal.starts is None:
            deal.starts = agreed([{"starts": month} for month in starts])["starts"]
        elif starts != {deal.starts}:
            raise Doubt("A row gives another start, and that is used. Check which holds.")
        return f"Starts in {month_in_words(min(starts))}"
    if topic is Topic.SERVICE:
        return "; ".join(_service(found, deal, each, entry) for each in facts)
    if len(deal.months) > MOST_PHASES:
        raise Doubt(f"A contract with such terms can last at most {MOST_PHASES} months.")
    if topic is Topic.CREDITS:
        deal.credits = credits_of(found, deal, facts)
    elif topic is Topic.SPEND:
        deal.promises = promises_of(found, deal, facts)
    else:
        _ON_CONTRACTS[topic](found, deal, facts)
    if topic is Topic.EXIT:
        deal.flexibility = "; ".join(statement.text for statement in statements)
    if topic is Topic.FREE:
        return f"Free: {free_in_words(deal)}"
    label = _LABELS.get(topic, topic.capitalize())
    said = [text for each, text in terms_in_words(deal, found.hours_a_month) if each == label]
    return f"{label}: {'; '.join(said) or 'none'}".replace("\n", "; ")


def _service(found: PriceFile, deal: Deal, facts: Facts, entry: PriceRow) -> str:
    name = facts["service"][:120]
    if once := facts.get("once"):
        fee = Fee(name, once.amount, currency_of(found, deal, once))
        entry.fees += [] if fee in entry.fees else [fee]
        return "A one-off fee"
    service = service_named(name, deal.currency, share_of_bill=facts.get("share_of_bill", 0))
    if price := facts.get("price"):
        service = replace(
            service,
            currency=currency_of(found, deal, price),
            unit_price=price.amount / facts["every"],
            quantity=facts["quantity"],
            unit="kW" if facts["unit"] == "kw" else facts["unit"].upper(),
        )
    if not (service.quantity or service.share_of_bill or deal.is_purchase):
        raise Doubt("It has a price, but no quantity. Enter it under other costs.")
    deal.services.append(service)
    return f"{name}: {service_in_words(service)}"
