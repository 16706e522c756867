"""Where nothing says how fast a chip is: how fast it would have to be."""

from collections.abc import Callable

from tcogui.common.errors import InputError
from tcogui.model.results import evaluate
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_SLOWEST, _FASTEST = 0.05, 50
_STEPS, _CLOSE_ENOUGH = 6, 0.01


def speed_to_win(build: Callable[[float], tuple[Scenario, str]]) -> str:
    """A sentence to append, or nothing. `build` gives the scenario and the option at a speed."""

    def excess(hours: float) -> float:
        scenario, option = build(1 / hours)
        results = evaluate(scenario)
        costs = {each.id: results.number(each.totals.present_cost) for each in results.options}
        rivals = [costs[o.id] for o in results.options if o.id != option and results.is_eligible(o)]
        return costs[option] - min(rivals, default=costs[option])

    # Cost is nearly a straight line in the hours that the work takes, so a few secants find the tie.
    try:
        slow, fast = 1 / _SLOWEST, 1 / _FASTEST
        if (below := excess(fast)) > 0:
            return " At this price it would not be cheapest at any speed."
        hours, before = 1.0, (fast, below)
        for _ in range(_STEPS):
            now = excess(hours)
            if now == before[1]:
                return ""
            step = now * (hours - before[0]) / (now - before[1])
            before, hours = (hours, now), min(slow, max(fast, hours - step))
            if abs(step) < _CLOSE_ENOUGH * hours:
                break
    except InputError:
        return ""
    speed = display.significant(1 / hours, 2)
    return f" It would be cheapest from about {speed} times the speed of today's chip."
