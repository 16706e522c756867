"""The lowest point of a grid, for a score that is cheap in batches and has steps and kinks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from math import ceil, prod

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
# Points × axes in, a score for each point out.
Score = Callable[[Numbers], Numbers]
# A gain of less than this is a tie, which the earlier point keeps.
LEAST_GAIN = 0.001
# More axes than this share the effort of so many, so that the time grows only in step with them.
_FEW_AXES = 12


@dataclass(frozen=True)
class SearchLimits:
    """The most points in each kind of batch."""

    whole: int  # a grid up to this size is tried in full
    line: int  # along one axis
    plane: int = 0  # over two axes, and in the coarse grid that gives a second start
    first_step: float = 1 / 8  # as a share of the longest axis
    swaps: bool = True  # between axes that are near each other, and not only neighbours
    together: int = 2  # up to this many axes step in every combination of up, down and still

    def shared_among(self, axes: int) -> "SearchLimits":
        if axes <= _FEW_AXES:
            return self
        line, plane = (ceil(most * _FEW_AXES / axes) for most in (self.line, self.plane))
        return replace(
            self, line=line and max(line, _FEW_AXES), plane=plane, together=min(self.together, 3)
        )


def minimise(
    score: Score, axes: Sequence[Numbers], start: Numbers, effort: SearchLimits
) -> Numbers:
    """Each axis lists its values in rising order. `start` is on the grid, and wins a tie."""
    if prod(map(len, axes)) <= effort.whole:
        points = np.vstack([start, grid(axes)])
        return np.array(points[first_lowest(score(points))])
    effort = effort.shared_among(len(axes))
    walks = [_Walk(score, axes, start, effort)]
    if (each := int(effort.plane ** (1 / len(axes)))) > 1:
        coarse = grid([thinned(axis, each) for axis in axes])
        walks += [_Walk(score, axes, coarse[at], effort) for at in score(coarse).argsort()[:2]]
    return walks[first_lowest(np.array([walk.descend() for walk in walks]))].point


def first_lowest(scores: Numbers) -> int:
    return int(np.argmax(scores <= scores.min() + LEAST_GAIN))


def grid(axes: Sequence[Numbers]) -> Numbers:
    return np.array(list(product(*axes)), dtype=float)


def thinned(axis: Numbers, most: int) -> Numbers:
    if len(axis) <= most:
        return axis
    return np.take(axis, np.linspace(0, len(axis) - 1, most).round().astype(int))


def rounded_up(axis: Numbers, wanted: Numbers) -> Numbers:
    return np.take(axis, np.searchsorted(axis, wanted), mode="clip")


def _rounded_down(axis: Numbers, wanted: Numbers) -> Numbers:
    return np.take(axis, np.searchsorted(axis, wanted, side="right") - 1, mode="clip")


class _Walk:
    def __init__(self, score: Score, axes: Sequence[Numbers], start: Numbers, effort: SearchLimits):
        self._score, self._axes, self._effort = score, axes, effort
        self._tried = {start.tobytes()}
        self.point, self._lowest = start, float(score(start[None, :])[0])

    def descend(self) -> float:
        while True:
            self._scan(1, self._effort.line)
            stepped = self._effort.together > 0 and self._step()
            if not (
                self._scan(2, self._effort.plane) or stepped or self._scan(1, self._effort.line)
            ):
                return self._lowest

    def _scan(self, width: int, most: int) -> bool:
        """Across the whole of one or two axes at a time, which jumps over humps."""
        improved, each = False, int(most ** (1 / width))
        for block in self._blocks(width) if each > 1 else ():
            values = grid([thinned(self._axes[at], each) for at in block])
            points = np.tile(self.point, (len(values), 1))
            points[:, block] = values
            improved |= self._try(points)
        return improved

    def _blocks(self, width: int) -> Iterator[tuple[int, ...]]:
        blocks = combinations(range(len(self._axes)), width)
        return (block for block in blocks if block[-1] - block[0] <= 3)

    def _step(self) -> bool:
        """Several axes at once, in ever shorter steps: one contract grows as another shrinks."""
        signs = _directions(len(self._axes), self._effort.together, self._effort.swaps)
        unit = min((np.diff(axis).min() for axis in self._axes if len(axis) > 1), default=1)
        longest = max(axis[-1] for axis in self._axes) / unit * self._effort.first_step
        step, improved = unit * 2 ** int(np.log2(max(1, longest))), False
        while step >= unit:
            points = self.point + signs * step
            for at, axis in enumerate(self._axes):
                up, down = rounded_up(axis, points[:, at]), _rounded_down(axis, points[:, at])
                points[:, at] = np.where(signs[:, at] > 0, up, down)
            if self._try(points):
                improved = True
            else:
                step /= 2
        return improved

    def _try(self, points: Numbers) -> bool:
        fresh = {key: point for point in points if (key := point.tobytes()) not in self._tried}
        if not fresh:
            return False
        self._tried.update(fresh)
        points = np.array(list(fresh.values()))
        scores = self._score(points)
        best = first_lowest(scores)
        if scores[best] >= self._lowest - LEAST_GAIN:
            return False
        self.point, self._lowest = points[best], float(scores[best])
        return True


@cache
def _directions(count: int, together: int, swaps: bool) -> Numbers:
    """Every swap between two near axes, and every combination within each run of neighbours."""
    width, single = min(count, together), np.eye(count)
    runs = grid([np.array([-1.0, 0, 1])] * width) @ np.array(
        [single[first : first + width] for first in range(count - width + 1)]
    )
    pairs = [
        each - single[max(0, at - _FEW_AXES) : at + _FEW_AXES + 1] for at, each in enumerate(single)
    ]
    return np.unique(np.vstack([*runs, *pairs] if swaps else [*runs]), axis=0)
