"""The memo's sections on what is still open, what was turned down, and who signs."""

from dataclasses import replace

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of, open_gates
from tcogui.analysis.decision.porting import porting_risk
from tcogui.export.memo import blocks
from tcogui.export.memo.blocks import NOTE, SMALL, MemoBlock, heading, paragraph, table
from tcogui.export.memo.context import Memo, Room
from tcogui.report.risk.findings import WITHIN_RANGES
from tcogui.report.tables.table import Cell, Heading, Table
from tcogui.report.terms import NO_GATES
from tcogui.scenario.keys import name_of
from tcogui.text import display


def _list(
    widths: dict[str, float], rows: list[list[str]], most: int, room: Room, figures_from: int = 9
) -> list[MemoBlock]:
    """A table of text, which only the memo has. Nothing, if it has no rows."""
    corner, *names = widths
    shown = Table(
        [Heading(row[0]) for row in rows],
        [Heading(name) for name in names],
        lambda row, at: Cell(rows[row][at + 1], words=at + 1 < figures_from),
        corner,
    )
    return table(shown, list(widths.values()), most, room.lines) if rows else []


def gates(memo: Memo, room: Room) -> list[MemoBlock]:
    if memo.chosen is None:
        return []
    rows = [
        [state.name, state.gate.owner or "No owner", display.day_text(state.gate.date, "No date")]
        for state in open_gates(memo.scenario, memo.chosen.id)
    ]
    found = [heading("Open gates of the chosen option")]
    if rows:
        found += _list({"Gate": 3, "Owner": 2, "Due": 1.2}, rows, room.rows, room)
    else:
        found.append(
            paragraph(
                "None is open." if gates_of(memo.scenario, memo.chosen.id) else NO_GATES, 1, SMALL
            )
        )
    if (risk := porting_risk(memo.scenario, memo.chosen.id)).has_porting:
        text = f"Porting risk: {risk.level.lower()}. {' '.join(risk.reasons)}"
        found.append(paragraph(text, room.prose, SMALL))
    return found


def evidence(memo: Memo, room: Room) -> list[MemoBlock]:
    flags = [each.in_words(memo.scenario) for each in unequal_speeds(memo.scenario)]
    if not flags:
        untested = "" if memo.scenario.tests else " No speed is backed by a test record."
        flags = [f"No comparison of speeds is flagged as unequal.{untested}"]
    shown = flags[: max(1, room.rows // 2)]
    return [
        heading("Evidence"),
        *(paragraph(flag, room.prose, SMALL) for flag in shown),
        *blocks.left_out(len(flags) - len(shown)),
    ]


def unconfirmed(memo: Memo, room: Room) -> list[MemoBlock]:
    rows = [
        [
            doubt.name,
            doubt.value,
            doubt.span,
            memo.short(round(doubt.swing, 2)) if doubt.span else "",
            "Yes" if doubt.could_reverse else "No" if doubt.span else "",
        ]
        for doubt in sorted(memo.unconfirmed, key=lambda doubt: not doubt.could_reverse)
    ]
    columns: dict[str, float] = {"Figure": 37, "Value": 19, "Range": 20}
    columns |= {"Moves the lead by": 11, "Reverses it in that range": 13}
    listed = _list(columns, rows, min(10, room.rows) + room.unconfirmed_inputs, room, 3)
    note = f"{WITHIN_RANGES} Of linked figures, the first one's value and range are shown."
    listed.insert(0, replace(paragraph(note, 2, NOTE), with_next=True))
    none = [paragraph("No figure is marked as unconfirmed.", 1, SMALL)]
    return [heading("Unconfirmed figures"), *(listed if rows else none)]


def rejected(memo: Memo, room: Room) -> list[MemoBlock]:
    """Only those with a reason beyond their cost, which the comparison has."""
    rows = [
        [each.option.name, f"{each.because} {each.comment}"]
        for each in choice.rejected_options(memo.results)
        if each.comment.strip() or each.saving_given_up or not memo.results.is_eligible(each.option)
    ]
    listed = _list({"Option": 1, "Why not": 2}, rows, room.rows, room)
    return [heading("Options rejected, other than on cost alone"), *listed] if rows else []


def approvers(memo: Memo, room: Room) -> list[MemoBlock]:
    rows = [
        [
            name_of(memo.scenario, "record.approvers", key),
            who.role,
            display.day_text(who.signed, "Not yet"),
        ]
        for key, who in memo.scenario.record.approvers.items()
    ]
    listed = _list({"Name": 3, "Role": 2, "Signed on": 1.2}, rows, max(4, room.rows), room)
    return [heading("Approvers"), *(listed if rows else [paragraph("None is named.", 1, SMALL)])]
