"""What is known about an input, in words."""

from functools import partial

from tcogui.scenario.keys import unit_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text.display import input_text, quantity


def range_text(scenario: Scenario, key: str, *, with_unit: bool = True) -> str:
    """Such as: 0 to 6 months."""
    spread, calendar = scenario.ranges[key], Calendar.of(scenario.finance)
    if spread.low is None:
        return f"up to {input_text(scenario, key, spread.high)}"
    bare = partial(quantity, unit=unit_of(scenario, key), calendar=calendar, with_unit=False)
    if with_unit or spread.high is None:
        return f"{bare(spread.low)} to {input_text(scenario, key, spread.high)}"
    return f"{bare(spread.low)} to {bare(spread.high)}"


def known_about(scenario: Scenario, key: str) -> str:
    """Its range and its source; empty if it has neither."""
    sentences = []
    if key in scenario.ranges:
        opening = "It could be" if scenario.is_uncertain(key) else "Yours to choose: try"
        sentences.append(f"{opening} {range_text(scenario, key)}")
    if key in scenario.sources:
        sentences.append(scenario.sources[key].in_words())
    return " ".join(f"{sentence}." for sentence in sentences if sentence)
