"""Switching values: how far each input can move, alone, before the recommendation changes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np

from tcogui.analysis.cores import Team
from tcogui.analysis.sensitivity.contenders import Contenders
from tcogui.analysis.sensitivity.scan import (
    Edge,
    Gap,
    Numbers,
    ScanSteps,
    Span,
    Spans,
    edge_of,
    rounded,
    scan,
)
from tcogui.analysis.sensitivity.shared_figures import shared_figures
from tcogui.analysis.sensitivity.words import condition, figure, subject, today_in_words
from tcogui.analysis.variations import Variations, lead_of
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import Style
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.declare import Role
from tcogui.scenario.keys import unit_of, value_at
from tcogui.scenario.roles import is_negotiable, option_of, role_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import same_quotes
from tcogui.text import display

_ALWAYS_TESTED = (Role.SPEED, Role.GROWTH, Role.TREND, Role.GO_LIVE, Role.RESALE)
_SMOOTH = ScanSteps(steps=24, closer=2, precision=1e-6, stride=4, first_only=True)
# Cost jumps whenever another node is needed, so the gap can cross zero more than once.
_TOOTHED = ScanSteps(
    steps=100, closer=4, precision=1e-5, stride=8, first_only=True, narrowest_tooth=1e-3
)
_MOST_IN_A_TASK, _STEPS_IN_A_TASK = 4, 20_000
# Assumed, only to order inputs that have no range: how far each might plausibly move.
_USUAL_SHARE, _USUAL_POINTS, _USUAL_MONTHS = 0.25, 0.2, 6


@dataclass(frozen=True)
class Limit:
    """The recommendation holds from today's value as far as `safe`, which is rounded inward."""

    safe: float
    beyond: float  # the first value found at which it fails
    successor: str | None  # the id of the option that takes over, if any is eligible
    runs_short: bool  # it fails for want of chips, not on cost
    comes_back: bool  # it holds again further on


@dataclass(frozen=True)
class SwitchingValue:
    key: str
    below: Limit | None
    above: Limit | None
    # To the nearer limit: 1 is the end of the input's range, or a usual move if it has none.
    distance: float
    within_range: bool
    sentence: str

    @property
    def switches(self) -> bool:
        return bool(self.below or self.above)


def switching_values(results: Results, *, progress: Progress = unwatched) -> list[SwitchingValue]:
    """The likeliest to reverse the answer first; last, those that cannot (`switches` is false).

    Empty unless there is a recommendation and another option.
    """
    return likeliest_first(each_switching_value(results, progress))


def each_switching_value(results: Results, progress: Progress) -> Iterator[SwitchingValue]:
    """As they are found. Inputs with a range are tried first."""
    if results.recommended is None or len(results.options) < 2:
        return
    scenario, twins = results.scenario, dict[str, list[str]]()
    leader = results.recommended.id
    same_as = shared_figures(scenario) | same_quotes(scenario)
    for key in sorted(inputs_to_test(results), key=lambda key: not scenario.is_uncertain(key)):
        twins.setdefault(listed := same_as.get(key, key), [listed])
    for own, listed in same_as.items():
        twins.get(listed, []).append(own)
    for keys in twins.values():
        if all(map(option_of, keys)):
            # A shared figure is named by the leader's own.
            keys.sort(key=lambda key: option_of(key) != leader)
    variations = Variations(results, varied=list(chain(*twins.values())))
    team = Team(partial(_some_switching_values, results, variations, Spans(scenario)))
    inputs = list(twins.values())
    # In a small model a few at a time, as one takes less time than handing it to another core.
    count = max(1, min(_MOST_IN_A_TASK, _STEPS_IN_A_TASK // len(results.model.program.steps)))
    tasks = [inputs[at : at + count] for at in range(0, len(inputs), count)]
    for _, values in team.as_done(tasks, progress):
        yield from values


def likeliest_first(found: Iterable[SwitchingValue]) -> list[SwitchingValue]:
    return sorted(found, key=lambda value: (not value.within_range, value.distance, value.key))


def inputs_to_test(results: Results) -> list[str]:
    uncertain = results.scenario.is_uncertain
    live = results.model.variables
    return [k for k in live if uncertain(k) or is_negotiable(k) or role_of(k) in _ALWAYS_TESTED]


def _some_switching_values(
    results: Results, variations: Variations, spans: Spans, inputs: list[list[str]]
) -> list[SwitchingValue]:
    return [_switching_value(results, variations, spans, keys) for keys in inputs]


def _switching_value(
    results: Results, variations: Variations, spans: Spans, keys: list[str]
) -> SwitchingValue:
    """`keys` are an input and any others that stand for the same quote or figure."""
    assert results.recommended is not None
    scenario, ids, key = results.scenario, list(results.model.options), keys[0]
    ranged = next((each for each in keys if each in scenario.ranges), key)
    leader, span = ids.index(results.recommended.id), spans.plausible(ranged)
    seen: dict[float, Numbers] = {}
    contenders: Contenders | None = None

    def lead(values: Numbers) -> Numbers:
        nonlocal contenders
        only = contenders.at(values) if contenders else None
        costs = variations.costs(dict.fromkeys(keys, values), only)
        if not seen and (values[0], values[-1]) == (span.low, span.high) and len(values) > 1:
            contenders = Contenders(values, costs, leader)
        seen.update(zip(values.tolist(), costs.T, strict=True))
        return lead_of(costs, [leader])

    toothed = role_of(key) in (Role.SPEED, Role.GROWTH, Role.DEMAND)
    values, leads = scan(lead, span, [-HALF_CENT], _TOOTHED if toothed else _SMOOTH)

    def limit(way: int) -> Limit | None:
        edge = edge_of(values, leads >= -HALF_CENT, span.today, way)
        if edge is None:
            return None
        costs = seen[edge.first]
        if not np.isfinite(costs[leader]):
            # Even an option that was too far behind to be costed may then take over.
            costs = variations.costs(dict.fromkeys(keys, edge.first))[:, 0]
        return Limit(
            _safe(lead, span, edge, way),
            edge.first,
            ids[costs.argmin()] if np.isfinite(costs.min()) else None,
            not np.isfinite(costs[leader]),
            edge.comes_back,
        )

    below, above = limit(-1), limit(1)
    distance = min(
        (_distance(scenario, ranged, found.beyond) for found in (below, above) if found),
        default=math.inf,
    )
    within_range = scenario.is_uncertain(ranged) and distance <= 1
    sentence = _sentence(results, key, span, below, above)
    if len(keys) > 1 and all(map(option_of, keys)):
        others = (f"“{results.model.options[option_of(each) or ''].name}”" for each in keys[1:])
        sentence += f" The figure is the same in {display.in_a_list(list(others))}."
    return SwitchingValue(key, below, above, distance, within_range, sentence)


def _safe(lead: Gap, span: Span, edge: Edge, way: int) -> float:
    """Three digits, or more if three would pass today's value or land on a tooth."""
    if span.whole:
        return edge.last
    for digits in range(3, 8):
        # Rounding from the failing side first keeps a limit that is a round number itself.
        for start in (edge.first, edge.last):
            value = round(rounded(start, digits, -way), digits + 3)
            if (value - span.today) * way >= 0 and lead(np.array([value]))[0] >= -HALF_CENT:
                return value
    return span.today


def _distance(scenario: Scenario, key: str, value: float) -> float:
    today, style = value_at(scenario, key), unit_of(scenario, key).style
    spread = scenario.uncertain.get(key)
    room = abs((spread.high if value > today else spread.low) - today) if spread else 0
    usual = {Style.MONTH: _USUAL_MONTHS, Style.PERCENT: _USUAL_POINTS}.get(
        style, abs(today) * _USUAL_SHARE or 1
    )
    # Where the range ends at today's value, any move is outside it.
    return float(abs(value - today) / (room or usual) + (1 if spread and not room else 0))


def _sentence(
    results: Results, key: str, span: Span, below: Limit | None, above: Limit | None
) -> str:
    assert results.recommended is not None
    scenario, opening = results.scenario, f"“{results.recommended.name}” stays cheapest"
    if not (below or above):
        low = figure(scenario, key, rounded(round(span.low, 8), 4, 1), with_unit=False)
        high = figure(scenario, key, rounded(span.high, 4, -1))
        return f"{opening} wherever {subject(scenario, key)} lies from {low} to {high}."
    limits = condition(scenario, key, below.safe if below else None, above.safe if above else None)
    words = [f"{opening} while {limits} (now {today_in_words(scenario, key)})."]
    dated = unit_of(scenario, key).style is Style.MONTH
    sides = ("Any sooner", "Any later") if dated else ("Below that", "Above that")
    sequels = [_sequel(results, limit) if limit else "" for limit in (below, above)]
    if sequels[0] == sequels[1]:
        words.append(f"Outside that, {sequels[0]}.")
    else:
        words += (f"{side}, {then}." for side, then in zip(sides, sequels, strict=True) if then)
    return " ".join(words)


def _sequel(results: Results, limit: Limit) -> str:
    then = "no option is eligible"
    if limit.successor:
        then = f"“{results.model.options[limit.successor].name}” takes over"
    short = "it runs short of chips and " if limit.runs_short else ""
    again = ", though the lead changes hands more than once" if limit.comes_back else ""
    return f"{short}{then}{again}"
