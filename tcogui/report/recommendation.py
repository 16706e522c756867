"""The answer in words."""

from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.text import display


def recommendation(results: Results) -> str:
    """The recommendation in one sentence."""
    best, baseline = results.recommended, results.model.baseline
    if best is None:
        return "No option is eligible: each fails a condition or runs short of chips."
    cost, money = results.number(best.totals.present_cost), results.short_money
    if best.saving is not None and results.is_eligible(baseline):
        share = results.number(best.saving.share)
        return (
            f"“{best.name}” saves {money(results.number(best.saving.present))} "
            f"({display.percent(share, 0 if share >= 0.095 else 1)}) against “{baseline.name}”"
            f"{_payback_clause(results, best)}."
        )
    if len(results.ranked()) == 1:
        only = "option" if len(results.options) == 1 else "eligible option"
        return f"“{best.name}” is the only {only}, at a cost of {money(cost)} in NPV."
    runner_up = results.ranked()[1]
    lead = results.number(runner_up.totals.present_cost) - cost
    if lead <= HALF_CENT:
        return f"“{best.name}” and “{runner_up.name}” cost the same, {money(cost)}."
    cheapest = (
        "cheapest"
        if all(map(results.is_eligible, results.options))
        else "the cheapest eligible option"
    )
    return (
        f"“{best.name}” is {cheapest} at {money(cost)}, {money(lead)} less than “{runner_up.name}”."
    )


def _payback_clause(results: Results, option: OptionLines) -> str:
    assert option.saving is not None
    month = results.month(option.saving.payback)
    if month is None:
        return ", but does not pay back within the horizon"
    if month == 0:
        return " and is never behind it"
    return f" and pays back in {results.model.calendar.label(month, long=True)}"
