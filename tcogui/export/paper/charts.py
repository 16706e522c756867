"""Native charts with their own figures, which Word and PowerPoint keep in the same way."""

from typing import Any
from xml.sax.saxutils import quoteattr

from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LEGEND_POSITION,
    XL_MARKER_STYLE,
    XL_TICK_LABEL_POSITION,
    XL_TICK_MARK,
)
from pptx.enum.dml import MSO_LINE, MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from tcogui.export.paper.chart_sheet import ChartData
from tcogui.export.paper.look import ACCENT, FILLS, RULE, SMALL, colour_of
from tcogui.export.paper.room import bar_span, labels_every
from tcogui.report.brief.blocks import Bars, Lines, OverTime, printable
from tcogui.report.palette import option_dash

_DASHES = {"solid": MSO_LINE.SOLID, "dash": MSO_LINE.DASH, "dot": MSO_LINE.ROUND_DOT}
_ON_ONE_LINE = '<c:txPr><a:bodyPr wrap="none"/><a:p><a:pPr><a:defRPr/></a:pPr></a:p></c:txPr>'
_SHOWN = "".join(
    f'<c:show{part} val="{int(part == "Val")}"/>'
    for part in ("LegendKey", "Val", "CatName", "SerName", "Percent", "BubbleSize")
)


def chart_data(chart: Bars | OverTime) -> tuple[XL_CHART_TYPE, CategoryChartData]:
    data = ChartData("#,##0")
    if isinstance(chart, Bars):
        data.categories = [printable(bar.name) for bar in chart.bars]
        data.add_series(chart.measure, [round(bar.value, 2) for bar in chart.bars])
        return XL_CHART_TYPE.BAR_CLUSTERED, data
    data.categories = chart.periods
    for series in chart.series:
        data.add_series(printable(series.name), [round(value, 2) for value in series.values])
    return XL_CHART_TYPE.LINE if isinstance(chart, Lines) else XL_CHART_TYPE.COLUMN_CLUSTERED, data


def style_chart(native: Any, chart: Bars | OverTime, size: float) -> None:
    native.font.size = Pt(round(2 * size * SMALL) / 2)
    native.has_title = False
    # Without it, Office rounds the corners of the frame.
    space = native._chartSpace
    space.chart.addprevious(parse_xml(f'<c:roundedCorners {nsdecls("c")} val="0"/>'))
    unframed = f"<c:spPr {nsdecls('c', 'a')}><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
    space.chart.addnext(parse_xml(unframed))
    # python-pptx writes negative ids, which the standard does not allow.
    for each in space.xpath(".//c:axId | .//c:crossAx"):
        each.set("val", each.get("val").removeprefix("-"))
    names = native.category_axis
    names.tick_label_position, names.major_tick_mark = XL_TICK_LABEL_POSITION.LOW, XL_TICK_MARK.NONE
    _paint(names.format.line.fill, FILLS["muted"])
    if isinstance(chart, Bars):
        _style_bars(native, chart)
    else:
        _style_over_time(native, chart)


def _paint(fill: Any, colour: str) -> None:
    fill.solid()
    if colour == ACCENT:
        # So that it is the company's own on the company's template.
        fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    else:
        fill.fore_color.rgb = RGBColor.from_string(colour[1:])


def _style_bars(native: Any, chart: Bars) -> None:
    native.has_legend, native.category_axis.reverse_order = False, True
    amounts, plot = native.value_axis, native.plots[0]
    amounts.visible = amounts.has_major_gridlines = False
    low, high = bar_span(chart)
    # Only the end that needs it is fixed, so that a larger figure typed in later still fits.
    amounts.minimum_scale = low
    if high < -low:
        amounts.maximum_scale = high
    plot.gap_width, plot.vary_by_categories = 45, False
    series = plot.series[0]
    series.invert_if_negative = False
    for at, bar in enumerate(chart.bars):
        _paint(series.points[at].format.fill, FILLS[bar.tone])
    for point in series._element.xpath("c:dPt/c:idx"):
        point.addnext(parse_xml(f'<c:invertIfNegative {nsdecls("c")} val="0"/>'))
    formats = [
        f'<c:numFmt formatCode={quoteattr(bar.scale.office_format)} sourceLinked="0"/>'
        f'<c:spPr><a:noFill/></c:spPr>{_ON_ONE_LINE}<c:dLblPos val="outEnd"/>{_SHOWN}'
        for bar in chart.bars
    ]
    own = (f'<c:dLbl><c:idx val="{at}"/>{each}</c:dLbl>' for at, each in enumerate(formats))
    labels = f"<c:dLbls {nsdecls('c', 'a')}>{''.join(own)}{formats[0]}</c:dLbls>"
    series._element.cat.addprevious(parse_xml(labels))


def _style_over_time(native: Any, chart: OverTime) -> None:
    native.has_legend = True
    native.legend.position, native.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    amounts = native.value_axis
    amounts.tick_labels.number_format = chart.scale.office_format
    amounts.major_unit, amounts.major_tick_mark = chart.ticks[1] - chart.ticks[0], XL_TICK_MARK.NONE
    amounts.format.line.fill.background()
    _paint(amounts.major_gridlines.format.line.fill, RULE)
    if isinstance(chart, Lines):
        skip = parse_xml(f'<c:tickLblSkip {nsdecls("c")} val="{labels_every(chart)}"/>')
        native.category_axis._element.xpath("c:lblOffset")[0].addnext(skip)
    else:
        native.category_axis.tick_labels.font.size = Pt(round(native.font.size.pt * 0.8))
    for drawn, series in zip(native.plots[0].series, chart.series, strict=True):
        if isinstance(chart, Lines):
            _paint(drawn.format.line.fill, colour_of(series))
            drawn.format.line.width = Pt(1.5)
            drawn.format.line.dash_style = _DASHES[option_dash(series.place)]
            drawn.smooth, drawn.marker.style = False, XL_MARKER_STYLE.NONE
        else:
            _paint(drawn.format.fill, colour_of(series))
            drawn.invert_if_negative = False
            native.plots[0].gap_width, native.plots[0].overlap = 60, 0
