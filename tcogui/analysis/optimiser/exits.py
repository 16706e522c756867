"""When to use contracts' exit rights."""

from collections.abc import Iterator

import numpy as np

from tcogui.analysis.variations import Variations
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.declare import FURTHEST_MONTH, MOST_PHASES
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario


def exit_rights(scenario: Scenario, option_id: str) -> Iterator[tuple[str, range]]:
    """The key of each exit that an option could take, and the months in which it would count."""
    horizon = scenario.finance.horizon_months or 0
    for key, row in scenario.rows("contracts").items():
        months = range(row.earliest_exit, min(horizon, row.start + row.months - 2) + 1)
        if row.has_exit_right and months and row.months <= MOST_PHASES:
            if option_of(key) is None:
                yield f"options.{option_id}.exits.{key.removeprefix('contracts.')}", months
            elif option_of(key) == option_id:
                yield f"{key}.exit_month", months


def best_exits(results: Results) -> dict[str, float]:
    """The exits that lower each option's present cost, chosen one contract after another."""
    scenario = results.scenario
    rights = {option: dict(exit_rights(scenario, option)) for option in scenario.options}
    if not (keys := [key for own in rights.values() for key in own]):
        return {}
    # An exit so late counts for nothing, and makes the month a live input.
    untaken = {key: FURTHEST_MONTH for key in keys if value_at(scenario, key) is None}
    results = evaluate(with_values(scenario, untaken), results)
    chosen: dict[str, float] = {}
    for option_id, own in rights.items():
        variations = Variations(results, [option_id]) if own else None
        for key, months in own.items():
            assert variations is not None
            tried = np.array([value_at(results.scenario, key), *months], dtype=float)
            [costs] = variations.costs({**chosen, key: tried})
            if costs.min() < costs[0] - HALF_CENT:
                chosen[key] = int(tried[costs.argmin()])
    return chosen
