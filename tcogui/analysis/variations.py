"""The options' present costs under many sets of inputs at once."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcogui.formula import Program
from tcogui.model.results import Results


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
        values = self.program.run({**self._base.inputs, **changes}, self._base)
        count = max((np.size(column) for column in changes.values()), default=1)
        costs = np.empty((len(self.options), count))
        for row, option in zip(costs, self.options, strict=True):
            eligible = values.draws(option.eligibility.eligible)[:, 0] > 0
            row[:] = np.where(eligible, values.draws(option.totals.present_cost)[:, 0], np.inf)
        return costs
