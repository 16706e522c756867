"""The options' present costs under many sets of inputs at once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcogui.common.progress import Progress
from tcogui.formula.batch import Batch, Buffers
from tcogui.formula.sweep import Sweep
from tcogui.model.later_deals import adapting
from tcogui.model.results import Results

_VARIATIONS_AT_ONCE = 256


class Variations:
    """Evaluates only what the costs of some options need."""

    def __init__(
        self,
        results: Results,
        option_ids: Sequence[str] | None = None,
        kept: Sequence[str] = (),
        varied: Sequence[str] = (),
    ) -> None:
        """A later deal follows what is varied, unless its own size is varied or its key is in `kept`.

        If the inputs that will be `varied` are known, the work is planned once for all of them.
        """
        self._made_from, model = (results, option_ids, kept, varied), results.model
        self.options = [model.options[option] for option in option_ids or model.options]
        lines = [x for o in self.options for x in (o.totals.present_cost, o.eligibility.eligible)]
        self._lines = lines
        self._base = adapting(results, lines, kept)
        # Without the figures that only stand for the scenario as entered.
        self.keys = [k for k in self._base.program.reaching(lines) if k in results.values.inputs]
        self._varied = tuple(varied)
        self._sweep = lru_cache(maxsize=1)(self._plan)

    def __reduce__(self) -> tuple[Any, ...]:
        return Variations, self._made_from

    def costs(
        self, changes: Mapping[str, ArrayLike], only: Sequence[int] | None = None
    ) -> NDArray[np.float64]:
        """Options × variations; infinite where an option is not eligible, or not among `only`."""
        costs, eligible = self.outcomes(changes, only)
        return np.where(eligible, costs, np.inf)

    def outcomes(
        self, changes: Mapping[str, ArrayLike], only: Sequence[int] | None = None
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Present costs, and whether each is eligible. Both are options × variations."""
        count = max((np.size(column) for column in changes.values()), default=1)
        found = np.zeros((len(self._lines), count))
        rows = None if only is None else [2 * place + part for place in only for part in (0, 1)]
        each = self._sweep(self._varied or tuple(changes)).run(changes, rows)
        for row, values in zip(rows or range(len(found)), each, strict=True):
            found[row] = values[0]
        return found[::2], found[1::2] > 0

    def _plan(self, keys: tuple[str, ...]) -> Sweep:
        return Sweep(Batch(self._base, keys, self._lines))

    def in_turn(
        self, trials: Sequence[Mapping[str, ArrayLike]], count: int, progress: Progress
    ) -> Iterator[tuple[NDArray[np.float64], NDArray[np.bool_]]]:
        """The outcomes of each trial, which gives a few inputs `count` values and leaves the rest.

        Memory stays small, however many trials there are.
        """
        at_once = _VARIATIONS_AT_ONCE // count
        for start in range(0, len(trials), at_once):
            progress(start / len(trials))
            batch, columns = trials[start : start + at_once], {}
            width = count * len(batch)
            for place, trial in enumerate(batch):
                for key, values in trial.items():
                    if key not in columns:
                        columns[key] = np.full(width, self._base.inputs[key], float)
                    columns[key][count * place : count * (place + 1)] = values
            buffers = Buffers(Batch(self._base, columns, self._lines), width)
            found = np.concatenate(buffers.run(columns, slice(0, width)), dtype=float)
            for part in np.hsplit(found, len(batch)):
                yield part[::2], part[1::2] > 0


def lead_of(costs: NDArray[np.float64], ours: Sequence[int]) -> NDArray[np.float64]:
    """How much less the cheapest of some rows costs than the cheapest of the others.

    It is minus infinity where none of ours is eligible, and infinity where only ours are.
    """
    best = costs[list(ours)].min(axis=0, initial=np.inf)
    rival = np.delete(costs, list(ours), axis=0).min(axis=0, initial=np.inf)
    with np.errstate(invalid="ignore"):
        return np.where(np.isfinite(best), rival - best, -np.inf)
