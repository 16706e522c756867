"""Each chip's readings as steps in time, and all the chips' steps as levels of load."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tcogui.importers.utilisation.usage import Floats

# A wait of more than this many usual intervals means that a reading is missing.
_GAP = 1.75
_STEPS_AT_ONCE = 100_000
# Rising moments, and the share that holds from each. NaN is unknown.
Steps = tuple[Floats, Floats]


def usual_wait(waits: Floats) -> float:
    return float(np.partition(waits, middle := (len(waits) - 1) // 2)[middle])


def with_ends(steps: Steps, usual: float) -> Steps:
    """A reading lasts until the next; before a gap and at the end, as long as is usual."""
    moments, shares = steps
    last = np.append(np.flatnonzero(np.diff(moments) > _GAP * usual), len(moments) - 1)
    return np.insert(moments, last + 1, moments[last] + usual), np.insert(shares, last + 1, np.nan)


def load_levels(chips: Sequence[Steps]) -> tuple[Floats, Floats, Floats]:
    """How many chips' worth of work was done, how many chips were seen, and for how many seconds.

    It takes a stretch of time at once and merges like levels, so that a long log needs little room.
    """
    some = np.sort(np.concatenate([moments[::100] for moments, _ in chips]))
    end = max(moments[-1] for moments, _ in chips)
    edges = np.unique([*some[:: _STEPS_AT_ONCE // 100], end])
    found = [_stretch(chips, start, stop) for start, stop in pairwise(edges.tolist())]
    busy, seen, seconds = map(np.concatenate, zip(*found, strict=True))
    return busy, seen, seconds


def _stretch(chips: Sequence[Steps], start: float, stop: float) -> tuple[Floats, Floats, Floats]:
    times, before, after = [np.array([start])], [np.array([np.nan])], [np.array([np.nan])]
    for moments, shares in chips:
        first, last = moments.searchsorted(start, "right"), moments.searchsorted(stop)
        # With the step that is in force at the start.
        own = slice(max(first - 1, 0), last)
        if last:
            times.append(moments[own])
            after.append(shares[own])
            before += [before[0], shares[own][:-1]]
    moments, old, new = map(np.concatenate, (times, before, after))
    order = np.argsort(moments, kind="stable")
    seconds = np.diff(moments[order].clip(min=start), append=stop)
    lasting = seconds > 0
    busy = np.cumsum((np.fmax(new, 0) - np.fmax(old, 0))[order])[lasting].round(9).clip(min=0)
    seen = np.cumsum((np.isnan(old).view(np.int8) - np.isnan(new).view(np.int8))[order])[lasting]
    kinds, kind = np.unique((seen << 40) + (busy * 1e6).round().astype(int), return_inverse=True)
    lengths = np.bincount(kind, seconds[lasting]).astype(float)
    return np.bincount(kind, busy * seconds[lasting]) / lengths, (kinds >> 40) * 1.0, lengths
