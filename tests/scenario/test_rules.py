import random

import numpy as np
import pytest

import tcogui
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.model.results import evaluate
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.rules import rules_of
from tcogui.scenario.validation import from_data
from tests.model.scenarios import generated
from tests.small import small

TIERS = [{"from": start, "price": price} for start, price in ((0, 3), (100, 2), (250, 1), (500, 1))]


def test_draws_keep_price_tiers_in_order():
    spreads = {0: (0, 50), 1: (100, 1000), 2: (200, 300)}
    ranges = {
        f'ranges."costs.c.tiers.{n}.from"': {"low": a, "high": b} for n, (a, b) in spreads.items()
    }
    drawn = draw_inputs(evaluate(small({"costs.c": {"tiers": TIERS}, **ranges})), 1, 0, 500)
    starts = np.array([drawn[f"costs.c.tiers.{tier}.from"] for tier in range(4)])
    assert not starts[0].any()
    assert (np.diff(starts, axis=0) >= 0).all()


def test_no_unit_is_charged_in_two_tiers_of_a_draw():
    # At one price in every tier, 2,000 units cost the same wherever the tiers begin.
    flat = {"quantity": 2000, "tiers": [{**tier, "price": 3} for tier in TIERS]}
    scenario = small({"costs.c": flat, 'ranges."costs.c.tiers.1.from"': {"low": 100, "high": 1000}})
    stay = tcogui.risk(scenario, draws=500)["options"]["stay"]
    assert [stay["p10"], stay["p90"]] == pytest.approx([(80 * 730 * 4 + 6000) * 24] * 2)


@pytest.mark.parametrize("seed", range(25))
def test_a_draw_is_a_scenario_that_the_rules_allow(seed):
    scenario, chance = from_data(generated(seed)), random.Random(seed)
    ruled = {key for rule in rules_of(scenario) for key in rule.keys}
    ranges = {}
    for key in sorted(key for key in ruled if input_at(key).whole):
        number, value = input_at(key), value_at(scenario, key)
        low, high = max(number.minimum, value - chance.randint(0, 9)), value + chance.randint(0, 9)
        ranges[f'ranges."{key}"'] = {"low": low, "high": min(number.maximum, high)}
    results = evaluate(tcogui.with_values(scenario, ranges))
    drawn = draw_inputs(results, seed, 0, 8)
    for draw in range(8):
        one = tcogui.with_values(scenario, {key: values[draw] for key, values in drawn.items()})
        assert [rule.key for rule in rules_of(one) if rule.is_broken(one, {})] == []
