"""A speed when nobody has measured it: from a matching published run, or else from a formula."""

import math
from dataclasses import replace

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.models import model_of, models
from tcogui.catalog.speed.answer import FORMULA_SOURCE, SpeedEstimate, refusal
from tcogui.catalog.speed.chips import catalog_id, fitted_chips
from tcogui.catalog.speed.serving import serving_speed
from tcogui.catalog.speed.training import training_speed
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


def workload_speed(
    scenario: Scenario, workload_id: str, accelerator_id: str, question: Estimate
) -> SpeedEstimate:
    """The estimate in the workload's own unit, which for `usage` is relative to its present chip."""
    question = _as_asked_of(scenario, workload_id, accelerator_id, question)
    workload = scenario.workloads[workload_id]
    if workload.kind != "usage":
        return _among_others(accelerator_id, question)
    home = home_chip(scenario, workload_id)
    if home is None:
        raise InputError(
            "This speed is relative to the chip that the work runs on. Choose where it runs first."
        )
    # Padding slows both chips alike, so not knowing it does not widen the ratio's range.
    question = question.model_copy(update={"fill": question.fill or 1})
    there = _among_others(accelerator_id, question)
    try:
        here = _among_others(home, question)
    except InputError as error:
        raise InputError(
            f"It is compared with {chip_name(home)}, where the work runs. {error}"
        ) from None
    base = workload.speed.get(home, 1)
    if accelerator_id == home:
        step = "The hours were counted on this chip, so the others are compared with it."
        return replace(here, speed=base, low=base, high=base, working=[step, *here.working[:-1]])
    return _relative(there, here, base, chip_name(home))


def speed_changes(
    scenario: Scenario, workload_id: str, accelerator_id: str, question: Estimate
) -> Changes:
    """The changes that set a speed, with its range, its source and the question behind it."""
    found = workload_speed(scenario, workload_id, accelerator_id, question)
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


def _among_others(accelerator_id: str, question: Estimate) -> SpeedEstimate:
    """One question goes to every chip, so an assumed mfu must not displace a chip's own."""
    chip = fitted_chips().get(catalog_id(accelerator_id))
    if chip and chip.mfu:
        question = question.model_copy(update={"mfu": None})
    return estimate_speed(accelerator_id, question)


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


def _relative(there: SpeedEstimate, here: SpeedEstimate, base: float, home: str) -> SpeedEstimate:
    ratio = base * there.speed / here.speed
    # The two errors are taken as independent.
    down = math.hypot(math.log(there.low / there.speed), math.log(here.high / here.speed))
    up = math.hypot(math.log(there.high / there.speed), math.log(here.low / here.speed))
    by = "a published run" if here.run else "the formula"
    step = (
        f"{home}, where the work runs, does {significant(here.speed)} by {by}, so this chip is "
        f"{significant(there.speed / here.speed, 3)} times as fast. The range combines both errors."
    )
    warnings = [
        *there.warnings,
        *(f"For {home}: {w}" for w in here.warnings if w not in there.warnings),
    ]
    if there.basis != here.basis:
        warnings.append(
            "One chip's speed is from a published run and the other's from the formula."
        )
    found = replace(
        there,
        speed=ratio,
        low=ratio / math.exp(down),
        high=ratio * math.exp(up),
        working=[*there.working, step],
        warnings=warnings,
    )
    return found if here.run else replace(found, basis="formula", run=None)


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
