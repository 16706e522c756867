"""The Decision sheet: what was chosen and why, what is still open, and who signs."""

from tcogui.analysis.decision.choice import (
    caveats,
    chosen_option,
    conditions,
    decision_sentence,
    rejected_options,
)
from tcogui.analysis.decision.gates import gates_of
from tcogui.analysis.decision.porting import leaning, porting_risk
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.live import Live, choose, equals
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.report.risk.findings import RiskFindings
from tcogui.report.risk.middle_case import middle_case
from tcogui.report.terms import NO_GATES
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.decision import STATUSES
from tcogui.scenario.records.option import GATE_STATUSES
from tcogui.text import display

DECISION = "Decision"
_WIDTHS = (26, 16, 20, 20, 38)
_STANDS = "The recommended option is the same as at the export."
_OVERTAKEN = (
    "The recommended option has changed since the export. The record below was made before that: "
    "review it before anyone signs."
)
_GATE_LOOKS = {"open": styles.CAUTION, "pass": styles.GOOD, "fail": styles.BAD}
_ROOM_TO_SIGN = 36


def write_decision(book: Book, sentence: Live, risks: RiskFindings) -> None:
    page, record = book.pages[DECISION], book.scenario.record
    out = Tables(
        page,
        "Decision record",
        f"As of the export, on {display.day(book.exported_on)}. Only the recommendation at the top "
        "follows the inputs.",
        _WIDTHS,
    )
    page.sheet.set_portrait()
    out.section("The recommendation now, from the inputs in this workbook")
    out.paragraph(sentence)
    # Room for whichever two options the sentence may come to name.
    longest = max(len(option.name) for option in book.results.options)
    page.fit_height(out.row, ("n" * (2 * longest + 120), sum(_WIDTHS)))
    place = page.live(book.model.recommended)
    out.paragraph(choose(equals(place, round(place.value)), _STANDS, _OVERTAKEN), styles.MUTED)
    page.sheet.set_row(out.row, 32)
    out.colour_when(f'{{}}<>"{_STANDS}"', styles.BAD | styles.BOLD)

    out.section("The decision, as of the export")
    out.columns(1, 4)
    chosen = chosen_option(book.results)
    none_open = (
        NO_GATES if chosen and not gates_of(book.scenario, chosen.id) else "No gate is open."
    )
    spread = middle_case(book.results, risks.simulation, chosen)
    facts: dict[str, Cell | str] = {
        "Title": book.scenario.title or "Cost comparison",
        "Author": record.author or "not stated",
        "Status": STATUSES[record.status],
        "Decision": Cell(decision_sentence(book.results, risks.simulation), styles.BOLD),
        "How sure": Cell(
            risks.how_sure, styles.CAUTION if risks.standing.in_doubt else styles.PLAIN
        ),
        **({"Rests on": risks.grounds.sentence} if risks.grounds.sentence else {}),
        **({"Likely cost": spread} if spread else {}),
        "Reasons": record.reasons or "not stated",
        "Conditions": (chosen and conditions(book.results, chosen)) or none_open,
        "Review on": display.day_text(record.review_date, "not set"),
    }
    for label, fact in facts.items():
        out.line(Cell(label, styles.MUTED), fact)
    for caveat in caveats(book.results):
        if caveat != facts["Conditions"]:
            out.line(Cell("On the recommendation", styles.MUTED), Cell(caveat, styles.CAUTION))
    _write_rejected(book, out)
    _write_approvers(book, out)
    _write_gates(book, out)
    _write_porting(book, out)


def _write_rejected(book: Book, out: Tables) -> None:
    rejected = rejected_options(book.results)
    cheaper = any(each.saving_given_up for each in rejected)
    if rejected:
        out.section("Options rejected, as of the export")
        out.header(
            {"Option": 1, "Saving given up": 1, "Why": 3} if cheaper else {"Option": 1, "Why": 4}
        )
    for each in rejected:
        saving = [Cell(each.saving_given_up, styles.money(book.model.currency))] if cheaper else []
        out.line(each.option.name, *saving, f"{each.because}\n{each.comment}".strip())


def _write_approvers(book: Book, out: Tables) -> None:
    out.section("Approval")
    out.header({"Approver": 1, "Role": 2, "Signed on": 1, "Signature": 1})
    rows = [
        (name_of(book.scenario, "record.approvers", row_id), row.role, display.day_text(row.signed))
        for row_id, row in book.scenario.record.approvers.items()
    ]
    for row in rows or [("", "", "")] * 2:
        out.line(*row, Cell("", {"bottom_color": styles.NAVY}), least=_ROOM_TO_SIGN)


def _write_gates(book: Book, out: Tables) -> None:
    for option in book.results.options:
        if states := gates_of(book.scenario, option.id):
            out.section(f"Gates: {option.name}")
            out.header(dict.fromkeys(("Gate", "Status", "Owner", "Date", "Evidence"), 1))
        for state in states:
            gate = state.gate
            status = Cell(GATE_STATUSES[gate.status], _GATE_LOOKS[gate.status])
            out.line(state.name, status, gate.owner, display.day_text(gate.date), gate.evidence)


def _write_porting(book: Book, out: Tables) -> None:
    out.section(
        "Porting risk: a judgement from the answers on software and team. It changes no cost"
    )
    out.header({"Option": 1, "Risk": 1, "Reasons": 3})
    for option in book.results.options:
        risk = porting_risk(book.scenario, option.id)
        out.line(option.name, risk.level, "\n".join(risk.reasons))
    if (lean := leaning(book.scenario.profile)).reasons:
        out.line("The software favours", lean.favours, "\n".join(lean.reasons))
