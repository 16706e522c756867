"""The speed of serving users."""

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
from tcogui.catalog.speed.chips import Chip, fitted_chips
from tcogui.catalog.speed.formulas import MOST_USERS, WEIGHT_BYTES, Replica, serve
from tcogui.catalog.speed.runs import PublishedRun, has_runs, serving_run
from tcogui.common.errors import InputError
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.estimate import CACHES, Estimate
from tcogui.text.display import number, significant

UNDERRATED_CHIP = "tpu_v6e"
UNDERRATED = (
    "The estimate probably underrates TPU v6e: it rests on software of September 2025, and "
    "Google's April 2026 result was about twice as fast at the same response speed."
)
_SIZES = (1, 2, 4, 8)
_MOST_CHIPS = 16
# A run that answers this much faster than asked leaves throughput unused.
_NEEDLESSLY_FAST = 1.5


def serving_speed(accelerator_id: str, model: OpenModel, question: Estimate) -> SpeedEstimate:
    chip = _chip(accelerator_id, model, question)
    precision = question.precision or "fp8"
    cache = question.cache or ("fp8" if precision in ("fp8", "fp4") else "bf16")
    sizes = sorted({*_SIZES, _MOST_CHIPS, question.chips or 1})
    replicas = {size: serve(model, chip, size, precision, cache, question) for size in sizes}
    tried = [replicas[size] for size in ([question.chips] if question.chips else _SIZES)]
    valid = [replica for replica in tried if replica.valid]
    best = max(valid, key=lambda replica: replica.speed, default=None)
    precisions = (precision,) if question.precision else ("fp8", "int8")
    run = (
        None
        if question.formula_only
        else serving_run(model.name, chip.name_in_runs, precisions, question)
    )
    working = _model_steps(model, precision, question)
    if run and run.chips:
        speed, chips = run.speed, run.chips
        working.append(run_step(run, _conditions(run)))
    elif best:
        speed, chips = best.speed, best.chips
        working += _formula_steps(best, cache, question)
    else:
        raise _why_not(accelerator_id, tried[-1], replicas[_MOST_CHIPS], question)
    smallest = min([chips, *(size for size in sizes if replicas[size].fits)])
    hours = (0.5, 3) if model.is_moe else (0.6, 1.6)
    working += [
        f"The smallest replica that fits in memory is {_chips(smallest)}.",
        range_step(hours),
    ]
    return SpeedEstimate(
        speed,
        *speed_range(speed, hours),
        "published" if run else "formula",
        working,
        [
            *evidence_warnings(accelerator_id),
            *([UNDERRATED] if is_underrated(accelerator_id, run.date if run else None) else []),
            *_run_warnings(run, best, question),
        ],
        replica_chips=smallest,
        fewest_chips=min([chips, *(replica.chips for replica in valid)]),
        chips=chips,
        run=run,
    )


def is_underrated(accelerator_id: str, run_date: str | None) -> bool:
    """The runs of 2025 used the same software that the formula was fitted to."""
    return accelerator_id == UNDERRATED_CHIP and (run_date or "") < "2026"


def evidence_warnings(accelerator_id: str) -> list[str]:
    chip = fitted_chips().get(accelerator_id)
    if chip and chip.family == "Trainium":
        return [
            "The evidence for serving on Trainium is thin. It shows a floor, not what a tuned service reaches."
        ]
    if chip and not has_runs("inference", chip.name_in_runs):
        return [
            f"No serving run on {chip_name(accelerator_id)} is on record: "
            f"it borrows the constants of other {chip.family} chips."
        ]
    return []


def _chip(accelerator_id: str, model: OpenModel, question: Estimate) -> Chip:
    """The chip's constants, unless the question lies outside the evidence."""
    chip = fitted_chips().get(accelerator_id)
    if chip is None:
        raise refusal(f"The serving formula has no constants for {chip_name(accelerator_id)}.")
    refuse_outside_fit(model, "prompt", question.input_tokens)
    refuse_outside_fit(model, "response", question.output_tokens)
    if (question.chips or 1) > _MOST_CHIPS:
        raise refusal(
            f"The estimates do not hold for a replica of over {_MOST_CHIPS} chips.", "Use fewer"
        )
    if model.is_moe and chip.family == "Trainium":
        raise refusal("The estimates do not hold for a mixture of experts on Trainium.")
    if model.is_moe and not question.user_speed:
        raise refusal(
            "The estimates do not hold for a mixture of experts in batch work.",
            "Give a response speed",
        )
    return chip


def _why_not(
    accelerator_id: str, largest: Replica, limit: Replica, question: Estimate
) -> InputError:
    where = f"{largest.chips} × {chip_name(accelerator_id)}"
    larger = f" or a replica of {_MOST_CHIPS} chips" if limit.valid else ""
    if question.chips and question.chips < _SIZES[-1]:
        larger = " or more chips"
    if not largest.fits:
        return refusal(
            f"The model does not fit in the memory of {where}.", f"Try a lower precision{larger}"
        )
    return refusal(
        f"A response speed of {significant(question.user_speed)} tokens a second is beyond "
        f"what can be estimated for {where}.",
        f"Try a lower speed target{larger}",
    )


def _chips(count: int) -> str:
    return f"{count} chip{'s' if count > 1 else ''}"


def _model_steps(model: OpenModel, precision: str, question: Estimate) -> list[str]:
    steps = [model_step(model)]
    if model.shaped_like:
        steps.append(f"Its layers and cache are assumed to be those of {model.shaped_like}.")
    if not question.precision:
        steps.append("No precision was given, so every chip gets 8-bit weights (FP8).")
    weights = significant(model.total_b * WEIGHT_BYTES[precision], 3)
    return [*steps, f"In {precision.upper()} the weights take {weights} GB."]


def _conditions(run: PublishedRun) -> str:
    lengths = "{} tokens in and {} out".format(*map(number, run.lengths))
    load = (
        f"{significant(run.user_speed)} tokens a second for each user"
        if run.user_speed
        else "full load"
    )
    return f"on {_chips(run.chips or 1)} in {run.precision.upper()}, with {lengths}, at {load}"


def _formula_steps(replica: Replica, cache: str, question: Estimate) -> list[str]:
    limit = "its memory holds" if replica.batch == replica.memory_batch else "are allowed"
    if question.user_speed and replica.batch not in (
        replica.memory_batch,
        question.max_users,
        MOST_USERS,
    ):
        limit = f"it can answer at {significant(question.user_speed)} tokens a second"
    chosen = "" if question.chips else ", the fastest of 1, 2, 4 and 8,"
    return [
        f"With {number(question.input_tokens)} tokens in, {number(question.output_tokens)} out and "
        f"the cache in {CACHES[cache]}, a replica of {_chips(replica.chips)}{chosen} serves "
        f"{significant(replica.batch)} users at once: as many as {limit}.",
        f"That gives {significant(replica.speed)} output tokens a second a chip, at full load.",
    ]


def _run_warnings(run: PublishedRun | None, best: Replica | None, question: Estimate) -> list[str]:
    if not run or not best or best.speed <= run.speed:
        return []
    if (run.user_speed or 0) <= question.user_speed * _NEEDLESSLY_FAST:
        return []
    return [
        "The published run answers much faster than you need, so it may understate the chip. "
        f"The formula gives {significant(best.speed)} tokens a second a chip."
    ]
