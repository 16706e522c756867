"""The risk results that the workbook and the memo both show."""

from dataclasses import dataclass

from tcogui.analysis.sensitivity.switching import switching_values
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.analysis.simulation.draws import unknowns
from tcogui.analysis.simulation.result import (
    DEFAULT_DRAWS,
    DEFAULT_SEED,
    Outlook,
    chance_text,
    risk_sentence,
    too_close_to_call,
)
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.simulation.worth import Worths, worth_of_knowing
from tcogui.model.results import Results
from tcogui.report.risk.worth import WITHIN_RANGES, worth_sentence

_NOT_SIMULATED = "No input has a range to draw from, so nothing was simulated."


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

    def worth(self, results: Results) -> str:
        if self.worths is None:
            return ""
        return f"{worth_sentence(self.worths, results.model.currency)} {WITHIN_RANGES}"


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
