import json
import random
from datetime import date

import pytest

import tcogui
from tcogui.analysis.versions import snapshots
from tcogui.analysis.versions.bridge import Comparison
from tcogui.analysis.warnings.record import version_warnings
from tcogui.model.results import evaluate
from tcogui.scenario import files
from tests.support import CASE_NAMES, case, to_the_cent

DAY = date(2027, 3, 31)


def plain(changes=None):
    """One server of 8 chips for 12 months of 730 hours, at $4: $280,320."""
    return case(
        "rental", {"finance.discount_rate": 0, "workloads.work.chip_hours": 5840, **(changes or {})}
    )


def approved():
    return tcogui.with_values(plain(), snapshots.approving(evaluate(plain()), DAY))


def warnings(scenario):
    return [problem.message for problem in version_warnings(evaluate(scenario))]


def as_data(scenario):
    return json.loads(files.to_text(scenario))


def test_a_version_survives_the_file_and_is_restored():
    saved = tcogui.with_values(plain(), snapshots.saving_version(plain(), "First", DAY))
    later = tcogui.with_values(saved, {"offers.gpu.on_demand": 5})
    assert later.versions["first"] is saved.versions["first"]
    later = tcogui.with_values(later, snapshots.saving_version(later, "First", DAY))
    data = as_data(later)
    assert data["versions"]["first_2"]["scenario"]["format"] == 1
    assert "versions" not in data["versions"]["first_2"]["scenario"]
    assert files.from_data(data) == later
    back = files.from_data(as_data(snapshots.restored(files.from_data(data), "first")))
    assert back.offers["gpu"].on_demand == 4
    assert list(back.versions) == ["first", "first_2"]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ({"format": 99}, "newer tcogui"),
        ({"versions": {"inner": {}}}, "versions of its own"),
        ({"finance": {"discount_rate": "high"}}, "finance.discount_rate"),
        ({"options": {"other": {}}}, "lacks the results"),
    ],
)
def test_a_damaged_snapshot_is_refused_on_load(damage, said):
    data = as_data(approved())
    data["versions"]["approved_31_march_2027"]["scenario"].update(damage)
    with pytest.raises(tcogui.InputError, match=f"versions.approved_31_march_2027.*{said}"):
        files.from_data(data)


def test_approval_freezes_the_results_once():
    scenario = files.from_data(as_data(approved()))
    ((key, version),) = scenario.versions.items()
    assert version.results["stay"].present_cost == to_the_cent(280_320)
    assert warnings(scenario) == []
    assert tcogui.with_values(scenario, snapshots.approving(evaluate(scenario))) == scenario
    with pytest.raises(tcogui.InputError, match="cannot be changed or removed"):
        snapshots.removing_version(scenario, key)


def test_a_release_that_computes_something_else_says_so():
    data = as_data(approved())
    data["versions"]["approved_31_march_2027"]["results"]["stay"]["present_cost"] = 280_320.01
    (said,) = warnings(files.from_data(data))
    assert "is $280,320.00, not $280,320.01" in said


def test_an_edit_after_approval_warns_without_working_the_version_out_again(monkeypatch):
    scenario = approved()
    assert warnings(tcogui.with_values(scenario, {"notes": "Filed"})) == []
    monkeypatch.setattr(snapshots, "evaluate", None)
    (said,) = warnings(tcogui.with_values(scenario, {"offers.gpu.on_demand": 5}))
    assert "differ from “Approved 31 March 2027”" in said
    assert "no version is frozen" in warnings(plain({"record.status": "approved"}))[0]


def steps(before, after):
    comparison = Comparison(before, after)
    bridge = comparison.bridge(comparison.measures()[0])
    return [({c.key for c in step.changes}, round(step.effect, 2)) for step in bridge.steps]


def test_each_change_is_priced_in_turn():
    after = plain({"offers.gpu.on_demand": 5, "workloads.work.chip_hours": 11_680, "notes": "x"})
    assert steps(plain(), after) == [
        ({"offers.gpu.on_demand"}, 70_080),
        ({"workloads.work.chip_hours"}, 350_400),
    ]
    price = Comparison(plain(), after).changes[1]
    assert price.before.startswith("$4.00") and price.after.startswith("$5.00")


def test_changes_that_need_each_other_share_a_step():
    speed = {"workloads.work.speed.h100": None, "workloads.work.speed.b200": 1}
    after = plain({"offers.gpu.accelerator": "b200", "offers.gpu.on_demand": 2, **speed})
    assert sum(effect for _, effect in steps(plain(), after)) == -140_160
    tokens = {"kind": "inference", "chip_hours": None, "million_tokens": 21.024}
    after = plain({f"workloads.work.{field}": value for field, value in tokens.items()})
    assert steps(plain(), after) == [({f"workloads.work.{field}" for field in tokens}, 0)]


def test_rows_are_added_and_removed_in_words():
    after = plain({"staff.ops": {"name": "Operators", "fte": 2, "yearly_cost": 100_000}})
    (added,), (removed,) = Comparison(plain(), after).changes, Comparison(after, plain()).changes
    assert added.label == "Staff in every option › Operators (added)"
    assert "$100,000" in added.after and removed.before == added.after
    assert steps(after, plain()) == [({"staff.ops"}, -200_000)]


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"finance.currency": "EUR"}, "currencies"), ({"baseline": None}, "second has no results")],
)
def test_changes_are_listed_even_without_a_bridge(changes, said):
    comparison = Comparison(plain(), plain(changes))
    assert said in comparison.obstacle
    assert [change.key for change in comparison.changes] == list(changes)
    assert comparison.measures() == []


@pytest.mark.parametrize("seed", range(12))
def test_the_bridge_between_unrelated_files_adds_up(seed):
    in_dollars = [name for name in CASE_NAMES if case(name).finance.currency == "USD"]
    before, after = map(case, random.Random(seed).sample(in_dollars, 2))
    comparison = Comparison(before, after)
    bridge = comparison.bridge(comparison.measures()[0])
    start, end = (
        r["options"][r["recommended"]]["present_cost"] for r in map(tcogui.report, (before, after))
    )
    assert sum(step.effect for step in bridge.steps) == to_the_cent(end - start)
    keys = [change.key for step in bridge.steps for change in step.changes]
    assert len(keys) == len(set(keys))
