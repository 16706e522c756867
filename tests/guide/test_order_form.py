import random

import pytest

from tcogui.common.errors import InputError
from tcogui.guide import order_form
from tcogui.scenario.editing import removing_from_list, with_values
from tcogui.scenario.keys import value_at
from tests.support import case

ORDER = "options.sign.contracts.order"


@pytest.mark.parametrize("seed", range(10))
def test_phases_read_back_as_typed_in_any_order(seed):
    chance, typed = random.Random(seed), {}
    scenario = case("order_form", {f"{ORDER}.chips": None, f"{ORDER}.rate": None})
    for _ in range(20):
        at = chance.randrange(4), chance.choice(["share", "level"])
        typed[at] = chance.randrange(999) if at[1] == "share" else chance.randrange(900) / 100
        scenario = with_values(scenario, order_form.setting_phase(scenario, ORDER, *at, typed[at]))
    assert {at: order_form.phase_figure(scenario, ORDER, *at) for at in typed} == typed


@pytest.mark.parametrize(
    ("chips", "rate", "expected"),
    [
        pytest.param(None, 4, (100, 4), id="the rate gives the chips"),
        pytest.param(80, None, (80, 5), id="the chips give the rate"),
        pytest.param(8, 3.125001, (128, 3.125), id="the rate takes up the rest"),
    ],
)
def test_four_hundred_an_hour_is_billed_exactly(chips, rate, expected):
    scenario = case("order_form", {f"{ORDER}.chips": chips, f"{ORDER}.rate": rate})
    row = value_at(with_values(scenario, order_form.committing_hourly(scenario, ORDER, 400)), ORDER)
    assert (row.chips, row.rate) == expected


def test_money_an_hour_alone_is_not_enough():
    scenario = case("order_form", {f"{ORDER}.chips": None, f"{ORDER}.rate": None})
    with pytest.raises(InputError, match="rate or the chips first"):
        order_form.committing_hourly(scenario, ORDER, 400)


def test_ranges_and_sources_stay_with_their_phases_when_one_is_removed():
    known = {
        f'ranges."{ORDER}.phases.3.level"': {"low": 0.8, "high": 1},
        f'ranges."{ORDER}.phases.2.share"': {"low": 0.4, "high": 0.6},
        f'sources."{ORDER}.phases.3.level"': {"source": "Order form"},
    }
    before = case("order_form", known)
    after = with_values(before, removing_from_list(before, f"{ORDER}.phases", 2))
    assert list(after.ranges) == list(after.sources) == [f"{ORDER}.phases.2.level"]
