"""The best deal for one option: its sizes, and whatever else may change, for a chosen goal."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import numpy as np

from tcogui.analysis.cores import Team
from tcogui.analysis.optimiser.choices import choices_for
from tcogui.analysis.optimiser.search import (
    Numbers,
    SearchLimits,
    first_lowest,
    grid,
    minimise,
    rounded_up,
)
from tcogui.analysis.optimiser.sizing import (
    OWN_VALUES,
    QUICK,
    THOROUGH,
    UNSERVED,
    Goal,
    Sized,
    Sizing,
    cannot_serve,
)
from tcogui.analysis.simulation.draws import draw_inputs
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.model.results import Results, evaluate
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario

GOALS = {"own": "NPV of cost", "mean": "Expected cost", "p90": "Cost in a bad case"}
DRAWS, SEED = 200, 1
_OVER_DRAWS = SearchLimits(whole=100, line=0, first_step=1 / 32, swaps=False)
_SCREENING = SearchLimits(whole=100, line=100, together=0)
_FEW_PLANS, _FINALISTS = 8, 3
# Plans × steps × months × draws, up to which every plan is sized over the draws.
_SMALL_JOB = 1e8
_CURVE_POINTS = 41

# The alternative taken for each choice.
Picks = tuple[int, ...]


@dataclass(frozen=True)
class Position:
    committed: float
    cost: float | None  # none if it cannot serve the demand


@dataclass(frozen=True)
class Proposal:
    option_id: str
    goal: str
    scenario: Scenario  # with the proposal applied
    today: Position
    proposed: Position
    curve: list[Position]
    owed_after_horizon: float


def best_deal(
    results: Results,
    option_id: str,
    freedoms: Collection[str] = (),
    goal: str = "own",
    progress: Progress = unwatched,
    draws: int = DRAWS,
) -> Proposal:
    """`freedoms` are keys of FREEDOMS and `goal` is one of GOALS. InputError if nothing serves."""
    aim = OWN_VALUES
    if goal != "own":
        aim = Goal(draw_inputs(results, SEED, 0, draws), 90 if goal == "p90" else None)
    plans = _Plans(results, option_id, freedoms, aim)
    finalists = plans.finalists(part_of(progress, 0, 0.5 if plans.many else 0))
    sizing_done = part_of(progress, 0.5 if plans.many else 0, 0.9)
    sized = []
    for at, picks in enumerate(finalists):
        part = part_of(sizing_done, at / len(finalists), (at + 1) / len(finalists))
        sized.append(plans.sized(picks, part))
    best = first_lowest(np.array([one.score for one in sized]))
    after = evaluate(_applied(results, plans.results(finalists[best]), sized[best]))
    if not sized[best].serves:
        raise cannot_serve(after, option_id)
    before, proposal = (plans.sizing(r, part_of(progress, 0.9, 1)) for r in (results, after))
    today, proposed = (_positions(s, s.present[None, :])[0] for s in (before, proposal))
    curve = _curve(proposal, today, proposed)
    owed = after.number(after.model.options[option_id].owed_after_horizon)
    return Proposal(option_id, goal, after.scenario, today, proposed, curve, owed)


class _Plans:
    """Every way of making the choices."""

    def __init__(self, today: Results, option_id: str, freedoms: Collection[str], goal: Goal):
        self._today, self._option_id, self._goal = today, option_id, goal
        self._freedoms = tuple(freedoms)
        self._choices = choices_for(today.scenario, option_id, freedoms)
        self._last = today
        count, program = prod(map(len, self._choices)), today.model.program
        job = count * len(program.steps) * program.columns * goal.count
        small = goal.draws and count <= _SCREENING.whole and job <= _SMALL_JOB
        self.many = count > _FEW_PLANS and not small

    def __reduce__(self) -> tuple[Any, ...]:
        return _Plans, (self._today, self._option_id, self._freedoms, self._goal)

    def results(self, picks: Picks) -> Results:
        scenario = self._today.scenario
        for choice, pick in zip(self._choices, picks, strict=True):
            if changes := choice[pick](scenario):
                scenario = with_values(scenario, changes)
        self._last = evaluate(scenario, self._last)
        return self._last

    def sizing(self, plan: Results, progress: Progress) -> Sizing:
        """On the same draws as every other plan. A date that slid takes its draws along."""
        now, then = plan.values.inputs, self._today.values.inputs
        decided = self._today.scenario.uncertain.keys() - plan.scenario.uncertain.keys()
        draws = {
            key: drawn + (now[key] - then[key])
            for key, drawn in self._goal.draws.items()
            if key in now and key not in decided
        }
        return Sizing(plan, self._option_id, replace(self._goal, draws=draws), progress)

    def sized(self, picks: Picks, progress: Progress) -> Sized:
        plan = self.results(picks)
        sizing = self.sizing(plan, progress)
        if not self._goal.draws:
            return sizing.best(THOROUGH)
        # A size costs as much as all its draws, so the search starts close to the answer.
        return sizing.best(_OVER_DRAWS, near=Sizing(plan, self._option_id).best(QUICK))

    def finalists(self, progress: Progress) -> list[Picks]:
        """Today's plan first. Of many, the best when sized quickly at the inputs' own values."""
        axes = [np.arange(len(choice), dtype=float) for choice in self._choices]
        if not self.many:
            return [tuple(map(int, point)) for point in grid(axes)]
        scores: dict[Picks, float] = {}
        team = Team(self._quick_score)

        def done(count: int) -> float:
            return count / (count + sum(map(len, axes)))

        def score(points: Numbers) -> Numbers:
            plans = [tuple(map(int, point)) for point in points]
            fresh = [picks for picks in dict.fromkeys(plans) if picks not in scores]
            part = part_of(progress, done(len(scores)), done(len(scores) + len(fresh)))
            scores.update(zip(fresh, team.map(fresh, part), strict=True))
            return np.array([scores[picks] for picks in plans])

        minimise(score, axes, np.zeros(len(axes)), _SCREENING)
        ranked = sorted(
            scores, key=lambda picks: (round(scores[picks], 2), np.count_nonzero(picks))
        )
        return list(dict.fromkeys([(0,) * len(axes), *ranked[:_FINALISTS]]))

    def _quick_score(self, picks: Picks) -> float:
        return Sizing(self.results(picks), self._option_id).best(QUICK).score


def _applied(today: Results, plan: Results, sized: Sized) -> Scenario:
    """With these sizes, and without the rungs of a ladder that stayed empty."""
    changes: dict[str, int | None] = {}
    for key, chips in sized.chips.items():
        if chips or value_at(today.scenario, key) is not None:
            changes[key] = chips
        else:
            changes[key.removesuffix(".chips")] = None
    return with_values(plan.scenario, changes)


def _positions(sizing: Sizing, points: Numbers) -> list[Position]:
    return [
        Position(float(committed), float(score) if score < UNSERVED else None)
        for committed, score in zip(sizing.committed(points), sizing.scores(points), strict=True)
    ]


def _curve(sizing: Sizing, today: Position, proposed: Position) -> list[Position]:
    """The proposal's rows grown and shrunk together, from nothing to well beyond both plans."""
    if not sizing.rows:
        return []
    shape, reach = sizing.present, 2.0
    if proposed.committed:
        reach = max(reach, 1.2 * today.committed / proposed.committed)
    elif not shape.any():
        shape, reach = np.array([row.sizes[-1] for row in sizing.rows]), 1.0
    factors = np.linspace(0, reach, _CURVE_POINTS)
    scaled = [rounded_up(row.sizes, factors * n) for row, n in zip(sizing.rows, shape, strict=True)]
    points = np.unique(np.vstack([np.array(scaled).T, sizing.present]), axis=0)
    served = [position for position in _positions(sizing, points) if position.cost is not None]
    return sorted(served, key=lambda position: position.committed)
