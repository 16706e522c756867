"""How a purchase is paid for, as its quote says it: by a monthly rental or by an interest rate."""

from tcogui.model.holdings.financing import rate_for
from tcogui.model.holdings.rental import monthly_rental, whole_price
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_USUAL_MONTHS = 36
# No quote gives a rate to more decimals, so one that has more was worked out from a rental.
_QUOTED_DECIMALS = 8


def paying_by(scenario: Scenario, purchase: str, kind: str | None) -> Changes:
    """`kind` is a loan or a lease, or None for cash."""
    row = value_at(scenario, purchase)
    changes: Changes = {} if kind == "lease" else {f"{purchase}.handed_back": None}
    if kind is None:
        return {**changes, f"{purchase}.financing": None}
    if row.financing is None:
        months = min(_USUAL_MONTHS, row.life_months or _USUAL_MONTHS)
        changes[f"{purchase}.financing.months"] = months
    return {**changes, f"{purchase}.financing.kind": kind}


def handing_back(scenario: Scenario, purchase: str, handed_back: bool) -> Changes:
    """Every purchase states a useful life, even one for which it does not count."""
    row = value_at(scenario, purchase)
    changes: Changes = {f"{purchase}.handed_back": handed_back or None}
    if handed_back and row.life_months is None and row.financing:
        changes[f"{purchase}.life_months"] = row.financing.months
    return changes


def is_worked_out(rate: float | None) -> bool:
    return rate is not None and round(rate, _QUOTED_DECIMALS) != rate


def quoted_rental(scenario: Scenario, purchase: str, typed: float | None) -> float | None:
    """The rental that is to stay when other terms change. None if the rate is to stay.

    `typed` is the last one that was typed, which Undo may since have taken back.
    """
    rate, now = value_at(scenario, f"{purchase}.financing.rate"), monthly_rental(scenario, purchase)
    if now is None:
        return typed if is_worked_out(rate) else None
    if typed is not None and abs(typed - now) < HALF_CENT:
        return typed
    return now if is_worked_out(rate) else None


def implied_rate(scenario: Scenario, purchase: str, rental: float) -> float:
    """Raises ValueError, with a message for the user, if there is none from 0% to 100%."""
    row, whole = value_at(scenario, purchase), whole_price(scenario, purchase)
    terms = row.financing
    if whole is None or terms.months is None:
        raise ValueError("Enter the chips, their price and the term, which the rate follows from.")
    least, most = (monthly_rental(scenario, purchase, rate) or 0 for rate in (0, 1))
    rate = rate_for(rental / whole, terms.months, terms.down, terms.buyout, terms.in_advance)
    if rate is not None:
        return rate
    # A rental without interest is quoted to the cent.
    if abs(rental - least) <= HALF_CENT:
        return 0
    price, low, high = (
        display.money(amount, scenario.currency_of(row.offer)) for amount in (whole, least, most)
    )
    if rental < least:
        raise ValueError(
            f"This does not repay {price}: even at 0% that takes {low} a month. Give the rental "
            "for all the chips, and check the term, down payment and buyout."
        )
    raise ValueError(
        f"This implies over 100% interest on {price}, which would be {high} a month. Give one "
        "month's rental, without services, and check the term."
    )
