import pytest

from tcogui.model.appendix import with_appendix
from tcogui.model.quotes import same_work, worth_showing
from tcogui.model.results import evaluate
from tests.small import contract, purchase, small

RUNNING = {"resale": 0.1, "kw_per_chip": 1.46, "pue": 1.25, "power_price": 0.2, "colo_price": 100}


def gpu_prices(changes):
    """The price of a chip-hour, by its terms."""
    appendix, results = with_appendix(evaluate(small(changes)))
    shown = worth_showing(results.scenario, results.values, appendix.unit_prices["chat"])
    return [(p.terms, results.number(p.hourly)) for p in shown if p.market.id == "gpu"]


@pytest.mark.parametrize(("fetches", "wear"), [(1, 1.8), (0.5, 1.9)])
def test_a_bought_chips_hour_is_what_the_model_charges_over_its_life(fetches, wear):
    # $35,040 is $2 for each of 24 × 730 hours, and the 80 chips are busy in all of them.
    changes = {
        "options.stay.purchases.p": purchase(
            price=35_040, life_months=24, maintenance=0.1, idle_draw=0.3, **RUNNING
        ),
        "finance.used_hardware_value": fetches,
    }
    hour = wear + 1.46 * 1.25 * 0.2 + 1.46 * 100 / 730 + 3_504 / 8_760
    assert gpu_prices(changes)[-1] == ("Bought: p", pytest.approx(hour))
    results = evaluate(small(changes))
    total = results.number(results.model.options["stay"].totals.total)
    assert total == pytest.approx(hour * 80 * 730 * 24)


@pytest.mark.parametrize(
    ("rate", "months", "own_row"), [(3, 12, []), (2.5, 12, [2.5]), (3, 24, [3])]
)
def test_a_contract_has_a_row_only_if_its_price_or_term_is_new(rate, months, own_row):
    deal = contract(rate=rate, months=months)
    prices = gpu_prices({"options.stay.contracts.c": deal, "options.move.contracts.c": deal})
    assert [price for _, price in prices] == [4, 3, *own_row]


def test_a_later_purchase_at_the_same_quote_and_chips_owned_today_add_no_row():
    changes = {
        "offers.gpu.purchase": 26_280,
        "offers.gpu.drift": -0.2,
        "purchases.old": purchase(),
        "options.stay.purchases.first": purchase(price=26_280),
        "options.stay.purchases.later": purchase(price=None, in_service=13),
    }
    assert gpu_prices(changes)[2:] == [("Bought: first", pytest.approx(1))]


@pytest.mark.parametrize(
    ("speed", "words"),
    [(1, "what one H100 does in an hour"), (2, "one of the workload's chip-hours")],
)
def test_the_same_work_is_named_in_plain_words(speed, words):
    usage = {"kind": "usage", "runs_on": "gpu", "chip_hours": 730, "speed": {"h100": speed}}
    scenario = small({"workloads.bill": usage})
    assert same_work(scenario, evaluate(scenario).model.shared.demands["bill"]) == words
