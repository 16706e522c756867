"""What a newer catalog or price book would change in a scenario."""

from collections.abc import Iterable
from dataclasses import dataclass

from tcogui.catalog.books import Entry, PriceBook, prices_of
from tcogui.catalog.spellings import catalog_id
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.records.offer import Offer
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class Update:
    key: str
    old: float | str | None
    new: float | str
    source: Source
    changes: Changes
    # Why it is left out unless the user asks for it; empty for a routine update.
    caution: str


@dataclass(frozen=True)
class Proposal:
    updates: list[Update]
    # A sentence for each offer or price that cannot be compared.
    skipped: list[str]


def propose(scenario: Scenario, book: PriceBook) -> Proposal:
    """A price that the book lacks stays as it is."""
    by_product: dict[tuple[str, ...], list[Entry]] = {}
    for entry in book.entries:
        by_product.setdefault(_product(entry.offer, entry.offer.name), []).append(entry)
    proposal = Proposal([], [])
    for offer_id, offer in scenario.offers.items():
        name = name_of(scenario, "offers", offer_id)
        found = by_product.get(_product(offer, name), [])
        found = [e for e in found if offer.listing and e.offer.listing == offer.listing] or found
        found = [e for e in found if e.offer.name == name] or found
        if not found:
            proposal.skipped.append(f"“{name}” is not listed.")
        elif len(found) > 1:
            proposal.skipped.append(f"“{name}” matches {len(found)} rows.")
        elif found[0].offer.currency not in (None, scenario.currency_of(offer_id)):
            proposal.skipped.append(f"“{name}” is listed in {found[0].offer.currency}.")
        else:
            _compare(scenario, offer_id, found[0], proposal)
    return proposal


def changes_of(updates: Iterable[Update]) -> Changes:
    return {key: value for update in updates for key, value in update.changes.items()}


def _product(offer: Offer, name: str) -> tuple[str, ...]:
    chip = offer.accelerator or ""
    # Without a supplier and a chip, only the name tells two rows apart.
    words = (offer.provider, offer.region, "" if offer.provider and chip else name)
    return (catalog_id(chip) or chip, *(word.strip().casefold() for word in words))


def _compare(scenario: Scenario, offer_id: str, entry: Entry, proposal: Proposal) -> None:
    offer, prefix = scenario.offers[offer_id], f"offers.{offer_id}"
    for inner, new in prices_of(entry.offer).items():
        key, source = f"{prefix}.{inner}", entry.sources[inner]
        old, known = value_at(scenario, key), scenario.sources.get(key)
        if old == new and not (_is_listed(offer, known) and known and _is_later(source, known)):
            continue
        changes: Changes = {key: new, about("sources", key): source}
        if inner.startswith("rates."):
            plan = inner.split(".")[1]
            rate = entry.offer.rates[plan]
            if plan not in offer.rates:
                changes = {f"{prefix}.rates.{plan}": rate, **changes}
            elif offer.rates[plan].months != rate.months:
                name = name_of(scenario, "offers", offer_id)
                proposal.skipped.append(f"“{name}” has another term for {rate.name or plan}.")
                continue
        caution = _caution(offer, old, known, source)
        proposal.updates.append(Update(key, old, new, source, changes, caution))
    if (expires := entry.offer.expires) and expires != offer.expires:
        key, source = f"{prefix}.expires", entry.sources.get("expires", Source())
        caution = "Goes with the quote"
        proposal.updates.append(
            Update(key, offer.expires, expires, source, {key: expires}, caution)
        )


def _is_listed(offer: Offer, known: Source | None) -> bool:
    """Typing over a catalog price drops its source, so one that still has it is untouched."""
    return bool(offer.listing and known and known.basis in ("published", "estimated"))


def _is_later(one: Source, other: Source) -> bool:
    return (one.date or "") > (other.date or "")


def _caution(offer: Offer, old: float | None, known: Source | None, source: Source) -> str:
    if old is None:
        return "Your row leaves this empty"
    if known and known.basis == "quoted":
        return "Yours is a quote"
    if not known:
        return "Yours was typed"
    if not _is_listed(offer, known):
        return "Yours has its own source"
    if not source.date:
        return "The new price is undated"
    return "Yours is newer" if _is_later(known, source) else ""
