"""format_1.tco is the case `migration` with a record, evidence and versions. Never save over it."""

import json
from pathlib import Path

import tcogui
from tcogui.analysis.versions import version_warnings
from tcogui.model.results import evaluate

FORMAT_1 = Path(__file__).parent / "format_1.tco"


def test_a_scenario_of_format_1_opens_whole(tmp_path):
    tcogui.save(tcogui.load(FORMAT_1), tmp_path / "again.tco")
    stored, again = (json.loads(path.read_bytes()) for path in (FORMAT_1, tmp_path / "again.tco"))
    assert stored["format"] == 1
    assert again == stored


def test_what_was_approved_in_format_1_still_holds():
    scenario = tcogui.load(FORMAT_1)
    assert [version.approved for version in scenario.versions.values()] == [False, True]
    assert version_warnings(evaluate(scenario)) == []
