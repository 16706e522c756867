import random
from dataclasses import replace

import pytest

from tcogui.catalog.models import models
from tcogui.catalog.speed.answer import NoEvidence
from tcogui.catalog.speed.chips import fitted_chips
from tcogui.catalog.speed.estimate import (
    estimate_speed,
    ratio_to_rank_on,
    speed_ratio,
    workload_speed,
)
from tcogui.catalog.speed.measured import measurements, read_curve
from tcogui.catalog.tables import credits_for, read_table
from tcogui.scenario.records.estimate import Estimate
from tests.catalog.speed.cross_validation import LEFT_OUT, scores
from tests.support import case

LLAMA = Estimate(model="Llama 3 70B")


def test_every_result_is_shipped_with_its_model_licence_and_credit():
    rows = read_table("serving_curves")
    assert len(rows) == 1589
    for row in rows:
        assert models()[row["model"]].total_b == float(row["total_params_b"])
        assert row["licence"] == "vendor documentation" or (
            row["licence"] in credits_for(row["source_url"])
        )


def test_a_curve_is_read_in_logarithms_and_never_past_its_ends():
    def curve(*points):
        return [replace(measurements()[0], user_speed=u, speed=s) for u, s in points]

    # Throughput is 36,000 over the response speed.
    read = {r.user_speed: r.speed for r in read_curve(curve((25, 1440), (45, 800)))}
    assert read == pytest.approx({30: 1200, 40: 900})
    assert list(read_curve(curve((25, 1440), (51, 700)))) == []


@pytest.mark.parametrize("left_out", LEFT_OUT)
def test_errors_on_what_was_left_out(left_out):
    speeds, ratios = scores(left_out)["Speeds"], scores(left_out)["Ratios"]
    assert speeds.count > 700 and speeds.median_error <= 0.33
    assert ratios.count > 340 and ratios.median_error <= 0.25
    assert 0.8 <= speeds.in_range <= 0.9 and 0.8 <= ratios.in_range <= 0.9


def test_an_h200_is_what_like_for_like_runs_give():
    assert 1.25 <= speed_ratio("h200", "h100_sxm", LLAMA).ratio <= 1.43


def test_a_tpu_v6e_is_held_to_its_own_run():
    # Google, April 2026: 311.85 a chip in 16 bits at 39.4 tokens a second. B200 gave 3,734 in 8
    # bits at 40, and halving the weights does about twice as much.
    found = ratio_to_rank_on("b200", "tpu_v6e", LLAMA)
    assert found.ratio == pytest.approx(3734 / (2 * 311.85), rel=0.15)
    assert found.evidence == "thin"


@pytest.mark.parametrize(("chip", "model"), [("trainium2", "Llama 3 8B"), ("tpu_v6e", "Qwen3 32B")])
def test_nothing_is_ranked_on_a_floor(chip, model):
    question = Estimate(model=model)
    for pair in ((chip, "b200"), ("b200", chip)):
        assert speed_ratio(*pair, question).evidence == "floor"
        with pytest.raises(NoEvidence, match="only a floor"):
            ratio_to_rank_on(*pair, question)


def test_a_training_ratio_never_has_a_published_run_on_one_side():
    question = Estimate(task="training", model="Llama 3 70B", sequence_length=8192, precision="fp8")
    assert estimate_speed("h100_sxm", question).basis == "published"
    assert estimate_speed("h200", question).basis == "formula"
    # The two have the same peak.
    assert speed_ratio("h200", "h100_sxm", question).ratio == pytest.approx(1)
    speeds = [workload_speed(case("training"), "pretrain", c, question) for c in ("h100", "h200")]
    assert [found.basis for found in speeds] == ["formula", "formula"]


def test_a_speed_that_is_kept_anchors_the_others():
    scenario = case("migration")
    kept = scenario.workloads["chat"].speed["h100"]
    found = workload_speed(scenario, "chat", "h200", LLAMA, keep_home=True)
    assert 1.25 * kept <= found.speed <= 1.43 * kept


@pytest.mark.parametrize("chip", ["h100_sxm", "b200", "mi355x", "tpu_v6e"])
@pytest.mark.parametrize("model", ["Llama 3 8B", "Qwen3 32B", "gpt-oss-120b"])
def test_a_faster_response_never_serves_more(chip, model):
    speeds = [
        estimate_speed(chip, Estimate(model=model, user_speed=target)).speed
        for target in (20, 25, 30, 35, 40, 45, 50, 55, 60, 70, 75)
    ]
    assert speeds == sorted(speeds, reverse=True)


def test_a_ratio_and_its_range_turn_over_with_the_chips():
    draw, answered = random.Random(5), 0
    for _ in range(150):
        one, other = draw.choices(list(fitted_chips()), k=2)
        question = Estimate(model=draw.choice(list(models())), user_speed=draw.uniform(5, 110))
        try:
            there, back = speed_ratio(one, other, question), speed_ratio(other, one, question)
        except NoEvidence:
            continue
        answered += 1
        assert there.low <= there.ratio <= there.high and there.evidence == back.evidence
        products = there.ratio * back.ratio, there.low * back.high, there.high * back.low
        assert products == pytest.approx((1, 1, 1))
    assert answered > 50
