"""An option can be ahead in cash and still lose money. People are shown no payback for it."""

import tcogui
from tcogui.analysis.simulation.simulate import simulate
from tcogui.model.results import evaluate
from tcogui.report.data import report_data
from tcogui.report.tables.comparison import comparison
from tcogui.report.tables.simulation import simulated
from tests.export.spreadsheets import cells
from tests.small import MIGRATION, small

FEES = f"{MIGRATION}.tasks.port.fees"
# From month 7 it saves 112 × 730 = $81,760 a month, which repays $1.45M in the 24th. At 20% a
# year, those savings are worth about $1.17M, and the fees about $1.38M.
LOSER = {"offers.tpu.on_demand": 2, FEES: 1_450_000, "finance.discount_rate": 0.2}


def test_the_comparison_shows_none_and_programs_still_get_it():
    results = evaluate(small(LOSER))
    assert (
        comparison(results, results.options).pick("payback_month").cell(1, 0).text == "loses money"
    )
    assert report_data(results)["options"]["move"]["payback_month"] == 24
    assert tcogui.tables(small(LOSER))["comparison"]["payback_month"]["move"] == 24


def test_the_simulation_shows_none_and_programs_still_get_it():
    scenario = small(LOSER | {f'ranges."{FEES}"': {"low": 1_440_000, "high": 1_460_000}})
    results = evaluate(scenario)
    table = simulated(results, simulate(results, 200, 1), results.options)
    assert table.pick("payback_p10").cell(1, 0).text == "loses money"
    assert tcogui.risk(scenario, draws=200)["options"]["move"]["payback_month"]["p50"] == 24


def test_no_sheet_shows_one(tmp_path):
    tcogui.export_workbook(small(LOSER), tmp_path / "a.xlsx")
    sheets = cells(tmp_path / "a.xlsx")
    header = next(row for row in sheets["Summary"] if "Payback" in row)
    move = next(row for row in sheets["Summary"] if row[0] == "move")
    assert move[header.index("Payback")] == "loses money"
    rows = [row for sheet in sheets.values() for row in sheet if row and row[0] == "Payback"]
    assert any("none" in row for row in rows) and not any(24 in row for row in rows)
