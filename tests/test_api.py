import re
import subprocess
import sys
from pathlib import Path

import pytest

import tcogui
from tests.support import CASES, case

PAGE = Path(__file__).parents[1] / "docs/command-line.md"


def documented(heading):
    """The names in the first column of a section's tables."""
    section = PAGE.read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("|")]
    return set(re.findall(r"`(\w+)", " ".join(cells)))


def test_the_documented_api_is_the_public_one():
    assert documented("Python") == set(tcogui.__all__)
    assert all(callable(getattr(tcogui, name)) for name in tcogui.__all__)
    with pytest.raises(AttributeError):
        _ = tcogui.evaluate


def test_the_documented_json_keys_are_the_printed_ones():
    report = tcogui.report(case("rental"))
    assert documented("The report as JSON") == {*report, *report["options"]["stay"]}


def test_changing_the_data_leaves_the_scenario_alone():
    scenario = case("rental")
    scenario.to_data()["offers"]["gpu"]["on_demand"] = 99
    assert scenario.to_data()["offers"]["gpu"]["on_demand"] == 4


def test_a_report_loads_no_qt():
    script = "import sys, tcogui; tcogui.report(tcogui.load(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, CASES / "rental.tco"], text=True
    )
    assert "tcogui.model" in loaded.split()
    assert "PySide6" not in loaded.split()
