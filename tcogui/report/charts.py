"""What the charts show, for each output to draw in its own way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from tcogui.model.build import OptionLines
from tcogui.model.capacity import Capacity
from tcogui.model.categories import GROUPS
from tcogui.model.comparison import BridgeStep
from tcogui.model.explain import Subtotal
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.tables.comparison import recurring_name
from tcogui.text import display
from tcogui.text.scale import Scale, scale_for

CUMULATIVE_NOTE = "Undiscounted, and without residual value and excess commitments."


def round_step(least: float) -> float:
    """For an axis: 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)


def axis(amounts: Sequence[float], currency: str) -> tuple[list[float], Scale]:
    """Round amounts that span these and nought, and how to write them."""
    low, high = min(0, *amounts), max(10, *amounts)
    step = round_step((high - low) / 5)
    ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    scale = scale_for(currency, ticks)
    decimals = max(0, 3 * scale.thousands - math.floor(math.log10(step) + 1e-9))
    return ticks, replace(scale, decimals=decimals)


def cost_groups(option: OptionLines) -> dict[str, Subtotal]:
    """Its total cost in the groups of categories that it can have."""
    totals = option.totals.category_totals
    groups = {name: [totals[key] for key in keys if key in totals] for name, keys in GROUPS.items()}
    return {name: Subtotal(name, lines) for name, lines in groups.items() if lines}


@dataclass(frozen=True)
class Bridge:
    """From the baseline's present cost to an option's, one-time changes first."""

    steps: list[BridgeStep]
    changes: list[float]
    signed: list[str]  # the changes, as they are written
    levels: list[float]  # before each step, and after the last
    note: str


def bridge(results: Results, option: OptionLines) -> Bridge:
    assert option.saving is not None
    baseline, short = results.model.baseline, results.short_money
    steps = [s for s in option.saving.bridge if abs(results.number(s.change)) >= HALF_CENT]
    changes, once = [results.number(s.change) for s in steps], sum(s.one_time for s in steps)
    one_time, recurring = (
        change_in_words(total, short(abs(total)))
        for total in (sum(changes[:once]), sum(changes[once:]))
    )
    return Bridge(
        steps,
        changes,
        ["+" * (change > 0) + short(change) for change in changes],
        list(accumulate(changes, initial=results.number(baseline.totals.present_cost))),
        f"One-time: {one_time}. {recurring_name(baseline, option)}: {recurring}.",
    )


def change_in_words(change: float, amount: str) -> str:
    if abs(change) < HALF_CENT:
        return "no change"
    return f"costs {amount} more" if change > 0 else f"saves {amount}"


def capacity_note(results: Results, capacity: Capacity) -> str:
    paid, idle = (results.series(row).sum() for row in (capacity.paid, capacity.idle))
    if paid <= 0:
        return "This option pays for no chips of this offer."
    said = (
        f"{display.number(idle)} of the {display.number(paid)} chip-hours "
        f"paid for are idle ({display.percent(idle / paid, 1)})."
    )
    if not (fleet := results.number(capacity.held_chips, 1)):
        return said
    busy = results.series(capacity.busy) / results.scenario.finance.hours_per_month
    at_peak, on_average = (
        next(map(results.model.calendar.label, np.flatnonzero(need > fleet + 1e-6).tolist()), "")
        for need in (results.series(capacity.peak_chips), busy)
    )
    chips = f"{said} Today's {display.number(fleet)} chips"
    if not at_peak and not on_average:
        return f"{chips} are enough in every month."
    if not at_peak:
        return f"{chips} are first full in {on_average}."
    average = f"on average in {on_average}" if on_average else "never on average"
    return f"{chips} are first full at the peak in {at_peak}, and {average}."
