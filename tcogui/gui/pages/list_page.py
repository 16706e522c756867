"""A page with a list on the left and the chosen item's form on the right."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import button, column, icon_button, label, row, tooltip
from tcogui.scenario.editing import Changes, duplicating, removing
from tcogui.scenario.keys import name_of, split_key, value_at


class ListPage(FormPage):
    def __init__(self, document: Document, collection: str) -> None:
        super().__init__(document)
        self.collection, self.noun = collection, collection.removesuffix("s")
        self.current: str | None = None
        self._listed: list[tuple[str, str, bool]] = []
        self.add_menu = QMenu(self)
        self.add_button = button("Add", lambda: None, symbol="plus")
        self.add_button.setMenu(self.add_menu)
        self.items = QListWidget()
        self.items.setAccessibleName(collection.capitalize())
        self.items.setWordWrap(True)
        self.items.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.items.currentRowChanged.connect(self._chosen)
        self.items.itemDoubleClicked.connect(self._rename)
        self._item_tools = (
            icon_button("copy", f"Duplicate this {self.noun}", self.duplicate),
            icon_button("pencil", f"Rename this {self.noun} (F2)", self._rename),
            icon_button("trash-2", f"Remove this {self.noun} (Delete)", self._remove),
        )
        keys: dict[str, Callable[[], None]] = {"F2": self._rename, "Delete": self._remove}
        for key, action in keys.items():
            # Given with the action, PySide ignores the context, and the key works all over the page.
            shortcut = QShortcut(QKeySequence(key), self.items, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        tools = row(self.add_button, None, *self._item_tools, spacing=0)
        side = QWidget()
        side.setFixedWidth(192)
        layout = column(label(collection.capitalize(), "title"), tools, self.items)
        layout.setContentsMargins(12, 12, 0, 12)
        side.setLayout(layout)
        self.setLayout(row(side, self.form, spacing=0))

    @property
    def key(self) -> str:
        return f"{self.collection}.{self.current}"

    def item_outline(self) -> object:
        raise NotImplementedError

    def build_item(self, page: Block) -> None:
        raise NotImplementedError

    def build_empty(self, page: Block) -> None:
        raise NotImplementedError

    def item_icon(self, place: int) -> QIcon:
        return QIcon()

    def outline(self) -> object:
        return self.current and (self.current, self.item_outline())

    def build(self, page: Block) -> None:
        if self.current is None:
            self.build_empty(page)
        else:
            self.build_item(page)

    def refresh(self) -> None:
        ids = list(value_at(self.scenario, self.collection))
        if self.current not in ids:
            self.current = ids[min(max(0, self.items.currentRow()), len(ids) - 1)] if ids else None
        troubled = {".".join(problem.key.split(".")[:2]) for problem in self.document.problems}
        listed = [
            (
                item,
                name_of(self.scenario, self.collection, item),
                f"{self.collection}.{item}" in troubled,
            )
            for item in ids
        ]
        self.items.blockSignals(True)
        if listed != self._listed:
            self._listed = listed
            self.items.clear()
            for place, (_, name, has_problem) in enumerate(listed):
                symbol = (
                    icon("circle-alert", theme().error) if has_problem else self.item_icon(place)
                )
                entry = QListWidgetItem(symbol, name, self.items)
                entry.setToolTip(tooltip(name))
        self.items.setCurrentRow(ids.index(self.current) if self.current else -1)
        self.items.blockSignals(False)
        for tool in self._item_tools:
            tool.setEnabled(self.current is not None)
        super().refresh()

    def reveal(self, key: str) -> None:
        parts = split_key(key)
        if len(parts) > 1:
            self._turn_to(parts[1])
        super().reveal(key)

    def add(self, added: tuple[str, Changes], text: str) -> None:
        key, changes = added
        if try_edit(self, self.document, changes, text):
            self.reveal(f"{key}.name")

    def _turn_to(self, item: str) -> None:
        if item != self.current:
            self.current = item
            self.form.verticalScrollBar().setValue(0)
            self.refresh()

    def _chosen(self, place: int) -> None:
        if place >= 0:
            self._turn_to(self._listed[place][0])

    def duplicate(self) -> None:
        self.add(duplicating(self.scenario, self.key), f"Duplicate {self.noun}")

    def _rename(self) -> None:
        self.form.reveal(f"{self.key}.name")

    def _remove(self) -> None:
        if self.current is not None:
            name = name_of(self.scenario, self.collection, self.current)
            if try_edit(self, self.document, removing(self.scenario, self.key), f"Remove {name}"):
                self.document.notice.emit(f"Removed “{name}”. Undo brings it back.")
