"""Cash and expense by fiscal year or quarter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tcogui.formula import Line, sum_of
from tcogui.model.appendix import Account, Accounts, with_appendix
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH
from tcogui.model.reconciliation import expense_to_total
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    listed,
    live,
    money_unit,
    option_heading,
    words,
)

_AMOUNTS: dict[str, str] = {
    **{each.name.lower(): each for each in Account},
    **{key: CATEGORIES[key].label for key in NOT_CASH},
    "total": "Total cost",
}
_RECONCILED = (
    ("opex", "Opex (hits EBITDA)"),
    *((key, f"Plus {_AMOUNTS[key].lower()}") for key in ("capex", "prepaid", "resale", "lenders")),
    ("cash", "Cash"),
    *((key, f"Plus {_AMOUNTS[key].lower()}") for key in NOT_CASH),
    ("total", "Total cost"),
    ("opex", "Opex, as above"),
    ("depreciation", "Plus depreciation, less resale"),
    ("interest", "Plus interest"),
    ("lease_timing", "Plus lease accounting, taken back"),
    ("expense", "Expense"),
    ("cash_saved", "Saving (+) in cash on the baseline"),
    ("expense_saved", "Saving (+) in expense on the baseline"),
)
_TOTALS = ("cash", "total", "expense")
MAIN_AMOUNTS = {key: _AMOUNTS[key] for key in ("cash", "expense", "opex", "capex")}
NOT_A_LEASE = "A contract counts as opex unless it is marked as a lease."


def has_amounts(cells: list[Cell]) -> bool:
    return any(abs(cell.value or 0) >= HALF_CENT for cell in cells)


def accounts(
    results: Results, option: OptionLines, periods: list[Accounts], *, with_total: bool = True
) -> Table:
    """A row a period."""
    label, unit = results.model.calendar.label, money_unit(results)
    columns = [Heading("Months", id="months")]
    columns += [Heading(str(text), bold=key in _TOTALS, id=key) for key, text in _AMOUNTS.items()]
    columns.append(Heading("Prepaid, resale", id="prepaid_and_resale"))
    rows = []
    for period in (each.period for each in periods):
        ends = dict.fromkeys(label(max(1, month)) for month in (period.first, period.last))
        rows.append(Heading(str(period), " to ".join(ends)))
    rows += [Heading("Total", bold=True, id="all", brief="All years")] * with_total

    def line(row: int, column: Heading) -> Line:
        if row == len(periods):
            name, parts = "all years", [line(at, column) for at in range(row)]
            return Line(f"{column.text}, {name}", unit, sum_of(parts), sheet=option.id)
        amounts = periods[row].amounts | periods[row].beyond_cash
        keys = ("prepaid", "resale") if column is columns[-1] else (column.id,)
        amount = sum_of(amounts[_AMOUNTS[key]] for key in keys)
        return Line(f"{column.text}, {rows[row].text}", unit, amount, sheet=option.id)

    def cell(row: int, at: int) -> Cell:
        return live(results, line(row, columns[at])) if at else words(rows[row].help, "muted")

    return Table(rows, columns, cell, "Period", option.id, option.name)


def years_of_each_option(results: Results) -> Iterator[Table]:
    appendix, results = with_appendix(results)
    for option in results.options:
        yield accounts(results, option, appendix.years[option.id]).pick("months", *_AMOUNTS)


def accounts_compared(
    results: Results, options: Sequence[OptionLines], periods: dict[str, list[Accounts]], key: str
) -> Table:
    """One amount, with a column an option."""
    own = [accounts(results, option, periods[option.id]).pick(key) for option in options]
    rows, columns = own[0].rows, [option_heading(results, option) for option in options]
    return Table(rows, columns, lambda r, c: replace(own[c].cell(r, 0), bold=rows[r].bold))


def reconciled(results: Results, option: OptionLines, periods: list[Accounts]) -> Table:
    """From opex to cash, to total cost and to expense, with a column a period."""
    table, rows = accounts(results, option, periods).turned(), []
    for key, text in _RECONCILED:
        cells = [replace(cell, bold=key in _TOTALS) for cell in table.pick_rows(key).cells(0)]
        if has_amounts(cells) or key in (*_TOTALS, *MAIN_AMOUNTS):
            rows.append((Heading(text, bold=key in _TOTALS), cells))
        if key == "expense":
            rows += _back_to_total(results, option, [Cell("")] * len(periods))
    return listed(table.columns, rows)


def _back_to_total(
    results: Results, option: OptionLines, blank: list[Cell]
) -> list[tuple[Heading, list[Cell]]]:
    """Only for all years: in any one of them, the two also differ in timing."""
    rows = [
        (Heading(f"Plus {line.label.lower()}", line.reason), cells)
        for line in expense_to_total(option)
        if has_amounts(cells := [*blank, live(results, line)])
    ]
    total = live(results, option.totals.total, bold=True)
    return [*rows, (Heading("Total cost, as above", bold=True), [*blank, total])] if rows else []
