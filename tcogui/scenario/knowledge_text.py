"""What is known about an input, in words."""

from tcogui.scenario.display import input_text
from tcogui.scenario.schema import Scenario


def range_text(scenario: Scenario, key: str) -> str:
    spread = scenario.ranges[key]
    return f"{input_text(scenario, key, spread.low)} to {input_text(scenario, key, spread.high)}"


def known_about(scenario: Scenario, key: str) -> str:
    """Its range and its source; empty if it has neither."""
    sentences = []
    if key in scenario.ranges:
        opening = "It could be" if scenario.is_uncertain(key) else "Yours to choose: try"
        sentences.append(f"{opening} {range_text(scenario, key)}")
    if key in scenario.sources:
        sentences.append(scenario.sources[key].in_words())
    return " ".join(f"{sentence}." for sentence in sentences if sentence)
