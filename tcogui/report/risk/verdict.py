"""The one verdict, which heads the window, the workbook, the memo and `tcogui risk`."""

from tcogui.analysis.sensitivity.words import subject_of_all
from tcogui.analysis.simulation.result import (
    Contest,
    SimulationResult,
    Standing,
    chance_text,
    standing_of,
)
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report.recommendation import recommendation
from tcogui.text.display import in_a_list

_MOST_REASONS = 3


def verdict(results: Results, simulation: SimulationResult | None) -> str:
    """The recommendation with how likely it is to hold or, first, why it does not."""
    standing, leader = standing_of(results, simulation), results.recommended
    if standing is Standing.UNTESTED:
        return recommendation(results)
    assert leader is not None and simulation is not None
    if standing is Standing.CLEAR:
        return with_chance(results, chance_text(simulation.options[leader.id].chance_cheapest))
    said = [_overturned(results, simulation, leader)] if standing is Standing.OVERTURNED else []
    if close := simulation.close_contest:
        said.append(_too_close(results, simulation, close))
    return " ".join(said)


def with_chance(results: Results, chance: str) -> str:
    """The verdict on a clear lead."""
    return f"{recommendation(results)} It is cheapest in {chance} of outcomes."


def _overturned(results: Results, simulation: SimulationResult, leader: OptionLines) -> str:
    best = results.model.options[simulation.best_on_average or ""]
    opening = f"“{best.name}” is best on average, although “{leader.name}” is cheapest as entered"
    contest = next((each for each in simulation.contests if each.rival == leader.id), None)
    if contest is None:
        short = chance_text(1 - simulation.options[leader.id].chance_eligible)
        return f"{opening}: that runs short of chips in {short} of outcomes."
    reasons = [subject_of_all(results.scenario, keys) for keys in simulation.leaning]
    why = "the ranges, taken together, lean"
    if reasons:
        named = in_a_list(reasons[:_MOST_REASONS])
        why = f"the ranges for {named} lean" if reasons[1:] else f"the range for {named} leans"
    said = f"{opening}: {why} against it."
    if simulation.close_contest is contest:
        return said
    return (
        f"{said} “{best.name}” costs {results.short_money(contest.gain - contest.loss)} less on "
        f"average, and is cheaper in {chance_text(contest.chance_ahead)} of outcomes."
    )


def _too_close(results: Results, simulation: SimulationResult, contest: Contest) -> str:
    options, money = results.model.options, results.short_money
    best, rival = options[simulation.best_on_average or ""], options[contest.rival]
    return (
        f"It is too close to call: “{best.name}” beats “{rival.name}” in "
        f"{chance_text(contest.chance_ahead)} of outcomes, by "
        f"{money(contest.gain / contest.chance_ahead)} on average, but loses in "
        f"{chance_text(contest.chance_behind)}, by {money(contest.loss / contest.chance_behind)}."
    )
