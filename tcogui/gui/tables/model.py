"""A table, as Qt's views read it."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QTableView

from tcogui.gui.charts.marks import option_icon
from tcogui.gui.charts.names import shortened
from tcogui.gui.theme import theme
from tcogui.gui.widgets import tooltip
from tcogui.report.tables.table import Cell, Heading, Table

ItemIndex = QModelIndex | QPersistentModelIndex
ItemRole = Qt.ItemDataRole

HOW = "How was this worked out?"


def alignment(numeric: bool) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag
    return side.AlignVCenter | (side.AlignRight if numeric else side.AlignLeft)


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table = Table()
        self.longest_label = 44
        # In pixels. A longer label that fits in this is shown whole.
        self.label_room = 0
        self._metrics = parent.fontMetrics()
        self.bold = QFont(parent.font())
        self.bold.setBold(True)
        self._roles: dict[tuple[int, int], dict[int, Any]] = {}

    def set_table(self, table: Table) -> None:
        rows, columns = len(table.rows), len(table.columns)
        # A reset would lose the selection and the scroll position at every edit.
        reshaped = (rows, columns) != (self.rowCount(), self.columnCount())
        if reshaped:
            self.beginResetModel()
        self.table, self._roles = replace(table, cell=cache(table.cell)), {}
        if reshaped:
            self.endResetModel()
        elif rows and columns:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))

    def rowCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.table.columns)

    def data(self, index: ItemIndex, role: int = ItemRole.DisplayRole) -> Any:
        at = index.row(), index.column()
        if at not in self._roles:
            self._roles[at] = self._roles_of(self.table.cell(*at))
        return self._roles[at].get(role)

    def _roles_of(self, cell: Cell) -> dict[int, Any]:
        return {
            ItemRole.DisplayRole: cell.text,
            ItemRole.TextAlignmentRole: alignment(not cell.words),
            ItemRole.ForegroundRole: QColor(getattr(theme(), cell.tone)) if cell.tone else None,
            ItemRole.FontRole: self.bold if cell.bold else None,
            ItemRole.DecorationRole: None if cell.place is None else option_icon(cell.place),
            ItemRole.ToolTipRole: tooltip(cell.help, f"Click: {HOW}" if cell.figure else ""),
        }

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> Any:
        across = orientation is Qt.Orientation.Horizontal
        headings = self.table.columns if across else self.table.rows
        if not 0 <= section < len(headings):
            return None
        heading = headings[section]
        if role == ItemRole.DisplayRole:
            options = (other.text for other in headings if other.place is not None)
            return _wrapped(heading, options) if across else self._label(heading.text, options)
        if role == ItemRole.ToolTipRole:
            return tooltip(heading.text, heading.help)
        if role == ItemRole.TextAlignmentRole and across and self.table.rows:
            return alignment(not self.table.cell(0, section).words)
        return None

    def _label(self, text: str, among: Iterable[str]) -> str:
        fits = self._metrics.horizontalAdvance(text) <= self.label_room
        return shortened(text, len(text) if fits else self.longest_label, among)


def _wrapped(heading: Heading, among: Iterable[str]) -> str:
    """On at most two lines, as narrow as that allows."""
    if heading.place is None and "\n" in heading.text:
        return heading.text
    text, width = shortened(heading.text, 30, among), 10
    if "…" in text[1:]:
        return text[0] + text[1:].replace("…", "…\n", 1)
    while len(lines := textwrap.wrap(text, width, break_long_words=width > 18)) > 2:
        width += 1
    return "\n".join(lines)
