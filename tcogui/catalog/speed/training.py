"""The speed of training and fine-tuning."""

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.models import OpenModel
from tcogui.catalog.speed.answer import (
    SpeedEstimate,
    model_step,
    range_step,
    refusal,
    refuse_outside_fit,
    run_step,
    speed_range,
)
from tcogui.catalog.speed.chips import fitted_chips
from tcogui.catalog.speed.formulas import (
    MOE_FACTOR,
    benchmark_speed,
    gflop_per_token,
    precision_gain,
)
from tcogui.catalog.speed.runs import has_runs, training_run
from tcogui.common.errors import InputError
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.estimate import Estimate
from tcogui.text.display import number, percent, significant

FINE_TUNING_OVERRUNS = "Real fine-tuning jobs took 3.6 to 8.7 times the estimated chip-hours."


def pace(run_factor: float, goodput: float) -> float:
    """The run factor covers restarts, so it gives back what goodput charges for them."""
    return min(1, run_factor / goodput)


def training_speed(accelerator_id: str, model: OpenModel, question: Estimate) -> SpeedEstimate:
    precision, chip = question.precision or "bf16", fitted_chips().get(accelerator_id)
    refuse_outside_fit(model, "sequence", question.sequence_length)
    if precision == "int8":
        raise InputError("INT8 is for serving only. For training choose BF16, FP8 or FP4.")
    if model.is_moe and precision == "fp4":
        raise refusal(
            "There is no evidence for training a mixture of experts in FP4.", "Choose FP8"
        )
    working = [model_step(model)]
    if not question.precision:
        working.append(
            "No precision was given, so every chip trains in BF16, which all of them have."
        )
    run = None
    if chip and not question.formula_only and question.mfu is None:
        run = training_run(model.name, chip.name_in_runs, precision, question)
    if run:
        steady = run.speed
        conditions = f"in {precision.upper()}, on sequences of {number(run.lengths[0])} tokens"
        working.append(run_step(run, conditions))
    else:
        steady = _by_formula(accelerator_id, model, precision, question, working)
    speed = steady * pace(question.run_factor, question.goodput) * (question.fill or 1)
    hours = _hours_range(model, question)
    return SpeedEstimate(
        speed,
        *speed_range(speed, hours),
        "published" if run else "formula",
        [*working, *_pace_steps(question, speed), range_step(hours)],
        _warnings(accelerator_id, precision, question, by_formula=run is None),
        run=run,
        evidence="runs" if chip and has_runs("training", chip.name_in_runs) else "thin",
        is_moe=model.is_moe,
    )


def _by_formula(
    accelerator_id: str, model: OpenModel, precision: str, question: Estimate, working: list[str]
) -> float:
    chip, name = fitted_chips().get(accelerator_id), chip_name(accelerator_id)
    peak = chip.tflops["bf16"] if chip else accelerators()[accelerator_id].bf16_dense_tflops
    if peak is None:
        raise refusal(f"{name} has no published BF16 peak to estimate from.")
    mfu = question.mfu or (chip.mfu if chip else None)
    if mfu is None:
        raise refusal(
            f"The training formula has no constant for {name}.",
            "Give your own assumption of the share of peak (mfu)",
        )
    tflops = chip.tflops if chip else {"bf16": peak}
    whose = "by your assumption" if question.mfu else "going by published benchmarks"
    working.append(
        f"{name} peaks at {number(peak)} TFLOP/s in BF16, and uses {percent(mfu, 1)} of that {whose}."
    )
    if precision not in tflops:
        working.append(
            f"No gain from {precision.upper()} is known for this chip, so none is counted."
        )
    elif precision != "bf16":
        gain = significant(precision_gain(model, tflops, precision))
        working.append(f"{precision.upper()} is {gain} times as fast.")
    if model.is_moe:
        working.append(f"A mixture of experts keeps {percent(MOE_FACTOR)} of that.")
    steady = benchmark_speed(model, tflops, mfu, precision, question)
    working.append(
        f"A token takes {significant(gflop_per_token(model, question))} GFLOP in sequences of "
        f"{number(question.sequence_length)}, which gives {significant(steady)} tokens a second a chip."
    )
    return steady


def _pace_steps(question: Estimate, speed: float) -> list[str]:
    steps = []
    if question.run_factor < 1:
        steps.append(
            f"A whole run keeps {percent(question.run_factor, 1)} of that, after restarts and less tuned code."
        )
        if question.goodput < 1:
            steps.append(
                f"A goodput of {percent(question.goodput, 1)} already charges for restarts, so "
                f"{percent(pace(question.run_factor, question.goodput), 1)} is used instead."
            )
    if question.fill and question.fill < 1:
        steps.append(f"{percent(question.fill, 1)} of each sequence is real text.")
    return [*steps, f"That leaves {significant(speed)} tokens a second a chip."] if steps else []


def _hours_range(model: OpenModel, question: Estimate) -> tuple[float, float]:
    if question.task != "training":
        return (0.7, 9) if question.fill is None else (0.7, 2)
    if question.run_factor == 1:
        return 0.8, 1.4 if model.is_moe else 1.3
    return (0.65, 1.6) if model.total_b >= 10 else (0.7, 2.7)


def _warnings(
    accelerator_id: str, precision: str, question: Estimate, *, by_formula: bool
) -> list[str]:
    chip, found = fitted_chips().get(accelerator_id), []
    if question.task != "training":
        found.append(
            f"{FINE_TUNING_OVERRUNS} "
            + ("Give the fill, and run" if question.fill is None else "Run")
            + " a one-hour trial."
        )
    if question.mfu:
        found.append(
            "The share of peak is your assumption, and the range does not allow for it being wrong."
        )
    elif chip and not has_runs("training", chip.name_in_runs):
        found.append(
            f"No training run on {chip_name(accelerator_id)} is on record: it borrows a similar chip's constant."
        )
    if by_formula and chip and precision != "bf16" and precision in chip.tflops:
        found.append(
            f"The gain from {precision.upper()} partly reflects newer software: changing precision alone gives less."
        )
    return found
