"""Energy and carbon. A total is given only if all of its parts are known."""

from collections.abc import Iterator
from dataclasses import dataclass

from tcogui.formula import (
    ZERO,
    Expr,
    Line,
    Style,
    Unit,
    both,
    equal,
    only_if,
    row_sum,
    sum_of,
    when,
)
from tcogui.model.build import OptionLines
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIP_HOURS, Sheet

_KWH, _COUNT = Unit(text="kWh"), Unit(Style.WHOLE)
_KWH_IN_A_MWH, _GRAMS_IN_A_TONNE = 1000, 1_000_000
# Less than this is floating-point dust.
_LEAST_USE = 1e-6


@dataclass(frozen=True)
class Footprint:
    energy: Line
    carbon: Line


@dataclass(frozen=True)
class _Use:
    amount: Expr  # chip-hours or tokens
    kwh: Expr  # 0 where the power is not given
    intensity: Expr | None


def measure_footprint(shared: Shared, sheet: Sheet, option: OptionLines) -> Footprint:
    sheet = sheet.workings("Energy and carbon")
    uses, shown = list(_uses(shared, sheet, option)), sheet.kept()
    unpowered = sheet.sum(
        "Supplies in use whose power is not given",
        _COUNT,
        (when(both(use.amount > _LEAST_USE, equal(use.kwh, 0)), 1) for use in uses),
    )
    unrated = sheet.sum(
        "Supplies in use whose carbon intensity is not given",
        _COUNT,
        (when(use.amount > _LEAST_USE, 1) for use in uses if use.intensity is None),
    )
    kwh = sheet.sum("Electricity, where it is known", _KWH, (use.kwh for use in uses))
    grams = sheet.sum(
        "Carbon, where it is known",
        Unit(text="g CO2e"),
        (use.kwh * use.intensity for use in uses if use.intensity is not None),
    )
    return Footprint(
        shown.always(
            "Energy",
            Unit(text="MWh"),
            only_if(both(equal(unpowered, 0), kwh > 0), kwh / _KWH_IN_A_MWH),
            "Unknown unless the power of every chip in use is given.",
        ),
        shown.always(
            "Carbon",
            Unit(text="t CO2e"),
            only_if(both(equal(unpowered + unrated, 0), kwh > 0), grams / _GRAMS_IN_A_TONNE),
            "From electricity alone. Unknown unless every carbon intensity is given too.",
        ),
    )


def _uses(shared: Shared, sheet: Sheet, option: OptionLines) -> Iterator[_Use]:
    for owned in (holding for holding in option.holdings if holding.owned):
        hours = row_sum(owned.chips) * shared.hours
        yield _Use(hours, row_sum(owned.energy), owned.given.get("carbon_intensity"))
    for supply in option.supplies.values():
        market = supply.market
        if supply.capacity is None:
            yield _Use(row_sum(supply.busy), ZERO, None)
            continue
        committed = sum_of(
            row_sum(h.chips) for h in option.holdings if h.market is market and not h.owned
        )
        hours = sheet.line(
            f"{market.name}: hours committed or rented, all months",
            CHIP_HOURS,
            committed * shared.hours + row_sum(supply.capacity.rented),
        )
        power = market.inputs.get("rented_kw")
        kwh = ZERO if power is None else hours * power
        yield _Use(hours, kwh, market.inputs.get("carbon_intensity"))
