"""The live Excel workbook.

To add a sheet, name it in `_BEFORE_OPTIONS` or `_AFTER_OPTIONS`, call its writer in
`workbook_bytes`, and describe it in the guide. `SheetWriter.live` refers to any line or input from there.
"""

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.carried import carry_scenario
from tcogui.export.workbook.names import printable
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
from tcogui.export.workbook.sheets.summary import SUMMARY, write_summary
from tcogui.model.results import Results
from tcogui.model.sheet import SHARED_SHEET, SUMMARY_SHEET
from tcogui.report.risk.findings import find_risks

# The key in `Book.pages`, and the name on the tab. No key is a valid id, so no option has it.
_BEFORE_OPTIONS = {
    **{name: name for name in (SUMMARY, DECISION, RISK, EVIDENCE, QUOTES, FISCAL_YEARS, INPUTS)},
    SHARED_SHEET: "Shared",
}
_AFTER_OPTIONS = {SUMMARY_SHEET: "Ranking", CHECKS: CHECKS, GUIDE: GUIDE}


def workbook_bytes(results: Results, simulation: SimulationResult | None = None) -> bytes:
    book, risks = Book(results), find_risks(results, simulation)
    book.workbook.set_properties({"title": printable(results.scenario.title)[:255]})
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
    write_summary(book, ranking, ChecksSheet(book).write())
    write_decision(book, ranking.sentence, risks)
    write_risk(book, risks)
    write_evidence(book)
    write_quotes(book)
    write_fiscal_years(book)
    write_guide(book)
    carry_scenario(book)
    return book.finished()
