"""Where a gap in cost changes sign as one number moves.

Whole nodes and whole months make the gap a staircase, often with teeth. A root finder would take a
step for a root, and stop at any crossing, so this scans outward and then looks closer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.rules import Rule, rules_by_input
from tcogui.scenario.schema import Scenario

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]
Gap = Callable[[Numbers], Numbers]
_AT_ONCE = 256  # values in one evaluation, which bounds the memory
_CUTS = np.linspace(0, 1, 9)[1:-1, None]
# A gap within so many times its own ups and downs of a level may pass it unseen.
MARGIN = 1.5
_MOST_ROUNDS = 24


@dataclass(frozen=True)
class Span:
    """The values to search, both ends included."""

    low: float
    today: float
    high: float
    whole: bool = False

    @property
    def scale(self) -> float:
        """The distance within which values are tried at even steps."""
        return abs(self.today) or 1.0


@dataclass(frozen=True)
class ScanSteps:
    steps: int  # even steps on each side of today's value
    closer: int  # intervals to divide in each round
    precision: float  # relative
    # At first one even step in so many is tried. The rest are, where the gap is near a level.
    stride: int = 1
    # Past the first crossing each way, it only matters whether there is another.
    first_only: bool = False
    narrowest_tooth: float | None = None  # relative; the root of the precision unless given


class Spans:
    """How far each of a scenario's numbers may be moved."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._rules = scenario, rules_by_input(scenario)

    def allowed(self, key: str, low: float = -np.inf, high: float = np.inf) -> Span:
        """The values between `low` and `high` that the input's bounds and the rules allow."""
        number, today = input_at(key), float(value_at(self._scenario, key))
        assert isinstance(number, Number)
        low = min(today, max(low, number.minimum + 1e-9 * number.above_minimum))
        high = max(today, min(high, number.maximum - 1e-9 * number.below_maximum))
        if number.whole:
            low, high = float(np.ceil(low)), float(np.floor(high))
        span = Span(low, today, high, number.whole)
        reach = partial(_reach, self._scenario, self._rules.get(key, []), key, span)
        return replace(span, low=reach(low), high=reach(high))

    def plausible(self, key: str) -> Span:
        """What the input's declaration finds worth searching, and all of its range."""
        scenario = self._scenario
        number, spread = input_at(key), scenario.ranges.get(key)
        assert isinstance(number, Number)
        ends = [*number.plausible(value_at(scenario, key), scenario.finance.horizon_months or 1)]
        ends += (end for end in (spread.low, spread.high) if end is not None) if spread else ()
        return self.allowed(key, min(ends), max(ends))


def _reach(scenario: Scenario, rules: list[Rule], key: str, span: Span, end: float) -> float:
    """Each rule sets a floor or a ceiling, such as no go-live before the work starts."""

    def allowed(value: float) -> bool:
        return not any(rule.is_broken(scenario, {key: value}) for rule in rules)

    if allowed(end):
        return end
    good, bad = span.today, end
    while abs(bad - good) > (1 if span.whole else 1e-7 * max(span.scale, abs(good))):
        middle = (good + bad) // 2 if span.whole else (good + bad) / 2
        good, bad = (middle, bad) if allowed(middle) else (good, middle)
    return good


def scan(
    gap: Gap, span: Span, levels: Sequence[float], effort: ScanSteps
) -> tuple[Numbers, Numbers]:
    """Values in rising order and their gaps, closest together where the gap passes a level."""
    values, gaps = np.empty(0), np.empty(0)
    even = np.unique(_first_values(span, effort.steps))
    stride = 1 if span.whole else effort.stride
    fresh = np.append(even[::stride], [span.today, span.high])
    for _ in range(_MOST_ROUNDS):
        untried = set((np.round(fresh) if span.whole else fresh).tolist()) - set(values.tolist())
        if not untried:
            break
        fresh = np.array(sorted(untried))
        found = [gap(fresh[at : at + _AT_ONCE]) for at in range(0, fresh.size, _AT_ONCE)]
        values, gaps = np.concatenate([values, fresh]), np.concatenate([gaps, *found])
        order = np.argsort(values)
        values, gaps = values[order], gaps[order]
        fresh = _next_values(values, gaps, even, span, levels, effort)
    return values, gaps


def _first_values(span: Span, steps: int) -> Numbers:
    if span.whole and span.high - span.low <= 8 * steps:
        return np.arange(span.low, span.high + 1)
    parts = [np.array([span.low, span.today, span.high])]
    for end in (span.low, span.high):
        room, sign = abs(end - span.today), np.sign(end - span.today)
        if room > span.scale:
            parts.append(span.today + sign * np.linspace(0, span.scale, steps + 1))
            parts.append(span.today + sign * np.geomspace(span.scale, room, steps)[:-1])
        elif room:
            parts.append(np.linspace(span.today, end, steps + 1))
    values: Numbers = np.clip(np.concatenate(parts), span.low, span.high)
    return values


def _next_values(
    values: Numbers,
    gaps: Numbers,
    even: Numbers,
    span: Span,
    levels: Sequence[float],
    effort: ScanSteps,
) -> Numbers:
    """In the intervals that pass a level, and in those that may hide a tooth that does."""
    starts, widths = values[:-1], np.diff(values)
    if not widths.size:
        return np.empty(0)
    sides = np.searchsorted(levels, gaps)
    passes = sides[:-1] != sides[1:]
    moves = moves_of(gaps)
    roughness = roughness_of(moves)
    nearness = np.minimum(np.abs(gaps[:-1]), np.abs(gaps[1:]))
    suspect = passes | (nearness < MARGIN * roughness)
    if effort.first_only:
        suspect &= _until_the_second(passes, starts >= span.today)
    if not suspect.any():
        return np.empty(0)
    within = np.searchsorted(values, even, side="right") - 1
    skipped = even[np.append(suspect, False)[within] & (values[within] != even)]
    if skipped.size and not span.whole:
        return np.array(skipped)
    size = np.maximum(np.abs(values[1:]), span.scale * 1e-3)
    wide = widths > (1 if span.whole else effort.precision * size)
    wide &= suspect & ~np.isnan(gaps[:-1]) & ~np.isnan(gaps[1:])
    close = (
        (nearness < roughness)
        & ~passes
        & (widths > (effort.narrowest_tooth or effort.precision**0.5) * size)
    )
    distance = np.abs(starts + widths / 2 - span.today)
    chosen = []
    for side in (starts < span.today, starts >= span.today):
        for kind in (passes, close):
            at = np.flatnonzero(wide & side & kind)
            chosen.append(at[np.argsort(distance[at])][: effort.closer])
    at = np.concatenate(chosen)
    fresh: list[Numbers] = [(starts[at] + widths[at] * _CUTS).ravel()]
    # Where the gap runs straight, as it does with a price, this finds the crossing at once.
    at = at[passes[at] & (moves[at] > 0)]
    level = np.take(levels, np.minimum(sides[at], sides[at + 1]))
    crossing = starts[at] + widths[at] * np.abs(gaps[at] - level) / moves[at]
    for way in (-0.4, 0.4):
        beside = crossing + way * effort.precision * size[at]
        fresh.append(np.clip(beside, starts[at], values[at + 1]))
    return np.concatenate(fresh)


def moves_of(gaps: Numbers) -> Numbers:
    """How far the gap moves in each interval along the last axis, or 0 if that is not known."""
    with np.errstate(invalid="ignore"):
        moves = np.abs(gaps[..., 1:] - gaps[..., :-1])
    return np.where(np.isfinite(moves), moves, 0)


def roughness_of(moves: Numbers) -> Numbers:
    """For each interval: the most that the gap moves in it, or beside it."""
    roughness = moves.copy()
    np.maximum(roughness[..., 1:], moves[..., :-1], out=roughness[..., 1:])
    np.maximum(roughness[..., :-1], moves[..., 1:], out=roughness[..., :-1])
    return roughness


def _until_the_second(passes: Flags, above: Flags) -> Flags:
    """Each way: the intervals up to the first crossing, and those after it unless there is a second."""
    wanted = np.ones_like(passes)
    for onward in (np.flatnonzero(above), np.flatnonzero(~above)[::-1]):
        if (crossings := np.flatnonzero(passes[onward])).size > 1:
            wanted[onward[crossings[0] + 1 :]] = False
    return wanted


@dataclass(frozen=True)
class Edge:
    """The first place, going one way from today's value, at which something stops being so."""

    last: float  # at which it is still so
    first: float  # at which it is not
    comes_back: bool


def edge_of(values: Numbers, holds: Flags, today: float, way: int) -> Edge | None:
    """`way` is 1 for up and -1 for down."""
    onward = np.flatnonzero((values - today) * way >= 0)[::way]
    fails = np.flatnonzero(~holds[onward[1:]]) + 1
    if not fails.size:
        return None
    at = fails[0]
    return Edge(
        float(values[onward[at - 1]]), float(values[onward[at]]), bool(holds[onward[at:]].any())
    )


def rounded(value: float, digits: int, way: int) -> float:
    """To so many significant digits, up if `way` is 1 and down if it is -1."""
    exact = Decimal(f"{value:.15g}")
    step = Decimal(1).scaleb(exact.adjusted() - digits + 1)
    return float(exact.quantize(step, ROUND_CEILING if way > 0 else ROUND_FLOOR))
