"""The memo after page one. To add a section, write a function like these and list it at the end."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of
from tcogui.analysis.decision.porting import porting_risk
from tcogui.analysis.warnings.mismatches import invoice_agreement
from tcogui.report import facts
from tcogui.report.brief import budget, doubts, figures, options, saving, signing
from tcogui.report.brief.blocks import Block, Kind, Text, bullets, caption, heading, note, paragraph
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.grids import grid, in_scale, listing
from tcogui.report.tables.registry import Output, added_to
from tcogui.report.tables.rounds import round_tables, rounds_note
from tcogui.report.tables.table import Cell, Table
from tcogui.report.terms import NO_GATES
from tcogui.scenario.records.option import GATE_STATUSES
from tcogui.text import display

Blocks = Sequence[Block]
_CONDITION_COLUMNS = ("Condition", "Passes when", "Status", "Owner", "Due")


def appendix(found: Findings) -> list[Block]:
    blocks: list[Block] = [Text("Appendix", Kind.TITLE)]
    sections = ((title, section(found)) for title, section in _SECTIONS.items())
    for number, (title, content) in enumerate((each for each in sections if each[1]), 1):
        blocks += [heading(f"{number}. {title}"), *content]
    return blocks


def _under(title: str, blocks: Blocks) -> Blocks:
    return [caption(title), *blocks] if blocks else []


def _reasons(found: Findings) -> Blocks:
    """A rejection is listed only with a reason beyond cost, which the comparison has."""
    rejected = [
        [each.option.name, f"{each.because} {each.comment}"]
        for each in choice.rejected_options(found.results)
        if each.comment.strip()
        or each.saving_given_up
        or not found.results.is_eligible(each.option)
    ]
    return [
        *(Text(line) for line in found.scenario.record.reasons.splitlines() if line.strip()),
        *listing(["Rejected, other than on cost alone", "Why"], rejected),
    ]


def _comparison(found: Findings) -> Blocks:
    bridge = saving.bridge_chart(found)
    return [
        *grid(options.costs(found, found.options, options.COSTS)),
        *note(
            "NPV is the net present value of an option's costs, so lower is better. The baseline "
            f"is “{found.baseline.name}”. Both totals count what is still owned or owed at the horizon.",
        ),
        *options.commitments(found),
        *(_under(bridge[0], [bridge[1]]) if bridge else []),
        *note(saving.one_offs_in_full(found)),
        *options.cumulative_charts(found),
    ]


def _deal(found: Findings) -> Blocks:
    if (chosen := found.chosen) is None:
        return []
    conditions = [
        [
            state.name,
            state.standard.passes_when if state.standard else "",
            GATE_STATUSES[state.gate.status],
            state.gate.owner or "No owner",
            display.day_text(state.gate.date),
        ]
        for state in gates_of(found.scenario, chosen.id)
    ]
    risk = porting_risk(found.scenario, chosen.id)
    porting = [f"{risk.level}.", *risk.reasons] if risk.has_porting else []
    return [
        caption(f"“{chosen.name}”"),
        *bullets(signing.steps(found, chosen)),
        *paragraph(*signing.dates(found, chosen), lead="Dates:"),
        *paragraph(*signing.if_the_supplier_fails(found), lead="If the supplier fails:"),
        *paragraph(*porting, lead="Porting risk:"),
        *(_under("Conditions", listing(_CONDITION_COLUMNS, conditions)) or note(NO_GATES)),
    ]


def _risk(found: Findings) -> Blocks:
    return [*options.spread(found), *figures.limits(found), *options.what_ifs(found)]


def _suppliers(found: Findings) -> Blocks:
    """Prices that were offered are not forecasts, so they keep every digit."""
    rounds: list[Block] = []
    for table in round_tables(found.results):
        rounds += _under(table.title, [*grid(table, exact=True), *paragraph(table.note)])
    limits = _under("Walk-away prices", bullets(found.risks.walk_away))
    return [*limits, *rounds, *note(rounds_note(found.results) if rounds else "")]


def _added(found: Findings) -> Blocks:
    blocks: list[Block] = []
    for topic in added_to(Output.MEMO).values():
        tables = list(topic.tables(found.results))
        for table in tables:
            blocks += _under(
                topic.heading(table), [*grid(_as_compared(found, table)), *paragraph(table.note)]
            )
        blocks += note(topic.note) if tables else []
    return blocks


def _as_compared(found: Findings, table: Table) -> Table:
    """An NPV of cost has the comparison's digits, or a small gain from borrowing would vanish."""

    def cell(row: int, column: int) -> Cell:
        is_npv = table.columns[column].id in ("present_cost", "in_cash")
        return in_scale(table.cell(row, column), found.scale) if is_npv else table.cell(row, column)

    return replace(table, cell=cell)


def _assumptions(found: Findings) -> Blocks:
    results, scenario = found.results, found.scenario
    today = list(facts.fleets(results))
    today += [invoice_agreement(results)] if scenario.record.last_invoice else []
    speeds = [each.in_words(scenario) for each in unequal_speeds(scenario)]
    speeds += [] if scenario.tests else ["No speed is backed by a test record."]
    return [
        *_under("Today's fleet", bullets(today)),
        *_under(
            "Demand and speeds", bullets([*facts.workloads(results, found.subject.id), *speeds])
        ),
        *_under("The figures that the answer rests on", figures.relied_on(found)),
        *_under("Every other assumption", figures.other_assumptions(found)),
        *note("The workbook has every input and its source."),
    ]


def _comments(found: Findings) -> Blocks:
    return bullets([*filter(str.strip, found.scenario.record.comments.splitlines())])


def _checks(found: Findings) -> Blocks:
    said = [*choice.caveats(found.results), *doubts.warnings_in_words(doubts.warnings(found))]
    return bullets(said)


_SECTIONS: dict[str, Callable[[Findings], Blocks]] = {
    "Reasons": _reasons,
    "The options compared": _comparison,
    "The deal and its conditions": _deal,
    "Budget": budget.in_full,
    "Risk": _risk,
    "Negotiation": _suppliers,
    "More on the options": _added,
    "Assumptions": _assumptions,
    "Points to check": _checks,
    "Reviewers' comments": _comments,
    "More approvers": signing.further_signatures,
}
