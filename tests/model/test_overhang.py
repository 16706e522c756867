import pytest

import tcogui
from tests.small import MOVE, contract, small
from tests.support import to_the_cent

# 80 chips at $5, against $4 on demand, for 12 months beyond the horizon of 24.
LONG = contract(months=36, rate=5)
HOURS_AFTER = 80 * 730 * 12


def overhang(option, changes):
    return tcogui.report(small(changes))["options"][option]["categories"]["overhang"]


@pytest.mark.parametrize(
    ("changes", "use"),
    [
        pytest.param({"workloads.chat.first_month": 13}, 1, id="busy for the whole last year"),
        pytest.param({"workloads.chat.first_month": 14}, 11 / 12, id="busy for 11 months of it"),
        pytest.param({"workloads.chat.last_month": 24}, 0, id="the work ends at the horizon"),
        pytest.param({"workloads.chat.last_month": 25}, 1, id="the work ends after it"),
        pytest.param({"finance.use_after_horizon": 0.5}, 0.5, id="half of the use goes on"),
    ],
)
def test_later_months_are_worth_what_is_used_of_them(changes, use):
    expected = HOURS_AFTER * (5 - use * 4)
    assert overhang("stay", {"contracts.c": LONG, **changes}) == to_the_cent(expected)


def test_use_is_measured_once_a_move_is_complete():
    changes = {
        "options.move.contracts.c": {**LONG, "offer": "tpu"},
        f"{MOVE}.go_live": 18,
        f"{MOVE}.ramp_months": 4,
    }
    assert overhang("move", changes) == to_the_cent(HOURS_AFTER * (5 - 4))


def test_recovery_reduces_only_the_excess_over_the_baseline():
    changes = {"contracts.c": LONG, "options.move.stranded_recovery": 0.25}
    assert overhang("move", changes) == to_the_cent(HOURS_AFTER * (1 + 4 * 0.75))
