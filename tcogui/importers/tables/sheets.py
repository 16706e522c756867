"""A workbook's sheets as tables of text."""

import warnings
from pathlib import Path
from typing import Any

import openpyxl

from tcogui.common.errors import InputError
from tcogui.importers.tables.archives import DAMAGED, read_archive
from tcogui.importers.tables.reader import Line, Table, UnsavedFormula, cell_text

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 400


def read_sheets(path: Path) -> list[Table]:
    """Every sheet that is on show and not empty."""
    content = read_archive(path)
    try:
        with warnings.catch_warnings():
            # About parts that openpyxl leaves out, such as a validation; no value is among them.
            warnings.simplefilter("ignore")
            values = openpyxl.load_workbook(content, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(content, read_only=True)
            tables = [
                _table(sheet, formulas[sheet.title])
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    # openpyxl raises whatever its parsers do, of a dozen kinds.
    except Exception:
        raise InputError(DAMAGED) from None
    if not any(table.lines for table in tables):
        raise InputError("Its sheets are empty or hidden. Choose another file.")
    return [table for table in tables if table.lines]


def _table(values: Any, formulas: Any) -> Table:
    lines = []
    for sheet in (values, formulas):
        # Some programs state a wrong size, which would cut the rows short.
        sheet.reset_dimensions()
    for number, (stored, written) in enumerate(
        zip(values.iter_rows(), formulas.iter_rows(), strict=True), start=1
    ):
        if number > _MOST_ROWS:
            raise ValueError("more rows than a sheet can have")
        cells = [
            UnsavedFormula(str(formula.value))
            # A formula that came to empty text is stored as a string with no value.
            if cell.value is None and formula.data_type == "f" and cell.data_type != "str"
            else cell_text(cell.value, cell.number_format or "")
            for cell, formula in zip(stored[:_MOST_COLUMNS], written[:_MOST_COLUMNS], strict=True)
        ]
        if any(cells):
            lines.append(Line(number, cells))
    return Table(values.title, lines)
