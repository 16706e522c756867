"""The cells of one row of a quote, by what their columns hold."""

import re
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from tcogui.catalog.instances import chips_named, machine_of
from tcogui.catalog.spellings import catalog_id
from tcogui.importers.numbers import Mark, is_missing, split_number
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import Column
from tcogui.importers.prices.findings import (
    HOURS_A_MONTH,
    Doubt,
    Entry,
    Findings,
)
from tcogui.importers.prices.wording import scale_in
from tcogui.importers.tables import Line, UnsavedFormula

_SCALES = {"0.01": "Cents", "1": "Whole units", "1000": "Thousands", "1000000": "Millions"}


@dataclass
class Setting:
    """A table's columns, and what the text around it says of all its rows."""

    columns: list[Column]
    sheet: str
    mark: Mark | None
    pers: set[str]
    periods: set[tuple[str, float]]
    currencies: set[str]
    provider: str = ""
    expires: str | None = None
    section: str = ""
    last_name: str = ""


class RowCells:
    def __init__(self, found: Findings, setting: Setting, line: Line, entry: Entry) -> None:
        self.found, self.setting, self.line, self.entry = found, setting, line, entry
        names = [line.cell(column.index) for column in self.filled("chip")]
        self.machine = next(filter(None, map(machine_of, names)), None)
        self.described = " ".join(names)
        self.name = next((n for n in names if catalog_id(n) or chips_named(n)), self.described)
        scenario = found.request.scenario
        self.month = scenario.finance.hours_per_month if scenario else HOURS_A_MONTH

    def filled(self, *roles: str) -> list[Column]:
        columns = self.setting.columns
        return [c for c in columns if c.role in roles and not is_missing(self.line.cell(c.index))]

    def text(self, role: str) -> str:
        return " ".join(self.line.cell(column.index) for column in self.filled(role))[:200]

    def number(self, column: Column) -> float:
        cell = self.line.cell(column.index)
        if isinstance(cell, UnsavedFormula):
            raise Doubt(
                f"{get_column_letter(column.index + 1)}{self.line.number} holds a formula with no "
                "saved value. Open the file in a spreadsheet program, save it, and import it again."
            )
        digits, rest = split_number(cell)
        if re.match(
            r"(?i)([-–]|to\b|bis\b|à)\s*\W?\d|(k|m|mio|mn|million|tsd|ct|cents?)\b|[¢\d.,]|[^\w\s/(]\s*\d",
            rest,
        ):
            raise Doubt(f"“{cell[:40]}” is not one plain number. Write it out in full.")
        digits = cell if not rest or not digits else digits
        value = cells.number(self.found, digits, column.heading, column.mark, self.setting.mark)
        return value * self._scale(column)

    def _scale(self, column: Column) -> float:
        """For a column of money in cents, thousands or millions."""
        usual = scale_in(column.heading)
        if usual is None or column.role not in ("price", "list", "input", "fee", "upfront"):
            return 1
        answer = self.found.ask(
            f"scale.{column.key}",
            f"What are the amounts in “{column.heading}” in?",
            _SCALES,
            usual,
            warning=f"“{column.heading}” is read as in {_SCALES[usual].lower()}.",
        )
        return float(answer)

    def share(self, column: Column) -> float:
        value = self.number(column)
        if "%" not in self.line.cell(column.index) and 0 < value <= 1:
            answer = self.found.ask(
                f"share.{column.key}",
                f"Is {value:g} in “{column.heading}” a percentage or a fraction?",
                {"percent": f"{value:g}%", "fraction": f"{value * 100:g}%"},
            )
            value *= 100 if answer == "fraction" else 1
        if not 0 <= value <= 100:
            raise Doubt(f"“{column.heading}” must be from 0 to 100%. Correct it.")
        return value / 100
