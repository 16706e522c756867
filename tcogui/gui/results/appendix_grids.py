"""The tables that the workbook's Quotes and Fiscal years sheets also have."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tcogui.analysis.decision.deadline import notices
from tcogui.formula import ZERO, Expr, Line, Style, Unit, sum_of
from tcogui.gui.charts.marks import place_of_option
from tcogui.gui.results.grids import by_option, in_rank_order
from tcogui.gui.tables.grid import Cell, Grid, Heading, figure_cell
from tcogui.model.appendix import Accounts, Appendix
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH
from tcogui.model.explain import Figure, value_of
from tcogui.model.holdings.holding import Holding
from tcogui.model.quotes import offered_by, same_work, with_supplier, worth_showing
from tcogui.model.reconciliation import expense_to_total
from tcogui.model.results import Results
from tcogui.model.sheet import CHIPS, DATE, HALF_CENT, SHARED_SHEET
from tcogui.report.terms import NOT_STATED, TERMS, terms_of
from tcogui.scenario.keys import name_of
from tcogui.text import display

ACCOUNT_MEASURES = ("Cash", "Expense", "Opex", "Capex")
UNIT_PRICE = (
    "Unit price is for a chip-hour, or a bought chip. * marks a forecast along the price trend, "
    "not a quote."
)
_TOTALS = ("Cash", "Total cost", "Expense")
_ALL = "All years"
# By label, with the heading that shows how the rows add up.
_RECONCILED = (
    ("Opex", "Opex (hits EBITDA)"),
    ("Capex", "Plus capex"),
    ("Prepaid, less used", "Plus prepaid, less used"),
    ("Resale", "Plus resale"),
    ("Cash", "Cash"),
    *((CATEGORIES[key].label, f"Plus {CATEGORIES[key].label.lower()}") for key in NOT_CASH),
    ("Total cost", "Total cost"),
    ("Opex", "Opex, as above"),
    ("Depreciation, less resale", "Plus depreciation, less resale"),
    ("Expense", "Expense"),
    ("Saving in cash", "Saving (+) in cash on the baseline"),
    ("Saving in expense", "Saving (+) in expense on the baseline"),
)
_DEAL_COLUMNS = (
    Heading("Contract or purchase"),
    Heading("Chips"),
    Heading("Unit\nprice", UNIT_PRICE),
    Heading("Total value"),
    Heading("Paid up front"),
    Heading("Due", "When the amount up front is paid."),
    Heading("Then each month"),
    Heading("From"),
    Heading("To"),
    Heading("Owed after horizon"),
    Heading("Prepaid at risk", "The most prepaid and not yet used, should the supplier fail."),
)


def _money(results: Results) -> Unit:
    return Unit(Style.MONEY, currency=results.model.currency)


def _words(text: str) -> Cell:
    return Cell(text, words=True, help=text, tone="muted" if text == NOT_STATED else "")


def _figure(
    results: Results, label: str, unit: Unit, amount: Expr | None, sheet: str = SHARED_SHEET
) -> Cell:
    """A formula without a name gets one, so that it can be explained."""
    if amount is None or amount is ZERO:
        return figure_cell(results, None)
    line = amount if isinstance(amount, Line) else Line(label, unit, amount, sheet=sheet)
    return figure_cell(results, line)


def _listed(rows: list[tuple[Heading, list[Cell]]], columns: Sequence[Heading]) -> Grid:
    if not rows:
        return Grid()
    return Grid([heading for heading, _ in rows], columns, lambda row, at: rows[row][1][at])


def _periods(results: Results, periods: list[Accounts]) -> list[Heading]:
    calendar = results.model.calendar
    spans = (
        Heading(str(p), f"{calendar.heading(p.first)} to {calendar.label(p.last)}")
        for p in (accounts.period for accounts in periods)
    )
    return [*spans, Heading(_ALL, bold=True)]


def _amounts(results: Results, option: str, periods: list[Accounts], label: str) -> list[Line]:
    """One for each period, then their sum."""
    unit = _money(results)
    lines = [
        Line(f"{label}, {a.period}", unit, (a.amounts | a.beyond_cash)[label], sheet=option)
        for a in periods
    ]
    return [*lines, Line(f"{label}, {_ALL.lower()}", unit, sum_of(lines), sheet=option)]


def accounts_of_one(results: Results, option: OptionLines, periods: list[Accounts]) -> Grid:
    rows = []
    for label, text in _RECONCILED:
        lines = _amounts(results, option.id, periods, label)
        used = any(abs(results.number(line.formula)) >= HALF_CENT for line in lines[:-1])
        if used or label in (*_TOTALS, *ACCOUNT_MEASURES):
            cells = [figure_cell(results, line, bold=label in _TOTALS) for line in lines]
            rows.append((Heading(text, bold=label in _TOTALS), cells))
        if label == "Expense":
            rows += _back_to_total(results, option, len(periods))
    return _listed(rows, _periods(results, periods))


def _back_to_total(
    results: Results, option: OptionLines, periods: int
) -> list[tuple[Heading, list[Cell]]]:
    """Only for all years: in any one of them, the two also differ in timing."""
    blank = [Cell("")] * periods
    rows = [
        (Heading(f"Plus {line.label.lower()}", line.reason), [*blank, figure_cell(results, line)])
        for line in expense_to_total(option)
        if abs(value_of(results, Figure(line))) >= HALF_CENT
    ]
    total = figure_cell(results, option.totals.total, bold=True)
    return [*rows, (Heading("Total cost, as above", bold=True), [*blank, total])] if rows else []


def accounts_of_all(results: Results, accounts: dict[str, list[Accounts]], label: str) -> Grid:
    lines = {key: _amounts(results, key, periods, label) for key, periods in accounts.items()}
    headings = _periods(results, accounts[results.model.baseline.id])
    rows = [(heading, lambda o, at=at: lines[o.id][at]) for at, heading in enumerate(headings)]
    return by_option(results, rows)


def deals(results: Results, appendix: Appendix) -> Grid:
    money, hourly = _money(results), Unit(Style.PRICE, "a chip-hour", results.model.currency)

    def row(option: OptionLines | None, deal: Holding) -> tuple[Heading, list[Cell]]:
        def cell(label: str, unit: Unit, amount: Expr) -> Cell:
            sheet = option.id if option else SHARED_SHEET
            return _figure(results, f"{deal.name}: {label}", unit, amount, sheet)

        due = deal.up_front_month if results.number(deal.up_front) else ZERO
        heading = Heading("Already signed", "Owed whichever option is chosen.")
        if option:
            heading = Heading(option.name, place=place_of_option(results, option.id))
        price = (
            cell("price of a chip", money, deal.price)
            if deal.owned
            else cell("rate", hourly, deal.price)
        )
        if price.plain and deal.forecast is not None and results.number(deal.forecast):
            price = replace(price, text=f"*{price.text}", tone="warning", help=UNIT_PRICE)
        first = cell("first month", DATE, deal.first)
        # The month has its own column, and the room goes to the rest of the name.
        name = deal.name.removesuffix(f" from {first.text}").removesuffix(",")
        return heading, [
            replace(_words(name), help=f"{deal.name}\n{deal.market.name}"),
            cell("chips", CHIPS, deal.size),
            price,
            replace(cell("total value", money, deal.value), bold=True),
            cell("paid up front", money, deal.up_front),
            cell("due", DATE, due),
            cell("paid each month", money, deal.monthly_payment),
            first,
            cell("last month", DATE, deal.last),
            cell("owed after the horizon", money, deal.owed_after_horizon),
            cell("prepaid at risk", money, deal.prepaid_at_risk),
        ]

    order = [None, *(option.id for option in in_rank_order(results))]
    ranked = sorted(appendix.deals, key=lambda d: order.index(d.option.id if d.option else None))
    return _listed([row(*deal) for deal in ranked], _DEAL_COLUMNS)


def prices(results: Results, appendix: Appendix) -> Grid:
    rows = []
    for workload, listed in appendix.unit_prices.items():
        demand = results.model.shared.demands[workload]
        work = same_work(results.scenario, demand)
        hourly, same = (
            Unit(Style.PRICE, per, results.model.currency) for per in ("a chip-hour", f"for {work}")
        )
        shown = worth_showing(results.scenario, results.values, listed)
        for each in sorted(shown, key=lambda price: results.number(price.for_work)):
            name = f"{each.market.name}, {each.terms}"
            speed = _figure(results, f"{name}: speed", Unit(), each.speed)
            if each.speed is not None:
                unit = " tokens/s" if demand.in_tokens else "×"
                speed = replace(speed, text=display.significant(results.number(each.speed)) + unit)
            for_work = _figure(results, f"{name}: price for the same work", same, each.for_work)
            cells = [
                _words(offered_by(results.scenario, each)),
                _words(each.terms),
                _figure(results, f"{name}: price", hourly, each.hourly),
                speed,
                replace(for_work, bold=True),
                _words(f"for {work}"),
            ]
            rows.append((Heading(demand.name), cells))
    columns = (
        "Offer",
        "Terms, fully used",
        "Price a chip-hour",
        "Speed of a chip",
        "Price for the same work",
        "The work",
    )
    return _listed(rows, [Heading(text) for text in columns])


def expiries(results: Results, appendix: Appendix) -> Grid:
    rows = []
    for market in results.model.shared.markets.values():
        expires = results.scenario.offers[market.id].expires
        day = Cell(NOT_STATED, tone="muted")
        if expires:
            day = Cell(display.day(date.fromisoformat(expires)))
        rows.append((Heading("Quote"), [_words(with_supplier(market)), Cell(tone="muted"), day]))
    for credit in appendix.credits:
        offer = name_of(results.scenario, "offers", credit.given.choice("offer"))
        name, sheet = credit.given.name, credit.option.id
        last = _figure(results, f"{name}: last month", DATE, credit.expires, sheet)
        cells = [
            _words(f"{credit.option.name}: {name}, on {offer}"),
            _figure(results, f"{name}: amount", _money(results), credit.amount, sheet),
            Cell("never") if credit.expires is None else last,
        ]
        rows.append((Heading("Credit"), cells))
    for notice in notices(results):
        what = _words(notice.reason[0].upper() + notice.reason[1:])
        rows.append((Heading("Notice"), [what, Cell(tone="muted"), Cell(display.day(notice.day))]))
    return _listed(rows, [Heading(text) for text in ("For", "Amount", "Last day or month")])


def terms(results: Results, _: Appendix) -> Grid:
    rows = [
        (Heading(with_supplier(m)), [_words(t) for t in terms_of(results.scenario.offers[m.id])])
        for m in results.model.shared.markets.values()
    ]
    return _listed(rows, [Heading(text) for text in TERMS.values()])
