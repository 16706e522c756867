"""The speed of serving users: the formula, corrected by its misses on measured cases."""

from functools import lru_cache
from operator import itemgetter

from tcogui.catalog.models import OpenModel
from tcogui.catalog.speed.answer import (
    Evidence,
    SpeedEstimate,
    model_step,
    refusal,
    refuse_outside_fit,
)
from tcogui.catalog.speed.chips import Chip, fitted_chips
from tcogui.catalog.speed.correction import Correction, Misses, all_misses
from tcogui.catalog.speed.formulas import (
    LARGEST_REPLICA,
    MOST_USERS,
    USUAL_REPLICAS,
    WEIGHT_BYTES,
    Replica,
    formats_of,
    nearest_replica,
    serve,
)
from tcogui.catalog.speed.measured import (
    RESPONSE_SPEEDS,
    measured_chips,
    measurements,
    newest_month,
)
from tcogui.catalog.tables import credits_for
from tcogui.common.errors import InputError
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.estimate import CACHES, Estimate
from tcogui.text.display import number, significant

UNDERRATED_CHIP = "tpu_v6e"
UNDERRATED = (
    "The estimate probably underrates TPU v6e: it rests on software of September 2025, and "
    "Google's April 2026 result was about twice as fast at the same response speed."
)
# Multiples of the speed, for a dense model and then a mixture of experts.
_RANGE_IF_MEASURED = ((0.74, 1.23), (0.48, 1.6))
_RANGE_OF_OTHER_MODELS = ((0.67, 1.58), (0.4, 1.65))
_RANGE_IF_THIN = ((0.5, 2), (0.33, 2))
_ENOUGH_READINGS = 10


def serving_speed(
    accelerator_id: str, model: OpenModel, question: Estimate, misses: Misses | None = None
) -> SpeedEstimate:
    """Never one published run: engines differ as much as chips, so two runs do not compare."""
    chip, misses = _chip(accelerator_id, model, question), misses or all_misses()
    precision, cache = formats_of(question)
    sizes = sorted({*USUAL_REPLICAS, LARGEST_REPLICA, question.chips or 1})
    replicas = {size: serve(model, chip, size, precision, cache, question) for size in sizes}
    tried = [replicas[size] for size in ([question.chips] if question.chips else USUAL_REPLICAS)]
    valid = [replica for replica in tried if replica.valid]
    if not valid and _was_reached(accelerator_id, model, question):
        valid = [nearest_replica(model, chip, question)]
    if not valid:
        raise _why_not(accelerator_id, tried[-1], replicas[LARGEST_REPLICA], question)
    best = max(valid, key=lambda replica: replica.speed)
    speed, correction = _corrected(accelerator_id, model, question, best, misses)
    evidence = _evidence(accelerator_id, model, correction, misses)
    low, high = _range(accelerator_id, model, evidence, correction, misses)
    smallest = min([best.chips, *(size for size in sizes if replicas[size].fits)])
    working = [
        *_model_steps(model, precision, question),
        *_formula_steps(best, cache, question),
        *_correction_steps(correction, speed / best.speed, speed),
        f"The smallest replica that fits in memory is {_chips(smallest)}.",
        f"The range is {significant(low)} to {significant(high)} times that speed"
        + (
            ", which held 8 in 10 of the measured speeds that were left out to test it."
            if evidence == "runs" and correction.nearest
            else ", which is a judgement."
        ),
    ]
    return SpeedEstimate(
        speed,
        speed * low,
        speed * high,
        "formula",
        working,
        _warnings(accelerator_id, model, evidence),
        replica_chips=smallest,
        fewest_chips=min(replica.chips for replica in valid),
        chips=best.chips,
        evidence=evidence,
        is_moe=model.is_moe,
        corrected_to=newest_month() if correction.nearest else None,
    )


def _was_reached(accelerator_id: str, model: OpenModel, question: Estimate) -> bool:
    """Whether a measured run did what the formula holds to be out of reach."""
    case = model.name, accelerator_id, formats_of(question)[0]
    return not (question.chips or question.formula_only) and any(
        point.case[:3] == case
        and point.is_plain
        and point.user_speed >= question.user_speed
        # Requested lengths are upper limits, so 1,000 and 1,024 are alike.
        and point.input_tokens * 1.1 >= question.input_tokens
        for point in measurements()
    )


def _corrected(
    accelerator_id: str, model: OpenModel, question: Estimate, best: Replica, misses: Misses
) -> tuple[float, Correction]:
    if question.formula_only:
        return best.speed, Correction(1)
    correction = misses.correction(accelerator_id, model, question)
    speed = best.speed * correction.factor
    if question.chips:
        return speed, correction
    # A chip that answers faster than asked also meets the target, and never serves more for it.
    target, any_speed = question.user_speed, question.model_copy(update={"user_speed": 0})
    steps = _at_common_speeds(accelerator_id, model, any_speed, misses)
    faster = [found for at, found in steps.items() if at > target]
    speed, correction = max([(speed, correction), *faster], key=itemgetter(0))
    if slower := [at for at in steps if at <= target]:
        speed = min(speed, max(found[0] for at, found in steps.items() if at >= slower[-1]))
    return speed, correction


@lru_cache(maxsize=64)
def _at_common_speeds(
    accelerator_id: str, model: OpenModel, question: Estimate, misses: Misses
) -> dict[int, tuple[float, Correction]]:
    found = {}
    for target in RESPONSE_SPEEDS:
        asked = question.model_copy(update={"user_speed": target})
        replica = nearest_replica(model, fitted_chips()[accelerator_id], asked)
        if replica.valid:
            correction = misses.correction(accelerator_id, model, asked)
            found[target] = replica.speed * correction.factor, correction
    return found


def _evidence(
    accelerator_id: str, model: OpenModel, correction: Correction, misses: Misses
) -> Evidence:
    family, nearest = fitted_chips()[accelerator_id].family, correction.nearest
    own_date = nearest.date if nearest and nearest.model == model.name else None
    if family == "Trainium" or is_underrated(accelerator_id, own_date):
        return "floor"
    is_thin = family == "TPU" or misses.count_of_kind(accelerator_id, model) < _ENOUGH_READINGS
    return "thin" if is_thin else "runs"


def _range(
    accelerator_id: str, model: OpenModel, evidence: Evidence, found: Correction, misses: Misses
) -> tuple[float, float]:
    if evidence != "runs":
        return _RANGE_IF_THIN[model.is_moe]
    is_measured = found.nearest and misses.has_model(accelerator_id, model)
    return (_RANGE_IF_MEASURED if is_measured else _RANGE_OF_OTHER_MODELS)[model.is_moe]


def is_underrated(accelerator_id: str, run_date: str | None) -> bool:
    """The runs of 2025 used the same software that the formula was fitted to."""
    return accelerator_id == UNDERRATED_CHIP and (run_date or "") < "2026"


def _warnings(accelerator_id: str, model: OpenModel, evidence: Evidence) -> list[str]:
    if evidence == "floor" and accelerator_id == UNDERRATED_CHIP:
        return [UNDERRATED]
    found = evidence_warnings(accelerator_id)
    if evidence == "thin" and not found:
        kind = "mixtures of experts" if model.is_moe else "dense models"
        return [
            f"Few runs of {kind} on {chip_name(accelerator_id)} can be compared with other chips', "
            "so the range is wide."
        ]
    return found


def evidence_warnings(accelerator_id: str) -> list[str]:
    chip = fitted_chips().get(accelerator_id)
    if chip and chip.family == "Trainium":
        return [
            "The evidence for serving on Trainium is thin. It shows a floor, not what a tuned service reaches."
        ]
    if chip and accelerator_id not in measured_chips():
        return [
            f"No serving run on {chip_name(accelerator_id)} is on record: "
            f"it borrows the constants of other {chip.family} chips."
        ]
    return []


def _chip(accelerator_id: str, model: OpenModel, question: Estimate) -> Chip:
    """The chip's constants, unless the question lies outside the evidence."""
    chip = fitted_chips().get(accelerator_id)
    if chip is None:
        raise refusal(
            f"There is too little evidence of serving on {chip_name(accelerator_id)}, "
            "so the formula has no constants for it."
        )
    refuse_outside_fit(model, "prompt", question.input_tokens)
    refuse_outside_fit(model, "response", question.output_tokens)
    if (question.chips or 1) > LARGEST_REPLICA:
        raise refusal(
            f"The estimates do not hold for a replica of over {LARGEST_REPLICA} chips.", "Use fewer"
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
    larger = f" or a replica of {LARGEST_REPLICA} chips" if limit.valid else ""
    if question.chips and question.chips < USUAL_REPLICAS[-1]:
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


def _formula_steps(replica: Replica, cache: str, question: Estimate) -> list[str]:
    limit = "its memory holds" if replica.batch == replica.memory_batch else "are allowed"
    if question.user_speed and replica.batch not in (
        replica.memory_batch,
        question.max_users,
        MOST_USERS,
    ):
        limit = f"it can answer at {significant(question.user_speed)} tokens a second"
    chosen = (
        ""
        if question.chips or replica.chips not in USUAL_REPLICAS
        else ", the fastest of 1, 2, 4 and 8,"
    )
    return [
        f"With {number(question.input_tokens)} tokens in, {number(question.output_tokens)} out and "
        f"the cache in {CACHES[cache]}, a replica of {_chips(replica.chips)}{chosen} serves "
        f"{significant(max(1, replica.batch))} users at once: as many as {limit}.",
        f"The formula gives {significant(replica.speed)} output tokens a second a chip, at full load.",
    ]


def _correction_steps(correction: Correction, factor: float, speed: float) -> list[str]:
    run = correction.nearest
    if run is None:
        return []
    about = "; ".join(filter(None, (run.engine, run.date or "undated", credits_for(run.url))))
    return [
        f"Similar measured cases put it at {significant(factor, 3)} times that: "
        f"{significant(speed)}. The nearest is {run.model} on {chip_name(run.chip)} ({about}; "
        f"{run.url})."
    ]
