"""The Summary sheet: the recommendation, the comparison and its charts, on one page."""

from tcogui.analysis.decision.deadline import decide_by
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book, SheetWriter
from tcogui.export.workbook.charts import category_chart, cumulative_cost_chart
from tcogui.export.workbook.live import NONE, Live, choose, equals, joined
from tcogui.export.workbook.sheets.checks import ALL_PASS
from tcogui.export.workbook.sheets.ranking import NO_CAVEATS, NO_GATES, Ranking
from tcogui.model.build import OptionLines
from tcogui.report.palette import option_colour

SUMMARY = "Summary"
_HEADERS = (
    "Option",
    "Total cost",
    "Present cost",
    "Saving in present cost",
    "Saving in recurring cost{hardware}, undiscounted",
    "Extra one-time cost",
    "Payback",
    "IRR of the saving",
    "Cash at signing",
    "Committed first",
    "Total committed",
    "Owed after the horizon",
    "Standing",
)
_NAME_WIDTH, _ROW_PIXELS = 28, 20
_SENTENCE_ROW, _DOUBTS_ROW, _CHECK_ROW, _CAVEATS_ROW, _TABLE_ROW = range(3, 8)
_OUT_OF_DATE = "Out of date, since this workbook has changed. At the export: "
_RECOMMENDED = "Recommended"
_MOST_WARNINGS = 5
_FOOTNOTE = (
    "Options are ranked by present cost: each month's cost, discounted to the day of signing. "
    "Other amounts are undiscounted. Savings are against the baseline. Committed first is the "
    "first new deal on each offer."
)


def write_summary(book: Book, ranking: Ranking, verdict: Live) -> None:
    page, results, calendar = book.pages[SUMMARY], book.results, book.model.calendar
    figures = book.amount_width
    widths = [_NAME_WIDTH, *[figures] * 5, 11, 14, *[figures] * 4, 16]
    page.widths(widths)
    page.heading(
        book.scenario.title or "Cost comparison",
        f"{calendar.label(1)} to {calendar.label(calendar.horizon)}, in {book.model.currency}. "
        f"Exported from tcogui on {book.exported_on.day} {book.exported_on:%B %Y}.",
    )
    page.sheet.set_row(2, 6)
    _write_sentence(page, ranking.sentence, sum(widths))
    _write_doubts(page, ranking, verdict, sum(widths))
    warnings = [warning.in_words() for warning in things_to_check(results)]
    _write_check(page, verdict, len(warnings))
    _write_caveats(page, ranking, sum(widths))
    row = _write_table(page) + 1
    page.write(row, 0, _FOOTNOTE, styles.NOTE)
    row = _write_warnings(page, row, warnings, sum(widths))
    row = _write_dates_and_energy(page, row, sum(widths[1:-2]))
    half, rows = sum(7 * width + 5 for width in widths) // 2, 19 + len(results.options) // 2
    charts = [cumulative_cost_chart(book, ranking)]
    if ranking.group_rows:
        charts.append(category_chart(book, ranking))
    for at, chart in enumerate(charts):
        chart.set_size({"width": half - 6, "height": rows * _ROW_PIXELS})
        page.sheet.insert_chart(row + 1, 0, chart, {"x_offset": at * (half + 3), "y_offset": 8})
    page.sheet.print_area(0, 0, row + 1 + rows, len(_HEADERS) - 1)
    page.sheet.fit_to_pages(1, 1)


def _banner(
    page: SheetWriter, row: int, text: Live | str, look: styles.Look
) -> tuple[int, int, int, int]:
    """A text across the page. Returns its corners."""
    cells, look = (row, 0, row, len(_HEADERS) - 1), look | styles.INDENTED | styles.WRAPPED
    page.sheet.merge_range(*cells, "", page.book.format(look))
    page.write(row, 0, text, look)
    return cells


def _write_sentence(page: SheetWriter, sentence: Live, width: float) -> None:
    _banner(page, _SENTENCE_ROW, sentence, styles.SECTION | {"font_size": 13})
    # Room for whichever two options the sentence may come to name.
    longest = max(len(option.name) for option in page.book.results.options)
    page.fit_height(_SENTENCE_ROW, ("n" * (2 * longest + 110), width * 0.65), least=42)


def _write_doubts(page: SheetWriter, ranking: Ranking, verdict: Live, width: float) -> None:
    """They stay after a change, so that no small edit makes a close call look certain."""
    # The verdict says more than this once an input is changed or a formula damaged.
    untouched, doubts = equals(verdict, ALL_PASS), ranking.doubts
    text = choose(untouched, joined(doubts, " Computed at export."), joined(_OUT_OF_DATE, doubts))
    warning = styles.CAUTION | styles.BOLD
    cells = _banner(page, _DOUBTS_ROW, text, warning if ranking.doubts_warn else styles.PLAIN)
    page.fit_height(_DOUBTS_ROW, (_OUT_OF_DATE + doubts.value, width * 0.9), least=26)
    outdated = f'LEFT($A${_DOUBTS_ROW + 1},{len(_OUT_OF_DATE)})="{_OUT_OF_DATE}"'
    page.colour_when(cells, outdated, warning)


def _write_check(page: SheetWriter, verdict: Live, warnings: int) -> None:
    """Green only if there is nothing to look into."""
    below = f" Warnings, as of the export: {warnings}. See below the table."
    cells = _banner(page, _CHECK_ROW, joined(verdict, below) if warnings else verdict, styles.PLAIN)
    passes = f'IFERROR(LEFT($A${_CHECK_ROW + 1},{len(ALL_PASS)})="{ALL_PASS}",FALSE)'
    page.colour_when(cells, passes, styles.CAUTION | styles.BOLD if warnings else styles.GOOD)
    page.colour_when(cells, f"NOT({passes})", styles.BAD | styles.BOLD)


def _write_table(page: SheetWriter) -> int:
    """Returns the row after the last."""
    options, last = page.book.results.options, len(_HEADERS) - 1
    hardware = " and hardware" if any(option.owns_chips for option in options) else ""
    for column, template in enumerate(_HEADERS):
        header = template.format(hardware=hardware)
        side = styles.RIGHT if column else styles.INDENTED
        page.write(_TABLE_ROW, column, header, styles.HEADER | styles.WRAPPED | side)
    page.sheet.set_row(_TABLE_ROW, 63 if hardware else 48)
    for place, option in enumerate(options):
        row = _TABLE_ROW + 1 + place
        swatch = {"left": 5, "left_color": option_colour(place)}
        page.write(row, 0, option.name, styles.RULED | styles.INDENTED | styles.WRAPPED | swatch)
        page.fit_height(row, (option.name, _NAME_WIDTH - 2), least=19)
        for column, (cell, look) in enumerate(_cells(page, place, option), start=1):
            page.write(row, column, cell, look | styles.RULED)
    chosen = f'${chr(ord("A") + last)}{_TABLE_ROW + 2}="{_RECOMMENDED}"'
    page.colour_when((_TABLE_ROW + 1, 0, _TABLE_ROW + len(options), last), chosen, styles.BOLD)
    page.sheet.set_row(_TABLE_ROW + len(options) + 1, 4)
    return _TABLE_ROW + len(options) + 1


def _write_caveats(page: SheetWriter, ranking: Ranking, width: float) -> None:
    # The white rule parts it from the table.
    cells = _banner(page, _CAVEATS_ROW, ranking.caveats, {"bottom": 5, "bottom_color": "#FFFFFF"})
    page.fit_height(_CAVEATS_ROW, (ranking.longest_caveats, width), least=26)
    differs = ",".join(f'$A${_CAVEATS_ROW + 1}<>"{text}"' for text in (NO_CAVEATS, NO_GATES))
    page.colour_when(cells, f"AND({differs})", styles.CAUTION | styles.BOLD)


def _write_warnings(page: SheetWriter, row: int, warnings: list[str], width: float) -> int:
    """Returns the last row."""
    if not warnings:
        return row
    page.sheet.set_row(row + 1, 6)
    row += 2
    page.band(row, "Warnings, as of the export", len(_HEADERS))
    more = len(warnings[_MOST_WARNINGS:])
    for text in [*warnings[:_MOST_WARNINGS], *([f"Checks has {more} more."] if more else [])]:
        row += 1
        _banner(page, row, text, styles.CAUTION)
        page.fit_height(row, (text, width), least=18)
    return row


def _write_dates_and_energy(page: SheetWriter, row: int, width: float) -> int:
    """One line for each option, since the recommendation is live. Returns the last row."""
    book, look = page.book, styles.INDENTED | styles.WRAPPED
    energy_column = len(_HEADERS) - 2
    page.sheet.set_row(row + 1, 6)
    row += 2
    page.band(row, "Decide by, as of the export", len(_HEADERS))
    footprints = book.appendix.footprints
    known = any(page.live(each.energy).value != NONE for each in footprints.values())
    headers = ("Energy, MWh", "Carbon, t CO2e") if known else ()
    for column, header in enumerate(headers, start=energy_column):
        page.write(row, column, header, styles.SECTION | styles.RIGHT)
    for option in book.results.options:
        row += 1
        deadline = str(decide_by(book.results, option) or "No date presses.")
        page.write(row, 0, option.name, look)
        page.sheet.merge_range(row, 1, row, energy_column - 1, "", book.format(look))
        page.write(row, 1, deadline, look)
        page.fit_height(row, (option.name, _NAME_WIDTH - 2), (deadline, width))
        lines = (footprints[option.id].energy, footprints[option.id].carbon) if known else ()
        for column, line in enumerate(lines, start=energy_column):
            figure = page.live(line)
            shown = choose(equals(figure, NONE), "unknown", figure)
            page.write(row, column, shown, styles.RIGHT | {"num_format": "#,##0.0"})
    return row


def _cells(
    page: SheetWriter, place: int, option: OptionLines
) -> list[tuple[Live | str, styles.Look]]:
    model, totals, saving = page.book.model, option.totals, option.saving
    money = styles.money(model.currency)
    against_baseline: list[tuple[Live | str, styles.Look]]
    if saving is None:
        against_baseline = [("baseline", styles.MUTED | styles.RIGHT), *[("", styles.PLAIN)] * 4]
    else:
        month = page.live(saving.payback_month)
        against_baseline = [
            (page.live(saving.present), money),
            (page.live(saving.recurring), money),
            (page.live(saving.extra_one_time), money),
            (choose(equals(month, 0), "at once", page.date_of(month, NONE)), styles.DATE),
            (page.live(saving.irr), styles.IRR),
        ]
    standing = choose(
        equals(page.live(model.recommended), place + 1),
        _RECOMMENDED,
        choose(equals(page.live(option.eligibility.eligible), 1), "Eligible", "Not eligible"),
    )
    return [
        (page.live(totals.total), money),
        (page.live(totals.present_cost), money),
        *against_baseline,
        (page.live(totals.cash_at_signing), money),
        (page.live(option.lock_in.committed_first), money),
        (page.live(option.lock_in.committed), money),
        (page.live(option.owed_after_horizon), money),
        (standing, styles.RIGHT),
    ]
