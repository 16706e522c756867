"""Costs every option on the same seeded draws, and sums up what came out."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.analysis.simulation.average import leaning_against, on_average
from tcogui.analysis.simulation.draws import Array, unknowns
from tcogui.analysis.simulation.result import (
    Months,
    SimulatedOption,
    SimulatedSaving,
    SimulationResult,
    Spread,
)
from tcogui.analysis.simulation.sampling import MONTHLY_DRAWS, refuse_overflow, sample
from tcogui.analysis.simulation.worth import WORTH_DRAWS, first_outcomes
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.formula import ZERO, Expr
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT

MOST_DRAWS = 1_000_000
_PERCENTILES = (10, 50, 90)
_NO_PAYBACK = 255  # later than any horizon, and still a byte


def simulated_lines(results: Results) -> list[Expr]:
    lines: list[Expr] = [results.model.recommended]
    for option in results.options:
        payback = option.saving.payback_month if option.saving else ZERO
        totals = option.totals
        lines += (totals.present_cost, option.eligibility.eligible, payback, totals.cumulative)
    return lines


class _Outcomes:
    """What is kept of the draws, which are the last axis of every array."""

    def __init__(self, results: Results, draws: int) -> None:
        options = len(results.options)
        self.costs = np.empty((options, draws))
        self.eligible = np.empty((options, draws), dtype=bool)
        self.payback = np.empty((options, draws), dtype=np.uint8)
        self.winner = np.empty(draws, dtype=np.uint8)
        months = results.model.program.columns
        self.cumulative = np.empty((options, months, min(draws, MONTHLY_DRAWS)))

    def collect(self, span: slice, values: list[NDArray[Any]]) -> None:
        self.winner[span] = values[0][0]
        for place in range(len(self.costs)):
            cost, eligible, payback, cumulative = values[1 + 4 * place : 5 + 4 * place]
            self.costs[place, span] = cost[0]
            self.eligible[place, span] = eligible[0]
            self.payback[place, span] = np.fmin(payback[0], _NO_PAYBACK)
            self.cumulative[place, :, span] = cumulative


def simulate(
    results: Results,
    draws: int,
    seed: int,
    *,
    progress: Progress = unwatched,
    chunk: int | None = None,
) -> SimulationResult:
    """The figures depend on `draws` and `seed`, and never on `chunk` or the cores."""
    if not 1 <= draws <= MOST_DRAWS:
        raise InputError(
            f"The number of outcomes is {draws:,}, but must be from 1 to {MOST_DRAWS:,}. "
            "A few thousand are enough for most decisions."
        )
    uncertain = sum(len(unknown.keys) for unknown in unknowns(results))
    # With nothing uncertain, every draw is the same.
    count = draws if uncertain else 1
    found = _Outcomes(results, count)
    sampling = part_of(progress, 0, 0.95)
    for span, values in sample(results, simulated_lines, count, seed, sampling, chunk):
        found.collect(span, values)
    refuse_overflow(results, found.costs)
    if count >= WORTH_DRAWS:
        first = tuple(each[:, :WORTH_DRAWS].copy() for each in (found.costs, found.eligible))
        results.keep(first, first_outcomes, seed)
    lowest = found.costs.min(axis=0, where=found.eligible, initial=np.inf)
    baseline = found.costs[list(results.model.options).index(results.model.baseline.id)]
    options = {}
    for place, option in enumerate(results.options):
        cost, eligible = found.costs[place], found.eligible[place]
        options[option.id] = SimulatedOption(
            cost=_spread(cost),
            chance_cheapest=float(np.mean(found.winner == place + 1)),
            chance_eligible=float(eligible.mean()),
            expected_regret=float((cost - lowest)[eligible].mean()) if eligible.any() else None,
            saving=_saving(baseline - cost, found.payback[place]) if option.saving else None,
            fan=_percentiles(found.cumulative[place]),
        )
        progress(0.98 - 0.03 * (len(results.options) - place - 1) / len(results.options))
    best, contests = on_average(results, found.costs, found.eligible)
    leader, leaning = results.recommended, []
    if best and leader and any(contest.rival == leader.id for contest in contests):
        leaning = leaning_against(results, leader.id, best, seed, part_of(progress, 0.98, 1))
    progress(1)
    return SimulationResult(draws, seed, uncertain, options, best, contests, leaning)


def _percentiles(values: Array) -> Array:
    """Excel's PERCENTILE.INC along the last axis, which is left sorted."""
    # Sorting in place is several times as fast as np.quantile's partial sort of a copy.
    values.sort()
    rows = []
    for percentile in _PERCENTILES:
        position = (values.shape[-1] - 1) * percentile / 100
        below, above = values[..., math.floor(position)], values[..., math.ceil(position)]
        rows.append(below + (above - below) * (position % 1))
    return np.array(rows)


def _spread(values: Array) -> Spread:
    p10, p50, p90 = map(float, _percentiles(values.copy()))
    # Measured from the middle, so that a cost that never varies is its own mean exactly.
    return Spread(p50 + float((values - p50).mean()), p10, p50, p90)


def _months(payback: NDArray[np.uint8]) -> Months:
    paid_back = np.bincount(payback).cumsum()
    # The first month by which that share of the draws has paid back.
    months = np.searchsorted(paid_back * 100, np.multiply(_PERCENTILES, len(payback)))
    p10, p50, p90 = (None if month == _NO_PAYBACK else int(month) for month in months)
    return p10, p50, p90


def _saving(amounts: Array, payback: NDArray[np.uint8]) -> SimulatedSaving:
    return SimulatedSaving(
        amount=_spread(amounts),
        chance=float(np.mean(amounts > HALF_CENT)),
        chance_of_payback=float(np.mean(payback != _NO_PAYBACK)),
        payback=_months(payback),
        payback_with_saving=_months(np.where(amounts < -HALF_CENT, _NO_PAYBACK, payback)),
    )
