"""One input on a form: its label, its editor, and any problem with it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from tcogui.common.errors import InputError
from tcogui.formula import Style, Unit
from tcogui.gui.document import Document
from tcogui.gui.forms.details import edit_details
from tcogui.gui.forms.editors import LineEditor, NoteEditor
from tcogui.gui.theme import icon, theme
from tcogui.gui.unentered import Typed
from tcogui.gui.widgets import (
    ComboBox,
    ElidedLabel,
    column,
    icon_button,
    label,
    restyle,
    row,
    say,
    switch,
    tooltip,
)
from tcogui.scenario.declare import Choice, Day, Number, Reference, Switch, Text
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import (
    NOT_INPUTS,
    chip_name,
    choices_at,
    input_at,
    name_of,
    split_key,
    unit_of,
    value_at,
)
from tcogui.scenario.timeline import Calendar
from tcogui.text import typed
from tcogui.text.dates import read_day, read_year_month
from tcogui.text.knowledge import known_about, range_text

Setter = Callable[[Any], Changes]


class Field(QWidget):
    """`setter` turns an entered value into changes, where that takes more than setting the key."""

    def __init__(
        self,
        document: Document,
        key: str,
        editor: QWidget,
        title: str | None = None,
        setter: Setter | None = None,
    ) -> None:
        super().__init__()
        self.document, self.key, self.editor = document, key, editor
        self.declaration = input_at(key)
        self.title = self.declaration.label if title is None else title
        self._setter = setter or (lambda value: {key: value})
        self._refusal, self._finding = "", ("", "")
        # Its form's, around anything that changes its height.
        self.steady: Callable[[], AbstractContextManager[None]] = nullcontext
        self._is_new, self._has_kept_typing = True, False
        self.message = label(wrap=True)
        self.message.hide()
        self.caption = ElidedLabel(self.title, "muted")
        self.caption.setFixedHeight(self.fontMetrics().height() + 4)
        if not self.title:
            self.caption.hide()
        self.header = row(self.caption, spacing=0)
        self.setLayout(column(self.header, editor, self.message, None, spacing=2))
        self.setFocusProxy(editor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.explain()

    def explain(self) -> None:
        self.setToolTip(tooltip(self.declaration.help))
        self.editor.setAccessibleName(self.title or self.declaration.label)
        self.editor.setAccessibleDescription(self.declaration.help)

    @property
    def value(self) -> Any:
        return value_at(self.document.scenario, self.key)

    @property
    def refused(self) -> bool:
        """Whether it holds typing that the scenario could not take."""
        return bool(self._refusal)

    def help_text(self) -> str:
        title = self.title or self.declaration.label
        known = known_about(self.document.scenario, self.key)
        return f"{title}: {self.declaration.help} {known}".strip()

    def refresh(self) -> None:
        """Show the scenario's value."""
        raise NotImplementedError

    def commit(self) -> None:
        """Enter whatever is typed and not yet entered."""

    def discard_typing(self) -> None:
        """Without a look at the scenario, since a hidden field's input may be gone."""

    def typed_text(self) -> str | None:
        """None while it shows the scenario's value."""
        return None

    def type_again(self, text: str) -> None:
        """Show text as if the user had just typed it."""

    def resume_typing(self) -> None:
        """Take over what was typed into the field that this one replaces."""
        is_new, self._is_new = self._is_new, False
        if is_new and (typed := self.document.unentered.of(self.key, self.title)):
            self.type_again(typed.text)
            self.refuse(typed.refusal)

    def keep_typing(self) -> None:
        text = self.typed_text()
        # What is typed in a dialog is given up with the dialog.
        if text is not None and not isinstance(self.window(), QDialog):
            self._has_kept_typing = True
            self.document.unentered.keep(Typed(self.key, self.title, text, self._refusal))
        else:
            self._forget_typing()

    def _forget_typing(self) -> None:
        # Only its own: another page may have a field for the same input.
        if self._has_kept_typing:
            self._has_kept_typing = False
            self.document.unentered.forget(self.key, self.title)

    def show_finding(self, role: str, text: str) -> None:
        if (role, text) != self._finding:
            self._finding = (role, text)
            self._show_message()

    def enter(self, value: Any) -> bool:
        # First, or a form that this edit builds again would take it for unfinished.
        self._forget_typing()
        try:
            self.document.edit(
                self._setter(value), f"Change {self.title or self.declaration.label}"
            )
        except InputError as error:
            self.refuse(error.problems[0].message)
            return False
        self.refuse("")
        return True

    def refuse(self, why: str) -> None:
        if why != self._refusal:
            self._refusal = why
            with self.steady():
                self._show_message()
        self.keep_typing()

    def resting_state(self) -> str:
        return ""

    def _show_message(self) -> None:
        role, text = ("error", self._refusal) if self._refusal else self._finding
        say(self.message, text)
        restyle(self.message, "role", role)
        restyle(self.editor, "state", "error" if role == "error" else self.resting_state())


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


def field_for(
    document: Document,
    key: str,
    title: str | None = None,
    setter: Setter | None = None,
    **more: Any,
) -> Field:
    declaration = input_at(key)
    kind: Callable[..., Field] = TextField
    if isinstance(declaration, Number):
        kind = NumberField
    elif isinstance(declaration, Choice | Reference):
        kind = ChoiceField
    elif isinstance(declaration, Switch):
        kind = SwitchField
    elif isinstance(declaration, Text) and declaration.multiline:
        kind = NoteField
    return kind(document, key, title, setter, **more)


def field_around(widget: QWidget | None) -> Field | None:
    while widget is not None and not isinstance(widget, Field):
        widget = widget.parentWidget()
    return widget
