from datetime import datetime

import pytest

from tcogui.export.workbook.write import workbook_bytes
from tcogui.model.appendix import Appendix
from tcogui.model.results import evaluate
from tcogui.scenario.validation import from_data
from tests.export.spreadsheets import cells, table
from tests.small import contract, purchase, small, small_data
from tests.support import case, to_the_cent


@pytest.fixture
def sheets(tmp_path):
    def export(scenario):
        (tmp_path / "out.xlsx").write_bytes(workbook_bytes(evaluate(scenario)))
        return cells(tmp_path / "out.xlsx")

    return export


def filled(rows, label):
    """The cells that are not empty, of each row that has this label first."""
    return [[cell for cell in row[1:] if cell is not None] for row in rows if row[0] == label]


def of_stay(rows, corner):
    return next(row for row in table(rows, corner) if row[corner] == "stay")


def test_a_failed_gate_shows_with_its_evidence_and_the_saving_given_up(sheets):
    gate = {"status": "fail", "owner": "=Ops", "date": "2027-03-01", "evidence": "Diverged"}
    approver = {"name": "Signer", "role": "CFO"}
    scenario = case("migration", {"options.move.gates.pilot": gate, "record.approvers.a": approver})
    book = sheets(scenario)
    stay, move = (row[2] for row in book["Summary"][8:10])
    assert filled(book["Decision"], "move")[0][0] == to_the_cent(stay - move)
    assert filled(book["Decision"], "Pilot on real work") == [
        ["Failed", "=Ops", "1 March 2027", "Diverged"]
    ]
    assert filled(book["Decision"], "Signer") == [["CFO"]]
    assert "A failed condition rules out another option" in book["Summary"][6][0]


def test_an_option_without_gates_is_not_said_to_have_passed_them(sheets):
    assert filled(sheets(case("rental"))["Decision"], "Conditions") == [
        ["No condition was set for it, so none has been checked."]
    ]


def test_summary_says_when_the_lead_rests_on_residual_value(sheets):
    # Rent is $5,606,400. These cost $6,000,000, and half of their life is left at the horizon.
    bought = {"options.move": {"purchases": {"p": purchase(price=75_000, life_months=48)}}}
    assert "The lead rests on $3M of residual value" in sheets(small(bought))["Summary"][4][0]


def test_long_reasons_go_on_in_further_rows(sheets):
    rows = sheets(small({"record.reasons": "because " * 1200}))["Decision"]
    counts = [str(row[1]).count("because") for row in rows if "because" in str(row[1])]
    assert sum(counts) == 1200
    assert len(counts) > 1


def test_unequal_tests_are_flagged(sheets):
    scenario = case("migration")
    tests = {
        f"tests.t{at}": {
            "workload": "chat",
            "accelerator": chip,
            "precision": bits,
            "model_version": "7",
        }
        for at, (chip, bits) in enumerate(
            zip(scenario.workloads["chat"].speed, ("FP8", "BF16"), strict=True)
        )
    }
    book = sheets(case("migration", tests))
    assert filled(book["Evidence"], "Precision") == [["FP8", "BF16", "Unequal"]]
    assert filled(book["Evidence"], "Model version") == [["7", "7"]]
    assert "not like for like" in book["Summary"][6][0]


def test_a_purchase_is_capex_at_once_and_expense_over_its_life(sheets):
    bought = purchase(chips=80, price=3000, life_months=24, maintenance=0.1)
    rows = sheets(small({"options.stay.purchases.p": bought}))["Fiscal years"]
    # $240,000 of hardware, and 10% of that a year to maintain.
    year = [24_000, 240_000, 0, 264_000, 120_000, 144_000, 0, 0]
    assert filled(rows, "FY2027")[0][1:] == to_the_cent(year)
    assert filled(rows, "FY2028 Q2")[0][1:7] == to_the_cent([6000, 0, 0, 6000, 30_000, 36_000])
    assert "Cash = opex + capex + resale. Expense = opex + depreciation." in rows[1][0]


def test_a_contracts_value_and_payments(sheets):
    deal = contract(chips=10, rate=2, months=36, start=3, prepaid=0.25)
    rows = sheets(small({"options.stay.contracts.c": deal}))["Quotes"]
    # $14,600 a month. Of its 36 months, 14 fall after the horizon's 24.
    assert filled(rows, "stay")[-1][3:] == [
        *(10, 525_600, 131_400, datetime(2027, 2, 1), 10_950),
        *(datetime(2027, 3, 1), datetime(2030, 2, 1), 153_300),
    ]


def test_prices_are_compared_for_the_same_work(sheets):
    discount = {"offers.gpu.provider": "gpu", "discounts.d": {"provider": "gpu", "share": 0.1}}
    rows = sheets(case("migration", discount))["Quotes"]
    # 2,000 tokens a second are 7.2 million an hour, for $4 less 10%.
    assert filled(rows, "gpu")[0][1:] == pytest.approx([3.6, 2000, 0.5])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        # 80 chips for 24 months of 730 hours, at 1.5 kW.
        ({"offers.gpu.rented_kw": 1.5}, (2102.4, "unknown")),
        ({"offers.gpu.rented_kw": 1.5, "offers.gpu.carbon_intensity": 500}, (2102.4, 1051.2)),
    ],
)
def test_energy_and_carbon_are_whole_or_unknown(sheets, given, expected):
    assert filled(sheets(small(given))["Summary"], "stay")[-1][-2:] == pytest.approx(list(expected))


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"offers.gpu.carbon_intensity": 500},
        # Half of the chips are rented, and their power is not given.
        {"purchases.p": purchase(chips=40, kw_per_chip=1)},
    ],
)
def test_energy_that_is_nowhere_known_is_left_out(sheets, given):
    assert "Energy" not in str(sheets(small(given))["Summary"])


def test_summary_lists_its_warnings_beside_the_checks(sheets):
    assert sheets(small())["Summary"][5][0] == "All checks pass."
    summary = sheets(small({"record.last_invoice": 1}))["Summary"]
    assert summary[5][0].startswith("All checks pass. Warnings, as of the export: 1.")
    assert any(str(row[0]).startswith("In place › Last month's invoice") for row in summary)


def test_the_first_commitment_stands_beside_the_total(sheets):
    deals = {f"options.stay.contracts.c{n}": contract(start=n, months=12) for n in (1, 13)}
    book, year = sheets(small(deals)), 80 * 8760 * 3
    assert of_stay(book["Summary"], "Option")["Total committed"] == 2 * year
    assert of_stay(book["Summary"], "In detail")["Committed at first signing"] == year
    assert filled(book["Ranking"], "Committed at first signing") == [[year, 0]]


def test_a_what_if_has_every_options_cost(sheets):
    changes = {"finance.discount_rate": 0, "offers.tpu.node_chips": 4}
    changes["what_ifs.w"] = {"name": "Cheap", "values": {"offers.tpu.on_demand": 2}}
    book, month = sheets(small(changes)), 80 * 730 * 4
    move = 6 * month + 18 * 100 * 730 * 2 + 1000
    assert filled(book["Risk"], "Cheap")[0] == to_the_cent([24 * month, move])
    assert "Saving given up" not in str(book["Decision"])


def test_quotes_have_their_terms_and_no_plan_that_is_only_listed(sheets):
    listed = {f"offers.{offer}.commit_1y": {"basis": "published"} for offer in ("gpu", "tpu")}
    data = {**small_data(), "sources": listed}
    data["offers"]["gpu"]["flexibility"] = "=2+2"
    data["contracts"] = {"c": {"offer": "gpu", "chips": 8, "months": 12, "plan": "commit_1y"}}
    quotes = sheets(from_data(data))["Quotes"]
    assert filled(quotes, "gpu")[-1][-2:] == ["=2+2", "not stated"]
    assert "The 1-year price" in str(filled(quotes, "gpu"))
    assert "The 1-year price" not in str(filled(quotes, "tpu"))


def test_the_workbooks_own_figures_stay_out_of_the_model():
    model = evaluate(small({"offers.gpu.rented_kw": 1.5})).model
    assert "offers.gpu.rented_kw" in Appendix(model).program.variables
    assert "offers.gpu.rented_kw" not in model.variables
    assert not any(line.label == "Opex" for line in model.lines)


def test_a_quote_that_stands_twice_names_its_other_cell(sheets):
    keys = ("offers.gpu.commit_1y", "options.stay.contracts.c.rate")
    changes = {f'sources."{key}"': {"basis": "quoted"} for key in keys}
    rows = sheets(small({"options.stay.contracts.c": contract(months=12), **changes}))["Inputs"]
    first, second = (at for at, row in enumerate(rows) if row[4] in keys)
    for own, other in ((first, second), (second, first)):
        assert rows[own][1] == 3
        assert rows[own][3].startswith(f"If you change this, change B{other + 1} too")
    assert str(rows).count("the same quote") == 2


def test_the_recurring_saving_says_what_it_holds(sheets):
    assert "Saving in recurring cost, undiscounted" in of_stay(
        sheets(small())["Summary"], "In detail"
    )
    bought = sheets(small({"options.stay.purchases.p": purchase()}))
    assert "Saving in recurring cost and hardware, undiscounted" in of_stay(
        bought["Summary"], "In detail"
    )
