"""Text that is in a field but not in the scenario: still being typed, or refused."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tcogui.scenario.keys import join_key, split_key, value_at
from tcogui.scenario.schema import Scenario


class Typed(NamedTuple):
    key: str
    # Of its field, since two fields may go by one key. For a path's cell, its measure.
    title: str
    text: str
    refusal: str = ""


class Unentered(QObject):
    """It is unsaved work, and outlives its field, which goes whenever a form is built again."""

    changed = Signal()
    # The user gave it all up, and the fields must show their values again.
    discarded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.texts: list[Typed] = []

    def of(self, key: str, title: str = "") -> Typed | None:
        return next((each for each in self.texts if each[:2] == (key, title)), None)

    def keep(self, typed: Typed) -> None:
        self.replace([typed, *(each for each in self.texts if each[:2] != typed[:2])])

    def forget(self, key: str, title: str = "") -> None:
        self.replace(each for each in self.texts if each[:2] != (key, title))

    def discard(self) -> None:
        self.replace([])
        self.discarded.emit()

    def follow(self, before: Scenario, after: Scenario) -> None:
        """Text goes when the value beneath it changes, or its row is removed."""
        self.replace(each for each in self.texts if _untouched(each.key, before, after))

    def replace(self, texts: Iterable[Typed]) -> None:
        if (listed := list(texts)) != self.texts:
            self.texts = listed
            self.changed.emit()


def _untouched(key: str, before: Scenario, after: Scenario) -> bool:
    parts = split_key(key)
    owners = (join_key(parts[:depth]) for depth in range(1, len(parts)))
    removed = any(value_at(after, at) is None and value_at(before, at) is not None for at in owners)
    return not removed and value_at(after, key) == value_at(before, key)
