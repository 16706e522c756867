"""The memo's charts, drawn as lines and text so that they print sharply."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tcogui.export.memo.blocks import (
    CAUTION,
    INK,
    MUTED,
    NOTE,
    SMALL,
    WIDTH,
    MemoBlock,
    Words,
    rule,
)
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report.charts import round_step
from tcogui.report.palette import option_colour, option_dash
from tcogui.report.tables.table import place_of_option

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine}
_ROW, _NAMES, _VALUES = 28, 360, 110
_PLOT_LEFT, _PLOT_HEIGHT = 90, 270


@dataclass(frozen=True)
class Bar:
    name: str
    value: str
    start: float
    end: float
    colour: str
    # A level, drawn as a point, because the scale does not start at zero.
    point: bool = False
    shaded: bool = False


def bridge_chart(bars: Sequence[Bar]) -> MemoBlock:
    levels = [level for bar in bars for level in (bar.start, bar.end)]
    low, span = min(levels), (max(levels) - min(levels)) or 1
    texts = [(Words(b.name, SMALL, _NAMES - 20), Words(b.value, SMALL, _VALUES)) for b in bars]

    def x(level: float) -> float:
        return _NAMES + (level - low) / span * (WIDTH - _NAMES - _VALUES - 10)

    def draw(painter: QPainter) -> None:
        for at, (bar, (name, value)) in enumerate(zip(bars, texts, strict=True)):
            top, middle = at * _ROW, (at + 0.5) * _ROW
            if bar.shaded:
                painter.fillRect(QRectF(0, top, WIDTH, _ROW), QColor(CAUTION))
            name.draw(painter, 0, top + 2)
            value.draw(painter, WIDTH - _VALUES, top + 2, 1)
            if at < len(bars) - 1:
                rule(
                    painter, QPointF(x(bar.end), middle), QPointF(x(bar.end), middle + _ROW), MUTED
                )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(bar.colour))
            left, right = sorted((x(bar.start), x(bar.end)))
            if bar.point:
                painter.drawEllipse(QPointF(left, middle), 8, 8)
            else:
                painter.drawRect(QRectF(left, top + 4, max(right - left, 1.5), _ROW - 8))

    return MemoBlock(len(bars) * _ROW + 8, draw, any(name.cut for name, _ in texts), with_next=True)


def cumulative_chart(results: Results, options: Sequence[OptionLines]) -> MemoBlock:
    calendar = results.model.calendar
    series = [results.series(option.totals.cumulative).tolist() for option in options]
    ticks = _ticks(min(0, *map(min, series)), max(1, *map(max, series)))
    names = [Words(option.name, SMALL, WIDTH / 2 - 70) for option in options]
    places = [place_of_option(results, option.id) for option in options]
    bottom = _PLOT_HEIGHT + 12
    every = next((n for n in (1, 2, 3, 6, 12, 24) if calendar.horizon / n <= 8), 60)

    def point(month: float, amount: float) -> QPointF:
        return QPointF(
            _PLOT_LEFT + month / calendar.horizon * (WIDTH - _PLOT_LEFT - 40),
            bottom - (amount - ticks[0]) / (ticks[-1] - ticks[0]) * _PLOT_HEIGHT,
        )

    def draw(painter: QPainter) -> None:
        for tick in ticks:
            start = point(0, tick)
            rule(painter, start, point(calendar.horizon, tick))
            label = results.short_money(tick)
            Words(label, NOTE, _PLOT_LEFT + 40).draw(painter, -48, start.y() - 10, 1)
        for month in range(0, calendar.horizon + 1, every):
            foot = point(month, ticks[0])
            rule(painter, foot, foot + QPointF(0, 5), INK)
            Words(calendar.heading(month), NOTE, 120).draw(painter, foot.x() - 60, bottom + 6, 0.5)
        for at in reversed(range(len(options))):
            left, top = at % 2 * WIDTH / 2, bottom + 36 + at // 2 * 24
            names[at].draw(painter, left + 52, top)
            colour, dash = QColor(option_colour(places[at])), _DASHES[option_dash(places[at])]
            painter.setPen(QPen(colour, 2.5 if at else 4, dash, Qt.PenCapStyle.FlatCap))
            painter.drawLine(QPointF(left, top + 11), QPointF(left + 44, top + 11))
            painter.drawPolyline([point(month, so_far) for month, so_far in enumerate(series[at])])

    height = bottom + 42 + math.ceil(len(options) / 2) * 24
    return MemoBlock(height, draw, any(name.cut for name in names), with_next=True)


def _ticks(low: float, high: float) -> list[float]:
    step = round_step((high - low) / 6)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
