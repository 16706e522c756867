"""The workbook's live warnings against tcogui's own, as inputs change."""

import random

import pytest

import tcogui
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.export.workbook.live_warnings import live_warnings
from tcogui.model.results import evaluate
from tests.small import contract, small
from tests.support import ROOT, case

DEAL, MOVE = "options.stay.contracts.c", "options.move"
TERMS = {
    DEAL: {"offer": "gpu", "chips": 80, "months": 24, "plan": "commit_1y"},
    f"{MOVE}.contracts.t": contract(offer="tpu", chips=96, start=7, months=18),
    f"{MOVE}.migration.slip_months": 1,
    "options.stay.staff.a": {"fte": 1, "yearly_cost": 1, "first_month": 3, "last_month": 20},
    f"{MOVE}.staff.b": {"fte": 1, "yearly_cost": 1},
    "record.last_invoice": 80 * 730 * 3,
}


def applying(results):
    return {each.key for each in live_warnings(results) if results.number(each.applies)}


@pytest.mark.parametrize(
    ("key", "value", "warned"),
    [
        (f"{DEAL}.months", 18, f"{DEAL}.months"),
        (f"{DEAL}.chips", 81, f"{DEAL}.chips"),
        (f"{DEAL}.chips", 160, "record.last_invoice"),
        ("workloads.chat.growth", 3, "workloads.chat.growth"),
        ("options.stay.staff.a.last_month", 2, "options.stay.staff.a.last_month"),
        (f"{MOVE}.staff.b.first_month", 25, f"{MOVE}.staff.b.first_month"),
        (f"{MOVE}.staff.b.fte", 0, f"{MOVE}.staff"),
        (f"{MOVE}.contracts.t.start", 2, f"{MOVE}.contracts.t.start"),
        (f"{MOVE}.migration.start", 7, f"{MOVE}.migration.slip_months"),
    ],
)
def test_a_change_raises_the_same_warning_in_both(key, value, warned):
    assert warned not in applying(evaluate(small(TERMS)))
    results = evaluate(tcogui.with_values(small(TERMS), {key: value}))
    assert warned in applying(results)
    assert warned in {each.key for each in things_to_check(results)}


@pytest.mark.parametrize("name", ["hybrid", "munich", "prompts", "sized_later", "example"])
def test_none_applies_that_tcogui_would_not_give(name):
    example = ROOT / "data/examples/1_renew_or_move.tco"
    before = evaluate(tcogui.load(example) if name == "example" else case(name))
    chance, raised = random.Random(name), set()
    for _ in range(12):
        scenario = before.scenario
        for key in chance.sample(sorted(before.model.variables), 12):
            try:
                changed = tcogui.with_values(scenario, {key: chance.choice([0, 1, 3, 12, 30])})
                results, scenario = evaluate(changed, before), changed
            except tcogui.InputError:
                continue
        results = evaluate(scenario, before)
        raised |= applying(results)
        assert applying(results) <= {each.key for each in things_to_check(results)}
    assert raised
