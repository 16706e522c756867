"""The open scenario, its results and its history. Every edit goes through here."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QApplication

from tcogui.analysis.advice import things_to_check
from tcogui.gui.jobs import Job
from tcogui.gui.simulator import Simulator
from tcogui.model.results import Checked, Results, checked
from tcogui.scenario import files
from tcogui.scenario.editing import blank_scenario, dropped_ranges, with_values
from tcogui.scenario.errors import InputError, Problem
from tcogui.scenario.keys import place_of
from tcogui.scenario.progress import Progress
from tcogui.scenario.schema import Scenario

# Past this many rows, over all options, building the graph is too slow to type through.
_MOST_ROWS_AT_ONCE = 250
_DELAY_MS = 150
# A build cannot be stopped half way, so a newer one waits rather than pile up beside it.
_BUILDING = Lock()
# The results, or the problems that block them, and the warnings.
_Answer = tuple[Results | None, list[Problem], list[Problem]]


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
        # None while `problems` block them, and while `working`.
        self.results: Results | None = None
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._reusable: Results | None = None
        self.simulator = Simulator(self)
        self._job = Job(self)
        self._job.finished.connect(self._built)
        self.scenario = scenario or blank_scenario()
        self._evaluate(self.scenario)

    @property
    def working(self) -> bool:
        """Whether a big scenario's answer is still on its way. `changed` follows."""
        return self._job.running

    def finish_working(self) -> None:
        if self.working:
            self._evaluate(self.scenario)
            self.changed.emit()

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
        # A dialog counts on the answer, or its problems, as soon as it has made an edit.
        patient = _rows(scenario) > _MOST_ROWS_AT_ONCE and not QApplication.activeModalWidget()
        self._evaluate(scenario, may_wait=patient)
        self.changed.emit()

    def _evaluate(self, scenario: Scenario, *, may_wait: bool = False) -> None:
        self.scenario = scenario
        self._job.cancel()
        try:
            ready = checked(scenario)
        except InputError as error:
            self._take((None, error.problems, []))
            return
        if may_wait and not ready.fits(self._reusable):
            self._take((None, [], []))
            self._job.start(partial(_build, ready), delay_ms=_DELAY_MS)
        else:
            self._take(_answer(ready, self._reusable))

    def _built(self, answer: _Answer) -> None:
        self._take(answer)
        self.changed.emit()

    def _take(self, answer: _Answer) -> None:
        self.results, self.problems, self.warnings = answer
        self._reusable = self.results or self._reusable
        self.simulator.follow(self.results)


def _answer(ready: Checked, reusable: Results | None) -> _Answer:
    try:
        results = ready.evaluate(reusable)
    except InputError as error:
        return None, error.problems, []
    return results, [], things_to_check(results)


def _build(ready: Checked, progress: Progress) -> _Answer:
    with _BUILDING:
        progress(0)
        return _answer(ready, None)


def _rows(scenario: Scenario) -> int:
    return sum(
        len(scenario.workloads)
        + len(option.moves)
        + sum(
            len(rows)
            for owner in (scenario, option)
            for rows in (owner.contracts, owner.purchases, owner.staff, owner.costs)
        )
        for option in scenario.options.values()
    )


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
