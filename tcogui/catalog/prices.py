"""Public rental prices, in US dollars a chip-hour."""

from dataclasses import dataclass, field
from functools import cache

from tcogui.catalog.tables import Provenance, read_table
from tcogui.scenario.editing import as_id


@dataclass(frozen=True)
class ListPrice:
    usd_per_chip_hour: float
    provenance: Provenance


@dataclass(frozen=True)
class Listing:
    """One product in one region. A plan that it lacks is never derived from another."""

    provider: str
    sku: str
    region: str
    accelerator: str
    node_chips: int
    prices: dict[str, ListPrice] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The same in every edition of the catalog."""
        return "/".join(map(as_id, (self.provider, self.sku, self.region)))


@cache
def listings() -> dict[str, Listing]:
    found: dict[str, Listing] = {}
    for row in read_table("prices"):
        listing = Listing(
            row["provider"],
            row["sku"],
            row["region"],
            row["accelerator_id"],
            int(row["node_chips"]),
        )
        price = ListPrice(float(row["usd_per_chip_hour"]), Provenance.of(row))
        found.setdefault(listing.id, listing).prices[row["plan"]] = price
    return found
