"""What the quotes say beside their prices, and the words for what nobody has said."""

from collections.abc import Callable, Iterable
from itertools import groupby

from tcogui.formula import Expr
from tcogui.model.holdings.holding import Holding
from tcogui.model.holdings.rental import monthly_rental
from tcogui.model.results import Results
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario
from tcogui.text import display

NO_GATES = "No condition was set for it, so none has been checked."
NOT_STATED = "not stated"
TERMS = {
    "capacity_terms": "Capacity guaranteed",
    "flexibility": "Cancel, resell, reduce or swap",
    "exclusions": "Excluded",
}


def debt_kind(scenario: Scenario, holding: Holding) -> str:
    """Such as: loan. Empty for what is paid for in cash, or is a service."""
    row = value_at(scenario, holding.key)
    if holding.owned:
        return "" if row.financing is None else "lease" if row.financing.is_lease else "loan"
    return "" if row.lease is None else f"{row.lease.kind} lease"


def repayment_words(results: Results, deal: Holding, money: Callable[[Expr], str]) -> str:
    """Such as: 36 months at €91,600 a month, then buy them for €311,200."""
    row = value_at(results.scenario, deal.key)
    terms, buyout = row.financing, deal.value * deal.given["financing.buyout"]
    said = (
        f"{terms.months} month{'s' * (terms.months > 1)} at {money(deal.monthly_payment)} a month"
    )
    said += " in advance" * terms.in_advance
    if terms.down:
        said += f", with {money(deal.up_front)} down"
    if row.handed_back:
        return f"{said}, then hand them back"
    if terms.buyout:
        return f"{said}, then {'buy them for' if terms.is_lease else 'a last'} {money(buyout)}"
    return f"{said}, then keep them" if terms.is_lease else said


def phase_words(results: Results, holding: Holding, price: Callable[[Expr], str]) -> list[str]:
    """Such as: Nov 2027 to Dec 2027: 32 chips at $4.20."""
    said = []
    for phase in holding.phases:
        first, last = (round(results.number(month)) for month in (phase.first, phase.last))
        if first <= last:
            months = results.model.calendar.span(first, last)
            cost = f" at {price(phase.price)}" if results.number(phase.price) else ", free"
            said.append(f"{months}: {display.significant(results.number(phase.chips))} chips{cost}")
    return said


def rental_words(scenario: Scenario, purchase: str) -> str:
    """Such as: €91,600 a month. Empty for a purchase in cash, or while something is missing."""
    rental = monthly_rental(scenario, purchase)
    currency = scenario.currency_of(value_at(scenario, purchase).offer)
    return "" if rental is None else f"{display.money(rental, currency)} a month"


def financing_words(scenario: Scenario, purchase: str) -> str:
    """Such as: Lease: €91,600 a month for 36 months, at 9.13%, then a buyout of 10%."""
    row = value_at(scenario, purchase)
    terms, months = row.financing, display.input_text(scenario, f"{purchase}.financing.months")
    rate, down, buyout = (display.percent(x, 2) for x in (terms.rate, terms.down, terms.buyout))
    paid = " for ".join(filter(None, (rental_words(scenario, purchase), months)))
    said = f"{terms.called.capitalize()}: {paid}, at {rate}"
    said += f", with {down} down" * bool(terms.down)
    if row.handed_back:
        return f"{said}, then handed back"
    return said + f", then a buyout of {buyout}" * bool(terms.buyout)


def gain_words(results: Results | None, purchase: str) -> str:
    """Empty without results, and for what is in place, which is the same in every option."""
    deals = (deal for option in results.options for deal in option.deals) if results else ()
    deal = next((deal for deal in deals if deal.key == purchase), None)
    if results is None or deal is None:
        return ""
    gain = results.number(deal.financing_gain)
    rate = display.percent(results.scenario.finance.discount_rate, 2)
    opening, change = ("Gain", "lowers") if gain >= 0 else ("Loss", "raises")
    return (
        f"{opening} from borrowing: {results.money(abs(gain))}. At your discount rate of {rate}, "
        f"paying this way and not in cash {change} the NPV of cost by that much. It says nothing "
        "about the hardware."
    )


def periods_in_words(periods: Iterable[tuple[int, str]]) -> str:
    """From the months of each, and its amount in words."""
    return ", then ".join(
        f"{money} in {f'each of {count} periods of ' * (count > 1)}{months} month{'s' * (months > 1)}"
        for (months, money), alike in groupby(periods)
        for count in [len(list(alike))]
    )


def promise_words(scenario: Scenario, key: str, amount: Callable[[str], str] | None = None) -> str:
    """Such as: $2,000,000 in each of 3 periods of 12 months, from Oct 2027."""
    amount = amount or (lambda inner: display.input_text(scenario, inner))
    periods = (
        (period.months, amount(f"{key}.periods.{place}.amount"))
        for place, period in enumerate(value_at(scenario, key).periods)
    )
    return f"{periods_in_words(periods)}, from {display.input_text(scenario, f'{key}.start')}"
