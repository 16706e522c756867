"""Inputs and their limits, as parts of a sentence."""

from tcogui.formula import Style
from tcogui.scenario.declare import Number, Role
from tcogui.scenario.keys import (
    chip_name,
    input_at,
    name_of,
    place_of,
    split_key,
    unit_of,
    value_at,
)
from tcogui.scenario.paths import EditablePath
from tcogui.scenario.roles import option_of, role_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display


def subject(scenario: Scenario, key: str) -> str:
    """Such as: the on-demand price of “Lambda H100”."""
    parts, place = split_key(key), place_of(scenario, key)
    number = input_at(key)
    assert isinstance(number, Number)
    if number.called:
        return number.called
    if number.role is Role.SPEED:
        return f"the speed of “{name_of(scenario, 'workloads', parts[1])}” on {chip_name(parts[3])}"
    label = place.label if place.label[:2].isupper() else place.label[0].lower() + place.label[1:]
    if not place.path:
        return f"the {label}"
    if when := period_of(scenario, key):
        return f"the {label} of “{place.path[0]}” {when}"
    if option_of(key) and len(place.path) > 1:
        owner = "the migration" if parts[2:-1] == ("migration",) else f"“{place.path[-1]}”"
        owner += f" in “{place.path[0]}”"
    else:
        owner = " in ".join(f"“{name}”" for name in reversed(place.path))
    return f"the {label} of {owner}" if number.noun else f"“{place.label}” for {owner}"


def period_of(scenario: Scenario, key: str) -> str:
    """For a figure of a budget or a price path, such as: in Jul 2028. Otherwise nothing."""
    parts = split_key(key)
    if parts[0] not in ("offers", "workloads") or len(parts) != 5 or parts[2] != "path":
        return ""
    path, at = EditablePath.of(scenario, ".".join(parts[:2])), int(parts[3])
    first = path.first + sum(step.months for step in path.steps[:at])
    last = first + path.steps[at].months - 1
    start, end = (path.calendar.label(month) for month in (first, last))
    return f"in {start}" if first == last else f"from {start} to {end}"


def subject_of_all(scenario: Scenario, keys: tuple[str, ...]) -> str:
    """For an input, or for a group of them that moves together."""
    return subject(scenario, keys[0]) + " (and those that move with it)" * (len(keys) > 1)


def figure(scenario: Scenario, key: str, value: float, *, with_unit: bool = True) -> str:
    """With every digit of `value`, since rounding it again could cross to the unsafe side."""
    unit, calendar = unit_of(scenario, key), Calendar.of(scenario.finance)
    value = float(f"{value:.10g}")
    if unit.style is Style.MONTH:
        return calendar.label(round(value), long=True)
    if unit.style is Style.PERCENT:
        text = f"{display.in_full(value, shift=2)}%"
    elif unit.style in (Style.MONEY, Style.PRICE):
        cents = 2 if value % 1 or (unit.style is Style.PRICE and value < 100) else 0
        text = display.currency_sign(unit.currency) + display.in_full(value, at_least=cents)
    else:
        text = display.in_full(value)
    text = text.replace("-", "−")
    return (
        f"{text} {display.unit_words(unit, value)}".strip().replace(" ×", "×")
        if with_unit
        else text
    )


def today_in_words(scenario: Scenario, key: str) -> str:
    """Without its unit, to stand beside a figure that has one."""
    unit, value = unit_of(scenario, key), value_at(scenario, key)
    if unit.style is Style.MONTH:
        return figure(scenario, key, value)
    return display.quantity(value, unit, Calendar.of(scenario.finance), with_unit=False)


def condition(scenario: Scenario, key: str, low: float | None, high: float | None) -> str:
    """That an input stays within one limit or two."""
    dated = unit_of(scenario, key).style is Style.MONTH
    if low is not None and high is not None:
        limits = figure(scenario, key, high)
        if low != high:
            limits = f"between {figure(scenario, key, low, with_unit=False)} and {limits}"
    elif low is not None:
        limits = f"{'no sooner than' if dated else 'at least'} {figure(scenario, key, low)}"
    else:
        assert high is not None
        limits = f"{'no later than' if dated else 'at most'} {figure(scenario, key, high)}"
    parts = split_key(key)
    if role_of(key) is not Role.GO_LIVE:
        return f"{subject(scenario, key)} is {limits}"
    option, work = name_of(scenario, "options", parts[1]), name_of(scenario, "workloads", parts[3])
    limits = f"in {limits}" if low == high else limits.replace("no later than", "by")
    return f"“{work}” is planned to go live {limits} in “{option}”"
