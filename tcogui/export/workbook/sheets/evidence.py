"""The Evidence sheet: what each speed rests on, side by side, and what is still to be asked."""

from itertools import groupby

from tcogui.analysis.decision.evidence import (
    SpeedEvidence,
    UnequalSpeeds,
    speeds_relied_on,
    unequal_speeds,
)
from tcogui.analysis.decision.questions import questions
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.live import Live
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.report.terms import NOT_STATED
from tcogui.scenario.declare import Day, Input, Reference, layout
from tcogui.scenario.keys import chip_name, name_of, unit_of, value_at
from tcogui.scenario.records.evidence import SpeedTest
from tcogui.scenario.records.knowledge import BASES
from tcogui.text import display

EVIDENCE = "Evidence"
_LABEL_WIDTH, _SPEEDS_WIDTH, _FLAG_WIDTH = 22, 84, 11
_MOST_UPRIGHT = 3
_UNEQUAL = "Unequal"


def write_evidence(book: Book) -> None:
    scenario = book.scenario
    by_workload = {
        workload: list(speeds)
        for workload, speeds in groupby(speeds_relied_on(scenario), lambda speed: speed.workload)
    }
    most = max(map(len, by_workload.values()), default=1)
    out = Tables(
        book.pages[EVIDENCE],
        EVIDENCE,
        "What each speed rests on. The speeds follow Inputs; the rest is as of the export. Two "
        "speeds compare fairly only if their tests agree on the model, the data and the settings.",
        [_LABEL_WIDTH, *[max(24, _SPEEDS_WIDTH / most)] * most, _FLAG_WIDTH],
    )
    if most <= _MOST_UPRIGHT:
        out.page.sheet.set_portrait()
    unequal = unequal_speeds(scenario)
    for workload, speeds in by_workload.items():
        out.section(name_of(scenario, "workloads", workload))
        _write_speeds(out, speeds, most, [u for u in unequal if u.first.workload == workload])
        _write_sources(out, speeds, most)
    for whom, asked in questions(book.results).items():
        out.section(f"Questions for {whom}, as of the export")
        for number, question in enumerate(asked, start=1):
            out.paragraph(f"{number}. {question.text}")


def _write_speeds(
    out: Tables, speeds: list[SpeedEvidence], columns: int, unequal: list[UnequalSpeeds]
) -> None:
    scenario = out.page.book.scenario
    flagged = {difference.field for pair in unequal for difference in pair.differences}
    out.columns(*[1] * (columns + 2))
    padding = [""] * (columns - len(speeds))

    def line(label: str, cells: list[Live | str], look: styles.Look, flag: str = "") -> None:
        out.line(*(Cell(content, look) for content in (label, *cells, *padding, flag)))

    def compared(label: str, field: str, cells: list[Live | str]) -> None:
        differs = field in flagged
        line(label, cells, styles.CAUTION if differs else styles.PLAIN, _UNEQUAL * differs)

    line("Chip", [chip_name(speed.accelerator) for speed in speeds], styles.HEADER)
    unit = str(unit_of(scenario, speeds[0].key))
    line(f"Speed, {unit}" if unit else "Speed", [_speed(out, s) for s in speeds], styles.BOLD)
    compared("Basis", "basis", [BASES.get(speed.basis, NOT_STATED) for speed in speeds])
    sources = [scenario.sources.get(speed.key) for speed in speeds]
    compared("Owner", "", [(source and source.owner) or NOT_STATED for source in sources])
    compared("Test record", "", [name_of(scenario, "tests", s.test_id) or "none" for s in speeds])
    if not any(speed.test_id for speed in speeds):
        return
    for field, slot in layout(SpeedTest).items():
        given = slot.item
        if field != "name" and isinstance(given, Input) and not isinstance(given, Reference):
            compared(given.label, field, [_stated(out, speed, field, given) for speed in speeds])


def _write_sources(out: Tables, speeds: list[SpeedEvidence], columns: int) -> None:
    """Across the page, since an estimate's source is a paragraph."""
    out.columns(1, columns + 1)
    for speed in speeds:
        source = out.page.book.scenario.sources.get(speed.key)
        said = source.in_words() if source else ""
        out.line(f"Source, {chip_name(speed.accelerator)}", said or NOT_STATED)


def _speed(out: Tables, speed: SpeedEvidence) -> Live | str:
    book = out.page.book
    if speed.key in book.appendix.program.variables:
        return out.page.live(book.model.shared.inputs[speed.key])
    return display.input_text(book.scenario, speed.key)


def _stated(out: Tables, speed: SpeedEvidence, field: str, given: Input) -> str:
    if speed.test_id is None:
        return ""
    scenario, key = out.page.book.scenario, f"tests.{speed.test_id}.{field}"
    value = value_at(scenario, key)
    if value in (None, ""):
        return NOT_STATED
    return display.day_text(value) if isinstance(given, Day) else display.input_text(scenario, key)
