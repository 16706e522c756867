"""A price so far from the public ones that its unit, its count of chips or its currency is misread."""

from functools import cache
from statistics import median

from tcogui.catalog.accelerators import full_name
from tcogui.catalog.prices import listings
from tcogui.importers.prices.findings import PURCHASE, TOKENS, Price, PriceFile, PriceRow
from tcogui.scenario.editing import as_id

# All assumed. For a chip that the catalog does not price, and as multiples of its median price.
_ANY_CHIP, _LOWEST, _HIGHEST = (0.02, 200), 1 / 12, 5
# Currencies within half of a US dollar's worth. In others, no price is checked.
LIKE_DOLLARS = ("USD", "EUR", "GBP", "CHF", "CAD", "AUD", "SGD", "NZD")
_QUESTION = (
    "Some prices are far from what such a chip costs, so a unit, a count or a currency may be "
    "wrong. Are they right?"
)


@cache
def _usual_price(chip: str | None) -> float | None:
    listed = [each.prices for each in listings().values() if each.accelerator == chip]
    rates = [price.usd_per_chip_hour for prices in listed for price in prices.values()]
    return median(rates) if rates else None


def _is_likely(price: Price) -> bool:
    if (
        price.plan in (PURCHASE, TOKENS)
        or price.is_free
        or price.product.currency not in LIKE_DOLLARS
    ):
        return True
    usual = _usual_price(price.product.accelerator)
    least, most = (usual * _LOWEST, max(usual * _HIGHEST, 5)) if usual else _ANY_CHIP
    return least <= price.amount <= most


def doubt_unlikely_prices(found: PriceFile) -> None:
    for entry in found.entries:
        for price in [price for price in entry.prices if not _is_likely(price)]:
            _ask(found, entry, price)


def _ask(found: PriceFile, entry: PriceRow, price: Price) -> None:
    own = f"unlikely.{as_id(entry.place)}.{as_id(price.heading)}"
    key = own if own in found.request.answers else "unlikely"
    answer = found.ask(key, _QUESTION, {"right": "They are right", "leave": "Leave them out"})
    if answer == "right":
        return
    entry.prices.remove(price)
    entry.skipped, product = "Its price is unlikely.", price.product
    if answer is None:
        usual = _usual_price(product.accelerator)
        public = (
            f" Public prices of {full_name(product.accelerator or '')} are about {usual:.3g} USD."
            if usual
            else ""
        )
        entry.doubt(
            f"It comes to {price.amount:.3g} {product.currency} a chip-hour.{public} Is that right?"
        )
