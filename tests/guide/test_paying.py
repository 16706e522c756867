import random

import pytest

import tcogui
from tcogui.guide.paying import implied_rate
from tcogui.model.holdings.rental import monthly_rental, whole_price
from tcogui.model.results import evaluate
from tests.support import case, to_the_cent

RACKS = "options.lease.purchases.racks"


@pytest.mark.parametrize("seed", range(6))
def test_the_model_charges_the_rental_that_was_typed(seed):
    draw = random.Random(seed)
    terms = {"months": draw.randint(12, 60), "down": draw.random() / 3, "buyout": draw.random() / 3}
    changes = {
        f"{RACKS}.financing": {**terms, "in_advance": seed > 2, "rate": draw.random() / 2},
        f"{RACKS}.price": 50_000 if seed == 5 else None,
        "offers.own.currency": "USD",
        "offers.own.drift": -draw.random() / 3,
        "offers.own.path": [{"months": 4, "level": 0.9}] if seed % 2 else None,
        "discounts.d": {"provider": "Server maker", "share": 0.1},
    }
    scenario = case("munich", changes)
    rental = round(monthly_rental(scenario, RACKS), -2)
    rate = implied_rate(scenario, RACKS, rental)
    results = evaluate(tcogui.with_values(scenario, {f"{RACKS}.financing.rate": rate}))
    paid = results.number(results.model.options["lease"].deals[0].monthly_payment)
    assert paid == to_the_cent(rental * 0.86)


def test_the_price_needs_only_its_own_inputs():
    unfinished = {"workloads.serving.runs_on": None, "finance.start": None, "finance.fx": None}
    assert whole_price(case("munich", unfinished), RACKS) == 3_112_000
    for missing in ("offers.own.purchase", f"{RACKS}.chips", f"{RACKS}.offer"):
        with pytest.raises(ValueError, match="Enter the chips, their price"):
            implied_rate(case("munich", {missing: None}), RACKS, 91_600)
