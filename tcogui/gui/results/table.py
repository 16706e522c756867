"""A table of figures, each of which can be explained and copied."""

import textwrap
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from tcogui.gui.copying import copy_rows
from tcogui.gui.results.grid import Cell, Grid, copied_rows
from tcogui.gui.results.marks import option_icon, option_pen, shortened
from tcogui.gui.theme import theme
from tcogui.gui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

HOW = "How was this worked out?"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING, _WIDEST_COLUMN = 16, 420


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.grid = Grid()
        self.longest_label = 44
        self.bold = QFont(parent.font())
        self.bold.setBold(True)
        self._roles: dict[tuple[int, int], dict[int, Any]] = {}

    def set_grid(self, grid: Grid) -> None:
        rows, columns = len(grid.rows), len(grid.columns)
        # A reset would lose the selection and the scroll position at every edit.
        reshaped = (rows, columns) != (self.rowCount(), self.columnCount())
        if reshaped:
            self.beginResetModel()
        self.grid, self._roles = replace(grid, cell=cache(grid.cell)), {}
        if reshaped:
            self.endResetModel()
        elif rows and columns:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.grid.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        at = index.row(), index.column()
        if at not in self._roles:
            self._roles[at] = self._roles_of(self.grid.cell(*at))
        return self._roles[at].get(role)

    def _roles_of(self, cell: Cell) -> dict[int, Any]:
        return {
            Role.DisplayRole: cell.text,
            Role.TextAlignmentRole: _LEFT if cell.words else _RIGHT,
            Role.ForegroundRole: QColor(getattr(theme(), cell.tone)) if cell.tone else None,
            Role.FontRole: self.bold if cell.bold else None,
            Role.DecorationRole: None if cell.place is None else option_icon(cell.place),
            Role.ToolTipRole: tooltip(cell.help, f"Click: {HOW}" if cell.figure else ""),
        }

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        across = orientation is Qt.Orientation.Horizontal
        headings = self.grid.columns if across else self.grid.rows
        if not 0 <= section < len(headings):
            return None
        heading = headings[section]
        if role == Role.DisplayRole:
            if across:
                return _wrapped(heading.text, 10 if heading.place is None else 12)
            return shortened(heading.text, self.longest_label)
        if role == Role.DecorationRole and heading.place is not None and not across:
            return option_icon(heading.place)
        if role == Role.ToolTipRole:
            return tooltip(heading.text, heading.help)
        if role == Role.TextAlignmentRole:
            return _RIGHT if across and not self.grid.cell(0, section).words else _LEFT
        return None


def _wrapped(text: str, width: int) -> str:
    """On at most two lines, as narrow as that allows."""
    text = shortened(text, 34)
    while len(lines := textwrap.wrap(text, width, break_long_words=width > 18)) > 2:
        width += 1
    return "\n".join(lines)


class _ColumnHeader(QHeaderView):
    """Underlines an option's name in its colour. A dot would sit nearer to the next name."""

    def __init__(self, figures: GridModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._figures = figures
        self.setSectionsClickable(True)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        painter.save()
        super().paintSection(painter, rect, column)
        painter.restore()
        place = self._figures.grid.columns[column].place
        if place is not None:
            painter.setPen(option_pen(place, 3))
            painter.drawLine(rect.left() + 8, rect.bottom() - 1, rect.right(), rect.bottom() - 1)


class FigureTable(QTableView):
    figure_chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.figures = GridModel(self)
        self.setHorizontalHeader(_ColumnHeader(self.figures))
        self.setModel(self.figures)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QTableView::item { padding: 0 3px; }"
            f"QTableCornerButton::section {{ background: {theme().stripe}; border: none; }}"
            f"QHeaderView {{ background: {theme().surface}; }}"
            f"QHeaderView::section:vertical {{ color: {theme().text}; font-weight: 400; "
            f"background: {theme().surface}; border: none; padding: 0 6px; }}"
        )
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setFixedHeight(2 * self.fontMetrics().height() + 10)
        self.clicked.connect(self._clicked)
        self.entered.connect(self._entered)

    def show_grid(self, grid: Grid) -> None:
        self.figures.set_grid(grid)
        self.fit_columns()

    def fit_columns(self) -> None:
        grid, bold = self.figures.grid, QFontMetrics(self.figures.bold)
        normal = self.fontMetrics()
        for column in range(len(grid.columns)):
            lines = self.figures.headerData(column, Qt.Orientation.Horizontal).split("\n")
            widths = [bold.horizontalAdvance(line) for line in lines]
            if grid.widest:
                widths.append(bold.horizontalAdvance(grid.widest))
            else:
                cells = (grid.cell(row, column) for row in range(len(grid.rows)))
                widths += ((bold if c.bold else normal).horizontalAdvance(c.text) for c in cells)
            self.setColumnWidth(column, min(max(widths) + _PADDING, _WIDEST_COLUMN))

    def height_for(self, rows: int) -> int:
        header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().height()
        return header + rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()

    def full_width(self) -> int:
        """With room for a scroll bar."""
        cells = self.verticalHeader().sizeHint().width() + self.horizontalHeader().length()
        return cells + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth()

    def copy(self, *, everything: bool = False) -> None:
        grid = self.figures.grid
        chosen = {(index.row(), index.column()) for index in self.selectedIndexes()}
        if everything or not chosen:
            chosen = {(r, c) for r in range(len(grid.rows)) for c in range(len(grid.columns))}
        if chosen:
            copy_rows(copied_rows(grid, chosen))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has opened a figure; the second must not open what took its place.
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        how = menu.addAction(HOW, lambda: self._choose(self.currentIndex()))
        how.setEnabled(self._cell(self.currentIndex()).figure is not None)
        menu.addAction("Copy", self.copy)
        menu.addAction("Copy whole table", lambda: self.copy(everything=True))
        menu.popup(event.globalPos())

    def _cell(self, index: QModelIndex) -> Cell:
        return self.figures.grid.cell(index.row(), index.column()) if index.isValid() else Cell()

    def _clicked(self, index: QModelIndex) -> None:
        # With Shift or Ctrl, a click is selecting cells to copy.
        if QApplication.keyboardModifiers() == Qt.KeyboardModifier.NoModifier:
            self._choose(index)

    def _entered(self, index: QModelIndex) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.PointingHandCursor if self._cell(index).figure else shapes.ArrowCursor
        )

    def _choose(self, index: QModelIndex) -> None:
        if figure := self._cell(index).figure:
            self.figure_chosen.emit(figure)
