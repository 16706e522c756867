"""The memo after page one. To add a section, write a function like these and list it at the end."""

from collections.abc import Callable, Sequence

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of
from tcogui.analysis.decision.porting import porting_risk
from tcogui.analysis.warnings.mismatches import invoice_agreement
from tcogui.report import facts
from tcogui.report.brief import budget, doubts, options, saving, signing
from tcogui.report.brief.blocks import Block, Kind, Text, bullets, caption, heading, note, paragraph
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.grids import grid, listing
from tcogui.report.tables.registry import Output, added_to
from tcogui.report.tables.rounds import ROUNDS_NOTE, round_tables
from tcogui.report.terms import NO_GATES
from tcogui.scenario.records.option import GATE_STATUSES
from tcogui.text import display

Blocks = Sequence[Block]
_LIMITS = 8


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
        *options.cumulative_chart(found),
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
        *(
            listing(["Condition", "Passes when", "Status", "Owner", "Due"], conditions)
            or note(NO_GATES)
        ),
    ]


def _risk(found: Findings) -> Blocks:
    limits = doubts.weightiest_limits(found)
    shown = limits[:_LIMITS]
    further = f"These matter most. The workbook has all {len(limits)}." * (len(limits) > _LIMITS)
    return [
        *options.spread(found),
        *_under("How far each figure can move, alone", bullets([each.sentence for each in shown])),
        *note(further),
        *options.what_ifs(found),
    ]


def _suppliers(found: Findings) -> Blocks:
    """Prices that were offered are not forecasts, so they keep every digit."""
    rounds: list[Block] = []
    for table in round_tables(found.results):
        rounds += _under(table.title, [*grid(table, exact=True), *paragraph(table.note)])
    limits = _under("Walk-away prices", bullets(found.risks.walk_away))
    return [*limits, *rounds, *note(ROUNDS_NOTE * bool(rounds))]


def _added(found: Findings) -> Blocks:
    blocks: list[Block] = []
    for topic in added_to(Output.MEMO).values():
        tables = list(topic.tables(found.results))
        for table in tables:
            blocks += _under(topic.heading(table), [*grid(table), *paragraph(table.note)])
        blocks += note(topic.note) if tables else []
    return blocks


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
        *_under("The figures that the answer rests on", doubts.figure_table(found)),
    ]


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
    "More approvers": signing.further_signatures,
}
