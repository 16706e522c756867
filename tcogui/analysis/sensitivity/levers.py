"""The few inputs that move the answer most, each with a span to try it over."""

from dataclasses import dataclass, replace

from tcogui.analysis.sensitivity.scan import Spans
from tcogui.analysis.sensitivity.switching import inputs_to_test
from tcogui.analysis.sensitivity.tornado import Swing, swings
from tcogui.formula import Style
from tcogui.model.results import Results
from tcogui.scenario.declare import Number, Role
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.records.knowledge import Range
from tcogui.scenario.roles import role_of
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class Lever:
    key: str
    low: float
    high: float


def levers(results: Results, most: int) -> list[Lever]:
    """Inputs with a range come first: somebody has said that they are in doubt."""
    scenario = results.scenario
    spans = {
        key: _span(scenario, key)
        for key in inputs_to_test(results)
        if role_of(key) is not Role.BAND
    }
    ranges = {key: Range(low=low, high=high) for key, (low, high) in spans.items() if low < high}
    found = swings(
        replace(results, scenario=scenario.model_copy(update={"ranges": ranges})), ranges
    )

    def effect(swing: Swing) -> float:
        moves = [high - low for low, high in zip(swing.low.costs, swing.high.costs, strict=True)]
        finite = [move for move in moves if abs(move) < 1e300] or [0]
        return max(finite) - min(finite) if len(moves) > 1 else abs(finite[0])

    ranked = sorted(
        filter(effect, found), key=lambda s: (not scenario.is_uncertain(s.keys[0]), -effect(s))
    )
    return [Lever(swing.keys[0], *spans[swing.keys[0]]) for swing in ranked[:most]]


def _span(scenario: Scenario, key: str) -> tuple[float, float]:
    spread, number, value = scenario.ranges.get(key), input_at(key), value_at(scenario, key)
    assert isinstance(number, Number)
    if spread and spread.low is not None and spread.high is not None:
        return spread.low, spread.high
    if number.style is Style.MONTH:
        allowed = Spans(scenario).allowed(key, max(1, value - 6), value + 6)
        low, high = allowed.low, allowed.high
    elif number.style is Style.PERCENT:
        low, high = value - 0.25, value + 0.25
    else:
        low, high = value * 0.7, value * 1.3
    return (low if number.allows(low) else value), (high if number.allows(high) else value)
