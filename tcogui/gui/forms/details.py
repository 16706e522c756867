"""The dialog for what is known about one input: its source and its range."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.dialogs import run
from tcogui.gui.document import Document
from tcogui.gui.forms.declared import declared_in, describe, editor_for, entered
from tcogui.gui.widgets import button, column, label, row, say
from tcogui.scenario.declare import Choice, Input, Number, Record
from tcogui.scenario.editing import about
from tcogui.scenario.keys import input_at, place_of, unit_of, value_at
from tcogui.scenario.records.knowledge import Range, Source
from tcogui.scenario.timeline import Calendar
from tcogui.text import typed
from tcogui.text.dates import read_day
from tcogui.text.display import input_text


class DetailsDialog(QDialog):
    def __init__(self, document: Document, key: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Source and range")
        self.setMinimumWidth(620)
        self._document, self._key = document, key
        scenario, number = document.scenario, input_at(key)
        self._unit, self._calendar = unit_of(scenario, key), Calendar.of(scenario.finance)
        self.editors: dict[str, QWidget] = {}
        self._form = QFormLayout()
        source = scenario.sources.get(key, Source())
        self._form.addRow(label("Where does it come from?", "heading"))
        self._add_rows(source, "basis", "source", "date", "owner", "note")
        self.confirmed = QCheckBox("I have checked this figure")
        self.confirmed.setChecked(source.confirmed)
        if not source.confirmed:
            self._form.addRow("", self.confirmed)
        self._can_range = isinstance(number, Number) and not number.fixed
        if self._can_range:
            self._form.addRow(label("How far could it be off?", "heading"))
            self._add_rows(
                scenario.ranges.get(key, Range()), "low", "high", "distribution", "group"
            )
        self.message = label(role="error", wrap=True)
        self.message.hide()
        self.ok = button("OK", self.accept, "primary")
        self.ok.setDefault(True)
        heading = label(
            f"{place_of(scenario, key)}: {input_text(scenario, key)}", "headline", wrap=True
        )
        buttons = row(None, button("Cancel", self.reject), self.ok)
        self.setLayout(column(heading, self._form, self.message, buttons, spacing=10, margin=16))

    def _add_rows(self, record: Record, *names: str) -> None:
        for name in names:
            declaration, value = declared_in(type(record), name), getattr(record, name)
            editor = self.editors[name] = self._editor(name, declaration, value)
            describe(editor, declaration)
            unit = f", {self._unit}" if isinstance(declaration, Number) and str(self._unit) else ""
            self._form.addRow(label(declaration.label + unit), editor)

    def _editor(self, name: str, declaration: Input, value: Any) -> QWidget:
        if isinstance(declaration, Choice):
            return editor_for(declaration, value)
        if name == "note":
            note = QPlainTextEdit(value)
            note.setTabChangesFocus(True)
            note.setFixedHeight(72)
            return note
        if isinstance(declaration, Number) and value is not None:
            value = typed.editor_text(value, self._unit, self._calendar)
        line = QLineEdit(value or "")
        line.setCursorPosition(0)
        line.setPlaceholderText("YYYY-MM-DD" if name == "date" else declaration.help)
        return line

    def _entered(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := entered(self.editors[name]))}

    def _range(self) -> dict[str, Any] | None:
        ends = self._entered("low", "high")
        if not ends:
            return None
        if len(ends) == 1:
            raise ValueError("A range needs both a low and a high. Give both, or neither.")
        low, high = (typed.read_value(text, self._unit, self._calendar) for text in ends.values())
        scenario = self._document.scenario
        if not low <= value_at(scenario, self._key) <= high:
            raise ValueError(
                f"The range must include the value, {input_text(scenario, self._key)}."
            )
        return {"low": low, "high": high, **self._entered("distribution", "group")}

    def accept(self) -> None:
        source = self._entered("basis", "source", "date", "owner", "note")
        if not self.confirmed.isChecked():
            source["confirmed"] = False
        try:
            if "date" in source:
                source["date"] = read_day(source["date"], exact=False)
            changes = {about("sources", self._key): source or None}
            if self._can_range:
                changes[about("ranges", self._key)] = self._range()
            self._document.edit(changes, "Change source and range")
        except InputError as error:
            say(self.message, error.problems[0].message)
        except ValueError as error:
            say(self.message, str(error))
        else:
            super().accept()


def edit_details(document: Document, key: str, parent: QWidget) -> None:
    run(DetailsDialog(document, key, parent))
