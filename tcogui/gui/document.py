"""The open scenario, its results and its history. Every edit goes through here."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from tcogui.analysis.warnings.gather import things_to_check
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress
from tcogui.gui.jobs import Job
from tcogui.gui.simulator import Simulator
from tcogui.gui.unentered import Typed, Unentered
from tcogui.model.results import Checked, Results, checked
from tcogui.scenario.dated_names import redated_names
from tcogui.scenario.editing import about, blank_scenario, dropped_ranges, with_values
from tcogui.scenario.keys import place_of
from tcogui.scenario.moved_ranges import moved_ranges
from tcogui.scenario.schema import Scenario
from tcogui.scenario.size import SizeGuard
from tcogui.text.knowledge import range_text

# A model that is built within this is waited for. A slower one follows, and typing goes on.
_PATIENCE_S = 0.04
# A build cannot be stopped half way, so a newer one waits rather than pile up beside it.
_BUILDING = Lock()
# The results, or the problems that block them, and the warnings.
_Answer = tuple[Results | None, list[Problem], list[Problem]]


class Document(QObject):
    changed = Signal()
    # Another scenario took this one's place; `changed` follows.
    opened = Signal()
    # After both, so that a view that is shown now is drawn only once.
    ready = Signal()
    # A sentence for the status bar.
    notice = Signal(str)
    # A request to show the field of this key.
    reveal = Signal(str)
    # A request to export the budget as CSV.
    flat_table_wanted = Signal()
    # A wish to export a request for quotation: the supplier, and the options whose cases it shows.
    request_wanted = Signal(str, list)

    def __init__(self, scenario: Scenario | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.unentered = Unentered(self)
        self._size = SizeGuard()
        self.path: Path | None = None
        # None while `problems` block them, and while `working`.
        self.results: Results | None = None
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._reusable: Results | None = None
        self._build_s, self._in_an_edit = 0.0, False
        self.simulator = Simulator(self)
        self._job = Job(self)
        self._job.finished.connect(self._built)
        self._job.refused.connect(self._failed)
        self.scenario = scenario or blank_scenario()
        self._evaluate(self.scenario)

    @property
    def working(self) -> bool:
        """Whether the answer is still on its way. `changed` follows."""
        return self._job.running

    def finish_working(self, within_s: float | None = None) -> None:
        self._job.finish_within(within_s)

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    @property
    def has_unsaved_work(self) -> bool:
        return self.modified or bool(self.unentered.texts)

    def open(
        self,
        scenario: Scenario,
        path: Path | None = None,
        *,
        unsaved: bool = False,
        typed: Iterable[Typed] = (),
    ) -> None:
        self.path, self._build_s, self._size = path, 0.0, SizeGuard()
        self.unentered.discard()
        self.unentered.replace(typed)
        self.undo_stack.clear()
        self.simulator.forget()
        self._evaluate(scenario)
        self.opened.emit()
        self.changed.emit()
        self.ready.emit()
        self.simulator.let_the_window_draw()
        if unsaved:
            self.undo_stack.resetClean()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.undo_stack.setClean()

    def edit(self, changes: Mapping[str, Any], text: str, gesture: object = None) -> None:
        """One undoable step, or one for all the edits of a `gesture`, such as a drag.

        On InputError nothing has changed.
        """
        before = self.scenario
        after = with_values(before, changes)
        if renamed := redated_names(before, after):
            after = with_values(after, renamed)
        # A slider is dragged along its range, which must hold still.
        moved = {} if gesture else moved_ranges(before, after, changes)
        if moved:
            after = with_values(after, {about("ranges", key): to for key, to in moved.items()})
        self.replace(after, text, gesture)
        for key in list(moved)[:1]:
            self.notice.emit(f"Its range moved with it: {range_text(after, key)}.")
        if dropped := dropped_ranges(before, after, changes):
            names = ", ".join(str(place_of(after, key)) for key in dropped[:3])
            self.notice.emit(f"The new value lies outside its range, which was dropped: {names}.")

    def replace(self, after: Scenario, text: str, gesture: object = None) -> None:
        """Raises InputError if the result could not be saved."""
        if after != self.scenario:
            self._size.check(after)
            self.undo_stack.push(_ReplaceScenario(self, after, text, gesture))

    def set_scenario(self, scenario: Scenario) -> None:
        self.unentered.follow(self.scenario, scenario)
        self._evaluate(scenario)
        self.changed.emit()

    def _evaluate(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._job.cancel()
        try:
            ready = checked(scenario)
        except InputError as error:
            self._take((None, error.problems, []))
            return
        if ready.fits(self._reusable):
            self._take(_answer(ready, self._reusable))
            return
        self._take((None, [], []))
        self._job.start(partial(_build, ready))
        if self._build_s < _PATIENCE_S:
            self._in_an_edit = True
            try:
                self._job.finish_within(_PATIENCE_S)
            finally:
                self._in_an_edit = False

    def _built(self, built: tuple[_Answer, float]) -> None:
        answer, self._build_s = built
        self._take(answer)
        if not self._in_an_edit:
            self.changed.emit()

    def _failed(self, why: str) -> None:
        self._built(((None, [Problem("", why)], []), 0))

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


def _build(ready: Checked, progress: Progress) -> tuple[_Answer, float]:
    with _BUILDING:
        progress(0)
        began = perf_counter()
        return _answer(ready, None), perf_counter() - began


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
