"""Negotiated discounts, and contracts priced at an offer's other rates."""

import pytest

import tcogui
from tcogui.model.results import evaluate
from tcogui.scenario.checks import find_problems
from tcogui.text.display import input_text
from tests.small import contract, purchase, small
from tests.support import to_the_cent

# The small scenario keeps 80 chips busy for 24 months.
HOURS = 80 * 730 * 24
DISCOUNT = {"offers.gpu.provider": "AWS", "discounts.aws": {"provider": " aws ", "share": 0.25}}
NEW = "options.stay.contracts.c"
TWO_YEARS = {
    "offers.gpu.rates.two": {"name": "24 months", "price": 2.5, "months": 24},
    NEW: contract(rate=None, plan="two"),
}


@pytest.mark.parametrize(
    ("changes", "total"),
    [
        ({}, HOURS * 3),
        ({"offers.gpu.provider": "Azure"}, HOURS * 4),
        ({"options.stay.spot.gpu": 1}, HOURS * 1.5),
        ({NEW: contract(rate=None, plan="commit_1y")}, HOURS * 2.25),
        (TWO_YEARS, HOURS * 1.875),
        ({NEW: contract(rate=3.5)}, HOURS * 3.5),
        ({"purchases.p": purchase(life_months=24)}, 80 * 30_000),
        (
            {"purchases.p": purchase(life_months=24, price=None), "offers.gpu.purchase": 20_000},
            80 * 15_000,
        ),
        ({"offers.api.provider": "AWS", "workloads.chat.runs_on": "api"}, 420_480 * 24 * 0.375),
    ],
)
def test_a_discount_comes_off_listed_prices_only(changes, total):
    report = tcogui.report(small({**DISCOUNT, **changes}))
    assert report["options"]["stay"]["total"] == to_the_cent(total)


def test_a_changed_discount_reuses_the_graph():
    before = evaluate(small(DISCOUNT))
    after = evaluate(small({**DISCOUNT, "discounts.aws.share": 0.5}), before)
    assert after.model is before.model
    assert after.number(after.model.baseline.totals.total) == to_the_cent(HOURS * 2)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({**DISCOUNT, "discounts.again": {"provider": "AWS"}}, "discounts.again.provider"),
        ({"discounts.d": {"share": 0.1}}, "discounts.d.provider"),
        ({NEW: contract(rate=None, plan="two")}, f"{NEW}.plan"),
        ({**TWO_YEARS, "offers.gpu.rates.two.price": None}, "offers.gpu.rates.two.price"),
    ],
)
def test_what_blocks_the_results(changes, key):
    assert key in [problem.key for problem in find_problems(small(changes))]


def test_a_misspelt_supplier_is_warned_of():
    assert tcogui.report(small(DISCOUNT))["warnings"] == []
    [warning] = tcogui.report(small({**DISCOUNT, "offers.gpu.provider": "Amazon"}))["warnings"]
    assert "nothing is discounted" in warning


def test_a_rate_is_named_and_needs_its_term():
    assert input_text(small(TWO_YEARS), f"{NEW}.plan") == "24 months"
    assert tcogui.report(small(TWO_YEARS))["warnings"] == []
    warnings = tcogui.report(small({**TWO_YEARS, "offers.gpu.rates.two.months": 30}))["warnings"]
    assert "needs a term of 30 months" in warnings[0]
