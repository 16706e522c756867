"""Why an option is ruled out, in words."""

from tcogui.catalog.compatibility import failed_gates
from tcogui.model.build import OptionLines
from tcogui.model.results import Results


def why_not_eligible(results: Results, option: OptionLines) -> str:
    """Empty for an eligible option."""
    scenario = results.scenario
    reasons = [
        f"fails the condition “{gate.name.strip() or gate_id}”"
        for gate_id, gate in failed_gates(scenario, option.id).items()
    ]
    short = results.month(option.eligibility.first_short_month)
    if short is not None:
        reasons.append(f"runs short of chips in {results.model.calendar.label(short)}")
    return " and ".join(reasons)
