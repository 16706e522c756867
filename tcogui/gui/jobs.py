"""Work off the interface thread. A newer job supersedes an older one, whose result is dropped."""

import gc
import sys
import threading
from collections.abc import Callable, Generator
from functools import cache
from time import monotonic
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from tcogui.common.errors import OUT_OF_MEMORY, InputError, is_out_of_memory
from tcogui.common.progress import Cancelled, Progress
from tcogui.gui.memory import give_back_memory

Work = Callable[[Progress], Any]
_POLL_MS = 25
# Shorter work uses little memory, and someone may be waiting for it.
_LONG_S = 0.2


class _Run(threading.Thread):
    """Touches no Qt object, so it may outlive the widget that started it."""

    def __init__(self, work: Work) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.wanted, self.done = True, 0.0
        self.result: Any = None
        self.shown: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        began = monotonic()
        try:
            outcome = self._work(self._progress)
            for each in outcome if isinstance(outcome, Generator) else [outcome]:
                self.result = each
        except Cancelled:
            pass
        except Exception as error:  # reported on the interface thread
            self.error = explained(error)
        if monotonic() - began > _LONG_S:
            give_back_memory()

    def _progress(self, done: float) -> None:
        if not self.wanted:
            raise Cancelled
        self.done = done


class Job(QObject):
    finished = Signal(object)
    # With the message of an InputError.
    refused = Signal(str)
    progressed = Signal(float)
    # With the latest of what work that is a generator has yielded. Its last is the result.
    advanced = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runs: list[_Run] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        runs = self._runs
        self.destroyed.connect(lambda: _abandon(runs))

    @property
    def running(self) -> bool:
        return bool(self._runs)

    def start(self, work: Work, *, delay_ms: int = 0) -> None:
        """`work` gets a Progress, and must not touch widgets. The delay lets typing go first."""
        prepare_for_threads()
        self.cancel()
        self._runs.append(_Run(work))
        self._timer.start(delay_ms)

    def delay_again(self) -> None:
        """Work that has not begun waits its whole delay once more."""
        if self._runs and self._runs[0].ident is None:
            self._timer.start()

    def finish_within(self, seconds: float | None) -> None:
        """Wait so long for the result here, so that quick work shows no sign of waiting."""
        if self._runs:
            self._poll()
        if self._runs:
            self._runs[0].join(seconds)
            self._poll()

    def cancel(self) -> None:
        self._timer.stop()
        _abandon(self._runs)

    def _poll(self) -> None:
        run = self._runs[0]
        if run.ident is None:
            try:
                run.start()
            except RuntimeError:  # there is no room for another thread
                self.cancel()
                self.refused.emit(OUT_OF_MEMORY)
            else:
                self._timer.start(_POLL_MS)
        elif run.is_alive():
            self.progressed.emit(run.done)
            if run.result is not run.shown:
                run.shown = run.result
                self.advanced.emit(run.shown)
        else:
            self.cancel()
            if isinstance(run.error, InputError):
                self.refused.emit(
                    "\n".join(problem.in_words() for problem in run.error.problems[:4])
                )
            elif run.error is not None:
                self.refused.emit("This could not be worked out, because of a fault in tcogui.")
                # Not raised, which would cut short an edit that is waiting for this job.
                sys.excepthook(type(run.error), run.error, run.error.__traceback__)
            else:
                self.finished.emit(run.result)


def explained(error: Exception) -> Exception:
    """Lack of memory as a message, which does not hold on to that memory as the error does."""
    if isinstance(error, MemoryError):
        # First, or there may be no room even for the message.
        error.__traceback__ = error.__context__ = None
    return InputError(OUT_OF_MEMORY) if is_out_of_memory(error) else error


def stop_all_jobs() -> None:
    """Before the process ends, so that no thread is caught in the middle of NumPy."""
    runs = [thread for thread in threading.enumerate() if isinstance(thread, _Run)]
    _abandon(list(runs))
    for run in runs:
        # Long enough for a cancelled export, which cannot stop half way.
        run.join(timeout=20)


def _abandon(runs: list[_Run]) -> None:
    while runs:
        runs.pop().wanted = False


@cache
def prepare_for_threads() -> QTimer:
    # Painting calls into Python many times, and each call waits this long for a busy worker.
    sys.setswitchinterval(0.0005)
    # A collection that happened to start in a worker would destroy widgets there, and crash.
    gc.disable()
    timer = QTimer(QCoreApplication.instance())
    timer.timeout.connect(_collect_garbage)
    timer.start(500)
    return timer


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 2000:
        gc.collect(2 if old > 10 else 1 if middle > 10 else 0)
