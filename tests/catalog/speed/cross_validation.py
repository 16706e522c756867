"""The serving estimate's error on what was left out: python -m tests.catalog.speed.cross_validation"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from statistics import mean, median

from tcogui.catalog.models import models
from tcogui.catalog.speed.answer import NoEvidence
from tcogui.catalog.speed.correction import Misses, question_of
from tcogui.catalog.speed.measured import curves, read_curve, readings
from tcogui.catalog.speed.ratio import ratio_of
from tcogui.catalog.speed.serving import serving_speed

LEFT_OUT = {
    "A model at one pair of lengths": lambda r: (r.model, r.input_tokens, r.output_tokens),
    "A whole model": lambda r: r.model,
}
MOST_MONTHS_APART = 4


@dataclass(frozen=True)
class Score:
    count: int
    refused: int
    median_error: float
    in_range: float


def month_of(reading):
    return int(reading.date[:4]) * 12 + int(reading.date[5:7])


def measured_pairs():
    """Two chips on the same case, engine and precision, at about the same time. Faster first."""
    alike = defaultdict(list)
    for curve in curves():
        for r in read_curve(curve):
            if r.date:
                alike[r.model, *r.case[2:], r.engine, r.user_speed].append(r)
    return [
        (one, other)
        for group in alike.values()
        for one, other in combinations(sorted(group, key=lambda r: -r.speed), 2)
        if abs(month_of(one) - month_of(other)) <= MOST_MONTHS_APART
    ]


def score(trials, asked):
    """Each trial is the truth, the estimate, and its low and high."""
    return Score(
        len(trials),
        asked - len(trials),
        median(abs(truth / estimate - 1) for truth, estimate, _, _ in trials),
        mean(low <= truth <= high for truth, _, low, high in trials),
    )


@cache
def scores(left_out):
    group_of = LEFT_OUT[left_out]
    without = cache(lambda group: Misses([r for r in readings() if group_of(r) != group]))

    @cache
    def estimate(r):
        try:
            return serving_speed(r.chip, models()[r.model], question_of(r), without(group_of(r)))
        except NoEvidence:
            return None

    speeds = [(r.speed, e.speed, e.low, e.high) for r in readings() if (e := estimate(r))]
    pairs, ratios = measured_pairs(), []
    for one, other in pairs:
        if estimate(one) and estimate(other):
            found = ratio_of(estimate(one), estimate(other), one.chip, other.chip)
            ratios.append((one.speed / other.speed, found.ratio, found.low, found.high))
    return {"Speeds": score(speeds, len(readings())), "Ratios": score(ratios, len(pairs))}


def score_table():
    lines = [
        "| Left out | Figure | Answered | Refused | Median error | Truth in range |",
        "|---" * 6 + "|",
    ]
    for left_out in LEFT_OUT:
        lines += [
            f"| {left_out} | {figure} | {s.count} | {s.refused} | {s.median_error:.0%} | {s.in_range:.0%} |"
            for figure, s in scores(left_out).items()
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(score_table())
