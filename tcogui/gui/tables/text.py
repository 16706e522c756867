"""A table of plain text that can be copied."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tcogui.gui.copying import make_copyable
from tcogui.gui.tables.model import alignment
from tcogui.gui.widgets import tooltip

_LONGEST_TIP = 1000
_SLACK = 24  # enough for a tick box


class TextTable(QTreeWidget):
    def __init__(self, name: str, headings: Sequence[str], *, amounts: bool = False) -> None:
        """The last column takes the spare room, or if it holds `amounts`, the first does."""
        super().__init__()
        self.setAccessibleName(name)
        make_copyable(self)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setStyleSheet("QTreeView::item { padding: 4px 3px; }")
        self._amounts = amounts
        if amounts:
            self.header().setStretchLastSection(False)
            self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            self.headerItem().setTextAlignment(len(headings) - 1, alignment(numeric=True))
        self.rows: list[list[str]] = []

    def show_rows(self, rows: list[list[str]]) -> list[QTreeWidgetItem]:
        """Unchanged rows stay, with their selection."""
        if rows != self.rows:
            self.rows = rows
            self.clear()
            self.addTopLevelItems([self._item(texts) for texts in rows])
            widest = 190 if self._amounts else 380
            for at in range(self.columnCount()):
                self.resizeColumnToContents(at)
                self.setColumnWidth(at, min(widest, self.columnWidth(at) + _SLACK))
        return self.findItems("", Qt.MatchFlag.MatchContains)

    def fit_height(self, most_rows: int) -> None:
        rows = self.sizeHintForRow(0) * min(len(self.rows), most_rows)
        self.setFixedHeight(self.header().sizeHint().height() + rows + 2 * self.frameWidth())

    def _item(self, texts: list[str]) -> QTreeWidgetItem:
        item = QTreeWidgetItem([" ".join(text.split()) for text in texts])
        for at, text in enumerate(texts):
            item.setToolTip(at, tooltip(text[:_LONGEST_TIP]))
        if self._amounts:
            item.setTextAlignment(len(texts) - 1, alignment(numeric=True))
        return item
