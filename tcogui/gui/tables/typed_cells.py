"""Typing in a table's cell, which is unsaved work as it is in a field."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemDelegate, QLineEdit, QStyledItemDelegate, QWidget

from tcogui.gui.tables.model import ItemIndex
from tcogui.gui.unentered import Typed, Unentered


class CellDelegate(QStyledItemDelegate):
    """Keeps what is typed, and offers it again if the cell refused it."""

    def __init__(
        self, table: QWidget, unentered: Unentered, name_of: Callable[[ItemIndex], tuple[str, str]]
    ) -> None:
        """`name_of` gives a cell's key and title."""
        super().__init__(table)
        self._unentered, self._name_of, self._name = unentered, name_of, ("", "")
        self.closeEditor.connect(self._closed)

    def setEditorData(self, editor: QWidget, index: ItemIndex) -> None:
        super().setEditorData(editor, index)
        self._name = self._name_of(index)
        if isinstance(editor, QLineEdit):
            if typed := self._unentered.of(*self._name):
                editor.setText(typed.text)
            editor.textEdited.connect(self._keep, Qt.ConnectionType.UniqueConnection)

    def _keep(self, text: str) -> None:
        self._unentered.keep(Typed(*self._name, text))

    def _closed(self, _: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if hint == QAbstractItemDelegate.EndEditHint.RevertModelCache:
            self._unentered.forget(*self._name)
