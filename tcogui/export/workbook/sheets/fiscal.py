"""The Fiscal years sheet: each option's cash and expense, by year and by quarter."""

from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Tables
from tcogui.model.appendix import Accounts
from tcogui.model.build import OptionLines
from tcogui.report.tables.accounts import accounts, amounts_in_use, sums_in_words
from tcogui.report.tables.table import Table

FISCAL_YEARS = "Fiscal years"
# More amounts than these are narrowed, or they would print too small.
_MOST_ROOMY = 8


def write_fiscal_years(book: Book) -> None:
    page, appendix, results = book.pages[FISCAL_YEARS], book.appendix, book.detailed
    amounts = amounts_in_use(appendix)

    def table(option: OptionLines, periods: dict[str, list[Accounts]]) -> Table:
        return accounts(results, option, periods[option.id]).pick("months", *amounts)

    width = book.figure_width if len(amounts) > _MOST_ROOMY else book.amount_width
    out = Tables(
        page,
        FISCAL_YEARS,
        f"Undiscounted and before tax; costs are positive. {sums_in_words(amounts)} "
        "Savings are against the baseline. Cash at signing is in the first period.",
        [12, 21, *[width] * len(amounts)],
    )
    out.table_header(table(book.model.baseline, appendix.years))
    page.sheet.freeze_panes(out.row + 1, 0)
    page.sheet.repeat_rows(out.row)
    for span, periods in (("year", appendix.years), ("quarter", appendix.quarters)):
        for option in results.options:
            out.section(f"{option.name}, by {span}")
            out.table(table(option, periods), header=False)
    out.break_pages()
