"""How far the answer relies on each figure, and how well each is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.decision.unconfirmed import prices_paid_today
from tcogui.analysis.sensitivity.tornado import range_ends
from tcogui.analysis.simulation.draws import unknowns
from tcogui.analysis.variations import Variations
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import Style
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.declare import Number, Role
from tcogui.scenario.keys import input_at, split_key
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.roles import option_of, role_of
from tcogui.scenario.schema import Scenario

# A figure without a range is tried this much lower and higher.
NUDGE = 0.1
_MOST_RIVALS = 4


class Basis(Enum):
    MEASURED = "measured"
    QUOTED = "quoted"
    LISTED = "listed"
    ASSUMED = "assumed"
    NOT_STATED = "not stated"


_BASES = {"measured": Basis.MEASURED, "quoted": Basis.QUOTED, "published": Basis.LISTED}


@dataclass(frozen=True)
class Reliance:
    """On one figure, or on a group that moves together."""

    keys: tuple[str, ...]
    # How far it moves the leader's margin over a rival that matters; with no rival, its cost.
    swing: float
    could_reverse: bool
    # Those of the keys that are not yet known to hold for this company.
    in_doubt: tuple[str, ...]


@dataclass(frozen=True)
class Reliances:
    each: list[Reliance]  # the weightiest first
    # Whether the figures in doubt could change the winner, alone or together.
    could_reverse: bool


def basis_of(scenario: Scenario, key: str) -> Basis:
    source = scenario.sources.get(key, Source())
    if source.basis is None and source.confirmed:
        return Basis.NOT_STATED
    return _BASES.get(source.basis or "", Basis.ASSUMED)


def reliances(results: Results, *, progress: Progress = unwatched) -> Reliances:
    """Each figure is tried at the ends of its range or, without one, a tenth either way."""
    scenario, paid_today = results.scenario, prices_paid_today(results.scenario)
    tried = list(_try_each(results, progress)) if results.recommended else []
    if not tried:
        return Reliances([], False)
    rivals, margins = _contenders(results)[1:], np.array([margins for _, margins in tried])
    entered, falls = margins[0, :, 0], margins[:, :, 0] - margins.min(axis=2)
    doubts = [tuple(k for k in keys if _in_doubt(scenario, k, paid_today)) for keys, _ in tried]
    # Errors that are independent add up as squares: they do not all fall the same way.
    left = entered - np.linalg.norm(falls[[bool(keys) for keys in doubts]], axis=0)
    # The baseline, which the saving is measured from, and the rival likeliest to take the lead.
    matters = np.array([o is results.model.baseline for o in rivals or results.ranked()])
    matters[left.argmin()] = True
    overtakes = (margins.min(axis=2) < -HALF_CENT) & bool(rivals)
    swings = np.ptp(margins, axis=2).max(axis=1, where=matters | overtakes, initial=0)
    reverses = overtakes.any(axis=1)
    found = [
        Reliance(keys, float(swings[at]), bool(reverses[at]), doubts[at])
        for at, (keys, _) in enumerate(tried)
        if HALF_CENT < swings[at] < np.inf
    ]
    could_reverse = bool(rivals and left.min() < -HALF_CENT)
    return Reliances(sorted(found, key=lambda each: -each.swing), could_reverse)


def _contenders(results: Results) -> list[OptionLines]:
    """The leader, its nearest rivals and the baseline. The work grows with the square of their number."""
    ranked, baseline = results.ranked(), results.model.baseline
    return [o for place, o in enumerate(ranked) if place <= _MOST_RIVALS or o is baseline]


def _try_each(
    results: Results, progress: Progress
) -> Iterator[tuple[tuple[str, ...], NDArray[np.float64]]]:
    """Keys, with the margin over each rival as entered, at their low and at their high."""
    variations = Variations(results, [option.id for option in _contenders(results)])
    trials, entered = _trials(results, variations.keys), _margins(variations.outcomes({})[0])
    for trial, (costs, eligible) in zip(
        trials, variations.in_turn(trials, 2, progress), strict=True
    ):
        margins = _margins(costs)
        if len(costs) > 1:
            # A leader that runs short loses its lead, and a rival that does gains nothing.
            margins = np.where(eligible[1:], margins, np.maximum(margins, entered))
            margins = np.where(eligible[0], margins, np.minimum(margins, -1))
        yield tuple(trial), np.hstack([entered, margins])


def _margins(costs: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each rival's cost less the leader's, which is the first row; alone, that row."""
    return costs[1:] - costs[0] if len(costs) > 1 else costs


def _in_doubt(scenario: Scenario, key: str, paid_today: set[str]) -> bool:
    basis = basis_of(scenario, key)
    if not scenario.sources.get(key, Source()).confirmed:
        return True
    if basis is Basis.LISTED:
        # A list price is a fact, but it may not be what the company pays.
        return scenario.is_uncertain(key) or key in paid_today
    return basis in (Basis.ASSUMED, Basis.NOT_STATED)


def _trials(results: Results, keys: list[str]) -> list[dict[str, list[float]]]:
    scenario = results.scenario
    trials = [{key: range_ends(scenario, key) for key in each.keys} for each in unknowns(results)]
    # A figure that several options repeat, such as a salary, is wrong in all of them or in none.
    alike: dict[object, dict[str, list[float]]] = {}
    for key in keys:
        number, value = input_at(key), float(results.values.inputs[key])
        if key in scenario.ranges or not isinstance(number, Number) or not value:
            continue
        if _is_a_fact(scenario, key, number, value):
            ends = (value * (1 - NUDGE), value * (1 + NUDGE))
            same = (*split_key(key)[2:], value) if option_of(key) else key
            alike.setdefault(same, {})[key] = [end if number.allows(end) else value for end in ends]
    return [*trials, *alike.values()]


def _is_yardstick(scenario: Scenario, key: str) -> bool:
    """Where speeds are multiples of that of today's chip, its own is so by definition."""
    _, workload_id, _, chip = split_key(key)
    workload = scenario.workloads[workload_id]
    return workload.kind == "usage" and scenario.offers[workload.runs_on or ""].accelerator == chip


def _is_a_fact(scenario: Scenario, key: str, number: Number, value: float) -> bool:
    """Not a size, a date or a convention, which are chosen, nor a share that is left at 100%."""
    role = role_of(key)
    if number.whole or role is Role.BAND or (role is Role.SPEED and _is_yardstick(scenario, key)):
        return False
    in_use = role is not None and value != number.maximum
    return key in scenario.sources or in_use or number.style in (Style.MONEY, Style.PRICE)
