"""What the answer rests on, and the few things to find out: to be said beside the verdict."""

import re
from dataclasses import dataclass
from typing import ClassVar

from tcogui.analysis.decision.questions import plain_question, whom_to_ask
from tcogui.analysis.decision.reliance import NUDGE, Basis, Reliance, basis_of, reliances
from tcogui.analysis.decision.unconfirmed import prices_paid_today, unconfirmed_keys
from tcogui.analysis.optimiser.sizing import QUICK, Sizing
from tcogui.common.progress import Progress, part_of, unwatched
from tcogui.model.results import Results
from tcogui.scenario.roles import option_of
from tcogui.text import display
from tcogui.text.knowledge import range_text

FIRST_ESTIMATE = "First estimate"
METHOD = (
    "Each figure is weighed by how far it moves the answer: across its range or, without one, "
    f"{NUDGE:.0%} either way."
)
_MOST_QUESTIONS = 5
# Nobody's time is worth a figure that moves the answer less than this share of what the weightiest does.
_SLIGHT = 0.03
# A share of the saving.
_MUCH = 0.1
_FIGURES = {
    Basis.MEASURED: "measured figures",
    Basis.QUOTED: "quotes",
    Basis.LISTED: "listed or published figures",
    Basis.ASSUMED: "assumptions",
    Basis.NOT_STATED: "figures with no stated basis",
}


@dataclass(frozen=True)
class ToFindOut:
    key: str
    whom: str
    question: str
    in_use: str
    # What hangs on it, as a sentence.
    why: str
    swing: float
    could_reverse: bool

    @property
    def sentence(self) -> str:
        return f"{self.question} We use {self.in_use}. {self.why}"


@dataclass(frozen=True)
class Grounds:
    # They add up to 1, the largest first. Empty if no figure moves the answer.
    shares: dict[Basis, float]
    first_estimate: bool
    to_find_out: list[ToFindOut]
    # Every figure that moves the answer, the weightiest first.
    reliances: list[Reliance]
    # Said if much of the saving comes from a baseline that is not sized for the demand.
    poor_baseline: str = ""
    method: ClassVar[str] = METHOD

    @property
    def sentence(self) -> str:
        return f"{self._rests} {self.poor_baseline}".strip()

    @property
    def _rests(self) -> str:
        percents = _whole_percents(self.shares)
        parts = [f"{percent}% on {_FIGURES[basis]}" for basis, percent in percents.items()]
        if not parts:
            return ""
        rests = f"rests {display.in_a_list(parts)}."
        if self.first_estimate:
            return f"{FIRST_ESTIMATE}: what is not yet known could reverse it. It {rests}"
        return f"The answer {rests}"

    @property
    def call_to_action(self) -> str:
        count = len(self.to_find_out)
        return f"{count} thing{'s' * (count > 1)} to find out" if count else ""

    @property
    def reminder(self) -> str:
        return f"{FIRST_ESTIMATE}: " * self.first_estimate + self.call_to_action


def grounds_of(results: Results, *, progress: Progress = unwatched) -> Grounds:
    found, weights = reliances(results, progress=progress), dict.fromkeys(Basis, 0.0)
    for reliance in found.each:
        for key in reliance.keys:
            weights[basis_of(results.scenario, key)] += reliance.swing / len(reliance.keys)
    total, ranked = sum(weights.values()), sorted(weights, key=lambda basis: -weights[basis])
    return Grounds(
        {basis: weights[basis] / total for basis in ranked if weights[basis]},
        found.could_reverse,
        [_to_find_out(results, each) for each in _worth_asking(results, found.each)],
        found.each,
        _poor_baseline(results, progress),
    )


def _poor_baseline(results: Results, progress: Progress) -> str:
    leader, baseline = results.recommended, results.model.baseline
    if not (leader and leader.saving and baseline.deals and results.is_eligible(baseline)):
        return ""
    saving = results.number(leader.saving.present)
    sized = Sizing(results, baseline.id, progress=part_of(progress, 1, 1)).best(QUICK)
    gain = results.number(baseline.totals.present_cost) - sized.score
    if gain <= _MUCH * saving:
        return ""
    effect = "and be the cheapest" if gain > saving else f"or {gain / saving:.0%} of the saving"
    return f"Sized for the demand, “{baseline.name}” would cost {results.short_money(gain)} less, {effect}."


def _worth_asking(results: Results, found: list[Reliance]) -> list[Reliance]:
    doubts = [each for each in found if each.in_doubt]
    # Every saving is measured from what is paid today, so a guess at that comes first.
    guessed = prices_paid_today(results.scenario) & set(unconfirmed_keys(results.scenario))
    asked = (each for each in doubts if each.could_reverse or each.swing > _SLIGHT * found[0].swing)
    ranked = sorted(asked, key=lambda each: (guessed.isdisjoint(each.keys), not each.could_reverse))
    # The periods of one path are one thing to find out, and the weightiest stands for them.
    by_subject: dict[str, Reliance] = {}
    for each in ranked:
        by_subject.setdefault(re.sub(r"\.path\.\d+\.", ".path.", each.in_doubt[0]), each)
    return list(by_subject.values())[:_MOST_QUESTIONS]


def _to_find_out(results: Results, reliance: Reliance) -> ToFindOut:
    scenario, leader = results.scenario, results.recommended and results.recommended.id
    # Of a figure that several options hold, the leader's is asked for.
    key = next((k for k in reliance.in_doubt if option_of(k) == leader), reliance.in_doubt[0])
    if scenario.is_uncertain(key):
        linked = ", with the figures linked to it," * (len(reliance.keys) > 1)
        span = range_text(scenario, key, with_unit=False)
        effect = (
            f"Its range of {span}{linked} moves the answer by {results.short_money(reliance.swing)}"
        )
    else:
        effect = f"Each {NUDGE:.0%} of error moves the answer by about {results.short_money(reliance.swing / 2)}"
    reverses = ", and could change the winner" * reliance.could_reverse
    return ToFindOut(
        key,
        whom_to_ask(scenario, key)[0],
        plain_question(scenario, key),
        display.input_text(scenario, key).replace(" ×", "×"),
        f"{effect}{reverses}.",
        reliance.swing,
        reliance.could_reverse,
    )


def _whole_percents(shares: dict[Basis, float]) -> dict[Basis, int]:
    """Rounded so that they add up to 100, and without those that come to nothing."""
    percents = {basis: int(share * 100) for basis, share in shares.items()}
    by_remainder = sorted(shares, key=lambda basis: percents[basis] - shares[basis] * 100)
    for basis in by_remainder[: 100 - sum(percents.values())]:
        percents[basis] += 1
    return {basis: percent for basis, percent in percents.items() if percent}
