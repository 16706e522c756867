"""The simulation's middle case and spread in words, and how far from it the figures as entered lie."""

from tcogui.analysis.simulation.result import SimulationResult, Spread, standing_of
from tcogui.model.build import OptionLines
from tcogui.model.results import Results


def middle_case(
    results: Results, simulation: SimulationResult | None, option: OptionLines | None
) -> str:
    if simulation is None or option is None:
        return ""
    found, short = simulation.options[option.id], results.short_money
    cost = found.cost
    said = (
        f"In the simulation's middle case, “{option.name}” costs {short(cost.p50)} "
        f"({short(cost.p10)} to {short(cost.p90)} in eight outcomes of ten)"
    )
    if found.saving:
        saving = found.saving.amount
        if saving.p50 < 0:
            said += f" and loses {short(-saving.p50)} against the baseline"
        elif saving.p10 < 0:
            said += (
                f" and saves {short(saving.p50)} (from a loss of {short(-saving.p10)} to a saving "
                f"of {short(saving.p90)})"
            )
        else:
            said += f" and saves {short(saving.p50)} ({short(saving.p10)} to {short(saving.p90)})"
    return " ".join([f"{said}.", *outliers(results, simulation, option)])


def likely_saving(
    results: Results, simulation: SimulationResult | None, option: OptionLines | None
) -> str:
    """For the exports: the one figure to quote, and its spread. A middle case would be a third."""
    if simulation is None or option is None:
        return ""
    found, short = simulation.options[option.id], results.short_money
    if not (found.saving and option.saving):
        said = (
            f"In eight outcomes of ten, “{option.name}” costs {short(found.cost.p10)} to "
            f"{short(found.cost.p90)}."
        )
        return " ".join([said, *outliers(results, simulation, option)])

    def result(amount: float) -> str:
        return f"a {'saving' if amount >= 0 else 'loss'} of {short(abs(amount))}"

    saving, entered = found.saving.amount, results.number(option.saving.present)
    span = f"comes out between {result(saving.p10)} and {result(saving.p90)}"
    if saving.p10 >= 0:
        span = f"saves {short(saving.p10)} to {short(saving.p90)}"
    said = f"In eight outcomes of ten, “{option.name}” {span} against the baseline."
    if standing_of(results, simulation).in_doubt:
        said += (
            f" The figure to quote is the average of wins and losses together, "
            f"{result(saving.mean)}: the "
            f"{short(abs(entered))} as entered leaves the risks out."
        )
    return " ".join([said, *outliers(results, simulation, option)])


def outliers(
    results: Results, simulation: SimulationResult | None, option: OptionLines | None
) -> list[str]:
    """A sentence for each figure as entered that lies outside P10 to P90."""
    if simulation is None or option is None:
        return []
    found = simulation.options[option.id]
    said = [_outside(results, "cost", results.number(option.totals.present_cost), found.cost)]
    if option.saving and found.saving:
        saving = results.number(option.saving.present)
        said.append(_outside(results, "saving", saving, found.saving.amount))
    return list(filter(None, said))


def _outside(results: Results, name: str, entered: float, spread: Spread) -> str:
    shown = results.short_money(entered)
    # A difference that rounding hides would read as a contradiction.
    if shown == results.short_money(min(max(entered, spread.p10), spread.p90)):
        return ""
    side, most = ("low", "higher") if entered < spread.p10 else ("high", "lower")
    return f"The {name} as entered, {shown}, is on the {side} side: over nine outcomes in ten are {most}."
