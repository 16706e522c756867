"""The offer behind an option: from the catalog, from the user's quote, or from both."""

import statistics

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.offers import PLAN_NAMES, adding_listing, price_key
from tcogui.catalog.prices import Listing, listings
from tcogui.guide.draft import Draft, assumption, id_of
from tcogui.scenario.errors import InputError
from tcogui.scenario.keys import chip_name
from tcogui.scenario.offer import PLAN_MONTHS

PLANS = {0: "on_demand", **{months: plan for plan, months in PLAN_MONTHS.items()}}
# Ways to get chips for a short while, best first.
_SHORT_PLANS = ("on_demand", "capacity_block", "flex")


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
        short = [plan for plan in _SHORT_PLANS if plan in listing.prices]
        plan = next(p for p in (PLANS[term], *short, *listing.prices) if p in listing.prices)
        order = _SHORT_PLANS.index(short[0]) if short else len(_SHORT_PLANS)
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
                f"{id_of(key)} prices",
            )
    add_trend(draft, key)
    return id_of(key)


def add_trend(draft: Draft, offer_key: str) -> None:
    draft.assume(
        f"{offer_key}.drift",
        -0.1,
        -0.29,
        0.15,
        "The same for every supplier. H100 rents fell about 29% a year from 2023 to early 2026, "
        "and Lambda's then rose 54% within 2026.",
        "market prices",
    )


def ensure_overflow_price(draft: Draft, offer_id: str, quoted: float | None) -> None:
    """Peaks beyond a commitment need an on-demand price. Any stand-in is marked as one."""
    offer = draft.scenario.offers[offer_id]
    if offer.on_demand is not None:
        return
    public = [
        each.prices["on_demand"].usd_per_chip_hour
        for each in listings().values()
        if each.accelerator == offer.accelerator and "on_demand" in each.prices
    ]
    short = next((plan for plan in _SHORT_PLANS if plan in offer.rates), None)
    if short and (price := offer.rates[short].price) is not None:
        why = f"its {PLAN_NAMES[short]} price stands in"
    elif public:
        price, why = statistics.median(public), "the median of other suppliers' stands in"
    elif quoted is not None:
        price, why = quoted * 1.5, "one and a half times your quote stands in"
    else:
        raise InputError(f"{offer.name} has no public price. Enter the price that you were quoted.")
    price = max(price, quoted or 0)
    source = assumption(f"This supplier's on-demand price is not known, so {why}. Ask for a quote.")
    draft.fill(f"offers.{offer_id}.on_demand", price, price * 0.7, price * 1.5, source)
