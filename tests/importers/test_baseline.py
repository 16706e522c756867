import pytest

import tcogui
from tcogui.importers.bills.baseline import bill_changes
from tcogui.model.results import evaluate
from tcogui.model.variance import variances
from tcogui.scenario.editing import blank_scenario
from tests.support import case, to_the_cent


def month(name, hours, cost, unused=0, chip="h100_sxm"):
    return {
        "accelerator": chip,
        "month": name,
        "chip_hours": hours,
        "cost": cost,
        "unused_cost": unused,
    }


def imported(scenario, *usage, currency="USD"):
    changes = bill_changes(scenario, list(usage), currency, "Reconciled.", "bill.csv", {})
    return tcogui.with_values(scenario, changes)


@pytest.mark.parametrize("hours", [7.5, 4800, 73_000])
def test_the_first_month_agrees_with_the_bill(hours):
    scenario = imported(blank_scenario(), month("2026-09", hours, 30_000, 6000), currency="EUR")
    report = tcogui.report(scenario)
    assert report["options"]["stay"]["monthly"][1] == to_the_cent(36_000)
    assert report["currency"] == "EUR"
    assert scenario.sources["offers.billed_h100_sxm.on_demand"].source == "bill.csv"


def test_growth_is_the_trend_of_hours_a_day_without_an_incomplete_last_month():
    # 5% more a day each month, in months of 31, 28 and 31 days; then a tenth of April.
    hours = {"2026-01": 3100, "2026-02": 2800 * 1.05, "2026-03": 3100 * 1.05**2, "2026-04": 340}
    scenario = imported(blank_scenario(), *(month(name, h, 2 * h) for name, h in hours.items()))
    workload = scenario.workloads["billed_h100_sxm"]
    assert workload.growth == round(1.05**12 - 1, 4)
    assert workload.chip_hours == pytest.approx(hours["2026-03"])


def test_a_later_bill_is_split_into_price_volume_and_idle():
    # The plan: 80 chips at $3, of which 64 are busy.
    scenario = imported(case("stranded"), month("2027-02", 50_000, 160_000, 20_000))
    results = evaluate(scenario)
    (found,) = variances(results, results.model.baseline)
    assert (found.month, found.planned.hours) == (2, 64 * 730)
    assert found.volume == to_the_cent((50_000 - 64 * 730) * 3)
    assert found.price == to_the_cent(50_000 * 0.2)
    assert found.idle == to_the_cent(20_000 - 16 * 730 * 3)
    assert found.total == to_the_cent(180_000 - 80 * 730 * 3)
    assert imported(scenario, month("2027-02", 50_000, 160_000, 20_000)) == scenario


def test_a_bare_a100_in_the_plan_meets_the_bills_chip():
    changes = {"offers.gpu.accelerator": "a100", "workloads.work.speed.a100": 1}
    plan = tcogui.with_values(case("stranded"), changes)
    results = evaluate(imported(plan, month("2027-02", 50_000, 160_000, chip="a100_80")))
    (found,) = variances(results, results.model.baseline)
    assert found.planned.hours == 64 * 730


def test_a_bill_in_another_currency_needs_its_rate():
    with pytest.raises(tcogui.InputError, match="exchange rate"):
        imported(case("rental"), month("2026-09", 10, 30), currency="CAD")
