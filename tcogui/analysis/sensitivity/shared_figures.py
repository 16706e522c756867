"""One figure that several options each hold, such as the price of power whether bought or leased."""

from collections import Counter, defaultdict

from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario


def shared_figures(scenario: Scenario) -> dict[str, str]:
    """The first option's key, by each other's. They are alike in value and range, and move together."""
    alike, held = defaultdict(list), Counter[object]()
    for key, spread in scenario.uncertain.items():
        if spread.group and option_of(key):
            value = value_at(scenario, key)
            what = spread.group, input_at(key).label, value, spread.low, spread.high
            # An option's first purchase goes with the others' first, and its second with their second.
            held[what, option_of(key)] += 1
            alike[what, held[what, option_of(key)]].append(key)
    return {key: first for first, *rest in alike.values() for key in rest}


def sharing(scenario: Scenario, key: str) -> list[str]:
    """The key, and then the others that hold the same figure."""
    firsts = shared_figures(scenario)
    first = firsts.get(key, key)
    return list(dict.fromkeys([key, first, *(each for each in firsts if firsts[each] == first)]))
