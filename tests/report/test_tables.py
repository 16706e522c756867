import subprocess
import sys

import pytest

import tcogui
from tcogui.report.tables.table import Cell, Heading, Table
from tests.support import CASES, case

AS_IN_THE_JSON = (
    *("total", "present_cost", "one_time", "recurring", "cash_at_signing", "owed_after_horizon"),
    *("saving", "payback_month", "irr", "utilisation"),
)


def test_the_frames_of_a_migration():
    tables = tcogui.tables(case("migration"))
    # 30 months of 80 × 730 × 4 − 100 × 730 × 2 − 20,000, less the one-time cost of 758,400.
    assert tables["comparison"].loc["move", "saving"] == pytest.approx(1_269_600)
    assert tables["categories"].loc["migration", "move"] == pytest.approx(24 * 20_000 * 1.25)
    assert tables["fiscal_years.stay"].loc["all", "cash"] == pytest.approx(9_849_600)


@pytest.mark.parametrize("name", ["buy", "hybrid", "not_eligible", "owned", "rental", "stranded"])
def test_the_promised_frames_agree_with_the_json(name):
    tables = tcogui.tables(case(name))
    for key, option in tcogui.report(case(name))["options"].items():
        expected = [float("nan") if option[c] is None else option[c] for c in AS_IN_THE_JSON]
        found = [tables["comparison"].loc[key, column] for column in AS_IN_THE_JSON]
        assert found == pytest.approx(expected, nan_ok=True)
        assert tables["months"][key].tolist() == option["monthly"]
        for category, amount in option["categories"].items():
            assert tables["categories"].loc[category, key] == amount


def test_a_report_loads_no_pandas():
    script = "import sys, tcogui; tcogui.report(tcogui.load(sys.argv[1])); print(*sys.modules)"
    command = [sys.executable, "-c", script, CASES / "rental.tco"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded and "pandas" not in loaded


@pytest.mark.parametrize(("count", "sizes"), [(6, [6]), (7, [4, 3]), (20, [5, 5, 5, 5])])
def test_columns_are_split_evenly(count, sizes):
    table = Table([Heading("")], [Heading("")] * count, lambda _, column: Cell(value=column))
    parts = table.split(6)
    assert [len(part.columns) for part in parts] == sizes
    assert [cell.value for part in parts for cell in part.cells(0)] == list(range(count))
