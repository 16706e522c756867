"""XlsxWriter's worksheet, with short cuts for the kinds of cell that a workbook is full of.

A test holds their bytes to the library's own.
"""

from collections.abc import Iterable
from typing import Any

from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import (
    CellBlankTuple,
    CellFormulaTuple,
    CellNumberTuple,
    CellStringTuple,
    Worksheet,
)

LONGEST_TEXT = 32_767


class QuickWorksheet(Worksheet):  # type: ignore[misc]
    def put_formulas(
        self, row: int, column: int, formulas: list[str], look: Any, values: Iterable[Any]
    ) -> None:
        """Across a row. Unlike write_formula, it does not search them for functions to respell."""
        self._check_dimensions(row, column)
        self._check_dimensions(row, column + len(formulas) - 1)
        parts = zip(formulas, [look] * len(formulas), values, strict=True)
        self.table[row].update(enumerate(map(CellFormulaTuple._make, parts), start=column))

    def put_formula(self, row: int, column: int, formula: str, look: Any, value: Any) -> None:
        self._check_dimensions(row, column)
        self.table[row][column] = CellFormulaTuple(formula, look, value)

    def put_text(self, row: int, column: int, text: str, look: Any) -> None:
        self._check_dimensions(row, column)
        place = self.str_table._get_shared_string_index(text[:LONGEST_TEXT])
        self.table[row][column] = CellStringTuple(place, look)

    def _write_rows(self) -> None:
        """Without the rows' `spans`, a hint that the format leaves optional and is slow to find."""
        letters = [xl_col_to_name(column) for column in range(self.dim_colmax + 1)]
        for row in range(self.dim_rowmin, self.dim_rowmax + 1):
            info = self.row_info.get(row)
            if cells := self.table.get(row):
                self._write_row(row, None, info)
                self._write_cells(row, cells, letters)
                self._xml_end_tag("row")
            elif info or row in self.comments:
                self._write_empty_row(row, None, info)

    def _write_cells(self, row: int, cells: dict[int, Any], letters: list[str]) -> None:
        write, look, middle = self.fh.write, None, ""
        for column in sorted(cells):
            cell = cells[column]
            kind = type(cell)
            if kind is CellFormulaTuple and type(cell.value) is float:
                formula = cell.formula.replace("&", "&amp;").replace("<", "&lt;")
                rest = f"><f>{formula.replace('>', '&gt;')}</f><v>{cell.value}</v></c>"
            elif kind is CellStringTuple:
                rest = f' t="s"><v>{cell.string}</v></c>'
            elif kind is CellNumberTuple:
                rest = f"><v>{cell.number:.16G}</v></c>"
            else:
                rest = "/>" * (kind is CellBlankTuple)
            if not (rest and cell.format):
                self._write_cell(row, column, cell)
                continue
            if cell.format is not look:
                look, middle = cell.format, f'{row + 1}" s="{cell.format._get_xf_index()}"'
            write(f'<c r="{letters[column]}{middle}{rest}')
