"""What flexibility is worth, where the draws leave only arithmetic."""

import numpy as np

from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.simulation.flexibility import DRAWS, Freedom, worth_of_flexibility
from tcogui.model.results import evaluate
from tcogui.report.risk.flexibility import flexibility_sentence
from tcogui.scenario.validation import from_data
from tests.support import to_the_cent

HOURS, ENDS = 80 * 730, "workloads.work.last_month"


def eighty_chips(contract, offer=None, *, ends=(12, 12)):
    """Two years at $2 for work that fills the chips, and may end."""
    row = {"offer": "gpu", "chips": 80, "months": 24, "rate": 2, **contract}
    work = {"kind": "usage", "runs_on": "gpu", "chip_hours": HOURS, "speed": {"h100": 1}}
    data = {
        "format": 3,
        "baseline": "sign",
        "finance": {"start": "2027-01", "horizon_months": 24},
        "offers": {"gpu": {"accelerator": "h100", "on_demand": 4, **(offer or {})}},
        "workloads": {"work": {**work, "last_month": ends[1]}},
        "options": {"sign": {"contracts": {"term": row}}},
        "ranges": {ENDS: {"low": ends[0], "high": ends[1], "distribution": "uniform"}},
    }
    return evaluate(from_data(data))


def test_with_steady_demand_a_year_at_a_time_costs_the_difference_in_price():
    results = eighty_chips({}, {"commit_1y": 2.5}, ends=(24, 30))
    [found] = worth_of_flexibility(results, 1)
    assert (found.freedom, found.chance) == (Freedom.YEARLY, 0)
    assert [found.as_entered, found.on_average] == to_the_cent([-0.5 * HOURS * 24] * 2)
    assert flexibility_sentence(results, [found]) == (
        "In “sign”, signing “term” a year at a time, at the 1-year price, costs $701k more on average."
    )


def test_a_second_year_that_follows_demand_saves_the_chips_that_it_drops():
    results = eighty_chips({}, ends=(3, 12))
    [found] = worth_of_flexibility(results, 1)
    months = draw_inputs(results, 1, 0, DRAWS)[ENDS]
    dropped = 80 - np.floor(80 * months / 12 + 0.5)
    assert found.freedom is Freedom.YEARLY_AT_THE_SAME_RATE
    assert found.on_average == to_the_cent(dropped.mean() * 730 * 2 * 12)


def test_an_exit_right_saves_the_later_bills_less_its_cost():
    results = eighty_chips({"exit_share": 0.25, "exit_after": 12}, ends=(3, 12))
    [found] = (each for each in worth_of_flexibility(results, 1) if each.freedom is Freedom.EXIT)
    assert (found.on_average, found.chance) == (to_the_cent(0.75 * HOURS * 2 * 12), 1)


def test_an_exit_right_that_is_never_used_is_worth_nothing():
    results = eighty_chips({"exit_share": 0.25, "months": 18}, ends=(24, 30))
    [found] = worth_of_flexibility(results, 1)
    assert (found.on_average, found.chance) == (0, 0)
