"""The memo after page 1. To add a section, write a function like these and list it in `SECTIONS`."""

from dataclasses import replace

from tcogui.analysis.decision.questions import supplier_of
from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome, as_it_stands
from tcogui.export.memo import blocks, record
from tcogui.export.memo.blocks import NOTE, SMALL, MemoBlock, heading, paragraph, table
from tcogui.export.memo.charts import Bar, bridge_chart, cumulative_chart
from tcogui.export.memo.context import Memo, Room, Section
from tcogui.export.memo.front import SWITCHING_SHOWN
from tcogui.export.workbook.tables import evenly
from tcogui.model.build import OptionLines
from tcogui.model.sheet import HALF_CENT
from tcogui.model.verdict import recurring_name
from tcogui.report.palette import option_colour
from tcogui.report.risk.measures import MEASURES

_MOST_LINES_CHARTED = _OPTIONS_ACROSS = 6


def _cumulative(memo: Memo, room: Room) -> list[MemoBlock]:
    options = memo.options[:_MOST_LINES_CHARTED]
    note = "Undiscounted, and without residual value and overhang."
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
        cost, place = number(of.totals.present_cost), list(memo.scenario.options).index(of.id)
        return Bar(of.name, memo.short(cost), cost, cost, option_colour(place), point=True)

    bars, sums = [level(memo.baseline)], {True: 0.0, False: 0.0}
    for step in option.saving.bridge:
        if abs(change := number(step.change)) >= HALF_CENT:
            marked = step.one_time and "one-time" not in step.label
            name = f"{step.label} (one-time)" if marked else step.label
            sign, colour = ("+", blocks.BAD) if change > 0 else ("", blocks.GOOD)
            start = bars[-1].end
            bars.append(Bar(name, sign + memo.short(change), start, start + change, colour))
            sums[step.one_time] += change
    once, recurring = (
        f"costs {memo.short(total)} more"
        if total >= HALF_CENT
        else f"saves {memo.short(-total)}"
        if total <= -HALF_CENT
        else "no change"
        for total in sums.values()
    )
    rest = recurring_name(memo.results.model.baseline, option)
    note = f"One-time: {once}. {rest}: {recurring}. Red (+) costs more; green (−) saves."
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
        measures = [MEASURES[0], *MEASURES[2:5]]
        rows = [
            [option.name, *(m.text(results, risks.simulation.options[option.id]) for m in measures)]
            for option in memo.options
        ]
        columns = [("Option", 3.0), *((measure.heading, 1.3) for measure in measures)]
        found += table(columns, rows, room.rows, room.lines, amounts=range(1, 5))
        note = f"One draw in ten costs less than P10, half less than P50, and one in ten more than P90. {note}"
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
    for options in evenly(kept, _OPTIONS_ACROSS):
        rows = [
            [
                each.name,
                *(
                    "Not eligible" if o.id in each.not_eligible else memo.short(each.costs[o.id])
                    for o in options
                ),
            ]
            for each in outcomes
        ]
        bold = [
            (row, column)
            for row, each in enumerate(outcomes)
            for column, option in enumerate(options, 1)
            if option.id == each.winner
        ]
        columns = [("What if", 28), *((option.name, 72 / len(options)) for option in options)]
        amounts = range(1, len(columns))
        found += table(
            columns, rows, room.rows, room.lines, amounts=amounts, bold=bold, header_lines=3
        )
    if len(kept) < len(memo.options):
        note = f"{len(kept)} of the {len(memo.options)} options are shown. The workbook has all."
        found.append(paragraph(note, 1, NOTE))
    return found


def _what_if_lock_in(memo: Memo, room: Room) -> list[MemoBlock]:
    if not memo.what_ifs:
        return []
    option, options = memo.chosen or memo.baseline, memo.results.model.options
    rows = [
        [
            each.name,
            options[each.winner].name if each.winner else "No option is eligible",
            "" if each.lead is None else memo.short(each.lead),
            *(memo.short(of[option.id]) for of in (each.committed, each.unused)),
        ]
        for each in _outcomes(memo)
    ]
    amounts = ("Winner's lead", "Total committed", "Unused")
    columns = [("What if", 34), ("Winner", 30), *((name, 12) for name in amounts)]
    note = (
        f"The last two columns are for “{option.name}”. Unused is the idle share of contracts "
        "and owned chips, signed or new, within the horizon."
    )
    listed = table(columns, rows, room.rows, room.lines, amounts=range(2, 5))
    return [
        heading("What if: the lead, and what is locked in"),
        *listed,
        replace(room, prose=2).sentence(note, NOTE),
    ]


def _fiscal_years(memo: Memo, room: Room) -> list[MemoBlock]:
    option, appendix, results = memo.chosen or memo.baseline, memo.appendix, memo.results
    years, label = appendix.years[option.id], results.model.calendar.label

    def by_year(of: OptionLines, *names: str) -> list[float]:
        return [sum(results.number(y.amounts[n]) for n in names) for y in appendix.years[of.id]]

    other = by_year(option, "Prepaid, less used", "Resale")
    amounts = {
        "Opex": by_year(option, "Opex"),
        "Capex": by_year(option, "Capex"),
        **({"Prepaid, resale": other} if max(map(abs, other)) >= HALF_CENT else {}),
        "Cash": by_year(option, "Cash"),
        "Expense": by_year(option, "Expense"),
    }
    if option is not memo.baseline:
        for name in ("Opex", "Cash", "Expense"):
            amounts[f"Baseline {name.lower()}"] = by_year(memo.baseline, name)
    rows = [
        [str(y.period), f"{label(max(1, y.period.first))} to {label(y.period.last)}"]
        + [memo.short(column[at]) for column in amounts.values()]
        for at, y in enumerate(years)
    ]
    columns = [("Year", 8), ("Months", 20), *((name, 72 / len(amounts)) for name in amounts)]
    note = (
        "Opex is what hits EBITDA. Expense is opex plus depreciation. Contracts count as opex: "
        "whether one is a lease is for your accountants, and is not modelled."
    )
    return [
        heading(f"By fiscal year: {option.name}"),
        *table(columns, rows, max(6, room.rows), 1, amounts=range(2, len(columns))),
        paragraph(note, 2, NOTE),
    ]


def _supplier_failure(memo: Memo, room: Room) -> list[MemoBlock]:
    option, results = memo.chosen or memo.baseline, memo.results
    at_risk = [(results.number(each.prepaid_at_risk), each) for each in option.holdings]
    said = [
        f"Up to {memo.short(amount)} is prepaid to {supplier_of(memo.scenario, each.market.id)} "
        f"and not yet used, on “{each.name}”."
        for amount, each in sorted(at_risk, key=lambda pair: -pair[0])
        if amount >= HALF_CENT
    ] or ["No prepayment on a contract is at risk."]
    if any(deal.owned for deal in option.deals):
        said[0] += " Hardware is paid for in the month before it enters service."
    return [blocks.space(6), *room.entry("If the supplier fails", said, room.lines)]


SECTIONS: list[Section] = [
    _fiscal_years,
    _supplier_failure,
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
