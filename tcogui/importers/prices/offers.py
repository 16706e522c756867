"""Prices gathered into rows of the pricing table, with none dropped or overwritten."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from tcogui.catalog.accelerators import full_name
from tcogui.importers.findings import Doubt
from tcogui.importers.prices.findings import PURCHASE, TOKENS, Price, PriceFile, PriceRow, Product
from tcogui.scenario.editing import as_id, new_id
from tcogui.scenario.records.offer import HOURLY_PRICES
from tcogui.text import display

OWN_COLUMNS = (*HOURLY_PRICES, PURCHASE.id, TOKENS.id)
_MOST_RATES = 50
Placed = tuple[Price, PriceRow]


@dataclass
class FoundOffer:
    """An offer, with its prices under their plans' ids."""

    product: Product
    prices: dict[str, Placed] = field(default_factory=dict)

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
    kept: dict[Product, list[Placed]] = defaultdict(list)
    for (product, _, _), rivals in alike.items():
        if settled := _settled(found, product, rivals):
            kept[product] += settled
    return [draft for product, prices in kept.items() for draft in _drafts(product, prices)]


def _settled(found: PriceFile, product: Product, rivals: list[Placed]) -> list[Placed]:
    first = rivals[0][0]
    if all(math.isclose(price.amount, first.amount, rel_tol=1e-9) for price, _ in rivals):
        return rivals[:1]
    if len({price.chips for price, _ in rivals} - {None}) == len(rivals):
        return [
            (replace(p, variant=f"{p.variant} for {p.chips:,} chips".strip()), e) for p, e in rivals
        ]
    choices = {str(n): f"{e.place}: {price_in_words(p)}" for n, (p, e) in enumerate(rivals, 1)}
    prefix = f"conflict.{as_id(rivals[0][1].place)}."
    number = sum(key.startswith(prefix) for key in found.questions)
    places = " and ".join(dict.fromkeys(entry.place for _, entry in rivals[:4]))
    try:
        answer = found.require(
            f"{prefix}{number + 1}",
            f"There are different prices for {FoundOffer(product).name}, {plan_name(first)} ({places}). "
            "Which holds?",
            {**choices, "all": "Keep them all"},
        )
    except Doubt as doubt:
        answer = ""
        for _, entry in rivals:
            entry.doubt(str(doubt))
    if answer == "all":
        return [(replace(p, variant=f"{p.variant} {e.place}".strip()), e) for p, e in rivals]
    for key, (price, entry) in zip(choices, rivals, strict=True):
        if key != answer:
            entry.prices.remove(price)
            entry.skipped = "Another price was chosen."
    return [rivals[int(answer) - 1]] if answer else []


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
