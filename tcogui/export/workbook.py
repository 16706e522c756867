"""The live Excel workbook.

To add a sheet, name it in `_BEFORE_OPTIONS` or `_AFTER_OPTIONS`, call its writer in `_fill`, and
describe it in the guide. `Page.live` refers to any line or input from there.
"""

import io
from pathlib import Path

import xlsxwriter

from tcogui.export.book import Book
from tcogui.export.checks_sheet import CHECKS, ChecksSheet
from tcogui.export.guide_sheet import GUIDE, write_guide
from tcogui.export.inputs_sheet import INPUTS, write_inputs
from tcogui.export.line_sheets import LineSheet
from tcogui.export.names import printable
from tcogui.export.ranking_sheet import RankingSheet
from tcogui.export.summary_sheet import SUMMARY, write_summary
from tcogui.model.results import Results
from tcogui.model.sheet import SHARED_SHEET, SUMMARY_SHEET
from tcogui.scenario.disk import write_atomically

# The key in `Book.pages`, and the name on the tab. No key is a valid id, so no option has it.
_BEFORE_OPTIONS = {SUMMARY: SUMMARY, INPUTS: INPUTS, SHARED_SHEET: "Shared"}
_AFTER_OPTIONS = {SUMMARY_SHEET: "Ranking", CHECKS: CHECKS, GUIDE: GUIDE}


def write_workbook(results: Results, path: Path) -> None:
    """Write it whole, or raise InputError and leave any earlier file as it was."""
    content = io.BytesIO()
    workbook = xlsxwriter.Workbook(content, {"in_memory": True})
    workbook.set_properties({"title": printable(results.scenario.title)[:255]})
    _fill(Book(workbook, results))
    workbook.close()
    write_atomically(path, content.getvalue())


def _fill(book: Book) -> None:
    for key, name in _BEFORE_OPTIONS.items():
        book.add_page(key, name)
    for option in book.results.options:
        book.add_page(option.id, option.name, reserved=_AFTER_OPTIONS.values())
    for key, name in _AFTER_OPTIONS.items():
        book.add_page(key, name)
    # A sheet is written after those it refers to have given their rows.
    write_inputs(book)
    line_sheets = [LineSheet(book, option) for option in (None, *book.results.options)]
    for sheet in line_sheets:
        sheet.write()
    write_summary(book, RankingSheet(book).write(), ChecksSheet(book).write())
    write_guide(book)
