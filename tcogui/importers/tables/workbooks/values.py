"""The values of .xls, .xlsb and .ods sheets, which calamine reads without their looks."""

import io
from dataclasses import dataclass, field

from python_calamine import CalamineWorkbook

from tcogui.common.errors import InputError
from tcogui.importers.tables.sheets import MOST_COLUMNS, cell_text
from tcogui.importers.tables.table import Looks, Table, TableRow

# calamine makes room for every cell up to the furthest, empty or not.
_MOST_CELLS = 20_000_000
ERROR = "#ERROR"


@dataclass
class SheetStyles:
    """By a cell's row number and its place in the row."""

    looks: Looks = field(default_factory=Looks)
    number_formats: dict[tuple[int, int], str] = field(default_factory=dict)
    # For cells that calamine gives as empty, though they hold an error or a formula.
    texts: dict[tuple[int, int], str] = field(default_factory=dict)
    rows: int = 0
    columns: int = 0

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column + 1)
        if self.rows * self.columns > _MOST_CELLS:
            raise InputError("A sheet spans more than 20 million cells. Save it as .xlsx.")

    def add(self, row: int, column: int, number_format: str, is_struck: bool) -> None:
        """For each cell that is not empty."""
        self.reach(row, column)
        if number_format not in ("", "General"):
            self.number_formats[row, column] = number_format
        if is_struck:
            self.looks.struck.add((row, column))


def tables_of(content: bytes, on_show: dict[str, SheetStyles]) -> list[Table]:
    book, tables = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    for name, styles in on_show.items():
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        cells = {
            number: [
                cell_text(_whole(value), styles.number_formats.get((number, at), ""))
                for at, value in enumerate(row[:MOST_COLUMNS])
            ]
            for number, row in enumerate(rows, 1)
        }
        for (number, at), text in styles.texts.items():
            row = cells.setdefault(number, [])
            row += [""] * (at + 1 - len(row))
            row[at] = text
        lines = [TableRow(number, row) for number, row in sorted(cells.items()) if any(row)]
        tables.append(Table(name, lines, "", styles.looks))
    return tables


def _whole(value: object) -> object:
    """36 and not 36.0, as in an .xlsx file."""
    return int(value) if isinstance(value, float) and abs(value) < 1e15 and not value % 1 else value
