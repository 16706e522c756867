"""The memo as bytes. report/brief has what it says; pdf.py and word.py lay that out."""

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.model.results import Results
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.memo import memo_of


def memo_bytes(results: Results, simulation: SimulationResult | None = None) -> bytes:
    from tcogui.export.memo.pdf import as_pdf

    return as_pdf(memo_of(Findings(results, simulation)))


def word_memo_bytes(results: Results, simulation: SimulationResult | None = None) -> bytes:
    from tcogui.export.memo.word import as_word

    return as_word(memo_of(Findings(results, simulation)))
