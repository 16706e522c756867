"""A sheet written from the top down, as sections of tables and paragraphs."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import SheetWriter
from tcogui.export.workbook.live import Live
from tcogui.export.workbook.styles import Look

# A row is at most 409 points high, so a longer text goes on in the next.
_MOST_LINES = 26
_TEXT: Look = styles.INDENTED | styles.WRAPPED
T = TypeVar("T")


@dataclass(frozen=True)
class Cell:
    content: Live | str | float
    look: Look = field(default_factory=dict)


class Tables:
    _padding = 3

    def __init__(
        self, page: SheetWriter, title: str, explanation: str, widths: Sequence[float]
    ) -> None:
        self.page, self.row = page, 0
        self._widths = widths
        # Of each row so far, in points.
        self._heights: list[float] = [26]
        self._spans: Sequence[int] = [1] * len(widths)
        page.widths(widths)
        page.heading(title, "")
        self.paragraph(explanation, styles.MUTED | {"indent": 0})

    def gap(self) -> None:
        self.row += 1
        self.page.sheet.set_row(self.row, 8)
        self._heights.append(8)

    def section(self, title: str) -> None:
        self.gap()
        self.paragraph(title, styles.SECTION)

    def columns(self, *spans: int) -> None:
        """How many of the sheet's columns each cell of the next lines takes."""
        self._spans = spans

    def header(self, headers: dict[str, int], figures_from: int = 99) -> None:
        """Each header with its span."""
        self.columns(*headers.values())
        self.line(
            *(
                Cell(header, styles.HEADER | (styles.FLUSH_RIGHT if at >= figures_from else {}))
                for at, header in enumerate(headers)
            )
        )

    def line(self, *cells: Cell | Live | str, least: float = 0) -> None:
        self._write(cells, self._spans, styles.RULED, least)

    def paragraph(self, text: Live | str, look: Look = styles.PLAIN) -> None:
        self._write([Cell(text, look)], [len(self._widths)], styles.PLAIN, 0)

    def _write(
        self, cells: Sequence[Cell | Live | str], spans: Sequence[int], look: Look, least: float
    ) -> None:
        page, column, heights = self.page, 0, [1]
        first = self.row + 1
        for given, span in zip(cells, spans, strict=True):
            cell = given if isinstance(given, Cell) else Cell(given)
            own = (_TEXT if "num_format" not in cell.look else {}) | look | cell.look
            width = sum(self._widths[column : column + span])
            for at, (part, lines) in enumerate(_parts(cell.content, width)):
                if span > 1:
                    corners = (first + at, column, first + at, column + span - 1)
                    page.sheet.merge_range(*corners, "", page.book.format(own))
                page.write(first + at, column, part, own)
                heights += [1] * (at + 1 - len(heights))
                heights[at] = max(heights[at], lines)
            column += span
        for at, lines in enumerate(heights):
            self._heights.append(max(least, 15 * lines + self._padding))
            page.sheet.set_row(first + at, self._heights[-1])
        self.row += len(heights)


def evenly(columns: Sequence[T], most: int) -> list[Sequence[T]]:
    """Shared out among the fewest tables of at most so many columns."""
    tables = math.ceil(len(columns) / most)
    starts = [math.ceil(len(columns) * at / tables) for at in range(tables + 1)]
    return [columns[start:end] for start, end in pairwise(starts)]


def _parts(content: Live | str | float, width: float) -> list[tuple[Live | str | float, int]]:
    """What goes in each row, and the lines that it needs."""
    text = content.value if isinstance(content, Live) else content
    if not isinstance(text, str):
        return [(content, 1)]
    room = max(1, int(width) - 1)
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, room) or [""]]
    if isinstance(content, Live) or len(lines) <= _MOST_LINES:
        return [(content, min(_MOST_LINES, len(lines)))]
    groups = [lines[at : at + _MOST_LINES] for at in range(0, len(lines), _MOST_LINES)]
    return [("\n".join(group), len(group)) for group in groups]
