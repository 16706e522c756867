import numpy as np
import pytest

import tcogui
from tcogui.analysis.decision.choice import decision_sentence
from tcogui.analysis.simulation.average import on_average
from tcogui.analysis.simulation.simulate import simulate
from tcogui.model.results import evaluate
from tcogui.report.risk.verdict import verdict
from tests.export.spreadsheets import cells
from tests.small import contract, small
from tests.support import case

PRICE, SPEED = "offers.tpu.on_demand", "workloads.chat.speed.v6e"


def ranged(key, low, high, distribution="uniform"):
    return {f'ranges."{key}"': {"low": low, "high": high, "distribution": distribution}}


# The move saves $1,269,600 at $2, and each $1 more costs $2,219,200: it ties at $2.572.
LEANING = ranged(PRICE, 2, 6) | ranged("offers.gpu.on_demand", 3.99, 4.5)


def test_an_option_that_is_best_on_average_is_named_first_with_the_range_that_does_it():
    scenario = case("migration", ranged(PRICE, 2, 6))
    found = tcogui.risk(scenario)
    assert (found["best_on_average"], evaluate(scenario).recommended.id) == ("stay", "move")
    assert found["verdict"].startswith(
        "“stay” is best on average, although “move” is cheapest as entered: the range for the "
        "on-demand price of “tpu” leans against it. “stay” costs $3."
    )
    assert "too close" not in found["verdict"]
    (contest,) = simulate(evaluate(scenario), 20_000, 1).contests
    assert contest.gain - contest.loss == pytest.approx(2 * 2_219_200 - 1_269_600, rel=0.02)
    assert contest.chance_ahead == pytest.approx((6 - 2.572) / 4, abs=0.01)


def test_a_range_that_leans_the_other_way_is_not_blamed():
    assert simulate(evaluate(case("migration", LEANING)), 1000, 1).leaning == [(PRICE,)]


@pytest.mark.parametrize(
    ("high", "close"),
    [
        # It stands to gain in proportion to 0.572², and to lose in proportion to (high − 2.572)²,
        # so the loss is a quarter of the gain where the range ends at $2.858.
        (2.8, False),
        (2.92, True),
    ],
)
def test_a_close_call_weighs_the_loss_against_the_gain(high, close):
    said = tcogui.risk(case("migration", ranged(PRICE, 2, high)))["verdict"]
    assert said.startswith("It is too close to call: “move” beats “stay”") == close


def contest_of(stay, move, move_is_short=()):
    eligible = np.ones((2, len(stay)), dtype=bool)
    eligible[1, list(move_is_short)] = False
    return on_average(evaluate(small()), np.array([stay, move], dtype=float), eligible)


def test_a_rare_but_large_loss_counts_in_full():
    best, (contest,) = contest_of([1000] * 10, [900] * 9 + [1800])
    assert (best, contest.chance_ahead, contest.gain, contest.loss) == ("move", 0.9, 90, 80)


def test_an_outcome_with_work_left_undone_saves_nothing():
    assert contest_of([1000] * 100, [0] + [1001] * 99, move_is_short=[0])[0] == "stay"


def test_an_option_that_often_runs_short_is_not_best_on_average():
    deal = contract(offer="tpu", chips=104, start=7, months=18, rate=2)
    scenario = small({PRICE: None, "options.move.contracts.deal": deal} | ranged(SPEED, 1000, 2000))
    found = tcogui.risk(scenario)
    assert found["options"]["move"]["mean"] < found["options"]["stay"]["mean"]
    assert found["best_on_average"] == "stay"
    # 104 chips do the work from 160,000 / 104 = 1,538 tokens a second: 54% of the range is below.
    assert "runs short of chips in 5" in found["verdict"]


@pytest.mark.parametrize("seed", range(20))
def test_where_all_do_the_work_the_best_has_the_lowest_mean(seed):
    costs = np.random.default_rng(seed).lognormal(10, 1, (2, 50))
    best, (contest,) = contest_of(*costs)
    assert best == ("stay", "move")[costs.mean(axis=1).argmin()]
    assert contest.gain - contest.loss == pytest.approx(np.ptp(costs.mean(axis=1)))


def test_the_decision_does_not_call_a_loser_on_average_recommended():
    def decided(choice):
        results = evaluate(case("migration", ranged(PRICE, 2, 6) | {"record.decision": choice}))
        return decision_sentence(results, simulate(results, 500, 1))

    assert "cheapest as entered but not the best on average" in decided("move")
    assert decided("stay").startswith("“stay”, which is best on average")


def test_the_workbook_opens_on_a_reversal_in_the_same_words(tmp_path):
    scenario = case("migration", ranged(PRICE, 2, 6))
    results = evaluate(scenario)
    said = verdict(results, simulate(results, 5000, 1))
    tcogui.export_workbook(scenario, tmp_path / "a.xlsx")
    sheets = cells(tmp_path / "a.xlsx")
    assert sheets["Summary"][3][0].startswith(said)
    assert sheets["Summary"][4][0].startswith("As entered, “move” saves")
    assert all(any(said in row for row in sheets[name]) for name in ("Risk", "Decision"))
