"""A second tcogui process that does tasks for this one, over private pipes.

multiprocessing would run a user's script again in each worker, and cannot start one from the
installed application's launcher.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from tcogui.model.results import Results, evaluate
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from tcogui.analysis.worker import serve; serve()"
# Steps × months. Each worker builds the model again, and one of this size takes about 200 MB.
_MOST_CELLS = 4_000_000
_last_results: Results | None = None


class Worker:
    """Any method may raise anything, after which the worker is of no further use."""

    # Every core has its worker already, so a worker starts none of its own.
    is_this_process = False

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            _command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def send_work(self, work: Callable[[Any], Any]) -> None:
        """What to do with each task from now on. It takes its scenario with it."""
        self._ask(str(display.locale()), work)

    def run_task(self, task: Any) -> Any:
        return self._ask(None, task)

    def stop(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _ask(self, *message: Any) -> Any:
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it is not None and from_it is not None
        _Sender(to_it, pickle.HIGHEST_PROTOCOL).dump(message)
        to_it.flush()
        return pickle.load(from_it)


def serve() -> NoReturn:
    """The worker's side. It ends with its parent's pipe, or on any error: the parent redoes the task."""
    Worker.is_this_process = True
    gc.set_threshold(50_000)
    try:
        while True:
            locale, content = pickle.load(sys.stdin.buffer)
            if locale:
                display.use_locale(locale)
                work = content
            answer = None if locale else work(content)
            pickle.dump(answer, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
            sys.stdout.buffer.flush()
    finally:
        os._exit(0)


def _command() -> list[str]:
    name = Path(sys.executable or "").name.lower()
    if name.startswith("tcogui"):
        # The installed application's launcher, which always runs `python -m tcogui`.
        return [sys.executable, "--worker"]
    if not name.startswith("python"):
        raise OSError("Python is embedded in another program, which must not be started again.")
    flags = ["-I"] * sys.flags.isolated + ["-B"] * sys.dont_write_bytecode
    return [sys.executable, *flags, "-c", _SERVE, *sys.path]


class _Sender(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, Results):
            return NotImplemented
        if len(value.model.program.steps) * value.model.program.columns > _MOST_CELLS:
            raise MemoryError("The model is too large to copy to each core.")
        # A graph is quicker to build again than to send, and after an edit it is usually there.
        return _evaluated, (value.scenario,)


def _evaluated(scenario: Scenario) -> Results:
    global _last_results
    _last_results = evaluate(scenario, _last_results)
    return _last_results
