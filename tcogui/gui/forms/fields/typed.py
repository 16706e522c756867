"""Fields that are typed in: text, a number or a note."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from tcogui.formula import Style, Unit
from tcogui.gui.document import Document
from tcogui.gui.forms.details import edit_details
from tcogui.gui.forms.editors import LineEditor, NoteEditor
from tcogui.gui.forms.fields.base import Field, Setter
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import (
    icon_button,
)
from tcogui.scenario.declare import Day, Number
from tcogui.scenario.keys import (
    NOT_INPUTS,
    name_of,
    split_key,
    unit_of,
)
from tcogui.scenario.timeline import Calendar
from tcogui.text import typed
from tcogui.text.dates import read_day, read_year_month
from tcogui.text.knowledge import range_text


class TextField(Field):
    def __init__(
        self, document: Document, key: str, title: str | None = None, setter: Setter | None = None
    ) -> None:
        self.line = LineEditor()
        super().__init__(document, key, self.line, title, setter)
        pattern = "YYYY-MM-DD" if isinstance(self.declaration, Day) else ""
        self.line.setPlaceholderText(self.declaration.absent or pattern)
        self.line.editingFinished.connect(self.commit)
        self.line.abandoned.connect(self._abandon)
        self.line.textEdited.connect(self.keep_typing)
        self._last_shown: str | None = None

    def as_text(self) -> str:
        if self.key == "finance.start" and self.value:
            return Calendar.of(self.document.scenario.finance).label(1)
        if self.key.endswith(".name") and not self.value:
            collection, _, item = self.key.removesuffix(".name").rpartition(".")
            return name_of(self.document.scenario, collection, item)
        return self.value or ""

    def parsed(self, text: str) -> Any:
        if self.key == "finance.start":
            return "{}-{:02}".format(*read_year_month(text))
        if isinstance(self.declaration, Day):
            return read_day(text, exact=self.declaration.exact)
        return text.upper() if self.key.endswith("currency") else text

    def refresh(self) -> None:
        text = self.as_text()
        # Typing in progress, or refused, stays until the value beneath it changes.
        if text != self._last_shown:
            self._last_shown = text
            self._abandon()

    def commit(self) -> None:
        if not self.line.typed_over:
            self.refuse("")
            return
        text = self.line.text().strip()
        try:
            value = self.parsed(text) if text else None
        except ValueError as error:
            self.refuse(str(error))
            return
        if self.enter(value):
            self._abandon()

    def _abandon(self) -> None:
        self.line.show_text(self.as_text())
        self.refuse("")

    def discard_typing(self) -> None:
        self.line.revert()
        self.refuse("")

    def typed_text(self) -> str | None:
        return self.line.text() if self.line.typed_over else None

    def type_again(self, text: str) -> None:
        self.line.selectAll()
        self.line.insert(text)


class NumberField(TextField):
    """`fallback` is shown while the input is absent and that means a certain number."""

    def __init__(
        self,
        document: Document,
        key: str,
        title: str | None = None,
        setter: Setter | None = None,
        fallback: float | None = None,
    ) -> None:
        super().__init__(document, key, title, setter)
        self._fallback = fallback
        self._mark = ""
        self.details = icon_button(
            "ellipsis", "Source and range (Alt+Enter)", self._ask_for_details
        )
        self.details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.details.setFixedSize(22, self.caption.height())
        self.header.addWidget(self.details)
        self.line.stepped.connect(self._step)
        # What no cost depends on has no source or range.
        if split_key(key)[0] in NOT_INPUTS:
            self.details.hide()
            return
        shortcut = QShortcut(self.line)
        shortcut.setKeys([QKeySequence("Alt+Return"), QKeySequence("Alt+Enter")])
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(self._ask_for_details)

    def unit(self) -> Unit:
        return unit_of(self.document.scenario, self.key)

    def as_text(self) -> str:
        scenario = self.document.scenario
        value = self._fallback if self.value is None else self.value
        if value is None:
            return ""
        if value == 0 and self.key.endswith(".month"):
            return "Signing"
        return typed.editor_text(value, unit_of(scenario, self.key), Calendar.of(scenario.finance))

    def parsed(self, text: str) -> float:
        scenario = self.document.scenario
        calendar = Calendar.of(scenario.finance)
        value = typed.read_value(text, unit_of(scenario, self.key), calendar)
        number = self.declaration
        if isinstance(number, Number) and number.style is Style.MONTH and not number.allows(value):
            # The declaration counts months; the user typed a date.
            bound, side = (
                (number.minimum, "later") if value < number.minimum else (number.maximum, "earlier")
            )
            raise ValueError(f"It must be {calendar.label(round(bound))} or {side}.")
        return int(value) if value == int(value) else value

    def refresh(self) -> None:
        super().refresh()
        scenario = self.document.scenario
        self.line.set_unit(str(self.unit()))
        spread = scenario.is_uncertain(self.key) and range_text(scenario, self.key, with_unit=False)
        self.caption.setText(f"{self.title} ({spread})" if spread else self.title)
        if self.resting_state():
            mark, colour = "circle-alert", theme().warning
        elif self.key in scenario.sources or self.key in scenario.ranges:
            mark, colour = "bookmark", theme().accent
        else:
            mark, colour = "ellipsis", theme().muted
        if mark != self._mark:
            self._mark = mark
            self.details.setIcon(icon(mark, colour))
            self._show_message()
        self.details.setEnabled(self.value is not None)

    def resting_state(self) -> str:
        source = self.document.scenario.sources.get(self.key)
        return "unconfirmed" if source and not source.confirmed else ""

    def _step(self, by: int) -> None:
        number, value = self.declaration, self.value
        if not isinstance(number, Number) or value is None or self.line.typed_over:
            return
        if number.whole and number.unit != "chips" and number.allows(value + by):
            self.enter(value + by)

    def _ask_for_details(self) -> None:
        self.commit()
        if self.value is not None:
            edit_details(self.document, self.key, self.window())


class NoteField(Field):
    def __init__(
        self, document: Document, key: str, title: str | None = None, setter: Setter | None = None
    ) -> None:
        self.box = NoteEditor()
        super().__init__(document, key, self.box, title, setter)
        self.box.finished.connect(self.commit)
        self.box.textChanged.connect(self.keep_typing)
        self.box.modificationChanged.connect(self.keep_typing)
        self._last_shown = ""

    def refresh(self) -> None:
        if (self.value or "") != self._last_shown:
            self._last_shown = self.value or ""
            self.discard_typing()

    def commit(self) -> None:
        text = self.typed_text()
        if text is None or self.enter(text or None):
            self.box.document().setModified(False)
            self.refuse("")

    def discard_typing(self) -> None:
        self.box.setPlainText(self._last_shown)
        self.refuse("")

    def typed_text(self) -> str | None:
        text = self.box.toPlainText()
        return text if self.box.document().isModified() and text != self._last_shown else None

    def type_again(self, text: str) -> None:
        self.box.selectAll()
        self.box.insertPlainText(text)
