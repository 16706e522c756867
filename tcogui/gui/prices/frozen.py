"""Keeps the offers' names in view while the table scrolls sideways."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFrame, QTableView


class FrozenNames(QTableView):
    """Lies over the table's left edge. A click goes to the real cell, where typing happens."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self.setModel(table.model())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTableView { border-width: 0 1px 0 0; }")
        self.setProperty("role", table.property("role"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(table.verticalHeader().defaultSectionSize())
        table.verticalScrollBar().valueChanged.connect(self.verticalScrollBar().setValue)
        self.verticalScrollBar().valueChanged.connect(table.verticalScrollBar().setValue)
        self.horizontalScrollBar().valueChanged.connect(self._stay_put)
        table.horizontalScrollBar().valueChanged.connect(self.follow)
        self.clicked.connect(self._go_to)
        self.hide()

    def follow(self) -> None:
        table = self._table
        area, header = table.viewport().geometry(), table.horizontalHeader().height()
        self.horizontalHeader().setFixedHeight(header)
        self.setColumnWidth(0, table.columnWidth(0))
        self.setGeometry(area.x(), area.y() - header, table.columnWidth(0), area.height() + header)
        self.setVisible(table.horizontalScrollBar().value() > 0)
        self.verticalScrollBar().setValue(table.verticalScrollBar().value())

    def _stay_put(self) -> None:
        self.horizontalScrollBar().setValue(0)

    def _go_to(self, index: QModelIndex) -> None:
        self._table.setCurrentIndex(index)
        self._table.scrollTo(index)
        self._table.setFocus()
