"""The memo's first page, which has to be enough to decide on."""

from dataclasses import dataclass, replace

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.deadline import (
    commitment_text,
    date_sentences,
    decide_by,
    first_to_lapse,
)
from tcogui.analysis.warnings.mismatches import invoice_agreement
from tcogui.export.memo import blocks
from tcogui.export.memo.blocks import NOTE, SMALL, MemoBlock, Type, heading, paragraph, table
from tcogui.export.memo.context import Memo, Room, Section
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report import facts
from tcogui.report.recommendation import recommendation
from tcogui.report.risk.middle_case import middle_case, outliers
from tcogui.report.tables.comparison import DATED, worth_comparing
from tcogui.report.tables.comparison import comparison as compare
from tcogui.report.tables.table import Cell
from tcogui.scenario.records.decision import STATUSES
from tcogui.text import display

SWITCHING_SHOWN = 2
_DOUBTS_NAMED = 3
# With their widths.
_COMPARED = {"marks": 13.5, "present_cost": 8, "saving": 8.5, "committed_first": 10.5}
_COMPARED |= {"committed": 10.5, "cash_at_signing": 7.5, **dict.fromkeys(DATED, 9)}
_COMPARED |= {"owed_after_horizon": 8}
_ROOMS = (
    Room(rows=8, lines=4, prose=6),
    Room(rows=6, lines=3, prose=4),
    Room(rows=4, lines=2, prose=4, name=50),
    Room(rows=3, lines=2, prose=3, name=40),
)
_LAST_ROOM = Room(rows=2, lines=1, prose=2, name=24)


@dataclass(frozen=True)
class Front:
    blocks: list[MemoBlock]
    # Those that it cuts short or leaves out, for the next page to give.
    unfinished: list[Section]


def front_page(memo: Memo, height: float) -> Front:
    """Lists are shortened first; then whole sections go to the next page."""
    attempts: list[tuple[Room, tuple[Section, ...]]] = [
        *((room, ()) for room in _ROOMS),
        *((_ROOMS[-1], _MOVABLE[:count]) for count in range(1, len(_MOVABLE) + 1)),
        (_LAST_ROOM, _MOVABLE),
    ]
    for room, moved in attempts:
        parts = {section: section(memo, room) for section in _SECTIONS if section not in moved}
        page = [block for part in parts.values() for block in part]
        if sum(block.height for block in page) <= height:
            cut = [s for s, part in parts.items() if any(block.cut for block in part)]
            return Front(page, [s for s in _SECTIONS if s in _CONTINUED and s in (*moved, *cut)])
    raise AssertionError("The last room must bound every section.")


def title_of(results: Results) -> str:
    return results.scenario.title.strip() or "Decision memo"


def _title(memo: Memo, room: Room) -> list[MemoBlock]:
    record, calendar = memo.scenario.record, memo.results.model.calendar
    about = [
        f"Status: {STATUSES[record.status]}",
        f"{calendar.label(1)} to {calendar.label(calendar.horizon)}",
        f"Discount rate {display.percent(memo.scenario.finance.discount_rate, 2)}",
        record.review_date and f"Review on {display.day_text(record.review_date)}",
        record.author and f"Prepared by {record.author}",
    ]
    return [
        paragraph(title_of(memo.results), min(2, room.lines), Type(30, bold=True)),
        paragraph(" · ".join(filter(None, about)), 2, Type(16, colour=blocks.MUTED)),
        blocks.space(10),
    ]


def _decision(memo: Memo, room: Room) -> list[MemoBlock]:
    results, chosen, simulation = memo.results, memo.chosen, memo.risks.simulation
    entered = f"As entered, {recommendation(results)} " * memo.risks.standing.in_doubt
    beside = f"{entered}{memo.risks.grounds.sentence}".strip()
    fill = blocks.CAUTION if memo.risks.standing.in_doubt else ""
    spread = middle_case(results, simulation, chosen)
    unlikely = blocks.CAUTION if outliers(results, simulation, chosen) else ""
    decided = choice.decision_sentence(results, simulation)
    room = replace(room, prose=max(5, room.prose))
    return [
        room.sentence(f"Decision: {decided}", Type(21, bold=True)),
        room.sentence(f"Recommendation: {memo.risks.verdict}", fill=fill),
        *([room.sentence(beside, SMALL)] if beside else []),
        *([_headlines(memo, chosen)] if chosen else []),
        *([room.sentence(spread, SMALL, unlikely)] if spread else []),
    ]


def _headlines(memo: Memo, chosen: OptionLines) -> MemoBlock:
    number, deadline = memo.results.number, decide_by(memo.results, chosen)
    saving = number(chosen.saving.present) if chosen.saving else 0
    when = ("Decide by", display.day(deadline.day) if deadline else "No deadline")
    if first := first_to_lapse(memo.results, chosen):
        when = ("First deadline", display.day(first[1].day))
    return blocks.tiles(
        [
            ("Present cost", memo.short(number(chosen.totals.present_cost))),
            (
                "Cost above the baseline" if saving < 0 else "Saving on the baseline",
                memo.short(abs(saving)) if chosen.saving else "It is the baseline",
            ),
            ("Total committed", memo.short(number(chosen.lock_in.committed))),
            when,
        ]
    )


def _cautions(memo: Memo, room: Room) -> list[MemoBlock]:
    results, said = memo.results, choice.caveats(memo.results)
    if memo.chosen and choice.against_recommendation(results):
        said = [f"On the recommendation: {text}" for text in said]
        if conditions := choice.conditions(results, memo.chosen):
            said.insert(0, f"On the decision: {conditions}")
    return [room.sentence(text, SMALL, blocks.CAUTION) for text in said]


def _warnings(memo: Memo, room: Room) -> list[MemoBlock]:
    shown = memo.warnings[: room.lines]
    return [
        *(room.sentence(f"Warning: {text}", SMALL, blocks.CAUTION) for text in shown),
        *blocks.left_out(len(memo.warnings) - len(shown)),
    ]


def _dates(memo: Memo, room: Room) -> list[MemoBlock]:
    if memo.chosen is None:
        return []
    dates = date_sentences(memo.results, memo.chosen, in_full=True)
    return room.entry("Dates", dates, max(3, room.rows))


def _plan(memo: Memo, room: Room) -> list[MemoBlock]:
    if memo.chosen is None:
        return []
    deals = facts.deals(memo.results, memo.chosen)
    rest = facts.plan(memo.results, memo.chosen, has_deals=bool(deals))
    return room.entry("What we do", [*deals, *filter(None, [rest])], room.lines + 1)


def _commitment(memo: Memo, room: Room) -> list[MemoBlock]:
    said = [commitment_text(memo.results, memo.chosen)] if memo.chosen else []
    return replace(room, prose=max(4, room.prose)).entry("Commitment", said, 1)


def _assumptions(memo: Memo, room: Room) -> list[MemoBlock]:
    results, option = memo.results, memo.chosen or memo.baseline
    invoice = [invoice_agreement(results)] if memo.scenario.record.last_invoice else []
    return [
        *room.entry("Today's fleet", list(facts.fleets(results)), room.lines),
        *room.entry("Invoice", invoice, 1),
        *room.entry("Work assumed", list(facts.workloads(memo.results, option.id)), room.lines),
    ]


def _reversal(memo: Memo, room: Room) -> list[MemoBlock]:
    said = memo.risks.switching[:SWITCHING_SHOWN]
    if names := [each.name for each in memo.unconfirmed if each.could_reverse]:
        more = f"; and {len(names) - _DOUBTS_NAMED} more" if len(names) > _DOUBTS_NAMED else ""
        said.append(f"Unconfirmed, and could reverse it: {'; '.join(names[:_DOUBTS_NAMED])}{more}.")
    return room.entry("What would reverse it", said, len(said))


def _reasons(memo: Memo, room: Room) -> list[MemoBlock]:
    reasons = memo.scenario.record.reasons.strip()
    return replace(room, prose=2 * room.prose).entry("Reasons", [reasons] if reasons else [], 1)


def comparison(memo: Memo, room: Room) -> list[MemoBlock]:
    results, number = memo.results, memo.results.number
    kept = memo.options[: max(3, room.rows)]
    shown = sorted(kept, key=lambda o: (not results.is_eligible(o), number(o.totals.present_cost)))

    widths = {key: _COMPARED[key] for key in worth_comparing(results, shown, _COMPARED)}
    compared = compare(results, shown).pick(*widths)
    # Here bold marks the chosen option, which need not be the recommended one.
    rows = [
        replace(row, bold=o is memo.chosen) for row, o in zip(compared.rows, shown, strict=True)
    ]

    def cell(row: int, column: int) -> Cell:
        own, key = replace(compared.cell(row, column), bold=False), compared.columns[column].id
        if key == "saving" and not shown[row].saving:
            return Cell()  # Its mark says that it is the baseline.
        return replace(own, text=own.text.replace(", ", "\n")) if key in DATED else own

    marked = replace(compared, rows=rows, cell=cell)
    return [
        heading("The options compared"),
        *table(
            marked, [100 - sum(widths.values()), *widths.values()], len(rows), max(2, room.lines), 3
        ),
        *blocks.left_out(len(memo.options) - len(kept)),
    ]


def _terms(memo: Memo, room: Room) -> list[MemoBlock]:
    said = [
        "Committed first is the first new deal on each offer.",
        "An open gate is a test, such as a pilot, that an option has yet to pass.",
        "Overhang is what contract months after the horizon cost above their worth.",
    ]
    if memo.risks.simulation:
        said.append("An outcome reruns the comparison with uncertain figures picked at random.")
        said.append("Eight outcomes in ten lie between the low and the high.")
    return [blocks.space(6), paragraph(" ".join(said), 4, NOTE)]


_SECTIONS: tuple[Section, ...] = (
    _title,
    _decision,
    _cautions,
    _warnings,
    _dates,
    _plan,
    _commitment,
    _assumptions,
    _reversal,
    _reasons,
    comparison,
    _terms,
)
# In the order in which they give way.
_MOVABLE: tuple[Section, ...] = (comparison, _reasons, _assumptions)
_CONTINUED: tuple[Section, ...] = (*_MOVABLE, _warnings, _dates, _plan)
