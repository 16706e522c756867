"""Where nothing says how fast a chip is: how fast it would have to be."""

from collections.abc import Callable
from math import sqrt

from tcogui.common.errors import InputError
from tcogui.model.results import evaluate
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_SLOWEST, _FASTEST = 0.05, 50
# Enough to come within 1.4% of the tie.
_HALVINGS = 9


def speed_to_win(build: Callable[[float], tuple[Scenario, str]]) -> str:
    """A sentence to append, or nothing. `build` gives the scenario and the option at a speed."""

    def wins(speed: float) -> bool:
        scenario, option = build(speed)
        results = evaluate(scenario)
        costs = {each.id: results.number(each.totals.present_cost) for each in results.options}
        rivals = [costs[o.id] for o in results.options if o.id != option and results.is_eligible(o)]
        return costs[option] <= min(rivals, default=costs[option])

    # Chips come in whole servers, so cost falls in steps and has no slope to follow.
    slow, fast = _SLOWEST, float(_FASTEST)
    try:
        if not wins(fast):
            return " At this price it would not be cheapest at any speed."
        for _ in range(_HALVINGS):
            middle = sqrt(slow * fast)
            slow, fast = (slow, middle) if wins(middle) else (middle, fast)
    except InputError:
        return ""
    speed = display.significant(fast, 2)
    return f" It would be cheapest from about {speed} times the speed of today's chip."
