"""The risk results that more than one output shows."""

from dataclasses import dataclass

from tcogui.analysis.sensitivity.switching import SwitchingValue, switching_values
from tcogui.analysis.sensitivity.walk_away import walk_away_prices
from tcogui.analysis.simulation.draws import unknowns
from tcogui.analysis.simulation.result import (
    DEFAULT_DRAWS,
    DEFAULT_SEED,
    SimulationResult,
    Standing,
    standing_of,
)
from tcogui.analysis.simulation.simulate import simulate
from tcogui.analysis.simulation.worth import Worths, worth_of_knowing
from tcogui.model.results import Results
from tcogui.report.risk.grounds import Grounds, grounds_of
from tcogui.report.risk.verdict import verdict
from tcogui.text import display

WITHIN_RANGES = (
    "Each figure is tried only within its range, with linked figures moved together. "
    "A what-if can go further."
)
_NOT_SIMULATED = "No input has a range, so nothing was simulated."


@dataclass(frozen=True)
class RiskFindings:
    # Both are None if nothing is uncertain.
    simulation: SimulationResult | None
    worths: Worths | None
    limits: list[SwitchingValue]
    walk_away: list[str]
    verdict: str
    standing: Standing
    grounds: Grounds

    @property
    def switching(self) -> list[str]:
        return [each.sentence for each in self.limits]

    @property
    def how_sure(self) -> str:
        """For a place that has the recommendation as entered already."""
        return self.verdict if self.simulation else _NOT_SIMULATED

    @property
    def method(self) -> str:
        if self.simulation is None:
            return f"Computed at export. {_NOT_SIMULATED}"
        count = self.simulation.uncertain_inputs
        return (
            f"Computed at export, from {self.simulation.draws:,} outcomes with seed {self.simulation.seed} "
            f"over {count} uncertain input{'s' if count > 1 else ''}."
        )

    def worth(self, results: Results) -> str:
        if self.worths is None:
            return ""
        return f"{worth_sentence(self.worths, results.model.currency)} {WITHIN_RANGES}"


def find_risks(results: Results, simulation: SimulationResult | None = None) -> RiskFindings:
    """`simulation` is a simulation of these results that is already at hand."""
    if not unknowns(results):
        simulation = None
    elif simulation is None:
        simulation = results.once(simulate, DEFAULT_DRAWS, DEFAULT_SEED)
    return RiskFindings(
        simulation,
        results.once(worth_of_knowing, simulation.seed) if simulation else None,
        [each for each in results.once(switching_values) if each.switches],
        [each.sentence for each in results.once(walk_away_prices)],
        verdict(results, simulation),
        standing_of(results, simulation),
        results.once(grounds_of),
    )


def worth_sentence(worths: Worths, currency: str) -> str:
    if worths.everything < 1:
        return "No pilot would pay: the same option is cheapest wherever the figures fall in their ranges."
    everything = f"Knowing every figure before signing is worth {display.short_money(worths.everything, currency)}."
    if not worths.each or worths.each[0].value < 1:
        return f"{everything} Within its range, no single figure would change the choice."
    first = worths.each[0]
    return f"{everything} Find out first: {first.label}, worth up to {display.short_money(first.value, currency)}."
