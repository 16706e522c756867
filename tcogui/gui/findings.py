"""The list of things to fix or check, behind a button in the status bar."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from tcogui.gui.document import Document
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import DocumentView, button, column, frame, row

_MOST_LISTED = 200


class FindingsButton(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.button = button("", self._open, "link")
        self.setLayout(row(self.button))
        self.list = QListWidget()
        self.list.setAccessibleName("Things to check")
        self.list.setWordWrap(True)
        self.list.setAlternatingRowColors(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._go)
        self.list.itemActivated.connect(self._go)
        self._popup = frame("card")
        self._popup.setParent(self, Qt.WindowType.Popup)
        self._popup.setLayout(column(self.list))

    def refresh(self) -> None:
        problems, warnings = self.document.problems, self.document.warnings
        count = len(problems or warnings)
        things = f"{count} thing{'' if count == 1 else 's'} to {'fix' if problems else 'check'}"
        self.button.setText(things if count else "Nothing to check")
        self.button.setIcon(self._symbol())
        self.button.setEnabled(bool(count))

    def _symbol(self) -> QIcon:
        if self.document.problems:
            return icon("circle-alert", theme().error)
        return (
            icon("triangle-alert", theme().warning)
            if self.document.warnings
            else icon("check", theme().good)
        )

    def _open(self) -> None:
        self.list.clear()
        for finding in (self.document.problems or self.document.warnings)[:_MOST_LISTED]:
            item = QListWidgetItem(self._symbol(), f"{finding.place}\n{finding.message}", self.list)
            item.setData(Qt.ItemDataRole.UserRole, finding.key)
        self.list.setCurrentRow(0)
        self._popup.resize(
            600, min(400, 12 + self.list.count() * (self.fontMetrics().lineSpacing() * 3 + 14))
        )
        self._popup.move(self.mapToGlobal(QPoint(0, -self._popup.height())))
        self._popup.show()
        self.list.setFocus()

    def _go(self, item: QListWidgetItem) -> None:
        self._popup.hide()
        self.document.reveal.emit(item.data(Qt.ItemDataRole.UserRole))
