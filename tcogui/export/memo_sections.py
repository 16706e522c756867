"""What the memo says. To add a section, write a function like these and list it in `SECTIONS`."""

from collections.abc import Callable
from dataclasses import replace

from tcogui.analysis import decision
from tcogui.analysis.deadline import commitment_text, decide_by
from tcogui.analysis.outlook import risk_sentence
from tcogui.analysis.outlook_table import MEASURES
from tcogui.analysis.versions import version_warnings
from tcogui.analysis.what_ifs import as_it_stands
from tcogui.analysis.worth_text import worth_sentence
from tcogui.export import memo_blocks as blocks
from tcogui.export import memo_record
from tcogui.export.memo_blocks import NOTE, SMALL, Block, Type, heading, paragraph, table
from tcogui.export.memo_charts import Bar, bridge_chart, cumulative_chart
from tcogui.export.memo_context import Memo, Room
from tcogui.export.palette import option_colour
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.model.verdict import recommendation
from tcogui.scenario import display
from tcogui.scenario.record import STATUSES

_MOST_LINES_CHARTED = 6


def _title(memo: Memo, room: Room) -> list[Block]:
    record, calendar = memo.scenario.record, memo.results.model.calendar
    facts = [
        f"Status: {STATUSES[record.status]}",
        f"{calendar.label(1)} to {calendar.label(calendar.horizon)}",
        f"Discount rate {display.percent(memo.scenario.finance.discount_rate, 2)}",
        record.review_date and f"Review on {display.day_text(record.review_date)}",
        record.author and f"Prepared by {record.author}",
    ]
    return [
        paragraph(title_of(memo.results), 3, Type(32, bold=True)),
        paragraph(" · ".join(filter(None, facts)), 2, Type(16, colour=blocks.MUTED)),
    ]


def title_of(results: Results) -> str:
    return results.scenario.title.strip() or "Decision memo"


def _decision(memo: Memo, room: Room) -> list[Block]:
    results, chosen, outlook = memo.results, memo.chosen, memo.risks.outlook
    advice = risk_sentence(results, outlook) if outlook else recommendation(results)
    fill = blocks.CAUTION if memo.risks.too_close else ""
    found = [
        heading("Decision"),
        memo.sentence(decision.decision_sentence(results), max(4, room.prose), Type(21, bold=True)),
        memo.sentence(f"Recommendation: {advice}", max(3, room.prose), fill=fill),
    ]
    said = decision.caveats(results)
    if chosen:
        found += _headlines(memo, chosen, room)
        if decision.against_recommendation(results):
            said = [f"On the recommendation: {text}" for text in said]
            if conditions := decision.conditions(results, chosen):
                said.insert(0, f"On the decision: {conditions}")
    if reversing := sum(doubt.could_reverse for doubt in memo.doubts):
        figures = "figure" if reversing == 1 else "figures"
        said.append(f"{reversing} unconfirmed {figures} could reverse the recommendation.")
    # The record's own first, so that a long list of old versions cannot crowd it out.
    warnings = [p for p in decision.record_warnings(results) if p.key.startswith("record.")]
    warnings += reversed(version_warnings(results))
    found += [memo.sentence(text, room.prose, SMALL, blocks.CAUTION) for text in said]
    found += [paragraph(p.in_words(), room.prose, SMALL, fill=blocks.CAUTION) for p in warnings[:5]]
    found += blocks.left_out(len(warnings[5:]))
    if reasons := memo.scenario.record.reasons.strip():
        found.append(paragraph(f"Reasons: {reasons}", 2 * room.prose))
    return found


def _headlines(memo: Memo, chosen: OptionLines, room: Room) -> list[Block]:
    number, deadline = memo.results.number, decide_by(memo.results, chosen)
    saving = number(chosen.saving.present) if chosen.saving else 0
    figures = [
        ("Present cost", memo.short(number(chosen.totals.present_cost))),
        (
            "Cost above the baseline" if saving < 0 else "Saving on the baseline",
            memo.short(abs(saving)) if chosen.saving else "It is the baseline",
        ),
        ("Total committed", memo.short(number(chosen.lock_in.committed))),
        ("Decide by", display.day(deadline.day) if deadline else "No deadline"),
    ]
    why = [paragraph(f"Decide by {deadline}.", room.prose, SMALL)] if deadline else []
    commits = memo.sentence(commitment_text(memo.results, chosen), max(3, room.prose))
    return [blocks.tiles(figures), commits, *why]


def _comparison(memo: Memo, room: Room) -> list[Block]:
    results, number = memo.results, memo.results.number
    kept = memo.options[: max(3, 2 * room.rows)]
    shown = sorted(kept, key=lambda o: (not results.is_eligible(o), number(o.totals.present_cost)))

    def row(option: OptionLines) -> list[str]:
        marks = {
            "Chosen": option is memo.chosen,
            "Recommended": option is results.recommended and option is not memo.chosen,
            "Baseline": option is memo.baseline,
            "Not eligible": not results.is_eligible(option),
        }
        totals, saving = option.totals, option.saving
        return [
            option.name,
            ", ".join(mark for mark, holds in marks.items() if holds),
            memo.money(number(totals.present_cost)),
            memo.money(number(saving.present)) if saving else "",
            memo.money(number(option.lock_in.committed)),
            memo.money(number(totals.cash_at_signing)),
            memo.money(number(option.owed_after_horizon)),
        ]

    amounts = (
        "Present cost",
        "Saving (+) on the baseline",
        "Total committed",
        "Cash at signing",
        "Owed after the horizon",
    )
    columns = [("Option", 24), ("", 14), *((name, 13) for name in amounts)]
    bold = next((at for at, option in enumerate(shown) if option is memo.chosen), None)
    rows = [row(option) for option in shown]
    return [
        heading("The options compared"),
        *table(columns, rows, len(rows), max(2, room.lines), amounts=range(2, 7), bold=bold),
        *blocks.left_out(len(memo.options) - len(kept)),
    ]


def _cumulative(memo: Memo, room: Room) -> list[Block]:
    options = memo.options[:_MOST_LINES_CHARTED]
    note = "Undiscounted, and without residual value and overhang."
    if len(options) < len(memo.options):
        note += f" {len(options)} of the {len(memo.options)} options are drawn."
    chart = cumulative_chart(memo.results, options)
    return [heading("Cumulative cost"), chart, paragraph(note, 2, NOTE)]


def _contender(memo: Memo) -> OptionLines | None:
    """The option to set against the baseline: the chosen one, or else its closest rival."""
    return next((option for option in memo.options if option.saving), None)


def _bridge(memo: Memo, room: Room) -> list[Block]:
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
    note = f"One-time: {once}. Recurring: {recurring}. Red (+) costs more; green (−) saves."
    rival = "" if option is memo.chosen else " to its closest rival"
    return [
        heading(f"Bridge from the baseline{rival}, in present cost"),
        bridge_chart([*bars, level(option)]),
        paragraph(note, 2, NOTE),
    ]


def _risk(memo: Memo, room: Room) -> list[Block]:
    risks, results = memo.risks, memo.results
    found = [
        heading("How sure, and what would reverse it"),
        replace(paragraph(risks.method, 2, NOTE), with_next=True),
    ]
    if risks.outlook is not None:
        measures = [MEASURES[0], *MEASURES[2:6]]
        rows = [
            [option.name, *(m.text(results, risks.outlook.options[option.id]) for m in measures)]
            for option in memo.options
        ]
        columns = [("Option", 3.0), *((measure.heading, 1.1) for measure in measures)]
        found += table(columns, rows, room.rows, room.lines, amounts=range(1, 6))
    most = max(1, min(4, room.rows // 3))
    said = [*risks.switching[:most], *risks.walk_away[:most]]
    if risks.worths is not None:
        said.append(worth_sentence(risks.worths, results.model.currency))
    return found + [memo.sentence(text, room.prose, SMALL) for text in said]


def _what_ifs(memo: Memo, room: Room) -> list[Block]:
    if not memo.what_ifs:
        return []
    option, options = memo.chosen or memo.baseline, memo.results.model.options
    # Those that change the winner are the last to be cut.
    outcomes = sorted(memo.what_ifs, key=lambda each: not each.winner_changes)
    rows = [
        [
            each.name,
            options[each.winner].name if each.winner else "No option is eligible",
            "" if each.lead is None else memo.short(each.lead),
            *(memo.short(of[option.id]) for of in (each.costs, each.committed, each.unused)),
        ]
        for each in (as_it_stands(memo.results), *outcomes)
    ]
    amounts = ("Winner's lead", "Present cost", "Total committed", "Unused")
    columns = [("What if", 30), ("Winner", 28), *((name, 11.5) for name in amounts)]
    note = (
        f"The last three columns are for “{option.name}”. Unused is the idle share of contracts "
        "and owned chips, signed or new, within the horizon."
    )
    listed = table(columns, rows, room.rows, room.lines, amounts=range(2, 6))
    return [heading("What if"), *listed, memo.sentence(note, 2, NOTE)]


def _fiscal_years(memo: Memo, room: Room) -> list[Block]:
    option, number = memo.chosen or memo.baseline, memo.results.number
    calendar, against = memo.results.model.calendar, option is not memo.baseline
    rows = []
    for own, base in zip(
        option.totals.fiscal_years, memo.baseline.totals.fiscal_years, strict=True
    ):
        months = f"{calendar.label(max(1, own.period.first))} to {calendar.label(own.period.last)}"
        lines = [own.cash, own.expense, *([base.cash, base.expense] if against else [])]
        rows.append([str(own.period), months, *(memo.money(number(line)) for line in lines)])
    amounts = ["Cash", "Expense", *(["Baseline cash", "Baseline expense"] if against else [])]
    columns = [("Year", 9), ("Months", 22), *((name, 17) for name in amounts)]
    return [
        heading(f"Cash and expense by fiscal year: {option.name}"),
        *table(columns, rows, max(6, room.rows), 1, amounts=range(2, 6)),
    ]


SECTIONS: list[Callable[[Memo, Room], list[Block]]] = [
    _title,
    _decision,
    _comparison,
    _cumulative,
    _bridge,
    _risk,
    _what_ifs,
    _fiscal_years,
    memo_record.gates,
    memo_record.evidence,
    memo_record.unconfirmed,
    memo_record.rejected,
    memo_record.approvers,
]
