"""The budget's sheets: by year, by quarter, under the what-ifs chosen, and flat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tcogui.analysis.what_ifs.cases import Case
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book, day_number
from tcogui.export.workbook.tables import Tables
from tcogui.formula.printing import excel_formula
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report.budget.flat import FLAT_COLUMNS, flat_rows
from tcogui.report.budget.periods import QUARTER, YEAR, spans
from tcogui.report.budget.statement import (
    BEFORE_TAX,
    budget,
    npv_bridge,
    signs,
    without_empty_rows,
)
from tcogui.report.tables.table import Table

BUDGET, BY_QUARTER, WHAT_IF_BUDGETS = "Budget", "Budget by quarter", "What-if budgets"
FLAT_TABLE = "Flat table"
# Read-back knows a row by this column, however the sheet has been sorted.
_KEY = "Key"
_FLAT_WIDTHS = (14, 30, 26, 16, 11, 16, 16, 16, 30, 13, 10, 8)
_LEAST_COLUMNS, _COLUMNS_A_PAGE = 5, 11


def write_budget(book: Book, cases: Sequence[Case]) -> None:
    for name, by in ((BUDGET, YEAR), (BY_QUARTER, QUARTER)):
        out = _start(book, name, by, BEFORE_TAX)
        for title, option, baseline in _views(book.detailed):
            _write_view(out, title, book.detailed, option, baseline, by, lambda table: table)
        out.break_pages(portrait=by == YEAR)
    if cases:
        _write_what_ifs(book, cases)
    _write_flat_table(book, cases)


def _columns(book: Book, by: str) -> int:
    return max(_LEAST_COLUMNS, len(spans(book.model.calendar, by)) + 1)


def _pages_across(book: Book, by: str) -> int:
    return -(-_columns(book, by) // _COLUMNS_A_PAGE)


def _start(book: Book, name: str, by: str, note: str) -> Tables:
    page, count = book.pages[name], _columns(book, by)
    page.sheet.freeze_panes(0, 1)
    page.sheet.repeat_columns(0)
    page.sheet.fit_to_pages(_pages_across(book, by), 0)
    return Tables(
        page, name, note, [30, *[book.amount_width + 1] * count], across=_pages_across(book, by)
    )


def _views(results: Results) -> Iterator[tuple[str, OptionLines, OptionLines | None]]:
    baseline = results.model.baseline
    for option in results.options:
        yield option.name, option, None
        if option is not baseline:
            yield f"{option.name}, against the baseline", option, baseline


def _write_view(
    out: Tables,
    title: str,
    results: Results,
    option: OptionLines,
    baseline: OptionLines | None,
    by: str,
    drawn: Callable[[Table], Table],
) -> None:
    out.section(title)
    out.paragraph(signs(baseline), styles.MUTED)
    out.table(drawn(budget(results, option, spans(results.model.calendar, by), baseline)).brief())
    if by == YEAR:
        out.gap()
        out.table(drawn(npv_bridge(results, option, baseline)))


def _write_what_ifs(book: Book, cases: Sequence[Case]) -> None:
    note = f"As of the export: these figures do not follow changes made on Inputs. {BEFORE_TAX}"
    out = _start(book, WHAT_IF_BUDGETS, YEAR, note)
    for case in cases:
        out.paragraph(f"{case.name}: {case.description}")
    for case, results in ((case, case.results) for case in cases if case.results):
        for title, option, baseline in _views(results):
            _write_view(out, f"{case.name}: {title}", results, option, baseline, YEAR, _as_values)
    out.break_pages(portrait=True)


def _as_values(table: Table) -> Table:
    kept = without_empty_rows(table)
    return replace(
        kept, cell=lambda row, column: replace(kept.cell(row, column), figure=None, tone="")
    )


def _write_flat_table(book: Book, cases: Sequence[Case]) -> None:
    """Its header is its first row, as a planning system expects."""
    page, amounts = book.pages[FLAT_TABLE], FLAT_COLUMNS.index("Amount")
    day = styles.INDENTED | {"num_format": "yyyy-mm-dd"}
    money = styles.RIGHT | {"num_format": "#,##0.00"}
    for column, header in enumerate((*FLAT_COLUMNS, _KEY)):
        page.write(0, column, header, styles.HEADER | styles.INDENTED)
    # Straight to the sheet, since there may be a hundred thousand rows.
    text, as_day, as_money = (book.format(look) for look in (styles.INDENTED, day, money))
    count = 0
    for count, row in enumerate(flat_rows(book.detailed, cases), start=1):
        page.sheet.write_number(count, 0, day_number(row.month), as_day)
        for column, said in enumerate((row.option, row.account, "", *row.details), start=1):
            if said:
                page.text(count, column, said, text)
        if row.formula is None:
            page.sheet.write_number(count, amounts, row.amount, as_money)
        else:
            page.formula(count, amounts, excel_formula(row.formula, page), row.amount, as_money)
        page.sheet.write_number(count, len(FLAT_COLUMNS), count, text)
    page.widths(_FLAT_WIDTHS)
    page.sheet.freeze_panes(1, 0)
    page.sheet.autofilter(0, 0, count, len(FLAT_COLUMNS))
    # It is for loading. Printed whole, it would take hundreds of pages.
    page.sheet.print_area(0, 0, min(count, 36), len(FLAT_COLUMNS))
