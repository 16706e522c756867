"""Which options are worth costing where a scan looks closer."""

import numpy as np

from tcogui.analysis.sensitivity.scan import MARGIN, Numbers, moves_of, roughness_of

# Twice as wary as the scan, which only looks closer where the nearest rival is this near.
_MARGIN = 2 * MARGIN


class Contenders:
    """From a first, wide look at every option: who might lead between each two of its values."""

    def __init__(self, values: Numbers, costs: Numbers, leader: int) -> None:
        """`values` rise, and `costs` is options × values."""
        self._values = values
        with np.errstate(invalid="ignore"):
            behind = costs - costs[leader]
        nearest = np.minimum(behind[:, :-1], behind[:, 1:])
        # Where an option runs short of chips, its cost in between is not known.
        unknown = ~np.isfinite(behind[:, :-1] + behind[:, 1:])
        self._contends = unknown | (nearest <= _MARGIN * roughness_of(moves_of(behind)))
        behind[leader] = np.inf
        rivals, intervals = behind.argmin(axis=0), np.arange(len(values) - 1)
        self._contends[rivals[:-1], intervals] = self._contends[rivals[1:], intervals] = True

    def at(self, values: Numbers) -> list[int]:
        """The options' places, the leader's among them."""
        intervals = np.searchsorted(self._values[1:-1], values)
        places: list[int] = np.flatnonzero(self._contends[:, intervals].any(axis=1)).tolist()
        return places
