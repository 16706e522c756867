"""For procurement: prices for the same work, what each deal commits to, terms and expiries."""

from collections.abc import Sequence
from dataclasses import replace

from tcogui.analysis.decision.deadline import notices
from tcogui.analysis.decision.sellers import seller_of
from tcogui.formula import ZERO, Style, Unit, least, only_if
from tcogui.model.appendix import Appendix, with_appendix
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.quotes import offered_by, same_work, with_supplier, worth_showing
from tcogui.model.results import Results
from tcogui.model.sheet import CHIPS, DATE, FLAG, SHARED_SHEET
from tcogui.report.tables.comparison import any_borrows
from tcogui.report.tables.table import (
    NOTHING,
    Cell,
    Heading,
    Table,
    figures,
    listed,
    money_unit,
    option_heading,
    stacked,
    words,
)
from tcogui.report.terms import NOT_STATED, TERMS, debt_kind
from tcogui.scenario.keys import name_of, value_at
from tcogui.text import display

UNIT_PRICE = (
    "Unit price is for a chip-hour, or a bought chip. * marks a forecast along the price trend, "
    "not a quote."
)
_AT_RISK = "The most prepaid and not yet used, should the supplier fail."
_DEAL_COLUMNS = (
    Heading("Contract or purchase", id="name"),
    Heading("Offer", id="offer"),
    Heading("Priced", id="forecast"),
    Heading("Chips", id="chips"),
    Heading("Unit price", UNIT_PRICE, id="price", brief="Unit\nprice"),
    Heading("Total contract value", bold=True, id="value", brief="Total value"),
    Heading("Paid up front", id="up_front"),
    Heading("Due", "When the amount up front is paid.", id="due"),
    Heading("Then each month", "On average, where the payments vary.", id="monthly"),
    Heading("Buyout", "The last sum. Handing the servers back settles it.", id="buyout"),
    Heading("From", id="first"),
    Heading("To", "For a loan or a lease, the last month that is paid for.", id="last"),
    Heading("Owed after the horizon", id="owed_after_horizon", brief="Owed after horizon"),
    Heading("Prepaid at risk", _AT_RISK, id="prepaid_at_risk"),
)
_PRICE_COLUMNS = (
    Heading("Offer or option", id="offer", brief="Offer"),
    Heading("Terms, fully used", id="terms"),
    Heading("Terms", id="terms_in_full"),
    Heading("Price a chip-hour", id="hourly"),
    Heading("Speed", id="speed", brief="Speed of a chip"),
    Heading("Price for the same work", bold=True, id="for_work"),
    Heading("The work", id="work"),
)


def deals(results: Results, options: Sequence[OptionLines]) -> Table:
    """What is already signed, then each option's own."""
    appendix, results = with_appendix(results)
    order = [None, *(option.id for option in options)]
    ranked = sorted(appendix.deals, key=lambda d: order.index(d.option.id if d.option else None))
    signed = Heading("Already signed", "Owed whichever option is chosen.")
    rows = ((option_heading(results, o) if o else signed, _deal(results, o, d)) for o, d in ranked)
    return listed(_DEAL_COLUMNS, rows, "Option")


def deal_columns(results: Results, *ids: str) -> list[str]:
    """These, without the buyout unless some option borrows."""
    return [each for each in ids if each != "buyout" or any_borrows(results)]


def _deal(results: Results, option: OptionLines | None, deal: Holding) -> list[Cell]:
    money, hourly = money_unit(results), Unit(Style.PRICE, "a chip-hour", results.model.currency)
    cell = figures(results, deal.name, option.id if option else SHARED_SHEET)
    price = cell("rate", hourly, deal.price)
    if deal.owned:
        price = cell("price of a chip", money, deal.price if results.number(deal.size) else None)
    priced = cell("forecast", FLAG, deal.forecast, {0: "as listed", 1: "at a forecast price"})
    if priced.value and price.value is not None:
        price = replace(price, text=f"*{price.text}", tone="warning", help=UNIT_PRICE)
    due = only_if(deal.up_front > 0, deal.up_front_month)
    name, offer, value, last = deal.name, with_supplier(deal.market), deal.value, deal.last
    if kind := debt_kind(results.scenario, deal):
        name = f"{name} ({kind})"
    if deal.owned:
        seller = seller_of(results.scenario, deal.key)
        offer = f"{deal.market.name}, from {seller}" if seller else deal.market.name
        offer = deal.market.name if seller.casefold() in deal.market.name.casefold() else offer
    buyout = ZERO
    if deal.owned and kind:
        value, last = deal.paid_in_all, least(last, deal.first + deal.term_of_debt - 1)
        buyout = deal.value * deal.given["financing.buyout"]
    return [
        replace(words(name), help=f"{name}\n{offer}"),
        words(offer),
        replace(priced, unit=None, words=True) if priced.figure else words("at its own price"),
        cell("chips", CHIPS, deal.size),
        price,
        replace(cell("total value", money, value), bold=True),
        cell("paid up front", money, deal.up_front),
        cell("due", DATE, due, {0: "at signing", None: NOTHING}),
        cell("paid each month", money, deal.monthly_payment),
        cell("buyout", money, buyout),
        cell("first month", DATE, deal.first),
        cell("last month", DATE, last),
        cell("owed after the horizon", money, deal.owed_after_horizon),
        cell("prepaid at risk", money, deal.prepaid_at_risk),
    ]


def prices(results: Results, appendix: Appendix, workload: str) -> Table:
    demand, rows = results.model.shared.demands[workload], []
    work = f"for {same_work(results.scenario, demand)}"
    hourly, same = (Unit(Style.PRICE, per, results.model.currency) for per in ("a chip-hour", work))
    for each in worth_showing(results.scenario, results.values, appendix.unit_prices[workload]):
        cell = figures(results, f"{each.market.name}, {each.terms}")
        if (speed := cell("speed", Unit(), each.speed)).value is not None:
            unit = " tokens/s" if demand.in_tokens else "×"
            speed = replace(speed, text=display.significant(speed.value) + unit)
        in_full = each.terms if each.hourly is None else f"{each.terms}, fully used"
        cells = [words(t) for t in (offered_by(results.scenario, each), each.terms, in_full)]
        for_work = replace(cell("price for the same work", same, each.for_work), bold=True)
        cells += [cell("price", hourly, each.hourly), speed, for_work, words(work)]
        rows.append((Heading(demand.name), cells))
    return listed(_PRICE_COLUMNS, rows, "Workload")


def cheapest_prices(results: Results) -> Table:
    """Of every workload, the cheapest first."""

    def in_order(table: Table) -> Table:
        price = table.pick("for_work")
        order = sorted(range(len(table.rows)), key=lambda at: price.cell(at, 0).value or 0)
        return table.with_rows(order).pick("offer", "terms", "hourly", "speed", "for_work", "work")

    appendix, results = with_appendix(results)
    return stacked(*(in_order(prices(results, appendix, each)) for each in appendix.unit_prices))


def expiries(results: Results) -> Table:
    appendix, results = with_appendix(results)
    rows, nothing = [], Cell(tone="muted")
    for market in results.model.shared.markets.values():
        expires = results.scenario.offers[market.id].expires
        day = Cell(display.day_text(expires, NOT_STATED), tone="" if expires else "muted")
        rows.append((Heading("Quote"), [words(with_supplier(market)), nothing, day]))
    for credit in appendix.credits:
        offer = name_of(results.scenario, "offers", credit.given.choice("offer"))
        first = value_at(results.scenario, credit.given.key).first_month
        released = f", from {results.model.calendar.label(first)}" if first > 1 else ""
        cell = figures(results, credit.given.name, credit.option.id)
        cells = [
            words(f"{credit.option.name}: {credit.given.name}, on {offer}{released}"),
            cell("amount", money_unit(results), credit.amount),
            Cell("never") if credit.expires is None else cell("last month", DATE, credit.expires),
        ]
        rows.append((Heading("Credit"), cells))
    for notice in notices(results):
        what = words(notice.reason[0].upper() + notice.reason[1:])
        rows.append((Heading("Notice"), [what, nothing, Cell(display.day(notice.day))]))
    return listed([Heading(text) for text in ("For", "Amount", "Last day or month")], rows, "Kind")


def terms(results: Results) -> Table:
    rows = []
    for market in results.model.shared.markets.values():
        said = (getattr(results.scenario.offers[market.id], key).strip() for key in TERMS)
        cells = [words(text) if text else words(NOT_STATED, "muted") for text in said]
        rows.append((Heading(with_supplier(market)), cells))
    return listed([Heading(text, id=key) for key, text in TERMS.items()], rows, "Offer")
