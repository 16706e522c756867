import pytest

import tcogui
from tcogui.analysis.decision.choice import (
    caveats,
    decision_sentence,
    rejected_options,
)
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of
from tcogui.analysis.decision.porting import leaning, porting_risk
from tcogui.analysis.decision.questions import questions
from tcogui.analysis.warnings.record import record_warnings
from tcogui.catalog.tables import read_table
from tcogui.model.results import evaluate
from tcogui.scenario.records.profile import Profile
from tests.small import purchase, small
from tests.support import ROOT, case, to_the_cent

GATES = [
    "compatibility",
    "pilot",
    "profile",
    "restore",
    "reliability",
    "staffing",
    "release",
    "latency",
    "capacity",
]
SPEED = "workloads.chat.speed"


def moving(before="h100_sxm", after="tpu_v6e", changes=None):
    chips = {
        "offers.gpu.accelerator": before,
        "offers.tpu.accelerator": after,
        SPEED: {before: 2000, after: 1600},
    }
    return case("migration", {**chips, **(changes or {})})


def test_a_change_of_platform_brings_all_the_gates_in_order_and_another_move_three():
    assert [state.id for state in gates_of(moving(), "move")] == GATES
    assert [state.id for state in gates_of(moving("tpu_v6e", "b200"), "move")] == GATES
    assert gates_of(moving(), "stay") == []
    assert [s.id for s in gates_of(moving(after="b200"), "move")] == [
        "pilot",
        "reliability",
        "capacity",
    ]


def test_open_gates_make_the_recommendation_conditional_until_all_pass():
    passed = {f"options.move.gates.{gate}": {"status": "pass"} for gate in GATES}
    assert caveats(evaluate(moving(changes=passed))) == []
    own = {**passed, "options.move.gates.legal": {"name": "Legal review"}}
    assert caveats(evaluate(moving(changes=own))) == ["Subject to 1 open condition: Legal review."]


def test_a_failed_gate_shows_the_saving_given_up_but_a_shortage_is_no_saving():
    results = evaluate(case("not_eligible"))
    given_up = {each.option.id: each.saving_given_up for each in rejected_options(results)}
    assert given_up == {"gated": to_the_cent((64 * 4 - 80 * 2) * 730 * 12), "short": 0}
    assert caveats(results) == ["“gated” would save $841k more, but fails a condition."]


def test_choosing_against_the_recommendation_needs_a_reason():
    results = evaluate(case("migration", {"record.decision": "stay"}))
    assert "costs $1.27M more than “move”" in decision_sentence(results)
    assert [warning.key for warning in record_warnings(results)] == ["record.reasons"]
    explained = case("migration", {"record.decision": "stay", "record.reasons": "Timing"})
    assert record_warnings(evaluate(explained)) == []


@pytest.mark.parametrize(
    ("after", "profile", "level"),
    [
        ("tpu_v6e", {}, "Not assessed"),
        ("tpu_v6e", {"framework": "jax", "skills": "jax"}, "Low"),
        ("tpu_v6e", {"framework": "pytorch", "dynamic_shapes": True}, "Medium"),
        ("tpu_v6e", {"framework": "pytorch", "cuda_extensions": True}, "High"),
        ("trainium2", {"framework": "pytorch", "cuda_extensions": True}, "High"),
        ("mi300x", {"framework": "pytorch", "cuda_extensions": True}, "Medium"),
        ("b200", {"cuda_extensions": True}, "None"),
    ],
)
def test_porting_risk(after, profile, level):
    risk = porting_risk(moving(after=after, changes={"profile": profile}), "move")
    assert risk.level == level
    assert risk.reasons


@pytest.mark.parametrize(
    ("profile", "favours"),
    [
        ({"cuda_extensions": True, "stage": "research"}, "GPU"),
        ({"framework": "jax", "stage": "production", "scale": "large"}, "TPU"),
        ({"dynamic_shapes": True, "large_embeddings": True, "stage": "production"}, "A hybrid"),
    ],
)
def test_what_the_software_favours(profile, favours):
    assert leaning(Profile(**profile)).favours == favours


def test_every_rule_is_about_an_answer_that_can_be_given():
    for rule in read_table("porting_rules"):
        Profile(**{rule["answer"]: rule["value"] == "yes" or rule["value"]})
        assert set(rule["platforms"].split()) <= {"cuda", "rocm", "tpu", "neuron", "tokens"}


def test_tests_are_flagged_by_the_fields_that_should_be_equal():
    common = {"workload": "chat", "model_version": "v3"}
    tests = {
        "tests.a": {
            **common,
            "accelerator": "h100_sxm",
            "precision": "FP8",
            "software": "x",
            "data_pipeline": "Logs",
        },
        "tests.b": {
            **common,
            "accelerator": "tpu_v6e",
            "precision": "BF16",
            "data_pipeline": " logs",
            "utilisation": 1,
        },
    }
    (flag,) = unequal_speeds(moving(changes=tests))
    assert [difference.field for difference in flag.differences] == ["precision", "utilisation"]


@pytest.mark.parametrize(
    ("other", "flags"), [("quoted", 1), ("estimated", 1), ("assumed", 1), ("measured", 0)]
)
def test_measured_against_estimated_is_flagged(other, flags):
    bases = {"h100_sxm": "measured", "tpu_v6e": other}
    sources = {f'sources."{SPEED}.{chip}"': {"basis": basis} for chip, basis in bases.items()}
    warnings = tcogui.report(moving(changes=sources))["warnings"]
    assert sum("not like for like" in warning for warning in warnings) == flags


def test_the_gemma_study_is_flagged_for_its_loss_calculation():
    (path,) = (ROOT / "data" / "examples").glob("*gemma*")
    (flag,) = unequal_speeds(tcogui.load(path))
    assert [difference.field for difference in flag.differences] == ["loss_calculation"]


def test_questions_go_to_who_can_answer_them():
    changes = {
        "offers.tpu.provider": "Google",
        "options.move.gates.pilot": {"status": "pass"},
        'sources."offers.tpu.on_demand"': {"confirmed": False},
        f'sources."{SPEED}.tpu_v6e"': {"confirmed": False},
    }
    asked = questions(evaluate(moving(changes=changes)))
    assert [question.key.rpartition(".")[2] for question in asked["Google"]] == [
        "reliability",
        "capacity",
        "on_demand",
    ]
    assert "$2" not in asked["Google"][-1].text
    # Nine gates, less one passed and two for the supplier; and the speed.
    assert len(asked["Engineering"]) == 6 + 1


@pytest.mark.parametrize(("distribution", "is_asked"), [("uniform", True), ("held", False)])
def test_nobody_is_asked_about_a_choice(distribution, is_asked):
    key = "workloads.chat.target_utilisation"
    changes = {
        f'sources."{key}"': {"confirmed": False},
        f'ranges."{key}"': {"low": 0.5, "high": 1, "distribution": distribution},
    }
    asked = questions(evaluate(moving(changes=changes)))["Engineering"]
    assert (key in [question.key for question in asked]) == is_asked


def test_a_seller_of_servers_is_asked_about_delivery_and_not_about_rent():
    changes = {"offers.tpu.provider": "Ourco", "offers.tpu.on_demand": 1}
    changes['sources."offers.tpu.on_demand"'] = {"basis": "assumed", "confirmed": False}
    changes["options.move.purchases.p"] = purchase(offer="tpu", chips=40, in_service=7)
    asked = questions(evaluate(small(changes)))
    assert [question.key for question in asked["Finance"]] == ["offers.tpu.on_demand"]
    assert [question.text for question in asked["Ourco"]] == [
        "What are the failure rates of your servers, and what does the warranty cover?",
        "Is delivery by these dates guaranteed?",
    ]
