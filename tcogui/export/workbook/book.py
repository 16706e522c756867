"""A workbook being written: its sheets, and the cell in which each line and input stands."""

import io
import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import CellFormulaTuple

from tcogui.analysis.warnings.gather import things_to_check
from tcogui.common.errors import InputError
from tcogui.export.workbook import styles
from tcogui.export.workbook.live import NONE, Live
from tcogui.export.workbook.names import printable, sheet_name
from tcogui.export.workbook.styles import Look
from tcogui.export.workbook.worksheet import QuickWorksheet
from tcogui.formula import Apply, Expr, Line, Variable
from tcogui.formula.nodes import Timeline
from tcogui.formula.printing import Named, excel_formula
from tcogui.model.appendix import with_appendix
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import SHARED_SHEET
from tcogui.text.display import currency_sign

# Rows and columns count from 0. Every sheet with months has them in the same columns.
HEADER_ROW, MONTH_NUMBER_ROW = 3, 4
VALUE_COLUMN, FIRST_MONTH_COLUMN = 1, 3
# Stands for the column's letters, so that a row's formula is printed once for all its months.
THIS_COLUMN = "\0"
LONGEST_FORMULA = 8192
LINE_HEIGHT = 13  # points
_DAY_ZERO = date(1899, 12, 30)
_A4 = 9


@dataclass(frozen=True)
class RowAddress:
    """The row of a line or an input."""

    page: "SheetWriter"
    row: int


class Book:
    def __init__(self, results: Results) -> None:
        self.results, self._content = results, io.BytesIO()
        self.workbook = xlsxwriter.Workbook(
            self._content, {"in_memory": True, "default_format_properties": styles.FONT}
        )
        self.scenario, self.model = results.scenario, results.model
        self.appendix, self.detailed = with_appendix(results)
        self.values = self.detailed.values
        self.exported_on = date.today()
        # By our own sheets' names, and by `Line.sheet` for those that hold lines.
        self.pages: dict[str, SheetWriter] = {}
        self.lines: dict[Line, RowAddress] = {}
        self.inputs: dict[str, RowAddress] = {}
        # Lines that have no row, but stand in a table: their sheet, row and column.
        self.in_tables: dict[Line, tuple[SheetWriter, int, int]] = {}
        # Where a reviewer may write: a sheet's name, a row, a column, and the key that it sets.
        self.fields: list[tuple[str, int, int, str]] = []
        self._formats: dict[frozenset[tuple[str, Any]], Any] = {}

    @cached_property
    def _largest_total(self) -> str:
        largest = max(abs(self.results.number(o.totals.total)) for o in self.results.options)
        return f"{largest:,.0f}"

    @cached_property
    def figure_width(self) -> int:
        """The least that holds an option's total, for a sheet of many columns."""
        return max(
            13, min(40, len(f"-{currency_sign(self.model.currency)}{self._largest_total}") + 1)
        )

    @cached_property
    def amount_width(self) -> int:
        """Of a column that holds an option's total."""
        return max(15, min(40, len(self._largest_total) + len(self.model.currency)))

    @cached_property
    def month_letters(self) -> list[str]:
        return [xl_col_to_name(FIRST_MONTH_COLUMN + m) for m in range(self.model.program.columns)]

    @cached_property
    def warnings(self) -> list[str]:
        return [warning.in_words() for warning in things_to_check(self.results)]

    def finished(self) -> bytes:
        self.workbook.close()
        for page in self.pages.values():
            # A sheet and its book refer to each other, so the cells would wait for the collector.
            page.sheet.table.clear()
        return self._content.getvalue()

    def add_page(self, key: str, name: str, reserved: Iterable[str] = ()) -> "SheetWriter":
        free = sheet_name(name, [*reserved, *(page.name for page in self.pages.values())])
        page = self.pages[key] = SheetWriter(
            self, self.workbook.add_worksheet(free, QuickWorksheet)
        )
        return page

    def format(self, look: Look) -> Any:
        key = frozenset(look.items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format({"valign": "vcenter"} | look)
        return self._formats[key]

    def day_number(self, month: int) -> int:
        """A month's first day, as Excel counts days."""
        return day_number(self.model.calendar.first_day(month))


class SheetWriter:
    """One sheet. It writes cells, and gives addresses as they are written on this sheet."""

    def __init__(self, book: Book, sheet: Any) -> None:
        self.book, self.sheet = book, sheet
        self.name: str = sheet.name
        # By row: the formula that it has in every month.
        self.monthly: dict[int, str] = {}
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.set_paper(_A4)
        sheet.set_margins(0.4, 0.4, 0.5, 0.6)
        sheet.set_footer("&L&F, &A&RPage &P of &N")
        sheet.fit_to_pages(1, 0)

    def heading(self, title: str, explanation: str) -> None:
        self.sheet.set_row(0, 26)
        self.write(0, 0, title, styles.TITLE)
        self.write(1, 0, explanation, styles.MUTED)

    def protect(self) -> None:
        """Against accidents only: there is no password, and notes can still be added."""
        allowed = ("objects", "format_columns", "format_rows", "autofilter")
        self.sheet.protect("", dict.fromkeys(allowed, True))

    def link(
        self, row: int, column: int, to: "SheetWriter", text: str, look: Look = styles.PLAIN
    ) -> None:
        cell_format = self.book.format(styles.LINK | look)
        self.sheet.write_url(row, column, f"internal:{to.quoted_name}A1", cell_format, f"{text} ›")

    def link_home(self, row: int, column: int, look: Look = styles.PLAIN) -> None:
        """To the first sheet."""
        home = next(iter(self.book.pages.values()))
        if home is not self:
            self.link(row, column, home, home.name, look)

    def field(self, row: int, column: int, key: str) -> None:
        self.book.fields.append((self.name, row, column, key))

    def formulas(self) -> tuple[int, tuple[int, int, int, int]] | None:
        """How many it has so far, and the corners of the range that holds them."""
        rows = {
            row: columns
            for row, cells in self.sheet.table.items()
            if (columns := [at for at, cell in cells.items() if type(cell) is CellFormulaTuple])
        }
        if not rows:
            return None
        left, right = min(map(min, rows.values())), max(map(max, rows.values()))
        return sum(map(len, rows.values())), (min(rows), left, max(rows), right)

    def span(self, page: "SheetWriter", top: int, left: int, bottom: int, right: int) -> str:
        return f"{self.address(page, top, left)}:{self.address(self, bottom, right)}"

    def widths(self, widths: Sequence[float]) -> None:
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)

    def band(self, row: int, text: str, columns: int) -> None:
        """A section's title, shaded across the table."""
        self.write(row, 0, text, styles.SECTION)
        shaded = self.book.format(styles.SECTION)
        for column in range(1, columns):
            self.sheet.write_blank(row, column, None, shaded)

    def fit_height(self, row: int, *texts: tuple[str, float], least: float = 15) -> None:
        """Make room for wrapped texts, each given with its column's width."""
        lines = max(_lines_needed(text, max(1, int(width / 1.05))) for text, width in texts)
        self.sheet.set_row(row, min(409, max(least, LINE_HEIGHT * lines + 2)))

    def write(
        self, row: int, column: int, content: Live | str | float, look: Look = styles.PLAIN
    ) -> Live:
        """Write a formula, a number, or text that stays text. Returns a reference to the cell."""
        cell_format = self.book.format(look)
        value = content.value if isinstance(content, Live) else content
        if isinstance(content, Live):
            self.formula(row, column, content.formula, value, cell_format)
        elif isinstance(content, str):
            value = printable(content)
            self.text(row, column, content, cell_format)
        else:
            self.sheet.write_number(row, column, content, cell_format)
        return Live(self.address(self, row, column), value)

    def formula(self, row: int, column: int, formula: str, value: Any, cell_format: Any) -> None:
        self._refuse_too_long(row, formula)
        self.sheet.put_formula(row, column, formula, cell_format, stored(value))

    def formula_in_every_month(self, row: int, line: Line, look: Look) -> None:
        series, pattern = self.book.values.series(line), excel_formula(line.formula, self)
        formulas = [pattern.replace(THIS_COLUMN, letters) for letters in self.book.month_letters]
        self._refuse_too_long(row, formulas[-1])
        values = series.tolist() if np.isfinite(series).all() else map(stored, series.tolist())
        self.sheet.put_formulas(row, FIRST_MONTH_COLUMN, formulas, self.book.format(look), values)
        self.monthly[row] = pattern

    def _refuse_too_long(self, row: int, formula: str) -> None:
        if len(formula) >= LONGEST_FORMULA:
            raise InputError(
                f"Row {row + 1} of the sheet “{self.name}” needs a formula longer than Excel's "
                f"{LONGEST_FORMULA:,} characters. Combine some contracts, purchases or costs."
            )

    def text(self, row: int, column: int, text: str, cell_format: Any) -> None:
        text = printable(text)
        if not text:
            self.sheet.write_blank(row, column, None, cell_format)
        elif text.startswith("<r>") and text.endswith("</r>"):
            # write_string would put this into the file as XML.
            self.sheet.write_rich_string(row, column, text[0], text[1], text[2:], cell_format)
        else:
            self.sheet.put_text(row, column, text, cell_format)

    def colour_when(self, cells: tuple[int, int, int, int], condition: str, look: Look) -> None:
        rule = {"type": "formula", "criteria": f"={condition}"}
        self.sheet.conditional_format(
            *cells, rule | {"format": self.book.workbook.add_format(look)}
        )

    def live(self, formula: Expr) -> Live:
        """A formula over the model's lines and inputs, with what the engine makes of it."""
        number = self.book.values.number(formula)
        return Live(excel_formula(formula, self), stored(number))

    def figure(self, figure: Figure, value: float | None) -> Live:
        """A reference to a line, or else the line's own formula if it has no row."""
        node: Expr = figure.node
        if isinstance(node, Line) and node not in self.book.lines:
            node = node.formula
        formula = excel_formula(self.without_names(node), self)
        formula = formula.replace(self.cell(Timeline()), str(figure.month))
        column = xl_col_to_name(FIRST_MONTH_COLUMN + figure.month)
        return Live(formula.replace(THIS_COLUMN, column), NONE if value is None else value)

    def without_names(self, node: Expr) -> Expr:
        """With its own formula in place of each line that has no cell."""
        if isinstance(node, Line) and not (node in self.book.lines or node in self.book.in_tables):
            return self.without_names(node.formula)
        if isinstance(node, Apply):
            return Apply(node.operation, *map(self.without_names, node.operands))
        return node

    def date_of(self, month: Live, otherwise: str = NONE) -> Live:
        """A month's number as a date."""
        first = self.address(self.book.pages[SHARED_SHEET], HEADER_ROW, FIRST_MONTH_COLUMN + 1)
        day = 0 if month.value == NONE else self.book.day_number(round(month.value))
        formula = f'IFERROR(EDATE({first},{month.formula}-1),"{otherwise}")'
        return Live(formula, day if day > 0 else otherwise)

    def address(self, page: "SheetWriter", row: int, column: int) -> str:
        return f"{self.prefix(page)}${xl_col_to_name(column)}${row + 1}"

    def prefix(self, page: "SheetWriter") -> str:
        return "" if page is self else page.quoted_name

    @cached_property
    def quoted_name(self) -> str:
        return "'{}'!".format(self.name.replace("'", "''"))

    # What follows is `formula.printing.Addresses`.

    def cell(self, node: Named) -> str:
        if isinstance(node, Timeline):
            return f"{THIS_COLUMN}${MONTH_NUMBER_ROW + 1}"
        if isinstance(node, Line) and node not in self.book.lines:
            return self.address(*self.book.in_tables[node])
        spot = self.book.inputs[node.key] if isinstance(node, Variable) else self.book.lines[node]
        if node.monthly:
            return f"{self.prefix(spot.page)}{THIS_COLUMN}{spot.row + 1}"
        return self.address(spot.page, spot.row, VALUE_COLUMN)

    def row(self, line: Line, first: int = 0, last: int | None = None) -> str:
        spot = self.book.lines[line]
        end = FIRST_MONTH_COLUMN + (self.book.model.calendar.horizon if last is None else last)
        start = self.address(spot.page, spot.row, FIRST_MONTH_COLUMN + first)
        return f"{start}:{self.address(self, spot.row, end)}"

    def row_so_far(self, line: Line) -> str:
        spot = self.book.lines[line]
        start = self.address(spot.page, spot.row, FIRST_MONTH_COLUMN)
        return f"{start}:{THIS_COLUMN}{spot.row + 1}"

    def value(self, node: Expr) -> float:
        return self.book.values.number(node)


def _lines_needed(text: str, room: int) -> int:
    """A word too long for a line, such as a web address, starts a new one before it is broken."""
    if len(text) <= room and "\n" not in text:
        return 1
    return sum(
        max(1, math.ceil(len(line) / room))
        for part in text.split("\n")
        for line in textwrap.wrap(part, room, break_long_words=False, break_on_hyphens=False)
        or [""]
    )


def day_number(day: date) -> int:
    """As Excel counts days."""
    return (day - _DAY_ZERO).days


def stored(value: Any) -> Any:
    """A value as Excel would hold it."""
    if isinstance(value, float) and not math.isfinite(value):
        return NONE if math.isnan(value) else "#NUM!"
    return value
