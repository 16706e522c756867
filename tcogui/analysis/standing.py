"""Who wins, and by how much, under other inputs than the scenario's own."""

from dataclasses import dataclass

from tcogui.model.results import Results


@dataclass(frozen=True)
class Standing:
    # Present costs by option id, with those of the options that are not eligible.
    costs: dict[str, float]
    not_eligible: frozenset[str]
    winner: str | None
    # Over the next eligible option, if there is one.
    lead: float | None


def standing_of(results: Results) -> Standing:
    costs = {option.id: results.number(option.totals.present_cost) for option in results.options}
    ranked = [option.id for option in results.ranked()]
    return Standing(
        costs,
        frozenset(costs) - frozenset(ranked),
        ranked[0] if ranked else None,
        max(0, costs[ranked[1]] - costs[ranked[0]]) if len(ranked) > 1 else None,
    )
