"""Public prices of pay-per-token services, in US dollars for a million tokens."""

from dataclasses import dataclass
from functools import cache

from tcogui.catalog.tables import OptionalNumber, Provenance, read_records
from tcogui.scenario.editing import Changes, about, adding, as_id
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class TokenListing:
    provider: str
    model: str
    usd_per_million_input: float
    usd_per_million_cached_input: OptionalNumber
    usd_per_million_output: float
    # The open model that it serves, as the speed estimates name it; empty for a closed one.
    same_as: str
    provenance: Provenance

    @property
    def id(self) -> str:
        return f"{as_id(self.provider)}/{as_id(self.model)}"

    @property
    def prices(self) -> dict[str, float]:
        """By their keys within an offer."""
        found = {
            "token_price": self.usd_per_million_output,
            "input_token_price": self.usd_per_million_input,
            "cached_token_price": self.usd_per_million_cached_input,
        }
        return {key: price for key, price in found.items() if price is not None}


@cache
def token_listings() -> list[TokenListing]:
    return read_records("token_prices", TokenListing)


def adding_token_listing(
    scenario: Scenario, listing: TokenListing, *, confirmed: bool = True
) -> tuple[str, Changes]:
    """The key of a new offer, and the changes that add it with a source for each price."""
    key, changes = adding(
        scenario,
        "offers",
        f"{listing.provider} {listing.model}",
        provider=listing.provider,
        currency="USD",
        listing=listing.id,
    )
    source = listing.provenance.as_source(f"List price of {listing.model}", confirmed=confirmed)
    for field, price in listing.prices.items():
        changes |= {f"{key}.{field}": price, about("sources", f"{key}.{field}"): source}
    return key, changes
