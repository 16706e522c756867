import pytest

import tcogui
from tests.support import case, to_the_cent


def option(name, option_id, changes=None):
    return tcogui.report(case(name, changes))["options"][option_id]


@pytest.mark.parametrize(
    ("name", "option_id", "expected"),
    [
        ("rental", "stay", 6 / 8),
        ("idle", "stay", 100 / (0.05 * 200 + 0.25 * 144 + 0.4 * 104 + 0.3 * 56)),
        ("idle", "commit", 100 / (104 + 0.05 * 96 + 0.25 * 40)),
        ("fixed_fleet", "stay", 100 / 200),
        ("buy", "buy", 48 / 64),
    ],
)
def test_utilisation_is_busy_hours_over_paid_hours(name, option_id, expected):
    assert option(name, option_id)["utilisation"] == pytest.approx(expected)


def only_unit_cost(name, option_id, changes=None):
    (cost,) = option(name, option_id, changes)["unit_costs"].values()
    return cost


def test_a_used_chip_hour_carries_the_idle_ones():
    each = pytest.approx(4 * 8 / 6)
    assert only_unit_cost("rental", "stay") == {
        "per": "chip_hour",
        "chips_only": each,
        "all_in": each,
    }


def test_the_all_in_cost_of_tokens_includes_staff():
    assert only_unit_cost("migration", "stay") == {
        "per": "million_tokens",
        "chips_only": pytest.approx(80 * 730 * 4 / 420_480),
        "all_in": pytest.approx((80 * 730 * 4 + 40_000) / 420_480),
    }


def test_no_work_has_no_unit_cost_or_utilisation():
    changes = {"workloads.chat.million_tokens": 0}
    assert only_unit_cost("migration", "stay", changes)["all_in"] is None
    assert option("migration", "stay", changes)["utilisation"] is None


def test_a_unit_cost_that_overflows_is_left_out():
    changes = {"workloads.chat.million_tokens": 1e-310}
    assert only_unit_cost("owned", "stay", changes)["chips_only"] is None


def test_idle_owned_chips_are_shown_beside_the_total():
    depreciation, power, facility, maintenance = 2_560_000 * 0.9 * 36 / 60, 218_649.6, 432e3, 384e3
    assert option("buy", "buy")["idle_owned"] == {
        "chip_hours": pytest.approx(16 * 730 * 36),
        "cost": to_the_cent((depreciation + power + facility + maintenance) / 4),
    }


def irr(outlays, gains, horizon=60):
    """Of an option that pays `outlays` and spares the baseline's `gains`, each by column."""

    def costs(amounts):
        return {"costs": {f"c{t}": {"once": paid, "month": t} for t, paid in amounts.items()}}

    changes = {
        "finance.horizon_months": horizon,
        "workloads": {},
        "options": {"stay": costs(gains), "invest": costs(outlays)},
    }
    return option("rental", "invest", changes)["irr"]


YEARLY_GAINS = {12: 12_000, 24: 15_000, 36: 18_000, 48: 21_000}


@pytest.mark.parametrize(
    ("outlays", "gains", "expected"),
    [
        # The examples in Microsoft's help for Excel's IRR: 8.7% and -2.1%.
        pytest.param({0: 70_000}, {**YEARLY_GAINS, 60: 26_000}, 0.086631, id="five years"),
        pytest.param({0: 70_000}, YEARLY_GAINS, -0.021245, id="four years, a loss"),
        pytest.param({0: 100}, {24: 121}, 0.1, id="two years at 10%"),
        pytest.param({0: 100}, {12: 100}, 0, id="money back"),
        pytest.param({0: 100, 60: 1e-9}, {12: 90}, -0.1, id="dust in a late month"),
        pytest.param({0: 1e-9, 36: 100}, {1: 2e-9, 48: 150}, 0.5, id="dust in an early month"),
    ],
)
def test_irr(outlays, gains, expected):
    assert irr(outlays, gains) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize(
    ("outlays", "gains"),
    [
        pytest.param({}, {12: 100}, id="nothing invested"),
        pytest.param({0: 100}, {}, id="nothing gained"),
        pytest.param({0: 100, 24: 132}, {12: 230}, id="both 10% and 20%"),
    ],
)
def test_there_is_no_irr_without_exactly_one_rate(outlays, gains):
    assert irr(outlays, gains) is None


def test_a_credit_on_an_offer_that_bills_nothing_pays_nothing():
    changes = {
        "offers.gpu.on_demand": None,
        "options.stay.credits.c": {"offer": "gpu", "amount": 9},
    }
    assert option("owned", "stay", changes)["total"] == to_the_cent(272_227.08)


def test_a_tie_goes_to_the_baseline_and_else_to_the_first():
    tied = {"options": {"a": {}, "b": {}, "stay": {}}}
    assert tcogui.report(case("rental", tied))["recommended"] == "stay"
    ruled_out = {**tied, "options.stay.gates.g": {"status": "fail"}}
    assert tcogui.report(case("rental", ruled_out))["recommended"] == "a"
