"""The headings of a table of figures, with the options' marks."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView

from tcogui.gui.charts.marks import option_icon, option_pen
from tcogui.gui.tables.model import TableModel
from tcogui.gui.theme import theme

_MARGIN, _ICON = 7, 16
# The most that a row's heading takes beside its text.
AROUND_LABEL = 3 * _MARGIN + _ICON + 4


class ColumnHeader(QHeaderView):
    """Underlines an option's name in its colour. A dot would sit nearer to the next name."""

    def __init__(self, figures: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._figures = figures
        self.setSectionsClickable(True)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        painter.save()
        super().paintSection(painter, rect, column)
        painter.restore()
        place = self._figures.table.columns[column].place
        if place is not None:
            painter.setPen(option_pen(place, 3))
            painter.drawLine(rect.left() + 8, rect.bottom() - 1, rect.right(), rect.bottom() - 1)


class RowHeader(QHeaderView):
    """Drawn as a part of its row: with the same stripe, selection and weight."""

    def __init__(self, figures: TableModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._figures = figures
        self.setSectionsClickable(True)

    def sectionSizeFromContents(self, row: int) -> QSize:
        text, font, indent = self._label(row)
        return QSize(indent + QFontMetrics(font).horizontalAdvance(text) + 2 * _MARGIN, 1)

    def paintSection(self, painter: QPainter, rect: QRect, row: int) -> None:
        text, font, indent = self._label(row)
        ground = theme().stripe if row % 2 else theme().surface
        if self.selectionModel().isRowSelected(row):
            ground = theme().selection
        painter.fillRect(rect, QColor(ground))
        if (place := self._figures.table.rows[row].place) is not None:
            option_icon(place).paint(painter, _MARGIN, rect.top(), _ICON, rect.height())
        painter.setFont(font)
        painter.setPen(QColor(theme().text))
        painter.drawText(rect.adjusted(indent, 0, 0, -1), Qt.AlignmentFlag.AlignVCenter, text)

    def _label(self, row: int) -> tuple[str, QFont, int]:
        heading = self._figures.table.rows[row]
        return (
            self._figures.headerData(row, Qt.Orientation.Vertical),
            self._figures.bold if heading.bold else self.font(),
            _MARGIN + (0 if heading.place is None else _ICON + 4),
        )
