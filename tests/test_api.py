import re
import subprocess
import sys
from pathlib import Path

import pytest

import tcogui
from tests.support import CASES, case, to_the_cent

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


def test_the_other_jobs_are_functions_too():
    migration = case("migration")
    assert tcogui.risk(migration, draws=10)["options"]["move"]["p50"] == to_the_cent(8_580_000)
    tie = tcogui.breakeven(migration, "offers.tpu.on_demand", "move")["value"]
    assert tie == pytest.approx(2 + 1_269_600 / (3040 * 730), abs=1e-6)
    # A chip at $2.50 beats one at $4 if it is needed over 62.5% of the month, as 104 are.
    assert list(tcogui.optimise(case("idle"), "commit")["set"].values()) == [104]
    bill = tcogui.import_file(
        Path(__file__).parent / "importers/faults/02_purchase_counted_twice.csv"
    )
    assert bill["usage"][0]["chip_hours"] == 4800


def test_an_estimate_and_a_bad_question():
    question = {"task": "training", "model": "Llama 3 70B", "sequence_length": 8192}
    speed = tcogui.estimate("h100_sxm", formula_only=True, **question)["tokens_per_second"]
    by_hand = 989_000 * 0.42 * 0.71 / (6 * 70.55 * (1 + 8192 / (10_000 * 70.55 ** (1 / 3))))
    assert speed == pytest.approx(by_hand)
    with pytest.raises(tcogui.InputError, match="sequence_length"):
        tcogui.estimate("h100_sxm", sequence_lenght=1)


def test_report_is_still_the_function_once_the_package_of_that_name_is_loaded():
    script = "import tcogui.report.data, tcogui; print(callable(tcogui.report))"
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == "True"
