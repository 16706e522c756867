"""Keeps the open scenario's simulation, and what its answer rests on, up to date, in the background."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tcogui.analysis.simulation.result import DEFAULT_DRAWS, DEFAULT_SEED, SimulationResult
from tcogui.common.progress import Progress
from tcogui.gui.jobs import Job
from tcogui.model.results import Results

if TYPE_CHECKING:
    from tcogui.report.risk.grounds import Grounds

_DELAY_MS = 250


class Simulator(QObject):
    # `simulation` arrived, or was dropped, other than by an edit.
    changed = Signal()
    grounds_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.draws, self.seed = DEFAULT_DRAWS, DEFAULT_SEED
        # Always of the current results; None while there is none yet.
        self.simulation: SimulationResult | None = None
        # The last one to finish, with the results that it was of.
        self.previous: tuple[Results, SimulationResult] | None = None
        self.refusal = ""
        self._results: Results | None = None
        self.job = Job(self)
        self.job.finished.connect(self._finished)
        self.job.refused.connect(self._refused)
        # After an edit these stay until the next are ready, so that nothing jumps.
        self.grounds: Grounds | None = None
        self.grounds_job = Job(self)
        self.grounds_job.finished.connect(self._weighed)
        self.grounds_job.refused.connect(lambda _: self._weighed(None))

    def forget(self) -> None:
        """Before another scenario is opened."""
        self.previous = None
        self._weighed(None)

    def follow(self, results: Results | None) -> None:
        before, self._results = self._results, results
        # An edit to the record or a source leaves every draw as it was.
        if not (before and results and _same_draws(before, results)):
            self._start()
        self.grounds_job.cancel()
        if results is not None:
            self.grounds_job.start(partial(_weigh, results), delay_ms=_DELAY_MS)

    def let_the_window_draw(self) -> None:
        """Making the pages may have used up the delay, and work would slow their first painting."""
        self.job.delay_again()
        self.grounds_job.delay_again()

    def run(self, draws: int, seed: int) -> None:
        self.draws, self.seed = draws, seed
        self._start()
        self.changed.emit()

    def cancel(self) -> None:
        self.job.cancel()
        self.changed.emit()

    def _start(self) -> None:
        results, draws, seed = self._results, self.draws, self.seed
        self.simulation, self.refusal = None, ""
        self.job.cancel()
        if results is not None and results.scenario.uncertain:
            self.job.start(partial(_simulate, results, draws, seed), delay_ms=_DELAY_MS)

    def _finished(self, simulation: SimulationResult) -> None:
        assert self._results is not None
        self.simulation, self.previous = simulation, (self._results, simulation)
        self.changed.emit()

    def _weighed(self, grounds: Grounds | None) -> None:
        self.grounds = grounds
        self.grounds_changed.emit()

    def _refused(self, why: str) -> None:
        self.refusal = why
        self.changed.emit()


# These two load their code in the background, after the window has been drawn.
def _simulate(results: Results, draws: int, seed: int, progress: Progress) -> SimulationResult:
    from tcogui.analysis.simulation.simulate import simulate

    return simulate(results, draws, seed, progress=progress)


def _weigh(results: Results, progress: Progress) -> Grounds:
    from tcogui.report.risk.grounds import grounds_of

    return results.once(grounds_of, progress=progress)


def _same_draws(one: Results, other: Results) -> bool:
    return (
        one.model is other.model
        and one.values.inputs == other.values.inputs
        and one.scenario.uncertain == other.scenario.uncertain
    )
