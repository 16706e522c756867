"""A bill against itself and against the catalog, so that what is misread does not pass unseen."""

import math
import re
from collections.abc import Sequence
from functools import cache

from tcogui.catalog.accelerators import full_name
from tcogui.catalog.prices import listings
from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import split_number
from tcogui.text import display

TOTAL_ROW = "A total of other rows"
# Assumptions. Spot prices fall far below the list, and one small chip may come with a large host.
_BELOW_LIST, _ABOVE_LIST, _LARGE_HOST = 10, 3, 5.0
# Worth about a dollar, so that those margins hold without an exchange rate.
LIKE_DOLLARS = ("USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD", "SGD")
_VERDICTS = {"right": "Yes: bring it in", "wrong": "No: leave it out"}
_MONEY = re.compile(
    r"cost|amount|charge|fee|price|total|discount|credit|saving|tax|refund|rebate|spend|promo|"
    r"adjust|[$€£¥₹]|(?:usd|eur|gbp)\b",
    re.I,
)
_NOT_MONEY = re.compile(
    r"(?:id|number|name|type|date|start|end|code|cent(?:er|re)|category|description)\W*$|"
    r"(?:frequency|mode|eligible|earned.?credit.?applied)\W*$|"
    r"percent|%|usage.?amount|pricing.?units|tags?\b|token|^product[/_]|quantity",
    re.I,
)
# Suppliers' own columns that give a price, or the same charge in another way.
_RESTATED = re.compile(
    r"list|contracted|blended|on.?demand|price|rate\b|payg|usd|pricing.?currency|overage|"
    r"attributed|^(?:reservation|savings.?plan|discounts?)[/_]|^split|commitment|^x_|consumption|"
    r"^(?:cost|subtotal)\W*$|normali|micros",
    re.I,
)


def money(amount: float, currency: str) -> str:
    return display.money(amount, currency, 2).strip()


@cache
def _listed_rates() -> dict[str, tuple[float, float]]:
    prices = {
        chip: [price.usd_per_chip_hour for each in found for price in each.prices.values()]
        for chip, found in grouped(listings().values(), lambda each: each.accelerator).items()
    }
    return {chip: (min(rates), max(rates)) for chip, rates in prices.items()}


def doubt_odd_rates(charges: list[Charge], currency: str, findings: Findings) -> None:
    used = [
        charge
        for charge in charges
        if charge.machine and charge.kind in (Kind.USAGE, Kind.SHARE)
        # A correction's hours and cost need not be in proportion.
        if not charge.doubt and not charge.amends
    ]
    for (chip, _), rows in grouped(used, lambda charge: (charge.chip, charge.month)).items():
        shares = [charge for charge in rows if charge.kind is Kind.SHARE]
        if not any(share.committed for share in shares):
            free = [c for c in rows if c.chip_hours > 0 and _costs_nothing(c)]
            _doubt_if_odd(chip, free, currency, findings)
        rest = [charge for charge in rows if not charge.doubt and charge.machine]
        for alike in [rest] if shares else grouped(rest, lambda charge: charge.name).values():
            _doubt_if_odd(chip, alike, currency, findings)


def _cost(charge: Charge) -> float:
    """Some exports round the effective cost to nothing."""
    return charge.effective or (0 if charge.committed else charge.billed)


def _costs_nothing(charge: Charge) -> bool:
    return abs(_cost(charge)) < 1e-6


def _doubt_if_odd(chip: str, rows: list[Charge], currency: str, findings: Findings) -> None:
    hours = sum(charge.chip_hours for charge in rows)
    # Rounding to cents makes any rate of a few minutes.
    if hours < 1:
        return
    rate = sum(map(_cost, rows)) / hours
    listed = _listed_rates().get(chip) if currency in LIKE_DOLLARS else None
    if rate < 0.005:
        why = (
            "These hours cost nothing here, so they were probably paid for elsewhere. Export "
            "amortised costs, or add the month in which they were paid for."
        )
    elif listed and not listed[0] / _BELOW_LIST <= rate <= listed[1] * _ABOVE_LIST + _LARGE_HOST:
        low, high = (money(each, "USD") for each in listed)
        why = (
            f"That is {money(rate, currency)} a chip-hour, where list prices run from {low} to "
            f"{high}. Check its unit and its number of chips."
        )
    else:
        return
    question = f"Is the unusual rate for {full_name(chip)} right?"
    verdict = findings.ask(f"rate:{chip}", question, _VERDICTS)
    for charge in rows:
        if verdict is None:
            charge.doubt = why
        elif verdict == "wrong":
            charge.kind, charge.machine = Kind.OTHER, None


def compare_totals(charges: list[Charge], name: str, findings: Findings) -> None:
    """One file's totals and subtotals against its rows."""
    stated = [charge.billed for charge in charges if charge.name == TOTAL_ROW and charge.billed]
    rows = [charge for charge in charges if charge.kind is not Kind.NO_CHARGE]
    whole = math.fsum(charge.billed for charge in rows)
    untaxed = whole - sum(c.billed for c in rows if c.name.lower().startswith("tax"))
    # Rows that were rounded to cents drift from a total that was not.
    slack = 0.006 + 0.005 * math.sqrt(sum(charge.count for charge in rows))

    def fits(amount: float, times: int = 1) -> bool:
        return any(abs(amount - times * each) <= slack * times for each in (whole, untaxed))

    odd = [amount for amount in stated if not fits(amount)]
    # Each level of subtotals adds up to the bill once more.
    if not odd or any(fits(sum(odd), levels) for levels in (1, 2, 3)[: len(odd)]):
        return
    currency = next((charge.currency for charge in rows if charge.currency), "").upper()[:3]
    said = f"a total of {money(odd[-1], currency)}"
    if len(odd) < len(stated):
        said = f"totals or subtotals of {money(sum(odd), currency)}"
    findings.warn(
        f"{name} states {said}, but its rows come to {money(whole, currency)}. Check that no rows "
        "are missing."
    )


def unused_money(columns: Sequence[tuple[str, Sequence[str]]], findings: Findings) -> list[str]:
    """Of the headings that were not read, each with some of its cells, those of money."""
    found = [
        heading
        for heading, cells in columns
        if _MONEY.search(heading) and not _NOT_MONEY.search(heading)
        if not cells or any(map(_is_an_amount, cells))
    ]
    if unknown := [f"“{heading[:60]}”" for heading in found if not _RESTATED.search(heading)]:
        findings.warn(
            f"No figure includes {' or '.join(unknown[:8])}. If that is money on top of the cost, "
            "or off it, put it into the cost column."
        )
    return found


def _is_an_amount(cell: str) -> bool:
    digits, rest = split_number(cell)
    return not rest and bool(re.search("[1-9]", digits.lower().split("e")[0]))
