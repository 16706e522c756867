"""After an edit of numbers the graph is reused, and must warn exactly as a fresh one does."""

import random

import pytest

import tcogui
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.model.results import evaluate
from tcogui.scenario.checks import find_problems
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import inputs_in_use
from tcogui.scenario.validation import from_data
from tests.model.scenarios import generated
from tests.small import contract, small

TERM = "offers.gpu.rates.long.months"


@pytest.mark.parametrize(("before", "after", "warned"), [(36, 24, False), (24, 36, True)])
def test_a_rates_term_is_judged_as_it_is_now(before, after, warned):
    deal = contract(rate=None, plan="long")
    scenario = small({"offers.gpu.rates.long": {"price": 2, "months": before}, "contracts.c": deal})
    first = evaluate(scenario)
    again = evaluate(tcogui.with_values(scenario, {TERM: after}), first)
    assert again.model is first.model
    assert any("needs a term of 36" in each.message for each in things_to_check(again)) == warned


@pytest.mark.parametrize("seed", range(40))
def test_a_reused_graph_gives_the_warnings_of_a_fresh_one(seed):
    chance, data = random.Random(seed), generated(seed)
    for owner in (data, *data["options"].values()):
        for row in owner.get("contracts", {}).values():
            row |= {"exit_fee": 1000, "minimum_spend": 2e6}
            if chance.random() < 0.5:
                data["offers"][row["offer"]]["rates"] = {"own": {"price": 2, "months": 12}}
                row |= {"plan": "own", "rate": None}
    scenario = from_data(data)
    first = evaluate(scenario)
    things_to_check(first)
    # Every number, and not only those that the graph reads.
    for key, number, value in inputs_in_use(scenario):
        if (
            isinstance(number, Number)
            and not number.fixed
            and value is not None
            and chance.random() < 0.3
        ):
            new = value + chance.choice([-11, -2, 1, 24]) if number.whole else value * 0.7 + 0.01
            changed = tcogui.with_values(scenario, {key: new if number.allows(new) else value})
            scenario = scenario if find_problems(changed) else changed
    again = evaluate(scenario, first)
    assert again.model is first.model
    assert things_to_check(again) == things_to_check(evaluate(scenario))
