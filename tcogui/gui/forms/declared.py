"""For the dialogs whose inputs belong to a record that is not in the scenario yet."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from tcogui.gui.forms.editors import LineEditor
from tcogui.gui.widgets import ComboBox, caption, tooltip
from tcogui.scenario.declare import Choice, Input, Record, Switch, layout


def declared_in(record: type[Record], name: str) -> Input:
    declaration = layout(record)[name].item
    assert isinstance(declaration, Input)
    return declaration


def editor_for(
    declaration: Input, value: Any, choices: Mapping[Any, str] | None = None
) -> ComboBox | QCheckBox | LineEditor:
    """A list starts at `value`, or else at its first choice. A line starts empty."""
    editor: ComboBox | QCheckBox | LineEditor
    if choices is None and isinstance(declaration, Choice):
        choices = {
            **({None: declaration.absent} if declaration.absent else {}),
            **declaration.labels,
        }
    if choices is not None:
        editor = ComboBox()
        for choice, text in choices.items():
            editor.addItem(text, choice)
        editor.setCurrentIndex(list(choices).index(value) if value in choices else 0)
    elif isinstance(declaration, Switch):
        editor = QCheckBox(caption(declaration.label))
        editor.setChecked(bool(value))
    else:
        editor = LineEditor()
        editor.setPlaceholderText(declaration.absent)
    describe(editor, declaration)
    return editor


def describe(editor: QWidget, declaration: Input) -> None:
    editor.setToolTip(tooltip(declaration.help))
    editor.setAccessibleName(declaration.label)


def entered(editor: QWidget) -> Any:
    """What is chosen, ticked or typed."""
    if isinstance(editor, ComboBox):
        return editor.currentData()
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    assert isinstance(editor, QLineEdit | QPlainTextEdit)
    return (editor.text() if isinstance(editor, QLineEdit) else editor.toPlainText()).strip()
