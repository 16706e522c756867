"""What holds for every scenario. TCOGUI_SEEDS=3000 runs more of them."""

import json
import os
import random
from itertools import pairwise

import numpy as np
import pytest

import tcogui
from tcogui.model.results import evaluate
from tcogui.report.data import report_data
from tcogui.scenario.checks import find_problems
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.validation import from_data
from tests.model.reference import reference_report
from tests.model.scenarios import generated
from tests.support import (
    CASE_NAMES,
    CASES,
    LARGE_DEALS,
    assert_contains,
    expected_report,
    to_the_cent,
)

SEEDS = range(int(os.environ.get("TCOGUI_SEEDS", 40)))
PRICES = ("on_demand", "spot", "commit_1y", "commit_3y", "token_price", "rate")


@pytest.fixture(scope="module", params=SEEDS)
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def results(seed):
    return evaluate(from_data(generated(seed)))


def nudged(results, chance):
    """The same structure, with a few other numbers."""
    scenario, keys = results.scenario, sorted(results.model.variables)
    for key in chance.sample(keys, min(6, len(keys))):
        number, value = input_at(key), value_at(scenario, key)
        value = value + chance.choice([-2, 1, 5]) if number.whole else value * 0.7 + 0.01
        if number.allows(value):
            changed = tcogui.with_values(scenario, {key: value})
            scenario = scenario if find_problems(changed) else changed
    return scenario


@pytest.mark.parametrize("name", CASE_NAMES)
def test_the_reference_agrees_with_the_worked_cases(name):
    data = json.loads((CASES / f"{name}.tco").read_text(encoding="utf-8"))
    assert_contains(reference_report(data), expected_report(name))


def test_the_large_scenario_with_every_deal_term_agrees_with_the_reference():
    expected = reference_report(json.loads(LARGE_DEALS.read_bytes()))
    assert_contains(tcogui.report(tcogui.load(LARGE_DEALS)), expected)


def test_a_contracts_payments_add_up_to_what_it_costs_and_fall_where_the_cash_does(results):
    for held in (holding for option in results.options for holding in option.holdings):
        payments = held.payments(round(results.number(held.months)))
        paid = {round(results.number(p.month)): results.number(p.paid) for p in payments}
        if paid and results.number(held.first) <= results.model.calendar.horizon:
            assert sum(paid.values()) == pytest.approx(results.number(held.paid_in_all), abs=0.01)
            cash = results.series(held.paid)
            assert cash[1:] == pytest.approx(
                [paid.get(t, 0) for t in range(1, len(cash))], abs=0.01
            )


def test_the_books_balance(results):
    for books in results.model.books.values():
        assert results.number(books.imbalance) < 0.005
    for option in report_data(results)["options"].values():
        years = option["books"]
        net = {key: year["assets"] + year["prepaid"] - year["debt"] for key, year in years.items()}
        for before, key in pairwise(years):
            charged = sum(years[key][name] for name in ("opex", "depreciation", "interest"))
            assert charged == to_the_cent(
                option["fiscal_years"][key]["cash"] - net[key] + net[before]
            )


def test_the_schedule_of_a_loan_or_a_lease_agrees_with_the_books(results):
    for held in (holding for option in results.options for holding in option.holdings):
        rows = held.instalments(round(results.number(held.term_of_debt)))
        if not rows or results.number(held.first) > results.model.calendar.horizon:
            continue
        entries = held.entries()
        assert results.number(rows[-1].debt) == 0
        for row in rows if held.owned else rows[1:]:
            if 0 <= (month := round(results.number(row.month))) <= results.model.calendar.horizon:
                assert results.number(row.debt) == to_the_cent(results.number(entries.debt, month))
                if not held.owned:
                    assert results.number(row.asset) == to_the_cent(
                        results.number(entries.assets, month)
                    )
        if held.owned:
            paid = sum(results.number(row.paid) for row in rows)
            assert paid == to_the_cent(results.number(held.paid_in_all))


def test_the_gain_from_borrowing_is_what_paying_cash_would_add(seed):
    data = generated(seed)
    for option in data["options"].values():
        for row in option.get("purchases", {}).values():
            # Paying cash for what is handed back would be another deal.
            row.pop("handed_back", None)
    results = evaluate(from_data(data))
    for option in data["options"].values():
        for row in option.get("purchases", {}).values():
            row.pop("financing", None)
    in_cash = tcogui.report(from_data(data))["options"]
    for option in (option for option in results.options if option.financing_gain is not None):
        gain = in_cash[option.id]["present_cost"] - results.number(option.totals.present_cost)
        assert results.number(option.financing_gain) == to_the_cent(gain)


def test_the_engine_agrees_with_the_reference(seed, results):
    assert_contains(report_data(results), reference_report(generated(seed)))


def test_categories_and_months_add_up_to_the_total(results):
    for option in report_data(results)["options"].values():
        assert sum(option["categories"].values()) == pytest.approx(option["total"], abs=0.05)
        assert sum(option["monthly"]) == to_the_cent(option["total"])


def test_idle_is_never_negative_and_with_busy_makes_up_what_is_paid(results):
    for option in results.options:
        if "idle" in option.totals.categories:
            assert results.series(option.totals.categories["idle"]).min() >= 0
        for capacity in (s.capacity for s in option.supplies.values() if s.capacity):
            busy, idle, paid = map(results.series, (capacity.busy, capacity.idle, capacity.paid))
            assert idle.min() >= 0
            assert busy + idle == pytest.approx(paid, abs=1e-5)


def test_a_higher_price_never_lowers_a_bill(results):
    for key in results.model.variables:
        if key.rpartition(".")[2] in PRICES:
            inputs = {**results.values.inputs, key: results.values.inputs[key] * 1.3 + 0.1}
            dearer = results.model.program.run(inputs)
            for bill in (s.bill for option in results.options for s in option.supplies.values()):
                assert (dearer.series(bill) >= results.series(bill)).all(), key


def test_save_then_load_changes_nothing(results, tmp_path):
    tcogui.save(results.scenario, tmp_path / "saved.tco")
    loaded = tcogui.load(tmp_path / "saved.tco")
    assert loaded == results.scenario
    assert tcogui.report(loaded) == report_data(results)


def test_evaluating_from_previous_results_equals_evaluating_afresh(seed, results):
    before, changed = report_data(results), nudged(results, random.Random(seed))
    again = evaluate(changed, results)
    assert again.model is results.model
    assert report_data(again) == tcogui.report(changed)
    assert report_data(results) == before


def test_previous_results_of_another_structure_are_not_reused(seed, results):
    other = from_data(generated(seed + 1))
    assert report_data(evaluate(other, results)) == tcogui.report(other)


def test_draws_together_equal_each_draw_alone(seed, results):
    chance, model = random.Random(seed), results.model
    scenarios = [nudged(results, chance) for _ in range(3)]
    draws = [{key: value_at(each, key) for key in model.variables} for each in scenarios]
    columns = {key: [draw[key] for draw in draws] for key in model.variables}
    together = model.program.run(
        {key: np.array(row) if len(set(row)) > 1 else row[0] for key, row in columns.items()}
    )
    alone = [model.program.run(draw) for draw in draws]
    for line in model.lines:
        expected = np.vstack([values.draws(line) for values in alone])
        actual = np.broadcast_to(together.draws(line), expected.shape)
        assert np.allclose(actual, expected, rtol=1e-9, atol=1e-6, equal_nan=True), line.label


def test_the_bridge_adds_up_to_the_difference_in_present_cost(results):
    baseline = results.number(results.model.baseline.totals.present_cost)
    for option in (option for option in results.options if option.saving):
        steps = sum(results.number(step.change) for step in option.saving.bridge)
        assert baseline + steps == to_the_cent(results.number(option.totals.present_cost))


def test_the_saving_is_worth_nothing_at_its_irr(results):
    report = report_data(results)
    baseline = np.array(report["options"][report["baseline"]]["monthly"])
    for option in report["options"].values():
        if option["irr"] is not None and -0.9999 < option["irr"] < 1e20:
            saving = baseline - option["monthly"]
            saving[abs(saving) <= 0.005] = 0
            present = saving / (1 + option["irr"]) ** (np.arange(len(saving)) / 12)
            assert abs(present.sum()) <= 1e-6 * abs(present).sum()
