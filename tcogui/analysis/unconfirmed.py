"""The figures that tcogui filled in, ordered by how much they matter."""

from dataclasses import dataclass

import numpy as np

from tcogui.analysis.variations import Variations
from tcogui.model.results import Results
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class Doubt:
    key: str
    # How far the leader's margin moves between the ends of the figure's range.
    swing: float = 0
    could_reverse: bool = False


def unconfirmed_keys(scenario: Scenario) -> list[str]:
    return [
        key
        for key, source in scenario.sources.items()
        if not source.confirmed and value_at(scenario, key) is not None
    ]


def doubts(results: Results) -> list[Doubt]:
    """The unconfirmed figures, the one that moves the answer most first."""
    scenario, leader = results.scenario, results.recommended
    keys = unconfirmed_keys(scenario)
    ranged = [key for key in keys if key in scenario.ranges and key in results.model.variables]
    if leader is None or not ranged:
        return [Doubt(key) for key in keys]
    columns = {key: np.full(2 * len(ranged), float(value_at(scenario, key))) for key in ranged}
    for place, key in enumerate(ranged):
        # Figures that move together are tried together, or they would seem to matter more.
        group = scenario.ranges[key].group
        for moved in (
            k for k in ranged if k == key or (group and scenario.ranges[k].group == group)
        ):
            columns[moved][2 * place : 2 * place + 2] = _ends(scenario, moved)
    costs = Variations(results).costs(columns)
    lead = list(results.model.options).index(leader.id)
    rivals = np.delete(costs, lead, axis=0).min(axis=0, initial=np.inf)
    with np.errstate(invalid="ignore"):
        margins = np.where(np.isfinite(rivals), rivals - costs[lead], costs[lead]).reshape(-1, 2)
        swings = np.nan_to_num(np.abs(margins[:, 1] - margins[:, 0]), posinf=0)
    found = {
        key: Doubt(key, float(swing), bool(ends.min() < 0))
        for key, swing, ends in zip(ranged, swings, margins, strict=True)
    }
    ranked = sorted((found.get(key, Doubt(key)) for key in keys), key=lambda doubt: -doubt.swing)
    # A group is asked about once before any of its other figures.
    seen: set[str] = set()
    first: list[Doubt] = []
    again: list[Doubt] = []
    for doubt in ranked:
        group = scenario.ranges[doubt.key].group if doubt.key in found else ""
        (again if group and group in seen else first).append(doubt)
        seen.add(group)
    return first + again


def _ends(scenario: Scenario, key: str) -> list[float]:
    spread, number = scenario.ranges[key], input_at(key)
    ends = np.array([spread.low, spread.high], dtype=float)
    whole = isinstance(number, Number) and number.whole
    return list(np.floor(ends + 0.5) if whole else ends)
