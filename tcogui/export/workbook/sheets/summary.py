"""The Summary sheet: the recommendation, the comparison and its charts, on one page."""

from dataclasses import replace

from xlsxwriter.utility import xl_rowcol_to_cell

from tcogui.analysis.decision.deadline import decide_by
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.charts import category_chart, cumulative_cost_chart
from tcogui.export.workbook.live import NONE, Live, choose, equals, joined
from tcogui.export.workbook.sheets.checks import ALL_PASS
from tcogui.export.workbook.sheets.ranking import NO_CAVEATS, Ranking
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.report.tables.comparison import (
    BORROWING_NOTE,
    PAYMENTS,
    RECOMMENDED,
    any_borrows,
    borrowing,
    comparison,
)
from tcogui.report.terms import NO_GATES

SUMMARY = "Summary"
_COMPARED = (
    *("total", "present_cost", "saving", "recurring_saving", "extra_one_time", "payback_month"),
    *("irr", "cash_at_signing", "committed_first", "committed", "owed_after_horizon", "standing"),
)
_NAME_WIDTH, _ROW_PIXELS = 28, 20
_OUT_OF_DATE = "Out of date, since this workbook has changed. At the export: "
_MOST_WARNINGS = 5
_PAID = "New contracts and purchases"
_FOOTNOTE = (
    "Options are ranked by present cost: each month's cost, discounted to the day of signing. "
    "Other amounts are undiscounted. Savings are against the baseline. Committed first is the "
    "first new deal on each offer."
)


def write_summary(book: Book, ranking: Ranking, verdict: Live) -> None:
    page, results, calendar = book.pages[SUMMARY], book.results, book.model.calendar
    figures = book.amount_width
    widths = [_NAME_WIDTH, *[figures] * 5, 11, 14, *[figures] * 4, 16]
    out = Tables(
        page,
        book.scenario.title or "Cost comparison",
        f"{calendar.label(1)} to {calendar.label(calendar.horizon)}, in {book.model.currency}. "
        f"Exported from tcogui on {book.exported_on.day} {book.exported_on:%B %Y}.",
        widths,
    )
    warnings = [warning.in_words() for warning in things_to_check(results)]
    _write_answer(out, ranking, verdict, len(warnings), sum(widths))
    _write_comparison(out)
    _write_payments(out)
    if warnings:
        out.section("Warnings, as of the export")
    more = len(warnings[_MOST_WARNINGS:])
    for text in [*warnings[:_MOST_WARNINGS], *([f"Checks has {more} more."] if more else [])]:
        out.paragraph(text, styles.CAUTION)
    _write_dates_and_energy(out)
    half, rows = sum(7 * width + 5 for width in widths) // 2, 19 + len(results.options) // 2
    charts = [cumulative_cost_chart(book, ranking)]
    if ranking.group_rows:
        charts.append(category_chart(book, ranking))
    for at, chart in enumerate(charts):
        chart.set_size({"width": half - 6, "height": rows * _ROW_PIXELS})
        page.sheet.insert_chart(out.row + 1, 0, chart, {"x_offset": at * (half + 3), "y_offset": 8})
    page.sheet.print_area(0, 0, out.row + 1 + rows, len(_COMPARED))
    page.sheet.fit_to_pages(1, 1)


def _write_sentence(out: Tables, ranking: Ranking, width: int) -> None:
    opening = "As entered, " * ranking.doubts_first
    sentence = joined(opening, ranking.sentence) if opening else ranking.sentence
    out.paragraph(sentence, styles.SECTION | {"font_size": 13})
    # Room for whichever two options the sentence may come to name.
    longest = max(len(option.name) for option in out.page.book.results.options)
    out.page.fit_height(out.row, ("n" * (2 * longest + 110), width * 0.65), least=42)


def _write_answer(out: Tables, ranking: Ranking, verdict: Live, warnings: int, width: int) -> None:
    page, caution = out.page, styles.CAUTION | styles.BOLD
    out.gap()
    if not ranking.doubts_first:
        _write_sentence(out, ranking, width)

    # The doubts stay after a change, so that no small edit makes a close call look certain.
    untouched, doubts = equals(verdict, ALL_PASS), ranking.doubts
    text = choose(untouched, joined(doubts, " Computed at export."), joined(_OUT_OF_DATE, doubts))
    out.paragraph(text, caution if ranking.doubts_warn else styles.PLAIN)
    page.fit_height(out.row, (_OUT_OF_DATE + doubts.value, width * 0.9), least=26)
    out.colour_when(f'LEFT({{}},{len(_OUT_OF_DATE)})="{_OUT_OF_DATE}"', caution)
    if ranking.doubts_first:
        _write_sentence(out, ranking, width)

    # Green only if there is nothing to look into.
    below = f" Warnings, as of the export: {warnings}. See below the table."
    out.paragraph(joined(verdict, below) if warnings else verdict)
    passes = f'IFERROR(LEFT({{}},{len(ALL_PASS)})="{ALL_PASS}",FALSE)'
    out.colour_when(passes, caution if warnings else styles.GOOD)
    out.colour_when(f"NOT({passes})", styles.BAD | styles.BOLD)

    # The white rule parts it from the table.
    out.paragraph(ranking.caveats, {"bottom": 5, "bottom_color": "#FFFFFF"})
    page.fit_height(out.row, (ranking.longest_caveats, width), least=26)
    out.colour_when(f'AND({{}}<>"{NO_CAVEATS}",{{}}<>"{NO_GATES}")', caution)


def _write_comparison(out: Tables) -> None:
    page, results, first = out.page, out.page.book.results, out.row + 2
    out.table(comparison(results, results.options).pick(*_COMPARED))
    standing = xl_rowcol_to_cell(first, len(_COMPARED), col_abs=True)
    page.colour_when(
        (first, 0, out.row, len(_COMPARED)), f'{standing}="{RECOMMENDED}"', styles.BOLD
    )
    out.gap()
    out.paragraph(_FOOTNOTE, styles.NOTE)


def _write_payments(out: Tables) -> None:
    results = out.page.book.results
    shown = comparison(results, results.options).pick(*PAYMENTS)
    if any_borrows(results):
        gains = borrowing(results).pick("financing_gain", "in_cash", "saving_in_cash")
        out.gap()
        out.table(replace(shown.beside(gains), corner=_PAID), 1, 1, 1, 1, 1, 2, 3, 3)
        out.paragraph(BORROWING_NOTE, styles.NOTE)
    elif any(option.deals for option in results.options):
        out.gap()
        out.table(replace(shown, corner=_PAID))


def _write_dates_and_energy(out: Tables) -> None:
    """One line for each option, since the recommendation is live."""
    page, book = out.page, out.page.book
    footprints = book.appendix.footprints
    known = any(page.live(each.energy).value != NONE for each in footprints.values())
    headers = ("Energy, MWh", "Carbon, t CO2e") if known else ("", "")
    out.gap()
    out.columns(len(_COMPARED) - 1, 1, 1)
    out.line(
        Cell("Decide by, as of the export", styles.SECTION),
        *(Cell(header, styles.SECTION | styles.FLUSH_RIGHT) for header in headers),
    )
    out.columns(1, len(_COMPARED) - 2, 1, 1)
    for option in book.results.options:
        figures = map(page.live, (footprints[option.id].energy, footprints[option.id].carbon))
        shown = (choose(equals(f, NONE), "unknown", f) if known else "" for f in figures)
        out.line(
            option.name,
            str(decide_by(book.results, option) or "No date presses."),
            *(Cell(each, styles.RIGHT | {"num_format": "#,##0.0"}) for each in shown),
        )
