"""For the dialogs whose inputs belong to a record that is not in the scenario yet."""

from collections.abc import Mapping
from typing import Any

from tcogui.gui.widgets import ComboBox
from tcogui.scenario.declare import Choice, Input, Record, layout


def declared_in(record: type[Record], name: str) -> Input:
    declaration = layout(record)[name].item
    assert isinstance(declaration, Input)
    return declaration


def choices_of(choice: Choice) -> dict[Any, str]:
    return {**({None: choice.absent} if choice.absent else {}), **choice.labels}


def choice_box(choices: Mapping[Any, str], value: object) -> ComboBox:
    """Its `currentData` is the value chosen. It starts at `value`, or else at the first."""
    box = ComboBox()
    for choice, text in choices.items():
        box.addItem(text, choice)
    box.setCurrentIndex(list(choices).index(value) if value in choices else 0)
    return box
