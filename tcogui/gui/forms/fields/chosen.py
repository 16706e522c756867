"""Fields that are set with a click: a choice or a switch."""

from typing import Any

from PySide6.QtCore import QEvent, QObject

from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import Field, Setter
from tcogui.gui.widgets import (
    ComboBox,
    switch,
)
from tcogui.scenario.declare import Choice, Reference
from tcogui.scenario.keys import (
    chip_name,
    choices_at,
    input_at,
    value_at,
)


class ChoiceField(Field):
    """A fixed choice, or a reference to an item. `absent` words the choice of nothing."""

    def __init__(
        self,
        document: Document,
        key: str,
        title: str | None = None,
        setter: Setter | None = None,
        absent: str = "",
        without: str | None = None,
        fallback: str | None = None,
    ) -> None:
        self._fallback = fallback
        self.box = ComboBox()
        super().__init__(document, key, self.box, title, setter)
        self._absent, self._without = absent or self.declaration.absent, without
        self._choices: list[tuple[Any, str]] = []
        self.box.activated.connect(self._chosen)
        self.box.installEventFilter(self)

    def refresh(self) -> None:
        # Thousands of offers are listed only once the user turns to this box.
        self._list(everything=self.box.hasFocus() or len(self.document.scenario.offers) < 100)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.MouseButtonPress):
            self._list(everything=True)
        return False

    def _list(self, *, everything: bool) -> None:
        scenario, declaration, value = self.document.scenario, self.declaration, self.value
        value = self._fallback if value is None else value
        choices: list[tuple[Any, str]] = [(None, self._absent)] if self._absent else []
        if isinstance(declaration, Choice):
            choices += choices_at(scenario, self.key).items()
        elif isinstance(declaration, Reference) and declaration.collection == "accelerators":
            chips = [*(offer.accelerator for offer in scenario.offers.values()), value]
            choices += [(chip, chip_name(chip)) for chip in dict.fromkeys(chips) if chip]
        elif isinstance(declaration, Reference):
            items = value_at(scenario, declaration.collection)
            listed = [item for item in items if item != self._without] if everything else []
            if value is not None and value not in listed:
                listed.append(value)
            choices += [
                (item, (items[item].name.strip() if item in items else "") or item)
                for item in listed
            ]
            self.box.setPlaceholderText("Choose…" if items else "Add a price first")
        if choices != self._choices:
            self._choices = choices
            self.box.clear()
            self.box.addItems([text for _, text in choices])
        self.box.setCurrentIndex(next((i for i, (v, _) in enumerate(choices) if v == value), -1))

    def _chosen(self, index: int) -> None:
        if self._choices[index][0] != self.value and not self.enter(self._choices[index][0]):
            self.refresh()


class SwitchField(Field):
    def __init__(
        self, document: Document, key: str, title: str | None = None, setter: Setter | None = None
    ) -> None:
        self.box = switch(title or input_at(key).label)
        super().__init__(document, key, self.box, title, setter)
        self.caption.setText("")
        self.box.clicked.connect(self.enter)

    def refresh(self) -> None:
        self.box.setChecked(bool(self.value))
