"""The Fiscal years sheet: each option's cash and expense, by year and by quarter."""

from xlsxwriter.utility import xl_range

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.live import Live
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.model.appendix import Accounts

FISCAL_YEARS = "Fiscal years"
_FIRST_AMOUNT = 2
_TOTALS = ("Cash", "Expense")
_ROWS_ON_A_PAGE = 44


def write_fiscal_years(book: Book) -> None:
    page, appendix = book.pages[FISCAL_YEARS], book.appendix
    labels = list(appendix.years[book.model.baseline.id][0].amounts)
    out = Tables(
        page,
        FISCAL_YEARS,
        "Undiscounted and before tax; costs are positive. Cash = opex + capex + prepaid + resale. "
        "Expense = opex + depreciation. Opex is what hits EBITDA. Savings are against the baseline. "
        "Cash at signing is in the first period. Contracts count as opex: whether one is a lease "
        "is for your accountants, and is not modelled.",
        [13, 21, *[book.amount_width] * len(labels)],
    )
    out.header(dict.fromkeys(("Period", "Months", *labels), 1), figures_from=_FIRST_AMOUNT)
    page.sheet.freeze_panes(out.row + 1, 0)
    page.sheet.repeat_rows(out.row)
    breaks, first_block = [0], out.row + 1
    for span, accounts in (("year", appendix.years), ("quarter", appendix.quarters)):
        for option in book.results.options:
            top = out.row + 1
            out.section(f"{option.name}, by {span}")
            _write_periods(out, accounts[option.id])
            if out.row - breaks[-1] > _ROWS_ON_A_PAGE and top > first_block:
                breaks.append(top)
    page.sheet.set_h_pagebreaks(breaks[1:])


def _write_periods(out: Tables, periods: list[Accounts]) -> None:
    page, model = out.page, out.page.book.model
    money, first, rows = styles.money(model.currency), out.row + 1, []
    for accounts in periods:
        period = accounts.period
        ends = dict.fromkeys(model.calendar.label(max(1, m)) for m in (period.first, period.last))
        amounts = {label: page.live(amount) for label, amount in accounts.amounts.items()}
        rows.append(list(amounts.values()))
        out.line(
            str(period),
            Cell(" to ".join(ends), styles.MUTED),
            *(
                Cell(amount, money | (styles.BOLD if label in _TOTALS else styles.PLAIN))
                for label, amount in amounts.items()
            ),
        )
    sums = [
        Live(f"SUM({xl_range(first, at, out.row, at)})", sum(cell.value for cell in column))
        for at, column in enumerate(zip(*rows, strict=True), start=_FIRST_AMOUNT)
    ]
    out.line(Cell("Total", styles.BOLD), "", *(Cell(total, money | styles.BOLD) for total in sums))
