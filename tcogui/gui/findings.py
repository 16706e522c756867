"""The list of things to fix or check, behind a button in the status bar."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from tcogui.gui.document import Document
from tcogui.gui.pages.base import counted
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import DocumentView, button, column, frame, row

_MOST_LISTED = 200
_WIDTH, _TALLEST = 640, 400


class FindingsButton(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.button = button("", self._open, "link")
        self.setLayout(row(self.button))
        self.list = QListWidget()
        self.list.setAccessibleName("Things to check")
        self.list.setWordWrap(True)
        self.list.setMinimumHeight(1)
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
        things = f"{counted(count, 'thing')} to {'fix' if problems else 'check'}"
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
        self._stand(_TALLEST)
        # Only once it is shown does the list know where its lines wrap.
        self._popup.show()
        self.list.doItemsLayout()
        last = self.list.visualItemRect(self.list.item(self.list.count() - 1))
        self._stand(min(_TALLEST, last.bottom() + 6))
        self.list.setFocus()

    def _stand(self, height: int) -> None:
        self._popup.setGeometry(QRect(self.mapToGlobal(QPoint(0, -height)), QSize(_WIDTH, height)))

    def _go(self, item: QListWidgetItem) -> None:
        self._popup.hide()
        self.document.reveal.emit(item.data(Qt.ItemDataRole.UserRole))
