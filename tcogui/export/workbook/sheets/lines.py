"""The sheets that hold the model: a row for each line and a column for each month."""

from tcogui.export.workbook import irr_search, styles
from tcogui.export.workbook.book import (
    FIRST_MONTH_COLUMN,
    HEADER_ROW,
    MONTH_NUMBER_ROW,
    VALUE_COLUMN,
    Book,
    RowAddress,
    SheetWriter,
)
from tcogui.export.workbook.live import Live
from tcogui.formula import Line, Style, row_sum
from tcogui.formula.printing import excel_formula
from tcogui.model.build import OptionLines
from tcogui.model.sheet import SHARED_SHEET
from tcogui.model.totals import BY_CATEGORY, BY_MONTH, HEADLINES
from tcogui.report.palette import option_colour
from tcogui.report.tables.comparison import HIGHEST_IRR
from tcogui.report.tables.table import place_of_option

_UNIT_COLUMN = 2
_FIRST_SECTIONS = (HEADLINES, BY_MONTH, BY_CATEGORY)
_LABEL_WIDTH = 54
# As many as print at about 8 points.
_MONTHS_A_PAGE = 8


class LineSheet:
    """Gives its lines their rows at once, so that every sheet can refer to them, and writes later."""

    def __init__(self, book: Book, option: OptionLines | None) -> None:
        sheet_id = option.id if option else SHARED_SHEET
        self._book, self._option, self._page = book, option, book.pages[sheet_id]
        self._lines = [line for line in book.appendix.lines if line.sheet == sheet_id]
        self._months = book.model.program.columns
        self._open, self._key_lines = _prominent(option, self._lines)
        # A category's meaning stands beside its total, which keeps the monthly table compact.
        self._reasons_beside = {line.reason for line in self._lines if not line.monthly}
        self._sections: dict[str, list[Line]] = {section: [] for section in self._open}
        for line in self._lines:
            self._sections.setdefault(line.section, []).append(line)
        self._section_rows: dict[str, range] = {}
        # Every option has a row for each result that any has, so that the sheets line up.
        self._results = _result_labels(book) if option else []
        self._place()

    def _place(self) -> None:
        row = MONTH_NUMBER_ROW + 1
        for section, lines in self._sections.items():
            first = row
            row += 1
            for line in lines:
                at = first + 1 + self._results.index(line.label) if section == HEADLINES else row
                self._book.lines[line] = RowAddress(self._page, at)
                row += 2 if self._has_reason_below(line) else 1
            if section == HEADLINES:
                row = first + 1 + len(self._results)
            if lines:
                self._section_rows[section] = range(first, row)
            else:
                row = first
        if any(irr_search.rate_in(line) is not None for line in self._lines):
            self._section_rows[irr_search.SECTION] = range(row, row + 1 + irr_search.ROWS)

    def _has_reason_below(self, line: Line) -> bool:
        return line.monthly and bool(line.reason) and line.reason not in self._reasons_beside

    def write(self) -> None:
        page = self._page
        self._write_heading()
        self._write_timeline()
        for section, rows in self._section_rows.items():
            closed = section not in self._open
            page.band(rows[0], section, FIRST_MONTH_COLUMN + self._months)
            page.sheet.set_row(rows[0], 19, None, {"collapsed": closed})
            heights = {
                self._book.lines[line].row: 15 * min(27, 1 + len(line.label) // (_LABEL_WIDTH + 2))
                for line in self._sections.get(section, [])
            }
            for row in rows[1:]:
                page.sheet.set_row(
                    row, heights.get(row), None, {"level": int(closed), "hidden": closed}
                )
        for line in self._lines:
            self._write_line(line)
        self._write_absent_results()
        self._set_up()

    def _write_absent_results(self) -> None:
        own = {line.label for line in self._sections.get(HEADLINES, ())}
        for at, label in enumerate(self._results, start=1):
            if label not in own:
                row = self._section_rows[HEADLINES][at]
                self._page.write(row, 0, label, styles.INDENTED | styles.MUTED)
                self._page.write(row, VALUE_COLUMN, "n/a", styles.RIGHT | styles.MUTED)

    def _write_heading(self) -> None:
        self._page.link_home(2, 0, styles.LEFT)
        self._page.link(2, VALUE_COLUMN, self._book.pages["Inputs"], "Inputs")
        if self._option is None:
            self._page.heading("Shared by all options", "Time, demand and prices.")
            return
        self._page.heading(
            self._option.name,
            "Costs are positive. Click + in the left margin to open a section's workings.",
        )
        place = place_of_option(self._book.results, self._option.id)
        self._page.sheet.set_tab_color(option_colour(place))

    def _write_timeline(self) -> None:
        page, numbers = self._page, styles.MUTED | styles.RIGHT
        page.write(HEADER_ROW, 0, "Line", styles.HEADER)
        page.write(HEADER_ROW, VALUE_COLUMN, "Total or value", styles.HEADER | styles.RIGHT)
        page.write(HEADER_ROW, _UNIT_COLUMN, "Unit", styles.HEADER | styles.INDENTED)
        page.write(MONTH_NUMBER_ROW, 0, "Month number", styles.MUTED)
        for month in range(self._months):
            column = FIRST_MONTH_COLUMN + month
            heading = self._book.day_number(month) if month else "Signing"
            page.write(HEADER_ROW, column, heading, styles.HEADER | styles.DATE)
            page.write(MONTH_NUMBER_ROW, column, month, numbers)

    def _write_line(self, line: Line) -> None:
        page, values, row = self._page, self._book.values, self._book.lines[line].row
        weight = styles.BOLD if line in self._key_lines else styles.PLAIN
        look, unit_look = styles.figure(line.unit) | weight, styles.MUTED | styles.INDENTED
        page.write(row, 0, line.label, styles.INDENTED | styles.WRAPPED | weight)
        page.write(row, _UNIT_COLUMN, _unit_text(line), unit_look)
        if not line.monthly:
            cell, rate = page.live(line.formula), irr_search.rate_in(line)
            if rate is not None:
                search = self._section_rows[irr_search.SECTION][1]
                cell = irr_search.with_live_guess(page, search, rate, cell)
                look = styles.in_table(line.unit, HIGHEST_IRR)
            page.write(row, VALUE_COLUMN, cell, look)
            if line.unit.style is Style.MONTH:
                write_date_beside(page, row, page.live(line))
            page.write(row, FIRST_MONTH_COLUMN, line.reason, styles.NOTE)
            return
        page.formula_in_every_month(row, line, look)
        if line.adds_up:
            total = sum(values.series(line).tolist())
            page.write(row, VALUE_COLUMN, Live(excel_formula(row_sum(line), page), total), look)
        if self._has_reason_below(line):
            page.write(row + 1, 0, line.reason, styles.NOTE | styles.LEFT | {"indent": 2})

    def _set_up(self) -> None:
        page, values = self._page, self._book.values
        totals = [abs(values.series(line)).sum() for line in self._lines if line.adds_up]
        largest = max(totals, default=0)
        figures = max(12, min(40, len(f"{largest:,.0f}") + 2))
        page.widths([_LABEL_WIDTH, figures + 3, 21, *[figures] * self._months])
        page.sheet.freeze_panes(MONTH_NUMBER_ROW + 1, VALUE_COLUMN + 1)
        page.sheet.outline_settings(True, False)
        page.sheet.repeat_rows(HEADER_ROW, MONTH_NUMBER_ROW)
        if self._option:
            # Totals only: the months take six pages an option, and Budget has the quarters.
            # The categories' totals, further down, would repeat the first column of their months.
            last_row = max(
                rows[-1] for name, rows in self._section_rows.items() if name in _FIRST_SECTIONS
            )
            page.sheet.print_area(0, 0, last_row, _UNIT_COLUMN)
            page.sheet.set_portrait()
            page.sheet.fit_to_pages(1, 1)
        else:
            page.sheet.repeat_columns(0, VALUE_COLUMN)
            page.sheet.fit_to_pages(-(-self._months // _MONTHS_A_PAGE), 0)


def write_date_beside(page: SheetWriter, row: int, month: Live) -> None:
    """In place of its unit, a month's number has its date."""
    look = styles.MUTED | styles.INDENTED | {"num_format": '"month: "mmm yyyy'}
    page.write(row, _UNIT_COLUMN, page.date_of(month, "month"), look)


def _result_labels(book: Book) -> list[str]:
    by_option: dict[str, list[str]] = {}
    for line in book.appendix.lines:
        if line.section == HEADLINES:
            by_option.setdefault(line.sheet, []).append(line.label)
    fullest_first = sorted(by_option.values(), key=len, reverse=True)
    return list(dict.fromkeys(label for labels in fullest_first for label in labels))


def _prominent(option: OptionLines | None, lines: list[Line]) -> tuple[list[str], set[Line]]:
    """The sections that are open at first, in their order, and the lines in bold."""
    if option is None:
        return list(dict.fromkeys(line.section for line in lines)), set()
    totals = option.totals
    sections = [*_FIRST_SECTIONS, *(line.section for line in totals.category_totals.values())]
    return sections, {totals.monthly, totals.total, totals.present_cost}


def _unit_text(line: Line) -> str:
    return "month number" if line.unit.style is Style.MONTH else str(line.unit)
