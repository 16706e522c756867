"""A workbook's sheets as rows of text."""

import re
import warnings
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from tcogui.common.errors import InputError
from tcogui.importers.tables.archives import DAMAGED, read_archive

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 400


class ExactNumber(str):
    """A workbook's numeric cell: its decimal mark is a point, whatever the text around it uses."""

    number_format = ""


class UnsavedFormula(str):
    """A workbook's formula that has no stored value. Never empty, and never 0."""


def read_rows(path: Path) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of every sheet that is on show and not empty."""
    # Here, since loading it would slow every start of the window.
    import openpyxl

    content = read_archive(path)
    try:
        # About parts that openpyxl leaves out, such as a validation; no value is among them.
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(content, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(content, read_only=True)
            sheets = {
                sheet.title: _rows(sheet, formulas[sheet.title])
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    # openpyxl raises whatever its parsers do, of a dozen kinds.
    except Exception:
        raise InputError(DAMAGED) from None
    if not any(sheets.values()):
        raise InputError("Its sheets are empty or hidden. Choose another file.")
    return {name: rows for name, rows in sheets.items() if rows}


def _rows(values: Any, formulas: Any) -> list[tuple[int, list[str]]]:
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
            lines.append((number, cells))
    return lines


def cell_text(value: object, number_format: str = "") -> str:
    """A workbook's value as the text that a CSV file would hold."""
    if isinstance(value, datetime):
        return value.isoformat(" ") if value.time() != time() else value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A quoted or escaped % is only a label: the value is not a fraction.
        is_fraction = "%" in re.sub(r'"[^"]*"|\\.', "", number_format)
        digits = f"{value * 100:.15g}" if is_fraction else repr(value)
        exact = ExactNumber(digits + "%" * ("%" in number_format))
        exact.number_format = number_format
        return exact
    return "" if value is None else str(value).strip()
