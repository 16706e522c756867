"""The gap between two options at each end of each range, one range at a time."""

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
    # The second option's cost less the first's; infinite if only one of them is eligible.
    gap: float
    # The recommended option's lead over whichever other is cheapest here.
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
    first: str
    second: str
    gap: float  # at today's values
    swings: list[Swing]  # the widest first


def opening_pair(results: Results) -> tuple[str, str]:
    """The leader against the baseline or, if that leads or is ruled out, against the runner-up."""
    leader, *others = results.ranked()
    baseline = results.model.baseline
    return leader.id, (baseline if any(o is baseline for o in others) else others[0]).id


def tornado(
    results: Results, pair: tuple[str, str] | None = None, *, progress: Progress = unwatched
) -> Tornado | None:
    """None unless two options are eligible."""
    if len(results.ranked()) < 2:
        return None
    pair = pair or opening_pair(results)
    first, second = (results.number(results.model.options[o].totals.present_cost) for o in pair)

    def width(swing: Swing) -> float:
        gaps = (swing.low.gap, swing.high.gap, second - first)
        return max(gaps) - min(gaps)

    found = swings(results, results.scenario.uncertain, pair, progress=progress)
    return Tornado(*pair, second - first, sorted(found, key=width)[::-1])


def swings(
    results: Results,
    keys: Iterable[str],
    pair: tuple[str, str] | None = None,
    *,
    progress: Progress = unwatched,
) -> list[Swing]:
    """For those of the inputs that are uncertain and that some result depends on."""
    scenario, ids = results.scenario, list(results.model.options)
    groups = [unknown.keys for unknown in as_unknowns(results, keys)]
    best = [ids.index(option.id) for option in results.ranked()[:2]]
    if not best or not groups:
        return []
    compared = [ids.index(option) for option in pair] if pair else best
    variations = Variations(results)
    found: list[Swing] = []
    for start in range(0, len(groups), _SWINGS_AT_ONCE):
        progress(start / len(groups))
        batch, columns = groups[start : start + _SWINGS_AT_ONCE], {}
        for place, members in enumerate(batch):
            for key in members:
                columns[key] = np.full(2 * len(batch), float(value_at(scenario, key)))
                columns[key][2 * place : 2 * place + 2] = range_ends(scenario, key)
        costs = variations.costs(columns)
        gaps, leads = lead_of(costs[compared], [0]), lead_of(costs, best[:1])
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


def range_ends(scenario: Scenario, key: str) -> list[float]:
    spread, number = scenario.ranges[key], input_at(key)
    ends = np.array([spread.low, spread.high], dtype=float)
    whole = isinstance(number, Number) and number.whole
    return list(np.floor(ends + 0.5) if whole else ends)
