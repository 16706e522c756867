"""A table of figures, each of which can be explained and copied."""

from heapq import nlargest

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from tcogui.gui.copying import copy_rows
from tcogui.gui.tables.copying import copied_rows
from tcogui.gui.tables.headers import AROUND_LABEL, ColumnHeader, RowHeader
from tcogui.gui.tables.model import HOW, TableModel
from tcogui.gui.theme import theme
from tcogui.report.tables.table import Cell, Table

_PADDING, _MARK_WIDTH, _ROOMY_COLUMN = 16, 24, 200
# Measuring every row would make a long table slow to open.
_MOST_MEASURED = 60


class FigureTable(QTableView):
    figure_chosen = Signal(object)

    def __init__(self, name: str, *, most_rows: int = 0, names_first: bool = False) -> None:
        """With `most_rows` it is as tall as its rows. With `names_first`, column 0 fills it."""
        super().__init__()
        self._most_rows, self._names_first = most_rows, names_first
        self.widest_column = 420
        # A column of names, which is cut short before the figures are pushed out of view.
        self.gives_way: int | None = None
        # With `most_rows`, it is never squeezed to fewer than these.
        self.rows_kept = 6
        self._widths: list[int] = []
        self.setAccessibleName(name)
        self.figures = TableModel(self)
        self.setHorizontalHeader(ColumnHeader(self.figures))
        self.setVerticalHeader(RowHeader(self.figures))
        self.setModel(self.figures)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        if names_first:
            self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QTableView { outline: none; } QTableView::item { padding: 0 3px; }"
            f"QTableView::item:focus {{ background: {theme().selection}; }}"
            "QAbstractScrollArea::corner { border: none; }"
            f"QTableCornerButton::section {{ border-bottom: 1px solid {theme().border}; }}"
            f"QHeaderView {{ background: {theme().surface}; }}"
        )
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setResizeContentsPrecision(_MOST_MEASURED)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setFixedHeight(2 * self.fontMetrics().height() + 10)
        self.clicked.connect(self._clicked)
        self.entered.connect(self._entered)
        self.horizontalScrollBar().rangeChanged.connect(self._fit_height)

    def show_table(self, table: Table) -> None:
        self.figures.set_table(table.brief())
        self.fit_columns()
        self.updateGeometries()
        self._fit_height()

    def fit_columns(self) -> None:
        self._widths = [self._width_of(column) for column in range(self.figures.columnCount())]
        if self._names_first and self._widths:
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._share_width()

    def full_width(self) -> int:
        """With room for a scroll bar."""
        cells = self.verticalHeader().sizeHint().width() + sum(self._widths)
        return cells + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth()

    def full_height(self) -> int:
        """With room for a scroll bar."""
        cells = self.horizontalHeader().height() + self.verticalHeader().length()
        return cells + self.horizontalScrollBar().sizeHint().height() + 2 * self.frameWidth()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def _width_of(self, column: int) -> int:
        table, bold = self.figures.table, QFontMetrics(self.figures.bold)
        normal = self.fontMetrics()
        lines = self.figures.headerData(column, Qt.Orientation.Horizontal).split("\n")
        widths = [bold.horizontalAdvance(text) for text in (*lines, table.widest)]
        cells = (table.cell(row, column) for row in range(0 if table.widest else len(table.rows)))
        for cell in nlargest(_MOST_MEASURED, cells, key=lambda cell: len(cell.text)):
            mark = 0 if cell.place is None else _MARK_WIDTH
            widths.append((bold if cell.bold else normal).horizontalAdvance(cell.text) + mark)
        return min(max(widths) + _PADDING, self.widest_column)

    def _make_room_for_labels(self) -> None:
        bar = self.verticalScrollBar()
        taken = sum(self._widths) + 2 * self.frameWidth() + (bar.width() if bar.maximum() else 0)
        room = self.width() - taken - AROUND_LABEL
        if room != self.figures.label_room and (rows := self.figures.rowCount()):
            self.figures.label_room = room
            self.figures.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)

    def _share_width(self) -> None:
        self._make_room_for_labels()
        widths = list(self._widths)
        spare = 0 if self._names_first else self.viewport().width() - sum(widths)
        if spare < 0 and widths and (at := self.gives_way) is not None:
            widths[at] = max(widths[at] + spare, min(widths[at], _ROOMY_COLUMN))
        # The widest first, so that what they do not take goes to the others.
        waiting = sorted(enumerate(widths), key=lambda pair: pair[1])
        while waiting:
            column, width = waiting.pop()
            more = max(0, min(spare // (len(waiting) + 1), _ROOMY_COLUMN - width))
            self.setColumnWidth(column, width + more)
            spare -= more

    def _fit_height(self) -> None:
        if not self._most_rows:
            return
        header, bar = self.horizontalHeader(), self.horizontalScrollBar()
        around = 2 * self.frameWidth() + (0 if header.isHidden() else header.height())
        around += bar.sizeHint().height() if bar.maximum() else 0
        rows = min(self.figures.rowCount(), self._most_rows)
        line = self.verticalHeader().defaultSectionSize()
        self.setMinimumHeight(around + line * min(rows, self.rows_kept))
        self.setMaximumHeight(around + line * rows)

    def copy(self, *, everything: bool = False) -> None:
        table = self.figures.table
        chosen = {(index.row(), index.column()) for index in self.selectedIndexes()}
        if everything or not chosen:
            chosen = {(r, c) for r in range(len(table.rows)) for c in range(len(table.columns))}
        if chosen:
            copy_rows(copied_rows(table, chosen))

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
        return self.figures.table.cell(index.row(), index.column()) if index.isValid() else Cell()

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
