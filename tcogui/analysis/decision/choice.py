"""The decision in words: what is chosen, on which conditions, and what was turned down."""

from dataclasses import dataclass

from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.decision.gates import gates_of, open_gates
from tcogui.analysis.simulation.result import SimulationResult, Standing, standing_of
from tcogui.model.build import OptionLines
from tcogui.model.categories import AT_HORIZON
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.model.verdict import why_not_eligible

_MOST_GATES_NAMED = 2
_STANDINGS = {
    Standing.TOO_CLOSE: "which leads but is no clear winner",
    Standing.OVERTURNED: "which is cheapest as entered but not the best on average",
}


@dataclass(frozen=True)
class Rejected:
    option: OptionLines
    # From the figures and the gates.
    because: str
    # The user's own words; may be empty.
    comment: str
    # Its present cost below the chosen option's; 0 if it is not cheaper.
    saving_given_up: float


def chosen_option(results: Results) -> OptionLines | None:
    """The user's decision or, without one, the recommendation."""
    return results.model.options.get(results.scenario.record.decision or "", results.recommended)


def against_recommendation(results: Results) -> bool:
    return chosen_option(results) is not results.recommended


def decision_sentence(results: Results, simulation: SimulationResult | None = None) -> str:
    chosen, best = chosen_option(results), results.recommended
    if chosen is None:
        return "No option is eligible, and none is chosen."
    cost = results.short_money(_cost(results, chosen))
    if chosen is best:
        standing = _STANDINGS.get(standing_of(results, simulation), "as recommended")
        return f"“{chosen.name}”, {standing}, at a cost of {cost} in NPV."
    if best is None or not results.is_eligible(chosen):
        return f"“{chosen.name}”, at a cost of {cost} in NPV, although it {why_not_eligible(results, chosen)}."
    extra = results.short_money(_cost(results, chosen) - _cost(results, best))
    if simulation and simulation.best_on_average == chosen.id:
        return f"“{chosen.name}”, which is best on average, but as entered costs {extra} more than “{best.name}”."
    return f"“{chosen.name}”, against the recommendation: it costs {extra} more than “{best.name}”."


def conditions(results: Results, option: OptionLines, *, briefly: bool = False) -> str:
    """The open gates that an option depends on; empty if there are none."""
    names = [state.name for state in open_gates(results.scenario, option.id)]
    if not names:
        return ""
    listed = ", ".join(names)
    if briefly and len(names) > _MOST_GATES_NAMED + 1:
        listed = f"{', '.join(names[:_MOST_GATES_NAMED])} and {len(names) - _MOST_GATES_NAMED} more"
    return f"Subject to {len(names)} open condition{'s' if len(names) > 1 else ''}: {listed}."


def caveats(results: Results, *, briefly: bool = False) -> list[str]:
    """What must be said beside the recommendation, so that no option wins or loses quietly."""
    best = results.recommended
    if best is None:
        return []
    said = [
        conditions(results, best, briefly=briefly),
        rests_on_the_horizon(results, briefly=briefly),
    ]
    if unequal := unequal_speeds(results.scenario):
        labels = dict.fromkeys(d.label.lower() for each in unequal for d in each.differences)
        said.append(
            f"The speeds compared are not like for like: they differ in {', '.join(labels)}."
        )
    ruled_out = [option for option in results.options if _failed(results, option)]
    cheapest = min(ruled_out, key=lambda option: _cost(results, option), default=None)
    if cheapest and (saving := _saving(results, cheapest, best)):
        said.append(
            f"“{cheapest.name}” would save {results.short_money(saving)} more, but fails a condition."
        )
    return list(filter(None, said))


def rests_on_the_horizon(results: Results, *, briefly: bool) -> str:
    """Empty unless a rival would win without residual value and overhang."""

    def present(option: OptionLines, key: str) -> float:
        return results.number(option.totals.present(key))

    def without(option: OptionLines) -> float:
        return _cost(results, option) - sum(present(option, key) for key in AT_HORIZON)

    def amount(option: OptionLines, key: str) -> str:
        return results.short_money(abs(results.number(option.totals.category_totals[key])))

    best, rival = results.recommended, min(results.ranked()[1:], key=without, default=None)
    if best is None or rival is None or (gap := without(best) - without(rival)) <= HALF_CENT:
        return ""
    causes = []
    if present(best, "residual") < min(0, present(rival, "residual")):
        causes.append(f"{amount(best, 'residual')} of residual value")
    if present(rival, "overhang") > max(0, present(best, "overhang")):
        causes.append(f"a rival's {amount(rival, 'overhang')} of excess commitments")
    said = f"The lead rests on {' and '.join(causes)}: not cash, and not in the cumulative chart."
    otherwise = f"“{rival.name}” wins by {results.short_money(gap)} in NPV"
    return (
        said if briefly else f"{said} Without residual value and excess commitments, {otherwise}."
    )


def rejected_options(results: Results) -> list[Rejected]:
    chosen, found = chosen_option(results), []
    for option in sorted(results.options, key=lambda option: _cost(results, option)):
        if option is chosen:
            continue
        saving, obstacle = _saving(results, option, chosen), why_not_eligible(results, option)
        given_up = f" The saving given up is {results.short_money(saving)}." if saving else ""
        if obstacle or chosen is None:
            because = f"It {obstacle}.{given_up}"
        elif saving:
            because = f"It is cheaper.{given_up}"
        else:
            extra = _cost(results, option) - _cost(results, chosen)
            because = (
                f"It costs {results.short_money(extra)} more."
                if extra > HALF_CENT
                else "It costs the same."
            )
        found.append(
            Rejected(option, because, results.scenario.record.rejections.get(option.id, ""), saving)
        )
    return found


def _failed(results: Results, option: OptionLines) -> bool:
    return any(state.gate.status == "fail" for state in gates_of(results.scenario, option.id))


def _saving(results: Results, option: OptionLines, chosen: OptionLines | None) -> float:
    # An option that runs short of chips leaves hours unpriced, so its low cost is no saving.
    if chosen is None or results.month(option.eligibility.first_short_month) is not None:
        return 0
    saving = _cost(results, chosen) - _cost(results, option)
    return saving if saving > HALF_CENT else 0


def _cost(results: Results, option: OptionLines) -> float:
    return results.number(option.totals.present_cost)
