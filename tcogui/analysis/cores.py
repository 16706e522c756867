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


class _Batch:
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


class _Pool:
    """The workers, each driven by a thread. They stay for the next job, until idle for long."""

    def __init__(self) -> None:
        self.size = usable_cores() - 1
        # A job that will end sooner than this is not worth starting workers for.
        self.shortest_job_s = 2.0
        self._batches: list[_Batch] = []
        self._drivers: list[Thread] = []
        self._workers: set[Worker] = set()
        self._changed = Condition()
        atexit.register(self.stop_workers)

    def add(self, batch: _Batch) -> None:
        with self._changed:
            self._batches.append(batch)
            self._changed.notify_all()

    def remove(self, batch: _Batch) -> None:
        with self._changed:
            batch.waiting.clear()
            self._batches.remove(batch)

    def start_workers(self, wanted: int) -> None:
        with self._changed:
            self._drivers = [driver for driver in self._drivers if driver.is_alive()]
            while len(self._drivers) < min(wanted, self.size) and not Worker.is_this_process:
                self._drivers.append(Thread(target=self._drive, daemon=True))
                self._drivers[-1].start()

    def stop_workers(self) -> None:
        with self._changed:
            workers, self._workers, self._drivers = self._workers, set(), []
            self._changed.notify_all()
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
        sent = None
        while batch := self._next_batch(worker):
            if batch.work is not sent:
                worker.send_work(sent := batch.work)
            elif (place := batch.take()) is not None:
                answer = _NOT_DONE
                try:
                    answer = worker.run_task(batch.tasks[place])
                finally:
                    batch.answers.put((place, answer))

    def _next_batch(self, worker: Worker) -> _Batch | None:
        with self._changed:
            while worker in self._workers:
                if found := next((each for each in self._batches if each.waiting), None):
                    return found
                if not self._changed.wait(_IDLE_S):
                    break
        return None


pool = _Pool()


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
        batch, began, done, started = _Batch(self._work, tasks), monotonic(), 0, False
        mine: tuple[int, Any] | None = batch.next_for_caller() if tasks else None
        pool.add(batch)
        try:
            while done < len(tasks):
                progress(done / len(tasks))
                if mine is not None:
                    place, answer = mine
                    yield place, self._work(tasks[place]) if answer is _NOT_DONE else answer
                    done += 1
                    end = began + (monotonic() - began) * len(tasks) / done
                    if not started and batch.waiting and end - self._began > pool.shortest_job_s:
                        pool.start_workers(len(batch.waiting))
                        started = True
                mine = batch.next_for_caller() if done < len(tasks) else None
        finally:
            pool.remove(batch)
