"""Public rental prices, in US dollars a chip-hour."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated

from pydantic import Field

from tcogui.catalog.tables import Provenance, read_records
from tcogui.scenario.editing import as_id


@dataclass(frozen=True)
class ListPrice:
    plan: str
    usd_per_chip_hour: float
    provenance: Provenance


@dataclass(frozen=True)
class Listing:
    """One product in one region. A plan that it lacks is never derived from another."""

    provider: str
    sku: str
    region: str
    accelerator: Annotated[str, Field(alias="accelerator_id")]
    node_chips: int
    prices: dict[str, ListPrice] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The same in every edition of the catalog."""
        return "/".join(map(as_id, (self.provider, self.sku, self.region)))


@cache
def listings() -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    products, prices = read_records("prices", Listing), read_records("prices", ListPrice)
    for listing, price in zip(products, prices, strict=True):
        found.setdefault(listing.id, listing).prices[price.plan] = price
    return found
