"""What `tcogui risk` prints, for programs and for people."""

from dataclasses import asdict
from typing import Any

from tcogui.analysis.simulation.result import SimulatedOption, SimulationResult, risk_sentence
from tcogui.model.results import Results
from tcogui.report.risk.measures import MEASURES
from tcogui.report.terminal import aligned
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
    rows = [["", *(option.name for option in results.options)]]
    for measure in MEASURES:
        cells = [measure.text(results, option) for option in simulation.options.values()]
        # A dash that any console can print.
        rows.append([measure.heading, *(cell.replace("–", "-") for cell in cells)])
    if simulation.uncertain_inputs:
        method = (
            f"Draws: {display.number(simulation.draws)}. Seed: {simulation.seed}. "
            f"Inputs with a range: {display.number(simulation.uncertain_inputs)}. "
            "One draw in ten is below P10, and one in ten above P90."
        )
    else:
        method = "No input has a range to draw from, so every draw is the same. Give ranges to see the risk."
    parts = (results.scenario.title, risk_sentence(results, simulation), aligned(rows), method)
    return "\n\n".join(filter(None, parts))
