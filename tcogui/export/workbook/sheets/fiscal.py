"""The Fiscal years sheet: each option's cash and expense, by year and by quarter."""

from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Tables
from tcogui.model.appendix import Account, Accounts
from tcogui.model.build import OptionLines
from tcogui.report.tables.accounts import NOT_A_LEASE, accounts
from tcogui.report.tables.table import Table

FISCAL_YEARS = "Fiscal years"
_AMOUNTS = [each.name.lower() for each in Account]


def write_fiscal_years(book: Book) -> None:
    page, appendix, results = book.pages[FISCAL_YEARS], book.appendix, book.detailed

    def table(option: OptionLines, periods: dict[str, list[Accounts]]) -> Table:
        return accounts(results, option, periods[option.id]).pick("months", *_AMOUNTS)

    out = Tables(
        page,
        FISCAL_YEARS,
        "Undiscounted and before tax; costs are positive. Cash = opex + capex + prepaid + resale. "
        "Expense = opex + depreciation. Opex is what hits EBITDA. Savings are against the baseline. "
        f"Cash at signing is in the first period. {NOT_A_LEASE}",
        [13, 21, *[book.amount_width] * len(_AMOUNTS)],
    )
    out.table_header(table(book.model.baseline, appendix.years))
    page.sheet.freeze_panes(out.row + 1, 0)
    page.sheet.repeat_rows(out.row)
    for span, periods in (("year", appendix.years), ("quarter", appendix.quarters)):
        for option in results.options:
            out.section(f"{option.name}, by {span}")
            out.table(table(option, periods), header=False)
    out.break_pages()
