"""Scores for what has no price."""

import random

import pytest

import tcogui
from tcogui.analysis.sourcing.scores import scoring
from tcogui.model.results import evaluate
from tcogui.report.tables.scores import score_tables, scores_verdict
from tcogui.scenario.editing import removing, with_values
from tests.support import assert_contains, case, expected_report


def scored(**criteria):
    """Each criterion is its weight, and its scores by option."""
    rows = {
        name: {"weight": weight, "scores": {o: {"score": s} for o, s in scores.items()}}
        for name, (weight, scores) in criteria.items()
    }
    return case("munich", {"sourcing.criteria": rows})


TWO = {"support": (3, {"lease": 2, "renew": 5}), "control": (1, {"lease": 5, "renew": 3})}


def test_the_best_score_is_set_against_what_it_costs():
    # 0.75 × 2 + 0.25 × 5 against 0.75 × 5 + 0.25 × 3. They tie where 3w = 2(1 − w).
    # The worked case has €14,524,866 against €13,270,011.
    assert scores_verdict(evaluate(scored(**TWO))) == (
        "“lease” costs least, and scores 2.75. “renew” scores highest, 4.5 of 5, and costs €1.25M "
        "more in NPV. Choose it only if the difference is worth that. Other weights would change "
        "the highest score: “lease” draws level if “support” counts for 40% (now 75%). "
        "Not fully scored, and so left out: “buy”, “neocloud” and “tpu”."
    )


def test_scores_change_no_cost_and_no_recommendation():
    assert_contains(tcogui.report(scored(**TWO)), expected_report("munich"))


def test_a_missing_score_is_not_taken_for_a_bad_one():
    found = scoring(evaluate(scored(**TWO, safety=(1, {"lease": 4}))))
    assert (list(found.totals), found.leader) == (["lease"], None)


def test_without_scores_there_are_no_tables():
    assert list(score_tables(evaluate(scored(support=(1, {}))))) == []


def test_an_option_takes_its_scores_with_it():
    scenario = scored(**TWO)
    after = with_values(scenario, removing(scenario, "options.lease"))
    assert list(after.sourcing.criteria["support"].scores) == ["renew"]


@pytest.mark.parametrize("seed", range(8))
def test_at_the_stated_weight_the_rival_is_level_with_the_leader(seed):
    chance, options = random.Random(seed), list(case("munich").options)
    criteria = {
        name: (chance.randint(1, 9), {option: chance.randint(1, 5) for option in options})
        for name in "abc"
    }
    found = scoring(evaluate(scored(**criteria)))
    assert found.turns or found.leads_on_all
    for name, turn in found.turns.items():
        rest = sum(weight for other, (weight, _) in criteria.items() if other != name)
        totals = {
            option: sum(
                scores[option] * (turn.share if other == name else (1 - turn.share) * weight / rest)
                for other, (weight, scores) in criteria.items()
            )
            for option in options
        }
        assert totals[turn.option] == pytest.approx(totals[found.leader])
        assert totals[found.leader] == pytest.approx(max(totals.values()))
