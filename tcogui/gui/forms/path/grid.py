"""A path as a row of cells: its periods, its units, and what typing or pasting changes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

from tcogui.common.errors import InputError
from tcogui.formula import Unit
from tcogui.importers.budget import budget_in
from tcogui.importers.budget.layout import layouts_in
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Request, State
from tcogui.importers.tables.reader import table_of
from tcogui.report.paths import planned
from tcogui.scenario.declare import MOST_PHASES
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import input_at, unit_of
from tcogui.scenario.paths import EditablePath, Step, tidy
from tcogui.scenario.schema import Scenario
from tcogui.text import typed

LENGTHS = {1: "Months", 3: "Quarters", 12: "Years", 0: "Other lengths"}
MONTHS, GROWTH = "months", "growth"
# Cells by their row's measure and their column.
Cells = Mapping[tuple[str, int], str]


def usual_length(path: EditablePath) -> int:
    """That of its periods. The first and the last may be cut short."""
    months = [step.months for step in path.steps] or [3]
    fitting = (n for n in (1, 3, 12) if max(months) <= n and set(months[1:-1]) <= {n})
    return next(fitting, 0)


def usual_measure(path: EditablePath) -> str:
    if path.steps and all(step.figure is None for step in path.steps):
        return GROWTH
    return "monthly" if path.is_budget else "index"


@dataclass(frozen=True)
class PathGrid:
    scenario: Scenario
    path: EditablePath
    length: int
    measure: str

    @cached_property
    def measures(self) -> dict[str, str]:
        path = self.path
        if not path.is_budget:
            prices = {"monthly": "Price"} if path.amount_of_one else {}
            return {"index": "Index", **prices, GROWTH: "Trend a year"}
        amounts = {"monthly": "Amount a month", "total": "Amount in all"}
        index = {"index": "Index"} if path.base else {}
        own = amounts if path.adds_up else {"monthly": "Tokens in a run"}
        return {**own, **index, GROWTH: "Growth a year"}

    @cached_property
    def rows(self) -> dict[str, str]:
        """The chosen measure, and any other that the path has, so that nothing in it is hidden."""
        steps, shown = self.path.steps, [self.measure]
        if self.measure != GROWTH and any(step.growth for step in steps):
            shown.append(GROWTH)
        if self.measure == GROWTH and any(step.figure is not None for step in steps):
            shown.append(usual_measure(self.path))
        return {row: self.measures[row] for row in shown} | (
            {} if self.length else {MONTHS: "Months"}
        )

    @cached_property
    def columns(self) -> list[tuple[int, int]]:
        """The first month and the length of each period, and of empty ones up to the horizon."""
        first, found = self.path.first, []
        for step in self.path.steps:
            found.append((first, step.months))
            first += step.months
        while len(found) < MOST_PHASES and (first <= self.path.calendar.horizon or not found):
            found.append((first, self._length_from(first)))
            first += found[-1][1]
        return found

    def _length_from(self, first: int) -> int:
        """Up to the end of the fiscal quarter or year."""
        length = self.length or 12
        return length - self._in_fiscal_year(first)[1] % length

    def _in_fiscal_year(self, month: int) -> tuple[int, int]:
        calendar = self.path.calendar
        return divmod(calendar.first_month + month - 1 + (13 - calendar.fiscal_year_start) % 12, 12)

    def heading(self, column: int) -> str:
        (first, months), calendar = self.columns[column], self.path.calendar
        opening, closing = calendar.label(first), calendar.label(first + months - 1)
        if months == 1:
            return opening
        span = f"{opening[:3] if opening[4:] == closing[4:] else opening}–{closing}"
        year, into = self._in_fiscal_year(first)
        if months not in (3, 12) or into % months:
            return span
        name = f"FY{year % 100:02}" if calendar.fiscal_year_start != 1 else str(year)
        return f"{name}\n{span}" if months == 12 else f"Q{into // 3 + 1} {name}\n{span}"

    def key(self, row: str, column: int) -> str:
        fields = {MONTHS: MONTHS, GROWTH: self.path.growth_field}
        return f"{self.path.key}.path.{column}.{fields.get(row, self.path.figure_field)}"

    def unit(self, row: str) -> Unit:
        if row in ("monthly", "total"):
            return unit_of(self.scenario, self.path.amount_key)
        return Unit() if row == "index" else unit_of(self.scenario, self.key(row, 0))

    def _scale(self, row: str, months: int) -> float:
        """What is shown for a figure of 1."""
        if row == "index":
            return 100 / (self.path.base or 1)
        return (self.path.amount_of_one or 1) * (months if row == "total" else 1)

    def text(self, row: str, column: int) -> str:
        if column >= len(self.path.steps):
            return ""
        step = self.path.steps[column]
        value: float | None = step.months
        if row == GROWTH:
            value = step.growth if step.growth or step.figure is None else None
        elif row != MONTHS:
            value = step.figure and step.figure * self._scale(row, step.months)
        if value is None:
            return ""
        return typed.editor_text(float(f"{value:.8g}"), self.unit(row), self.path.calendar)

    def entering(self, cells: Cells) -> Changes:
        """Raises InputError for the first cell that cannot be read, so that half a paste never lands."""
        steps, own = list(self.path.steps), self.path.own_growth
        emptied = set()
        for (row, column), text in sorted(cells.items(), key=lambda cell: cell[0][1]):
            if column >= MOST_PHASES:
                raise InputError(f"It has room for {MOST_PHASES} periods. Paste fewer cells.")
            if not text.strip():
                emptied.add(column)
            if text.strip() == self.text(row, column):
                continue
            while len(steps) <= column:
                # A period that is passed over goes on as it did.
                first = self.path.first + sum(step.months for step in steps)
                steps.append(Step(self._length_from(first), growth=own * (len(steps) < column)))
            try:
                steps[column] = self._entered(steps[column], row, column, text.strip())
            except ValueError as error:
                known = column < len(self.columns)
                where = self.heading(column).split("\n")[0] if known else f"Period {column + 1}"
                raise InputError(f"{where}: {error}") from None
        while len(steps) - 1 in emptied and steps[-1].figure is None and not steps[-1].growth:
            steps.pop()
        return self.path.changes(steps)

    def _entered(self, step: Step, row: str, column: int, text: str) -> Step:
        if not text:
            blank = {MONTHS: step, GROWTH: replace(step, growth=0)}
            return blank.get(row, replace(step, figure=None))
        unit, check = self.unit(row), input_at(self.key(row, column)).check
        value = typed.read_number(text.removesuffix("%") if row == "index" else text, unit)
        if row == MONTHS:
            return replace(step, months=check(value))
        if row == GROWTH:
            return replace(step, growth=check(value))
        return replace(step, figure=check(tidy(value / self._scale(row, step.months))))

    def pasting(self, text: str, row: str, column: int) -> tuple[Changes, list[str]]:
        """Cells from Excel, across or down, and what the user should know of how they were read.

        With their headings they replace the path. Without, they fill it from the chosen cell.
        """
        table = table_of(text, "\t")
        if layouts := layouts_in([table]):
            layout, findings = layouts[0], Findings(Request(Path(), text, {}, self.scenario))
            if len(layout.figures) > 1:
                raise InputError("That is several rows of figures. Copy one, with its headings.")
            budget = budget_in(layout, layout.figures, findings, self.path, self.measure)
            doubts = [f"{r.place}: {r.details}" for r in findings.rows if r.state is State.IN_DOUBT]
            if budget is None or doubts:
                raise InputError(f"{[*doubts, *findings.warnings][0]} Or copy the figures alone.")
            return self.path.changes(budget.fitted(self.path)), findings.warnings
        if not table.lines:
            raise InputError("There is nothing to paste. Copy cells in Excel first.")
        if len(table.lines) == 1:
            cells = table.lines[0].cells
        elif any(any(line.cells[1:]) for line in table.lines):
            raise InputError(
                "That is several rows and columns. Copy one row or one column of figures, with or "
                "without headings such as Q1 2027."
            )
        else:
            # An empty cell keeps its period, so that those after it do not move up.
            found = {line.number: line.cells[0] for line in table.lines}
            cells = [found.get(number, "") for number in range(1, max(found) + 1)]
        if len(cells) > 1 and any(map(str.isalpha, cells[0])) and not cells[0][0].isdigit():
            named = not any(map(str.isdigit, cells[0])) or len(cells[0].split()) > 2
            cells = cells[named:]
        return self.entering({(row, column + at): cell for at, cell in enumerate(cells)}), []

    def recutting(self) -> Changes:
        """The same months in periods of this grid's length. Longer ones take the average."""
        levels = planned(self.scenario, self.path)
        months = [step for step in self.path.steps for _ in range(step.months)]
        has_figures = any(step.figure is not None for step in months)
        steps, at = [], 0
        while at < len(months):
            within = months[at : at + self._length_from(self.path.first + at)]
            if has_figures:
                steps.append(Step(len(within), tidy(fmean(levels[at : at + len(within)]))))
            else:
                growth = math.expm1(fmean(math.log1p(step.growth) for step in within))
                steps.append(Step(len(within), growth=tidy(growth)))
            at += len(within)
        return self.path.changes(steps)
