"""What `tcogui risk` prints, for programs and for people."""

from dataclasses import asdict, replace
from typing import Any

from tcogui.analysis.simulation.result import SimulatedOption, SimulationResult
from tcogui.model.results import Results
from tcogui.report.risk.grounds import grounds_of
from tcogui.report.risk.verdict import verdict
from tcogui.report.tables.simulation import simulated
from tcogui.report.terminal import table_text
from tcogui.text import display


def risk_data(results: Results, simulation: SimulationResult) -> dict[str, Any]:
    return {
        "currency": results.model.currency,
        "draws": simulation.draws,
        "seed": simulation.seed,
        "best_on_average": simulation.best_on_average,
        "verdict": verdict(results, simulation),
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
            f"Outcomes: {display.number(simulation.draws)}. Seed: {simulation.seed}. "
            f"Inputs with a range: {display.number(simulation.uncertain_inputs)}. "
            "One outcome in ten is below the low figure, and one in ten above the high."
        )
    else:
        method = "No input has a range, so every outcome is the same. Give ranges to see the risk."
    grounds = grounds_of(results)
    asked = [f"{at}. {each.sentence}" for at, each in enumerate(grounds.to_find_out, start=1)]
    parts = (
        results.scenario.title,
        verdict(results, simulation),
        grounds.sentence,
        table_text(table),
        method,
        "\n".join([f"{grounds.call_to_action}:", *asked]) if asked else "",
    )
    return "\n\n".join(filter(None, parts))
