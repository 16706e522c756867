"""A line for each row, of which one is chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from tcogui.gui.copying import make_copyable
from tcogui.gui.tables.model import TableModel
from tcogui.report.tables.table import Table

_PADDING, _WIDEST_COLUMN = 14, 200
# Measuring every row would make a long list slow to open.
_ROWS_MEASURED = 12


class RowGrid(QTableView):
    # The key of the row that the user turned to.
    chosen = Signal(str)
    delete_pressed = Signal()

    def __init__(self, name: str, most_rows: int) -> None:
        super().__init__()
        self.keys: Sequence[str] = ()
        self._most_rows, self._showing = most_rows, False
        self.cells = TableModel(self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setProperty("role", "figures")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() + 8)
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().selectionChanged.connect(self._selected)
        make_copyable(self)

    def show_rows(self, keys: Sequence[str], table: Table, chosen: str) -> None:
        self._showing = True
        self.keys = keys
        self.cells.set_table(table)
        header, width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, heading in enumerate(table.columns[1:], start=1):
            texts = [table.cell(at, column).text for at in range(min(len(keys), _ROWS_MEASURED))]
            self.setColumnHidden(column, len(keys) <= _ROWS_MEASURED and not any(texts))
            widest = max(
                map(width, [f"{heading.text} ", "0" * 8 * (len(keys) > len(texts)), *texts])
            )
            self.setColumnWidth(column, min(_WIDEST_COLUMN, widest + _PADDING))
        rows = min(len(keys), self._most_rows) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(header.height() + rows + 2 * self.frameWidth())
        if chosen in keys and not self.selectionModel().isRowSelected(keys.index(chosen)):
            self.selectRow(keys.index(chosen))
        self._showing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)

    def _selected(self, selected: QItemSelection) -> None:
        if selected.indexes() and not self._showing:
            self.chosen.emit(self.keys[selected.indexes()[0].row()])
