"""The open scenario, its results and its history. Every edit goes through here."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from tcogui.analysis.advice import things_to_check
from tcogui.gui.simulator import Simulator
from tcogui.model.results import Results, evaluate
from tcogui.scenario import files
from tcogui.scenario.editing import blank_scenario, dropped_ranges, with_values
from tcogui.scenario.errors import InputError, Problem
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario


class Document(QObject):
    changed = Signal()
    # Another scenario took this one's place; `changed` follows.
    opened = Signal()
    # A sentence for the status bar.
    notice = Signal(str)
    # A request to show the field of this key.
    reveal = Signal(str)

    def __init__(self, scenario: Scenario | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.path: Path | None = None
        # None while `problems` block them.
        self.results: Results | None = None
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._reusable: Results | None = None
        self.simulator = Simulator(self)
        self.scenario = scenario or blank_scenario()
        self.set_scenario(self.scenario)

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    def open(self, scenario: Scenario, path: Path | None = None) -> None:
        self.path = path
        self.undo_stack.clear()
        self._evaluate(scenario)
        self.opened.emit()
        self.changed.emit()

    def save(self, path: Path) -> None:
        files.save(self.scenario, path)
        self.path = path
        self.undo_stack.setClean()

    def edit(self, changes: Mapping[str, Any], text: str, gesture: object = None) -> None:
        """One undoable step, or one for all the edits of a `gesture`, such as a drag.

        On InputError nothing has changed.
        """
        before = self.scenario
        after = with_values(before, changes)
        self.replace(after, text, gesture)
        if dropped := dropped_ranges(before, after, changes):
            names = ", ".join(str(place_of(after, key)) for key in dropped[:3])
            self.notice.emit(f"The new value lies outside its range, which was dropped: {names}.")

    def replace(self, after: Scenario, text: str, gesture: object = None) -> None:
        if after != self.scenario:
            self.undo_stack.push(_ReplaceScenario(self, after, text, gesture))

    def set_scenario(self, scenario: Scenario) -> None:
        self._evaluate(scenario)
        self.changed.emit()

    def _evaluate(self, scenario: Scenario) -> None:
        self.scenario = scenario
        try:
            self.results = self._reusable = evaluate(scenario, self._reusable)
        except InputError as error:
            self.results, self.problems, self.warnings = None, error.problems, []
        else:
            self.problems, self.warnings = [], things_to_check(self.results)
        self.simulator.follow(self.results)


class _ReplaceScenario(QUndoCommand):
    def __init__(self, document: Document, after: Scenario, text: str, gesture: object) -> None:
        # Menus read & as a shortcut, and the stack splits the text at a line break.
        super().__init__(" ".join(text.split())[:80].replace("&", "&&"))
        self._document, self._gesture = document, gesture
        self._before, self._after = document.scenario, after

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _ReplaceScenario) or other._gesture is not self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._document.set_scenario(self._after)

    def undo(self) -> None:
        self._document.set_scenario(self._before)
