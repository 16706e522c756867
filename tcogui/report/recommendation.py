"""The answer in words."""

from tcogui.analysis.simulation.result import (
    CLEAR_LEAD,
    SimulationResult,
    chance_text,
    too_close_to_call,
)
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.text import display


def recommendation(results: Results) -> str:
    """The recommendation in one sentence."""
    best, baseline = results.recommended, results.model.baseline
    if best is None:
        return "No option is eligible: each fails a gate or runs short of chips."
    cost, money = results.number(best.totals.present_cost), results.short_money
    if best.saving is not None and results.is_eligible(baseline):
        share = results.number(best.saving.share)
        return (
            f"“{best.name}” saves {money(results.number(best.saving.present))} "
            f"({display.percent(share, 0 if share >= 0.095 else 1)}) against “{baseline.name}”"
            f"{_payback_clause(results, best)}."
        )
    if len(results.ranked()) == 1:
        only = "option" if len(results.options) == 1 else "eligible option"
        return f"“{best.name}” is the only {only}, at a present cost of {money(cost)}."
    runner_up = results.ranked()[1]
    lead = results.number(runner_up.totals.present_cost) - cost
    if lead <= HALF_CENT:
        return f"“{best.name}” and “{runner_up.name}” cost the same, {money(cost)}."
    cheapest = (
        "cheapest"
        if all(map(results.is_eligible, results.options))
        else "the cheapest eligible option"
    )
    return (
        f"“{best.name}” is {cheapest} at {money(cost)}, {money(lead)} less than “{runner_up.name}”."
    )


def _payback_clause(results: Results, option: OptionLines) -> str:
    assert option.saving is not None
    month = results.month(option.saving.payback_month)
    if month is None:
        return ", but does not pay back within the horizon"
    if month == 0:
        return " and is never behind it"
    return f" and pays back in {results.model.calendar.label(month, long=True)}"


def risk_sentence(results: Results, simulation: SimulationResult | None) -> str:
    """The recommendation, with how likely it is to hold."""
    leader = results.recommended
    if not (leader and simulation and simulation.uncertain_inputs) or len(results.options) == 1:
        return recommendation(results)
    chance = simulation.options[leader.id].chance_cheapest
    if not too_close_to_call(results, simulation):
        return f"{recommendation(results)} It is cheapest in {chance_text(chance)} of draws."
    others = [option for option in results.options if option is not leader]
    rival = max(others, key=lambda option: simulation.options[option.id].chance_cheapest)
    # Just under the line must not read as on it.
    shown, rivals = min(chance, CLEAR_LEAD - 0.01), simulation.options[rival.id].chance_cheapest
    return (
        f"It is too close to call: “{leader.name}” leads, but is cheapest in only "
        f"{chance_text(shown)} of draws, and “{rival.name}” in {chance_text(rivals)}."
    )
