"""The risk results that the workbook and the memo both show."""

from dataclasses import dataclass

from tcogui.analysis.outlook import DEFAULT_DRAWS, DEFAULT_SEED, Outlook
from tcogui.analysis.simulation import simulate
from tcogui.analysis.switching import switching_values
from tcogui.analysis.switching_prices import walk_away_prices
from tcogui.analysis.worth import Worths, worth_of_knowing
from tcogui.model.results import Results


@dataclass(frozen=True)
class RiskFindings:
    # Both are None if no input has a range.
    outlook: Outlook | None
    worths: Worths | None
    switching: list[str]
    walk_away: list[str]

    @property
    def method(self) -> str:
        if self.outlook is None:
            return "Computed at export. No input has a range, so nothing was simulated."
        return (
            f"Computed at export, from {self.outlook.draws:,} draws with seed {self.outlook.seed} "
            f"over {self.outlook.uncertain_inputs} uncertain inputs."
        )


def find_risks(results: Results, outlook: Outlook | None = None) -> RiskFindings:
    """`outlook` is a simulation of these results that is already at hand."""
    if outlook is None and results.scenario.uncertain:
        outlook = simulate(results, DEFAULT_DRAWS, DEFAULT_SEED)
    return RiskFindings(
        outlook,
        worth_of_knowing(results, outlook.seed) if outlook else None,
        [each.sentence for each in switching_values(results) if each.switches],
        [each.sentence for each in walk_away_prices(results)],
    )
