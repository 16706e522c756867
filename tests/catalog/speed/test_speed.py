import math
import random

import pytest

from tcogui import InputError, with_values
from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.speed.chips import fitted_chips
from tcogui.catalog.speed.estimate import estimate_speed, model_names, speed_changes
from tcogui.scenario.records.estimate import TASKS, Estimate
from tests.catalog.speed.cross_validation import score_table
from tests.catalog.speed.formula_errors import error_table, errors
from tests.support import ROOT, case

LLAMA = "Llama 3 70B"
PRETRAINING = Estimate(task="training", model=LLAMA, sequence_length=8192, formula_only=True)


def ask(chip, **question):
    return estimate_speed(chip, Estimate(**question))


def test_training_examples():
    found = estimate_speed("h100_sxm", PRETRAINING)
    assert found.speed == pytest.approx(581.4, abs=0.05)
    assert (found.speed / found.high, found.speed / found.low) == pytest.approx((0.65, 1.6))
    lora = ask("h100_sxm", task="lora", model="Llama 3 8B", formula_only=True)
    assert lora.speed == pytest.approx(7622.6, abs=0.05)
    assert lora.speed / lora.low == pytest.approx(9)
    half = ask("h100_sxm", task="lora", model="Llama 3 8B", formula_only=True, fill=0.5)
    assert (half.speed, half.low) == pytest.approx((7622.6 / 2, 7622.6 / 4), abs=0.05)


@pytest.mark.parametrize(
    ("model", "chip", "chips", "precision", "cache", "target", "speed"),
    [
        (LLAMA, "h100_sxm", 4, "fp8", None, 30, 1347.1),
        (LLAMA, "b200", 1, "fp4", None, 50, 4217.6),
        ("Qwen3 32B", "tpu_v6e", 4, "bf16", None, 25, 593.8),
        ("Qwen3 32B", "tpu_v7", 1, "fp8", None, 0, 7935.0),
        ("gpt-oss-120b", "b200", 1, "fp4", "bf16", 100, 5264.8),
    ],
)
def test_serving_examples(model, chip, chips, precision, cache, target, speed):
    found = ask(
        chip,
        model=model,
        chips=chips,
        precision=precision,
        cache=cache,
        user_speed=target,
        formula_only=True,
    )
    assert (found.speed, found.basis) == (pytest.approx(speed, abs=0.05), "formula")


def test_serving_is_corrected_towards_the_runs_and_credits_them():
    # InferenceMAX, October 2025: one B200 in FP8 gave 4,086 at 33.5 tokens a second for each user.
    found = ask("b200", model="llama 3.3 70b", user_speed=33.5)
    formula = ask("b200", model=LLAMA, user_speed=33.5, formula_only=True)
    assert formula.speed < found.speed < 4086.2 < found.high
    source = found.as_source()
    assert (source.basis, source.confirmed) == ("estimated", False)
    assert "SemiAnalysis InferenceMAX" in source.note and "TensorRT-LLM" in source.note


def test_bursts_and_a_handful_of_users_size_nothing():
    burst = ask(
        "tpu_v6e",
        model="Gemma 4 31B",
        precision="bf16",
        input_tokens=128,
        output_tokens=256,
        user_speed=0,
    )
    assert burst.basis == "formula"
    assert "underrates TPU v6e" in burst.warnings[0]


def test_a_chip_is_known_by_any_of_its_names():
    assert ask("trillium", model=LLAMA).speed == ask("tpu_v6e", model=LLAMA).speed


def test_the_smallest_replica_holds_the_weights():
    # 141 GB of weights, against 90% of 32 GB a chip.
    assert ask("tpu_v6e", model=LLAMA, precision="bf16").replica_chips == 8


@pytest.mark.parametrize(
    ("chip", "question", "cause"),
    [
        ("h100_sxm", {"chips": 2, "user_speed": 50}, "response speed of 50"),
        ("tpu_v5e", {"precision": "bf16"}, "memory of 8"),
        ("mi300x", {"task": "training"}, "no constant"),
        ("trainium2", {"task": "training"}, "no constant"),
        ("trainium3", {}, "no constant"),
        ("b200", {"model": "DeepSeek-V3", "user_speed": 0}, "batch work"),
        ("trainium2", {"model": "Mixtral 8x7B"}, "on Trainium"),
        ("b200", {"model": "DeepSeek-V3", "task": "training", "precision": "fp4"}, "FP4"),
        ("b200", {"input_tokens": 32_769}, "32,768"),
        ("b200", {"task": "lora", "sequence_length": 32_769}, "32,768"),
        ("b200", {"chips": 17}, "over 16"),
        ("b200", {"model": "", "billion_parameters": 0.9}, "under 1 billion"),
        ("b200", {"model": "Lama 3 70B"}, "Did you mean Llama 3 70B"),
        ("b200", {"model": ""}, "Choose a model"),
        ("b2000", {}, "Did you mean b200"),
    ],
)
def test_refusals_name_the_cause(chip, question, cause):
    with pytest.raises(InputError, match=cause):
        ask(chip, **{"model": LLAMA, **question})


def test_an_assumed_share_of_peak_stands_in_for_a_missing_constant():
    found = ask("trainium2", task="training", billion_parameters=8, mfu=0.31, run_factor=1)
    assert found.speed == pytest.approx(667_000 * 0.31 / (6 * 8 * (1 + 4096 / 20_000)))
    assert "your assumption" in found.warnings[0]


def test_any_question_gets_an_ordered_range_or_a_refusal():
    assert set(fitted_chips()) <= set(accelerators())
    draw, answered = random.Random(3), 0
    for _ in range(400):
        try:
            found = ask(
                draw.choice(list(accelerators())),
                task=draw.choice(list(TASKS)),
                model=draw.choice(model_names()),
                user_speed=draw.choice([0, 10, 60, 1e9]),
                precision=draw.choice([None, "bf16", "fp8", "int8", "fp4"]),
            )
        except InputError:
            continue
        answered += 1
        assert 0 < found.low < found.speed < found.high < math.inf
        assert found.as_source().note
    assert answered > 100


def test_lost_goodput_is_counted_once():
    scenario = case("training")
    after = with_values(scenario, speed_changes(scenario, "pretrain", "h100", PRETRAINING))
    assert after.workloads["pretrain"].speed["h100"] * 0.8 == pytest.approx(581.4, abs=0.05)


def test_a_speed_for_chip_hours_is_relative():
    scenario = case("rental")
    work = next(iter(scenario.workloads))
    after = with_values(scenario, speed_changes(scenario, work, "tpu_v5p", PRETRAINING))
    assert after.workloads[work].speed["tpu_v5p"] == pytest.approx(
        459 * 0.71 / (989 * 0.42), rel=1e-4
    )
    key = f"workloads.{work}.speed"
    assert speed_changes(scenario, work, "h100", PRETRAINING) == {f"{key}.h100": 1}
    assert after.estimates[f"{key}.tpu_v5p"] == PRETRAINING


def test_an_assumed_share_of_peak_leaves_a_fitted_chip_alone():
    question = PRETRAINING.model_copy(update={"mfu": 0.21})
    changes = speed_changes(case("rental"), "work", "trainium2", question)
    assert changes["workloads.work.speed.trainium2"] == pytest.approx(
        667 * 0.21 / (989 * 0.42), rel=1e-4
    )


def test_the_user_keeps_their_own_fewest_chips():
    question = Estimate(model=LLAMA, precision="bf16")
    assert (
        speed_changes(case("migration"), "chat", "v6e", question)["workloads.chat.min_chips.v6e"]
        == 8
    )
    own = case("migration", {"workloads.chat.min_chips.v6e": 64})
    assert "workloads.chat.min_chips.v6e" not in speed_changes(own, "chat", "v6e", question)


@pytest.mark.parametrize(
    ("kind", "family", "expected"),
    [
        ("Training benchmarks, dense", "All", (106, 0.06, 0.25, 0.87, 1.22)),
        ("Training benchmarks, dense", "Ampere", (13, 0.03, 0.10, 0.95, 1.11)),
        ("Training benchmarks, dense", "Hopper", (40, 0.06, 0.27, 0.88, 1.32)),
        ("Training benchmarks, dense", "Blackwell", (14, 0.03, 0.17, 0.96, 1.20)),
        ("Training benchmarks, dense", "TPU", (35, 0.06, 0.25, 0.80, 1.15)),
        ("Training benchmarks, dense", "Trainium", (4, 0.11, 0.22, 0.82, 1.13)),
        ("Training benchmarks, MoE", "All", (41, 0.13, 0.34, 0.79, 1.39)),
        ("Whole pre-training runs", "All", (24, 0.22, 0.58, 0.69, 2.03)),
        ("Serving, dense", "All", (146, 0.09, 0.37, 0.78, 1.24)),
        ("Serving, dense", "Ampere", (14, 0.06, 0.45, 0.69, 1.07)),
        ("Serving, dense", "Hopper", (46, 0.09, 0.30, 0.77, 1.16)),
        ("Serving, dense", "Blackwell", (29, 0.16, 0.38, 0.79, 1.27)),
        ("Serving, dense", "AMD", (21, 0.18, 0.42, 0.80, 1.60)),
        ("Serving, dense", "TPU v6e", (27, 0.03, 0.10, 0.93, 1.05)),
        ("Serving, dense", "TPU v7", (3, 0.16, 0.57, 0.87, 2.66)),
        ("Serving, dense", "Trainium", (6, 0.08, 0.51, 0.98, 4.83)),
        ("Serving, MoE", "All", (51, 0.27, 0.64, 0.65, 2.12)),
    ],
)
def test_errors_are_those_of_the_original_fit(kind, family, expected):
    assert tuple(vars(errors()[kind, family]).values()) == pytest.approx(expected, abs=0.00501)


def test_the_manual_has_the_current_errors():
    manual = ROOT / "docs" / "developers" / "speeds.md"
    text = manual.read_text(encoding="utf-8")
    assert error_table() in text and score_table() in text
