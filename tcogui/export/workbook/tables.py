"""A sheet written from the top down, as sections of tables and paragraphs."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import LINE_HEIGHT, SheetWriter
from tcogui.export.workbook.live import NONE, Live, choose, equals
from tcogui.export.workbook.styles import Look
from tcogui.formula import Line, Style
from tcogui.report.palette import option_colour
from tcogui.report.tables import table as report

# A row is at most 409 points high, so a longer text goes on in the next.
_MOST_LINES = 26
# A page's height in points, for each character of the sheet's width: landscape A4, with room over.
# A narrower sheet is not enlarged.
_PAGE_HEIGHT, _LEAST_WIDTH = 3.6, 140
_COLUMNS_IN_VIEW = 6
_TEXT: Look = styles.INDENTED | styles.WRAPPED
_TONES = {"muted": styles.MUTED, "good": styles.GOOD}


@dataclass(frozen=True)
class Cell:
    content: Live | str | float
    look: Look = field(default_factory=dict)
    # What is typed over it is read back into this key.
    key: str = ""


class Tables:
    def __init__(
        self,
        page: SheetWriter,
        title: str,
        explanation: str,
        widths: Sequence[float],
        padding: int = 4,
        *,
        linked: bool = True,
        across: int = 1,
    ) -> None:
        """If it is printed on several pages `across`, each repeats the first column."""
        self.page, self.row, self._across = page, 0, across
        self._widths, self._padding = widths, padding
        self._sections: list[int] = []  # their first rows
        # Of each row so far, in points.
        self._heights: list[float] = [26]
        self._spans: Sequence[int] = [1] * len(widths)
        page.widths(widths)
        page.heading(title, "")
        if linked:
            page.link_home(0, min(len(widths), _COLUMNS_IN_VIEW) - 1)
        self.paragraph(explanation, styles.MUTED | {"indent": 0})

    def colour_when(self, condition: str, look: Look) -> None:
        """The last row. In the condition, {} stands for its first cell."""
        cells = (self.row, 0, self.row, len(self._widths) - 1)
        self.page.colour_when(cells, condition.replace("{}", f"$A${self.row + 1}"), look)

    @property
    def height(self) -> float:
        return sum(self._heights)

    def gap(self, height: float = 8) -> None:
        self.row += 1
        self.page.sheet.set_row(self.row, height)
        self._heights.append(height)

    def section(self, title: str) -> None:
        self._sections.append(self.row + 1 if self._sections else 0)
        self.gap()
        if self._across == 1:
            self.paragraph(title, styles.SECTION)
        else:
            # Wholly in the first column, or later pages would cut it off.
            self._write([title, ""], [1, len(self._widths) - 1], styles.SECTION, 0)

    def break_pages(self, *, portrait: bool = False) -> None:
        """Print a section on a new page if it might not fit on the one before."""
        width = self._widths[0] + sum(self._widths[1:]) / self._across
        breaks, used, room = [], 0.0, _PAGE_HEIGHT * max(_LEAST_WIDTH, width)
        if portrait:
            self.page.sheet.set_portrait()
            room = 2 * _PAGE_HEIGHT * max(0.7 * _LEAST_WIDTH, width)
        for first, end in pairwise([*self._sections, self.row + 1]):
            height = sum(self._heights[first:end])
            if first and used + height > room:
                breaks.append(first)
                used = 0
            used += height
        self.page.sheet.set_h_pagebreaks(breaks)

    def columns(self, *spans: int) -> None:
        """How many of the sheet's columns each cell of the next lines takes."""
        self._spans = spans

    def header(self, headers: dict[str, int], figures_from: int = 99) -> None:
        """Each header with its span."""
        self.columns(*headers.values())
        self.line(*(_header(text, at >= figures_from) for at, text in enumerate(headers)))

    def table(self, table: report.Table, *spans: int, header: bool = True) -> None:
        """`spans` start with the rows' headings, which 0 leaves out. Each is 1 unless given."""
        first = int(spans[:1] == (0,))
        self.columns(*(spans or [1] * (len(table.columns) + 1))[first:])
        if header:
            self.table_header(table, first)
        for at, row in enumerate(table.rows):
            look = styles.BOLD if row.bold else styles.PLAIN
            if row.place is not None:
                look = look | {"left": 5, "left_color": option_colour(row.place)}
            own = table.cells(at)
            self._place(own, first)
            pairs = zip(own, table.columns, strict=True)
            cells = [_drawn(self.page, cell, row.bold or column.bold) for cell, column in pairs]
            self.line(*[Cell(row.text, look), *cells][first:])

    def _place(self, cells: list[report.Cell], first: int) -> None:
        """Let other cells refer to the next row's, where those hold a line's plain number."""
        columns = list(accumulate(self._spans, initial=0))[1 - first :]
        for cell, column in zip(cells, columns, strict=False):
            node = cell.figure.node if cell.figure else None
            plain = cell.unit and cell.unit.style is not Style.MONTH and not cell.named
            if isinstance(node, Line) and plain and not node.monthly:
                self.page.book.in_tables.setdefault(node, (self.page, self.row + 1, column))

    def table_header(self, table: report.Table, first: int = 0) -> None:
        pairs = zip(table.columns, table.cells(0), strict=True)
        headers = [_header(table.corner, False), *(_header(h.text, not c.words) for h, c in pairs)]
        self.line(*headers[first:])

    def line(self, *cells: Cell | Live | str, least: float = 0) -> None:
        self._write(cells, self._spans, styles.RULED, least)

    def paragraph(self, text: Live | str, look: Look = styles.PLAIN, least: float = 0) -> None:
        if self._across == 1:
            self._write([Cell(text, look)], [len(self._widths)], styles.PLAIN, least)
        else:
            on_the_first_page = (len(self._widths) - 1) // self._across
            self._write(["", Cell(text, look)], [1, on_the_first_page], styles.PLAIN, least)

    def _write(
        self, cells: Sequence[Cell | Live | str], spans: Sequence[int], look: Look, least: float
    ) -> None:
        page, column, heights = self.page, 0, [1]
        first = self.row + 1
        for given, span in zip(cells, spans, strict=True):
            cell = given if isinstance(given, Cell) else Cell(given)
            own = (_TEXT if "num_format" not in cell.look else {}) | look | cell.look
            width = sum(self._widths[column : column + span])
            parts = _parts(cell.content, width)
            if cell.key and len(parts) == 1:
                own |= styles.TO_FILL_IN
                page.field(first, column, cell.key)
            for at, (part, lines) in enumerate(parts):
                if span > 1:
                    corners = (first + at, column, first + at, column + span - 1)
                    page.sheet.merge_range(*corners, "", page.book.format(own))
                page.write(first + at, column, part, own)
                heights += [1] * (at + 1 - len(heights))
                heights[at] = max(heights[at], lines)
            column += span
        for at, lines in enumerate(heights):
            self._heights.append(max(least, LINE_HEIGHT * lines + self._padding))
            page.sheet.set_row(first + at, self._heights[-1])
        self.row += len(heights)


def _header(text: str, of_figures: bool) -> Cell:
    return Cell(text, styles.HEADER | (styles.FLUSH_RIGHT if of_figures else {}))


def _drawn(page: SheetWriter, cell: report.Cell, bold: bool) -> Cell:
    look = styles.BOLD if bold else styles.PLAIN
    if cell.signed and cell.unit:
        look = styles.money(cell.unit.currency, signed=True) | look
    if cell.figure is None or (cell.value is None and cell.unit is None):
        # What depends on a formula's value is not marked, as the mark would go stale.
        look = look | _TONES.get(cell.tone, {}) | (styles.BOLD if cell.bold else {})
        if cell.value is not None and cell.unit and cell.unit.style is not Style.MONTH:
            return Cell(cell.value, styles.in_table(cell.unit, cell.ceiling) | look)
        text = "" if cell.text == report.NOTHING else cell.text
        return Cell(text, look if cell.words else look | styles.FLUSH_RIGHT)
    value = page.figure(cell.figure, cell.value)
    shown = page.date_of(value) if cell.unit and cell.unit.style is Style.MONTH else value
    for number, name in cell.named.items():
        shown = choose(equals(value, NONE if number is None else number), name, shown)
    if cell.unit is None:
        return Cell(shown, look if cell.words else look | styles.FLUSH_RIGHT)
    return Cell(shown, styles.in_table(cell.unit, cell.ceiling) | look)


def _parts(content: Live | str | float, width: float) -> list[tuple[Live | str | float, int]]:
    """What goes in each row, and the lines that it needs."""
    text = content.value if isinstance(content, Live) else content
    if not isinstance(text, str):
        return [(content, 1)]
    room = max(1, int(width) - 1)
    if len(text) <= room and "\n" not in text:
        return [(content, 1)]
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, room) or [""]]
    if isinstance(content, Live) or len(lines) <= _MOST_LINES:
        return [(content, min(_MOST_LINES, len(lines)))]
    groups = [lines[at : at + _MOST_LINES] for at in range(0, len(lines), _MOST_LINES)]
    return [("\n".join(group), len(group)) for group in groups]
