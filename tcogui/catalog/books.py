"""Price books: the catalog, and a company's own file, as lists of offers with their sources.

The file is a scenario file that holds only offers and their sources, so the two share one format
number, one set of checks and the promise that later releases open it.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from tcogui.catalog.accelerators import accelerators, full_name
from tcogui.catalog.offers import adding_listing
from tcogui.catalog.prices import Listing, listings
from tcogui.catalog.spellings import chip_id, chips_of
from tcogui.catalog.token_prices import adding_token_listing, token_listings
from tcogui.common.errors import InputError
from tcogui.scenario import files
from tcogui.scenario.editing import about, adding, with_values
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.knowledge import BASES, Source
from tcogui.scenario.records.offer import HOURLY_PRICES, TOKEN_PRICES, Offer
from tcogui.scenario.schema import Scenario
from tcogui.scenario.validation import FileKind

SUFFIX = ".tcobook"
_PRICES = (*HOURLY_PRICES, "purchase", *TOKEN_PRICES)


def prices_of(offer: Offer) -> dict[str, float]:
    """The prices that an offer has, by their keys within it."""
    found = {plan: getattr(offer, plan) for plan in _PRICES}
    found |= {f"rates.{plan}.price": rate.price for plan, rate in offer.rates.items()}
    return {key: price for key, price in found.items() if price is not None}


@dataclass(frozen=True)
class Entry:
    """An offer that names its currency. Sources go by keys within the offer."""

    offer: Offer
    sources: dict[str, Source] = field(default_factory=dict)
    listing: Listing | None = None

    @property
    def chip(self) -> str:
        return full_name(self.offer.accelerator or "")

    def confidence(self, key: str) -> str:
        if self.listing:
            plan = key.removeprefix("rates.").removesuffix(".price")
            return self.listing.prices[plan].provenance.confidence.capitalize()
        return BASES.get(self.sources[key].basis or "", "Not stated")


@dataclass(frozen=True)
class PriceBook:
    name: str
    entries: list[Entry]


@cache
def catalog_book() -> PriceBook:
    """Every listing, and a row without prices for each chip that has no public one."""
    entries, empty = [], Scenario()
    for listing in listings().values():
        (entry,) = _entries(with_values(empty, adding_listing(empty, listing)[1]), "")
        entries.append(replace(entry, listing=listing))
    priced = {listing.accelerator for listing in listings().values()}
    entries += [
        Entry(Offer(name=chip.name, accelerator=chip.id, node_chips=int(chip.chips_per_host or 1)))
        for chip in accelerators().values()
        if chip.id not in priced
    ]
    order = list(accelerators())
    entries.sort(key=lambda entry: order.index(entry.offer.accelerator or ""))
    return PriceBook("Catalog", entries)


@cache
def token_book() -> PriceBook:
    empty = Scenario()
    added = (with_values(empty, adding_token_listing(empty, each)[1]) for each in token_listings())
    return PriceBook("Token prices", [_entries(scenario, "")[0] for scenario in added])


def shipped_books() -> tuple[PriceBook, ...]:
    return catalog_book(), token_book()


def _entries(scenario: Scenario, book_name: str) -> list[Entry]:
    unsourced = Source(source=f"Price book “{book_name}”, which gives no source", confirmed=False)
    known: dict[str, dict[str, Source]] = {offer_id: {} for offer_id in scenario.offers}
    for key, source in scenario.sources.items():
        collection, offer_id, inner = (*key.split(".", 2), "", "")[:3]
        if collection == "offers" and offer_id in known:
            known[offer_id][inner] = source
    return [
        Entry(offer, dict.fromkeys(prices_of(offer), unsourced) | known[offer_id])
        for offer_id, offer in _self_contained(scenario).items()
    ]


def _self_contained(scenario: Scenario) -> dict[str, Offer]:
    """Whoever reads a book may report in another currency."""
    return {
        offer_id: offer.model_copy(
            update={
                "name": name_of(scenario, "offers", offer_id),
                "currency": scenario.currency_of(offer_id),
            }
        )
        for offer_id, offer in scenario.offers.items()
    }


def save_book(scenario: Scenario, path: Path) -> None:
    """Nothing but the offers and their sources leaves the scenario."""
    if not scenario.offers:
        raise InputError("There are no prices to save. Add some first.")
    sources = {key: known for key, known in scenario.sources.items() if key.startswith("offers.")}
    files.save(Scenario(offers=_self_contained(scenario), sources=sources), path)


def open_book(path: Path) -> PriceBook:
    scenario = files.load(path, FileKind("price book", "price book", SUFFIX))
    if not scenario.offers:
        raise InputError("It holds no prices. Choose another price book.", str(path))
    return PriceBook(path.stem, _entries(scenario, path.stem))


def with_entries(scenario: Scenario, entries: list[Entry]) -> tuple[Scenario, list[str]]:
    """A copy with a new offer for each entry, and the offers' keys."""
    keys, in_use = [], chips_of(scenario)
    for entry in entries:
        values = entry.offer.to_data()
        if entry.offer.accelerator:
            values["accelerator"] = chip_id(entry.offer.accelerator, in_use)
        key, changes = adding(scenario, "offers", values.pop("name")[:290], **values)
        for inner, source in entry.sources.items():
            changes[about("sources", f"{key}.{inner}")] = source
        scenario = with_values(scenario, changes)
        keys.append(key)
    return scenario, keys
