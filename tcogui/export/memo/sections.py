"""The memo after page 1. To add a section, write a function like these and list it in `SECTIONS`."""

from dataclasses import replace

from tcogui.analysis.decision.sellers import supplier_of
from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome, as_it_stands
from tcogui.export.memo import blocks, record
from tcogui.export.memo.blocks import NOTE, SMALL, MemoBlock, heading, paragraph, table
from tcogui.export.memo.charts import Bar, bridge_chart, cumulative_chart
from tcogui.export.memo.context import Memo, Room, Section
from tcogui.export.memo.front import SWITCHING_SHOWN
from tcogui.formula import ZERO
from tcogui.model.build import OptionLines
from tcogui.model.sheet import HALF_CENT
from tcogui.report.budget.periods import YEAR, spans
from tcogui.report.budget.statement import (
    BEFORE_TAX,
    budget,
    cases_compared,
    signs,
    without_empty_rows,
)
from tcogui.report.charts import CUMULATIVE_NOTE, bridge
from tcogui.report.palette import option_colour
from tcogui.report.tables.accounts import accounts, amounts_in_use, has_amounts, sums_in_words
from tcogui.report.tables.simulation import simulated
from tcogui.report.tables.table import Table, place_of_option
from tcogui.report.tables.what_ifs import what_if_costs, what_if_results

_MOST_LINES_CHARTED = _OPTIONS_ACROSS = 6
_COLUMNS_ACROSS = 8


def _cumulative(memo: Memo, room: Room) -> list[MemoBlock]:
    options = memo.options[:_MOST_LINES_CHARTED]
    note = CUMULATIVE_NOTE
    if len(options) < len(memo.options):
        note += f" {len(options)} of the {len(memo.options)} options are drawn."
    chart = cumulative_chart(memo.results, options)
    return [heading("Cumulative cost"), chart, paragraph(note, 2, NOTE)]


def _contender(memo: Memo) -> OptionLines | None:
    """The option to set against the baseline: the chosen one, or else its closest rival."""
    return next((option for option in memo.options if option.saving), None)


def _bridge(memo: Memo, room: Room) -> list[MemoBlock]:
    option, number = _contender(memo), memo.results.number
    if option is None or option.saving is None:
        return []

    def level(of: OptionLines) -> Bar:
        cost, place = number(of.totals.present_cost), place_of_option(memo.results, of.id)
        return Bar(of.name, memo.short(cost), cost, cost, option_colour(place), point=True)

    found, bars = bridge(memo.results, option), [level(memo.baseline)]
    for at, step in enumerate(found.steps):
        start, end = found.levels[at : at + 2]
        colour = blocks.BAD if end > start else blocks.GOOD
        bars.append(Bar(step.label, found.signed[at], start, end, colour, shaded=step.one_time))
    note = f"{found.note} Red (+) costs more; green (−) saves."
    note += " Shaded rows are one-time." * any(bar.shaded for bar in bars)
    rival = "" if option is memo.chosen else " to its closest rival"
    return [
        heading(f"Bridge from the baseline{rival}, in present cost"),
        bridge_chart([*bars, level(option)]),
        paragraph(note, 2, NOTE),
    ]


def _risk(memo: Memo, room: Room) -> list[MemoBlock]:
    risks, results = memo.risks, memo.results
    found, note = [heading("How sure it is, and the prices to negotiate")], risks.method
    if risks.simulation is not None:
        shown = simulated(results, risks.simulation, memo.options)
        shown = shown.pick("chance_cheapest", "p10", "p50", "p90")
        found += table(shown, [3, *[1.3] * 4], room.rows, room.lines)
        note = (
            f"One outcome in ten costs less than the low, and one in ten more than the high. {note}"
        )
    most = max(1, min(4, room.rows // 3))
    said = [*risks.switching[SWITCHING_SHOWN:most], *risks.walk_away[:most]]
    if risks.worths is not None:
        said.append(risks.worth(results))
    return [*found, *(room.sentence(text, SMALL) for text in said), paragraph(note, 3, NOTE)]


def _outcomes(memo: Memo) -> list[WhatIfOutcome]:
    # Those that change the winner are the last to be cut.
    return [as_it_stands(memo.results), *sorted(memo.what_ifs, key=lambda x: not x.winner_changes)]


def _what_if_costs(memo: Memo, room: Room) -> list[MemoBlock]:
    if not memo.what_ifs:
        return []
    outcomes, kept = _outcomes(memo), memo.options[: max(_OPTIONS_ACROSS, room.rows)]
    found = [heading("What if: present cost, with the cheapest in bold")]
    for part in what_if_costs(memo.results, outcomes, kept).split(_OPTIONS_ACROSS):
        count = len(part.columns)
        found += table(part, [28, *[72 / count] * count], room.rows, room.lines, header_lines=3)
    if len(kept) < len(memo.options):
        note = f"{len(kept)} of the {len(memo.options)} options are shown. The workbook has all."
        found.append(paragraph(note, 1, NOTE))
    return found


def _what_if_lock_in(memo: Memo, room: Room) -> list[MemoBlock]:
    if not memo.what_ifs:
        return []
    option = memo.chosen or memo.baseline
    shown = what_if_results(memo.results, _outcomes(memo), option)
    shown = shown.pick("winner", "lead", "committed", "unused")
    note = (
        f"The last two columns are for “{option.name}”. Unused is the idle share of contracts "
        "and owned chips, signed or new, within the horizon."
    )
    return [
        heading("What if: the lead, and what is locked in"),
        *table(shown, [34, 30, 12, 12, 12], room.rows, room.lines),
        replace(room, prose=2).sentence(note, NOTE),
    ]


def _fiscal_years(memo: Memo, room: Room) -> list[MemoBlock]:
    def years(of: OptionLines) -> Table:
        return accounts(memo.results, of, memo.appendix.years[of.id], with_total=False)

    option = memo.chosen or memo.baseline
    own = years(option)
    other = own.pick("prepaid_and_resale", "lenders").turned().where(has_amounts).turned()
    shown = own.pick("months", "opex", "capex").beside(other).beside(own.pick("cash", "expense"))
    if option is not memo.baseline:
        today = years(memo.baseline).pick("opex", "cash", "expense")
        named = [replace(c, text=f"Baseline {c.text.lower()}") for c in today.columns]
        shown = shown.beside(replace(today, columns=named))
    count = len(shown.columns) - 1
    used = own.pick(*amounts_in_use(memo.appendix)).turned().where(has_amounts).rows
    note = sums_in_words(["opex", *(each.id for each in used)])
    return [
        heading(f"By fiscal year: {option.name}"),
        *table(
            replace(shown, corner="Year"), [8, 20, *[72 / count] * count], max(6, room.rows), 1, 3
        ),
        paragraph(note, 4, NOTE),
    ]


def _budget(memo: Memo, room: Room) -> list[MemoBlock]:
    """Where the fiscal years do not say it all: there is debt, or what-ifs were chosen."""
    option = memo.chosen or memo.baseline
    if not memo.cases and memo.results.model.books[option.id].debt is ZERO:
        return []
    if memo.cases:
        tables = list(cases_compared(memo.results, option.id, memo.cases))[: max(1, room.rows // 2)]
    else:
        years = spans(memo.results.model.calendar, YEAR)
        tables = [without_empty_rows(budget(memo.results, option, years))]
    found = [heading(f"Budget: {option.name}")]
    for shown in tables:
        count = len(shown.columns)
        found += table(shown, [22, *[78 / count] * count], max(room.rows, 2), 2, header_lines=3)
    left_out = (f"{case.name}. {case.description}" for case in memo.cases if not case.results)
    return [*found, paragraph(" ".join([signs(None), BEFORE_TAX, *left_out]), 3, NOTE)]


def _supplier_failure(memo: Memo, room: Room) -> list[MemoBlock]:
    option, results = memo.chosen or memo.baseline, memo.results
    at_risk = [(results.number(each.prepaid_at_risk), each) for each in option.holdings]
    said = [
        f"Up to {memo.short(amount)} is prepaid to {supplier_of(memo.scenario, each.market.id)} "
        f"and not yet used, on “{each.name}”."
        for amount, each in sorted(at_risk, key=lambda pair: -pair[0])
        if amount >= HALF_CENT
    ] or ["No prepayment on a contract is at risk."]
    if any(deal.owned and deal.term_of_debt is ZERO for deal in option.deals):
        said[0] += " Hardware is paid for in the month before it enters service."
    return [blocks.space(6), *room.entry("If the supplier fails", said, room.lines)]


def _added(memo: Memo, room: Room) -> list[MemoBlock]:
    """However many there are, they share one section's room, so that the memo keeps its length."""
    found: list[MemoBlock] = []
    for title, note, shown in memo.added[: room.rows // 2]:
        found.append(heading(title))
        for part in shown.split(_COLUMNS_ACROSS):
            count = len(part.columns)
            found += table(part, [24, *[76 / count] * count], room.rows, room.lines)
        found += [paragraph(note, 2, NOTE)] if note else []
    return [*found, *blocks.left_out(len(memo.added[room.rows // 2 :]))]


SECTIONS: list[Section] = [
    _fiscal_years,
    _budget,
    _supplier_failure,
    _added,
    _cumulative,
    _bridge,
    _risk,
    _what_if_costs,
    _what_if_lock_in,
    record.gates,
    record.evidence,
    record.unconfirmed,
    record.rejected,
    record.approvers,
]
