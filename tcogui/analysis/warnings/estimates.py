"""What to check when speeds are estimated, and whether their error could change the answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from tcogui.catalog.speed.answer import CORRECTED_SOURCE
from tcogui.catalog.speed.chips import catalog_id
from tcogui.catalog.speed.estimate import comparable_speed, home_chip
from tcogui.catalog.speed.serving import UNDERRATED, evidence_warnings, is_underrated
from tcogui.catalog.speed.training import FINE_TUNING_OVERRUNS, pace
from tcogui.common.errors import InputError, Problem
from tcogui.model.build import Model
from tcogui.model.later_deals import adapting
from tcogui.model.results import Results
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import chip_name, name_of, problem_at
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_UNDERRATED_BY = 2
_BREAK_EVEN_STEPS = 64
# For each model: what was last asked of `_could_tip`, and its answer.
_TIPPED: WeakKeyDictionary[Model, tuple[object, list[tuple[str, str]]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Speed:
    """An estimated speed that some option uses."""

    workload: str
    chip: str
    value: float
    low: float
    high: float
    question: Estimate | None

    @property
    def key(self) -> str:
        return _key(self.workload, self.chip)


def estimate_warnings(results: Results) -> list[Problem]:
    scenario = results.scenario
    used = _chips_used(results) if scenario.estimates or scenario.sources else {}
    speeds = [speed for pair in used if (speed := _estimated(scenario, *pair))]
    found = [
        *_remembering_could_tip(results, speeds),
        *_goodput(scenario, used, speeds),
        *_thin_evidence(speeds),
        *_from_single_runs(scenario, speeds),
        *_free_prompts(results),
    ]
    return [problem_at(scenario, key, message) for key, message in dict.fromkeys(found)]


def _key(workload: str, chip: str) -> str:
    return f"workloads.{workload}.speed.{chip}"


def _chips_used(results: Results) -> dict[tuple[str, str], set[str]]:
    """The offers on which each workload meets each chip."""
    used: dict[tuple[str, str], set[str]] = {}
    for option in results.options:
        for offer_id, supply in option.supplies.items():
            chip = supply.market.offer.accelerator
            for placement in supply.placements:
                if chip:
                    used.setdefault((placement.demand.id, chip), set()).add(offer_id)
    return used


def _basis(scenario: Scenario, key: str) -> str | None:
    source = scenario.sources.get(key)
    return source.basis if source else None


def _estimated(scenario: Scenario, workload: str, chip: str) -> _Speed | None:
    key = _key(workload, chip)
    basis, question = _basis(scenario, key), scenario.estimates.get(key)
    if basis == "measured" or (question is None and basis != "estimated"):
        return None
    value, spread = scenario.workloads[workload].speed[chip], scenario.uncertain.get(key)
    low, high = (spread.low or value, spread.high or value) if spread else (value, value)
    return _Speed(workload, chip, value, low, high, question)


def _goodput(
    scenario: Scenario, used: Mapping[tuple[str, str], set[str]], speeds: list[_Speed]
) -> Messages:
    for speed in speeds:
        question = speed.question
        if question is None or not scenario.workloads[speed.workload].trains:
            continue
        goodputs = {
            offer: scenario.offers[offer].goodput
            for offer in sorted(used[speed.workload, speed.chip])
        }
        assumed = pace(question.run_factor, question.goodput)
        best = max(goodputs, key=lambda offer: goodputs[offer])
        fair = pace(question.run_factor, goodputs[best])
        where = f"{name_of(scenario, 'offers', best)}, at {display.percent(goodputs[best], 1)}"
        if fair > assumed:
            yield (
                speed.key,
                f"Lost work is counted twice: this estimate allows for restarts, and so does the "
                f"goodput of {where}. Estimate the speed again, which leaves that part out.",
            )
        elif fair < assumed:
            yield (
                speed.key,
                f"This estimate left restarts to a lower goodput than that of {where}, so too "
                "little lost work is counted. Estimate the speed again.",
            )


def _thin_evidence(speeds: list[_Speed]) -> Messages:
    first_to_need: dict[str, str] = {}
    for speed in speeds:
        if speed.question and speed.question.serves:
            for warning in evidence_warnings(catalog_id(speed.chip)):
                first_to_need.setdefault(warning, speed.key)
        elif speed.question and speed.question.task != "training":
            first_to_need.setdefault(f"{FINE_TUNING_OVERRUNS} Run a one-hour trial.", speed.key)
    return ((key, warning) for warning, key in first_to_need.items())


def _from_single_runs(scenario: Scenario, speeds: list[_Speed]) -> Messages:
    """Earlier releases took a serving speed from the fastest published run. It is kept as stored."""
    for speed in speeds:
        if speed.question and speed.question.serves and _basis(scenario, speed.key) == "published":
            yield (
                speed.key,
                "This speed is one published run, and serving software differs as much as chips "
                "do. Estimate the speeds again, which compares the chips like for like.",
            )
            return


def _free_prompts(results: Results) -> Messages:
    for option in results.options:
        for supply in option.supplies.values():
            for work in (placement.demand.id for placement in supply.placements):
                offer = results.scenario.offers[supply.market.id]
                if offer.input_token_price and not results.scenario.workloads[work].input_ratio:
                    yield (
                        f"workloads.{work}.input_ratio",
                        f"{supply.market.name} charges for prompts, but none are counted, so it "
                        "looks cheaper than it is. Enter the input tokens for each output token.",
                    )


def _remembering_could_tip(results: Results, speeds: list[_Speed]) -> list[tuple[str, str]]:
    """It runs the model, which an edit of words has no need to wait for."""
    asked = results.values.inputs, speeds, [results.scenario.sources.get(s.key) for s in speeds]
    known = _TIPPED.get(results.model)
    if known is None or known[0] != asked:
        known = _TIPPED[results.model] = asked, list(_could_tip(results, speeds))
    return known[1]


def _could_tip(results: Results, speeds: list[_Speed]) -> Messages:
    """Try the ends of the ranges, all in one run. The speeds on one chip err together."""
    best = results.recommended
    if best is None or not speeds or len(results.options) < 2:
        return
    by_chip: dict[str, list[_Speed]] = {}
    for speed in speeds:
        by_chip.setdefault(speed.chip, []).append(speed)
    winning = {
        (p.demand.id, s.market.offer.accelerator)
        for s in best.supplies.values()
        for p in s.placements
    }
    ends = [
        {speed: speed.high if high else speed.low for speed in group}
        for group in by_chip.values()
        # A chip that the winner does not use cannot unseat it by being slower.
        for high in (False, True)
        if high or any((speed.workload, speed.chip) in winning for speed in group)
    ]
    worst = {s: s.low if (s.workload, s.chip) in winning else s.high for s in speeds}
    corrected = _corrected_for_underrating(results.scenario, speeds)
    trials = [*ends, worst, corrected]
    *at_ends, at_worst, when_corrected = _rivals(
        results, {s.key: [trial.get(s, s.value) for trial in trials] for s in speeds}
    )
    if when_corrected:
        yield (
            next(iter(corrected)).key,
            f"{UNDERRATED} At that speed {when_corrected} would be cheapest. Measure it in a trial.",
        )
    tipping = next((end for end, rival in zip(ends, at_ends, strict=True) if rival), None)
    if tipping:
        yield _break_even(results, tipping)
    elif at_worst:
        yield (
            speeds[0].key,
            f"An estimate could reverse it: {at_worst} is cheapest if the estimated speeds all err in its "
            "favour, within their ranges. Measure them in a trial.",
        )


def _corrected_for_underrating(scenario: Scenario, speeds: list[_Speed]) -> dict[_Speed, float]:
    corrected = {}
    for speed in speeds:
        workload, source = scenario.workloads[speed.workload], scenario.sources.get(speed.key)
        if not (speed.question.serves if speed.question else workload.kind == "inference"):
            continue
        run_date = source.date if source and source.basis == "published" else None
        home = home_chip(scenario, speed.workload) if workload.kind == "usage" else None
        if source and source.source == CORRECTED_SOURCE and not _is_floor(speed):
            continue
        if is_underrated(catalog_id(speed.chip), run_date):
            corrected[speed] = speed.value * _UNDERRATED_BY
        elif home and is_underrated(catalog_id(home), None):
            corrected[speed] = speed.value / _UNDERRATED_BY
    return corrected


def _is_floor(speed: _Speed) -> bool:
    if speed.question is None or not is_underrated(catalog_id(speed.chip), None):
        return False
    try:
        return comparable_speed(speed.chip, speed.question).evidence == "floor"
    except InputError:
        return False


def _break_even(results: Results, end: dict[_Speed, float]) -> tuple[str, str]:
    paths = {s.key: np.geomspace(s.value, far, _BREAK_EVEN_STEPS + 1) for s, far in end.items()}
    step, rival = next((step, name) for step, name in enumerate(_rivals(results, paths)) if name)
    speed = next(s for s, far in end.items() if far != s.value)
    value = float(f"{paths[speed.key][max(0, step - 1) : step + 1].mean():.3g}")
    side = "above" if end[speed] > speed.value else "below"
    others = (
        f" and the other estimates for {chip_name(speed.chip)} err alike" if len(end) > 1 else ""
    )
    return (
        speed.key,
        f"An estimate could reverse it: {rival} is cheapest if this speed is {side} about "
        f"{display.input_text(results.scenario, speed.key, value)}{others}, which is within its "
        "range. Measure it in a trial.",
    )


def _rivals(results: Results, draws: Mapping[str, ArrayLike]) -> list[str]:
    """For each draw, the name of the option that takes over, or nothing if the answer stands."""
    model = results.model
    entered = adapting(results, [model.recommended])
    values = entered.program.run({**entered.inputs, **draws}, entered)
    count = np.size(next(iter(draws.values())))
    places = np.broadcast_to(values.draws(model.recommended)[:, 0], count)
    now = results.number(model.recommended)
    return [
        results.options[round(place) - 1].name if place and place != now else "" for place in places
    ]
