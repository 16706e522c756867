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
from tcogui.report.risk.middle_case import likely_saving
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
_DAY = styles.INDENTED | {"num_format": "d mmmm yyyy"}


def write_decision(book: Book, sentence: Live, risks: RiskFindings) -> None:
    page, record = book.pages[DECISION], book.scenario.record
    out = Tables(
        page,
        "Decision record",
        f"As of the export, on {display.day(book.exported_on)}. Only the recommendation at the top "
        "follows the inputs. What you write in the pale cells can be read back into tcogui.",
        _WIDTHS,
    )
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
        NO_GATES if chosen and not gates_of(book.scenario, chosen.id) else "No condition is open."
    )
    spread = likely_saving(book.results, risks.simulation, chosen)
    facts: dict[str, Cell | str] = {
        "Title": book.scenario.title or "Cost comparison",
        "Author": record.author or "not stated",
        "Status": STATUSES[record.status],
        "Decision": Cell(decision_sentence(book.results, risks.simulation), styles.BOLD),
        "How sure": Cell(
            risks.how_sure, styles.CAUTION if risks.standing.in_doubt else styles.PLAIN
        ),
        **({"Rests on": risks.grounds.sentence} if risks.grounds.sentence else {}),
        **({"Likely result": spread} if spread else {}),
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
    _write_comments(book, out)
    _write_approvers(book, out)
    _write_gates(book, out)
    _write_porting(book, out)
    out.break_pages(portrait=True)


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
    approvers = book.scenario.record.approvers
    rows = {
        row_id: (
            name_of(book.scenario, "record.approvers", row_id),
            row.role,
            display.day_text(row.signed),
        )
        for row_id, row in approvers.items()
    }
    # No id begins with a +, so read-back knows a row for somebody new.
    rows |= {f"+{spare}": ("", "", "") for spare in range(1 if approvers else 2)}
    for row_id, (name, role, signed) in rows.items():
        key = f"record.approvers.{row_id}"
        out.line(
            Cell(name, key=f"{key}.name"),
            Cell(role, key=f"{key}.role"),
            Cell(signed, _DAY, f"{key}.signed"),
            Cell("", styles.TO_FILL_IN),
            least=_ROOM_TO_SIGN,
        )


def _write_comments(book: Book, out: Tables) -> None:
    out.section("Reviewers' comments")
    for comment in filter(str.strip, book.scenario.record.comments.splitlines()):
        out.paragraph(comment, styles.CAUTION)
    for _ in range(2):
        out.paragraph("", styles.TO_FILL_IN, least=_ROOM_TO_SIGN)


def _write_gates(book: Book, out: Tables) -> None:
    top = out.row + 1
    for option in book.results.options:
        if states := gates_of(book.scenario, option.id):
            out.section(f"Conditions: {option.name}")
            out.header(dict.fromkeys(("Condition", "Status", "Owner", "Date", "Evidence"), 1))
        for state in states:
            gate = state.gate
            status = Cell(GATE_STATUSES[gate.status], key=f"{state.key}.status")
            out.line(
                state.name,
                status,
                Cell(gate.owner, key=f"{state.key}.owner"),
                Cell(display.day_text(gate.date), _DAY, f"{state.key}.date"),
                Cell(gate.evidence, key=f"{state.key}.evidence"),
            )
            choices = {"validate": "list", "source": list(GATE_STATUSES.values())}
            out.page.sheet.data_validation(out.row, 1, out.row, 1, choices)
    for result, look in _GATE_LOOKS.items():
        condition = f'$B{top + 1}="{GATE_STATUSES[result]}"'
        out.page.colour_when((top, 1, max(top, out.row), 1), condition, look)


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
