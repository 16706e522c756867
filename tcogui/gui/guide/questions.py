"""A question of the guided start: a field that belongs to no scenario yet."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from tcogui.formula import Style, Unit
from tcogui.gui.forms.declared import declared_in, editor_for, entered
from tcogui.gui.forms.editors import LineEditor
from tcogui.gui.widgets import ComboBox, column, label, restyle, suggest
from tcogui.scenario.declare import Day, Number, Record, Switch
from tcogui.text import typed
from tcogui.text.dates import read_day


class GuideField(QWidget):
    """`compact` leaves out the label and the help, for a row of a table."""

    changed = Signal()

    def __init__(
        self,
        record: type[Record],
        name: str,
        choices: Mapping[Any, str] | None = None,
        *,
        compact: bool = False,
        title: str = "",
    ) -> None:
        super().__init__()
        declaration = declared_in(record, name)
        self.name, self.declaration = name, declaration
        self._currency = "USD"
        default = record.model_fields[name].default
        self.editor = editor_for(declaration, default, choices)
        if isinstance(self.editor, ComboBox):
            self.editor.currentIndexChanged.connect(self.changed)
        elif isinstance(self.editor, QCheckBox):
            self.editor.toggled.connect(self.changed)
        else:
            self.editor.set_unit(str(self._unit()))
            self.editor.setPlaceholderText(declaration.absent or str(default or ""))
            self.editor.textEdited.connect(self.changed)
        self.setFocusProxy(self.editor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message = label(declaration.help, "muted", wrap=True)
        if compact:
            self.setLayout(column(self.editor))
        elif isinstance(declaration, Switch):
            self.setLayout(column(self.editor, self.message, None, spacing=2))
        else:
            heading = label(title or declaration.label, "heading")
            self.setLayout(column(heading, self.editor, self.message, None, spacing=3))

    def set_unit(self, text: str) -> None:
        if isinstance(self.editor, LineEditor):
            self.editor.set_unit(text)

    def set_currency(self, currency: str) -> None:
        self._currency = currency
        self.set_unit(str(self._unit()))

    def suggest(self, words: list[str]) -> None:
        assert isinstance(self.editor, LineEditor)
        suggest(self.editor, words)

    def value(self) -> Any:
        """None if it is left empty. Raises ValueError with a message for the user."""
        text = entered(self.editor)
        if not isinstance(self.editor, LineEditor):
            return text
        if not text:
            return None
        if isinstance(self.declaration, Day):
            return read_day(text)
        is_number = isinstance(self.declaration, Number)
        return self.declaration.check(typed.read_number(text, self._unit()) if is_number else text)

    def complain(self, text: str) -> None:
        self.message.setText(text or self.declaration.help)
        restyle(self.message, "role", "error" if text else "muted")
        restyle(self.editor, "state", "error" if text else "")

    def _unit(self) -> Unit:
        if not isinstance(self.declaration, Number):
            return Unit()
        money = self.declaration.style in (Style.MONEY, Style.PRICE)
        return Unit(self.declaration.style, self.declaration.unit, self._currency if money else "")


def read(questions: list[GuideField]) -> tuple[dict[str, Any], list[tuple[GuideField, str]]]:
    """The answers given, and the questions whose text cannot be read, each with the cause."""
    answers, faults = {}, []
    for question in questions:
        try:
            answers[question.name] = question.value()
            question.complain("")
        except ValueError as error:
            question.complain(str(error))
            faults.append((question, str(error)))
    return answers, faults
