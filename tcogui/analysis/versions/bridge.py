"""What each change between two scenarios did to the answer.

The changes are made one after another, so their effects add up to the whole difference. A change
that leaves the scenario without an answer waits, or is made together with those that it needs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tcogui.analysis.versions.changes import Change, changes_between
from tcogui.analysis.versions.snapshots import WORDS_ONLY, Outcome, outcome_of
from tcogui.common.errors import InputError
from tcogui.model.results import Results, evaluate
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import ABOUT_INPUTS, NOT_INPUTS, name_of, split_key, value_at
from tcogui.scenario.schema import Scenario

# Each step is a whole evaluation. With more changes than this, a row's are made together.
MOST_STEPS = 40

Bundle = list[Change]


@dataclass(frozen=True)
class BridgedFigure:
    """The figure that a bridge follows."""

    label: str
    read: Callable[[Outcome], float | None]
    more_is_better: bool = False


@dataclass(frozen=True)
class VersionStep:
    changes: Bundle
    start: float
    end: float
    # In words, if the step changes the recommendation.
    turn: str

    @property
    def effect(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Bridge:
    start: float
    end: float
    steps: list[VersionStep]


def _best_cost(outcome: Outcome) -> float | None:
    return outcome.options[outcome.recommended].present_cost if outcome.recommended else None


def _best_saving(outcome: Outcome) -> float | None:
    cost = _best_cost(outcome)
    return None if cost is None else outcome.options[outcome.baseline].present_cost - cost


def _cost_of(option: str) -> Callable[[Outcome], float]:
    return lambda outcome: outcome.options[option].present_cost


class Comparison:
    def __init__(self, before: Scenario, after: Scenario) -> None:
        self.before, self.after = before, after
        self.changes = changes_between(before, after)
        # Why there is no bridge; empty if there is one.
        self.obstacle = ""
        self._path: list[tuple[Bundle, Outcome]] = []
        ends = []
        for which, scenario in (("first", before), ("second", after)):
            try:
                ends.append(evaluate(scenario))
            except InputError as error:
                self.obstacle = f"The {which} has no results. {error.problems[0].in_words()}"
                return
        if before.finance.currency != after.finance.currency:
            self.obstacle = "They report in different currencies, so their costs are not compared."
            return
        costed = _costed(self.changes, {*before.used_offers(), *after.used_offers()})
        self._path = [([], outcome_of(ends[0])), *_walk(ends[0], ends[1], _bundled(costed))]

    def measures(self) -> list[BridgedFigure]:
        """Those that both scenarios have."""
        found = [
            BridgedFigure("Recommendation’s NPV of cost", _best_cost),
            BridgedFigure("Recommendation’s saving", _best_saving, more_is_better=True),
            *(
                BridgedFigure(f"NPV of cost for “{name_of(self.after, 'options', o)}”", _cost_of(o))
                for o in self.after.options
                if o in self.before.options
            ),
        ]
        ends = [outcome for _, outcome in self._path[:1] + self._path[-1:]]
        return [m for m in found if ends and all(m.read(end) is not None for end in ends)]

    def bridge(self, measure: BridgedFigure) -> Bridge:
        last = self._path[0][1]
        start = level = measure.read(last) or 0.0
        steps: list[VersionStep] = []
        waiting: Bundle = []
        for changes, outcome in self._path[1:]:
            waiting = [*waiting, *changes]
            # For a moment no option may be eligible.
            if (reached := measure.read(outcome)) is not None:
                turn = "" if outcome.recommended == last.recommended else self._turn(outcome)
                steps.append(VersionStep(waiting, level, reached, turn))
                level, last, waiting = reached, outcome, []
        return Bridge(start, level, steps)

    def _turn(self, outcome: Outcome) -> str:
        if outcome.recommended is None:
            return "No option is eligible"
        source = self.after if outcome.recommended in self.after.options else self.before
        return f"Now recommends “{name_of(source, 'options', outcome.recommended)}”"


def _costed(changes: list[Change], used_offers: set[str]) -> list[Change]:
    def counts(parts: tuple[str, ...]) -> bool:
        if parts[0] in NOT_INPUTS or parts[0] in WORDS_ONLY:
            return False
        return parts[0] != "offers" or parts[1] in used_offers

    return [change for change in changes if counts(split_key(change.key))]


def _bundled(changes: list[Change]) -> list[Bundle]:
    for depth in (None, 4, 2, 1):
        bundles: dict[tuple[str, ...], Bundle] = {}
        for change in changes:
            bundles.setdefault(split_key(change.key)[:depth], []).append(change)
        if len(bundles) <= MOST_STEPS:
            break
    return list(bundles.values())


def _walk(first: Results, last: Results, waiting: list[Bundle]) -> Iterator[tuple[Bundle, Outcome]]:
    # A range that no longer fits its input must not block a step.
    scenario = first.scenario.model_copy(update={collection: {} for collection in ABOUT_INPUTS})
    here = first

    def attempt(bundles: list[Bundle]) -> Results | None:
        if len(bundles) == len(waiting):
            return last
        values = {c.key: value_at(last.scenario, c.key) for bundle in bundles for c in bundle}
        try:
            return evaluate(with_values(scenario, values), here)
        except InputError:
            return None

    while waiting:
        taken, here = _next_step(waiting, attempt, last)
        scenario = here.scenario
        waiting = [bundle for bundle in waiting if bundle not in taken]
        yield [change for bundle in taken for change in bundle], outcome_of(here)


def _next_step(
    waiting: list[Bundle], attempt: Callable[[list[Bundle]], Results | None], last: Results
) -> tuple[list[Bundle], Results]:
    """The first change that can be made alone, or else as few as are found that can be together."""
    for bundle in waiting:
        if reached := attempt([bundle]):
            return [bundle], reached
    head, *others = waiting
    for other in others:
        if reached := attempt([head, other]):
            return [head, other], reached
    taken, reached = waiting, last
    for other in others:
        fewer = [bundle for bundle in taken if bundle is not other]
        if without := attempt(fewer):
            taken, reached = fewer, without
    return taken, reached
