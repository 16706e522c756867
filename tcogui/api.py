"""The public Python API, which `tcogui` re-exports. docs/command-line.md describes it."""

import os
from pathlib import Path
from typing import Any

from tcogui.analysis.report import report_data
from tcogui.model.results import evaluate
from tcogui.scenario.editing import with_values
from tcogui.scenario.errors import InputError
from tcogui.scenario.files import load, save
from tcogui.scenario.schema import Scenario

__all__ = [
    "InputError",
    "Scenario",
    "export_memo",
    "export_workbook",
    "load",
    "report",
    "save",
    "with_values",
]


def report(scenario: Scenario) -> dict[str, Any]:
    """The comparison, as `tcogui report --json` prints it."""
    return report_data(evaluate(scenario))


def export_workbook(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write the live Excel workbook."""
    from tcogui.export.workbook import write_workbook

    write_workbook(evaluate(scenario), Path(path))


def export_memo(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write the PDF memo. It needs no display."""
    from tcogui.export.memo import write_memo

    write_memo(evaluate(scenario), Path(path))
