"""What is in an exported workbook: its cells today, and what it carries from the export."""

import base64
import json
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel

from tcogui.common.errors import InputError
from tcogui.export.workbook import carried
from tcogui.export.workbook.book import THIS_COLUMN
from tcogui.importers.readback.notes import notes_in
from tcogui.importers.tables.archives import DAMAGED, MOST_UNPACKED, read_archive
from tcogui.scenario import files
from tcogui.scenario.keys import input_at, inputs_in_use
from tcogui.scenario.schema import Scenario

_MOST_CELLS = 20_000_000
_FOREIGN = (
    "It carries no tcogui scenario: it was not exported by tcogui, is a supplier's copy, or has "
    f"lost its hidden sheet “{carried.CARRIED}”. Choose a workbook made by Export to Excel."
)
_SPOILT = (
    f"The scenario on its hidden sheet “{carried.CARRIED}” is damaged. Export the workbook again, "
    "and copy the changed inputs into that one."
)


@dataclass(frozen=True, slots=True)
class Formula:
    text: str  # without the equals sign


class DayNumber(float):
    """The number in a cell that shows as a date."""

    day: date | None = None


Content = Formula | str | float
# By row, then column, both counted from 0. Empty cells are absent.
SheetCells = dict[int, dict[int, Content]]


@dataclass(frozen=True)
class Export:
    scenario: Scenario
    day: date
    inputs_sheet: str
    live: frozenset[str]
    sheets: dict[str, SheetCells]
    # Where a reviewer may write: a sheet, a row, a column and a key. Earlier releases set none aside.
    fields: list[tuple[str, int, int, str]]

    @cached_property
    def input_keys(self) -> frozenset[str]:
        return frozenset(key for key, _, _ in inputs_in_use(self.scenario) if "." in key)


class WorkbookFile:
    def __init__(self, path: Path) -> None:
        self._path, self._content = path, read_archive(path)
        with self._opened() as book:
            holder = next((sheet for sheet in book.worksheets if _format_of(sheet)), None)
            if holder is None:
                raise InputError(_FOREIGN)
            self.export = _export_in(holder)
            self.sheets = {s.title: _grid(s) for s in book.worksheets if s is not holder}
            with zipfile.ZipFile(self._content) as archive:
                self.notes = notes_in(archive)

    def stored_values(self, sheet: str) -> SheetCells:
        """The sheet with each formula's last result in its place."""
        with self._opened(values=True) as book:
            return _grid(book[sheet])

    @contextmanager
    def _opened(self, *, values: bool = False) -> Iterator[Any]:
        try:
            # openpyxl warns of each feature that it would lose in saving, which we never do.
            with warnings.catch_warnings(action="ignore"):
                with zipfile.ZipFile(self._content) as archive:
                    if not any(re.fullmatch(r"xl/.*\.xml", n) for n in archive.namelist()):
                        raise InputError("It is not an Excel workbook. Save it as .xlsx.")
                yield openpyxl.load_workbook(
                    self._content, read_only=True, data_only=values, keep_links=False
                )
        except InputError as error:
            raise InputError(error.problems, str(self._path)) from None
        # openpyxl has no error of its own: damage surfaces as almost any kind.
        except Exception as error:
            raise InputError(DAMAGED, str(self._path)) from error


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row + 1}"


def _format_of(sheet: Any) -> int:
    for cells in sheet.iter_rows(max_row=12, max_col=12, values_only=True):
        for value in cells:
            if found := re.fullmatch(rf"{carried.MARK}(\d{{1,9}})", str(value).strip()):
                return int(found[1])
    return 0


def _export_in(sheet: Any) -> Export:
    if (version := _format_of(sheet)) > carried.FORMAT:
        raise InputError(
            f"It was exported by a newer tcogui, in workbook format {version}; this one reads up "
            f"to format {carried.FORMAT}. Install the newer version to open it."
        )
    cells = (str(content) for row in _grid(sheet).values() for content in row.values())
    found = (re.fullmatch(r"part (\d{1,9}):(\S*)", cell.strip()) for cell in cells)
    parts = dict(sorted((int(part[1]), part[2]) for part in found if part))
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode("".join(parts.values())), MOST_UNPACKED)
        if not unpacker.eof:
            raise InputError(_SPOILT)
        record = json.loads(text)
        runs = record["sheets"]
        if sum(abs(run[2]) for each in runs.values() for run in each) > _MOST_CELLS:
            raise InputError(_SPOILT)
        sheets = {name: _expanded(each) for name, each in runs.items()}
        if not sheets[record["inputs_sheet"]]:
            raise InputError(_SPOILT)
        return Export(
            files.from_bytes(record["scenario"].encode()),
            date.fromisoformat(record["exported_on"]),
            record["inputs_sheet"],
            frozenset(record["live"]),
            sheets,
            [
                (sheet, int(row), int(column), key)
                for sheet, row, column, key in record.get("fields", ())
                if input_at(key)
            ],
        )
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error):
        raise InputError(_SPOILT) from None


def _expanded(runs: list[list[Any]]) -> SheetCells:
    grid: SheetCells = {}
    for row, first, count, kind, content in runs:
        cells = grid.setdefault(row, {})
        if kind == carried.FORMULA:
            for column in range(first, first + count):
                cells[column] = Formula(content.replace(THIS_COLUMN, get_column_letter(column + 1)))
        elif str(content).strip():
            cells[first] = float(content) if kind == carried.NUMBER else str(content)
    return grid


def _grid(sheet: Any) -> SheetCells:
    # Some programs understate a sheet's size.
    sheet.reset_dimensions()
    grid: SheetCells = {}
    for cells in sheet.iter_rows():
        for cell in cells:
            if cell.value is not None and (content := _content(cell)) != "":
                grid.setdefault(cell.row - 1, {})[cell.column - 1] = content
    return grid


def _content(cell: Any) -> Content:
    value = cell.value
    if cell.data_type == "f":
        text = value if isinstance(value, str) else getattr(value, "text", None) or "TABLE()"
        return Formula(text.removeprefix("="))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        number = DayNumber(to_excel(value))  # type: ignore[no-untyped-call]
        number.day = value.date() if isinstance(value, datetime) else None
        return number
    if isinstance(value, int | float):
        return float(value)
    return str(value) if str(value).strip() else ""
