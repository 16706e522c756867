"""Measured serving results, and their curves read at common response speeds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from tcogui.catalog.speed.chips import fitted_chips
from tcogui.catalog.speed.formulas import formats_of
from tcogui.catalog.speed.runs import runs
from tcogui.catalog.tables import optional_number, read_table
from tcogui.scenario.records.estimate import Estimate

# Tokens a second for each user.
RESPONSE_SPEEDS = (20, 30, 40, 50, 60, 75, 100)
_WIDEST_GAP = 2
_ALIKE = 0.2
_ENGINE_FAMILIES = ("vLLM", "SGLang", "TensorRT-LLM")
# With fewer users than this, a chip is mostly idle.
_LOADED = 32


@dataclass(frozen=True)
class Measurement:
    model: str
    chip: str
    precision: str
    input_tokens: float
    output_tokens: float
    engine: str
    method: str  # plain, speculative, disaggregated or mlperf
    users: float | None
    user_speed: float
    speed: float  # output tokens a second a chip
    date: str
    url: str
    is_lone: bool = False

    @property
    def case(self) -> tuple[str, str, str, float, float]:
        return self.model, self.chip, self.precision, self.input_tokens, self.output_tokens

    @property
    def is_plain(self) -> bool:
        """Whether it was served in the way that the estimate assumes."""
        return self.method == "plain" and self.precision != "int4"


@cache
def measurements() -> list[Measurement]:
    chip_ids = {chip.name_in_runs: chip_id for chip_id, chip in fitted_chips().items()}
    curves = [
        row | {"method": "mlperf"} if row["derived"] == "mlperf" else row
        for row in read_table("serving_curves")
    ]
    single_runs = [
        row | {"accelerator": chip_ids[row["chip"]], "method": "plain", "users": row["concurrency"]}
        for row in runs("inference")
        if (row["load"], row["used_in_fit"]) == ("fixed_concurrency", "yes")
        and row["user_tokens_per_s"]
    ]
    return [
        Measurement(
            row["model"],
            row["accelerator"],
            row["precision"].lower(),
            float(row["input_tokens"]),
            float(row["output_tokens"]),
            next((e for e in _ENGINE_FAMILIES if row["engine"].startswith(e)), row["engine"]),
            row["method"],
            optional_number(row["users"]),
            float(row["user_tokens_per_s"]),
            float(row["output_tokens_per_s_per_chip"]),
            row["date"],
            row["source_url"],
        )
        for row in (*curves, *single_runs)
    ]


@cache
def measured_chips() -> set[str]:
    return {point.chip for point in measurements()}


@cache
def newest_month() -> str:
    return max(point.date for point in measurements())[:7]


def measured_like(chip: str, model: str, question: Estimate) -> list[Measurement]:
    """The best plain results of this model at about these lengths, in the precision asked for.

    A chip without arithmetic in that precision is usually run in 16 bits, so those count too.
    """
    precision, known = formats_of(question)[0], fitted_chips().get(chip)
    precisions = {precision} if known and precision in known.tflops else {precision, "bf16"}
    return efficient(
        point
        for point in measurements()
        if (point.chip, point.model) == (chip, model)
        and point.is_plain
        and point.precision in precisions
        and math.isclose(point.input_tokens, question.input_tokens, rel_tol=_ALIKE)
        and math.isclose(point.output_tokens, question.output_tokens, rel_tol=_ALIKE)
    )


def curves() -> list[list[Measurement]]:
    """The plain results of each engine and case that none beats on both speeds, slowest first."""
    grouped = defaultdict(list)
    for point in measurements():
        # Trainium's runs have too few users to say what a loaded service reaches.
        if point.is_plain and fitted_chips()[point.chip].family != "Trainium":
            grouped[point.case, point.engine].append(point)
    return [efficient(points) for points in grouped.values()]


def efficient(points: Iterable[Measurement]) -> list[Measurement]:
    kept: list[Measurement] = []
    for point in sorted(points, key=lambda p: (p.user_speed, p.speed), reverse=True):
        if not kept or point.speed > kept[-1].speed:
            kept.append(point)
    return kept[::-1]


def read_curve(curve: Sequence[Measurement]) -> Iterator[Measurement]:
    """Never past its ends: the slow end is often only where the test stopped."""
    for slow, fast in pairwise(curve):
        gap = fast.user_speed / slow.user_speed
        for target in RESPONSE_SPEEDS:
            if slow.user_speed <= target < fast.user_speed and gap <= _WIDEST_GAP:
                along = math.log(target / slow.user_speed, gap)
                speed = slow.speed * (fast.speed / slow.speed) ** along
                yield replace(slow, user_speed=target, speed=speed)


@cache
def readings() -> list[Measurement]:
    """What the best engine reaches in each case, at each common response speed."""
    by_case = defaultdict(list)
    for curve in curves():
        by_case[curve[0].case].append(curve)
    return [reading for engines in by_case.values() for reading in _best_readings(engines)]


def _best_readings(engines: list[list[Measurement]]) -> list[Measurement]:
    points = [point for curve in engines for point in curve]
    read = sorted((r for curve in engines for r in read_curve(curve)), key=lambda r: r.speed)
    best = {reading.user_speed: reading for reading in read}
    first = points[0]
    is_tpu = fitted_chips()[first.chip].family == "TPU"
    if is_tpu and len(points) == 1 and (first.users or 0) >= _LOADED:
        # A lone run under load is all that there is of a large model on a TPU.
        return [replace(first, is_lone=True)]
    return [
        reading
        for reading in best.values()
        if not any(p.user_speed >= reading.user_speed and p.speed > reading.speed for p in points)
    ]
