"""What any utilisation log comes to, and the load shape that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
HOUR = 3600


@dataclass(frozen=True)
class LoggedUsage:
    format: str
    layout: str
    measure: str  # busy or allocated
    # Each level of load, and how long it lasted. Empty if the file does not tell.
    loads: Floats
    lengths: Floats
    utilisation: float | None = None
    chips: float | None = None
    chip_hours: float | None = None
    # Chips at work on average, over the hours that are covered.
    mean_chips: float | None = None
    period: tuple[float, float] | None = None
    covered_hours: float | None = None
    # The keys of the JSON that only this kind of log has.
    details: dict[str, Any] = field(default_factory=dict)


def levels(starts: ArrayLike, ends: ArrayLike, amounts: ArrayLike) -> tuple[Floats, Floats]:
    """The sum of overlapping amounts between each moment of change and the next, and the seconds."""
    moments, at = np.unique(np.concatenate([starts, ends]), return_inverse=True)
    steps = np.bincount(at, weights=np.concatenate([amounts, np.negative(amounts)]))
    return np.cumsum(steps)[:-1].round(9).clip(min=0), np.diff(moments)


def load_shape(usage: LoggedUsage, bands: Sequence[float]) -> list[float] | None:
    """The mean load in each band of the time, busiest first, as a multiple of the overall mean."""
    if not sum(bands) or not (usage.loads @ usage.lengths):
        return None
    order = np.argsort(-usage.loads)
    loads, shares = usage.loads[order], usage.lengths[order] / usage.lengths.sum()
    time, work = np.cumsum([0, *shares]), np.cumsum([0, *(loads * shares)])
    edges = np.cumsum([0, *bands]) / sum(bands)
    shape = []
    for start, width, done in zip(
        edges, np.diff(edges), np.diff(np.interp(edges, time, work)), strict=False
    ):
        at_start = loads[min(int(np.searchsorted(time[1:], start)), len(loads) - 1)]
        shape.append(round(float((done / width if width > 1e-9 else at_start) / work[-1]), 9))
    return shape
