"""Where a gap in cost changes sign as one number moves.

Whole nodes and whole months make the gap a staircase, often with teeth. A root finder would take a
step for a root, and stop at any crossing, so this scans outward and then looks closer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import numpy as np
from numpy.typing import NDArray

from tcogui.common.errors import InputError
from tcogui.scenario.checks import find_problems
from tcogui.scenario.declare import Number
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.schema import Scenario

Numbers = NDArray[np.float64]
Gap = Callable[[Numbers], Numbers]
_AT_ONCE = 256  # values in one evaluation, which bounds the memory
_PARTS = 8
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


def span_of(scenario: Scenario, key: str, low: float = -np.inf, high: float = np.inf) -> Span:
    """The values between `low` and `high` that the input's bounds and the checks allow."""
    number, today = input_at(key), float(value_at(scenario, key))
    assert isinstance(number, Number)
    low = min(today, max(low, number.minimum + 1e-9 * number.above_minimum))
    high = max(today, min(high, number.maximum - 1e-9 * number.below_maximum))
    if number.whole:
        low, high = float(np.ceil(low)), float(np.floor(high))
    span = Span(low, today, high, number.whole)
    return replace(
        span, low=_reach(scenario, key, span, low), high=_reach(scenario, key, span, high)
    )


def plausible_span(scenario: Scenario, key: str) -> Span:
    """What the input's declaration finds worth searching, and all of its range."""
    number, spread = input_at(key), scenario.ranges.get(key)
    assert isinstance(number, Number)
    ends = [*number.plausible(value_at(scenario, key), scenario.finance.horizon_months or 1)]
    ends += (end for end in (spread.low, spread.high) if end is not None) if spread else ()
    return span_of(scenario, key, min(ends), max(ends))


def _reach(scenario: Scenario, key: str, span: Span, end: float) -> float:
    """Each check sets a floor or a ceiling, such as no go-live before the work starts."""

    def allowed(value: float) -> bool:
        try:
            return not find_problems(with_values(scenario, {key: value}))
        except InputError:
            return False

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
    fresh = _first_values(span, effort.steps)
    for _ in range(_MOST_ROUNDS):
        fresh = np.setdiff1d(np.round(fresh) if span.whole else fresh, values)
        if not fresh.size:
            break
        found = [gap(fresh[at : at + _AT_ONCE]) for at in range(0, fresh.size, _AT_ONCE)]
        values, gaps = np.concatenate([values, fresh]), np.concatenate([gaps, *found])
        order = np.argsort(values)
        values, gaps = values[order], gaps[order]
        at = _worth_dividing(values, gaps, span, levels, effort)
        fresh = np.linspace(values[at], values[at + 1], _PARTS + 1)[1:-1].ravel()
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


def _worth_dividing(
    values: Numbers, gaps: Numbers, span: Span, levels: Sequence[float], effort: ScanSteps
) -> NDArray[np.intp]:
    """The intervals that pass a level, then those that may hide a tooth that does."""
    widths = np.diff(values)
    if not widths.size:
        return np.empty(0, dtype=np.intp)
    size = np.maximum(np.abs(values[1:]), span.scale * 1e-3)
    wide = widths > (1 if span.whole else effort.precision * size)
    wide &= ~np.isnan(gaps[:-1]) & ~np.isnan(gaps[1:])
    passes = np.diff(np.searchsorted(levels, gaps)) != 0
    with np.errstate(invalid="ignore"):
        moves = np.pad(np.nan_to_num(np.abs(np.diff(gaps)), posinf=0), 1)
    roughness = np.maximum.reduce([moves[:-2], moves[1:-1], moves[2:]])
    close = np.minimum(np.abs(gaps[:-1]), np.abs(gaps[1:])) < roughness
    close &= ~passes & (widths > effort.precision**0.5 * size)
    distance = np.abs(values[:-1] + widths / 2 - span.today)
    chosen = []
    for side in (values[:-1] < span.today, values[:-1] >= span.today):
        for kind in (passes, close):
            at = np.flatnonzero(wide & side & kind)
            chosen.append(at[np.argsort(distance[at])][: effort.closer])
    return np.concatenate(chosen)


@dataclass(frozen=True)
class Edge:
    """The first place, going one way from today's value, at which something stops being so."""

    last: float  # at which it is still so
    first: float  # at which it is not
    comes_back: bool


def edge_of(values: Numbers, holds: NDArray[np.bool_], today: float, way: int) -> Edge | None:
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
