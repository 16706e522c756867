"""Speeds on other chips, in proportion to the speed on today's."""

from math import sqrt

from tcogui.analysis.warnings.footing import LARGE_RATIO
from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.speed.answer import NoEvidence, SpeedEstimate
from tcogui.catalog.speed.estimate import comparable_speed, home_chip, ratio_to_rank_on, scaled_from
from tcogui.common.errors import InputError
from tcogui.guide.draft import Draft, rounded
from tcogui.scenario.editing import about
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.records.knowledge import HELD, Range, Source
from tcogui.scenario.records.workload import KIND_INPUTS
from tcogui.scenario.schema import Scenario

DEFAULT_MODEL = "Llama 3 70B"
_USUAL_ANSWER = 500.0
# For each way of knowing a speed: its basis, its range as multiples of it, and its note.
_KNOWN_AS = {
    "measured": ("measured", 0.9, 1.1, "Measured"),
    "claimed": ("quoted", 0.6, 1.05, "The vendor's claim, which is likelier too high than too low"),
    "guessed": ("assumed", 0.5, 1.5, "A guess"),
    None: ("assumed", 0.5, 1.5, "Taken as a guess, since you did not say how it is known"),
}


def size_group(scenario: Scenario, workload_id: str) -> str:
    return f"Token count of {name_of(scenario, 'workloads', workload_id)}"[:250]


def _speed_group(chip: str) -> str:
    return f"Speed of {chip_name(chip)}"


def question_for(scenario: Scenario, workload_id: str) -> Estimate:
    """The question that today's speed was estimated from, else one from the profile."""
    asked = scenario.estimates.get(
        f"workloads.{workload_id}.speed.{home_chip(scenario, workload_id)}"
    )
    kind = scenario.workloads[workload_id].kind
    task = kind if kind in ("training", "fine_tuning") else "inference"
    usual = Estimate(task=task, model=scenario.profile.model or DEFAULT_MODEL)
    if ratio := scenario.workloads[workload_id].input_ratio:
        # The chips have to read the prompts that a token service bills.
        lengths = {"output_tokens": _USUAL_ANSWER, "input_tokens": max(1, _USUAL_ANSWER * ratio)}
        usual = usual.model_copy(update=lengths)
    return asked or usual


def fill_speed(
    draft: Draft, workload_id: str, chip: str, ratio: float | None, known_as: str | None
) -> None:
    """Without a typed `ratio`, raises NoEvidence where there is no estimate, or only a floor."""
    scenario, key = draft.scenario, f"workloads.{workload_id}.speed.{chip}"
    speeds, home = scenario.workloads[workload_id].speed, home_chip(scenario, workload_id)
    if chip == home or (chip in speeds and ratio is None):
        return
    if ratio is not None:
        _fill_typed_speed(draft, workload_id, chip, ratio, known_as)
        return
    question = question_for(scenario, workload_id)
    today = speeds.get(home or "")
    if today is not None:
        estimate = scaled_from(ratio_to_rank_on(chip, home or "", question), today)
    else:
        estimate = comparable_speed(chip, question)
        if estimate.evidence == "floor":
            raise NoEvidence(f"{' '.join(estimate.warnings)} Measure the speed in a trial.")
    speed, low, source = estimate.speed, estimate.low, estimate.as_source()
    least = _by_memory(chip, home or "") if question.task == "inference" else None
    if today and least and speed > today * max(LARGE_RATIO, least):
        # Whoever serves on the older chip has a model that suits it, which ours may not be.
        note = (
            f"Between the estimate for {question.model}, {speed / today:.3g} times today's speed, "
            f"and the ratio of the chips' memory speeds, {least:.2g}, which a smaller model may "
            f"not exceed. {source.note}"
        )
        speed, low = sqrt(speed * today * least), min(low, today * least)
        source = source.model_copy(update={"basis": "assumed", "note": note[:4000]})
    draft.fill(key, speed, low, estimate.high, source)
    draft.change({about("estimates", key): question})


def _by_memory(chip: str, home: str) -> float | None:
    """The gain of work that only waits for memory, as that of a smaller model may."""
    there, here = (getattr(accelerators().get(c), "hbm_gb_per_s", None) for c in (chip, home))
    return there / here if there and here else None


def _fill_typed_speed(
    draft: Draft, workload_id: str, chip: str, ratio: float, known_as: str | None
) -> None:
    scenario, at = draft.scenario, f"workloads.{workload_id}.speed"
    speeds, home = scenario.workloads[workload_id].speed, home_chip(scenario, workload_id)
    if home is None or home not in speeds:
        raise InputError(
            "Today's work is on a pay-per-token service, so it has no speed to compare with. "
            "Leave the speed empty."
        )
    key, value = f"{at}.{chip}", rounded(speeds[home] * ratio)
    if known_as is None and speeds.get(chip) == value and key in scenario.sources:
        return
    basis, low, high, how = _KNOWN_AS[known_as]
    note = (
        f"{ratio:g} times today's speed, as you entered. {how}. "
        f"Its range, {low:.0%} to {high:.0%} of that, is an assumption."
    )
    source = Source(basis=basis, note=note, confirmed=known_as == "measured")
    source = _resting_on(source, scenario.sources.get(f"{at}.{home}"))
    draft.fill(key, value, value * low, value * high, source, _speed_group(chip))
    draft.change({about("estimates", key): None})


def _resting_on(source: Source, today: Source | None) -> Source:
    """A measured multiple of a filled-in speed is no measurement."""
    if source.basis != "measured" or today is None or today.confirmed:
        return source
    note = f"{source.note} Today's speed was filled in.".strip()[:4000]
    return source.model_copy(update={"basis": today.basis, "note": note, "confirmed": False})


def keep_typed_ratios(draft: Draft, workload_id: str) -> None:
    """A typed speed is a multiple of today's, so doubt about today's must not change the multiple."""
    scenario, at = draft.scenario, f"workloads.{workload_id}"
    work, home = scenario.workloads[workload_id], home_chip(scenario, workload_id) or ""
    home_key, size_key = f"{at}.speed.{home}", f"{at}.{KIND_INPUTS[work.kind or 'usage'][0]}"
    today, size = scenario.ranges.get(home_key), scenario.ranges.get(size_key, Range())
    typed = [
        chip
        for chip in work.speed
        if scenario.ranges.get(f"{at}.speed.{chip}", Range()).group == _speed_group(chip)
    ]
    if not (typed and today and today.low and today.high and today.low < today.high):
        return
    if today.group and today.group == size.group:
        # The hours are known, so the two doubts cancel unless the tokens are paid for.
        moves = (option.moves.get(workload_id) for option in scenario.options.values())
        paid_for = any(move and scenario.offers[move.to or ""].per_token for move in moves)
        spread = Range().distribution if paid_for else HELD
        draft.change({f"{about('ranges', k)}.distribution": spread for k in (home_key, size_key)})
    if not draft.scenario.is_uncertain(home_key):
        return
    group = today.group or f"Speed of {name_of(scenario, 'workloads', workload_id)}"[:250]
    draft.change({f"{about('ranges', home_key)}.group": group})
    for chip in typed:
        key = f"{at}.speed.{chip}"
        own = scenario.ranges[key]
        low = (own.low or 0) * today.low / work.speed[home]
        high = (own.high or 0) * today.high / work.speed[home]
        draft.change(
            {about("ranges", key): {"low": rounded(low), "high": rounded(high), "group": group}}
        )


def fill_home_speed(
    draft: Draft, workload_id: str, group: str = "", **asked: float
) -> SpeedEstimate:
    chip = home_chip(draft.scenario, workload_id) or ""
    key = f"workloads.{workload_id}.speed.{chip}"
    question = question_for(draft.scenario, workload_id).model_copy(update=asked)
    estimate = comparable_speed(chip, question)
    draft.fill(key, estimate.speed, estimate.low, estimate.high, estimate.as_source(), group)
    draft.change({about("estimates", key): question.model_dump(exclude_defaults=True)})
    return estimate


def count_in_tokens(
    draft: Draft, workload_id: str, hours: float, field: str, per_unit: float
) -> None:
    """Give a workload the tokens that fill `hours` on today's chip, at its estimated speed.

    The hours are known and the speed is not, so the two ranges move together and keep the hours.
    """
    group = size_group(draft.scenario, workload_id)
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
    tokens = draft.scenario.workloads[workload_id].million_tokens or 0
    if amounts := {at: step.amount for at, step in enumerate(workload.path) if step.amount}:
        # A budget's amounts are not drawn, so the speed that turns them into hours cannot be.
        each = tokens / (workload.chip_hours or 1)
        draft.change({f"{key}.path.{at}.amount": rounded(n * each) for at, n in amounts.items()})
        draft.hold(f"{key}.million_tokens")
        draft.hold(f"{key}.speed.{home}")
    scale = draft.scenario.workloads[workload_id].speed[home] / workload.speed[home]
    for chip, speed in workload.speed.items():
        if chip != home:
            at = f"{key}.speed.{chip}"
            spread, source = before.ranges.get(at), before.sources.get(at)
            today = draft.scenario.sources[f"{key}.speed.{home}"]
            draft.change(
                {
                    at: rounded(speed * scale),
                    about("sources", at): source and _resting_on(source, today),
                    about("estimates", at): before.estimates.get(at),
                    about("ranges", at): spread
                    and {
                        **spread.to_data(),
                        "low": rounded((spread.low or 0) * scale),
                        "high": rounded((spread.high or 0) * scale),
                    },
                }
            )
