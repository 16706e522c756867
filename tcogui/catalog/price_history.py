"""Google Cloud's past list prices, in US dollars a chip-hour. Show each with its credit."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from tcogui.catalog.speed.chips import catalog_id
from tcogui.catalog.tables import Provenance, read_records


@dataclass(frozen=True)
class PastPrice:
    accelerator: str
    plan: str
    as_of: date
    usd_per_chip_hour: float
    provenance: Provenance


@cache
def past_prices() -> list[PastPrice]:
    """Oldest first."""
    return sorted(read_records("price_history", PastPrice), key=lambda price: price.as_of)


def price_history(accelerator_id: str) -> dict[str, list[PastPrice]]:
    """By plan, oldest first. Empty for a chip with no history."""
    by_plan: dict[str, list[PastPrice]] = {}
    for price in past_prices():
        if price.accelerator == catalog_id(accelerator_id):
            by_plan.setdefault(price.plan, []).append(price)
    return by_plan
