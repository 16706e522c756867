"""The PDF's charts, drawn as lines and text so that they print sharply."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from tcogui.export.paper.look import FILLS, INK, MUTED, RULE, colour_of
from tcogui.export.paper.room import labels_every
from tcogui.report.brief.blocks import Bars, Lines, printable
from tcogui.report.palette import option_dash

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine}
_LEGEND_COLUMNS = 3


def write(painter: QPainter, text: str, x: float, middle: float, align: float, colour: str) -> None:
    """One line. `align` is 0 to start at x, 0.5 to centre on it and 1 to end at it."""
    metrics = QFontMetricsF(painter.font())
    painter.setPen(QColor(colour))
    left = x - align * metrics.horizontalAdvance(text)
    painter.drawText(QPointF(left, middle + metrics.capHeight() / 2), text)


def _within(painter: QPainter, name: str, width: float) -> str:
    return QFontMetricsF(painter.font()).elidedText(
        printable(name), Qt.TextElideMode.ElideMiddle, width
    )


def draw_bars(painter: QPainter, area: QRectF, chart: Bars) -> None:
    metrics = QFontMetricsF(painter.font())
    gap, row = metrics.height() / 3, area.height() / len(chart.bars)
    # Where names would leave the bars little room, they stand above them if the rows allow it.
    widest = max(metrics.horizontalAdvance(bar.name) for bar in chart.bars)
    above = widest > 0.4 * area.width() and row > 2 * metrics.height()
    beside = 0 if above else min(widest + 1, 0.6 * area.width())
    amounts = [bar.scale.text(bar.value) for bar in chart.bars]
    values = [0, *(bar.value for bar in chart.bars)]
    low, span = min(values), (max(values) - min(values)) or 1
    label = max(map(metrics.horizontalAdvance, amounts)) + gap
    left = area.left() + beside + 2 * gap * (not above) + label * (low < 0)
    thickness = min(row - 1.25 * metrics.height(), row / 2) if above else row * 2 / 3

    def x(value: float) -> float:
        return left + (value - low) / span * (area.right() - label - left)

    for at, bar in enumerate(chart.bars):
        middle = name_at = area.top() + (at + 0.5) * row
        if above:
            middle, name_at = middle + metrics.height() / 2, middle - thickness / 2
        start, end = sorted((x(0), x(bar.value)))
        painter.fillRect(
            QRectF(start, middle - thickness / 2, end - start, thickness), QColor(FILLS[bar.tone])
        )
        write(
            painter,
            _within(painter, bar.name, beside or area.width()),
            area.left(),
            name_at,
            0,
            INK,
        )
        if bar.value < 0:
            write(painter, amounts[at], start - gap, middle, 1, INK)
        else:
            write(painter, amounts[at], end + gap, middle, 0, INK)
    if not above:
        painter.setPen(QPen(QColor(FILLS["muted"]), gap / 6))
        painter.drawLine(QPointF(x(0), area.top()), QPointF(x(0), area.bottom()))


def draw_lines(painter: QPainter, area: QRectF, chart: Lines) -> None:
    metrics, ticks = QFontMetricsF(painter.font()), chart.ticks
    line, labels = metrics.height(), [chart.scale.text(tick) for tick in ticks]
    legend = 1.3 * line * -(-len(chart.series) // _LEGEND_COLUMNS)
    left = max(map(metrics.horizontalAdvance, labels)) + line / 2
    plot = area.adjusted(left, line / 2, -2.5 * line, -legend - 2 * line)

    def point(period: float, amount: float) -> QPointF:
        return QPointF(
            plot.left() + period / (len(chart.periods) - 1) * plot.width(),
            plot.bottom() - (amount - ticks[0]) / (ticks[-1] - ticks[0]) * plot.height(),
        )

    for tick, label in zip(ticks, labels, strict=True):
        painter.setPen(QPen(QColor(RULE), line / 18))
        painter.drawLine(point(0, tick), point(len(chart.periods) - 1, tick))
        write(painter, label, plot.left() - line / 2, point(0, tick).y(), 1, MUTED)
    for at in range(0, len(chart.periods), labels_every(chart)):
        write(painter, chart.periods[at], point(at, 0).x(), plot.bottom() + line, 0.5, MUTED)
    width = area.width() / _LEGEND_COLUMNS
    for at, series in reversed(list(enumerate(chart.series))):
        row, column = divmod(at, _LEGEND_COLUMNS)
        key = QPointF(area.left() + column * width, plot.bottom() + (2.6 + 1.3 * row) * line)
        write(
            painter,
            _within(painter, series.name, width - 3 * line),
            key.x() + 2.5 * line,
            key.y(),
            0,
            INK,
        )
        dash = _DASHES[option_dash(series.place)]
        painter.setPen(QPen(QColor(colour_of(series)), line / 7, dash, Qt.PenCapStyle.FlatCap))
        painter.drawLine(key, key + QPointF(2 * line, 0))
        painter.drawPolyline([point(period, value) for period, value in enumerate(series.values)])
