"""The values on the Inputs sheet that differ from the export. Rows are found by their keys."""

import re
from dataclasses import dataclass
from functools import cached_property

from tcogui.common.errors import InputError, Problem
from tcogui.formula import Style
from tcogui.importers.readback.cells import quote
from tcogui.importers.readback.file import (
    Content,
    DayNumber,
    Formula,
    SheetCells,
    WorkbookFile,
    address,
)
from tcogui.importers.readback.formulas import same_number
from tcogui.importers.readback.layout import KEY_HEADER, SheetPlaces, header_row, plain
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, problem_at, unit_of
from tcogui.scenario.timeline import Calendar
from tcogui.text.typed import read_month, read_number

_VALUE_HEADER = "Value"


@dataclass(frozen=True)
class ChangedInput:
    key: str
    value: float
    cell: str
    # A fixed input changes nothing in the workbook, so the reviewer never saw its effect.
    live: bool
    note: str = ""


class InputComparison:
    def __init__(self, file: WorkbookFile, layout: SheetPlaces | None) -> None:
        self.changed: list[ChangedInput] = []
        self.problems: list[Problem] = []
        self.read: set[tuple[int, int]] = set()
        self._file, self._scenario = file, file.export.scenario
        old = file.export.sheets[file.export.inputs_sheet]
        top = header_row(old)
        columns = {plain(header): column for column, header in old[top].items()}
        keys, values = columns[KEY_HEADER], columns[_VALUE_HEADER]
        if layout is None or not {keys, values} <= set(layout.columns):
            raise InputError(
                f"Its sheet “{file.export.inputs_sheet}”, or that sheet's column “{KEY_HEADER}” or "
                f"“{_VALUE_HEADER}”, was deleted, so no input can be read. Ask for a copy with it."
            )
        self._sheet, self._column = layout.name, layout.columns[values]
        rows: dict[str, list[int]] = {}
        for row, cells in file.sheets[self._sheet].items():
            rows.setdefault(plain(cells.get(layout.columns[keys])), []).append(row)
        for row, cells in old.items():
            if row > top and keys in cells:
                key = plain(cells[keys])
                self._compare(key, cells.get(values), rows.get(key, []))

    def _compare(self, key: str, was: Content | None, rows: list[int]) -> None:
        self.read.update((row, self._column) for row in rows)
        typed = [self._file.sheets[self._sheet][row].get(self._column) for row in rows]
        cells = [address(row, self._column) for row in rows]
        if not rows:
            self._keep(key, f"Its row, or its key, is gone from {self._sheet}.")
        elif len(set(typed)) > 1:
            self._keep(key, f"It has several rows, and cells {' and '.join(cells)} disagree.")
        elif isinstance(was, float):
            self._compare_number(key, was, typed[0], rows[0])
        elif plain(was) != plain(typed[0]):
            self._keep(
                key,
                f"Cell {cells[0]} was changed from {quote(was)} to {quote(typed[0])}, but this "
                "input is fixed in the workbook, and can only be changed in tcogui.",
            )

    def _compare_number(self, key: str, was: float, typed: Content | None, row: int) -> None:
        cell, notes = address(row, self._column), []
        try:
            if isinstance(typed, Formula):
                notes.append(f"The result of the formula {quote(typed)}.")
                typed = self._result(typed, row)
            value = self._number(key, typed)
            if same_number(was, value):
                return
            declaration = input_at(key)
            assert isinstance(declaration, Number)
            # 7% * 100 lands a hair beside 7, which a spreadsheet shows as 7.
            value = declaration.check(float(f"{value:.15g}"))
        except ValueError as error:
            self._keep(key, f"Cell {cell}: {error}")
            return
        if isinstance(typed, str):
            notes.append(f"Typed as the text {quote(typed)}.")
        if not (live := key in self._file.export.live):
            notes.append("A grey cell: the workbook's results did not follow it.")
        self.changed.append(ChangedInput(key, value, cell, live, " ".join(notes)))

    def _result(self, formula: Formula, row: int) -> Content:
        result = self._stored.get(row, {}).get(self._column)
        if result is None:
            raise ValueError(
                f"It holds the formula {quote(formula)} with no result. Open the workbook in "
                "Excel and save it, or type the number."
            )
        return result

    @cached_property
    def _stored(self) -> SheetCells:
        return self._file.stored_values(self._sheet)

    def _number(self, key: str, typed: Content | None) -> float:
        unit, calendar = unit_of(self._scenario, key), Calendar.of(self._scenario.finance)
        if isinstance(typed, DayNumber):
            if unit.style is not Style.MONTH or typed.day is None:
                raise ValueError("It holds a date or a time. Type a number.")
            return calendar.column(typed.day.year, typed.day.month)
        if isinstance(typed, float):
            return typed
        if not isinstance(typed, str):
            raise ValueError("It was cleared. If none is meant, type 0.")
        text = typed.strip().removeprefix("'")
        if text.startswith("#"):
            raise ValueError(f"It shows the error {quote(text)}, not a number. Type the number.")
        if unit.style is Style.MONTH and not re.fullmatch(r"-?\d+", text):
            return read_month(text, calendar)
        if re.search(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])", text):
            # The reviewer's computer may not write numbers as this one does.
            raise ValueError(
                f"It is the text {quote(text)}, whose mark could stand for decimals or for "
                "thousands. Enter it as a number."
            )
        value = read_number(text, unit)
        if unit.style is Style.PERCENT and "%" not in text and value:
            raise ValueError(
                f"It is the text {quote(text)}, which could be a percentage or a fraction. "
                "Type it with a % sign."
            )
        return value

    def _keep(self, key: str, cause: str) -> None:
        self.problems.append(problem_at(self._scenario, key, f"{cause} It stays as exported."))
