"""The cheapest sizes for an option's own contracts and purchases."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import ceil, lcm
from typing import Any

import numpy as np

from tcogui.analysis.cores import Team
from tcogui.analysis.optimiser.search import (
    Numbers,
    SearchLimits,
    first_lowest,
    minimise,
    rounded_up,
)
from tcogui.catalog.sizes import is_valid_size, nearest_sizes, unit_chips
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import row_sum, sum_of
from tcogui.formula.batch import Batch
from tcogui.formula.sweep import Sweep
from tcogui.model.later_deals import LaterDeals
from tcogui.model.results import Results, evaluate
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import suggestion, value_at

THOROUGH = SearchLimits(whole=40_000, line=1000, plane=1600, together=5)
QUICK = SearchLimits(whole=100, line=12)
# Unserved hours carry no price, so a plan that leaves some must lose to any that does not.
# Scoring it by those hours leads the search back to plans that serve.
UNSERVED = 1e200
_LEAST_SHORTAGE = 1e-6
_MOST_SIZES = 50_000
_BATCH = 512
_THINNEST = 0.1


@dataclass(frozen=True)
class Goal:
    """The cost at the inputs' own values or, with draws, its mean or a percentile over them."""

    draws: Mapping[str, Numbers]
    percentile: float | None = None

    @property
    def count(self) -> int:
        return max(map(len, self.draws.values()), default=1)


OWN_VALUES = Goal({})


@dataclass(frozen=True)
class SizedRow:
    key: str  # of its chips
    offer: str
    sizes: Numbers


@dataclass(frozen=True)
class Sized:
    chips: dict[str, int]
    score: float

    @property
    def serves(self) -> bool:
        return self.score < UNSERVED


class Sizing:
    """Costs many sizes of one option's rows at once."""

    def __init__(
        self,
        results: Results,
        option_id: str,
        goal: Goal = OWN_VALUES,
        progress: Progress = unwatched,
        kept: Collection[str] = (),
    ) -> None:
        """The contracts and purchases with the keys in `kept` stay as they are."""
        self._results, self._goal, self._progress, self._kept = results, goal, progress, kept
        self._option = option = results.model.options[option_id]
        self._batches, self._team = 0, Team(self._batch)
        capacities = {key: s.capacity for key, s in option.supplies.items() if s.capacity}
        offers, workloads = results.scenario.offers, results.scenario.workloads.values()
        unserved = sum_of(
            row_sum(c.rented) for key, c in capacities.items() if offers[key].on_demand is None
        )
        # Work that can wait is no part of the peak, but held chips may serve it.
        waits = any(workload.deferrable for workload in workloads)
        needs = {
            key: c.peak_chips + c.busy / results.model.shared.hours if waits else c.peak_chips
            for key, c in capacities.items()
        }
        inputs = results.values.inputs
        horizon = results.model.calendar.horizon
        deals = sorted(
            (d for d in option.deals if results.number(d.first) <= horizon and d.key not in kept),
            key=lambda deal: (results.number(deal.first), deal.size.key),
        )
        # Without draws nothing is varied, so no deal has anything to follow.
        self._later = LaterDeals(results, kept=() if goal.draws else inputs)
        wanted = [option.totals.present_cost, unserved, sum_of(deal.value for deal in deals)]
        program = self._later.program([*wanted, *needs.values()])
        self._base = program.run(self._later.inputs())
        drawn = program.run({**self._base.inputs, **goal.draws}, self._base)
        # Figures that only stand for the scenario as entered follow the sizes too.
        varied = [
            *goal.draws,
            *(d.size.key for d in deals),
            *self._base.inputs.keys() - inputs.keys(),
        ]
        self._costing = Sweep(Batch(self._base, varied, wanted[:2]))
        self._committing = Sweep(Batch(self._base, varied, wanted[2:]))
        self.rows = []
        for deal in deals:
            offer, need = offers[deal.market.id], needs.get(deal.market.id)
            most = 0 if need is None else max(v.draws(need).max() for v in (self._base, drawn))
            # The thinnest phase of a ramp has to cover the need too.
            shares = (
                phase.share for phase in getattr(value_at(results.scenario, deal.key), "phases", ())
            )
            most /= max(_THINNEST, min(filter(None, shares), default=1))
            sizes = _sizes(offer.accelerator or "", offer.node_chips, ceil(most))
            self.rows.append(SizedRow(deal.size.key, deal.market.id, sizes))
        self.present = np.array([inputs[row.key] for row in self.rows], dtype=float)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sizing, (self._results, self._option.id, self._goal, unwatched, self._kept)

    def scores(self, points: Numbers) -> Numbers:
        """The goal for each line of sizes, or at least UNSERVED if it cannot serve the demand."""
        each = max(1, _BATCH // self._goal.count)
        batches = [points[first : first + each] for first in range(0, len(points), each)]
        return np.concatenate(self._team.map(batches, self._report))

    def committed(self, points: Numbers) -> Numbers:
        """The whole value of the contracts and the price of the hardware."""
        [values] = self._committing.run(self._changes(points, OWN_VALUES))
        return np.full(len(points), values[0], dtype=float)

    def best(self, effort: SearchLimits = THOROUGH, near: Sized | None = None) -> Sized:
        """Never worse than the present sizes, which are kept on a tie if they are valid."""
        start = self.present if near is None else np.array([near.chips[r.key] for r in self.rows])
        point = np.array(
            [rounded_up(r.sizes, now) for r, now in zip(self.rows, start, strict=True)]
        )
        offers = dict.fromkeys(row.offer for row in self.rows)
        groups = [[at for at, row in enumerate(self.rows) if row.offer == o] for o in offers]
        # Each offer adds its own part to the cost, so each is sized alone, while the others have
        # chips enough. A percentile or a shortfall is not a sum of parts, so it goes round again.
        trial = point.copy()
        if self.scores(trial[None, :])[0] >= UNSERVED:
            trial = np.array([row.sizes[-1] for row in self.rows])
        passes = [(group, effort) for group in groups]
        if len(groups) > 1 and (self._goal.percentile is not None or self._option.promises):
            passes.append((list(range(len(self.rows))), replace(effort, together=1, first_step=0)))
        for group, spent in passes:
            axes = [self.rows[at].sizes for at in group]
            score = partial(self._scores_within, trial, group)
            point[group] = trial[group] = minimise(score, axes, point[group], spent)
        finalists = np.array([point, self.present])
        scores = self.scores(finalists)
        best = first_lowest(scores)
        chips = {row.key: int(n) for row, n in zip(self.rows, finalists[best], strict=True)}
        return Sized(chips, float(scores[best]))

    def _scores_within(self, rest: Numbers, group: list[int], values: Numbers) -> Numbers:
        points = np.tile(rest, (len(values), 1))
        points[:, group] = values
        return self.scores(points)

    def _changes(self, points: Numbers, goal: Goal) -> dict[str, Any]:
        alike = (points == points[0]).all(axis=0)
        plan = {
            row.key: float(sizes[0]) if same else np.repeat(sizes, goal.count)
            for row, sizes, same in zip(self.rows, points.T, alike, strict=True)
        }
        entered = self._base.inputs
        changes = {
            key: value
            for key, value in self._later.inputs(plan).items()
            if isinstance(value, np.ndarray) or value != entered[key]
        }
        for key in goal.draws.keys() & self._base.program.variables.keys() - plan.keys():
            changes[key] = np.tile(goal.draws[key], len(points))
        return changes

    def _report(self, _: float) -> None:
        # How long a search takes is not known until it ends.
        self._batches += 1
        self._progress(self._batches / (self._batches + 40))

    def _batch(self, points: Numbers) -> Numbers:
        goal = self._goal
        costs, unserved = (
            np.full(len(points) * goal.count, values[0], dtype=float).reshape(len(points), -1)
            for values in self._costing.run(self._changes(points, goal))
        )
        if goal.percentile is None:
            cost = costs.mean(axis=1)
        else:
            cost = np.percentile(costs, goal.percentile, axis=1)
        short = unserved.sum(axis=1)
        return np.asarray(np.where(short > _LEAST_SHORTAGE, UNSERVED * (1 + short), cost), float)


@lru_cache(maxsize=64)
def _sizes(accelerator: str, node_chips: int, need: int) -> Numbers:
    """From none to the first valid size that covers the need."""
    top = nearest_sizes(accelerator, need, node_chips)[-1]
    step = lcm(node_chips, unit_chips(accelerator))
    step *= 2 ** (top // step // _MOST_SIZES).bit_length()
    below = (chips for chips in range(0, top, step) if is_valid_size(accelerator, chips))
    return np.array([*below, top], dtype=float)


def optimise(results: Results, option_id: str) -> tuple[dict[str, int], Results]:
    """The chips of each row by key, and the results with them. InputError if none can serve."""
    options = results.scenario.options
    if option_id not in options:
        hint = suggestion(option_id, options) or f" Choose one of: {', '.join(options)}."
        raise InputError(f"There is no option “{option_id}”.{hint}")
    sized = Sizing(results, option_id).best()
    after = evaluate(with_values(results.scenario, sized.chips), results)
    if not sized.serves:
        raise cannot_serve(after, option_id)
    return sized.chips, after


def cannot_serve(results: Results, option_id: str) -> InputError:
    """`results` has the sizes that come closest."""
    option = results.model.options[option_id]
    month = results.month(option.eligibility.first_short_month)
    when = f"in {results.model.calendar.label(month)}" if month else "over all of the ranges"
    return InputError(
        f"No size of its contracts and purchases lets {option.name} serve its demand {when}. "
        "Add a contract or purchase for the months that lack one, or enter an on-demand price."
    )
