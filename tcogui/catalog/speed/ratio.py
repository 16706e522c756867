"""One chip's speed as a multiple of another's, like for like."""

import math
from dataclasses import dataclass

from tcogui.catalog.speed.answer import Evidence, SpeedEstimate
from tcogui.scenario.keys import chip_name
from tcogui.text.display import significant

# Multiply and divide by these for a range that held 8 measured ratios in 10.
_DENSE_SPREAD, _MOE_SPREAD = 1.42, 1.8
_WEAKEST_FIRST: tuple[Evidence, ...] = ("floor", "thin", "runs")


@dataclass(frozen=True)
class SpeedRatio:
    """Nothing may be ranked on one whose `evidence` is `floor`."""

    ratio: float
    low: float
    high: float
    evidence: Evidence
    sentence: str
    warnings: list[str]
    there: SpeedEstimate
    here: SpeedEstimate


def ratio_of(there: SpeedEstimate, here: SpeedEstimate, chip: str, against: str) -> SpeedRatio:
    """Both must answer the same question by the same method."""
    ratio, name, other = there.speed / here.speed, chip_name(chip), chip_name(against)
    evidence = min(there.evidence, here.evidence, key=_WEAKEST_FIRST.index)
    if there.replica_chips and evidence == "runs":
        down = up = _MOE_SPREAD if there.is_moe else _DENSE_SPREAD
    else:
        # No ratio was measured, so the two errors are taken as independent.
        down = _combined(there.low / there.speed, here.high / here.speed)
        up = _combined(there.high / there.speed, here.low / here.speed)
    low, high, times = ratio / down, ratio * up, f"{significant(ratio, 3)} times as fast as {other}"
    if evidence != "floor":
        sentence = (
            f"{name} is {times}, or between {significant(low, 3)} and {significant(high, 3)}."
        )
    else:
        sides = ((name, there), (other, here))
        floors = " and ".join(side for side, found in sides if found.evidence == "floor")
        sentence = (
            f"The evidence gives only a floor for {floors}, so it cannot say how {name} compares "
            f"with {other}. Measure both in a trial."
        )
    warnings = [
        *there.warnings,
        *(f"For {other}: {w}" for w in here.warnings if w not in there.warnings),
    ]
    return SpeedRatio(ratio, low, high, evidence, sentence, warnings, there, here)


def _combined(one: float, other: float) -> float:
    return math.exp(math.hypot(math.log(one), math.log(other)))
