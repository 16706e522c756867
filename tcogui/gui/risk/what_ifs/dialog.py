"""Naming a what-if and giving some inputs other values."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.document import Document
from tcogui.gui.risk.input_picker import InputPicker, input_names
from tcogui.gui.widgets import (
    Dialog,
    ElidedLabel,
    Growing,
    button,
    column,
    icon_button,
    label,
    row,
    say,
    scrolling,
)
from tcogui.scenario.declare import Number
from tcogui.scenario.editing import adding
from tcogui.scenario.keys import input_at, inputs_in_use, name_of, unit_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display
from tcogui.text.typed import editor_text, read_value


class _Change(QWidget):
    def __init__(
        self, scenario: Scenario, names: dict[str, str], on_remove: Callable[["_Change"], None]
    ) -> None:
        super().__init__()
        self._scenario, self._calendar = scenario, Calendar.of(scenario.finance)
        self.picker, self.editor = InputPicker("Input"), QLineEdit()
        self.picker.offer(names)
        self.picker.chosen.connect(self._chosen)
        self.editor.setAccessibleName("New value")
        self.editor.setPlaceholderText("New value")
        self.editor.setFixedWidth(120)
        self._now = ElidedLabel(role="muted")
        remove = icon_button("trash-2", "Remove this input", lambda: on_remove(self))
        self.setLayout(row(Growing(self.picker, 2), self.editor, Growing(self._now), remove))

    def show_value(self, key: str, value: float) -> None:
        self.picker.show_key(key)
        self.editor.setText(editor_text(value, unit_of(self._scenario, key), self._calendar))
        self._now.setText(f"now {display.input_text(self._scenario, key)}")

    def value(self) -> float:
        """Raises ValueError with a message for the user."""
        key = self.picker.key
        typed = read_value(self.editor.text(), unit_of(self._scenario, key), self._calendar)
        checked: float = input_at(key).check(typed)
        return checked

    def _chosen(self) -> None:
        self.show_value(self.picker.key, value_at(self._scenario, self.picker.key))
        self.editor.setFocus()
        self.editor.selectAll()


class WhatIfDialog(Dialog):
    """Edits the what-if at `key` or, without one, adds one and leaves its key there."""

    def __init__(self, parent: QWidget, document: Document, key: str = "") -> None:
        super().__init__(parent, "Edit what-if" if key else "Add a what-if", 860, 340)
        self._document, self.key = document, key
        scenario = document.scenario
        values = value_at(scenario, f"{key}.values") if key else {}
        kept = {k: v for k, v in values.items() if value_at(scenario, k) is not None}
        numbers = [
            k
            for k, declaration, value in inputs_in_use(scenario)
            if isinstance(declaration, Number) and value is not None
        ]
        self._names = input_names(scenario, dict.fromkeys([*numbers, *kept]))
        self.name = QLineEdit(name_of(scenario, *key.split(".")) if key else "")
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("Such as: The supplier gives 10% off")
        self.name.setMaxLength(290)
        self.changes: list[_Change] = []
        self._rows = column()
        more = button("Add an input", lambda: self._add().picker.setFocus(), "link", "plus")
        scroll = scrolling(column(self._rows, row(more, None), None))
        self.error = label(role="error", wrap=True)
        gone = label("Inputs that are no longer there are dropped when you save.", "muted")
        save = button("Save", self._save, "primary")
        save.setDefault(True)
        heading = label("What would be different", "heading")
        buttons = row(gone, None, button("Cancel", self.reject), save)
        self.lay_out(row(label("Name"), self.name), heading, scroll, self.error, buttons)
        self.error.hide()
        gone.setVisible(len(kept) < len(values))
        for input_key, value in kept.items():
            self._add().show_value(input_key, value)
        if not kept:
            self._add()
        self.name.setFocus()

    def _add(self) -> _Change:
        change = _Change(self._document.scenario, self._names, self._remove)
        self.changes.append(change)
        self._rows.addWidget(change)
        change.show()
        return change

    def _remove(self, change: _Change) -> None:
        self.changes.remove(change)
        change.hide()
        change.deleteLater()

    def _values(self) -> dict[str, float]:
        values: dict[str, float] = {}
        for change in self.changes:
            key = change.picker.key
            if not key:
                if change.editor.text().strip():
                    raise InputError(f"Choose the input that would be {change.editor.text()}.")
                continue
            if key in values:
                raise InputError(f"{self._names[key]}: it is here twice. Remove one.")
            try:
                values[key] = change.value()
            except ValueError as error:
                change.editor.setFocus()
                raise InputError(f"{self._names[key]}: {error}") from None
        if not values:
            raise InputError("Choose at least one input, and give it a new value.")
        return values

    def _save(self) -> None:
        name = self.name.text().strip()
        try:
            if not name:
                self.name.setFocus()
                raise InputError("Give the what-if a name.")
            key, values = self.key, self._values()
            changes: dict[str, object] = {f"{key}.name": name, f"{key}.values": values}
            if not key:
                key, changes = adding(self._document.scenario, "what_ifs", name, values=values)
            self._document.edit(changes, f"{'Edit' if self.key else 'Add'} what-if “{name}”")
        except InputError as error:
            say(self.error, error.problems[0].message)
        else:
            self.key = key
            self.accept()
