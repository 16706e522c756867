"""A simulation's figures: a row an option."""

from collections.abc import Sequence
from dataclasses import replace

from tcogui.analysis.simulation.result import SimulatedOption, SimulationResult, chance_text
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT, SHARE
from tcogui.report.tables.comparison import LOSES_MONEY
from tcogui.report.tables.table import (
    Cell,
    Heading,
    Table,
    listed,
    money_unit,
    number,
    option_heading,
)

_LOWER, _HIGHER = "One outcome in ten is lower.", "One outcome in ten is higher."
_SAVING = "Against the baseline; negative is a loss."
_COLUMNS = {
    "chance_cheapest": (
        "Chance cheapest",
        "The share of outcomes in which it is the cheapest eligible option.",
    ),
    "mean": ("Expected cost", "The mean NPV of cost."),
    "p10": ("Cost low", _LOWER),
    "p50": ("Cost middle", "The middle outcome."),
    "p90": ("Cost high", _HIGHER),
    "regret": ("Expected regret", "How much more than the cheapest option it costs, on average."),
    "saving_p10": ("Saving low", f"{_SAVING} {_LOWER}"),
    "saving_p50": ("Saving middle", _SAVING),
    "saving_p90": ("Saving high", f"{_SAVING} {_HIGHER}"),
    "payback_p10": ("Payback early", "One outcome in ten is earlier."),
    "payback_p50": ("Payback middle", "The middle outcome."),
    "payback_p90": ("Payback late", "One outcome in ten is later."),
    "chance_eligible": (
        "Chance eligible",
        "The share of outcomes in which it has enough chips and fails no condition.",
    ),
}


def simulated(
    results: Results, simulation: SimulationResult, options: Sequence[OptionLines]
) -> Table:
    rows = (
        (option_heading(results, o), _cells(results, simulation.options[o.id])) for o in options
    )
    return listed([Heading(*texts, id=key) for key, texts in _COLUMNS.items()], rows, "Option")


def _cells(results: Results, found: SimulatedOption) -> list[Cell]:
    def chance(share: float) -> Cell:
        return replace(number(results, share, SHARE), text=chance_text(share))

    def month(at: int | None) -> Cell:
        if at is None:
            return Cell("Not in horizon")
        return Cell(results.model.calendar.label(at) if at else "At once")

    cost, saved = found.cost, found.saving and found.saving.amount
    amounts: list[float | None] = [cost.mean, cost.p10, cost.p50, cost.p90, found.expected_regret]
    amounts += [saved.p10, saved.p50, saved.p90] if saved else [None] * 3
    paybacks = [Cell(tone="muted")] * 3
    if found.saving and found.saving.amount.mean < -HALF_CENT:
        paybacks = [Cell(LOSES_MONEY, tone="muted")] * 3
    elif found.saving:
        paybacks = [month(at) for at in found.saving.payback_with_saving]
    return [
        replace(chance(found.chance_cheapest), bold=True),
        *(number(results, amount, money_unit(results)) for amount in amounts),
        *paybacks,
        chance(found.chance_eligible),
    ]
