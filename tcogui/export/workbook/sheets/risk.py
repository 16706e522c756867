"""The Risk sheet. Nothing on it is a formula, and it says so."""

from tcogui.analysis.simulation.result import SimulationResult, risk_sentence
from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome, as_it_stands, what_if_outcomes
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Cell, Tables, evenly
from tcogui.formula import Style
from tcogui.report.risk.findings import RiskFindings
from tcogui.report.risk.measures import MEASURES, Measure

RISK = "Risk"
_COLUMNS, _MOST_LISTED = 7, 12
# After so many rows, the what-ifs no longer fit on the first printed page.
_ROWS_BEFORE_WHAT_IFS = 18


def write_risk(book: Book, findings: RiskFindings) -> None:
    out = Tables(
        book.pages[RISK],
        RISK,
        f"{findings.method} These figures do not follow changes made on Inputs.",
        [38, *[max(17, book.amount_width)] * _COLUMNS],
    )
    if findings.simulation is not None:
        out.section("How likely, as of the export")
        out.paragraph(risk_sentence(book.results, findings.simulation), styles.BOLD)
        for measures in (MEASURES[:6], MEASURES[6:]):
            out.gap()
            _write_measures(out, findings.simulation, measures)
    for title, sentences in (
        ("What would reverse it", findings.switching),
        ("Walk-away prices", findings.walk_away),
    ):
        if sentences:
            out.section(f"{title}, as of the export")
        for sentence in sentences[: 2 * _MOST_LISTED]:
            out.paragraph(sentence)
    _write_what_ifs(out)
    if findings.worths is not None:
        out.section("What it is worth to find out, as of the export")
        out.paragraph(findings.worth(book.results))
        out.columns(4, 1)
        for worth in findings.worths.each[:_MOST_LISTED]:
            if worth.value >= 1:
                out.line(worth.label, Cell(worth.value, styles.money(book.model.currency)))


def _write_measures(
    out: Tables, simulation: SimulationResult, measures: tuple[Measure, ...]
) -> None:
    results = out.page.book.results
    looks = {
        Style.MONEY: styles.money(results.model.currency),
        Style.PERCENT: styles.RIGHT | {"num_format": "0.0%"},
    }
    out.header({"Option simulated": 1, **{measure.heading: 1 for measure in measures}}, 1)
    for option in results.options:
        found, cells = simulation.options[option.id], []
        for measure in measures:
            value = measure.of(found)
            if value is None or measure.style not in looks:
                cells.append(Cell(measure.text(results, found), styles.FLUSH_RIGHT))
            else:
                cells.append(Cell(value, looks[measure.style]))
        out.line(option.name, *cells)


def _write_what_ifs(out: Tables) -> None:
    results = out.page.book.results
    if out.row > _ROWS_BEFORE_WHAT_IFS:
        out.page.sheet.set_h_pagebreaks([out.row + 1])
    out.section("What if, as of the export")
    outcomes = what_if_outcomes(results)
    _write_costs(out, [as_it_stands(results), *(each for each in outcomes if each.costs)])
    out.header({"What if": 1, "What changes": 5, "Cheapest option": 2})
    for outcome in outcomes:
        winner = results.model.options.get(outcome.winner or "")
        out.line(outcome.name, outcome.description, winner.name if winner else outcome.verdict)


def _write_costs(out: Tables, outcomes: list[WhatIfOutcome]) -> None:
    """Every option's, in as many tables as the page's width calls for."""
    results = out.page.book.results
    money = styles.money(results.model.currency)

    def cost(outcome: WhatIfOutcome, option: str) -> Cell:
        if option in outcome.not_eligible:
            return Cell("Not eligible", styles.MUTED | styles.FLUSH_RIGHT)
        cheapest = styles.GOOD | styles.BOLD if option == outcome.winner else styles.PLAIN
        return Cell(outcome.costs[option], money | cheapest)

    for options in evenly(results.options, _COLUMNS):
        out.columns(*[1] * (len(options) + 1))
        out.line(
            Cell("Present cost; the cheapest in bold", styles.HEADER),
            *(Cell(option.name, styles.HEADER | styles.FLUSH_RIGHT) for option in options),
        )
        for outcome in outcomes:
            out.line(outcome.name, *(cost(outcome, option.id) for option in options))
        out.gap()
