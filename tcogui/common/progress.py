"""How long work reports its progress, and learns that it is no longer wanted."""

from collections.abc import Callable

# Called now and then with the share that is done. It raises Cancelled to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    pass


def unwatched(done: float) -> None:
    """For work that nobody follows or stops."""


def part_of(progress: Progress, first: float, last: float) -> Progress:
    """For a stage that covers the whole from `first` to `last`."""
    return lambda done: progress(first + (last - first) * done)
