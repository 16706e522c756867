import pytest

import tcogui
from tcogui.analysis.decision.gates import gates_of
from tcogui.analysis.decision.porting import porting_risk
from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.compatibility import rules_out
from tcogui.catalog.tables import read_table
from tcogui.model.results import evaluate
from tcogui.model.verdict import why_not_eligible
from tests.support import ROOT

TENSORFLOW = {"profile.framework": "tensorflow"}


def move_to_tpu7x(changes):
    return tcogui.with_values(tcogui.load(ROOT / "data/examples/1_renew_or_move.tco"), changes)


def test_every_fact_is_of_a_chip_of_the_catalog():
    for row in read_table("compatibility"):
        assert row["accelerator"] in accelerators() and row["supported"] in ("yes", "preview", "no")


@pytest.mark.parametrize(
    ("chip", "framework", "is_ruled_out"),
    [
        ("ironwood", "tensorflow", True),
        ("trainium2", "tensorflow", True),
        ("trainium2", "jax", False),
        pytest.param("tpu_v5p", "tensorflow", False, id="unknown is not no"),
        ("tpu_v7", None, False),
    ],
)
def test_only_a_vendors_no_rules_out(chip, framework, is_ruled_out):
    assert bool(rules_out(chip, framework)) == is_ruled_out


def test_a_move_that_the_vendor_rules_out_fails_its_gate_with_the_source():
    free = {"offers.tpu.on_demand": 0, "offers.tpu.commit_1y": 0, "offers.tpu.commit_3y": 0}
    before = evaluate(move_to_tpu7x(free))
    assert before.recommended.id == "tpu"
    scenario = tcogui.with_values(before.scenario, TENSORFLOW)
    results = evaluate(scenario, before)
    assert results.recommended.id == "renew"
    assert "condition “Compatibility”" in why_not_eligible(results, results.model.options["tpu"])
    gate = gates_of(scenario, "tpu")[0].gate
    assert gate.status == "fail" and "docs.cloud.google.com/tpu/docs/tpu7x" in gate.evidence
    assert porting_risk(scenario, "tpu").level == "High"


def test_whoever_has_rewritten_the_models_can_pass_the_gate():
    scenario = move_to_tpu7x({**TENSORFLOW, "options.tpu.gates.compatibility": {"status": "pass"}})
    assert tcogui.report(scenario)["options"]["tpu"]["eligible"]
