"""The saving: how large it is, where it comes from, and how sure it is."""

from dataclasses import replace

from tcogui.analysis.decision.deadline import decide_by
from tcogui.analysis.simulation.result import chance_text
from tcogui.model.build import OptionLines
from tcogui.model.categories import ONE_OFFS
from tcogui.model.sheet import HALF_CENT
from tcogui.report.brief.blocks import Bar, Bars, Text, Tile, Tiles, paragraph
from tcogui.report.brief.findings import Findings, counted, shortened
from tcogui.report.brief.signing import lead_months
from tcogui.report.charts import bridge
from tcogui.report.risk.middle_case import likely_saving
from tcogui.scenario.keys import name_of
from tcogui.text import display
from tcogui.text.scale import scale_for

# A part of the saving that may never arrive is named from this share of it.
_NOTABLE = 0.2
_UNCERTAIN_PARTS = {
    "the resale and residual value of hardware and prepayments": ("resale", "residual"),
    "suppliers' credits": ("credits",),
    "what contracts cost after the horizon": ("overhang",),
}


def _saving(found: Findings) -> float:
    return found.npv(found.yardstick) - found.npv(found.subject) if found.yardstick else 0


def headlines(found: Findings) -> list[Text | Tiles]:
    if (chosen := found.chosen) is None:
        return []
    number, short = found.results.number, found.short
    cash, committed = number(chosen.totals.cash_at_signing), number(chosen.lock_in.committed)
    deadline, lead = decide_by(found.results, chosen), lead_months(found, chosen)
    tiles = [
        Tile(
            "New commitments",
            short(committed) if committed >= HALF_CENT else "None",
            f"{short(cash)} due at signing" if cash >= HALF_CENT else "No cash at signing",
        ),
        Tile(
            "Decide by",
            display.day(deadline.day) if deadline else "No deadline",
            "" if lead is None else f"Lead time: {counted(lead, 'month') if lead else 'none'}",
        ),
        Tile(
            "NPV of cost",
            found.scale.text(found.npv(chosen)),
            f"{short(number(chosen.totals.total))} undiscounted",
        ),
    ]
    whose = f"The figures below are for “{chosen.name}”, the cheapest as entered."
    return [*paragraph(whose * found.is_open), Tiles([*tiles, *_saving_tile(found, chosen)])]


def _saving_tile(found: Findings, chosen: OptionLines) -> list[Tile]:
    """Where the outcomes put the saving in doubt, their average comes first."""
    if found.yardstick is None:
        return []
    saving, simulation = _saving(found), found.risks.simulation
    label, said = "", f"Against {'the baseline' if chosen.saving else 'the next option'}"
    if found.risks.standing.in_doubt:
        said = f"As entered, {'saves' if saving >= 0 else 'loses'} {found.short(abs(saving))}"
        label, saving = ", on average", found.average(found.yardstick) - found.average(chosen)
    elif simulation and chosen.saving:
        chance = chance_text(simulation.options[chosen.id].chance_cheapest)
        said = f"Cheapest in {chance} of outcomes"
    return [
        Tile(f"NPV {'saving' if saving >= 0 else 'loss'}{label}", found.short(abs(saving)), said)
    ]


def in_words(found: Findings) -> list[Text]:
    sure = likely_saving(found.results, found.risks.simulation, found.chosen)
    return [
        *paragraph(*_amounts(found), lead="Cost:"),
        *paragraph(*_causes(found), lead="Why:"),
        *paragraph(sure or found.risks.how_sure * (not found.risks.simulation), lead="How sure:"),
    ]


def against_the_nearest(found: Findings) -> str:
    """The headline of a slide. The same hardware, paid for in another way, is passed over."""
    if found.chosen is None or found.rival is None:
        return "What it costs"
    twins = [found.chosen, *found.paid_otherwise(found.chosen)]
    rival = next((o for o in found.results.ranked() if o not in twins), found.rival)
    said = f"“{found.chosen.name}” costs {_gap(found, rival)} “{rival.name}”"
    if not found.risks.standing.in_doubt:
        return said
    gap = found.average(rival) - found.average(found.chosen)
    return (
        f"As entered, {said}; on average, {found.short(abs(gap))} {'less' if gap > 0 else 'more'}"
    )


def _amounts(found: Findings) -> list[str]:
    """Against the yardstick, and against the nearest rival."""
    option, other = found.subject, found.yardstick
    if other is None or found.chosen is None:
        return []
    totals = [found.results.number(each.totals.total) for each in (option, other)]
    scale = scale_for(found.results.model.currency, totals)
    nearest = ""
    if found.rival and found.rival is not other:
        nearest = f", and {_gap(found, found.rival)} “{found.rival.name}”"
    return [
        f"In NPV{', as entered' * found.risks.standing.in_doubt}, “{option.name}” costs "
        f"{_gap(found, other)} “{other.name}”{nearest}.",
        f"Undiscounted, it costs {scale.text(totals[0])} against {scale.text(totals[1])} for "
        f"“{other.name}”.",
        _payback(found),
    ]


def _payback(found: Findings) -> str:
    """Only where the verdict leaves it out, and never for an option that loses money."""
    option, said_already = found.subject, not found.risks.standing.in_doubt
    if option.saving is None or (said_already and option is found.results.recommended):
        return ""
    month = found.results.month(option.saving.payback)
    loses = found.average(option) > found.average(found.baseline)
    return (
        f"It pays back in {found.calendar.label(month, long=True)}." if month and not loses else ""
    )


def _causes(found: Findings) -> list[str]:
    if found.yardstick is None or found.chosen is None or not (causes := parts(found)):
        return []
    (saved_on, saved), (spent_on, spent) = causes[0], causes[-1]
    largest = [
        f"the largest saving is “{saved_on}” ({found.short(saved)})" * (saved > 0),
        f"the largest extra cost is “{spent_on}” ({found.short(-spent)})" * (spent < 0),
    ]
    said = ", and ".join(filter(None, largest))
    return [f"In NPV, {said}.", *_uncertain_parts(found, found.yardstick)]


def _gap(found: Findings, other: OptionLines) -> str:
    gap = found.npv(other) - found.npv(found.subject)
    if abs(gap) <= HALF_CENT:
        return "the same as"
    return f"{found.short(abs(gap))} {'less' if gap > 0 else 'more'} than"


def _uncertain_parts(found: Findings, other: OptionLines) -> list[str]:
    series, saving, said = found.results.series, _saving(found), []
    discount = series(found.results.model.shared.discount)

    def present(option: OptionLines, keys: tuple[str, ...]) -> float:
        rows = (row for key, row in option.totals.categories.items() if key in keys)
        return sum(float(series(row) @ discount) for row in rows)

    for name, keys in _UNCERTAIN_PARTS.items():
        own, theirs = present(found.subject, keys), present(other, keys)
        if saving > HALF_CENT and (share := (theirs - own) / saving) >= _NOTABLE:
            part = f"{display.percent(share)} of the" if share <= 1 else "More than the whole"
            said.append(f"{part} saving, {found.short(theirs - own)}, rests on {name}.")
    return said


def parts(found: Findings) -> list[tuple[str, float]]:
    """What it saves (+) or costs (−) against the yardstick, by cause, the largest saving first."""
    option, other = found.subject, found.yardstick
    if other is None:
        return []
    moved, sign = (option, -1) if option.saving else (other, 1)
    steps = bridge(found.results, moved)
    named = [
        (_one_offs(found, moved) if step.label == ONE_OFFS else step.label, sign * change)
        for step, change in zip(steps.steps, steps.changes, strict=True)
    ]
    return sorted((part for part in named if abs(part[1]) >= 0.5), key=lambda part: -part[1])


def _one_off_gaps(found: Findings, option: OptionLines) -> dict[str, float]:
    """What it pays more than the baseline, by the user's names."""
    amounts: dict[str, float] = {}
    for each, sign in ((option, 1), (found.baseline, -1)):
        for key, cost in found.scenario.options[each.id].costs.items():
            name = name_of(found.scenario, f"options.{each.id}.costs", key)
            paid = cost.once * (cost.month <= found.calendar.horizon)
            amounts[name] = amounts.get(name, 0) + sign * paid
    return amounts


def one_offs_in_full(found: Findings) -> str:
    """Where the chart has several in one bar."""
    if found.yardstick is None:
        return ""
    moved, sign = (found.subject, 1) if found.subject.saving else (found.yardstick, -1)
    said = [
        f"“{name}” ({found.short(abs(gap))} {'more' if sign * gap > 0 else 'less'})"
        for name, gap in _one_off_gaps(found, moved).items()
        if gap
    ]
    return f"The one-off costs, undiscounted: {display.in_a_list(said)}." * (len(said) > 1)


def _one_offs(found: Findings, option: OptionLines) -> str:
    """By the name that the user gave the largest. One that both options pay is no difference."""
    amounts = _one_off_gaps(found, option)
    names = sorted((name for name in amounts if amounts[name]), key=lambda n: -abs(amounts[n]))
    if not names:
        return f"Timing of {display.in_a_list(list(amounts))}"
    return names[0] + f" and {counted(len(names) - 1, 'smaller one-off')}" * (len(names) > 1)


def cost_chart(found: Findings, most: int) -> tuple[str, Bars]:
    """With its caption."""
    if better := found.better_on_average:
        return _both_ways(found, better)
    options, bars = found.foremost(most), []
    for option in options:
        mark = " (baseline)" * (option is found.baseline)
        mark = mark if found.results.is_eligible(option) else " (ruled out)"
        tone = "accent" if option is found.chosen else "muted"
        bars.append(Bar(shortened(option.name, 40) + mark, found.npv(option), found.scale, tone))
    some = f", {len(options)} of {len(found.options)} options" * (len(options) < len(found.options))
    entered = " as entered" * found.risks.standing.in_doubt
    return f"NPV of cost{entered}{some}: lower is better", Bars("NPV of cost", bars)


def _both_ways(found: Findings, better: OptionLines) -> tuple[str, Bars]:
    """The figures as entered would show the opposite of the verdict."""
    pair = (better, found.subject)
    ways = {"on average": [*map(found.average, pair)], "as entered": [*map(found.npv, pair)]}
    scale = scale_for(found.results.model.currency, *ways.values())
    bars = [
        Bar(f"{shortened(o.name, 30)}, {way}", cost, scale, "muted" if at else "accent")
        for at, (way, costs) in enumerate(ways.items())
        for o, cost in zip(pair, costs, strict=True)
    ]
    return "NPV of cost: lower is better", Bars("NPV of cost", bars)


def bridge_chart(found: Findings) -> tuple[str, Bars] | None:
    if found.yardstick is None or not (causes := parts(found)):
        return None

    def bar(name: str, amount: float) -> Bar:
        scale = scale_for(found.results.model.currency, [amount], signed=True)
        return Bar(shortened(name), amount, scale, "good" if amount > 0 else "error")

    net = replace(bar("Net", _saving(found)), tone="accent")
    title = f"NPV saving (+) or extra cost (−) against “{found.yardstick.name}”"
    return title, Bars("NPV saving", [*(bar(*cause) for cause in causes), net])
