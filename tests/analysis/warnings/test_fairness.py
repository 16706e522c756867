import pytest

from tcogui.analysis.warnings.gather import things_to_check
from tcogui.model.results import evaluate
from tests.small import MIGRATION, MOVE, contract, purchase, small
from tests.support import case

LAPSING = {"contracts.old": contract(months=12)}
TEAM = {"fte": 1, "yearly_cost": 1}
STORAGE = {"category": "storage", "quantity": 1, "unit_price": 1}
NEW = "options.move.contracts.c"

# What raises a warning, where it is shown, and changes that each make it groundless.
WARNINGS = {
    "lapse": (
        LAPSING,
        "contracts.old.months",
        [
            {"options.stay.contracts.next": contract(start=13)},
            {"options.stay.purchases.next": purchase(in_service=13)},
            {"contracts.old.months": 24},
            {"workloads.chat.last_month": 12},
        ],
    ),
    "lapse into an empty renewal": (
        {**LAPSING, "options.stay.contracts.next": contract(start=13, chips=0)},
        "contracts.old.months",
        [{"options.stay.contracts.next.chips": 80}],
    ),
    "short term": (
        {NEW: contract(rate=None, plan="commit_1y", months=11)},
        f"{NEW}.months",
        [{f"{NEW}.months": 12}, {f"{NEW}.plan": None, f"{NEW}.rate": 3}],
    ),
    "inference on spot": (
        {"options.move.spot.gpu": 0.5},
        "options.move.spot.gpu",
        [{"options.move.spot.gpu": 0}, {f"{MOVE}.go_live": 1}],
    ),
    "no staff": (
        {"options.stay.staff.t": TEAM},
        "options.move.staff",
        [{"options.move.staff.t": TEAM}, {"staff.t": TEAM}],
    ),
    "no running costs": (
        {"options.stay.costs.c": STORAGE},
        "options.move.costs",
        [{"options.move.costs.c": STORAGE}, {"options.stay.costs.c": {"once": 5}}],
    ),
    "no effort": (
        {f"{MIGRATION}.tasks.port": None},
        f"{MIGRATION}.tasks",
        [{"offers.tpu.accelerator": "h100"}, {f"{MOVE}.share": 0}],
    ),
    "slip on one month": (
        {f"{MOVE}.go_live": 2, f"{MIGRATION}.slip_months": 1},
        f"{MIGRATION}.slip_months",
        [{f"{MOVE}.go_live": 3}, {f"{MIGRATION}.slip_months": 0}],
    ),
    "part of a node": ({NEW: contract(chips=81)}, f"{NEW}.chips", [{f"{NEW}.chips": 88}]),
    "part of an owned node": (
        {"purchases.p": purchase(chips=3)},
        "purchases.p.chips",
        [{"offers.gpu.node_chips": 1}],
    ),
    # All 100 chips that the work needs there.
    "unsecured peak": (
        {"offers.tpu.capacity_terms": ""},
        "offers.tpu.capacity_terms",
        [{NEW: contract(offer="tpu", chips=40, start=7)}, {f"{MOVE}.share": 0.5}],
    ),
    "list price against a quote": (
        {
            'sources."offers.gpu.on_demand"': {"basis": "quoted"},
            'sources."offers.tpu.on_demand"': {"basis": "published"},
        },
        "offers.tpu.on_demand",
        [
            {'sources."offers.gpu.on_demand"': {"basis": "published"}},
            {'sources."offers.tpu.on_demand"': {"basis": "quoted"}},
        ],
    ),
    # Over 23 months, 240% a year is 10.4-fold and 230% is 9.9-fold.
    "growth": (
        {"workloads.chat.growth": 2.4},
        "workloads.chat.growth",
        [{"workloads.chat.growth": 2.3}, {"workloads.chat.last_month": 12}],
    ),
}


def warned_keys(changes):
    return [warning.key for warning in things_to_check(evaluate(small(changes)))]


@pytest.mark.parametrize(("changes", "key", "cures"), WARNINGS.values(), ids=WARNINGS)
def test_a_warning_is_raised_only_with_cause(changes, key, cures):
    assert warned_keys(changes) == [key]
    for cure in cures:
        assert warned_keys({**changes, **cure}) == [], cure


def test_a_row_that_ends_before_it_begins_is_warned_of():
    changes = {"options.move.staff.tpu.last_month": 6}
    secured = {"offers.tpu.capacity_terms": "Guaranteed"}
    warnings = things_to_check(evaluate(case("migration", changes | secured)))
    assert [warning.key for warning in warnings] == list(changes)
