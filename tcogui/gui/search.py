"""Finding any input by its name."""

from PySide6.QtCore import QModelIndex, QStringListModel, Qt
from PySide6.QtGui import QAction, QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tcogui.gui.document import Document
from tcogui.gui.theme import icon, theme
from tcogui.text.search import InputIndex

_MOST_LISTED = 40


class InputSearch(QLineEdit):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._index: InputIndex | None = None
        self._keys: list[str] = []
        self.setPlaceholderText("Find an input (Ctrl+F)")
        self.setAccessibleName("Find an input")
        self.setFixedWidth(230)
        self._symbol = QAction(self)
        self.addAction(self._symbol, QLineEdit.ActionPosition.LeadingPosition)
        self.retheme()
        self.found = QStringListModel(self)
        self._completer = QCompleter(self.found, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(14)
        if popup := self._completer.popup():
            # The input's own name and its value come last.
            popup.setTextElideMode(Qt.TextElideMode.ElideLeft)
        chosen = self._completer.activated[QModelIndex]  # type: ignore[index]
        chosen.connect(lambda index: self._go(index.row()))
        self.textEdited.connect(self._list)
        self.returnPressed.connect(self._go_to_the_marked)

    def retheme(self) -> None:
        self._symbol.setIcon(icon("search", theme().muted))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._index = None

    def _list(self, text: str) -> None:
        if self._index is None or self._index.scenario is not self._document.scenario:
            self._index = InputIndex(self._document.scenario)
        matches = self._index.find(text, _MOST_LISTED)
        self._keys = [key for key, _ in matches]
        self.found.setStringList([words for _, words in matches] or ["Nothing is called that."])
        area = self.rect()
        area.setLeft(area.right() - 720)
        if text.strip():
            self._completer.complete(area)
        elif popup := self._completer.popup():
            popup.hide()

    def _go_to_the_marked(self) -> None:
        popup = self._completer.popup()
        self._go(max(0, popup.currentIndex().row()) if popup else 0)

    def _go(self, place: int) -> None:
        keys, self._keys = self._keys, []
        if popup := self._completer.popup():
            popup.hide()
        if 0 <= place < len(keys):
            self.clear()
            self._document.reveal.emit(keys[place])
