"""What all input pages share."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block, Form
from tcogui.gui.widgets import DocumentView, column, label
from tcogui.scenario.declare import Record, layout
from tcogui.scenario.schema import Scenario


class Page(DocumentView):
    def reveal(self, key: str) -> None:
        raise NotImplementedError


def page_heading(title: str, purpose: str) -> QWidget:
    heading = QWidget()
    heading.setLayout(column(label(title, "title"), label(purpose, "muted", wrap=True), spacing=2))
    return heading


class FormPage(Page):
    def __init__(self, document: Document, margin: int = 12) -> None:
        super().__init__(document)
        self.form = Form(document, margin)

    @property
    def scenario(self) -> Scenario:
        return self.document.scenario

    def outline(self) -> object:
        """All that decides which fields there are and what they are called."""
        raise NotImplementedError

    def build(self, page: Block) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        # A warning above the form would move it too.
        with self.form.steady():
            super().catch_up()

    def refresh(self) -> None:
        self.form.present(self.outline(), self.build)

    def reveal(self, key: str) -> None:
        self.catch_up()
        self.form.reveal(key)


def outline_of(value: Any) -> object:
    """A part of a scenario without its numbers and its own names, which fields show themselves."""
    if isinstance(value, Record):
        slots = layout(type(value)).values()
        return [outline_of(getattr(value, s.attribute)) for s in slots if s.attribute != "name"]
    if isinstance(value, dict):
        return [(key, outline_of(item)) for key, item in value.items() if isinstance(item, Record)]
    if isinstance(value, tuple):
        return len(value)
    return value if isinstance(value, str) else None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}" if count else "none"
