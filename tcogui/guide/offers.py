"""The offer behind an option: from the catalog, from the user's quote, or from both."""

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.offers import adding_listing, price_key
from tcogui.catalog.prices import Listing, listings
from tcogui.guide.draft import Draft, id_of
from tcogui.guide.trends import add_trend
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
    """The supplier's entry. With none named it is the middle supplier's, and never the cheapest."""
    wanted = supplier.strip().casefold()

    def rank(listing: Listing) -> tuple[int, bool, float]:
        short = [plan for plan in SHORT_PLANS if plan in listing.prices]
        plan = next(p for p in (PLANS[term], *short, *listing.prices) if p in listing.prices)
        order = SHORT_PLANS.index(short[0]) if short else len(SHORT_PLANS)
        return order, plan != PLANS[term], listing.prices[plan].usd_per_chip_hour

    by_supplier: dict[str, Listing] = {}
    on_chip = (each for each in listings().values() if each.accelerator == accelerator)
    for listing in sorted(on_chip, key=rank):
        by_supplier.setdefault(listing.provider.casefold(), listing)
    if wanted:
        return by_supplier.get(wanted)
    found = [each for name, each in by_supplier.items() if name != other_than.casefold()]
    # Specialists who list only their terms count too, or the large clouds alone would be typical.
    alike = [each for each in found if term and PLANS[term] in each.prices]
    alike = alike or [each for each in found if rank(each)[0] == rank(found[0])[0]]
    alike.sort(key=lambda each: rank(each)[2])
    return alike[max(1, (len(alike) - 1) // 2)] if len(alike) > 1 else next(iter(alike), None)


def add_offer(
    draft: Draft, accelerator: str, supplier: str, listing: Listing | None, currency: str = "USD"
) -> str:
    """Returns its id. List prices are marked, and range from a negotiated cut to a rise."""
    if listing is None:
        chip = accelerators().get(accelerator)
        key = draft.add(
            "offers",
            f"{supplier} {chip.name if chip else chip_name(accelerator)}".strip(),
            accelerator=accelerator,
            provider=supplier,
            currency=currency,
            node_chips=int(chip.chips_per_host or 1) if chip else 1,
        )
    else:
        key, changes = adding_listing(draft.scenario, listing, confirmed=False)
        draft.change(changes)
        if currency != "USD":
            # An update from the catalog would write dollars over the converted prices.
            draft.change({f"{key}.currency": currency, f"{key}.listing": None})
        for plan, price in listing.prices.items():
            listed = price.usd_per_chip_hour * draft.dollar_in(currency)
            source = draft.scenario.sources[price_key(key, plan)]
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
