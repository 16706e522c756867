import pytest

import tcogui
from tcogui.scenario.currency import converting, money_entered, relabelling
from tcogui.scenario.keys import value_at
from tests.support import CASE_NAMES, case, expected_report

FEE = "costs.fee.once"


def converted(scenario, currency, rate):
    return tcogui.with_values(scenario, converting(scenario, currency, rate))


@pytest.mark.parametrize("name", CASE_NAMES)
def test_every_present_cost_is_the_old_one_at_the_rate(name):
    options = tcogui.report(converted(case(name), "CHF", 0.8))["options"]
    for option, expected in expected_report(name)["options"].items():
        assert options[option]["present_cost"] == pytest.approx(
            expected["present_cost"] * 0.8, abs=0.01
        )


def test_ranges_what_ifs_sources_and_actuals_follow():
    scenario = case(
        "migration",
        {
            "costs.fee": {"once": 500_000},
            f'ranges."{FEE}"': {"low": 400_000, "high": 700_000},
            f'sources."{FEE}"': {"basis": "published"},
            "what_ifs.dear": {"values": {FEE: 600_000, "costs.fee.unit_price": 10}},
            "actuals.a": {"accelerator": "h100", "month": "2027-01", "cost": 1000},
            "record.last_invoice": 2000,
        },
    )
    after = converted(scenario, "EUR", 0.9)
    assert value_at(after, FEE) == 450_000
    assert (after.ranges[FEE].low, after.ranges[FEE].high) == (360_000, 630_000)
    assert after.what_ifs["dear"].values == {FEE: 540_000, "costs.fee.unit_price": 9}
    assert (after.actuals["a"].cost, after.record.last_invoice) == (900, 1800)
    assert FEE in after.sources
    for key, offer in after.offers.items():
        assert (offer.currency, offer.on_demand) == ("USD", scenario.offers[key].on_demand)


def test_doubt_about_the_exchange_rate_is_turned_round():
    doubts = {
        "finance.fx.USD": 0.8,
        'ranges."finance.fx.USD"': {"low": 0.5, "high": 1},
        "what_ifs.weak": {"values": {"finance.fx.USD": 0.64}},
    }
    after = converted(case("munich", doubts), "USD", 1.25)
    assert after.finance.fx == {"EUR": 1.25}
    spread = after.ranges.pop("finance.fx.EUR")
    assert (spread.low, spread.high, "finance.fx.USD" in after.ranges) == (1, 2, False)
    assert after.what_ifs["weak"].values == {"finance.fx.EUR": 1.5625}


def test_keeping_the_figures_changes_only_their_currency():
    scenario = case("migration")
    after = tcogui.with_values(scenario, relabelling(scenario, "EUR"))
    keys = money_entered(scenario)
    assert keys == money_entered(after) != []
    assert [value_at(after, key) for key in keys] == [value_at(scenario, key) for key in keys]
