import csv
import io
from collections import defaultdict

import pytest

import tcogui
from tcogui.analysis.what_ifs.cases import exported_cases
from tcogui.cli import main
from tcogui.export.flat_table import flat_table_bytes
from tcogui.model.results import evaluate
from tcogui.report.budget.periods import MONTH, QUARTER, YEAR, spans
from tcogui.report.budget.statement import budget, npv_bridge
from tests.small import purchase, small
from tests.support import CASES, case, expected_report, to_the_cent

WITH_BOOKS = ("munich", "loan", "embedded_lease", "pwc_operating_lease", "expensing")


def values(table):
    return {
        row.id: [cell.value or 0 for cell in table.cells(at)] for at, row in enumerate(table.rows)
    }


def flat(scenario):
    text = flat_table_bytes(evaluate(scenario)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("name", WITH_BOOKS)
def test_the_years_are_the_worked_cases_books_with_a_statements_signs(name):
    results = evaluate(case(name))
    for key, expected in expected_report(name)["options"].items():
        years = spans(results.model.calendar, YEAR)
        found = values(budget(results, results.model.options[key], years))
        for at, books in enumerate(expected["books"].values()):
            wanted = {k: v if k in ("assets", "prepaid", "debt") else -v for k, v in books.items()}
            assert {k: found[k][at] if k in found else 0 for k in books} == to_the_cent(wanted)
            ebit = -books["opex"] - books["depreciation"]
            assert found["ebit"][at] == pytest.approx(ebit, abs=0.011)


@pytest.mark.parametrize("name", WITH_BOOKS)
@pytest.mark.parametrize("by", [QUARTER, MONTH])
def test_periods_add_up_to_the_cash_that_the_bridge_takes_to_npv(name, by):
    results, worked = evaluate(case(name)), expected_report(name)["options"]
    for key, expected in worked.items():
        option = results.model.options[key]
        for baseline in (None, results.model.baseline)[: 2 if option.saving else 1]:
            rows = values(budget(results, option, spans(results.model.calendar, by), baseline))
            cash, *steps, npv = (
                v for [v] in values(npv_bridge(results, option, baseline)).values()
            )
            parts = ("opex", "capex", "prepayments", "resale", "lenders")
            assert sum(sum(rows[part][:-1]) for part in parts if part in rows) == to_the_cent(cash)
            assert sum(rows["cash"][:-1]) == to_the_cent(cash)
            assert cash + sum(steps) == to_the_cent(npv)
            today = worked[baseline.id]["present_cost"] if baseline else 0
            assert npv == pytest.approx(today - expected["present_cost"], abs=0.011)


def test_part_periods_say_so():
    # January 2027 to December 2028, in years that begin in March.
    calendar = evaluate(small({"finance.fiscal_year_start": 3})).model.calendar
    years = ["FY2027 (2 of 12 months)", "FY2028", "FY2029 (10 of 12 months)"]
    assert [span.heading.text for span in spans(calendar, YEAR)] == years
    quarters = [span.heading.text for span in spans(calendar, QUARTER)]
    assert quarters[:2] == ["FY2027 Q4 (2 of 3 months)", "FY2028 Q1"]


@pytest.mark.parametrize("name", WITH_BOOKS)
def test_each_statement_of_the_flat_table_adds_up_to_the_worked_case(name):
    scenario, sums = case(name), defaultdict(float)
    for row in flat(scenario):
        sums[row["Option"], row["Fiscal year"], row["Statement"]] += float(row["Amount"])
    for key, expected in expected_report(name)["options"].items():
        option = scenario.options[key].name or key
        for year, books in expected["books"].items():
            cost = books["opex"] + books["depreciation"] + books["interest"]
            cash = expected["fiscal_years"][year]["cash"]
            # Each of up to 200 rows is rounded to the cent.
            assert sums[option, f"FY{year}", "Profit and loss"] == pytest.approx(cost, abs=0.5)
            assert sums[option, f"FY{year}", "Cash flow"] == pytest.approx(cash, abs=0.5)


def test_the_flat_table_has_the_users_codes_as_text_and_the_chosen_what_ifs():
    dearer = {"name": "Base case", "values": {"offers.gpu.on_demand": 5}, "exported": True}
    changes = {
        "options.stay.name": '=1+1, "so"',
        "budget.accounts.compute": {"code": "06100", "cost_centre": "@AI"},
        "budget.ready_made.no_credits": True,
        "what_ifs.dearer": dearer,
        "what_ifs.unticked": {"values": {"offers.gpu.on_demand": 6}},
    }
    first = ("2027-01-01", '\'=1+1, "so"', "Compute")
    rows = [r for r in flat(small(changes)) if (r["Month"], r["Option"], r["Account"]) == first]
    # 80 chips for 730 hours, at $4 and at $5.
    assert [(r["Case"], r["Amount"], r["Account code"], r["Cost centre"]) for r in rows] == [
        ("Base case", "233600.00", "06100", "'@AI"),
        ("Base case (dearer)", "292000.00", "06100", "'@AI"),
    ]


def test_what_is_paid_at_signing_is_in_the_first_month_and_twins_are_told_apart():
    names = {"options.stay.name": "Same", "options.move.name": "Same"}
    rows = flat(small({**names, "options.stay.purchases.p": purchase()}))
    capex = [(r["Month"], r["Option"], r["Amount"]) for r in rows if r["Account"] == "Capex"]
    assert capex[:2] == [
        ("2027-01-01", "Same (stay)", "2400000.00"),
        ("2027-02-01", "Same (stay)", "0.00"),
    ]


def test_the_budgets_settings_change_no_cost_and_a_mistyped_one_is_named():
    mapped = {"budget.accounts.compte": {"code": "1"}, "budget.ready_made.price_fall": True}
    plain, report = tcogui.report(small()), tcogui.report(small(mapped))
    assert report["options"] == plain["options"]
    new = [text for text in report["warnings"] if text not in plain["warnings"]]
    assert [text.rpartition(" ")[2] for text in new] == ["compute?", "prices_fall?"]


def test_a_chosen_what_if_that_does_not_apply_says_why():
    [chosen] = exported_cases(evaluate(small({"budget.ready_made.no_credits": True})))
    assert (chosen.results, chosen.description) == (None, "Does not apply: no option has credits.")


def test_the_command_writes_the_flat_table(tmp_path):
    assert not main(["export", str(CASES / "loan.tco"), str(tmp_path / "plan.CSV")])
    lines = (tmp_path / "plan.CSV").read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith("Month,Option,Account,Amount,")
    # 1% of the $320,000 that is borrowed.
    assert "2027-01-01,loan,Interest,3200.00,USD,,,Profit and loss,Base case,FY2027,Q1" in lines
