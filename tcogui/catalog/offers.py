"""A catalog entry as a row of the pricing table."""

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.prices import Listing
from tcogui.scenario.editing import Changes, about, adding
from tcogui.scenario.records.offer import HOURLY_PRICES
from tcogui.scenario.schema import Scenario

PLAN_NAMES = {
    "on_demand": "On demand",
    "spot": "Spot",
    "commit_1y": "1 year",
    "commit_3y": "3 years",
    "flex": "Flex-start",
    "capacity_block": "Capacity block",
}


def price_key(offer_key: str, plan: str) -> str:
    return f"{offer_key}.{plan}" if plan in HOURLY_PRICES else f"{offer_key}.rates.{plan}.price"


def adding_listing(
    scenario: Scenario, listing: Listing, *, confirmed: bool = True
) -> tuple[str, Changes]:
    """The key of a new offer, and the changes that add it with a source for each price."""
    key, changes = adding(
        scenario,
        "offers",
        f"{listing.provider} {accelerators()[listing.accelerator].name}",
        accelerator=listing.accelerator,
        provider=listing.provider,
        region=listing.region,
        currency="USD",
        node_chips=listing.node_chips,
        listing=listing.id,
    )
    for plan, price in listing.prices.items():
        if plan not in HOURLY_PRICES:
            changes[f"{key}.rates.{plan}"] = {"name": PLAN_NAMES[plan]}
        changes[price_key(key, plan)] = price.usd_per_chip_hour
        source = price.provenance.as_source(f"List price of {listing.sku}", confirmed=confirmed)
        changes[about("sources", price_key(key, plan))] = source
    return key, changes
