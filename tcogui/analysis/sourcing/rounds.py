"""Recording rounds of offers, and setting today's offers and answer against them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from tcogui.analysis.decision.sellers import party_to
from tcogui.model.holdings.holding import Holding
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.editing import Changes, about, adding, with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.financing import Financing
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.records.sourcing import Answer, Bid, Round
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import same_quotes

ROUNDS = "sourcing.rounds"
_FIRST_OFFERS = "First offers"
# A change in any of these is a new offer. The value alone also moves with our own calendar.
_TERMS = ("price", "chips", "months", "prepaid", "credits", "exit_after", "exit_share", "exit_fee")


@dataclass(frozen=True)
class Negotiation:
    """One deal, from its first offer to what the scenario holds today."""

    option: str
    first: Bid
    latest: Bid
    list_price: float | None
    # In the reporting currency, for the latest volume, over the whole term and not discounted.
    saving: float | None


def is_our_guess(scenario: Scenario, key: str) -> bool:
    source = scenario.sources.get(key)
    return bool(source and (not source.confirmed or source.basis in ("estimated", "assumed")))


def price_key(scenario: Scenario, deal: str) -> str:
    row = value_at(scenario, deal)
    listed = row.listed_field
    return f"offers.{row.offer}.{listed}" if listed else f"{deal}.{row.price_field}"


def in_reporting_currency(scenario: Scenario, currency: str) -> float | None:
    return 1 if currency == scenario.finance.currency else scenario.finance.fx.get(currency)


def _deals_in_rounds(scenario: Scenario) -> set[str]:
    return {bid.deal for each in scenario.sourcing.rounds.values() for bid in each.bids}


def recorded_prices(scenario: Scenario) -> set[str]:
    """The keys of the prices that rounds follow."""
    deals = _deals_in_rounds(scenario) & scenario.holdings().keys()
    return {price_key(scenario, deal) for deal in deals}


def bids_today(scenario: Scenario, results: Results | None) -> list[Bid]:
    """The options' deals that a supplier has priced: no guess, list price or later renewal."""
    held = {d.key: d for option in results.options for d in option.deals} if results else {}
    bids, kept = [], _deals_in_rounds(scenario)
    for key, row in scenario.holdings().items():
        if not option_of(key) or row.offer not in scenario.offers or not row.chips:
            continue
        priced = price_key(scenario, key)
        price, source = value_at(scenario, priced), scenario.sources.get(priced)
        unquoted = is_our_guess(scenario, priced) or (source and source.basis == "published")
        if price is None or (unquoted and key not in kept) or getattr(row, "sized_later", False):
            continue
        terms = _terms(scenario, key)
        if results and key in held:
            terms |= _worth(results, held[key])
        terms |= {
            "supplier": party_to(scenario, key),
            "option": option_of(key),
            "currency": scenario.currency_of(row.offer),
        }
        stated = {name: value for name, value in terms.items() if value is not None}
        bids.append(Bid(deal=key, price=price, chips=row.chips, **stated))
    return bids


def _terms(scenario: Scenario, key: str) -> dict[str, Any]:
    row = value_at(scenario, key)
    if row.price_field == "price":
        debt = _lease_of(scenario, key)
        return {"bought": True} | (
            {"months": debt.months, "prepaid": debt.down or None} if debt else {}
        )
    own = in_reporting_currency(scenario, scenario.currency_of(row.offer)) or 1
    credits = sum(
        (credit.amount or 0)
        * (in_reporting_currency(scenario, credit.currency or scenario.finance.currency) or 1)
        for credit in scenario.options[option_of(key) or ""].credits.values()
        if credit.offer == row.offer
    )
    return {
        "months": row.months,
        "prepaid": row.prepaid or None,
        "credits": round(credits / own, 2) or None,
        "exit_after": row.exit_after if row.has_exit_right else None,
        "exit_share": row.exit_share,
        "exit_fee": row.exit_fee,
    }


def _lease_of(scenario: Scenario, purchase: str) -> Financing | None:
    """A loan is our own affair, and no part of the seller's offer."""
    debt: Financing | None = value_at(scenario, purchase).financing
    return debt if debt and debt.is_lease else None


def _worth(results: Results, held: Holding) -> dict[str, Any]:
    if not results.number(held.price):
        return {}
    whole = held.paid_in_all if held.owned and _lease_of(results.scenario, held.key) else held.value
    # A price trend is our forecast, and no part of the offer.
    trend = 1 if held.forecast is None else results.number(held.market.index(held.first))
    return {
        "value": round(results.number(whole / held.market.fx) / trend, 2),
        "volume": round(results.number(held.value / held.price), 4),
    }


def answer_of(results: Results) -> Answer:
    npv = {o.id: round(results.number(o.totals.present_cost), 2) for o in results.options}
    best = {"recommended": results.recommended.id} if results.recommended else {}
    return Answer(currency=results.model.currency, npv=npv, **best)


def earlier_bids(scenario: Scenario, bid: Bid) -> list[Bid]:
    """Those kept for the same deal from the same supplier, oldest first."""
    return [
        kept
        for each in scenario.sourcing.rounds.values()
        for kept in each.bids
        if kept.deal == bid.deal and supplier_key(kept.supplier) == supplier_key(bid.supplier)
    ]


def has_a_revised_offer(scenario: Scenario) -> bool:
    """In the latest round."""
    latest = list(scenario.sourcing.rounds.values())[-1:]
    return any(len(earlier_bids(scenario, bid)) > 1 for each in latest for bid in each.bids)


def _is_same_offer(one: Bid, other: Bid) -> bool:
    def same(name: str) -> bool:
        a, b = getattr(one, name), getattr(other, name)
        return bool(a == b) if None in (a, b) else math.isclose(a, b, rel_tol=1e-9)

    averages = [bid.value / bid.volume for bid in (one, other) if bid.value and bid.volume]
    return (
        one.currency == other.currency
        and all(map(same, _TERMS))
        and (len(averages) < 2 or math.isclose(*averages, rel_tol=1e-6))
    )


def unrecorded_bids(scenario: Scenario, results: Results | None) -> list[Bid]:
    return [
        bid
        for bid in bids_today(scenario, results)
        if not (kept := earlier_bids(scenario, bid)) or not _is_same_offer(kept[-1], bid)
    ]


def recording_round(
    scenario: Scenario,
    results: Results | None,
    name: str = "",
    *,
    before: Results | None = None,
    list_prices: Mapping[float, float] | None = None,
    today: date | None = None,
) -> Changes:
    """Empty if no offer is new. `list_prices` are those that a quote gives, by its own prices."""
    bids = [bid.to_data() for bid in unrecorded_bids(scenario, results)]
    if not bids:
        return {}
    for bid in bids:
        if listed := (list_prices or {}).get(bid["price"]):
            bid["list_price"] = listed
    answers = {
        when: answer_of(each) for when, each in (("before", before), ("after", results)) if each
    }
    name = name[:250] or ("Typed prices" if scenario.sourcing.rounds else _FIRST_OFFERS)
    day = (today or date.today()).isoformat()
    return adding(scenario, ROUNDS, name, date=day, bids=bids, **answers)[1]


def joining_rounds(scenario: Scenario, results: Results | None) -> Changes:
    """Quotes that came in together are one round, with no earlier answer to have changed."""
    rounds = list(scenario.sourcing.rounds.values())
    if not rounds:
        return {}
    bids = [bid.to_data() for each in rounds for bid in each.bids]
    first = {"name": _FIRST_OFFERS, "date": rounds[0].date, "bids": bids}
    return {ROUNDS: {"first_offers": first | ({"after": answer_of(results)} if results else {})}}


def cutting_prices(results: Results, supplier: str, share: float) -> Changes:
    """A supplier takes a share off all that it has offered. Both prices are kept, as rounds."""
    scenario = results.scenario
    keys = {
        price_key(scenario, bid.deal)
        for bid in bids_today(scenario, None)
        if supplier_key(bid.supplier) == supplier_key(supplier)
    }
    keys |= {listed for own, listed in same_quotes(scenario).items() if own in keys}
    changes = recording_round(scenario, results)
    for key in sorted(keys):
        changes[key] = round(value_at(scenario, key) * (1 - share), 10)
    changes |= {about("ranges", key): None for key in keys if key in scenario.ranges}
    after = with_values(scenario, changes)
    name = f"Price cut by {supplier}"
    return changes | recording_round(after, evaluate(after, results), name, before=results)


def negotiations(results: Results) -> list[Negotiation]:
    scenario, found = results.scenario, []
    for latest in bids_today(scenario, results):
        kept = earlier_bids(scenario, latest)
        first = kept[0] if kept else latest
        stated = [b.list_price for b in kept if b.list_price and b.currency == latest.currency]
        listed = stated[-1] if stated else _on_demand(scenario, latest)
        found.append(
            Negotiation(latest.option, first, latest, listed, _saving(scenario, first, latest))
        )
    return found


def _on_demand(scenario: Scenario, bid: Bid) -> float | None:
    key = f"offers.{value_at(scenario, bid.deal).offer}.on_demand"
    return None if bid.bought or is_our_guess(scenario, key) else value_at(scenario, key)


def _saving(scenario: Scenario, first: Bid, latest: Bid) -> float | None:
    """At the average price, so that a free month counts, and buying less does not."""
    then, now = (in_reporting_currency(scenario, bid.currency) for bid in (first, latest))
    if not (then and now and first.value and first.volume and latest.value and latest.volume):
        return None
    if _is_same_offer(first, latest):
        return 0
    return first.value * then * latest.volume / first.volume - latest.value * now


@dataclass(frozen=True)
class Movement:
    """From the answer before the latest offers to today's."""

    bids: list[Bid]
    was: Answer
    now: Answer
    # False while the offers are only typed.
    is_recorded: bool
    other_inputs_changed: bool

    def change(self, option: str) -> float | None:
        known = option in self.was.npv and option in self.now.npv
        return self.now.npv[option] - self.was.npv[option] if known else None


def movement(results: Results) -> Movement | None:
    """None until there is an earlier answer, in today's currency, to compare with."""
    scenario, now = results.scenario, answer_of(results)
    rounds: list[Round] = list(scenario.sourcing.rounds.values())
    if not rounds:
        return None
    last, typed = rounds[-1], unrecorded_bids(scenario, results)
    previous = rounds[-2].after if len(rounds) > 1 else None
    bids, was = (typed, last.after) if typed else (list(last.bids), last.before or previous)
    if was is None or was.currency != now.currency:
        return None
    touched = {bid.option for bid in bids}
    expected = {o: npv for o, npv in was.npv.items() if o not in touched}
    if not typed and last.after:
        expected |= {o: npv for o, npv in last.after.npv.items() if o in touched or last.before}
    drifted = any(abs(now.npv.get(o, npv) - npv) > 4 * HALF_CENT for o, npv in expected.items())
    return Movement(bids, was, now, not typed, drifted)
