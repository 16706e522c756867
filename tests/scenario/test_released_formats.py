"""Files as releases saved them. Never save over them.

format_1.tco is the case `migration` with a record, evidence and versions. format_2.tco is from the
guided start, whose choices have held ranges, and sets what used hardware fetches. format_3.tco is the
case `munich` with every other deal term, actuals, a sourcing round and scores added.
"""

import json
from pathlib import Path

import pytest

import tcogui
from tcogui.analysis.warnings.record import version_warnings
from tcogui.model.results import evaluate
from tcogui.scenario.schema import FORMAT

USED_HARDWARE = "finance.used_hardware_value"

FORMAT_1 = Path(__file__).parent / "format_1.tco"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_scenario_of_each_format_opens_whole_and_keeps_its_format(tmp_path, number):
    released = FORMAT_1.with_name(f"format_{number}.tco")
    tcogui.save(tcogui.load(released), tmp_path / "again.tco")
    stored, again = (json.loads(path.read_bytes()) for path in (released, tmp_path / "again.tco"))
    assert stored["format"] == number
    assert again == stored


@pytest.mark.parametrize(
    "changes",
    [
        {USED_HARDWARE: 0.5},
        {f'ranges."{USED_HARDWARE}"': {"low": 0.5, "high": 1}},
        {f'sources."{USED_HARDWARE}"': {"basis": "assumed"}},
        {"what_ifs.glut": {"values": {USED_HARDWARE: 0}}},
    ],
)
def test_a_scenario_that_names_a_newer_input_is_saved_in_its_format(changes):
    assert tcogui.with_values(tcogui.load(FORMAT_1), changes).to_file_data()["format"] == 2


def test_what_was_approved_in_format_1_still_holds():
    scenario = tcogui.load(FORMAT_1)
    assert [version.approved for version in scenario.versions.values()] == [False, True]
    assert version_warnings(evaluate(scenario)) == []
