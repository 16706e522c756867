"""The edit that brings a file's offers, with their sources, and its deals into a scenario."""

from contextlib import suppress
from typing import Any

from tcogui.catalog.spellings import chip_id, chips_of
from tcogui.common.errors import InputError
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.prices.offers import OWN_COLUMNS, FoundOffer
from tcogui.importers.prices.options.matching import NO_OPTION, ask_options, chip_in_use, same_offer
from tcogui.scenario.editing import Changes, about, new_id, with_values
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.offer import plan_field
from tcogui.scenario.schema import MOST_OFFERS, Scenario

Effects = dict[Deal, list[tuple[str, str]]]


class Import:
    def __init__(
        self, found: PriceFile, drafts: list[FoundOffer], orders: list[list[Deal]]
    ) -> None:
        self._found, self._drafts = found, drafts
        has_fees = any(entry.fees for entry in found.entries)
        self._orders = orders or ([[]] if has_fees else [])
        self._effects: Effects = {}
        # The questions that are about the scenario, and not about the file.
        self.asked: set[str] = set()

    def effects(self, scenario: Scenario) -> Effects:
        """What it would do with each deal, in words. It asks what the file cannot know."""
        before = set(self._found.questions)
        if self._orders:
            # Pressing Import says what is wrong.
            with suppress(InputError):
                self.changes(scenario)
        self.asked = self._found.questions.keys() - before
        return self._effects

    def changes(self, scenario: Scenario) -> Changes:
        if not self._drafts:
            raise InputError("No price is clear yet. Answer the questions, or correct the file.")
        chosen = ask_options(self._found, scenario, self._orders)
        placed = [pair for pair in zip(self._orders, chosen, strict=True) if pair[1] != NO_OPTION]
        ids, changes = self._offers(scenario, {deal.offer for order, _ in placed for deal in order})
        if not placed:
            return changes
        # It brings in the model and the catalog's estimates, which a price list does not need.
        from tcogui.importers.prices.options.placing import Placing

        placing = Placing(self._found, with_values(scenario, changes), self._drafts, ids)
        self._effects = placing.effects
        for order, option in placed:
            placing.place(order, option)
        return _difference(scenario, placing.finished())

    def _offers(self, scenario: Scenario, of_deals: set[int]) -> tuple[list[str], Changes]:
        """A deal's prices go to the row that its supplier has for that chip, if there is one."""
        if len(scenario.offers) + len(self._drafts) > MOST_OFFERS:
            raise InputError(
                f"These {len(self._drafts):,} offers would take the pricing table past its limit of "
                f"{MOST_OFFERS:,}. Choose one region, or remove some rows."
            )
        changes: Changes = {}
        in_use, taken = chips_of(scenario), set(scenario.offers)
        names = {name_of(scenario, "offers", offer) for offer in scenario.offers}
        ids: list[str] = []
        for at, draft in enumerate(self._drafts):
            known = draft.row or (same_offer(scenario, draft.product) if at in of_deals else None)
            if known and known not in ids:
                ids.append(known)
                changes |= self._requoted(scenario, known, draft)
                continue
            values, count = draft.values(), 1
            while values["name"] in names:
                count += 1
                values["name"] = f"{draft.name} {count}"
            if chip := draft.product.accelerator:
                values["accelerator"] = (
                    chip_in_use(chip, in_use) if at in of_deals else chip_id(chip, in_use)
                )
            ids.append(new_id(values["name"], taken))
            taken.add(ids[-1])
            names.add(values["name"])
            changes[f"offers.{ids[-1]}"] = values
            for plan, (price, entry) in draft.prices.items():
                key = f"offers.{ids[-1]}.{_field(plan)}"
                changes[about("sources", key)] = self._found.source_of(entry, price)
        return ids, changes

    def _requoted(self, scenario: Scenario, offer: str, draft: FoundOffer) -> Changes:
        key, values = f"offers.{offer}", draft.values()
        changes: Changes = {f"{key}.expires": values.get("expires")}
        changes |= {f"{key}.{field}": value for field, value in draft.terms.items()}
        signed = (*scenario.contracts.values(), *scenario.purchases.values())
        # What is signed already keeps its price.
        fixed = {row.listed_field for row in signed if row.offer == offer}
        for plan, (price, entry) in draft.prices.items():
            if (field := _field(plan)) not in fixed:
                own = plan in OWN_COLUMNS
                changes[f"{key}.{plan}" if own else f"{key}.rates.{plan}"] = (
                    values[plan] if own else values["rates"][plan]
                )
                changes[about("sources", f"{key}.{field}")] = self._found.source_of(entry, price)
                changes[about("ranges", f"{key}.{field}")] = None
        return changes


def _field(plan: str) -> str:
    return plan if plan in OWN_COLUMNS else plan_field(plan)


def _difference(before: Scenario, after: Scenario) -> Changes:
    changes: dict[str, Any] = {
        field: getattr(after, field)
        for field in ("finance", "baseline")
        if getattr(after, field) != getattr(before, field)
    }
    for collection in ("offers", "workloads", "options", "sources", "ranges", "estimates"):
        old, new = getattr(before, collection), getattr(after, collection)
        is_about_inputs = collection in ("sources", "ranges", "estimates")
        for item in {**old, **new}:
            if old.get(item) != new.get(item):
                key = about(collection, item) if is_about_inputs else f"{collection}.{item}"
                changes[key] = new.get(item)
    return changes
