"""Weighted scores for what has no price. They stand beside the cost, and never enter it."""

import math
from dataclasses import dataclass

from tcogui.model.results import Results
from tcogui.scenario.records.sourcing import Criterion

_TIE = 1e-9


@dataclass(frozen=True)
class Turn:
    """The share of the weight at which another option draws level with the highest score."""

    criterion: str
    share: float
    option: str


@dataclass(frozen=True)
class Scoring:
    # Each criterion's part of the whole weight.
    shares: dict[str, float]
    # Of the options that have a score on every criterion that counts.
    totals: dict[str, float]
    # Those of them that are eligible, cheapest first.
    compared: list[str]
    # The cheapest of those with the highest score.
    leader: str | None
    # The nearest for each criterion that has one, the others keeping their proportions.
    turns: dict[str, Turn]
    # No option scores above the leader on any criterion.
    leads_on_all: bool


def score_of(criterion: Criterion, option: str) -> float | None:
    return criterion.scores[option].score if option in criterion.scores else None


def scoring(results: Results) -> Scoring:
    criteria = results.scenario.sourcing.criteria
    whole = math.fsum(each.weight for each in criteria.values())
    shares = {key: each.weight / whole if whole else 0 for key, each in criteria.items()}
    marks = {
        option: {k: s for k, each in criteria.items() if (s := score_of(each, option)) is not None}
        for option in results.scenario.options
    }
    totals = {
        option: math.fsum(shares[key] * score for key, score in own.items())
        for option, own in marks.items()
        if whole and all(key in own for key, share in shares.items() if share)
    }
    compared = [option.id for option in results.ranked() if option.id in totals]
    if len(compared) < 2:
        return Scoring(shares, totals, compared, None, {}, False)
    highest = max(totals[option] for option in compared)
    leader = next(option for option in compared if totals[option] > highest - _TIE)
    turns, leads_on_all = {}, True
    for key, share in shares.items():
        found = []
        for rival in (o for o in compared if key in marks[o] and key in marks[leader]):
            here, overall = marks[leader][key] - marks[rival][key], totals[leader] - totals[rival]
            leads_on_all &= here >= 0
            if (level := _level_at(share, here, overall)) is not None:
                found.append((abs(level - share), compared.index(rival), Turn(key, level, rival)))
        if found:
            turns[key] = min(found)[2]
    return Scoring(shares, totals, compared, leader, turns, leads_on_all)


def _level_at(share: float, lead_here: float, lead_overall: float) -> float | None:
    """The lead runs in a straight line from that on the other criteria to that on this one."""
    if share > 1 - _TIE:
        return None
    elsewhere = (lead_overall - share * lead_here) / (1 - share)
    if min(elsewhere, lead_here) > -_TIE:
        return None
    return min(1, max(0, elsewhere / (elsewhere - lead_here)))
