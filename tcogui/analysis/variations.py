"""The options' present costs under many sets of inputs at once."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcogui.analysis.sampling import usable_cores
from tcogui.formula import Program
from tcogui.model.results import Results

# Large enough that NumPy, which lets other threads run, takes most of the time.
_CHUNK = 512


class Variations:
    """Evaluates only what the costs of some options need."""

    def __init__(self, results: Results, option_ids: Sequence[str] | None = None) -> None:
        model = results.model
        self.options = [model.options[option] for option in option_ids or model.options]
        lines = [x for o in self.options for x in (o.totals.present_cost, o.eligibility.eligible)]
        self.program = Program(lines, model.program.columns)
        self._base = self.program.run(results.values.inputs)

    def costs(self, changes: Mapping[str, ArrayLike]) -> NDArray[np.float64]:
        """Options × variations; infinite where an option is not eligible."""
        costs, eligible = self.outcomes(changes)
        return np.where(eligible, costs, np.inf)

    def outcomes(
        self, changes: Mapping[str, ArrayLike]
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Present costs, and whether each is eligible. Both are options × variations."""
        count = max((np.size(column) for column in changes.values()), default=1)
        costs = np.empty((len(self.options), count))
        eligible = np.empty(costs.shape, dtype=bool)

        def fill(part: slice) -> None:
            some = {k: np.ravel(c)[part] if np.size(c) > 1 else c for k, c in changes.items()}
            values = self.program.run({**self._base.inputs, **some}, self._base)
            for row, option in enumerate(self.options):
                costs[row, part] = values.draws(option.totals.present_cost)[:, 0]
                eligible[row, part] = values.draws(option.eligibility.eligible)[:, 0] > 0

        parts = [slice(first, first + _CHUNK) for first in range(0, count, _CHUNK)]
        if len(parts) == 1:
            fill(parts[0])
        else:
            with ThreadPoolExecutor(usable_cores()) as pool:
                list(pool.map(fill, parts))
        return costs, eligible


def lead_of(costs: NDArray[np.float64], ours: Sequence[int]) -> NDArray[np.float64]:
    """How much less the cheapest of some rows costs than the cheapest of the others.

    It is minus infinity where none of ours is eligible, and infinity where only ours are.
    """
    best = costs[list(ours)].min(axis=0, initial=np.inf)
    rival = np.delete(costs, list(ours), axis=0).min(axis=0, initial=np.inf)
    with np.errstate(invalid="ignore"):
        return np.where(np.isfinite(best), rival - best, -np.inf)
