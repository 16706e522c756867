"""What a quote's clauses do to a contract: its schedule, its prepayment and its exit."""

import math

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.deals.clauses import Facts, unread
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.deals.incentives import agreed, currency_of
from tcogui.importers.prices.deals.sentences import Money, Topic
from tcogui.importers.prices.findings import PriceFile

# Quotes round a prepayment, and reckon a month at 720 to 744 hours.
_ROUNDING = 0.02


def ramp(found: PriceFile, deal: Deal, statements: list[Facts]) -> None:
    steps = dict(step for facts in statements for step in facts["ramp"])
    if 1 not in steps or max(steps) > len(deal.months) or max(steps.values()) != deal.chips:
        raise Doubt(
            f"The ramp must run from month 1 up to the {deal.chips:,} chips quoted. Correct it."
        )
    deal.months = [
        (steps[max(first for first in steps if first <= month)], rate)
        for month, (_, rate) in enumerate(deal.months, 1)
    ]


def price_steps(found: PriceFile, deal: Deal, statements: list[Facts]) -> None:
    months = deal.months
    if len({rate for _, rate in months} - {0}) > 1:
        raise Doubt("The rows have price steps too. Check whether they include this one.")
    for facts in sorted(statements, key=lambda facts: min(facts.values())[0]):
        after = min(facts.values())[0]
        if after >= len(months):
            raise unread(Topic.STEP)
        later = list(enumerate(months[after:]))
        if "step_to" in facts:
            _, money, has_other_unit = facts["step_to"]
            price = _amount(found, deal, money)
            if has_other_unit or not 0.4 < price / deal.price.amount < 2.5:
                raise Doubt("Its new price may not be for a chip-hour. Give it for one.")
            stepped = [(chips, price if rate else 0) for _, (chips, rate) in later]
        else:
            _, change, yearly = facts["step_by"]
            stepped = [
                (chips, rate * (1 + change) ** (1 + yearly * (month // 12)))
                for month, (chips, rate) in later
            ]
        months = months[:after] + stepped
    deal.months = months


def free_months(found: PriceFile, deal: Deal, statements: list[Facts]) -> None:
    free = {month for facts in statements for month in facts.get("free", ())}
    facts, term = agreed([f for f in statements if "free" not in f]), len(deal.months)
    if "free_count" in facts and not free and len(facts) == 1:
        answer = found.require(
            "free",
            "Which months are the free ones?",
            {"first": "The first", "last": "The last"},
            "first",
            warning="The quote does not say which months are free. They are read as the first.",
        )
        facts[f"free_{answer}"] = facts["free_count"]
    if max(facts.values(), default=0) >= term:
        raise Doubt("Its free months do not fit into the term. Correct them.")
    free |= {*range(1, facts.get("free_first", 0) + 1)}
    free |= {*range(term + 1 - facts.get("free_last", 0), term + 1)}
    if not free < set(range(1, term + 1)) or len(free) != facts.get("free_count", len(free)):
        raise Doubt("Its free months do not fit into the term. Correct them.")
    deal.months = [
        (chips, 0 if month in free else rate) for month, (chips, rate) in enumerate(deal.months, 1)
    ]


def prepayment(found: PriceFile, deal: Deal, statements: list[Facts]) -> None:
    facts, bills = agreed(statements), deal.bills(found.hours_a_month)
    against, value = facts.get("prepaid_against", "all"), sum(bills)
    in_order = [bill for bill in (bills[::-1] if against == "last" else bills) if bill]
    shares = [deal.price.prepaid] if deal.price.prepaid else []
    shares += [facts["prepaid"]] if "prepaid" in facts else []
    if "prepaid_amount" in facts:
        shares.append(_amount(found, deal, facts["prepaid_amount"]) / value)
    if "prepaid_bills" in facts:
        if against == "all" and len(set(in_order)) > 1:
            raise Doubt("The bills differ by month. Give the prepayment as an amount or a share.")
        shares.append(sum(in_order[: facts["prepaid_bills"]]) / value)
    if not shares:
        raise Doubt("The quote does not say how much is prepaid. Add the share or the amount.")
    if shares[0] > 1:
        raise Doubt("The prepayment is more than the whole term costs. Correct it.")
    if not all(math.isclose(share, shares[0], rel_tol=_ROUNDING) for share in shares):
        raise Doubt("The quote gives two different prepayments. Correct one of them.")
    over, amount = facts.get("credited_over"), shares[0] * value
    if over and not sum(in_order[: over - 1]) < amount <= sum(in_order[:over]) * (1 + _ROUNDING):
        found.warn(
            f"The prepayment is taken to pay the {against} bills in full, as far as it goes, "
            f"and not to be spread over {over} months."
        )
    deal.terms |= {"prepaid": shares[0]} | (
        {} if against == "all" else {"prepaid_against": against}
    )


def exit_right(found: PriceFile, deal: Deal, statements: list[Facts]) -> None:
    facts = agreed(statements)
    terms: Facts = {name: facts[name] for name in ("exit_share", "exit_after") if name in facts}
    if "exit_fee" in facts:
        terms["exit_fee"] = _amount(found, deal, facts["exit_fee"])
    if "exit_bills" in facts:
        bills = set(deal.bills(found.hours_a_month)[facts.get("exit_after", 0) :]) - {0}
        if len(bills) != 1:
            raise Doubt("The bills differ by month. Give the exit fee as an amount or a share.")
        terms["exit_fee"] = terms.get("exit_fee", 0) + facts["exit_bills"] * bills.pop()
    if "no_exit" in facts:
        if terms:
            raise Doubt("The quote both gives and denies an exit right. Correct it.")
        return
    if not terms.keys() - {"exit_after"}:
        raise Doubt("The quote does not say what leaving early costs. Ask, and add it.")
    if terms.get("exit_after", 0) >= len(deal.months):
        raise Doubt("Its exit comes only after the term has ended. Correct it.")
    if "notice" in facts:
        found.warn("The notice period is not priced. Give notice that long before an exit.")
    deal.terms |= terms


def _amount(found: PriceFile, deal: Deal, money: Money) -> float:
    if currency_of(found, deal, money) != deal.currency:
        raise Doubt(f"It is in another currency than the prices. Give it in {deal.currency}.")
    return money.amount
