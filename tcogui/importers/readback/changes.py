"""Reading back an exported workbook: what a reviewer changed in it."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from tcogui.common.errors import InputError, Problem
from tcogui.importers.readback.cells import CellComparison, Overwritten
from tcogui.importers.readback.file import WorkbookFile
from tcogui.importers.readback.inputs import ChangedInput, InputComparison
from tcogui.importers.readback.layout import layouts
from tcogui.importers.readback.written import FieldComparison, Written, comment
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import unit_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text.display import input_text
from tcogui.text.typed import editor_text


@dataclass(frozen=True)
class Review:
    # As it was exported.
    scenario: Scenario
    exported_on: date
    inputs: list[ChangedInput]
    overwritten: list[Overwritten]
    warnings: list[Problem]
    written: list[Written]

    @property
    def changes(self) -> Changes:
        return {changed.key: changed.value for changed in self.inputs}


def read_workbook(path: Path) -> Review:
    """Or raise InputError. The model is never run, so a later release finds just the same."""
    file = WorkbookFile(path)
    places = layouts(file.export.sheets, file.sheets)
    try:
        inputs = InputComparison(file, places.get(file.export.inputs_sheet))
    except InputError as error:
        raise InputError(error.problems, str(path)) from None
    export, fields = file.export, FieldComparison(file, places)
    read = {(export.inputs_sheet, *place) for place in inputs.read} | fields.read
    cells = CellComparison(file, places, read)
    written = [
        *(comment(file, n.sheet, n.row, n.column, n.text, n.author) for n in file.notes),
        *(comment(file, *added) for added in cells.added),
        *fields.written,
    ]
    warnings = [*inputs.problems, *(Problem("", w) for w in (*fields.warnings, *cells.warnings))]
    return Review(export.scenario, export.day, inputs.changed, cells.overwritten, warnings, written)


def was_and_now(scenario: Scenario, changed: ChangedInput) -> tuple[str, str]:
    """In words, with every digit if rounding would hide the change."""
    key = changed.key
    values = (value_at(scenario, key), changed.value)
    was, now = (input_text(scenario, key, value) for value in values)
    if was == now:
        unit, calendar = unit_of(scenario, key), Calendar.of(scenario.finance)
        was, now = (editor_text(value, unit, calendar) for value in values)
    return was, now
