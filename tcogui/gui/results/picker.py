"""Choosing which option or measure a view shows."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from tcogui.gui.charts.marks import option_icon
from tcogui.gui.charts.names import shortened
from tcogui.gui.widgets import ComboBox
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report.tables.table import place_of_option

PickerItem = tuple[str, str, int | None]  # its key, its text, and an option's place


class Picker(ComboBox):
    """Follows a default until the user chooses, and then keeps that choice while it exists."""

    picked = Signal()

    def __init__(self, name: str, letters: int = 32) -> None:
        super().__init__(name, letters)
        self._entries: Sequence[PickerItem] = ()
        self._chosen: str | None = None
        self.activated.connect(self._activated)

    def offer(self, entries: Sequence[PickerItem], default: str | None = None) -> str | None:
        """Show these entries, and return the key of the current one."""
        if entries != self._entries:
            self._entries = entries
            self.clear()
            texts = [text for _, text, _ in entries]
            for at, (_, text, place) in enumerate(entries):
                self.addItem(shortened(text, self.minimumContentsLength() + 4, texts))
                if place is not None:
                    self.setItemIcon(at, option_icon(place))
        keys = [key for key, _, _ in entries]
        current = next((key for key in (self._chosen, default, *keys) if key in keys), None)
        self.setCurrentIndex(-1 if current is None else keys.index(current))
        self.setEnabled(bool(keys))
        return current

    def forget(self) -> None:
        self._chosen = None

    def _activated(self, index: int) -> None:
        self._chosen = self._entries[index][0]
        self.picked.emit()


def option_entries(results: Results, options: Sequence[OptionLines]) -> list[PickerItem]:
    return [(o.id, o.name, place_of_option(results, o.id)) for o in options]
