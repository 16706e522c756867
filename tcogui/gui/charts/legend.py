"""A legend under a chart, which wraps instead of covering the data."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import swatch, theme

_MARK, _GAP = 20, 10


class LegendItem(NamedTuple):
    text: str
    colour: str
    dash: str = ""  # a line's; a filled area has none
    round: bool = False


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: list[LegendItem] = []
        self._corners: list[QPoint] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        height = self._corners[-1].y() + self.fontMetrics().height() if self._corners else 0
        return QSize(0, height)

    def show_keys(self, keys: Sequence[LegendItem]) -> None:
        if list(keys) != self.keys:
            self.keys = list(keys)
            self._arrange()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        metrics, left, top = self.fontMetrics(), 0, 0
        before, self._corners = self.sizeHint(), []
        for key in self.keys:
            width = _MARK + metrics.horizontalAdvance(key.text)
            if left and left + width > self.width():
                left, top = 0, top + metrics.height() + 1
            self._corners.append(QPoint(left, top))
            left += width + _GAP
        if self.sizeHint() != before:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, height = QPainter(self), self.fontMetrics().height()
        for key, corner in zip(self.keys, self._corners, strict=True):
            left, middle = corner.x(), corner.y() + height // 2
            if key.dash:
                painter.setPen(pen(key.colour, 2, key.dash))
                painter.drawLine(left, middle, left + _MARK - 3, middle)
            elif key.round:
                painter.drawPixmap(left + 2, middle - 8, 16, 16, swatch(key.colour).pixmap(32))
            else:
                painter.fillRect(left + 5, middle - 5, 10, 10, QColor(key.colour))
            painter.setPen(QColor(theme().text))
            room = QRect(left + _MARK, corner.y(), self.width(), height)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, key.text)
        painter.end()
