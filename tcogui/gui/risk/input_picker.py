"""Choosing an input by its name in words, from a list or by typing any of those words."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter

from tcogui.gui.widgets import ComboBox, tooltip
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario
from tcogui.text.matching import Fit, fit, plain


def input_names(scenario: Scenario, keys: Iterable[str]) -> dict[str, str]:
    """By key. The input's own label comes first, so that a long name never hides it."""
    names, seen = {}, Counter[str]()
    for key in keys:
        place = place_of(scenario, key)
        name = " ".join(f"{place.label} – {' › '.join(place.path)}".split()).removesuffix(" –")
        seen[name] += 1
        names[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


class InputPicker(ComboBox):
    chosen = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.key = ""
        self._names: dict[str, str] = {}
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        editor = self.lineEdit()
        assert editor is not None
        self.editor = editor
        editor.setPlaceholderText("Type to search the inputs")
        self._matches = QStringListModel(self)
        self.search = QCompleter(self._matches, self)
        self.search.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.search.setMaxVisibleItems(14)
        editor.setCompleter(self.search)
        editor.textEdited.connect(lambda text: self._matches.setStringList(self._matching(text)))
        editor.editingFinished.connect(self._typed)
        self.search.activated.connect(self._named)
        self.textActivated.connect(self._named)
        self.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def offer(self, names: dict[str, str]) -> None:
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(list(names.values()))
            self.show_key(self.key)

    def show_key(self, key: str) -> None:
        """Without a signal. A key that is not on offer leaves it empty."""
        self.key = key if key in self._names else ""
        name = self._names.get(key, "")
        self.setCurrentIndex(list(self._names).index(key) if self.key else -1)
        self.editor.setText(name)
        self.editor.setCursorPosition(0)
        self.setToolTip(tooltip(name))

    def _matching(self, text: str) -> list[str]:
        words = plain(text).split()
        fits = {name: fit(words, plain(name)) for name in self._names.values()}
        found = (name for name, how in fits.items() if how is not Fit.NONE or not words)
        return sorted(found, key=fits.__getitem__)

    def _typed(self) -> None:
        matches = self._matching(self.editor.text())
        self._named(matches[0] if len(matches) == 1 else self.editor.text())

    def _named(self, name: str) -> None:
        before = self.key
        self.show_key(next((key for key, own in self._names.items() if own == name), before))
        if self.key != before:
            self.chosen.emit()
