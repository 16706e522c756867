"""The field that suits an input's declaration."""

from collections.abc import Callable
from typing import Any

from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import Field, Setter
from tcogui.gui.forms.fields.chosen import ChoiceField, SwitchField
from tcogui.gui.forms.fields.typed import NoteField, NumberField, TextField
from tcogui.scenario.declare import Choice, Number, Reference, Switch, Text
from tcogui.scenario.keys import (
    input_at,
)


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
