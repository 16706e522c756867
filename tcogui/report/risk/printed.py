"""What `tcogui risk` prints, for programs and for people."""

from dataclasses import asdict, replace
from typing import Any

from tcogui.analysis.simulation.result import SimulatedOption, SimulationResult
from tcogui.model.results import Results
from tcogui.report.recommendation import risk_sentence
from tcogui.report.tables.simulation import simulated
from tcogui.report.terminal import table_text
from tcogui.text import display


def risk_data(results: Results, simulation: SimulationResult) -> dict[str, Any]:
    return {
        "currency": results.model.currency,
        "draws": simulation.draws,
        "seed": simulation.seed,
        "options": {key: _option_data(option) for key, option in simulation.options.items()},
    }


def _option_data(option: SimulatedOption) -> dict[str, Any]:
    saving = option.saving
    return {
        **asdict(option.cost),
        "chance_cheapest": option.chance_cheapest,
        "chance_eligible": option.chance_eligible,
        "expected_regret": option.expected_regret,
        "saving": saving and asdict(saving.amount),
        "payback_month": saving and dict(zip(("p10", "p50", "p90"), saving.payback, strict=True)),
    }


def risk_text(results: Results, simulation: SimulationResult) -> str:
    table = replace(simulated(results, simulation, results.options), corner="").rounded().turned()
    if simulation.uncertain_inputs:
        method = (
            f"Draws: {display.number(simulation.draws)}. Seed: {simulation.seed}. "
            f"Inputs with a range: {display.number(simulation.uncertain_inputs)}. "
            "One draw in ten is below P10, and one in ten above P90."
        )
    else:
        method = "No input has a range to draw from, so every draw is the same. Give ranges to see the risk."
    parts = (results.scenario.title, risk_sentence(results, simulation), table_text(table), method)
    return "\n\n".join(filter(None, parts))
