"""The offer behind an option: from the catalog, from the user's quote, or from both."""

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.offers import adding_listing, price_key
from tcogui.catalog.prices import Listing, listings
from tcogui.guide.draft import Draft, id_of
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.offer import PLAN_MONTHS

PLANS = {0: "on_demand", **{months: plan for plan, months in PLAN_MONTHS.items()}}
# Ways to get chips for a short while, best first.
SHORT_PLANS = ("on_demand", "capacity_block", "flex")


def suppliers_of(accelerator: str) -> list[str]:
    return sorted(
        {each.provider for each in listings().values() if each.accelerator == accelerator}
    )


def find_listing(
    accelerator: str, supplier: str, term: int = 0, other_than: str = ""
) -> Listing | None:
    """The supplier's entry or, with none named, the cheapest that can also be rented as needed."""
    wanted = supplier.strip().casefold()
    found = [
        listing
        for listing in listings().values()
        if listing.accelerator == accelerator
        and (listing.provider.casefold() == wanted if wanted else listing.provider != other_than)
    ]

    def rank(listing: Listing) -> tuple[int, float]:
        short = [plan for plan in SHORT_PLANS if plan in listing.prices]
        plan = next(p for p in (PLANS[term], *short, *listing.prices) if p in listing.prices)
        order = SHORT_PLANS.index(short[0]) if short else len(SHORT_PLANS)
        return order, listing.prices[plan].usd_per_chip_hour

    return min(found, key=rank, default=None)


def add_offer(draft: Draft, accelerator: str, supplier: str, listing: Listing | None) -> str:
    """Returns its id. List prices are marked, and range from a negotiated cut to a rise."""
    if listing is None:
        chip = accelerators().get(accelerator)
        key = draft.add(
            "offers",
            f"{supplier} {chip.name if chip else chip_name(accelerator)}".strip(),
            accelerator=accelerator,
            provider=supplier,
            currency="USD",
            node_chips=int(chip.chips_per_host or 1) if chip else 1,
        )
    else:
        key, changes = adding_listing(draft.scenario, listing, confirmed=False)
        draft.change(changes)
        for plan, price in listing.prices.items():
            listed, source = price.usd_per_chip_hour, draft.scenario.sources[price_key(key, plan)]
            draft.fill(
                price_key(key, plan),
                listed,
                listed * 0.8,
                listed * 1.15,
                source,
                f"List prices of {listing.provider} {chip_name(accelerator)}",
            )
    add_trend(draft, key)
    return id_of(key)


def add_trend(draft: Draft, offer_key: str) -> None:
    # It joins the trends that are there, whatever their group is called.
    trends = (draft.scenario.ranges.get(f"offers.{key}.drift") for key in draft.scenario.offers)
    group = next(
        (trend.group for trend in trends if trend and trend.group), "Trend in market prices"
    )
    draft.assume(
        f"{offer_key}.drift",
        -0.1,
        -0.29,
        0.15,
        "The same for every supplier. H100 rents fell about 29% a year from 2023 to early 2026, "
        "and Lambda's then rose 54% within 2026.",
        group,
    )
