"""The risk results that the workbook and the memo both show."""

from dataclasses import dataclass

from tcogui.analysis.decision import against_recommendation, decision_sentence
from tcogui.analysis.draws import unknowns
from tcogui.analysis.outlook import (
    DEFAULT_DRAWS,
    DEFAULT_SEED,
    Outlook,
    Spread,
    chance_text,
    risk_sentence,
    too_close_to_call,
)
from tcogui.analysis.simulation import simulate
from tcogui.analysis.switching import switching_values
from tcogui.analysis.switching_prices import walk_away_prices
from tcogui.analysis.worth import Worths, worth_of_knowing
from tcogui.analysis.worth_text import worth_sentence
from tcogui.model.build import OptionLines
from tcogui.model.results import Results

_NOT_SIMULATED = "No input has a range to draw from, so nothing was simulated."
WITHIN_RANGES = (
    "Each figure is tried only within its range, with linked figures moved together. "
    "A what-if can go further."
)


@dataclass(frozen=True)
class RiskFindings:
    # Both are None if nothing is uncertain.
    outlook: Outlook | None
    worths: Worths | None
    switching: list[str]
    walk_away: list[str]
    # What the simulation makes of the recommendation, to be said beside it.
    verdict: str
    too_close: bool

    @property
    def method(self) -> str:
        if self.outlook is None:
            return f"Computed at export. {_NOT_SIMULATED}"
        count = self.outlook.uncertain_inputs
        return (
            f"Computed at export, from {self.outlook.draws:,} draws with seed {self.outlook.seed} "
            f"over {count} uncertain input{'s' if count > 1 else ''}."
        )

    def decision(self, results: Results) -> str:
        """A close call is not passed off as a recommendation."""
        leader = results.recommended
        if leader is None or not self.too_close or against_recommendation(results):
            return decision_sentence(results)
        cost = results.short_money(results.number(leader.totals.present_cost))
        return f"“{leader.name}”, which leads but is no clear winner, at a present cost of {cost}."

    def worth(self, results: Results) -> str:
        if self.worths is None:
            return ""
        return f"{worth_sentence(self.worths, results.model.currency)} {WITHIN_RANGES}"

    def spread(self, results: Results, option: OptionLines | None) -> str:
        """The simulation's middle case, and how far from it the figures as entered lie."""
        if self.outlook is None or option is None:
            return ""
        found, short = self.outlook.options[option.id], results.short_money
        cost = found.cost
        said = (
            f"In the simulation's middle case, “{option.name}” costs {short(cost.p50)} "
            f"(P10 to P90: {short(cost.p10)} to {short(cost.p90)})"
        )
        if found.saving:
            saving = found.saving.amount
            said += f" and saves {short(saving.p50)} ({short(saving.p10)} to {short(saving.p90)})"
        return " ".join([f"{said}.", *self.outliers(results, option)])

    def outliers(self, results: Results, option: OptionLines | None) -> list[str]:
        """A sentence for each figure as entered that lies outside P10 to P90."""
        if self.outlook is None or option is None:
            return []
        found = self.outlook.options[option.id]
        said = [_outside(results, "cost", results.number(option.totals.present_cost), found.cost)]
        if option.saving and found.saving:
            saving = results.number(option.saving.present)
            said.append(_outside(results, "saving", saving, found.saving.amount))
        return list(filter(None, said))


def _outside(results: Results, name: str, entered: float, spread: Spread) -> str:
    shown = results.short_money(entered)
    # A difference that rounding hides would read as a contradiction.
    if shown == results.short_money(min(max(entered, spread.p10), spread.p90)):
        return ""
    side, most = ("below P10", "higher") if entered < spread.p10 else ("above P90", "lower")
    return f"The {name} as entered, {shown}, is {side}: over nine draws in ten are {most}."


def find_risks(results: Results, outlook: Outlook | None = None) -> RiskFindings:
    """`outlook` is a simulation of these results that is already at hand."""
    if not unknowns(results):
        outlook = None
    elif outlook is None:
        outlook = simulate(results, DEFAULT_DRAWS, DEFAULT_SEED)
    return RiskFindings(
        outlook,
        worth_of_knowing(results, outlook.seed) if outlook else None,
        [each.sentence for each in switching_values(results) if each.switches],
        [each.sentence for each in walk_away_prices(results)],
        _verdict(results, outlook),
        outlook is not None and too_close_to_call(results, outlook),
    )


def _verdict(results: Results, outlook: Outlook | None) -> str:
    leader = results.recommended
    if outlook is None:
        return _NOT_SIMULATED
    if leader is None:
        return "No option is eligible, so the simulation has no leader to judge."
    if too_close_to_call(results, outlook):
        return risk_sentence(results, outlook)
    chance = chance_text(outlook.options[leader.id].chance_cheapest)
    return f"“{leader.name}” is cheapest in {chance} of the simulation's draws."
