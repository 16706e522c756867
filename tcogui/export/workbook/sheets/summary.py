"""The Summary sheet: the verdict, the comparison and its charts, then payments, warnings and dates."""

from dataclasses import replace

from xlsxwriter.utility import xl_rowcol_to_cell

from tcogui.analysis.decision.deadline import decide_by
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.charts import category_chart, cumulative_cost_chart
from tcogui.export.workbook.live import NONE, choose, equals, joined
from tcogui.export.workbook.sheets.checks import ALL_PASS, DO_NOT_RELY, Checked, Repeated
from tcogui.export.workbook.sheets.ranking import NO_CAVEATS, Ranking
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.formula import Line, Style, when
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import DATE, HALF_CENT
from tcogui.report.tables import table as report
from tcogui.report.tables.comparison import (
    AT_ONCE,
    BORROWING_NOTE,
    LOSES_MONEY,
    NOT_IN_HORIZON,
    PAYMENTS,
    RECOMMENDED,
    any_borrows,
    borrowing,
    comparison,
    in_rank_order,
)
from tcogui.report.terms import NO_GATES

SUMMARY = "Summary"
_COMPARED = (
    *("total", "present_cost", "saving", "payback_month", "irr"),
    *("cash_at_signing", "committed", "standing"),
)
_IN_DETAIL = ("recurring_saving", "extra_one_time", "committed_first")
_LINKED = ("Decision", "Risk", "Quotes", "Budget", "Inputs", "Checks", "Guide")
_LINKS_ROW, _LAST_ANSWER_ROW = 2, 6
# In characters: the most that prints across landscape A4 at 8 points.
_WIDTH, _LEAST_NAME_WIDTH = 162, 20
# In points, at that scale.
_PAGE_HEIGHT, _ANSWER_HEIGHT, _LEAST_CHART, _CHART_HEIGHT = 615, 190, 205, 280
_OUT_OF_DATE = "Out of date, since this workbook has changed. At the export: "
_MOST_WARNINGS = 5
_FOOTNOTE = (
    "In rank order at the export. Present cost is the NPV of an option's costs, and ranks it. "
    "Other amounts are undiscounted. Savings are against the baseline."
)


class SummarySheet:
    """Checks reads its tables, and its first lines read Checks, so it is written in two parts."""

    def __init__(self, book: Book, ranking: Ranking) -> None:
        self._book, self._ranking, self._page = book, ranking, book.pages[SUMMARY]
        self._options, calendar = in_rank_order(book.results), book.model.calendar
        amount = book.amount_width
        figures = [amount, amount, amount + 3, max(14, amount - 1), 10, amount, amount, 15, 12]
        self._widths = [max(_LEAST_NAME_WIDTH, _WIDTH - sum(figures)), *figures]
        self._out = Tables(
            self._page,
            book.scenario.title or "Cost comparison",
            f"{calendar.label(1)} to {calendar.label(calendar.horizon)}, in {book.model.currency}. "
            f"Exported from tcogui on {book.exported_on.day} {book.exported_on:%B %Y}.",
            self._widths,
            linked=False,
        )

    def write_tables(self) -> list[Repeated]:
        out = self._out
        out.row = _LAST_ANSWER_ROW
        repeated = self._write_comparison()
        self._draw_charts()
        warnings = self._book.warnings
        if warnings:
            out.section("Warnings, as of the export")
        if (more := len(warnings) - _MOST_WARNINGS) > 1:
            warnings = [*warnings[:_MOST_WARNINGS], f"Checks has {more} more."]
        for text in warnings:
            out.paragraph(text, styles.CAUTION)
        self._write_payments()
        self._write_dates_and_energy()
        self._page.sheet.print_area(0, 0, out.row, len(self._widths) - 1)
        return repeated

    def write_answer(self, checked: Checked) -> None:
        out, page, ranking, width = self._out, self._page, self._ranking, sum(self._widths)
        caution = styles.CAUTION | styles.BOLD
        page.write(_LINKS_ROW, 0, "Go to", styles.MUTED | styles.RIGHT)
        for column, key in enumerate(_LINKED, start=1):
            page.link(_LINKS_ROW, column, self._book.pages[key], key)
        page.sheet.set_row(_LINKS_ROW, 20)
        out.row = _LINKS_ROW

        headline = choose(checked.untouched, ranking.verdict, ranking.sentence)
        out.paragraph(headline, styles.SECTION | {"font_size": 12})
        # Room for whichever two options the sentence may come to name.
        longest = "n" * (2 * max(len(option.name) for option in self._options) + 110)
        page.fit_height(out.row, (longest, width * 0.65), (headline.value, width * 0.65), least=42)

        # The doubts stay after a change, so that no small edit makes a close call look certain.
        entered = [joined("As entered, ", ranking.sentence, " ")] * ranking.in_doubt
        fresh = joined(*entered, ranking.doubts, " Computed at export.")
        stale = joined(_OUT_OF_DATE, ranking.verdict, " ", ranking.doubts)
        out.paragraph(
            choose(checked.untouched, fresh, stale),
            styles.CAUTION if ranking.doubts_warn else styles.PLAIN,
        )
        page.fit_height(out.row, (fresh.value, width), (stale.value, width), least=26)
        out.colour_when(f'LEFT({{}},{len(_OUT_OF_DATE)})="{_OUT_OF_DATE}"', caution)

        count = len(self._book.warnings)
        below = f" Warnings, as of the export: {count}. See below the charts."
        out.paragraph(joined(checked.verdict, below) if count else checked.verdict, least=44)
        failed = f'IFERROR(LEFT({{}},{len(DO_NOT_RELY)})="{DO_NOT_RELY}",TRUE)'
        out.colour_when(failed, styles.BAD | styles.BOLD)
        # Green only if all was checked, and there is nothing to look into.
        out.colour_when(f'{{}}="{ALL_PASS}"', styles.GOOD)
        out.colour_when(f'AND({{}}<>"{ALL_PASS}",NOT({failed}))', caution)

        # The white rule parts it from the table.
        out.paragraph(ranking.caveats, {"bottom": 5, "bottom_color": "#FFFFFF"})
        page.fit_height(out.row, (ranking.longest_caveats, width), least=26)
        out.colour_when(f'AND({{}}<>"{NO_CAVEATS}",{{}}<>"{NO_GATES}")', caution)

    def _write_comparison(self) -> list[Repeated]:
        out, page, results, first = self._out, self._page, self._book.results, self._out.row + 2
        table = comparison(results, self._options).pick(*_COMPARED)

        def cell(row: int, column: int) -> report.Cell:
            if _COMPARED[column] == "payback_month" and self._options[row].saving:
                return _payback(results, self._options[row])
            return table.cell(row, column)

        out.table(replace(table, cell=cell))
        last, repeated = len(_COMPARED) + 1, []
        page.write(first - 1, last, "", styles.HEADER)
        for at, option in enumerate(self._options):
            page.link(first + at, last, self._book.pages[option.id], "By month", styles.RULED)
            amounts = [
                (page.address(page, first + at, column), each.figure.node)
                for column, each in enumerate(table.cells(at), start=1)
                if each.figure and each.unit and each.unit.style is Style.MONEY
            ]
            cells = [(page.quoted_name + address, line) for address, line in amounts]
            repeated.append(Repeated(option.name, cells))
        standing = xl_rowcol_to_cell(first, len(_COMPARED), col_abs=True)
        page.colour_when(
            (first, 0, out.row, len(_COMPARED)), f'{standing}="{RECOMMENDED}"', styles.BOLD
        )
        out.paragraph(_FOOTNOTE, styles.MUTED, least=24)
        return repeated

    def _draw_charts(self) -> None:
        out, book, sheet = self._out, self._book, self._page.sheet
        room = int(_PAGE_HEIGHT - _ANSWER_HEIGHT - out.height)
        fits = room >= _LEAST_CHART
        height = min(room, _CHART_HEIGHT) if fits else min(409, 200 + 14 * len(self._options))
        out.gap(height)
        sheet.set_h_pagebreaks([out.row + fits])
        half = sum(7 * width + 5 for width in self._widths) // 2
        charts = [cumulative_cost_chart(book, self._ranking)]
        if self._ranking.group_rows:
            charts.append(category_chart(book, self._ranking))
        for at, chart in enumerate(charts):
            chart.set_size({"width": half - 6, "height": height * 4 // 3 - 6})
            sheet.insert_chart(out.row, 0, chart, {"x_offset": at * (half + 3), "y_offset": 2})

    def _write_payments(self) -> None:
        out, results = self._out, self._book.results
        signs = any(option.deals for option in self._options)
        shown = comparison(results, self._options).pick(
            *_IN_DETAIL, *PAYMENTS * signs, "owed_after_horizon"
        )
        out.section("Savings, commitments and payments, undiscounted")
        out.table(replace(shown, corner="In detail"))
        out.paragraph("The first signing is the first new deal on each offer.", styles.MUTED)
        if any_borrows(results):
            gains = borrowing(results).pick("financing_gain", "in_cash", "saving_in_cash")
            out.gap()
            ranked = gains.pick_rows(*(option.id for option in self._options))
            out.table(replace(ranked, corner="Borrowing"))
            out.paragraph(BORROWING_NOTE, styles.MUTED)

    def _write_dates_and_energy(self) -> None:
        """One line for each option, since the recommendation is live."""
        out, page, footprints = self._out, self._page, self._book.appendix.footprints
        known = any(page.live(each.energy).value != NONE for each in footprints.values())
        headers = ("Energy, MWh", "Carbon, t CO2e") if known else ("", "")
        out.gap()
        out.columns(len(self._widths) - 2, 1, 1)
        out.line(
            Cell("Decide by, as of the export", styles.SECTION),
            *(Cell(header, styles.SECTION | styles.FLUSH_RIGHT) for header in headers),
        )
        out.columns(1, len(self._widths) - 3, 1, 1)
        for option in self._options:
            figures = map(page.live, (footprints[option.id].energy, footprints[option.id].carbon))
            shown = (choose(equals(f, NONE), "unknown", f) if known else "" for f in figures)
            out.line(
                option.name,
                str(decide_by(self._book.results, option) or "No date presses."),
                *(Cell(each, styles.RIGHT | {"num_format": "#,##0.0"}) for each in shown),
            )


def _payback(results: Results, option: OptionLines) -> report.Cell:
    """Why there is none follows the inputs too."""
    assert option.saving is not None
    month = when(option.saving.present < -HALF_CENT, -1, option.saving.payback)
    named: report.Named = {-1: LOSES_MONEY, 0: AT_ONCE, None: NOT_IN_HORIZON}
    return report.live(results, Line("Payback", DATE, month), named=named)
