"""Excel 97 to 2003. Only xlrd gives its looks, such as the % that makes 0.25 a share."""

import io
from typing import Any

import xlrd

from tcogui.common.errors import InputError
from tcogui.importers.tables.table import Table
from tcogui.importers.tables.workbooks.values import ERROR, SheetStyles, tables_of


def read(content: bytes) -> list[Table]:
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" not in str(error):
            raise
        raise InputError("It is a workbook with a password. Save a copy without one.") from None
    on_show = {sheet.name: _styles(book, sheet) for sheet in book.sheets() if not sheet.visibility}
    return tables_of(content, on_show)


def _styles(book: Any, sheet: Any) -> SheetStyles:
    styles = SheetStyles()
    styles.looks.hidden_rows = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
    styles.looks.hidden_columns = {at for at, column in sheet.colinfo_map.items() if column.hidden}
    styles.looks.merged = [
        (range(top + 1, bottom + 1), range(left, right))
        for top, bottom, left, right in sheet.merged_cells
    ]
    for number, row in enumerate(sheet.get_rows(), 1):
        for at, cell in enumerate(row):
            if cell.value != "":
                style = book.xf_list[cell.xf_index]
                shown_as = getattr(book.format_map.get(style.format_key), "format_str", "")
                styles.add(number, at, shown_as or "", book.font_list[style.font_index].struck_out)
            if cell.ctype == xlrd.XL_CELL_ERROR:
                styles.texts[number, at] = ERROR
    return styles
