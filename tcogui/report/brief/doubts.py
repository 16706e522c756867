"""What could reverse the answer, what is still assumed, and what to check."""

from dataclasses import replace

from tcogui.analysis.decision import choice
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import open_gates
from tcogui.analysis.sensitivity.switching import SwitchingValue
from tcogui.analysis.warnings.gather import things_to_check
from tcogui.analysis.warnings.record import approval_warnings, decision_warnings
from tcogui.analysis.what_ifs.outcomes import WhatIfOutcome
from tcogui.common.errors import Problem
from tcogui.report import facts
from tcogui.report.brief.blocks import Caveats, Grid, Text
from tcogui.report.brief.findings import Findings, counted, shortened, with_short_names
from tcogui.report.brief.grids import listing
from tcogui.scenario.keys import name_of, offer_of
from tcogui.scenario.roles import option_of
from tcogui.text import display

_REVERSALS, _WARNINGS_SAID, _WORKLOADS_SAID = 3, 2, 3


def weightiest_limits(found: Findings) -> list[SwitchingValue]:
    """First those that are within a range, and of them the ones with most money at stake.

    The nearest limit often only swaps two options that cost nearly the same.
    """
    swings = {key: each.swing for each in found.risks.grounds.reliances for key in each.keys}
    near = [each for each in found.risks.limits if each.distance <= 1]
    near.sort(key=lambda each: (not each.within_range, -swings.get(each.key, 0)))
    return [*near, *(each for each in found.risks.limits if each.distance > 1)]


def reversals(found: Findings) -> list[str]:
    """Two limits, and the what-if about something else that hurts most. Either fills a gap."""
    best = found.results.recommended
    if best is None or len(found.options) == 1:
        return []

    def loss(outcome: WhatIfOutcome) -> float:
        return outcome.costs[best.id] - outcome.costs.get(outcome.winner or "", 0)

    def in_words(outcome: WhatIfOutcome) -> str:
        size = outcome.description.partition(". ")[0]
        # A ready-made name, such as “Prices fall”, may not say by how much.
        sized = not outcome.key and "%" in size and "%" not in outcome.name
        opening = f"In the what-if “{outcome.name}”{f' ({size[0].lower()}{size[1:]})' * sized},"
        if outcome.winner is None:
            return f"{opening} no option is eligible."
        winner = f"“{name_of(found.scenario, 'options', outcome.winner)}”"
        if best.id in outcome.not_eligible:
            return f"{opening} “{best.name}” runs short of chips, and {winner} wins."
        return f"{opening} {winner} costs {found.short(loss(outcome))} less than “{best.name}”."

    limits = weightiest_limits(found)
    named = {each.key for each in limits[: _REVERSALS - 1]}
    others = (x for x in found.what_ifs if x.winner_changes and named.isdisjoint(x.changes))
    # Another way to pay for the same hardware is hardly a reversal.
    twins = {option.id for option in found.paid_otherwise(best)}
    worst = sorted(others, key=lambda each: (each.winner in twins, -loss(each)))
    said = [
        each.sentence for each in limits[: _REVERSALS - any(x.winner not in twins for x in worst)]
    ]
    said = [*said, *map(in_words, worst)][:_REVERSALS]
    return said or ["No single figure and no what-if that was tried changes the winner."]


def basis(found: Findings) -> list[str]:
    """The period, the rates and the demand that every figure rests on."""
    scenario, calendar = found.scenario, found.calendar
    finance, variables = scenario.finance, found.results.model.variables
    tax = (
        f"after tax at {display.percent(finance.tax_rate, 2)}" if finance.tax_rate else "before tax"
    )
    rates = [
        f"1 {currency} = {display.significant(rate, 6)} {finance.currency}"
        for currency, rate in finance.fx.items()
        if f"finance.fx.{currency}" in variables
    ]
    said = (
        f"Costs run from {calendar.label(1)} to {calendar.label(calendar.horizon)}, {tax}, "
        f"discounted at {display.percent(finance.discount_rate, 2)} a year"
        f"{', with ' * bool(rates)}{display.in_a_list(rates)}."
    )
    demand = facts.demand_in_brief(found.results)
    if more := len(demand[_WORKLOADS_SAID:]):
        demand[_WORKLOADS_SAID:] = [f"The memo's appendix has {counted(more, 'more workload')}."]
    return [said, *demand]


def questions(found: Findings) -> list[str]:
    return [
        f"{each.question} We use {each.in_use}; {found.short(each.swing)} is at stake."
        for each in found.risks.grounds.to_find_out
    ]


def question_table(found: Findings) -> list[Grid]:
    rows = [
        [
            with_short_names(each.question),
            shortened(each.whom),
            each.in_use,
            found.short(each.swing),
            "Yes" if each.could_reverse else "No",
        ]
        for each in found.risks.grounds.to_find_out
    ]
    return listing(["To find out", "Ask", "We use", "At stake", "Could reverse it"], rows, 2)


def place_in_words(place: str) -> str:
    """Such as: Interest rate of “Racks” in “Lease”."""
    *path, label = place.split(" › ")
    owners = " in ".join(f"“{name}”" for name in reversed(path[:2]))
    return f"{label} of {owners}" if owners else label


def warnings(found: Findings) -> list[Problem]:
    """The record's own first, and then those about the chosen option."""
    results, scenario = found.results, found.scenario
    # Unequal speeds are a caveat, and have their own lines in the appendix.
    said = {each.in_words(scenario) for each in unequal_speeds(scenario)}
    own = [*decision_warnings(results), *approval_warnings(scenario)]
    return sorted(
        (each for each in things_to_check(results) if each.message not in said),
        key=lambda each: (each not in own, not _bears_on_the_saving(found, each)),
    )


def _bears_on_the_saving(found: Findings, problem: Problem) -> bool:
    """False of one that is about a rival alone, or an offer that only rivals use."""
    pair = [option for option in (found.subject, found.yardstick) if option]
    if owner := option_of(problem.key):
        return any(option.id == owner for option in pair)
    offer = offer_of(found.scenario, problem.key)
    return not offer or any(offer in option.supplies for option in pair)


def warnings_in_words(problems: list[Problem]) -> list[str]:
    """One that is made of several places is said once."""
    places: dict[str, list[str]] = {}
    for problem in problems:
        places.setdefault(problem.message, []).append(place_in_words(problem.place))
    # One that opens with a name says itself what it is about.
    return [
        message if message.startswith("“") or not any(where) else f"{_joined(where)}: {message}"
        for message, where in places.items()
    ]


def _joined(places: list[str]) -> str:
    label = places[0].partition("“")[0]
    return display.in_a_list([places[0], *(each.removeprefix(label) for each in places[1:])])


def caveats(found: Findings) -> list[Caveats]:
    """The one box."""
    results, chosen = found.results, found.chosen
    said = choice.caveats(results, briefly=True)
    if chosen and choice.against_recommendation(results):
        said = [f"On the recommendation: {text}" for text in said]
        if conditions := choice.conditions(results, chosen, briefly=True):
            said.insert(0, f"On the decision: {conditions}")
    problems = warnings(found)
    near = [each for each in problems if _bears_on_the_saving(found, each)]
    checks = warnings_in_words(near)[:_WARNINGS_SAID]
    said += checks
    if more := len(warnings_in_words(problems)) - len(checks):
        rest = f"The memo's appendix has {counted(more, 'more ' * bool(said) + 'point')} to check."
        said[-1:] = [" ".join([*said[-1:], rest])]
    # The names of conditions are not in quotation marks.
    for option in filter(None, (chosen, results.recommended)):
        for state in open_gates(found.scenario, option.id):
            said = [text.replace(state.name, shortened(state.name)) for text in said]
    lines = [Text(with_short_names(text)) for text in said]
    return [Caveats([replace(lines[0], lead="Before you sign:"), *lines[1:]])] if lines else []
