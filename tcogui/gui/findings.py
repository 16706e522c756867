"""The list of things to fix or check, behind a button in the status bar."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon

from tcogui.gui.document import Document
from tcogui.gui.pages.base import counted
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import DocumentView, InputList, button, column, frame, row

_MOST_LISTED = 200
_WIDTH, _TALLEST = 640, 400


class FindingsButton(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.button = button("", self._open, "link")
        self.setLayout(row(self.button))
        self.list = InputList("Things to check")
        self.list.setMinimumHeight(1)
        self.list.setAlternatingRowColors(True)
        self.list.chosen.connect(self._go)
        self._popup = frame("card", column(self.list))
        self._popup.setParent(self, Qt.WindowType.Popup)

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
            self.list.add(finding.key, f"{finding.place}\n{finding.message}", self._symbol())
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

    def _go(self, key: str) -> None:
        self._popup.hide()
        self.document.reveal.emit(key)
