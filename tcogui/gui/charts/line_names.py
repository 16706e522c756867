"""Names at the right-hand ends of a chart's lines, for whoever cannot tell colours apart."""

from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QApplication

from tcogui.gui.charts.marks import option_pen
from tcogui.gui.charts.plot import Plot
from tcogui.gui.theme import theme

_LEADER = 16  # pixels


class LineEnd(NamedTuple):
    name: str
    place: int  # of its option
    x: float
    y: float


def kept_apart(wanted: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Heights, in rising order, moved no further than it takes to leave `gap` between them."""
    placed: list[float] = []
    for height in wanted:
        placed.append(max(height, placed[-1] + gap if placed else top))
    for at in reversed(range(len(placed))):
        placed[at] = min(placed[at], bottom - gap * (len(placed) - 1 - at))
    return placed


class LineNames(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot = plot
        self.ends: list[LineEnd] = []
        self.setParentItem(plot)
        plot.area.sigResized.connect(self._move)

    def show_ends(self, ends: Sequence[LineEnd]) -> None:
        self.ends = sorted(ends, key=lambda end: -end.y)
        widest = max(QFontMetrics(QApplication.font()).horizontalAdvance(e.name) for e in ends)
        self._plot.grid.setContentsMargins(0, 8, _LEADER + widest + 6, 0)
        self._move()

    def _move(self) -> None:
        self.prepareGeometryChange()
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(self._plot.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        view, whole = self._plot.area, self.boundingRect()
        painter.setFont(QApplication.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        gap, left = painter.fontMetrics().height(), view.geometry().right() + _LEADER
        points = [view.mapFromViewToItem(self, QPointF(end.x, end.y)) for end in self.ends]
        heights = kept_apart([point.y() for point in points], gap, gap / 2, whole.height() - gap)
        for end, point, height in zip(self.ends, points, heights, strict=True):
            painter.setPen(option_pen(end.place, 1))
            painter.drawLine(point, QPointF(left, height))
            painter.setPen(QColor(theme().text))
            box = QRectF(left + 3, height - gap / 2, whole.width(), gap)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, end.name)
