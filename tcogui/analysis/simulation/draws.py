"""Values for the inputs that have a range: the same ones for a seed, however they are asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from tcogui.model.results import Results
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.rules import mend_draws
from tcogui.scenario.schema import Scenario

Array = NDArray[np.float64]
_PERT_WEIGHT = 4
# Closer together at the ends, where a beta density is steepest.
_PERT_GRID = (1 - np.cos(np.linspace(0, np.pi, 2049))) / 2


@dataclass(frozen=True)
class Unknown:
    """One input with a range, or a group of them that moves together."""

    keys: tuple[str, ...]
    group: str

    def quantiles(self, seed: int, first: int, count: int) -> Array:
        # A stream of its own, by name, so that adding a range leaves the others' draws alone.
        name = f"{seed} group {self.group}" if self.group else f"{seed} input {self.keys[0]}"
        digest = blake2b(name.encode(errors="replace"), digest_size=16).digest()
        stream = np.random.PCG64(int.from_bytes(digest))
        return np.random.Generator(stream.advance(first)).random(count)


def unknowns(results: Results) -> list[Unknown]:
    """Ranges of no width, and those of inputs that no result uses, are left out."""
    ranges = results.scenario.uncertain
    return as_unknowns(results, (key for key in ranges if ranges[key].low != ranges[key].high))


def as_unknowns(results: Results, keys: Iterable[str]) -> list[Unknown]:
    """Those of the inputs that are uncertain and that some result depends on."""
    members: dict[tuple[str, str], list[str]] = {}
    for key in keys:
        if results.scenario.is_uncertain(key) and key in results.model.program.variables:
            group = results.scenario.ranges[key].group
            members.setdefault((group, "" if group else key), []).append(key)
    return [Unknown(tuple(own), group) for (group, _), own in members.items()]


def draw_inputs(results: Results, seed: int, first: int, count: int) -> dict[str, Array]:
    """Draws `first` to `first + count - 1`, by key.

    An input without a range is among them if it must give way to one that has, as bands do.
    """
    drawn = {}
    for unknown in unknowns(results):
        quantiles = unknown.quantiles(seed, first, count)
        for key in unknown.keys:
            drawn[key] = _at_quantiles(results.scenario, key, quantiles)
    mend_draws(results.scenario, drawn)
    return drawn


def _at_quantiles(scenario: Scenario, key: str, quantiles: Array) -> Array:
    spread, number = scenario.ranges[key], input_at(key)
    low, high = spread.low, spread.high
    assert low is not None and high is not None and isinstance(number, Number)
    peak = (value_at(scenario, key) - low) / (high - low)
    if spread.distribution == "uniform":
        shares = quantiles
    elif spread.distribution == "pert":
        shares = np.interp(quantiles, _pert_chances(peak), _PERT_GRID)
    else:
        rising, falling = np.sqrt(quantiles * peak), 1 - np.sqrt((1 - quantiles) * (1 - peak))
        shares = np.where(quantiles < peak, rising, falling)
    values: Array = np.minimum(low + (high - low) * shares, high)
    return np.floor(values + 0.5) if number.whole else values


@lru_cache(maxsize=256)
def _pert_chances(peak: float) -> Array:
    """The distribution function at each point of the grid."""
    middles = (_PERT_GRID[1:] + _PERT_GRID[:-1]) / 2
    density = middles ** (_PERT_WEIGHT * peak) * (1 - middles) ** (_PERT_WEIGHT * (1 - peak))
    area: Array = np.concatenate([[0], np.cumsum(density * np.diff(_PERT_GRID))])
    return area / float(area[-1])
