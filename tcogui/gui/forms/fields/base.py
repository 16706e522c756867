"""One input on a form: its label, its editor, and any problem with it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.document import Document
from tcogui.gui.unentered import Typed
from tcogui.gui.widgets import (
    ElidedLabel,
    column,
    label,
    restyle,
    row,
    say,
    tooltip,
)
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import (
    input_at,
    value_at,
)
from tcogui.text.knowledge import known_about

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


def field_around(widget: QWidget | None) -> Field | None:
    while widget is not None and not isinstance(widget, Field):
        widget = widget.parentWidget()
    return widget
