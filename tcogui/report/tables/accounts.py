"""Cash and expense by fiscal year or quarter."""

from collections.abc import Iterator, Sequence

from tcogui.formula import ZERO, Line, sum_of
from tcogui.model.appendix import Account, Accounts, Appendix, with_appendix
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    live,
    money_unit,
    words,
)

_AMOUNTS: dict[str, str] = {
    **{each.name.lower(): each for each in Account},
    **{key: CATEGORIES[key].label for key in NOT_CASH},
    "total": "Total cost",
}
_TOTALS = ("cash", "total", "expense")
_SUMS = {
    "Cash": {
        **{key: key for key in ("opex", "capex", "prepaid", "resale")},
        "lenders": "loans and leases",
    },
    "Expense": {
        **{key: key for key in ("opex", "depreciation", "interest")},
        "lease_timing": "lease accounting, taken back",
    },
}
LEASES_NOTE = "A contract counts as opex unless it is marked as a lease."
_NOTES = {
    "opex": f"Opex is what hits EBITDA. {LEASES_NOTE}",
    "lenders": "Loans and leases are your payments on them, with interest, less what lenders pay.",
    "lease_timing": "Expense is what tax is worked out from, so it takes a leased contract's bills "
    "as they come. Budget has what your books would show.",
}


def has_amounts(cells: list[Cell]) -> bool:
    return any(abs(cell.value or 0) >= HALF_CENT for cell in cells)


def accounts(results: Results, option: OptionLines, periods: list[Accounts]) -> Table:
    """A row a period."""
    label, unit = results.model.calendar.label, money_unit(results)
    columns = [Heading("Months", id="months")]
    columns += [Heading(str(text), bold=key in _TOTALS, id=key) for key, text in _AMOUNTS.items()]
    rows = []
    for period in (each.period for each in periods):
        ends = dict.fromkeys(label(max(1, month)) for month in (period.first, period.last))
        rows.append(Heading(str(period), " to ".join(ends)))
    rows.append(Heading("Total", bold=True, id="all", brief="All years"))

    def line(row: int, column: Heading) -> Line:
        if row == len(periods):
            name, parts = "all years", [line(at, column) for at in range(row)]
            return Line(f"{column.text}, {name}", unit, sum_of(parts), sheet=option.id)
        amounts = periods[row].amounts | periods[row].beyond_cash
        amount = amounts[_AMOUNTS[column.id]]
        return Line(f"{column.text}, {rows[row].text}", unit, amount, sheet=option.id)

    def cell(row: int, at: int) -> Cell:
        return live(results, line(row, columns[at])) if at else words(rows[row].help, "muted")

    return Table(rows, columns, cell, "Period", option.id, option.name)


def years_of_each_option(results: Results) -> Iterator[Table]:
    appendix, results = with_appendix(results)
    for option in results.options:
        yield accounts(results, option, appendix.years[option.id]).pick("months", *_AMOUNTS)


def amounts_in_use(appendix: Appendix) -> list[str]:
    """The columns that some option can have."""
    years = [year for each in appendix.years.values() for year in each]
    return [
        account.name.lower()
        for account in Account
        if any(year.amounts[account] is not ZERO for year in years)
    ]


def sums_in_words(keys: Sequence[str]) -> str:
    """How these columns add up."""
    said = [
        f"{total} = {' + '.join(word for key, word in parts.items() if key in keys)}."
        for total, parts in _SUMS.items()
    ]
    return " ".join([*said, *(note for key, note in _NOTES.items() if key in keys)])
