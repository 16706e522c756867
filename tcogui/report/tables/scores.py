"""Scores for what has no price, against cost: the tables, the chart's points and the sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tcogui.analysis.sourcing.scores import Scoring, score_of, scoring
from tcogui.formula import Style, Unit
from tcogui.model.results import Results
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    listed,
    live,
    option_heading,
    place_of_option,
    words,
)
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.sourcing import HIGHEST_SCORE, LOWEST_SCORE
from tcogui.text import display

CRITERIA = "sourcing.criteria"
SCORES_NOTE = (
    f"Scores are judgements, from {LOWEST_SCORE} (poor) to {HIGHEST_SCORE} (excellent). They are "
    "no part of the NPV, and do not change the recommendation."
)
CHART_TITLE = "Weighted score against NPV of costs"
CHART_NOTE = "Higher and further left is better."


@dataclass(frozen=True)
class ScorePoint:
    name: str
    place: int
    cost: float
    score: float


def score_points(results: Results) -> list[ScorePoint]:
    found = scoring(results)
    return [
        ScorePoint(
            results.model.options[option].name,
            place_of_option(results, option),
            _cost(results, option),
            found.totals[option],
        )
        for option in found.compared
    ]


def score_text(score: float) -> str:
    return display.number(score, 2, trim=True)


def _cost(results: Results, option: str) -> float:
    return results.number(results.model.options[option].totals.present_cost)


def _named(results: Results, option: str) -> str:
    return f"“{results.model.options[option].name}”"


def scores_verdict(results: Results) -> str:
    found = scoring(results)
    if found.leader is None:
        return "Two eligible options need a score on every criterion before they can be compared."
    leader, cheapest = found.leader, found.compared[0]
    best, first = _named(results, leader), _named(results, cheapest)
    unscored = [_named(results, o.id) for o in results.ranked() if o.id not in found.totals]
    least = "costs least" + " of those scored" * (results.ranked()[0].id != cheapest)
    top = score_text(found.totals[leader])
    level = [o for o in found.compared if score_text(found.totals[o]) == top]
    highest = f"scores {'joint ' * (len(level) > 1)}highest, {top} of {HIGHEST_SCORE}"
    if leader == cheapest:
        said = [f"{best} {least} and {highest}."]
    else:
        extra = results.short_money(_cost(results, leader) - _cost(results, cheapest))
        said = [
            f"{first} {least}, and scores {score_text(found.totals[cheapest])}. {best} {highest}, "
            f"and costs {extra} more in NPV. Choose it only if the difference is worth that."
        ]
    said.append(_other_weights(results, found))
    if unscored:
        said.append(f"Not fully scored, and so left out: {display.in_a_list(unscored)}.")
    return " ".join(said)


def _other_weights(results: Results, found: Scoring) -> str:
    if found.leads_on_all:
        return "No other weights would change that: nothing scores above it on any criterion."
    if not found.turns:
        return "No single weight would change the highest score, though several together might."
    turn = min(found.turns.values(), key=lambda t: abs(t.share - found.shares[t.criterion]))
    now, name = found.shares[turn.criterion], name_of(results.scenario, CRITERIA, turn.criterion)
    return (
        f"Other weights would change the highest score: {_named(results, turn.option)} draws level "
        f"if “{name}” counts for {display.percent(turn.share, 1)} (now {display.percent(now, 1)})."
    )


def _score(score: float | None) -> Cell:
    if score is None:
        return Cell("not scored", tone="muted")
    return Cell(score_text(score), value=score, unit=Unit(text="points"))


def _share(share: float) -> Cell:
    return Cell(display.percent(share, 1), value=share, unit=Unit(Style.PERCENT))


def score_tables(results: Results) -> Iterator[Table]:
    criteria = results.scenario.sourcing.criteria
    if not any(s.score for each in criteria.values() for s in each.scores.values()):
        return
    found = scoring(results)
    yield replace(_against_cost(results, found), id="cost", title="Against cost")
    yield replace(weights(results, found), id="weights", title="Weights")
    yield replace(_reasons(results), id="reasons", title="Reasons")


def _against_cost(results: Results, found: Scoring) -> Table:
    def beaten_by(option: str) -> Cell:
        if option not in found.compared:
            is_eligible = results.is_eligible(results.model.options[option])
            return words("" if is_eligible else "not eligible", "muted")
        cheaper = found.compared[: found.compared.index(option)]
        better = [o for o in cheaper if found.totals[o] >= found.totals[option] - 1e-9]
        return words(results.model.options[better[0]].name) if better else words("none", "muted")

    columns = (
        Heading("NPV of costs", id="npv"),
        Heading("Weighted score", bold=True, id="score"),
        Heading("Cheaper and no worse", "An option that costs less and scores as well.", id="by"),
    )
    rows = (
        (
            option_heading(results, o),
            [live(results, o.totals.present_cost), _score(found.totals.get(o.id)), beaten_by(o.id)],
        )
        for o in sorted(results.options, key=lambda o: _cost(results, o.id))
    )
    return replace(listed(columns, rows, "Option"), note=scores_verdict(results))


def weights(results: Results, found: Scoring) -> Table:
    columns = (
        Heading("Weight", id="weight"),
        Heading("Highest score changes at", "The others keep their proportions.", id="turn"),
        Heading("To", id="option"),
    )
    rows = []
    for key, share in found.shares.items():
        cells = [Cell("never" if found.leader else "", tone="muted"), words("")]
        if turn := found.turns.get(key):
            cells = [_share(turn.share), words(results.model.options[turn.option].name)]
        name = Heading(name_of(results.scenario, CRITERIA, key), id=key)
        rows.append((name, [_share(share), *cells]))
    return listed(columns, rows, "Criterion")


def _reasons(results: Results) -> Table:
    columns = [Heading(text, id=text.lower()) for text in ("Option", "Score", "Reason")]
    rows = (
        (
            Heading(name_of(results.scenario, CRITERIA, key)),
            [
                words(option.name),
                _score(score_of(criterion, option.id)),
                words(reason) if reason else words("none given", "muted"),
            ],
        )
        for key, criterion in results.scenario.sourcing.criteria.items()
        for option in results.options
        if option.id in criterion.scores
        for reason in [criterion.scores[option.id].reason.strip()]
    )
    return listed(columns, rows, "Criterion")
