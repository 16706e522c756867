"""Tasks shared out over all cores. Threads would take turns at Python's lock, so these are processes.

The caller does tasks too, and a worker takes one only once it is ready. So no job waits for a
worker to start, and one that fails or cannot start costs only time.
"""

import atexit
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Condition, Thread
from time import monotonic
from typing import Any, Generic, TypeVar

from tcogui.analysis.worker import Worker
from tcogui.common.progress import Progress

Task = TypeVar("Task")
Answer = TypeVar("Answer")
_IDLE_S = 120
_POLL_S = 0.05
_NOT_DONE = object()


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class _Round:
    def __init__(self, work: Callable[[Any], Any], tasks: Sequence[Any]) -> None:
        self.work, self.tasks = work, tasks
        self.waiting = deque(range(len(tasks)))
        self.answers: SimpleQueue[tuple[int, Any]] = SimpleQueue()

    def take(self) -> int | None:
        try:
            return self.waiting.popleft()
        except IndexError:
            return None

    def next_for_caller(self) -> tuple[int, Any] | None:
        """A worker's answer, or else a task that is not done. None if workers have all the rest."""
        if self.answers.empty() and (place := self.take()) is not None:
            return place, _NOT_DONE
        try:
            return self.answers.get(timeout=_POLL_S)
        except Empty:
            return None


class _Crew:
    """The workers, each driven by a thread. They stay for the next job, until idle for long."""

    def __init__(self) -> None:
        self.size = usable_cores() - 1
        # A job that will end sooner than this is not worth starting workers for.
        self.patience_s = 2.0
        self._rounds: list[_Round] = []
        self._drivers: list[Thread] = []
        self._workers: set[Worker] = set()
        self._news = Condition()
        atexit.register(self.dismiss)

    def post(self, round_: _Round) -> None:
        with self._news:
            self._rounds.append(round_)
            self._news.notify_all()

    def withdraw(self, round_: _Round) -> None:
        with self._news:
            round_.waiting.clear()
            self._rounds.remove(round_)

    def recruit(self, wanted: int) -> None:
        with self._news:
            self._drivers = [driver for driver in self._drivers if driver.is_alive()]
            while len(self._drivers) < min(wanted, self.size):
                self._drivers.append(Thread(target=self._drive, daemon=True))
                self._drivers[-1].start()

    def dismiss(self) -> None:
        with self._news:
            workers, self._workers, self._drivers = self._workers, set(), []
            self._news.notify_all()
        for worker in workers:
            worker.stop()

    def _drive(self) -> None:
        # Whatever goes wrong here, the caller does the task, and meets a real fault itself.
        with suppress(Exception):
            worker = Worker()
            self._workers.add(worker)
            try:
                self._serve(worker)
            finally:
                self._workers.discard(worker)
                worker.stop()

    def _serve(self, worker: Worker) -> None:
        learnt = None
        while round_ := self._next_round(worker):
            if round_.work is not learnt:
                worker.learn(learnt := round_.work)
            elif (place := round_.take()) is not None:
                answer = _NOT_DONE
                try:
                    answer = worker.do(round_.tasks[place])
                finally:
                    round_.answers.put((place, answer))

    def _next_round(self, worker: Worker) -> _Round | None:
        with self._news:
            while worker in self._workers:
                if found := next((each for each in self._rounds if each.waiting), None):
                    return found
                if not self._news.wait(_IDLE_S):
                    break
        return None


crew = _Crew()


class Team(Generic[Task, Answer]):
    """Does `work` on any number of lists of tasks. It, they and their answers must pickle.

    An answer may not depend on who works it out. Workers cannot be stopped within a task, so
    each should take under a second or so.
    """

    def __init__(self, work: Callable[[Task], Answer]) -> None:
        self._work, self._began = work, monotonic()

    def map(self, tasks: Sequence[Task], progress: Progress) -> list[Answer]:
        answers = dict(self.as_done(tasks, progress))
        return [answers[place] for place in range(len(tasks))]

    def as_done(self, tasks: Sequence[Task], progress: Progress) -> Iterator[tuple[int, Answer]]:
        """Each task's place and its answer, in any order."""
        round_, began, done, recruited = _Round(self._work, tasks), monotonic(), 0, False
        mine: tuple[int, Any] | None = round_.next_for_caller() if tasks else None
        crew.post(round_)
        try:
            while done < len(tasks):
                progress(done / len(tasks))
                if mine is not None:
                    place, answer = mine
                    yield place, self._work(tasks[place]) if answer is _NOT_DONE else answer
                    done += 1
                    end = began + (monotonic() - began) * len(tasks) / done
                    if not recruited and round_.waiting and end - self._began > crew.patience_s:
                        crew.recruit(len(round_.waiting))
                        recruited = True
                mine = round_.next_for_caller() if done < len(tasks) else None
        finally:
            crew.withdraw(round_)
