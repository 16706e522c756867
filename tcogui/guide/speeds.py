"""Speeds on other chips, in proportion to the speed on today's."""

from tcogui.catalog.speed import SpeedEstimate, estimate_speed
from tcogui.guide.draft import Draft, rounded
from tcogui.scenario.editing import about
from tcogui.scenario.errors import InputError
from tcogui.scenario.estimate import Estimate
from tcogui.scenario.schema import Scenario

DEFAULT_MODEL = "Llama 3 70B"


def home_chip(scenario: Scenario, workload_id: str) -> str | None:
    return scenario.offers[scenario.workloads[workload_id].runs_on or ""].accelerator


def question_for(scenario: Scenario, workload_id: str) -> Estimate:
    """The question that today's speed was estimated from, else one from the profile."""
    asked = scenario.estimates.get(
        f"workloads.{workload_id}.speed.{home_chip(scenario, workload_id)}"
    )
    kind = scenario.workloads[workload_id].kind
    task = kind if kind in ("training", "fine_tuning") else "inference"
    return asked or Estimate(task=task, model=scenario.profile.model or DEFAULT_MODEL)


def home_estimate(scenario: Scenario, workload_id: str) -> SpeedEstimate:
    return estimate_speed(
        home_chip(scenario, workload_id) or "", question_for(scenario, workload_id)
    )


def fill_speed(draft: Draft, workload_id: str, chip: str, known_ratio: float | None) -> None:
    """Raises InputError if it can be neither derived from `known_ratio` nor estimated."""
    scenario, key = draft.scenario, f"workloads.{workload_id}.speed.{chip}"
    speeds, home = scenario.workloads[workload_id].speed, home_chip(scenario, workload_id)
    if chip == home or (chip in speeds and known_ratio is None):
        return
    question = question_for(scenario, workload_id)
    today = speeds.get(home or "")
    if known_ratio is not None:
        if today is None:
            raise InputError(
                "Today's work is on a pay-per-token service, so it has no speed to compare with."
            )
        draft.change({key: rounded(today * known_ratio)})
        _follow_home(draft, workload_id, key, known_ratio)
        return
    estimate = estimate_speed(chip, question)
    scale = 1 if today is None else today / home_estimate(scenario, workload_id).speed
    draft.fill(
        key,
        estimate.speed * scale,
        estimate.low * scale,
        estimate.high * scale,
        estimate.as_source(),
    )
    draft.change({about("estimates", key): question})


def _follow_home(draft: Draft, workload_id: str, key: str, ratio: float) -> None:
    """A known ratio to an uncertain speed is uncertain in step with it."""
    scenario = draft.scenario
    home_key = f"workloads.{workload_id}.speed.{home_chip(scenario, workload_id)}"
    spread, source = scenario.ranges.get(home_key), scenario.sources.get(home_key)
    if spread and spread.low and spread.high and spread.group and source:
        value = scenario.workloads[workload_id].speed[home_key.rpartition(".")[2]] * ratio
        note = f"{ratio:g} times today's speed, as you entered. {source.note}"
        draft.fill(
            key,
            value,
            spread.low * ratio,
            spread.high * ratio,
            source.model_copy(update={"note": note[:4000]}),
            spread.group,
        )


def fill_home_speed(
    draft: Draft, workload_id: str, group: str = "", **asked: float
) -> SpeedEstimate:
    chip = home_chip(draft.scenario, workload_id) or ""
    key = f"workloads.{workload_id}.speed.{chip}"
    question = question_for(draft.scenario, workload_id).model_copy(update=asked)
    estimate = estimate_speed(chip, question)
    draft.fill(key, estimate.speed, estimate.low, estimate.high, estimate.as_source(), group)
    draft.change({about("estimates", key): question.model_dump(exclude_defaults=True)})
    return estimate


def count_in_tokens(
    draft: Draft, workload_id: str, hours: float, field: str, per_unit: float
) -> None:
    """Give a workload the tokens that fill `hours` on today's chip, at its estimated speed.

    The hours are known and the speed is not, so the two ranges move together and keep the hours.
    """
    group = f"{workload_id} size"
    speed = fill_home_speed(draft, workload_id, group)
    value, low, high = (
        each * hours * 3600 / per_unit for each in (speed.speed, speed.low, speed.high)
    )
    why = f"What {hours:,.0f} chip-hours come to at the estimated speed of today's chip."
    draft.assume(f"workloads.{workload_id}.{field}", value, low, high, why, group)


def as_inference(draft: Draft, workload_id: str) -> None:
    """Recount chip-hours as tokens, which a pay-per-token service needs. The hours stay."""
    before, key = draft.scenario, f"workloads.{workload_id}"
    workload, home = before.workloads[workload_id], home_chip(before, workload_id) or ""
    hours = (workload.chip_hours or 0) / workload.speed[home]
    draft.change({f"{key}.kind": "inference", f"{key}.chip_hours": None, f"{key}.speed": None})
    count_in_tokens(draft, workload_id, hours, "million_tokens", 1e6)
    scale = draft.scenario.workloads[workload_id].speed[home] / workload.speed[home]
    for chip, speed in workload.speed.items():
        if chip != home:
            at = f"{key}.speed.{chip}"
            spread = before.ranges.get(at)
            draft.change(
                {
                    at: rounded(speed * scale),
                    about("sources", at): before.sources.get(at),
                    about("estimates", at): before.estimates.get(at),
                    about("ranges", at): spread
                    and {
                        **spread.to_data(),
                        "low": rounded((spread.low or 0) * scale),
                        "high": rounded((spread.high or 0) * scale),
                    },
                }
            )
