"""An option's budget by period, alone or against the baseline, and the bridge to its NPV."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from tcogui.formula import ZERO, Expr, Line
from tcogui.model.books import BALANCES
from tcogui.model.budget import PLAN_ACCOUNTS, cash_to_npv, effect_in, monthly_rows
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH
from tcogui.model.results import Results
from tcogui.report.budget.periods import Span
from tcogui.report.tables.accounts import has_amounts
from tcogui.report.tables.table import NOTHING, Cell, Heading, Table, listed, live, money_unit

# By id, with the name that a chart gives each.
HEADLINES = {"opex": "EBITDA", "ebit": "EBIT", "cash": "Cash"}
TOTAL = "total"
BEFORE_TAX = "Before tax, and not discounted. What is paid at signing is in the first period."


def _account(key: str, help: str) -> Heading:
    return Heading(PLAN_ACCOUNTS[key].label, help, id=key)


def _part_of_cash(key: str, help: str) -> Heading:
    return Heading(f"Of which {PLAN_ACCOUNTS[key].label.lower()}", help, id=key)


_ROWS = (
    Heading("Effect on EBITDA", "Bills and running costs, less credits.", bold=True, id="opex"),
    _account("depreciation", "Of hardware, and of contracts that are finance leases."),
    Heading("Effect on EBIT", "EBITDA and depreciation.", bold=True, id="ebit"),
    _account("interest", "On loans and leases. It comes below EBIT."),
    Heading("Effect on cash", "EBITDA, and the parts below.", bold=True, id="cash"),
    _part_of_cash("capex", "The whole price of hardware, even where a lender pays it."),
    _part_of_cash("prepayments", "Paid ahead of the bills, and later set against them."),
    _part_of_cash("resale", "What hardware fetches."),
    _part_of_cash("lenders", "What lenders pay, less your payments to them, with interest."),
    _account("assets", "The book value of hardware, and right-of-use assets."),
    _account("prepaid", "Paid and not yet used."),
    _account("debt", "Loans, and the liabilities of leases."),
)
_BRIDGE = (
    Heading("Effect on cash, all months", id="cash"),
    *(Heading(CATEGORIES[key].label, CATEGORIES[key].meaning, id=key) for key in NOT_CASH),
    Heading("Discounting", "Later amounts count for less.", id="discounting"),
)


def signs(baseline: OptionLines | None) -> str:
    if baseline is None:
        return "− lowers your profit or cash, and + raises it."
    return (
        f"+ is more profit or cash than with “{baseline.name}”, and − is less. "
        "For a closing balance, + is a larger one."
    )


def _effect(
    results: Results,
    label: str,
    option: OptionLines,
    baseline: OptionLines | None,
    amount: Callable[[OptionLines], Expr],
) -> Line:
    unit = money_unit(results)
    own = Line(label, unit, amount(option), sheet=option.id)
    if baseline is None:
        return own
    theirs = Line(label, unit, amount(baseline), sheet=baseline.id)
    gap = ZERO if own.formula is theirs.formula is ZERO else own - theirs
    return Line(f"{label}, against the baseline", unit, gap, sheet=option.id)


def _cell(results: Results, line: Line, row: Heading, *, compared: bool) -> Cell:
    if line.formula is ZERO:
        return Cell(unit=line.unit, tone="muted")
    cell = live(results, line, bold=row.bold)
    signed = compared or row.id not in BALANCES
    if not round(value := cell.value or 0):
        return replace(cell, signed=signed, text=NOTHING, tone="muted")
    tone = ("good" if value > 0 else "error") if compared and row.bold else ""
    return replace(cell, signed=signed, text="+" * (signed and value > 0) + cell.text, tone=tone)


def budget(
    results: Results,
    option: OptionLines,
    periods: Sequence[Span],
    baseline: OptionLines | None = None,
) -> Table:
    """A column a period, then their total. With `baseline`, the option's figures less its own."""
    monthly = {each: monthly_rows(results.model, each) for each in (option, baseline) if each}
    rows = [
        row
        for row in _ROWS
        if row.id in HEADLINES or any(each[row.id] is not ZERO for each in monthly.values())
    ]
    whole = Span(Heading("All months", bold=True, id=TOTAL), 0, periods[-1].last)
    columns = [*periods, whole]

    @cache
    def cell(at: int, place: int) -> Cell:
        row, span = rows[at], columns[place]
        if span is whole and row.id in BALANCES:
            return Cell("", unit=money_unit(results))
        line = _effect(
            results,
            f"{row.text}, {span.heading.text}",
            option,
            baseline,
            lambda each: effect_in(monthly[each], row.id, span.first, span.last),
        )
        return _cell(results, line, row, compared=baseline is not None)

    return Table(rows, [span.heading for span in columns], cell, id=option.id, title=option.name)


def without_empty_rows(table: Table) -> Table:
    """For figures that nobody can change, where a row of nothing says nothing."""
    return table.with_rows(
        at for at, row in enumerate(table.rows) if row.bold or has_amounts(table.cells(at))
    )


def npv_bridge(results: Results, option: OptionLines, baseline: OptionLines | None = None) -> Table:
    steps = {each: cash_to_npv(each) for each in (option, baseline) if each}
    npv = Heading("NPV", "The NPV of cost, with a minus sign.", bold=True, id="npv")
    if baseline:
        npv = replace(npv, text="NPV against the baseline", help="The NPV of the saving.")

    def line(row: Heading) -> Line:
        return _effect(results, row.text, option, baseline, lambda each: steps[each][row.id])

    rows = (
        (row, [_cell(results, amount, row, compared=baseline is not None)])
        for row in (*_BRIDGE, npv)
        if (amount := line(row)).formula is not ZERO
    )
    return listed([Heading("All months", id=TOTAL)], rows, "From cash to NPV")
