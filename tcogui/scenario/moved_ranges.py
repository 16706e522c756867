"""A range follows a figure that is typed over, so that it is neither left behind nor lost."""

from collections.abc import Mapping
from typing import Any

from tcogui.formula import Style
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, split_key, value_at
from tcogui.scenario.records.knowledge import Range
from tcogui.scenario.schema import Scenario

_DIGITS = 6


def moved_ranges(before: Scenario, after: Scenario, changes: Mapping[str, Any]) -> dict[str, Range]:
    """By the input's key. An edit that sets ranges itself moves none."""
    if any(split_key(key)[0] == "ranges" for key in changes):
        return {}
    moved = {}
    for key in filter(before.is_uncertain, changes):
        spread, number = before.ranges[key], input_at(key)
        old, new = value_at(before, key), value_at(after, key)
        if None in (old, new, spread.low, spread.high) or old == new:
            continue
        assert isinstance(number, Number)
        low, high = (_moved(number, end, old, new) for end in (spread.low, spread.high))
        moved[key] = Range(**{**spread.to_data(), "low": min(low, new), "high": max(high, new)})
    return moved


def _moved(number: Number, end: Any, old: float, new: float) -> float:
    """Prices, speeds and amounts keep their proportions. Rates and months keep their distances."""
    in_proportion = old > 0 and number.style not in (Style.PERCENT, Style.MONTH)
    end = end * new / old if in_proportion and new > 0 else end + new - old
    end = round(end) if number.whole else round(float(f"{end:.{_DIGITS}g}"), 12)
    if number.allows(end):
        return float(end)
    bound = number.minimum if end < new else number.maximum
    return bound if number.allows(bound) else (bound + new) / 2
