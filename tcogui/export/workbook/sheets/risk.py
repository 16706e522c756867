"""The Risk sheet. Nothing on it is a formula, and it says so."""

from dataclasses import replace

from tcogui.analysis.what_ifs.outcomes import as_it_stands, what_if_outcomes
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.report.risk.findings import RiskFindings
from tcogui.report.tables.comparison import in_rank_order
from tcogui.report.tables.simulation import simulated
from tcogui.report.tables.what_ifs import what_if_costs, what_if_results

RISK = "Risk"
_COLUMNS, _MOST_LISTED = 7, 12


def write_risk(book: Book, findings: RiskFindings) -> None:
    out = Tables(
        book.pages[RISK],
        RISK,
        f"{findings.method} These figures do not follow changes made on Inputs.",
        [38, *[max(17, book.amount_width)] * _COLUMNS],
    )
    if findings.simulation is not None:
        out.section("How likely, as of the export")
        out.paragraph(findings.verdict, styles.BOLD)
        table = simulated(book.results, findings.simulation, in_rank_order(book.results))
        for places in (range(6), range(6, len(table.columns))):
            out.gap()
            out.table(replace(table.turned().with_rows(places).turned(), corner="Option simulated"))
    for title, sentences in (
        ("What to find out first", [each.sentence for each in findings.grounds.to_find_out]),
        ("What would reverse it", findings.switching),
        ("Walk-away prices", findings.walk_away),
    ):
        if sentences:
            out.section(f"{title}, as of the export")
        for sentence in sentences:
            out.paragraph(sentence)
    _write_what_ifs(out)
    if findings.worths is not None:
        out.section("What it is worth to find out, as of the export")
        out.paragraph(findings.worth(book.results))
        out.columns(4, 1)
        for worth in findings.worths.each[:_MOST_LISTED]:
            if worth.value >= 1:
                out.line(worth.label, Cell(worth.value, styles.money(book.model.currency)))
    out.break_pages()


def _write_what_ifs(out: Tables) -> None:
    results = out.page.book.results
    out.section("What if, as of the export")
    outcomes = results.once(what_if_outcomes)
    costed = [as_it_stands(results), *(each for each in outcomes if each.costs)]
    for part in what_if_costs(results, costed, in_rank_order(results)).split(_COLUMNS):
        out.table(replace(part, corner="NPV of cost; the cheapest in bold"))
        out.gap()
    said = what_if_results(results, outcomes, results.model.baseline)
    out.table(said.pick("description", "winner_or_why_not"), 1, 5, 2)
