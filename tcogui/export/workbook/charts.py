"""Summary's native charts. They read cells, so they follow the inputs."""

from typing import Any

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import FIRST_MONTH_COLUMN, HEADER_ROW, Book
from tcogui.export.workbook.sheets.ranking import Ranking
from tcogui.model.sheet import SHARED_SHEET, SUMMARY_SHEET
from tcogui.report.palette import GROUP_COLOURS, option_colour, option_dash
from tcogui.text.display import currency_sign

_DASH_TYPES = {"solid": "solid", "dash": "dash", "dot": "round_dot"}
_FONT = {"name": "Arial", "size": 10, "color": styles.GREY}


def cumulative_cost_chart(book: Book, ranking: Ranking) -> Any:
    chart, horizon = book.workbook.add_chart({"type": "line"}), book.model.calendar.horizon
    # From month 1, which includes what was paid at signing, so that every label is a date.
    first, last = FIRST_MONTH_COLUMN + 1, FIRST_MONTH_COLUMN + horizon
    for place, option in enumerate(book.results.options):
        spot = book.lines[option.totals.cumulative]
        colour = option_colour(place)
        series = {
            "name": [book.pages[SUMMARY_SHEET].name, ranking.names_row, 1 + place],
            "categories": [book.pages[SHARED_SHEET].name, HEADER_ROW, first, HEADER_ROW, last],
            "values": [spot.page.name, spot.row, first, spot.row, last],
            "line": {"color": colour, "width": 2, "dash_type": _DASH_TYPES[option_dash(place)]},
        }
        if horizon == 1:
            series["marker"] = {"type": "circle", "fill": {"color": colour}}
        chart.add_series(series)
    step = next(months for months in (1, 3, 6, 12, 24) if horizon <= 7 * months)
    chart.set_x_axis(
        {
            "date_axis": True,
            "num_format": "mmm yyyy",
            "major_unit": step,
            "major_unit_type": "months",
            "label_position": "low",
            "num_font": _FONT,
            "line": {"color": styles.RULE},
        }
    )
    chart.set_y_axis(_money_axis(book))
    return _finished(chart, "Cumulative cost, before values left at the horizon")


def category_chart(book: Book, ranking: Ranking) -> Any:
    chart = book.workbook.add_chart({"type": "bar", "subtype": "stacked"})
    sheet, last = book.pages[SUMMARY_SHEET].name, len(book.model.options)
    for group, row in ranking.group_rows.items():
        chart.add_series(
            {
                "name": [sheet, row, 0],
                "categories": [sheet, ranking.names_row, 1, ranking.names_row, last],
                "values": [sheet, row, 1, row, last],
                "fill": {"color": GROUP_COLOURS[group]},
                "gap": 60,
            }
        )
    names = {"num_font": _FONT, "line": {"color": styles.RULE}, "label_position": "low"}
    chart.set_y_axis(names | {"reverse": True})
    chart.set_x_axis(_money_axis(book) | {"label_position": "high"})
    return _finished(chart, "Total cost by category")


def _money_axis(book: Book) -> dict[str, Any]:
    results, sign = book.results, f'"{currency_sign(book.model.currency)}"'
    largest = max(abs(results.number(option.totals.total)) for option in results.options)
    if largest >= 2e6:
        digits = '#,##0,,"M"' if largest >= 2e7 else '#,##0.0,,"M"'
    else:
        digits = '#,##0,"k"' if largest >= 2e4 else "#,##0"
    return {
        "num_format": f"{sign}{digits};-{sign}{digits};0",
        "num_font": _FONT,
        "line": {"none": True},
        "major_gridlines": {"visible": True, "line": {"color": "#E6E9EE"}},
    }


def _finished(chart: Any, title: str) -> Any:
    chart.set_title(
        {"name": title, "name_font": {"name": "Arial", "size": 11, "color": styles.NAVY}}
    )
    chart.set_legend({"position": "bottom", "font": _FONT})
    chart.set_chartarea({"border": {"color": styles.RULE}})
    chart.show_hidden_data()
    return chart
