"""XlsxWriter's worksheet, with short cuts for the kinds of cell that a workbook is full of.

A test holds their bytes to the library's own.
"""

from collections.abc import Iterable
from typing import Any
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_rowcol_to_cell_fast
from xlsxwriter.worksheet import CellFormulaTuple, CellNumberTuple, CellStringTuple, Worksheet

LONGEST_TEXT = 32_767


class QuickWorksheet(Worksheet):  # type: ignore[misc]
    def put_formulas(
        self, row: int, column: int, formulas: list[str], look: Any, values: Iterable[Any]
    ) -> None:
        """Across a row. Unlike write_formula, it does not search them for functions to respell."""
        self._check_dimensions(row, column)
        self._check_dimensions(row, column + len(formulas) - 1)
        cells = self.table[row]
        for at, (formula, value) in enumerate(zip(formulas, values, strict=True), start=column):
            cells[at] = CellFormulaTuple(formula, look, value)

    def put_text(self, row: int, column: int, text: str, look: Any) -> None:
        self._check_dimensions(row, column)
        place = self.str_table._get_shared_string_index(text[:LONGEST_TEXT])
        self.table[row][column] = CellStringTuple(place, look)

    def _write_cell(self, row: int, column: int, cell: Any) -> None:
        if type(cell) is CellFormulaTuple and type(cell.value) is float:
            rest = f"><f>{escape(cell.formula)}</f><v>{cell.value}"
        elif type(cell) is CellStringTuple and cell.format:
            rest = f' t="s"><v>{cell.string}'
        elif type(cell) is CellNumberTuple and cell.format:
            rest = f"><v>{cell.number:.16G}"
        else:
            super()._write_cell(row, column, cell)
            return
        place, look = xl_rowcol_to_cell_fast(row, column), cell.format._get_xf_index()
        self.fh.write(f'<c r="{place}" s="{look}"{rest}</v></c>')
