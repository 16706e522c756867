"""The winner over a grid of two inputs, with all the others as they stand."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.cores import Team
from tcogui.analysis.sensitivity.shared_figures import sharing
from tcogui.analysis.variations import Variations
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.formula import Style
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.checks import find_problems
from tcogui.scenario.declare import Number, Role
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import input_at, inputs_in_use, value_at
from tcogui.scenario.roles import role_of
from tcogui.scenario.schema import Scenario

Floats = NDArray[np.float64]

NONE_ELIGIBLE, INCONSISTENT = -1, -2
_COLUMNS, _ROWS, _CHUNK = 61, 41, 256
# Without ranges, the map opens on what is usually in doubt, not on the hours in a month.
_USUAL_AXES = (Role.SPEED, Role.GROWTH, Role.TREND, Role.DELAY, Role.PRICE)
# How far an input that is 0 is taken, since no share of 0 is a span.
_FROM_ZERO = {Style.PERCENT: 0.5, Style.MONEY: 1e6, Style.PRICE: 1.0}


@dataclass(frozen=True)
class MapAxis:
    key: str
    values: Floats
    today: float
    from_range: bool
    moved: list[str]  # the key, and any others that hold the same figure

    def position(self, value: float) -> float:
        """Where a value lies among `values`, counted from 0."""
        return float(np.interp(value, self.values, np.arange(len(self.values))))


@dataclass(frozen=True)
class WinnerMap:
    across: MapAxis
    up: MapAxis
    # Options × across × up; infinite where an option is not eligible.
    costs: Floats
    # Across × up: an option's place from 0, NONE_ELIGIBLE or INCONSISTENT.
    winners: NDArray[np.intp]


def mappable_inputs(results: Results) -> list[str]:
    """The numbers that some result depends on. A band cannot change alone."""
    live = results.model.program.variables
    inputs = inputs_in_use(results.scenario)
    return [key for key, _, _ in inputs if key in live and role_of(key) is not Role.BAND]


def axis_of(scenario: Scenario, key: str, points: int) -> MapAxis:
    """The input's range or, without one, a stretch around its value within its bounds."""
    number, today, spread = input_at(key), value_at(scenario, key), scenario.ranges.get(key)
    assert isinstance(number, Number)
    ends = (spread.low or 0, spread.high or 0) if spread else (0, 0)
    from_range = ends[1] - ends[0] >= (1 if number.whole else 1e-9)
    values = np.linspace(*(ends if from_range else _around(scenario, key, number)), points)
    if number.whole:
        values = np.unique(np.floor(values + 0.5))
    else:
        # 0.30000000000000004 is 0.3.
        values = np.array([float(f"{value:.14g}") for value in values])
    return MapAxis(key, values, today, from_range, sharing(scenario, key))


def _around(scenario: Scenario, key: str, number: Number) -> tuple[float, float]:
    today = value_at(scenario, key)
    reach, least = abs(today) / 2, number.minimum
    if number.style is Style.MONTH:
        reach, least = 12, max(least, 1) if today >= 1 else least
    elif number.unit == "months":
        reach = max(reach, 12)
    elif number.style is Style.PERCENT:
        reach = max(abs(today), number.typical or 0.3)
        if number.role in (Role.GROWTH, Role.COST_GROWTH):
            reach, least = max(today, 0.5), min(today - 0.1, -0.3)
    elif not today:
        reach = number.typical or _FROM_ZERO.get(number.style, 10)
    if number.whole:
        reach = max(reach, 4)
    low, high = max(today - reach, least), min(today + reach, number.maximum)
    # An open bound cannot be reached, so the span stops halfway to it.
    if not number.allows(low):
        low = (today + number.minimum) / 2
    if not number.allows(high):
        high = (today + number.maximum) / 2
    return low, high


def two_that_matter(results: Results, *, progress: Progress = unwatched) -> list[str]:
    """Inputs that reverse the answer come first, those with a range before the others."""
    scenario, keys = results.scenario, mappable_inputs(results)
    likely = [k for k in keys if scenario.is_uncertain(k) or role_of(k) in _USUAL_AXES]
    keys = likely if len(likely) >= 2 else keys
    axes = (axis_of(scenario, key, 3) for key in keys)
    ends = [dict.fromkeys(axis.moved, axis.values) for axis in axes]
    leader = results.options.index(results.recommended or results.model.baseline)
    scores = {}
    variations = Variations(results, varied=[key for each in ends for key in each])
    for key, costs in zip(keys, Team(variations.costs).map(ends, progress), strict=True):
        others = np.delete(costs, leader, axis=0).min(axis=0, initial=np.inf)
        with np.errstate(invalid="ignore"):
            leads = np.where(np.isfinite(others), others, 0) - costs[leader]
        finite = leads[np.isfinite(leads)]
        swing = float(np.ptp(finite)) if finite.size else 0
        reverses = bool((others < costs[leader] - HALF_CENT).any())
        scores[key] = (swing > HALF_CENT or reverses, reverses, scenario.is_uncertain(key), swing)
    first, *rest = sorted(scores, key=scores.__getitem__, reverse=True)
    # Two prices, or two speeds, tell less than one of each.
    unlike = [k for k in rest if scores[k][0] and input_at(k).label != input_at(first).label]
    return [first, (unlike or rest)[0]]


def winner_map(
    results: Results, across_key: str, up_key: str, *, progress: Progress = unwatched
) -> WinnerMap:
    scenario = results.scenario
    across, up = axis_of(scenario, across_key, _COLUMNS), axis_of(scenario, up_key, _ROWS)
    xs, ys = (grid.ravel() for grid in np.meshgrid(across.values, up.values, indexing="ij"))
    parts = (slice(start, start + _CHUNK) for start in range(0, xs.size, _CHUNK))
    points = [_changes(across, xs[part], up, ys[part]) for part in parts]
    variations = Variations(results, kept=(across_key, up_key))
    chunks = Team(variations.costs).map(points, part_of(progress, 0, 0.6))
    costs = np.concatenate(chunks, axis=1).reshape(-1, across.values.size, up.values.size)
    costs[np.isnan(costs)] = np.inf
    lowest = costs.min(axis=0)
    tied, baseline = costs <= lowest + HALF_CENT, results.options.index(results.model.baseline)
    winners = np.where(tied[baseline], baseline, tied.argmax(axis=0))
    winners[~np.isfinite(lowest)] = NONE_ELIGIBLE
    winners[~_consistent(scenario, across, up, part_of(progress, 0.6, 1))] = INCONSISTENT
    return WinnerMap(across, up, costs, winners)


def _changes(across: MapAxis, x: Any, up: MapAxis, y: Any) -> dict[str, Any]:
    """If both axes hold one figure, each still moves its own option's."""
    return dict.fromkeys(across.moved, x) | dict.fromkeys(up.moved, y) | {across.key: x}


def _consistent(
    scenario: Scenario, across: MapAxis, up: MapAxis, progress: Progress
) -> NDArray[np.bool_]:
    """Where the scenario would have results: not with a go-live before the work starts, say."""
    xs, ys = across.values, up.values

    def allowed(x: float, y: float) -> bool:
        return not find_problems(with_values(scenario, _changes(across, x, up, y)))

    # The checks are inequalities, so what passes at the four corners passes between them.
    if all(allowed(x, y) for x in xs[[0, -1]] for y in ys[[0, -1]]):
        return np.ones((xs.size, ys.size), dtype=bool)
    columns = []
    for done, x in enumerate(xs):
        progress(done / xs.size)
        if allowed(x, ys[0]) and allowed(x, ys[-1]):
            columns.append([True] * ys.size)
        else:
            columns.append([allowed(x, y) for y in ys])
    return np.array(columns)
