import pytest

from tcogui.report.serving_costs import serving_costs
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.validation import validated

LLAMA = Estimate(model="Llama 3 70B")


def costs(offers, question=LLAMA, **more):
    """The scenario is far from complete, as it is when speeds are first estimated."""
    chips = [offer["accelerator"] for offer in offers]
    scenario = validated({"offers": {offer["accelerator"]: offer for offer in offers}, **more})
    return serving_costs(scenario, chips, question)


def test_a_measured_point_is_at_the_users_price_after_discount_and_exchange():
    found = costs(
        [{"accelerator": "h100_sxm", "provider": "Acme", "currency": "EUR", "on_demand": 4}],
        finance={"fx": {"EUR": 1.25}},
        discounts={"deal": {"provider": "Acme", "share": 0.2}},
    )
    # InferenceMAX: 1,061.97 tokens a second a chip at 34.4 for each user. 4 × 1.25 × 0.8 = $4.
    (run,) = [point for point in found.curves[0].measured if point.user_speed == 34.4]
    assert run.cost == pytest.approx(4e6 / 1061.97 / 3600)
    assert "SemiAnalysis" in found.credits


def test_chips_are_priced_on_a_plan_that_they_share():
    found = costs(
        [
            {"accelerator": "h100_sxm", "on_demand": 4, "commit_1y": 3},
            {"accelerator": "b200", "commit_1y": 6},
            {"accelerator": "h200", "purchase": 30_000},
            {"accelerator": "mi300x", "currency": "EUR", "on_demand": 2},
        ]
    )
    names = [curve.name for curve in found.curves]
    assert names == ["H100 SXM, $3.00 1 year", "B200, $6.00 1 year"]
    assert "No hourly price: H200, MI300X." in found.note


def test_a_floor_is_drawn_as_a_ceiling_and_no_evidence_not_at_all():
    offers = [{"accelerator": chip, "on_demand": 2} for chip in ("trainium2", "l4")]
    (curve,) = costs(offers, Estimate(model="Llama 3 8B")).curves
    assert curve.is_ceiling and curve.name.endswith("(at most)")
