"""The recommendation's lead at each end of each range, one range at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tcogui.analysis.simulation.draws import as_unknowns
from tcogui.analysis.variations import Variations, lead_of
from tcogui.common.progress import Progress, unwatched
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.schema import Scenario

_SWINGS_AT_ONCE = 64


@dataclass(frozen=True)
class End:
    values: tuple[float, ...]  # one for each of the swing's keys
    costs: tuple[float, ...]  # one for each option; infinite if it is not eligible
    # The runner-up's cost less the leader's; infinite if only one of them is eligible.
    gap: float
    # The same against whichever other option is cheapest here.
    lead: float
    winner: str | None


@dataclass(frozen=True)
class Swing:
    """One input, or a group: those are tried together, or they would seem to matter more."""

    keys: tuple[str, ...]
    low: End
    high: End

    @property
    def reverses(self) -> bool:
        return min(self.low.lead, self.high.lead) < -HALF_CENT


@dataclass(frozen=True)
class Tornado:
    leader: str
    runner_up: str
    gap: float  # at today's values
    swings: list[Swing]  # the widest first


def tornado(results: Results, *, progress: Progress = unwatched) -> Tornado | None:
    """None unless two options are eligible."""
    if len(ranked := results.ranked()) < 2:
        return None
    first, second = (results.number(option.totals.present_cost) for option in ranked[:2])

    def width(swing: Swing) -> float:
        gaps = (swing.low.gap, swing.high.gap, second - first)
        return max(gaps) - min(gaps)

    found = swings(results, results.scenario.uncertain, progress=progress)
    return Tornado(ranked[0].id, ranked[1].id, second - first, sorted(found, key=width)[::-1])


def swings(results: Results, keys: Iterable[str], *, progress: Progress = unwatched) -> list[Swing]:
    """For those of the inputs that are uncertain and that some result depends on."""
    scenario, ids = results.scenario, list(results.model.options)
    groups = [unknown.keys for unknown in as_unknowns(results, keys)]
    best = [ids.index(option.id) for option in results.ranked()[:2]]
    if not best or not groups:
        return []
    variations = Variations(results)
    found: list[Swing] = []
    for start in range(0, len(groups), _SWINGS_AT_ONCE):
        progress(start / len(groups))
        batch, columns = groups[start : start + _SWINGS_AT_ONCE], {}
        for place, members in enumerate(batch):
            for key in members:
                columns[key] = np.full(2 * len(batch), float(value_at(scenario, key)))
                columns[key][2 * place : 2 * place + 2] = _ends(scenario, key)
        costs = variations.costs(columns)
        gaps, leads = lead_of(costs[best], [0]), lead_of(costs, best[:1])
        winners = np.where(leads >= -HALF_CENT, best[0], costs.argmin(axis=0))
        ends = [
            End(
                tuple(float(columns[key][at]) for key in batch[at // 2]),
                tuple(costs[:, at].tolist()),
                float(gaps[at]),
                float(leads[at]),
                ids[winner] if np.isfinite(costs[winner, at]) else None,
            )
            for at, winner in enumerate(winners)
        ]
        found += map(Swing, batch, ends[::2], ends[1::2])
    return found


def _ends(scenario: Scenario, key: str) -> list[float]:
    spread, number = scenario.ranges[key], input_at(key)
    ends = np.array([spread.low, spread.high], dtype=float)
    whole = isinstance(number, Number) and number.whole
    return list(np.floor(ends + 0.5) if whole else ends)
