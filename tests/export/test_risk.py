import re

import openpyxl
import pytest
from pypdf import PdfReader

import tcogui
from tcogui.export.workbook.supplier_copy import supplier_copy_bytes
from tcogui.model.results import evaluate
from tests.export.spreadsheets import cells
from tests.support import case

UNSURE = {'ranges."offers.tpu.on_demand"': {"low": 2, "high": 3, "distribution": "uniform"}}
METHOD = "Computed at export, from 5,000 outcomes with seed 1"


def test_the_workbook_has_the_risk_results_as_plain_values(tmp_path):
    tcogui.export_workbook(case("migration", UNSURE), tmp_path / "a.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx")["Risk"].values)
    text = " ".join(str(cell) for row in rows for cell in row)
    assert f"{METHOD} over 1 uncertain input." in text
    assert "too close to call" in text
    assert " =" not in text
    # The price is $2.50 on average, on 3,040 chip-months.
    expected_cost = next(row for row in rows if row[0] == "move")[2]
    assert expected_cost == pytest.approx(8_580_000 + 0.5 * 3040 * 730, rel=0.005)


def exported(changes, tmp_path):
    tcogui.export_workbook(case("migration", changes), tmp_path / "a.xlsx")
    return cells(tmp_path / "a.xlsx")


def test_a_close_call_is_the_headline_and_on_the_page_that_is_signed(tmp_path):
    sheets = exported(UNSURE | {"options.move.name": "=2+2"}, tmp_path)
    said = f"{sheets['Summary'][3][0]} {sheets['Summary'][4][0]}"
    found = re.fullmatch(
        r"(It is too close to call: “=2\+2” beats “stay” in (\d+)% .*) As entered, .* "
        r"(First estimate: .*) (In eight outcomes of ten, .*) Computed at export\.",
        said,
    )
    # The move saves $1,269,600 at $2, and each $1 more costs $2,219,200: it leads up to $2.57.
    assert int(found[2]) == pytest.approx(57, abs=2)
    record = {row[0]: row[1] for row in sheets["Decision"]}
    assert (record["How sure"], record["Rests on"], record["Likely result"]) == found.group(1, 3, 4)
    assert "leads but is no clear winner" in record["Decision"]


def test_a_clear_lead_is_given_its_chance(tmp_path):
    sheets = exported({'ranges."offers.tpu.on_demand"': {"low": 2, "high": 2.1}}, tmp_path)
    assert re.fullmatch(
        r"“move” saves \$1\.27M .* It is cheapest in 100% of outcomes\. .*"
        r"In eight outcomes of ten, .* Computed at export\.",
        f"{sheets['Summary'][3][0]} {sheets['Summary'][4][0]}",
    )


@pytest.mark.parametrize(
    ("low", "high", "said"),
    [
        (2, 2.2, "The cost as entered, $8.58M, is on the low side"),
        (2, 2.2, "The saving as entered, $1.27M, is on the high side"),
        (1.8, 2, "The cost as entered, $8.58M, is on the high side"),
        (1.8, 2.2, "against the baseline. Computed at export."),
    ],
)
def test_summary_has_the_spread_and_flags_an_unlikely_figure(tmp_path, low, high, said):
    spread = {"low": low, "high": high, "distribution": "uniform"}
    assert said in exported({'ranges."offers.tpu.on_demand"': spread}, tmp_path)["Summary"][4][0]


def test_summarys_spread_is_that_of_the_range(tmp_path):
    spread = {"low": 2, "high": 2.2, "distribution": "uniform"}
    said = exported({'ranges."offers.tpu.on_demand"': spread}, tmp_path)["Summary"][4][0]
    # It saves $1,269,600 at $2, and $2,219,200 less for each $1: $870k at $2.18, $1.23M at $2.02.
    low = re.search(r"In eight outcomes of ten, “move” saves \$(\d+)k to \$1\.23M against", said)
    # Over 5,000 outcomes, that end has a standard error of $1.9k.
    assert int(low[1]) == pytest.approx(870, abs=6)


@pytest.mark.parametrize(
    "spread", [None, {"low": 2, "high": 2}, {"low": 2, "high": 3, "distribution": "held"}]
)
def test_with_nothing_to_draw_no_certainty_is_claimed(tmp_path, spread):
    sheets = exported({'ranges."offers.tpu.on_demand"': spread}, tmp_path)
    assert "nothing was simulated" in sheets["Summary"][4][0]
    assert "nothing was simulated" in sheets["Risk"][1][0]
    assert "pilot" not in str(sheets["Risk"])


def test_a_suppliers_copy_says_nothing_of_how_close_it_is(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(
        supplier_copy_bytes(evaluate(case("migration", UNSURE)), "tpu")
    )
    text = str(cells(tmp_path / "a.xlsx"))
    assert "$2.00 a chip-hour" in text
    assert not re.search(r"too close|cheapest|outcomes|\$3\.00", text)


def test_the_memo_has_the_risk_results(qapp, tmp_path):
    tcogui.export_memo(case("migration", UNSURE), tmp_path / "a.pdf")
    text = " ".join(" ".join(p.extract_text() for p in PdfReader(tmp_path / "a.pdf").pages).split())
    assert METHOD in text
    first = text.partition("Page 1 of")[0]
    assert "It is too close to call" in first
    assert "as recommended" not in first
    assert "In NPV, as entered, “move” costs $1.27M less than “stay”." in first
    assert "The cost as entered, $8.58M, is on the low side" in first
