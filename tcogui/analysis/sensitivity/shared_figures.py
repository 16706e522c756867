"""One figure that several options each hold, such as the price of power whether bought or leased."""

from collections import defaultdict

from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario


def shared_figures(scenario: Scenario) -> dict[str, str]:
    """The first option's key, by each other's. They are alike in value and range, and move together."""
    alike = defaultdict(list)
    for key, spread in scenario.uncertain.items():
        if spread.group and option_of(key):
            what = spread.group, input_at(key).label, value_at(scenario, key)
            alike[*what, spread.low, spread.high].append(key)
    shared = (keys for keys in alike.values() if len(set(map(option_of, keys))) == len(keys))
    return {key: first for first, *rest in shared for key in rest}


def sharing(scenario: Scenario, key: str) -> list[str]:
    """The key, and then the others that hold the same figure."""
    firsts = shared_figures(scenario)
    first = firsts.get(key, key)
    return list(dict.fromkeys([key, first, *(each for each in firsts if firsts[each] == first)]))
