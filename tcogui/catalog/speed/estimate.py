"""A speed when nobody has measured it: alone, against another chip, or for a workload."""

from dataclasses import replace

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.models import model_of, models
from tcogui.catalog.speed.answer import FORMULA_SOURCE, NoEvidence, SpeedEstimate, refusal
from tcogui.catalog.speed.chips import catalog_id, fitted_chips
from tcogui.catalog.speed.ratio import SpeedRatio, ratio_of
from tcogui.catalog.speed.serving import serving_speed
from tcogui.catalog.speed.training import pace, training_speed
from tcogui.common.errors import InputError
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import chip_name, suggestion
from tcogui.scenario.records.estimate import TASKS, Estimate
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario
from tcogui.text.display import significant

_TASKS_OF_KIND = {
    "inference": ("inference",),
    "training": ("training",),
    "fine_tuning": ("fine_tuning", "lora"),
}


def model_names() -> list[str]:
    return list(models())


def tasks_of(kind: str | None) -> tuple[str, ...]:
    """What a workload of this kind can be estimated as."""
    return _TASKS_OF_KIND.get(kind or "", tuple(TASKS))


def estimate_speed(accelerator_id: str, question: Estimate) -> SpeedEstimate:
    """Tokens a second a chip, or InputError where the evidence does not reach."""
    chip = catalog_id(accelerator_id)
    if chip not in accelerators():
        hint = suggestion(chip, accelerators())
        raise refusal(f"The catalog has no chip called {chip}.{hint}", "Choose one that it has")
    found = (serving_speed if question.serves else training_speed)(
        chip, model_of(question), question
    )
    if chip == accelerator_id:
        return found
    step = f"{chip_name(accelerator_id)} is taken to be {accelerators()[chip].name}."
    return replace(found, working=[step, *found.working])


def comparable_speed(accelerator_id: str, question: Estimate) -> SpeedEstimate:
    """A speed that may be set beside other chips': never a published run, which they may lack."""
    chip = fitted_chips().get(catalog_id(accelerator_id))
    if not question.serves:
        # One question goes to every chip, so an assumed mfu must not displace a chip's own.
        mfu = None if chip and chip.mfu else question.mfu
        question = question.model_copy(update={"formula_only": True, "mfu": mfu})
    return estimate_speed(accelerator_id, question)


def speed_ratio(accelerator_id: str, against: str, question: Estimate) -> SpeedRatio:
    """Raises NoEvidence if either chip cannot be estimated. It may be only a floor."""
    # Padding slows both chips alike, so not knowing it does not widen the ratio's range.
    question = question.model_copy(update={"fill": question.fill or 1})
    there = comparable_speed(accelerator_id, question)
    try:
        here = comparable_speed(against, question)
    except NoEvidence as error:
        raise NoEvidence(f"It is compared with {chip_name(against)}. {error}") from None
    if catalog_id(accelerator_id) == catalog_id(against):
        return SpeedRatio(1, 1, 1, "runs", "It is the same chip.", [], there, here)
    return ratio_of(there, here, accelerator_id, against)


def ratio_to_rank_on(accelerator_id: str, against: str, question: Estimate) -> SpeedRatio:
    """As `speed_ratio`, but a floor raises NoEvidence too: the speed has to be asked for."""
    found = speed_ratio(accelerator_id, against, question)
    if found.evidence == "floor":
        raise NoEvidence(found.sentence)
    return found


def scaled_from(found: SpeedRatio, base: float) -> SpeedEstimate:
    """The speed on a chip, given the speed `base` on the one that it was compared with."""
    *steps, _range_step = found.there.working
    step = (
        f"The same method gives {significant(found.here.speed)} on the chip that the work runs on."
    )
    return replace(
        found.there,
        speed=base * found.ratio,
        low=base * found.low,
        high=base * found.high,
        working=[*steps, step, found.sentence],
        warnings=found.warnings,
        evidence=found.evidence,
    )


def workload_speed(
    scenario: Scenario,
    workload_id: str,
    accelerator_id: str,
    question: Estimate,
    *,
    keep_home: bool = False,
) -> SpeedEstimate:
    """The estimate in the workload's own unit, which for `usage` is relative to its present chip.

    With `keep_home`, the speed on the present chip stays, and the others are multiples of it.
    """
    question = _as_asked_of(scenario, workload_id, accelerator_id, question)
    workload, home = scenario.workloads[workload_id], home_chip(scenario, workload_id)
    if workload.kind != "usage":
        if home and keep_home and home != accelerator_id and workload.speed.get(home):
            return _beside_home(scenario, workload_id, accelerator_id, home, question)
        return comparable_speed(accelerator_id, question)
    if home is None:
        raise InputError(
            "This speed is relative to the chip that the work runs on. Choose where it runs first."
        )
    found, base = ratio_to_rank_on(accelerator_id, home, question), workload.speed.get(home, 1)
    if accelerator_id == home:
        step = "The hours were counted on this chip, so the others are compared with it."
        working = [step, *found.here.working[:-1]]
        return replace(found.here, speed=base, low=base, high=base, working=working)
    return scaled_from(found, base)


def _beside_home(
    scenario: Scenario, workload_id: str, accelerator_id: str, home: str, question: Estimate
) -> SpeedEstimate:
    alone = comparable_speed(accelerator_id, question)
    try:
        found = speed_ratio(accelerator_id, home, question)
        asked_at_home = _as_asked_of(scenario, workload_id, home, question)
    except NoEvidence:
        return alone
    if found.here.evidence == "floor":
        return alone
    # Each chip's speed leaves out what its own goodput charges for.
    paces = [pace(q.run_factor, q.goodput) for q in (question, asked_at_home)]
    return scaled_from(found, scenario.workloads[workload_id].speed[home] * paces[0] / paces[1])


def speed_changes(
    scenario: Scenario,
    workload_id: str,
    accelerator_id: str,
    question: Estimate,
    *,
    keep_home: bool = False,
) -> Changes:
    """The changes that set a speed, with its range, its source and the question behind it."""
    found = workload_speed(scenario, workload_id, accelerator_id, question, keep_home=keep_home)
    key = f"workloads.{workload_id}.speed.{accelerator_id}"
    if is_yardstick(scenario, workload_id, accelerator_id):
        return {key: found.speed}
    return {
        key: _rounded(found.speed),
        about("ranges", key): {"low": _rounded(found.low), "high": _rounded(found.high)},
        about("sources", key): found.as_source(),
        about("estimates", key): _as_asked_of(scenario, workload_id, accelerator_id, question),
        **_replica_changes(scenario, workload_id, accelerator_id, found),
    }


def home_chip(scenario: Scenario, workload_id: str) -> str | None:
    offer = scenario.offers.get(scenario.workloads[workload_id].runs_on or "")
    return offer.accelerator if offer else None


def is_yardstick(scenario: Scenario, workload_id: str, accelerator_id: str) -> bool:
    """Whether the workload's hours were counted on this chip, whose speed is then a definition."""
    is_usage = scenario.workloads[workload_id].kind == "usage"
    return is_usage and accelerator_id == home_chip(scenario, workload_id)


def _as_asked_of(
    scenario: Scenario, workload_id: str, accelerator_id: str, question: Estimate
) -> Estimate:
    """The question, with the goodput that the scenario charges for on this chip."""
    workload = scenario.workloads[workload_id]
    if question.task not in tasks_of(workload.kind):
        raise InputError(
            f"This workload is not {TASKS[question.task].lower()}. Change its kind, or the estimate's work."
        )
    on_chip = {
        key: offer.goodput
        for key, offer in scenario.offers.items()
        if offer.accelerator == accelerator_id
    }
    used = [on_chip[key] for key in scenario.used_offers() if key in on_chip]
    goodput = max(used or on_chip.values(), default=1) if workload.trains else 1
    if goodput == question.goodput:
        return question
    return question.model_copy(update={"goodput": goodput})


def _replica_changes(
    scenario: Scenario, workload_id: str, accelerator_id: str, found: SpeedEstimate
) -> Changes:
    key = f"workloads.{workload_id}.min_chips.{accelerator_id}"
    source = scenario.sources.get(key)
    ours = source is not None and source.source == FORMULA_SOURCE
    if not ours and (
        found.fewest_chips is None or accelerator_id in scenario.workloads[workload_id].min_chips
    ):
        return {}
    if found.fewest_chips is None:
        return {key: None}
    note = "The smallest replica that holds the model and answers fast enough."
    spread = {"low": found.replica_chips, "high": found.chips}
    return {
        key: found.fewest_chips,
        about("ranges", key): None if found.replica_chips == found.chips else spread,
        about("sources", key): Source(
            basis="estimated", source=FORMULA_SOURCE, note=note, confirmed=False
        ),
    }


def _rounded(speed: float) -> float:
    return float(f"{speed:.5g}")
