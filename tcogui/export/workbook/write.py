"""The live Excel workbook. A table that is added to the report gets a sheet by itself."""

import gc
import math
from collections.abc import Iterator
from contextlib import contextmanager

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.analysis.what_ifs.cases import exported_cases, what_if_choices
from tcogui.common.errors import InputError
from tcogui.export.workbook.book import Book, SheetWriter
from tcogui.export.workbook.carried import carry_scenario
from tcogui.export.workbook.names import printable
from tcogui.export.workbook.sheets import budget
from tcogui.export.workbook.sheets.checks import CHECKS, ChecksSheet
from tcogui.export.workbook.sheets.decision import DECISION, write_decision
from tcogui.export.workbook.sheets.evidence import EVIDENCE, write_evidence
from tcogui.export.workbook.sheets.fiscal import FISCAL_YEARS, write_fiscal_years
from tcogui.export.workbook.sheets.guide import GUIDE, write_guide
from tcogui.export.workbook.sheets.inputs import INPUTS, write_inputs
from tcogui.export.workbook.sheets.lines import LineSheet
from tcogui.export.workbook.sheets.quotes import QUOTES, write_quotes
from tcogui.export.workbook.sheets.ranking import RankingSheet
from tcogui.export.workbook.sheets.risk import RISK, write_risk
from tcogui.export.workbook.sheets.summary import SUMMARY, SummarySheet
from tcogui.export.workbook.tables import Tables
from tcogui.model.results import Results
from tcogui.model.sheet import SHARED_SHEET, SUMMARY_SHEET
from tcogui.report.budget.flat import accounts_in_use
from tcogui.report.risk.findings import RiskFindings, find_risks
from tcogui.report.tables.registry import Output, Topic, added_to
from tcogui.report.tables.table import Table
from tcogui.scenario.keys import value_at

# On the sheets of months. So many are written within 2 GB.
MOST_FORMULAS = 2_000_000
MOST_FLAT_ROWS = 400_000
# The key in `Book.pages`, and the name on the tab. No key is a valid id, so no option has it.
_BEFORE_INPUTS = (SUMMARY, DECISION, RISK, EVIDENCE, QUOTES, FISCAL_YEARS)
_BEFORE_OPTIONS = {INPUTS: INPUTS, SHARED_SHEET: "Shared"}
_AFTER_OPTIONS = {SUMMARY_SHEET: "Ranking", CHECKS: CHECKS, GUIDE: GUIDE}
_AS_EXPORTED = (
    "Apart from any formulas, this sheet is as of the export, and does not follow Inputs."
)
# More columns than these are narrowed, or they would print too small.
_MOST_ROOMY = 9
_ROOM_FOR_WORDS, _MOST_UPRIGHT = 30, 5


def workbook_bytes(results: Results, simulation: SimulationResult | None = None) -> bytes:
    _refuse_too_large(results)
    risks = find_risks(results, simulation)
    with _without_collecting():
        return _written(results, risks)


def _refuse_too_large(results: Results) -> None:
    model, scenario = results.model, results.scenario
    count = sum(line.monthly for line in model.lines) * model.program.columns
    if count > MOST_FORMULAS:
        raise InputError(
            f"The workbook would have about {float(f'{count:.2g}'):,.0f} formulas, and can have "
            f"{MOST_FORMULAS:,}. They grow with the options ({len(scenario.options)}), workloads "
            f"({len(scenario.workloads)}), load bands ({len(scenario.bands)}), contracts and "
            f"months ({model.calendar.horizon}). Export a copy of the scenario with at least "
            f"{math.ceil(100 - 100 * MOST_FORMULAS / count)}% fewer options or months, or with fewer "
            "of the others. The memo and the flat table have no such limit."
        )
    what_ifs = sum(bool(value_at(scenario, each.switch)) for each in what_if_choices(results))
    rows = len(model.options) * len(accounts_in_use(results)) * model.calendar.horizon
    if rows * (1 + what_ifs) > MOST_FLAT_ROWS:
        raise InputError(
            f"With {what_ifs} what-ifs, the workbook's flat table would pass {MOST_FLAT_ROWS:,} rows. "
            f"Choose at most {MOST_FLAT_ROWS // rows - 1} to export with the budget, or export the "
            "flat table by itself."
        )


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Every cell lives to the end, so looking for garbage among them only takes time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _written(results: Results, risks: RiskFindings) -> bytes:
    book = Book(results)
    book.workbook.set_properties({"title": printable(results.scenario.title)[:255]})
    topics = {
        f"table {name}": (topic, tables)
        for name, topic in added_to(Output.WORKBOOK).items()
        if (tables := list(topic.tables(results)))
    }
    cases = exported_cases(results)
    budgets = (budget.BUDGET, budget.BY_QUARTER, *[budget.WHAT_IF_BUDGETS] * bool(cases))
    for name in (*_BEFORE_INPUTS, *budgets, budget.FLAT_TABLE):
        book.add_page(name, name)
    for key, (topic, _) in topics.items():
        book.add_page(key, topic.title, [*_BEFORE_OPTIONS.values(), *_AFTER_OPTIONS.values()])
    for key, name in _BEFORE_OPTIONS.items():
        book.add_page(key, name)
    for option in book.results.options:
        book.add_page(option.id, option.name, reserved=_AFTER_OPTIONS.values())
    for key, name in _AFTER_OPTIONS.items():
        book.add_page(key, name)
    # A sheet is written after those it refers to have given their rows.
    write_inputs(book)
    line_sheets = [LineSheet(book, option) for option in (None, *book.results.options)]
    for sheet in line_sheets:
        sheet.write()
    ranking = RankingSheet(book).write(risks)
    summary = SummarySheet(book, ranking)
    repeated = summary.write_tables()
    write_decision(book, ranking.sentence, risks)
    write_risk(book, risks)
    write_evidence(book)
    write_quotes(book)
    write_fiscal_years(book)
    budget.write_budget(book, cases)
    for key, (topic, tables) in topics.items():
        _write_topic(book.pages[key], topic, tables)
    write_guide(book, {key: topic.note or topic.title for key, (topic, _) in topics.items()})
    summary.write_answer(ChecksSheet(book).write(repeated))
    carry_scenario(book)
    for key, page in book.pages.items():
        # Protection would keep an option's workings from opening. Checks watches those sheets.
        if key not in book.model.options:
            page.protect()
    return book.finished()


def _write_topic(page: SheetWriter, topic: Topic, tables: list[Table]) -> None:
    columns = max(3, *(len(table.columns) for table in tables))
    widths = [30, *[page.book.amount_width + 3] * columns]
    if columns > _MOST_ROOMY:
        widths = [14, *[page.book.figure_width] * columns]
    note = topic.note
    if not topic.is_live:
        note, widths[-1] = f"{note} {_AS_EXPORTED}", _ROOM_FOR_WORDS
    out = Tables(page, topic.title, note, widths)
    for table in tables:
        if table.title:
            out.section(table.title)
        if table.note:
            out.paragraph(table.note)
        # Words in the last column take the rest of the width.
        rest = columns + 1 - len(table.columns) if table.cells(0)[-1].words else 1
        out.table(table, *[1] * len(table.columns), rest)
    out.break_pages(portrait=not topic.is_live and columns < _MOST_UPRIGHT)
