"""What to sign, by when, and for how much."""

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.deadline import commitment_text, date_sentences, decide_by
from tcogui.analysis.decision.sellers import supplier_of
from tcogui.formula import ZERO
from tcogui.model.build import OptionLines
from tcogui.model.sheet import HALF_CENT
from tcogui.report import facts
from tcogui.report.brief.blocks import Signatures, Text, paragraph
from tcogui.report.brief.findings import Findings, counted, shortened
from tcogui.scenario.keys import name_of
from tcogui.text import display

_MOST_STEPS, _MOST_DATES, _SIGN_ACROSS = 3, 5, 4


def decision(found: Findings) -> list[Text]:
    """Only one that somebody has recorded. Otherwise the verdict says it all."""
    if found.scenario.record.decision not in found.scenario.options:
        return []
    said = choice.decision_sentence(found.results, found.risks.simulation)
    return paragraph(said, lead="Decision:")


def steps(found: Findings, chosen: OptionLines) -> list[str]:
    deals = facts.deals(found.results, chosen, in_full=True)
    return [*deals, *filter(None, [facts.plan(found.results, chosen, has_deals=bool(deals))])]


def what_to_sign(found: Findings) -> list[Text]:
    if (chosen := found.chosen) is None:
        return paragraph("Nothing yet. The appendix says what rules each option out.")
    deals = facts.deals(found.results, chosen)
    said = deals[:_MOST_STEPS]
    if later := len(deals[_MOST_STEPS:]):
        said.append(f"The memo's appendix has {counted(later, 'more step')}.")
    said.append(facts.plan(found.results, chosen, has_deals=bool(deals)))
    when = dates(found, chosen)
    more = "The memo's appendix has later notice dates." * (len(when) > _MOST_DATES)
    advice = "Answer the open questions first, as the choice could go either way."
    if better := found.better_on_average:
        advice = (
            f"Choose “{chosen.name}” over “{better.name}” only if the open questions bear it out."
        )
    return [
        *paragraph(advice * found.is_open, lead="Sign nothing yet."),
        *paragraph(*said, lead="If it goes ahead:" if found.is_open else "What:"),
        *paragraph(*when[:_MOST_DATES], more, lead="When:"),
        *paragraph(commitment_text(found.results, chosen), lead="How much:"),
    ]


def dates(found: Findings, chosen: OptionLines) -> list[str]:
    own, *others = date_sentences(found.results, chosen, in_full=True)
    return [own, *filter(None, [_lead_time(found, chosen)]), *others]


def first_use(found: Findings, chosen: OptionLines) -> tuple[int, str] | None:
    """The month in which its first new chips are in service or, without any, work goes live."""
    number, moves = found.results.number, found.scenario.options[chosen.id].moves.values()
    if deals := found.results.deals(chosen):
        first = min(deals, key=lambda deal: number(deal.first))
        return round(number(first.first)), "delivery" if first.owned else "the contract's start"
    live = [move.go_live for move in moves if move.share and move.go_live <= found.calendar.horizon]
    return (min(live), "go-live") if live else None


def lead_months(found: Findings, chosen: OptionLines) -> int | None:
    """Whole months from the deadline to its first use."""
    deadline, use = decide_by(found.results, chosen), first_use(found, chosen)
    if deadline is None or use is None:
        return None
    start, day = found.calendar.first_day(use[0]), deadline.day
    return max(0, 12 * (start.year - day.year) + start.month - day.month - (day.day > 1))


def _lead_time(found: Findings, chosen: OptionLines) -> str:
    months, use = lead_months(found, chosen), first_use(found, chosen)
    if months is None or use is None:
        return ""
    until = f"{use[1]} in {found.calendar.label(use[0])}"
    if months:
        return f"That leaves {counted(months, 'month')} of lead time before {until}."
    return f"That leaves under a month before {until}, so sign earlier by any lead time needed."


def if_the_supplier_fails(found: Findings) -> list[str]:
    option = found.subject
    at_risk = [(found.results.number(each.prepaid_at_risk), each) for each in option.holdings]
    said = [
        f"Up to {found.short(amount)} is prepaid to {supplier_of(found.scenario, each.market.id)} "
        f"and not yet used, on “{each.name}”."
        for amount, each in sorted(at_risk, key=lambda pair: -pair[0])
        if amount >= HALF_CENT
    ] or ["No prepayment on a contract is at risk."]
    if any(deal.owned and deal.term_of_debt is ZERO for deal in option.deals):
        said.append("Hardware is paid for in the month before it enters service.")
    return said


def _approvers(found: Findings) -> list[tuple[str, str]]:
    """Who, and when they signed."""
    return [
        (
            ", ".join(filter(None, (name_of(found.scenario, "record.approvers", key), who.role))),
            f"Signed on {display.day_text(who.signed)}" if who.signed else "Date:",
        )
        for key, who in found.scenario.record.approvers.items()
    ]


def signatures(found: Findings) -> Signatures:
    """For page one."""
    lines = [f"{shortened(who)}\n{when}" for who, when in _approvers(found)]
    if len(lines) > _SIGN_ACROSS:
        lines[_SIGN_ACROSS - 1 :] = [f"{len(lines) - _SIGN_ACROSS + 1} more sign in the appendix"]
    return Signatures(lines or ["Approved by", "Signature", "Date"])


def further_signatures(found: Findings) -> list[Signatures]:
    """Of those for whom page one has no room."""
    lines = [f"{who}\n{when}" for who, when in _approvers(found)]
    rest = lines[_SIGN_ACROSS - 1 :] if len(lines) > _SIGN_ACROSS else []
    return [Signatures(rest[at : at + 2]) for at in range(0, len(rest), 2)]
