"""Prices gathered into rows of the pricing table, with none dropped or overwritten."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from tcogui.catalog.accelerators import full_name
from tcogui.importers.findings import Doubt
from tcogui.importers.prices.findings import PURCHASE, TOKENS, Price, PriceFile, PriceRow, Product
from tcogui.importers.prices.repeats import MANY
from tcogui.scenario.editing import as_id, new_id
from tcogui.scenario.records.offer import HOURLY_PRICES
from tcogui.text import display

OWN_COLUMNS = (*HOURLY_PRICES, PURCHASE.id, TOKENS.id)
_MOST_RATES = 50
_KEEP_ALL = {"all": "Keep them all"}
_RULES = {
    "lowest": "The lowest",
    "highest": "The highest",
    "last": "The last in the file",
    **_KEEP_ALL,
    "each": "Ask of each",
}
Placed = tuple[Price, PriceRow]


@dataclass
class FoundOffer:
    """An offer, with its prices under their plans' ids."""

    product: Product
    prices: dict[str, Placed] = field(default_factory=dict)
    # The scenario's row that it revises, if the file says which.
    row: str | None = None
    # What else the file says of it, under the scenario's keys.
    terms: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        product = self.product
        name = f"{product.provider[:80]} {full_name(product.accelerator or '')}".strip()
        aside = ", ".join(filter(None, (product.label, product.region[:60])))
        return f"{name} ({aside})" if name and aside else name or aside

    @property
    def short_name(self) -> str:
        chip = full_name(self.product.accelerator or "").partition(" (")[0]
        return f"{self.product.provider[:80]} {chip}".strip()

    def values(self) -> dict[str, Any]:
        """As a scenario holds it."""
        product = self.product
        values: dict[str, Any] = {
            "name": self.name,
            "accelerator": product.accelerator,
            "provider": product.provider,
            "currency": product.currency,
            "node_chips": product.node_chips,
            "region": product.region,
            "expires": min((p.expires for p, _ in self.prices.values() if p.expires), default=None),
            **self.terms,
        }
        for plan, (price, _) in self.prices.items():
            if plan in OWN_COLUMNS:
                values[plan] = price.amount
            else:
                rate = {
                    "name": plan_name(price),
                    "price": price.amount,
                    "months": price.plan.months,
                }
                values.setdefault("rates", {})[plan] = {k: v for k, v in rate.items() if v}
        return {key: value for key, value in values.items() if value is not None}


def identity(price: Price) -> Product:
    product = price.product
    return replace(product, provider=product.provider.casefold(), region=product.region.casefold())


def plan_name(price: Price) -> str:
    return ", ".join(filter(None, (price.plan.name, price.variant)))


def price_in_words(price: Price) -> str:
    unit = {PURCHASE: "a chip", TOKENS: "a million tokens"}.get(price.plan, "a chip-hour")
    return f"{plan_name(price)}: {display.price(price.amount, price.product.currency)} {unit}"


def gather(found: PriceFile) -> list[FoundOffer]:
    alike: dict[tuple[Product, str, str], list[Placed]] = defaultdict(list)
    spelt: dict[tuple[str, str], Product] = {}
    for entry in found.entries:
        for price in entry.prices:
            own = price.product
            first = spelt.setdefault((own.provider.casefold(), own.region.casefold()), own)
            product = replace(own, provider=first.provider, region=first.region)
            alike[product, price.plan.id, price.variant].append((price, entry))
    disputes = [rivals for rivals in alike.values() if _is_disputed(rivals)]
    choice = _Choice(found, is_for_all=sum(not _headings(rivals) for rivals in disputes) >= MANY)
    kept: dict[Product, list[Placed]] = defaultdict(list)
    for (product, _, _), rivals in alike.items():
        if settled := choice.among(product, rivals):
            kept[product] += settled
    return [draft for product, prices in kept.items() for draft in _drafts(product, prices)]


def _are_equal(rivals: list[Placed]) -> bool:
    return all(math.isclose(price.amount, rivals[0][0].amount, rel_tol=1e-9) for price, _ in rivals)


def _is_disputed(rivals: list[Placed]) -> bool:
    by_quantity = len({price.chips for price, _ in rivals} - {None}) == len(rivals)
    return not by_quantity and not _are_equal(rivals)


def _headings(rivals: list[Placed]) -> dict[str, str]:
    """Of the columns, if the rivals stand side by side in one row."""
    headings = {as_id(price.heading): price.heading for price, _ in rivals}
    is_one_row = all(entry is rivals[0][1] for _, entry in rivals)
    return headings if is_one_row and len(headings) == len(rivals) else {}


class _Choice:
    """Among different prices for one thing."""

    def __init__(self, found: PriceFile, *, is_for_all: bool) -> None:
        self._found, self._is_for_all = found, is_for_all or "conflicts" in found.request.answers
        self._asked: Counter[str] = Counter()

    def among(self, product: Product, rivals: list[Placed]) -> list[Placed]:
        if _are_equal(rivals):
            return rivals[:1]
        if not _is_disputed(rivals):
            return [
                (replace(p, variant=f"{p.variant} for {p.chips:,} chips".strip()), e)
                for p, e in rivals
            ]
        try:
            chosen = self._chosen(product, rivals)
        except Doubt as doubt:
            chosen = []
            for _, entry in rivals:
                entry.doubt(str(doubt))
        if len(chosen) > 1:
            by_column = _headings(rivals)
            return [
                (
                    replace(
                        p, variant=f"{p.variant} {p.heading if by_column else e.place}".strip()
                    ),
                    e,
                )
                for p, e in rivals
            ]
        for price, entry in (rival for at, rival in enumerate(rivals) if at not in chosen):
            entry.prices.remove(price)
            entry.skipped = "Another price was chosen."
        return [rivals[at] for at in chosen]

    def _chosen(self, product: Product, rivals: list[Placed]) -> list[int]:
        found, place, every = self._found, as_id(rivals[0][1].place), list(range(len(rivals)))
        self._asked[place] += 1
        key, headings = f"conflict.{place}.{self._asked[place]}", _headings(rivals)
        if key not in found.request.answers and headings:
            answer = found.require(
                f"price_column.{'_or_'.join(headings)}",
                f"{len(headings)} columns give a price for the same thing. Which is to be used?",
                headings | _KEEP_ALL,
                remembered=True,
            )
            return [list(headings).index(answer)] if answer in headings else every
        if key not in found.request.answers and self._is_for_all:
            question = (
                "Several offers have more than one price for the same term. Which is to be used?"
            )
            answer = found.require("conflicts", question, _RULES)
            by_amount = sorted(every, key=lambda at: rivals[at][0].amount)
            ruled = {
                "lowest": by_amount[:1],
                "highest": by_amount[-1:],
                "last": every[-1:],
                "all": every,
            }
            if answer in ruled:
                return ruled[answer]
        choices = {str(n): f"{e.place}: {price_in_words(p)}" for n, (p, e) in enumerate(rivals, 1)}
        places = " and ".join(dict.fromkeys(entry.place for _, entry in rivals[:4]))
        answer = found.require(
            key,
            f"There are different prices for {FoundOffer(product).name}, {plan_name(rivals[0][0])} "
            f"({places}). Which holds?",
            choices | _KEEP_ALL,
        )
        return every if answer == "all" else [int(answer) - 1]


def _drafts(product: Product, prices: list[Placed]) -> list[FoundOffer]:
    """The price with the fewest strings attached takes the plan's own column."""
    drafts = [FoundOffer(product)]
    for placed in sorted(prices, key=lambda p: (p[0].exchangeable, p[0].prepaid, p[0].chips or 0)):
        price, plan = placed[0], placed[0].plan.id
        taken = drafts[-1].prices
        if len(taken) >= _MOST_RATES or (plan in taken and price.plan in (PURCHASE, TOKENS)):
            drafts.append(
                FoundOffer(replace(product, label=f"{product.label} {price.variant}".strip()))
            )
        elif plan in taken:
            plan = new_id(f"{plan} {price.variant}"[:36], {*taken, *OWN_COLUMNS})
        drafts[-1].prices[plan] = placed
    return drafts
