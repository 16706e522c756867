import json
import math
from dataclasses import asdict

import numpy as np
import pytest

import tcogui
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.analysis.simulation.sampling import sample
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.simulation.worth import worth_of_knowing
from tcogui.cli import main
from tcogui.common.progress import Cancelled, unwatched
from tcogui.formula.batch import Batch, Buffers
from tcogui.model.results import evaluate
from tcogui.scenario.validation import from_data
from tests.small import MIGRATION, MOVE, small_data, training
from tests.support import CASE_NAMES, CASES, case

A, B, BOTH = "options.a.costs.fee.once", "options.b.costs.fee.once", "costs.fee.once"


def uniform(low, high, **more):
    return {"low": low, "high": high, "distribution": "uniform", **more}


def fees(ranges, a=500, b=500, **more):
    """Two options that cost a fee each, and one in common, undiscounted."""
    data = {
        "format": 1,
        "baseline": "a",
        "finance": {"start": "2027-01", "horizon_months": 12, "discount_rate": 0},
        "costs": {"fee": {"once": 0}},
        "options": {
            "a": {"costs": {"fee": {"once": a}}},
            "b": {"costs": {"fee": {"once": b}}, **more},
        },
        "ranges": ranges,
    }
    return evaluate(from_data(data))


def small_with(ranges, changes=None):
    scenario = tcogui.with_values(from_data(small_data()), changes or {})
    return evaluate(tcogui.with_values(scenario, {f'ranges."{k}"': v for k, v in ranges.items()}))


@pytest.mark.parametrize(
    ("distribution", "peak", "mean", "quantile"),
    [
        ("uniform", 200, 500, lambda p: p),
        (
            "triangular",
            200,
            400,
            lambda p: math.sqrt(p / 5) if p < 0.2 else 1 - math.sqrt(0.8 * (1 - p)),
        ),
        # Beta(1, 5), whose distribution function is 1 - (1 - x)^5.
        ("pert", 0, 1000 / 6, lambda p: 1 - (1 - p) ** 0.2),
        ("pert", 1000, 5000 / 6, lambda p: p**0.2),
    ],
)
def test_costs_follow_their_distribution(distribution, peak, mean, quantile):
    results = fees({B: uniform(0, 1000, distribution=distribution)}, b=peak)
    found = simulate(results, 100_000, 1).options["b"]
    expected = [1000 * quantile(p) for p in (0.1, 0.5, 0.9)]
    assert [*asdict(found.cost).values()] == pytest.approx([mean, *expected], abs=5)
    assert found.fan[:, -1] == pytest.approx(expected, abs=25)


def test_chances_regret_and_saving():
    a, b = simulate(fees({B: uniform(0, 1000)}, a=700), 100_000, 1).options.values()
    assert (a.chance_cheapest, b.chance_cheapest) == pytest.approx((0.3, 0.7), abs=0.005)
    # Triangles: 700² / 2,000 and 300² / 2,000.
    assert (a.expected_regret, b.expected_regret) == pytest.approx((245, 45), abs=2)
    assert [*asdict(b.saving.amount).values()] == pytest.approx([200, -200, 200, 600], abs=5)
    assert (b.saving.chance, b.saving.chance_of_payback) == pytest.approx((0.7, 0.7), abs=0.005)
    assert b.saving.payback == (0, 0, None)


def test_a_group_moves_together_and_a_tie_goes_to_the_baseline():
    together = uniform(0, 1000, group="market")
    options = simulate(fees({A: together, B: together}), 500, 1).options
    assert [option.chance_cheapest for option in options.values()] == [1, 0]


def test_an_option_that_is_ruled_out_is_never_cheapest():
    results = fees({B: uniform(0, 400)}, b=100, gates={"legal": {"status": "fail"}})
    a, b = simulate(results, 500, 1).options.values()
    assert (a.chance_cheapest, a.expected_regret) == (1, 0)
    assert (b.chance_cheapest, b.chance_eligible, b.expected_regret) == (0, 0, None)
    assert worth_of_knowing(results, 1).everything == 0


def test_without_ranges_every_draw_is_the_plain_result():
    simulation = simulate(fees({}, b=400), 5000, 1)
    assert (simulation.draws, simulation.uncertain_inputs) == (5000, 0)
    assert set(asdict(simulation.options["b"].cost).values()) == {400}
    assert simulation.options["b"].fan.shape == (3, 13)


def test_whole_numbers_are_rounded():
    months = draw_inputs(small_with({f"{MOVE}.go_live": uniform(6, 8)}), 1, 0, 40_000)
    values, counts = np.unique(months[f"{MOVE}.go_live"], return_counts=True)
    assert list(values) == [6, 7, 8]
    assert counts / 40_000 == pytest.approx([0.25, 0.5, 0.25], abs=0.01)


def test_a_draw_depends_on_its_number_and_seed_alone():
    alone, beside = fees({B: uniform(0, 900)}), fees({A: uniform(0, 900), B: uniform(0, 900)})
    draws = draw_inputs(alone, 1, 0, 50)[B]
    assert list(draws[17:]) == list(draw_inputs(beside, 1, 17, 33)[B])
    assert not set(draws) & set(draw_inputs(alone, 2, 0, 50)[B])


def assert_draws_match_evaluate(results, count):
    lines = [x for o in results.options for x in (o.totals.present_cost, o.totals.cumulative)]
    [(_, found)] = sample(results, lambda _: lines, count, 3, unwatched)
    drawn = draw_inputs(results, 3, 0, count)
    for draw in range(count):
        changes = {key: values[draw] for key, values in drawn.items()}
        plain = evaluate(tcogui.with_values(results.scenario, changes), results)
        for line, values in zip(lines, found, strict=True):
            assert values[:, draw] == pytest.approx(plain.values.draws(line)[0], abs=1e-4)


def test_draws_match_plain_evaluation():
    assert_draws_match_evaluate(evaluate(case("large")), 6)


def test_draws_keep_inputs_consistent():
    changes = {
        "bands": [0.2, 0.3, 0.5],
        "workloads.chat.shape": [3, 2, 1],
        "workloads.run": training(duration_months=3, every_months=4),
        f"{MIGRATION}.start": 5,
    }
    ranges = {
        "bands.0": uniform(0, 0.9),
        "bands.1": uniform(0, 0.9),
        "workloads.run.duration_months": uniform(1, 9),
        f"{MOVE}.go_live": uniform(1, 9),
    }
    assert_draws_match_evaluate(small_with(ranges, changes), 30)


@pytest.mark.parametrize("name", CASE_NAMES)
def test_the_shortcuts_change_no_line(name):
    results, random = evaluate(case(name)), np.random.default_rng(1)
    program = results.model.program
    lines = [line for line in results.model.lines if "IRR" not in line.label]
    for share in (0.05, 0.3, 1):
        varied = {
            key: results.values.inputs[key] * random.choice([1, 2], 4)
            for key in program.variables
            if random.random() < share and not key.endswith("drift")
        }
        plain = program.run({**results.values.inputs, **varied})
        found = Buffers(Batch(results.values, varied, lines), 4).run(varied, slice(0, 4))
        for line, values in zip(lines, found, strict=True):
            expected = np.broadcast_to(plain.draws(line).T, values.shape)
            close = np.isclose(values, expected, rtol=1e-11, atol=1e-5) | ~np.isfinite(expected)
            assert close.all(), line.label


@pytest.mark.parametrize("chunk", [1, 7, 100, 5000])
def test_chunks_change_nothing(chunk):
    results, draws = evaluate(case("large")), 20 if chunk < 10 else 333
    other = simulate(results, draws, 5, chunk=chunk)
    np.testing.assert_equal(asdict(other), asdict(simulate(results, draws, 5)))


def test_chunks_change_nothing_past_the_first_block_of_inputs():
    results = fees({B: uniform(0, 1000)})
    other = simulate(results, 12_345, 5, chunk=777)
    np.testing.assert_equal(asdict(other), asdict(simulate(results, 12_345, 5)))


def test_cancelling_stops_the_work():
    seen = []

    def progress(done):
        seen.append(done)
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        simulate(evaluate(case("large")), 1_000_000, 1, progress=progress)
    assert seen[-1] < 0.05


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_worth_of_knowing_two_fees_and_one_that_is_paid_anyway(seed):
    results = fees({A: uniform(250, 750), B: uniform(0, 1000), BOTH: uniform(0, 1e6)})
    worths = worth_of_knowing(results, seed)
    # At a tie, a uniform range of width w is worth w / 8; with another of width v, v² / 24w more.
    assert worths.everything == pytest.approx(125 + 500**2 / 24_000, abs=8)
    assert [worth.keys for worth in worths.each] == [(B,), (A,), (BOTH,)]
    assert [worth.value for worth in worths.each] == pytest.approx([125, 62.5, 0], abs=8)
    assert worths.each[-1].value == pytest.approx(0, abs=1e-6)


def test_an_input_too_small_to_change_the_choice_is_worth_nothing():
    each = worth_of_knowing(fees({A: uniform(680, 720), B: uniform(0, 1000)}, a=700), 1).each
    assert [worth.value for worth in each] == [pytest.approx(45, abs=5), 0]


def test_a_group_is_learnt_as_one():
    ranges = {A: uniform(250, 750, group="market"), B: uniform(0, 1000, group="market")}
    (worth,) = worth_of_knowing(fees(ranges), 1).each
    assert (worth.keys, worth.value) == ((A, B), pytest.approx(500 / 8, abs=4))


@pytest.mark.parametrize(
    ("key", "spread"), [("offers.gpu.on_demand", uniform(5, 6)), (f"{MOVE}.share", uniform(0, 2))]
)
def test_a_bad_range_in_a_file_is_refused_by_key(key, spread, tmp_path, capsys):
    path = tmp_path / "bad.tco"
    path.write_text(json.dumps({**small_data(), "ranges": {key: spread}}))
    assert main(["risk", str(path)]) == 2
    assert key in capsys.readouterr().err


@pytest.mark.parametrize("draws", ["0", "1000001"])
def test_the_limit_on_draws_is_named(draws, capsys):
    assert main(["risk", str(CASES / "rental.tco"), "--draws", draws]) == 2
    assert "from 1 to 1,000,000" in capsys.readouterr().err


def test_the_command_prints_json_and_text(tmp_path, capsys):
    path = tmp_path / "fees.tco"
    tcogui.save(fees({B: uniform(0, 1000)}, a=600).scenario, path)
    assert main(["risk", str(path), "--draws", "20000", "--seed", "0", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    b = data["options"]["b"]
    assert (data["draws"], data["seed"]) == (20_000, 0)
    assert [b[k] for k in ("mean", "p10", "p50", "p90")] == pytest.approx(
        [500, 100, 500, 900], abs=12
    )
    assert b["chance_cheapest"] == pytest.approx(0.6, abs=0.012)
    assert main(["risk", str(path)]) == 0
    assert "too close to call" in capsys.readouterr().out


@pytest.mark.parametrize("draws", [100, 5000, 6000])
def test_worth_is_the_same_with_or_without_a_simulation_to_draw_on(draws):
    ranges = {A: uniform(0, 1000), B: uniform(0, 1000)}
    simulated = fees(ranges)
    simulate(simulated, draws, 2)
    for seed in (1, 2):
        assert worth_of_knowing(simulated, seed) == worth_of_knowing(fees(ranges), seed)
