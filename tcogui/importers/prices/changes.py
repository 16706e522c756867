"""The edit that brings offers, their sources, and proposed contracts and fees into a scenario."""

from dataclasses import replace
from typing import Any

from tcogui.catalog.spellings import chip_id, chips_of
from tcogui.common.errors import InputError
from tcogui.importers.prices.findings import Price, PriceFile, PriceRow, Product
from tcogui.importers.prices.offers import OWN_COLUMNS, FoundOffer, plan_name
from tcogui.scenario.editing import Changes, about, adding, new_id
from tcogui.scenario.keys import name_of
from tcogui.scenario.schema import MOST_OFFERS, Scenario

NO_OPTION, NEW_OPTION = "(none)", "(new)"


def proposed(found: PriceFile, drafts: list[FoundOffer]) -> list[tuple[int, Price, PriceRow]]:
    """Each price with a term and a quantity, after the place of its offer in `drafts`."""
    places = {
        _identity(draft.prices[plan][0]): at
        for at, draft in enumerate(drafts)
        for plan in draft.prices
    }
    return [
        (places[_identity(price)], price, entry)
        for entry in found.entries
        for price in entry.prices
        if price.chips and price.plan.months
    ]


def _identity(price: Price) -> Product:
    product = price.product
    return replace(product, provider=product.provider.casefold(), region=product.region.casefold())


def ask_option(found: PriceFile, scenario: Scenario) -> str:
    options = {option: name_of(scenario, "options", option) for option in scenario.options}
    return found.require(
        "option",
        "Which option do the proposed contracts and fees go to?",
        {NO_OPTION: "None: only add the prices", NEW_OPTION: "A new option", **options},
        NO_OPTION,
        warning="The proposed contracts and fees come in only if you choose an option for them.",
    )


def importing(
    scenario: Scenario, found: PriceFile, drafts: list[FoundOffer], option: str
) -> Changes:
    if not drafts:
        raise InputError("No price is clear yet. Answer the questions, or correct the file.")
    if len(scenario.offers) + len(drafts) > MOST_OFFERS:
        raise InputError(
            f"These {len(drafts):,} offers would take the pricing table past its limit of "
            f"{MOST_OFFERS:,}. Choose one region, or remove some rows."
        )
    changes: Changes = {}
    in_use, taken = chips_of(scenario), set(scenario.offers)
    names = {name_of(scenario, "offers", offer) for offer in scenario.offers}
    ids = []
    for draft in drafts:
        values, count = draft.values(), 1
        while values["name"] in names:
            count += 1
            values["name"] = f"{draft.name} {count}"
        if draft.product.accelerator:
            values["accelerator"] = chip_id(draft.product.accelerator, in_use)
        ids.append(new_id(values["name"], taken))
        taken.add(ids[-1])
        names.add(values["name"])
        changes[f"offers.{ids[-1]}"] = values
        for plan, (price, entry) in draft.prices.items():
            key = f"offers.{ids[-1]}.{plan if plan in OWN_COLUMNS else f'rates.{plan}.price'}"
            changes[about("sources", key)] = _source(found, entry, price)
    if option != NO_OPTION:
        changes |= _into_option(scenario, found, drafts, ids, option)
    return changes


def _source(found: PriceFile, entry: PriceRow, price: Price | None = None) -> dict[str, Any]:
    source = {"basis": found.basis, "source": f"{found.request.path.name}, {entry.place}"}
    if price:
        source["note"] = ". ".join(filter(None, (price.variant, price.note)))
        source |= {"date": price.date} if price.date else {}
    return source


def _into_option(
    scenario: Scenario, found: PriceFile, drafts: list[FoundOffer], ids: list[str], option: str
) -> Changes:
    changes: Changes = {}
    key, existing = f"options.{option}", scenario.options.get(option)
    if existing is None:
        key, changes = adding(scenario, "options", found.request.path.stem[:100] or "Quote")
    taken = {*existing.contracts, *existing.costs} if existing else set()

    def add(collection: str, name: str, values: dict[str, Any], sources: dict[str, Any]) -> None:
        item = new_id(name, taken)
        taken.add(item)
        changes[f"{key}.{collection}.{item}"] = {"name": name[:280], **values}
        for figure, source in sources.items():
            changes[about("sources", f"{key}.{collection}.{item}.{figure}")] = source

    for at, price, entry in proposed(found, drafts):
        values = {"offer": ids[at], **contract_values(price)}
        sources = dict.fromkeys(("rate", "chips", "months"), _source(found, entry, price))
        add("contracts", f"{drafts[at].name}, {plan_name(price)}", values, sources)
    finance = scenario.finance
    for entry in found.entries:
        for fee in entry.fees:
            rate = 1 if fee.currency == finance.currency else finance.fx.get(fee.currency)
            if rate is None:
                raise InputError(
                    f"“{fee.name}” is in {fee.currency}. Give its exchange rate under Basics "
                    "first, or choose no option."
                )
            add("costs", fee.name, {"once": fee.amount * rate}, {"once": _source(found, entry)})
    return changes


def contract_values(price: Price) -> dict[str, Any]:
    return {
        "chips": price.chips,
        "months": price.plan.months,
        "rate": price.amount,
        "prepaid": price.prepaid,
    }
