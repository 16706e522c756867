"""Other people's published calculations, as scenarios. Microsoft's IRRs are in test_measures."""

import math

import pytest

import tcogui
from tcogui.scenario.validation import from_data


def report(months, options, *, finance=None, price=None, busy=0, **more):
    """`busy` is chip-hours a month. The first option is the baseline."""
    work = {"kind": "usage", "runs_on": "gpu", "chip_hours": busy, "speed": {"chip": 1}}
    data = {
        "format": 1,
        "baseline": next(iter(options)),
        "finance": {"start": "2023-01", "horizon_months": months, **(finance or {})},
        "offers": {"gpu": {"accelerator": "chip", "on_demand": price}},
        "workloads": {"work": work},
        "options": options,
        **more,
    }
    return tcogui.report(from_data(data))["options"]


def committed(chips, months, rate, **more):
    row = {"offer": "gpu", "chips": chips, "months": months, "rate": rate, **more}
    return {"contracts": {"c": row}}


def bought(price, life_months, **more):
    row = {"offer": "gpu", "chips": 1, "price": price, "life_months": life_months, **more}
    return {"purchases": {"p": row}}


def monthly(amount):
    return {"quantity": 1, "unit_price": amount}


@pytest.mark.parametrize(
    ("rate", "hours", "months"),
    [(114.66, 3794, 5.2), (73.39, 6256, 8.6), (50.33, 9815, 13.4), (46.56, 10_822, 14.8)],
)
def test_lenovo_break_even_of_an_h200_server(rate, hours, months):
    """Lenovo Press LP2368, as reported by https://blog.tyar.com.br on 2026-11-27."""
    buy = {**bought(397_801.60, 60), "costs": {"running": monthly(9.80 * 730)}}
    found = report(60, {"rent": committed(1, 60, rate), "buy": buy}, busy=730)
    saving = found["rent"]["monthly"][1] - found["buy"]["monthly"][1]
    break_even = found["buy"]["cash_at_signing"] / saving
    assert break_even * 730 == pytest.approx(hours, abs=1)
    assert break_even == pytest.approx(months, abs=0.05)
    assert found["buy"]["payback_month"] == math.ceil(months)


@pytest.mark.parametrize(
    ("rate", "lines", "support", "set_up", "published"),
    [
        (1.84, [1408, 111_349], 0, 0, 199_408_973),
        (2.178, [1856, 82, 3318, 131_804, 16_667], 0.05, 3_278_258, 251_618_208),
        (2.00, [202_015, 16_667], 0, 3_015_787, 223_224_957),
    ],
)
def test_semianalysis_rented_cluster(rate, lines, support, set_up, published):
    """https://www.clustermax.ai/tco. Support is also charged on storage, network and CPUs."""
    costs = {f"line_{at}": monthly(amount) for at, amount in enumerate(lines)}
    costs["support"] = {**monthly(support * sum(lines[:3])), "share_of_bill": support}
    costs["set_up"] = {"once": set_up}
    options = {"rent": {**committed(4096, 36, rate), "costs": costs}}
    found = report(36, options, finance={"hours_per_month": 720}, busy=4096 * 720)
    assert found["rent"]["total"] == pytest.approx(published, abs=36)


def test_semianalysis_owned_h100_hour():
    """https://newsletter.semianalysis.com/p/gpu-cloud-economics-explained-the"""
    own = {**bought(7025 * 48 / 8, 48, chips=8), "costs": {"hosting": monthly(1871)}}
    cost = report(48, {"own": own}, busy=8 * 730)["own"]["unit_costs"]["work"]["all_in"]
    assert cost == pytest.approx(1.525, abs=0.005)


def test_forrester_npv_and_roi():
    """The Total Economic Impact of SalesLoft, page 19. Its benefits are costs avoided."""

    def yearly(*amounts):
        return {"costs": {f"y{y}": {"once": a, "month": 12 * y} for y, a in enumerate(amounts)}}

    options = {
        "without": yearly(0, 1_606_511, 3_061_331, 4_229_760),
        "with": yearly(53_150, 666_715, 636_772, 647_783),
    }
    benefits, costs = report(36, options, finance={"discount_rate": 0.1}).values()
    assert (costs["total"], benefits["total"]) == (2_004_420, 8_897_602)
    assert costs["present_cost"] == pytest.approx(1_672_201, abs=1)
    assert benefits["present_cost"] == pytest.approx(7_168_371, abs=1)
    assert costs["saving"] == pytest.approx(5_496_170, abs=1)
    assert round(100 * costs["saving"] / costs["present_cost"]) == 329


# https://github.com/FinOps-Open-Cost-and-Usage-Spec/FOCUS_Spec, appendix on commitment discounts.


@pytest.mark.parametrize(
    ("prepaid", "start", "hourly"), [(1, 8760, 0), (0, 0, 1), (0.5, 4380, 0.5)]
)
def test_focus_billed_against_effective_cost(prepaid, start, hourly):
    found = report(12, {"a": committed(1, 12, 1, prepaid=prepaid)}, busy=730)["a"]
    assert found["monthly"] == pytest.approx([start, *[hourly * 730] * 12])
    assert found["fiscal_years"]["2023"] == pytest.approx({"cash": 8760, "expense": 8760})


@pytest.mark.parametrize(
    ("usage", "used", "unused"), [(1, 1, 0), (0, 0, 1), (0.75, 0.75, 0.25), (1.5, 1 + 0.5, 0)]
)
def test_focus_used_unused_and_on_demand(usage, used, unused):
    # A chip stands for a quarter of the commitment, so that each usage is whole chips.
    found = report(12, {"a": committed(4, 12, 0.25)}, price=0.25, busy=usage * 4 * 730)["a"]
    hourly = [found["categories"].get(key, 0) / 8760 for key in ("compute", "idle")]
    assert hourly == pytest.approx([used, unused])


def test_focus_all_up_front_at_75_percent():
    options = {"a": committed(1, 12, 52.40, prepaid=1)}
    found = report(12, options, price=78.60, busy=0.75 * 730)["a"]
    assert found["cash_at_signing"] == pytest.approx(459_024)
    daily = [found["categories"][key] / 365 for key in ("compute", "idle")]
    assert daily == pytest.approx([943.20, 314.40])


def test_microsoft_straight_line_depreciation():
    """SLN in https://github.com/MicrosoftDocs/query-docs: 30,000 to 7,500 over ten years."""
    years = report(120, {"a": bought(30_000, 120, resale=0.25)})["a"]["fiscal_years"]
    assert [year["expense"] for year in years.values()] == pytest.approx([2250] * 10)
