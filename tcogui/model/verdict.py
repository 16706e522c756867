"""Why an option is ruled out, in words."""

from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.scenario.keys import name_of


def why_not_eligible(results: Results, option: OptionLines) -> str:
    """Empty for an eligible option."""
    scenario = results.scenario
    reasons = [
        f"fails the gate “{name_of(scenario, f'options.{option.id}.gates', gate_id)}”"
        for gate_id, gate in scenario.options[option.id].gates.items()
        if gate.status == "fail"
    ]
    short = results.month(option.eligibility.first_short_month)
    if short is not None:
        reasons.append(f"runs short of chips in {results.model.calendar.label(short)}")
    return " and ".join(reasons)
