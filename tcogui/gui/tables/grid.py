"""What a table of results holds, and how it reads when copied to a spreadsheet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from babel.numbers import get_decimal_symbol

from tcogui.formula import Line, Style
from tcogui.gui.copying import as_text
from tcogui.model.explain import Figure, value_of
from tcogui.model.results import Results
from tcogui.text import display

NOTHING = "–"
HOW = "How was this worked out?"


@dataclass(frozen=True)
class Heading:
    text: str
    help: str = ""
    place: int | None = None  # of an option, which gives its colour
    bold: bool = False  # a total


@dataclass(frozen=True)
class Cell:
    text: str = NOTHING
    figure: Figure | None = None
    # The number as a spreadsheet reads it. Without one, the cell is copied as text.
    plain: str = ""
    tone: str = ""  # the name of one of the theme's colours
    bold: bool = False
    words: bool = False  # aligned left
    help: str = ""
    place: int | None = None


@dataclass(frozen=True)
class Grid:
    """Cells are made when they are first seen, by row and column."""

    rows: Sequence[Heading] = ()
    columns: Sequence[Heading] = ()
    cell: Callable[[int, int], Cell] = lambda row, column: Cell()
    # The longest text of any cell, for a grid too large to measure.
    widest: str = ""


def figure_cell(results: Results, line: Line | None, month: int = 0, *, bold: bool = False) -> Cell:
    if line is None:
        return Cell(tone="muted")
    figure, unit = Figure(line, month), line.unit
    value = value_of(results, figure)
    if math.isnan(value):
        return Cell(figure=figure, tone="muted")
    if unit.style is Style.MONEY:
        text, plain = display.money(value, unit.currency), plain_number(value, 2)
    elif unit.style is Style.PERCENT:
        text = display.number(value * 100, 1).replace("-", "−") + "%"
        plain = plain_number(value * 100, 2) + "%"
    elif unit.style is Style.PRICE:
        decimals = 4 if abs(value) < 1 else 2
        text, plain = display.money(value, unit.currency, decimals), plain_number(value, 6)
    elif unit.style is Style.MONTH:
        text, plain = results.model.calendar.heading(round(value)), ""
    else:
        text, plain = display.number(value), plain_number(value, 2)
    return Cell(text, figure, plain, bold=bold)


def plain_number(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace(".", get_decimal_symbol(display.locale()))


def copied_rows(grid: Grid, chosen: set[tuple[int, int]]) -> list[list[str]]:
    """These cells, with their headings if there are several."""
    rows, columns = (sorted(set(axis)) for axis in zip(*chosen, strict=True))

    def copied(row: int, column: int) -> str:
        cell = grid.cell(row, column)
        if (row, column) not in chosen or cell.text == NOTHING:
            return ""
        return cell.plain or as_text(cell.text)

    table = [[copied(row, column) for column in columns] for row in rows]
    if len(chosen) > 1:
        table.insert(0, [as_text(grid.columns[column].text) for column in columns])
        labels = ["", *(as_text(grid.rows[row].text) for row in rows)]
        if any(labels):
            table = [[label, *cells] for label, cells in zip(labels, table, strict=True)]
    return table
