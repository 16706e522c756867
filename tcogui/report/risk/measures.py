"""A simulation's figures as a table, for the window, the workbook and the memo alike."""

from collections.abc import Callable
from dataclasses import dataclass

from tcogui.analysis.simulation.result import SimulatedOption, chance_text
from tcogui.formula import Style
from tcogui.model.results import Results


@dataclass(frozen=True)
class Measure:
    heading: str
    help: str
    style: Style
    of: Callable[[SimulatedOption], float | None]

    def text(self, results: Results, option: SimulatedOption) -> str:
        value = self.of(option)
        if value is None:
            return "After horizon" if self.style is Style.MONTH and option.saving else "–"
        if self.style is Style.MONTH:
            return results.model.calendar.heading(round(value)) if value else "At once"
        if self.style is Style.PERCENT:
            return chance_text(value)
        return results.short_money(value)


_P10, _P90 = "One draw in ten is lower.", "One draw in ten is higher."
_SAVING = "Against the baseline; negative is a loss."
MEASURES = (
    Measure(
        "Chance cheapest",
        "The share of draws in which it is the cheapest eligible option.",
        Style.PERCENT,
        lambda o: o.chance_cheapest,
    ),
    Measure("Expected cost", "The mean present cost.", Style.MONEY, lambda o: o.cost.mean),
    Measure("Cost P10", _P10, Style.MONEY, lambda o: o.cost.p10),
    Measure("Cost P50", "The middle draw.", Style.MONEY, lambda o: o.cost.p50),
    Measure("Cost P90", _P90, Style.MONEY, lambda o: o.cost.p90),
    Measure(
        "Expected regret",
        "How much more than the cheapest option it costs, on average.",
        Style.MONEY,
        lambda o: o.expected_regret,
    ),
    Measure(
        "Saving P10",
        f"{_SAVING} {_P10}",
        Style.MONEY,
        lambda o: o.saving.amount.p10 if o.saving else None,
    ),
    Measure(
        "Saving P50", _SAVING, Style.MONEY, lambda o: o.saving.amount.p50 if o.saving else None
    ),
    Measure(
        "Saving P90",
        f"{_SAVING} {_P90}",
        Style.MONEY,
        lambda o: o.saving.amount.p90 if o.saving else None,
    ),
    Measure(
        "Payback P10",
        "One draw in ten is earlier.",
        Style.MONTH,
        lambda o: o.saving.payback[0] if o.saving else None,
    ),
    Measure(
        "Payback P50",
        "The middle draw.",
        Style.MONTH,
        lambda o: o.saving.payback[1] if o.saving else None,
    ),
    Measure(
        "Payback P90",
        "One draw in ten is later.",
        Style.MONTH,
        lambda o: o.saving.payback[2] if o.saving else None,
    ),
    Measure(
        "Chance eligible",
        "The share of draws in which it has enough chips and fails no gate.",
        Style.PERCENT,
        lambda o: o.chance_eligible,
    ),
)
