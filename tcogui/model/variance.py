"""Actual bills against the plan, with the difference split into price, volume and idle."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from tcogui.catalog.speed.chips import catalog_id
from tcogui.model.build import OptionLines
from tcogui.model.results import Results


@dataclass(frozen=True)
class Spend:
    """As a bill shows it: hours that machines ran, their cost, and commitment left unused."""

    hours: float = 0
    cost: float = 0
    unused: float = 0

    @property
    def total(self) -> float:
        return self.cost + self.unused

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class Variance:
    """Positive is more than planned. Price, volume and idle add up to the whole."""

    month: int
    accelerator: str
    planned: Spend
    actual: Spend

    @property
    def total(self) -> float:
        return self.actual.total - self.planned.total

    @property
    def volume(self) -> float:
        """The extra hours, at the planned rate. Without hours on both sides there is no rate."""
        if self.planned.hours <= 0 or self.actual.hours <= 0:
            return self.actual.cost - self.planned.cost
        return (self.actual.hours / self.planned.hours - 1) * self.planned.cost

    @property
    def price(self) -> float:
        return self.actual.cost - self.planned.cost - self.volume

    @property
    def idle(self) -> float:
        return self.actual.unused - self.planned.unused


def variances(results: Results, option: OptionLines) -> list[Variance]:
    """For each month billed within the horizon, and each chip that any bill has shown."""
    calendar = results.model.calendar
    billed: dict[tuple[int, str], Spend] = {}
    for actual in results.scenario.actuals.values():
        month = calendar.column(*map(int, actual.month.split("-")))
        if 1 <= month <= calendar.horizon:
            at = month, catalog_id(actual.accelerator)
            spend = Spend(actual.chip_hours, actual.cost, actual.unused_cost)
            billed[at] = spend + billed.get(at, Spend())
    months, chips = sorted({month for month, _ in billed}), sorted({chip for _, chip in billed})
    found = (
        Variance(
            month, chip, _planned(results, option, chip, month), billed.get((month, chip), Spend())
        )
        for month in months
        for chip in chips
    )
    return [each for each in found if each.planned.total or each.actual.total]


def chips_not_billed(option: OptionLines, found: Iterable[Variance]) -> list[str]:
    """Chips of the plan that no bill covers, perhaps because they are another supplier's."""
    planned = (supply.market.offer.accelerator for supply in option.supplies.values())
    return sorted(
        {catalog_id(chip) for chip in planned if chip} - {each.accelerator for each in found}
    )


def _planned(results: Results, option: OptionLines, chip: str, month: int) -> Spend:
    spend, hours = Spend(), results.scenario.finance.hours_per_month
    for supply in option.supplies.values():
        if supply.capacity is None or catalog_id(supply.market.offer.accelerator or "") != chip:
            continue
        spend += Spend(
            results.number(supply.capacity.rented, month), results.number(supply.bill, month)
        )
        for held in (h for h in option.holdings if h.market is supply.market and not h.owned):
            busy = results.number(supply.busy_share(held), month)
            unused = results.number(held.bill, month) * (1 - busy)
            spend += Spend(results.number(held.chips, month) * hours * busy, -unused, unused)
    return spend
