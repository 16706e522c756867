"""The on-demand price that peaks pay, where a row's supplier has given none."""

import statistics

from tcogui.catalog.offers import PLAN_NAMES
from tcogui.catalog.prices import listings
from tcogui.common.errors import InputError
from tcogui.formula import Program
from tcogui.guide.draft import Draft, rounded
from tcogui.guide.offers import SHORT_PLANS
from tcogui.model.shared import Market, Shared
from tcogui.scenario.editing import about, with_values
from tcogui.scenario.keys import chip_name, name_of, value_at
from tcogui.scenario.records.offer import PLAN_MONTHS, Offer
from tcogui.scenario.schema import Scenario

_BORROWED = "Not this supplier's own price"
_SPREAD = (0.7, 1.5)


def typical_rent(chip: str | None) -> float | None:
    """The median on-demand list price, in dollars."""
    public = [
        each.prices["on_demand"].usd_per_chip_hour
        for each in listings().values()
        if each.accelerator == chip and "on_demand" in each.prices
    ]
    return statistics.median(public) if public else None


def ensure_overflow_price(draft: Draft, offer_id: str, quoted: float | None) -> None:
    """Peaks beyond a commitment need an on-demand price. Any stand-in is marked as one."""
    offer = draft.scenario.offers[offer_id]
    if offer.on_demand is not None:
        return
    chip, group = chip_name(offer.accelerator or ""), ""
    public = typical_rent(offer.accelerator)
    if short := _short_plan(offer):
        price = offer.rates[short].price or 0
        why = f"This supplier lists no on-demand price, so its {PLAN_NAMES[short]} price stands in."
    elif public:
        price, group = public, f"Market rent of {chip}"
        price *= draft.dollar_in(draft.scenario.currency_of(offer_id))
        why = f"{_BORROWED}: the median of other suppliers' list prices for {chip} stands in."
    elif quoted is not None:
        price, why = quoted * 1.5, f"{_BORROWED}: one and a half times your quote stands in."
    elif others := _rents(draft.scenario, offer.accelerator):
        _borrow(draft, offer_id, min(others, key=others.__getitem__))
        return
    else:
        raise InputError(f"{chip} has no public price to rent at. Enter a quote for renting it.")
    price = max(price, quoted or 0)
    key = f"offers.{offer_id}.on_demand"
    draft.assume_around(key, price, _SPREAD, f"{why} Ask for a quote.", group)


def share_peak_prices(draft: Draft, home: str) -> set[str]:
    """Give each row without a price of its own what other options pay for peaks on that chip.

    That is today's supplier's price, or else the lowest. Returns the rows whose price changed.
    """
    before = draft.scenario
    for offer_id in before.used_offers():
        if offer_id != home and _is_borrowed(before, offer_id):
            chip = before.offers[offer_id].accelerator
            if before.offers[home].accelerator == chip and before.offers[home].on_demand:
                _borrow(draft, offer_id, home)
            else:
                rents = _rents(before, chip)
                if own := [key for key in rents if not _is_borrowed(before, key)]:
                    _borrow(draft, offer_id, min(own, key=rents.__getitem__))
    after = draft.scenario.offers
    return {key for key, offer in before.offers.items() if offer.on_demand != after[key].on_demand}


def _short_plan(offer: Offer) -> str | None:
    """The supplier's own way to get chips for a short while, if it has a price."""
    plan = next((plan for plan in SHORT_PLANS if plan in offer.rates), None)
    return plan if plan and offer.rates[plan].price is not None else None


def _is_borrowed(scenario: Scenario, offer_id: str) -> bool:
    """An on-demand price that we assumed is someone else's, unless the row had its own to give."""
    source = scenario.sources.get(f"offers.{offer_id}.on_demand")
    assumed = source is not None and source.basis == "assumed" and not source.confirmed
    return assumed and not _short_plan(scenario.offers[offer_id])


def _rents(scenario: Scenario, chip: str | None) -> dict[str, float]:
    return {
        offer_id: price * _to_paid(scenario, offer_id)
        for offer_id in scenario.used_offers()
        if scenario.offers[offer_id].accelerator == chip
        and (price := scenario.offers[offer_id].on_demand)
    }


def _to_paid(scenario: Scenario, offer_id: str) -> float:
    """What the model pays, in the reporting currency, for each 1 of a row's listed price."""
    priced = with_values(scenario, {f"offers.{offer_id}.on_demand": 1})
    paid = Market(Shared(priced), offer_id).in_first_month("on_demand")
    program = Program([paid], 1)
    return program.run({key: value_at(priced, key) for key in program.variables}).number(paid)


def _borrow(draft: Draft, offer_id: str, lender: str) -> None:
    scenario, theirs = draft.scenario, f"offers.{lender}.on_demand"
    listed, name = scenario.offers[lender].on_demand or 0, name_of(scenario, "offers", lender)
    price = listed * _to_paid(scenario, lender) / (_to_paid(scenario, offer_id) or 1)
    # Nobody rents by the hour for less than they quoted for a commitment.
    committed = [getattr(scenario.offers[offer_id], plan) or 0 for plan in PLAN_MONTHS]
    why = f"peaks pay the on-demand price of {name}, as in other options on this chip"
    if max(committed) > rounded(price):
        price, why = max(committed), f"your quote stands in, being above that of {name}"
    times, group = _SPREAD, ""
    if spread := scenario.uncertain.get(theirs):
        times = (spread.low or 0) / listed, (spread.high or 0) / listed
        group = spread.group or f"Rent of {name}"[:250]
        draft.change({f"{about('ranges', theirs)}.group": group})
    draft.assume_around(f"offers.{offer_id}.on_demand", price, times, f"{_BORROWED}: {why}.", group)
