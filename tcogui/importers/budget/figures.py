"""A budget's figures: which row holds them, what they measure, and the path that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from operator import mul

from tcogui.common.errors import InputError
from tcogui.importers.budget.layout import Figures, Layout
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import (
    MARKS,
    Ambiguous,
    Mark,
    decimal_mark,
    is_missing,
    read_number,
)
from tcogui.scenario.paths import EditablePath, Step, tidy
from tcogui.text.folding import folded

MEASURES = {
    "index": "An index: only the proportions count",
    "total": "The work in each whole period",
    "monthly": "The work in a month",
    "growth": "Growth, at a yearly rate",
    "change": "The change on the period before",
}
_LOWEST_INDEX = 20
_YEARLY = r"\b(yoy|y y|y o y|year on year|year over year|annual\w*|yearly|(a|per) year|p a)\b"
_MONTHLY = r"\b((a|per|pro|each) (month|monat)|monthly|month$|mo$|run rate)\b"
_NOT_WORK = r"\b(index|users|customers|seats|revenue|sales|requests|queries|eur|usd|gbp)\b|[$€£]"


@dataclass(frozen=True)
class Budget:
    # Counted from January of year 0. None while it is in doubt.
    start: int | None
    months: list[int]
    # None for an empty cell.
    values: list[float | None]
    measure: str

    def steps(self) -> list[Step]:
        """An index is as it was written, and changes count from 100."""
        values = self.values
        if self.measure == "change":
            factors = (1 + (value or 0) / 100 for value in values)
            values = [100 * level for level in accumulate(factors, mul)]
        steps = []
        for months, value in zip(self.months, values, strict=True):
            if value is None or self.measure == "growth":
                steps.append(Step(months, growth=tidy((value or 0) / 100)))
            else:
                steps.append(Step(months, tidy(value / (months if self.measure == "total" else 1))))
        return steps

    def fitted(self, path: EditablePath) -> list[Step]:
        """From the path's first month, and in its own figures."""
        if self.start is None:
            raise InputError("Say when it begins.")
        start = self.start - path.calendar.first_month + 1
        steps = path.from_month(start, self.steps())
        if self.measure == "growth":
            return steps
        if self.measure in ("index", "change"):
            today = next((step.figure for step in steps if step.figure is not None), None)
            # A price index may open below the listed price, which stays its 100.
            listed = not path.is_budget and (today or 0) >= _LOWEST_INDEX
            if start >= path.first and (self.measure == "change" or listed):
                today = 100
            if not path.base:
                raise InputError(
                    "An index needs the workload's own amount to start from. Enter that on the "
                    "Workloads page first."
                )
            if not today:
                raise InputError("An index cannot start from 0. Give amounts instead.")
            by_then = (1 + path.own_growth) ** (max(0, start - path.first) / 12)
            scale = path.base * by_then / today
        elif path.amount_of_one:
            scale = 1 / path.amount_of_one
        else:
            raise InputError("This offer has no price to set these against. Paste an index.")
        return [s if s.figure is None else replace(s, figure=tidy(s.figure * scale)) for s in steps]


def values_of(layout: Layout, rows: Sequence[Figures], findings: Findings) -> list[float | None]:
    """Added up, if there are several rows. A percentage is read as its number: 5 for 5%."""
    cells = [_bare(cell) for row in layout.figures for cell in row.cells]
    mark = decimal_mark(cells)
    try:
        read = [_numbers(layout, row, mark) for row in rows]
    except Ambiguous as doubt:
        answer = findings.ask("decimal", "Which decimal mark does the file use?", MARKS)
        if answer is None:
            findings.warn(str(doubt))
            return []
        read = [_numbers(layout, row, "." if answer == "." else ",") for row in rows]
    return [
        None if all(part is None for part in parts) else sum(part or 0 for part in parts)
        for parts in zip(*read, strict=True)
    ]


def _bare(cell: str) -> str:
    # Of the same type, which says whether a workbook held it as a number.
    return type(cell)(cell.removesuffix("%").strip())


def _numbers(layout: Layout, row: Figures, mark: Mark | None) -> list[float | None]:
    numbers: list[float | None] = []
    for heading, cell in zip(layout.headings, row.cells, strict=True):
        try:
            numbers.append(None if is_missing(cell) else read_number(_bare(cell), mark))
        except Ambiguous:
            raise
        except ValueError as error:
            raise InputError(f"{row.place}, under “{heading}”: {error}") from None
    return numbers


def in_percent(row: Figures) -> bool:
    return "%" in row.name or any("%" in cell for cell in row.cells)


def evident_measure(
    layout: Layout, row: Figures, values: Sequence[float | None], months: Sequence[int]
) -> str | None:
    """What the row's name, the title or the figures themselves show them to be."""
    first = next((value for value in values if value is not None), None)
    name, title = folded(row.name), folded(layout.title)
    if "index" in name.split() or (in_percent(row) and first == 100 and "growth" not in name):
        return "index"
    if in_percent(row) or re.search(r"\b(growth|wachstum|change)\b", name):
        yearly = set(months) == {12} or re.search(_YEARLY, name)
        return "growth" if yearly else "change"
    if re.search(_MONTHLY, name):
        return "monthly"
    names_work = re.search(r"hours?\b|tokens?\b|stunden", name)
    if not names_work and (re.search(_NOT_WORK, name) or "index" in title or first in (1, 100)):
        return "index"
    return None
