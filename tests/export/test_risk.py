import openpyxl
import pytest
from pypdf import PdfReader

import tcogui
from tests.support import case

UNSURE = {'ranges."offers.tpu.on_demand"': {"low": 2, "high": 3, "distribution": "uniform"}}
METHOD = "Computed at export, from 5,000 draws with seed 1"


def test_the_workbook_has_the_risk_results_as_plain_values(tmp_path):
    tcogui.export_workbook(case("migration", UNSURE), tmp_path / "a.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "a.xlsx")["Risk"].values)
    text = " ".join(str(cell) for row in rows for cell in row)
    assert METHOD in text
    assert "too close to call" in text
    assert " =" not in text
    # The price is $2.50 on average, on 3,040 chip-months.
    expected_cost = next(row for row in rows if row[0] == "move")[2]
    assert expected_cost == pytest.approx(8_580_000 + 0.5 * 3040 * 730, rel=0.005)


def test_the_memo_has_the_risk_results(qapp, tmp_path):
    tcogui.export_memo(case("migration", UNSURE), tmp_path / "a.pdf")
    text = " ".join(" ".join(p.extract_text() for p in PdfReader(tmp_path / "a.pdf").pages).split())
    assert METHOD in text
    assert "too close to call" in text
