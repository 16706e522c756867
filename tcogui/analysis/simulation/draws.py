"""Values for the inputs that have a range: the same ones for a seed, however they are asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tcogui.model.results import Results
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, split_key, value_at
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
    members: dict[tuple[str, str], list[str]] = {}
    for key, spread in results.scenario.uncertain.items():
        if key in results.model.program.variables and spread.low != spread.high:
            members.setdefault((spread.group, "" if spread.group else key), []).append(key)
    return [Unknown(tuple(keys), group) for (group, _), keys in members.items()]


def draw_inputs(results: Results, seed: int, first: int, count: int) -> dict[str, Array]:
    """Draws `first` to `first + count - 1`, by key.

    An input without a range is among them if it must give way to one that has, as bands do.
    """
    drawn = {}
    for unknown in unknowns(results):
        quantiles = unknown.quantiles(seed, first, count)
        for key in unknown.keys:
            drawn[key] = _at_quantiles(results.scenario, key, quantiles)
    _balance_bands(results.scenario, drawn)
    _keep_order(results.scenario, drawn)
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


def _balance_bands(scenario: Scenario, drawn: dict[str, Array]) -> None:
    """The bands without a range share what is left. If nothing is, all are scaled alike."""
    bands = {f"bands.{band}": share for band, share in enumerate(scenario.bands)}
    if drawn.keys().isdisjoint(bands):
        return
    taken = sum(drawn[key] for key in bands if key in drawn)
    others = sum(share for key, share in bands.items() if key not in drawn)
    stretch = np.where(taken < 1, (1 - taken) / (others or 1), 1)
    for key, share in bands.items():
        drawn[key] = drawn.get(key, share * stretch) / (taken + others * stretch)


def _keep_order(scenario: Scenario, drawn: dict[str, Array]) -> None:
    def now(key: str) -> Array:
        return drawn[key] if key in drawn else np.asarray(value_at(scenario, key), dtype=float)

    for earlier, later in _ordered_pairs(scenario):
        if earlier in drawn or later in drawn:
            drawn[later] = np.maximum(now(earlier), now(later))
    for key in [key for key in drawn if split_key(key)[-3:] == ("tiers", "0", "threshold")]:
        drawn[key] = np.zeros_like(drawn[key])
    for option_id, option in scenario.options.items():
        start = f"options.{option_id}.migration.start"
        lives = [f"options.{option_id}.moves.{workload}.go_live" for workload in option.moves]
        if lives and not drawn.keys().isdisjoint([start, *lives]):
            last = np.max(np.broadcast_arrays(*map(now, lives)), axis=0)
            if start in drawn or _can_fall_below(scenario, lives, option.migration.start):
                drawn[start] = np.minimum(now(start), last)


def _can_fall_below(scenario: Scenario, keys: list[str], bound: float) -> bool:
    lows = (
        scenario.ranges[k].low if scenario.is_uncertain(k) else value_at(scenario, k) for k in keys
    )
    return all(low is not None and low < bound for low in lows)


def _ordered_pairs(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Inputs of which the second may not be less than the first."""
    for workload_id, workload in scenario.workloads.items():
        if workload.every_months is not None:
            key = f"workloads.{workload_id}"
            yield f"{key}.duration_months", f"{key}.every_months"
    costs = {f"costs.{cost_id}": cost for cost_id, cost in scenario.costs.items()}
    for option_id, option in scenario.options.items():
        for purchase_id in option.sell:
            yield f"purchases.{purchase_id}.in_service", f"options.{option_id}.sell.{purchase_id}"
        costs |= {f"options.{option_id}.costs.{row}": cost for row, cost in option.costs.items()}
    for key, cost in costs.items():
        yield from pairwise(f"{key}.tiers.{tier}.threshold" for tier in range(1, len(cost.tiers)))
