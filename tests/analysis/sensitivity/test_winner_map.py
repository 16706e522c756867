import numpy as np
import pytest

from tcogui.analysis.sensitivity.horizons import horizons_sentence, winner_by_horizon
from tcogui.analysis.sensitivity.winner_map import (
    INCONSISTENT,
    NONE_ELIGIBLE,
    axis_of,
    mappable_inputs,
    two_that_matter,
    winner_map,
)
from tcogui.model.results import evaluate
from tcogui.scenario.keys import input_at
from tests.support import CASE_NAMES, case, to_the_cent

GPU, TPU = "offers.gpu.on_demand", "offers.tpu.on_demand"


def test_the_map_of_two_prices_is_the_cases_arithmetic():
    found = winner_map(evaluate(case("migration")), GPU, TPU)
    gpu, tpu = np.meshgrid(np.linspace(2, 6, 61), np.linspace(1, 3, 41), indexing="ij")
    stay = 80 * 730 * 36 * gpu + 1_440_000
    move = 80 * 730 * 6 * gpu + (100 * 30 + 20 * 2) * 730 * tpu + 600_000 + 100_000 + 2_040_000
    assert found.costs == to_the_cent(np.array([stay, move]))
    assert (found.winners == (move < stay)).all()


def test_a_tie_goes_to_the_baseline():
    results = evaluate(case("price_lock", {"options.lock": {}, "baseline": "lock"}))
    assert (winner_map(results, GPU, "offers.gpu.drift").winners == 1).all()


def test_where_no_option_has_enough_chips_none_wins():
    results = evaluate(case("not_eligible", {"options.stay.gates.g": {"status": "fail"}}))
    found = winner_map(results, "options.short.contracts.term.chips", "workloads.work.chip_hours")
    needed = found.up.values / 0.8 / 730
    enough = found.across.values[:, None] >= needed - 1e-9
    assert enough.any()
    assert (found.winners == np.where(enough, 2, NONE_ELIGIBLE)).all()


def test_a_go_live_before_the_work_starts_has_no_winner():
    keys = "options.move.moves.chat.go_live", "options.move.migration.start"
    found = winner_map(evaluate(case("migration")), *keys)
    assert list(found.across.values) == list(range(1, 20))
    early = found.across.values[:, None] < found.up.values
    assert ((found.winners == INCONSISTENT) == early).all()


def test_a_range_gives_the_span():
    span = axis_of(case("migration", {f'ranges."{TPU}"': {"low": 1.5, "high": 4}}), TPU, 6)
    assert list(span.values) == [1.5, 2, 2.5, 3, 3.5, 4]


@pytest.mark.parametrize("name", CASE_NAMES)
def test_every_span_holds_today_and_only_values_that_its_input_takes(name):
    results = evaluate(case(name))
    for key in mappable_inputs(results):
        span = axis_of(results.scenario, key, 9)
        assert span.values[0] <= span.today <= span.values[-1], key
        assert span.values.size > 1, key
        assert (np.diff(span.values) > 0).all(), key
        for value in span.values:
            input_at(key).check(value)


def test_it_opens_on_a_range_that_reverses_the_answer_and_not_on_one_that_cannot():
    speed, wages = "workloads.chat.speed.v6e", "finance.wage_growth"
    ranges = {speed: {"low": 1200, "high": 1700}, wages: {"low": 0, "high": 0.01}}
    chosen = two_that_matter(evaluate(case("migration", {"ranges": ranges})))
    assert chosen[0] == speed
    assert chosen[1] not in (speed, wages)


def test_the_horizon_at_which_a_migration_wins_is_found_to_the_month():
    # With fees it is 890,800 behind after month 7, and gains 67,600 a month: 14 more months.
    scenario = case("migration", {"options.move.migration.tasks.port.fees": 160_000})
    found = winner_by_horizon(evaluate(scenario))
    assert found.standings[21].lead == to_the_cent(14 * 67_600 - 890_800)
    assert 21 in found.listed
    assert horizons_sentence(scenario, found) == (
        "“stay” wins up to 20 months; “move” from 21 months."
    )
