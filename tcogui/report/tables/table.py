"""What a table is: its headings and its cells, with every figure already in words."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tcogui.formula import ZERO, Expr, Line, Style, Unit, Variable
from tcogui.model.build import OptionLines
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import SHARED_SHEET
from tcogui.text import display

NOTHING = "–"
# What is said in place of certain values. The key None stands for there being no value.
Named = Mapping[float | None, str]


@dataclass(frozen=True)
class Heading:
    text: str
    help: str = ""
    place: int | None = None  # of an option, which gives its colour
    bold: bool = False  # a total
    id: str = ""  # by which an output picks it
    brief: str = ""  # in place of the text, where there is less room


@dataclass(frozen=True)
class Cell:
    text: str = NOTHING
    # With one, the cell is a formula in the workbook and is explained on a click in the window.
    figure: Figure | None = None
    value: float | None = None
    unit: Unit | None = None  # of a figure, even one that has no value
    named: Named = field(default_factory=dict)
    # Above this, a figure says nothing, and reads "n/a".
    ceiling: float | None = None
    tone: str = ""  # muted, good, warning, error or accent
    bold: bool = False
    signed: bool = False  # with + where it is positive
    words: bool = False  # aligned left
    help: str = ""
    place: int | None = None
    # What `tcogui.tables` gives where people are shown no value.
    for_programs: float | None = None

    @property
    def beyond_ceiling(self) -> bool:
        return self.ceiling is not None and (self.value or 0) > self.ceiling


@dataclass(frozen=True)
class Table:
    """Cells are made when they are asked for, by row and column."""

    rows: Sequence[Heading] = ()
    columns: Sequence[Heading] = ()
    cell: Callable[[int, int], Cell] = lambda row, column: Cell()
    corner: str = ""  # above the rows' headings
    # Only for one of several of its kind, such as one for each contract.
    id: str = ""
    title: str = ""
    # The longest text of any cell, for a table too large to measure.
    widest: str = ""
    # What it comes to, in sentences.
    note: str = ""

    def cells(self, row: int) -> list[Cell]:
        return [self.cell(row, column) for column in range(len(self.columns))]

    def with_rows(self, places: Iterable[int]) -> "Table":
        kept = list(places)
        rows = [self.rows[at] for at in kept]
        return replace(self, rows=rows, cell=lambda row, column: self.cell(kept[row], column))

    def pick_rows(self, *ids: str) -> "Table":
        return self.with_rows(map([row.id for row in self.rows].index, ids))

    def pick(self, *ids: str) -> "Table":
        """These columns, in this order."""
        return self.turned().pick_rows(*ids).turned()

    def where(self, keep: Callable[[list[Cell]], bool]) -> "Table":
        return self.with_rows(at for at in range(len(self.rows)) if keep(self.cells(at)))

    def beside(self, other: "Table") -> "Table":
        """With the columns of another table that has the same rows."""
        return replace(stacked(self.turned(), other.turned()).turned(), corner=self.corner)

    def turned(self) -> "Table":
        return replace(
            self, rows=self.columns, columns=self.rows, cell=lambda r, c: self.cell(c, r)
        )

    def brief(self) -> "Table":
        rows, columns = (
            [replace(each, text=each.brief or each.text) for each in headings]
            for headings in (self.rows, self.columns)
        )
        return replace(self, rows=rows, columns=columns)

    def rounded(self) -> "Table":
        """With amounts of money to three digits."""

        def cell(row: int, column: int) -> Cell:
            own = self.cell(row, column)
            if (
                not (own.unit and own.unit.style is Style.MONEY)
                or own.value is None
                or own.value in own.named
                or own.text == NOTHING
            ):
                return own
            text = display.short_money(own.value, own.unit.currency)
            text = "+" * (own.signed and own.value > 0) + text
            return replace(own, text=text, help=own.help or own.text)

        return replace(self, cell=cell)

    def split(self, most: int) -> list["Table"]:
        """Its columns, shared out evenly among the fewest tables of at most so many."""
        count = math.ceil(len(self.columns) / most)
        starts = [math.ceil(len(self.columns) * at / count) for at in range(count + 1)]
        return [self.turned().with_rows(range(*span)).turned() for span in pairwise(starts)]


def listed(
    columns: Sequence[Heading], rows: Iterable[tuple[Heading, Sequence[Cell]]], corner: str = ""
) -> Table:
    made = list(rows)
    return Table([heading for heading, _ in made], columns, lambda r, c: made[r][1][c], corner)


def stacked(*tables: Table) -> Table:
    """The rows of tables that have the same columns."""
    rows = ((row, each.cells(at)) for each in tables for at, row in enumerate(each.rows))
    return listed(tables[0].columns if tables else (), rows)


def words(text: str, tone: str = "") -> Cell:
    return Cell(text, words=True, help=text, tone=tone)


def number(results: Results, value: float | None, unit: Unit, *, bold: bool = False) -> Cell:
    """A figure that no formula gives, such as a simulation's."""
    if value is None or not math.isfinite(value):
        return Cell(unit=unit, tone="muted")
    if unit.style is Style.MONEY:
        text = display.money(value, unit.currency)
    elif unit.style is Style.WHOLE:
        text = display.number(value)
    else:
        text = display.quantity(value, unit, results.model.calendar, with_unit=False)
    return Cell(text, value=value, unit=unit, bold=bold)


def live(
    results: Results,
    line: Line | Variable | None,
    month: int = 0,
    *,
    named: Named | None = None,
    ceiling: float | None = None,
    bold: bool = False,
) -> Cell:
    """The line need not be the model's: any formula over the model's lines can be given a name."""
    if line is None:
        return Cell(tone="muted")
    figure, named = Figure(line, month), named or {}
    cell = number(results, results.number(line, month), line.unit, bold=bold)
    text = named.get(cell.value, cell.text)
    cell = Cell(text, figure, cell.value, cell.unit, named, ceiling, cell.tone, cell.bold)
    return replace(cell, text="n/a", tone="muted") if cell.beyond_ceiling else cell


def figures(results: Results, name: str, sheet: str = SHARED_SHEET) -> Callable[..., Cell]:
    """Makes cells of formulas. One without a name gets one, so that it can be explained."""

    def cell(label: str, unit: Unit, amount: Expr | None, named: Named | None = None) -> Cell:
        if amount is None or isinstance(amount, Line):
            return live(results, amount, named=named)
        made = live(results, Line(f"{name}: {label}", unit, amount, sheet=sheet), named=named)
        return replace(made, text=NOTHING, tone="muted") if amount is ZERO and not named else made

    return cell


def money_unit(results: Results) -> Unit:
    return Unit(Style.MONEY, currency=results.model.currency)


def place_of_option(results: Results, option_id: str) -> int:
    return list(results.model.options).index(option_id)


def option_heading(results: Results, option: OptionLines, help: str = "") -> Heading:
    return Heading(option.name, help, place_of_option(results, option.id), id=option.id)
