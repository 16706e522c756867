"""Asking where a new workload goes in each option."""

from PySide6.QtWidgets import QFormLayout, QWidget

from tcogui.gui.widgets import ComboBox, Dialog, Growing, button, label, row, scrolling
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import name_of
from tcogui.scenario.placing import can_run, likely_move, placing
from tcogui.scenario.records.option import Move
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar


class PlacementDialog(Dialog):
    """`added` is the key of a workload that is not in the scenario yet, and the changes that add it."""

    def __init__(
        self, parent: QWidget, scenario: Scenario, added: tuple[str, Changes], original: str | None
    ) -> None:
        super().__init__(parent, "Add a workload", 620, 190 + 36 * len(scenario.options))
        self._scenario, self._original = scenario, original
        self._key, self._added = added
        workload = self._added[self._key]
        kind = workload.get("kind")
        listed = dict.fromkeys([*scenario.used_offers(), *scenario.offers])
        self._offers = [offer for offer in listed if can_run(scenario, kind, offer)]
        self._likely = {
            key: likely_move(scenario, option, kind, original)
            for key, option in scenario.options.items()
        }
        self.home = ComboBox("Runs on today", 30)
        for offer in self._offers:
            self.home.addItem(name_of(scenario, "offers", offer), offer)
        self.home.setCurrentIndex(max(0, self.home.findData(workload.get("runs_on"))))
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(label("Runs on today", "heading"), self.home)
        self.boxes: dict[str, ComboBox] = {}
        for option in scenario.options:
            name = name_of(scenario, "options", option)
            self.boxes[option] = ComboBox(name, 30)
            form.addRow(label(name if len(name) <= 40 else f"{name[:39]}…"), self.boxes[option])
        self._list_moves()
        self.home.activated.connect(self._list_moves)
        add = button("Add", self.accept, "primary")
        add.setDefault(True)
        why = (
            "Every option has to do this work. Where it stays, it is rented on demand once that "
            "option's chips there are full. Change the dates later on the Options page."
        )
        parts = (
            label(f"Where does “{workload['name']}” run in each option?", "headline", wrap=True),
            label(why, "muted", wrap=True),
            Growing(scrolling(form)),
            row(None, button("Cancel", self.reject), add),
        )
        self.lay_out(*parts)

    def changes(self) -> Changes:
        moves = {
            option: self._move(option, box.currentData())
            for option, box in self.boxes.items()
            if box.currentData()
        }
        workload = self._added[self._key] | {"runs_on": self.home.currentData()}
        placed = placing(self._scenario, self._key.partition(".")[2], moves, self._original)
        return self._added | {self._key: workload} | placed

    def _move(self, option: str, offer: str) -> Move:
        likely = self._likely[option]
        if likely is not None and likely.to == offer:
            return likely
        return Move(to=offer, go_live=likely.go_live) if likely else Move(to=offer)

    def _list_moves(self) -> None:
        home, calendar = self.home.currentData(), Calendar.of(self._scenario.finance)
        for option, box in self.boxes.items():
            likely = self._likely[option]
            chosen = box.currentData() if box.count() else likely and likely.to
            box.clear()
            box.addItem(f"Stays on {self.home.currentText()}", None)
            for offer in (offer for offer in self._offers if offer != home):
                name, when = (
                    name_of(self._scenario, "offers", offer),
                    likely.go_live if likely else 1,
                )
                box.addItem(f"Moves to {name} in {calendar.label(when)}", offer)
            box.setCurrentIndex(max(0, box.findData(chosen)))
