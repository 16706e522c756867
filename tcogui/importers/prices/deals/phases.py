"""Rows that each price some months of one term, joined into one contract."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tcogui.importers.findings import Doubt
from tcogui.importers.prices.findings import (
    PURCHASE,
    Price,
    PriceFile,
    PriceRow,
    Product,
    Span,
    commitment,
)
from tcogui.scenario.declare import MOST_PHASES
from tcogui.text import display

Placed = tuple[Price, PriceRow]


def month_count(starts: str) -> int:
    return int(starts[:4]) * 12 + int(starts[5:7])


def join_phases(found: PriceFile) -> None:
    """The first row of each contract keeps a price, with the whole schedule in it."""
    products: dict[Product, list[Placed]] = defaultdict(list)
    for entry in found.entries:
        for price in entry.prices:
            if price.span and price.plan != PURCHASE:
                products[replace(price.product, label="")].append((price, entry))
    for rows in products.values():
        # A column of terms gives either each phase's length or the whole contract's.
        own_lengths = all(_span(p).term in (None, _length(_span(p))) for p, _ in rows)
        contracts = defaultdict(list)
        for price, entry in rows:
            contracts[None if own_lengths else _span(price).term].append((price, entry))
        for term, phases in contracts.items():
            for together in [[row] for row in phases] if _stand_alone(phases) else [phases]:
                _join(found, together, term)


def _span(price: Price) -> Span:
    return price.span or Span()


def _length(span: Span) -> int | None:
    return span.length or (span.last - span.first + 1 if span.first and span.last else None)


def _stand_alone(rows: list[Placed]) -> bool:
    """Rows that begin together, or that run side by side between dates of their own."""
    prices = [price for price, _ in rows]
    if any(_span(price).is_phase for price in prices):
        return False
    dated = sorted((month_count(p.starts), _span(p).length or 0) for p in prices if p.starts)
    if len(dated) == len(prices) and not any(_span(price).first for price in prices):
        return any(first + length != then for (first, length), (then, _) in pairwise(dated))
    return len({_span(price).first for price in prices}) == 1


def _join(found: PriceFile, rows: list[Placed], term: int | None) -> None:
    for price, entry in rows:
        entry.prices.remove(price)
    try:
        spans = _spans(found, [price for price, _ in rows], term)
        joined = _joined(rows, spans)
    except Doubt as doubt:
        for _, entry in rows:
            entry.doubt(str(doubt))
        return
    rows[0][1].prices.append(joined)
    for (price, entry), (first, last) in zip(rows, spans, strict=True):
        entry.part_of = rows[0][1]
        if len(rows) > 1:
            cost = display.price(price.amount, price.product.currency)
            entry.meaning = [
                f"Months {first} to {last}: {price.chips:,} chips at {cost} a chip-hour"
            ]


def _spans(found: PriceFile, prices: list[Price], term: int | None) -> list[tuple[int, int]]:
    """The first and the last month of each row, counted from the start of the term."""
    if len(prices) > 1 and not all(price.chips for price in prices):
        raise Doubt("A phase has no number of chips. Fill that in.")
    origin = min((month_count(p.starts) for p in prices if p.starts), default=0)
    firsts: list[int] = []
    lasts: list[int | None] = []
    for price in prices:
        span = _span(price)
        dated = month_count(price.starts) - origin + 1 if price.starts else None
        follows = (lasts[-1] or 0) + 1 if lasts and span.length else None
        first = span.first or dated or follows or (None if firsts else 1)
        if first is None:
            raise Doubt("It is a phase, but does not say in which months. Add them.")
        firsts.append(first)
        lasts.append(span.last or (span.length and first + span.length - 1))
    if not (end := term or (0 if None in lasts else max(filter(None, lasts), default=0))):
        raise Doubt("Its phases have no end. Add the term.")
    added = False
    if len(prices) > 1 and all(last in (None, end) for last in lasts):
        usual = "all" if all(_span(price).is_phase for price in prices) else None
        answer = found.require(
            "phases",
            "Does each later row give all the chips from then on, or chips that are added?",
            {"all": "All the chips from then on", "added": "Chips that are added"},
            "added" if None not in lasts or any(_span(p).is_added for p in prices) else usual,
        )
        added, lasts = answer == "added", [None] * len(prices)
    spans = [
        (first, last or (end if added else min((f - 1 for f in firsts if f > first), default=end)))
        for first, last in zip(firsts, lasts, strict=True)
    ]
    if end > MOST_PHASES and len(prices) > 1:
        raise Doubt(f"A contract with phases can last at most {MOST_PHASES} months. Correct it.")
    commitment(end)
    held = sorted(month for first, last in spans for month in range(first, min(last, end + 1) + 1))
    backwards = any(first > last for first, last in spans)
    if backwards or (sorted(set(held)) if added else held) != list(range(1, end + 1)):
        raise Doubt(
            f"The phases must cover months 1 to {end}, with no gap or overlap. Correct their months."
        )
    return spans


def _joined(rows: list[Placed], spans: list[tuple[int, int]]) -> Price:
    schedule = []
    for month in range(1, max(last for _, last in spans) + 1):
        held = [
            (price.chips or 1, price.amount)
            for (price, _), (first, last) in zip(rows, spans, strict=True)
            if first <= month <= last
        ]
        chips = sum(count for count, _ in held)
        schedule.append((chips, round(sum(count * rate for count, rate in held) / chips, 12)))
    prices = [price for price, _ in rows]
    if not any(rate for _, rate in schedule):
        raise Doubt("Its price is zero. Correct it in the file.")
    if len(shares := {price.prepaid for price in prices} - {0}) > 1:
        raise Doubt("Its phases are prepaid by different shares. Give one for the whole contract.")
    prepaid = max(shares, default=0)
    labels = {price.product.label for price in prices}
    return replace(
        prices[0],
        product=replace(prices[0].product, label=labels.pop() if len(labels) == 1 else ""),
        plan=commitment(len(schedule)),
        amount=next(rate for _, rate in schedule if rate),
        variant=next((price.variant for price in prices if price.variant), ""),
        prepaid=prepaid,
        upfront_a_node=prices[0].upfront_a_node if len(rows) == 1 else 0,
        chips=prices[0].chips and max(chips for chips, _ in schedule),
        starts=min(filter(None, (price.starts for price in prices)), default=None),
        schedule=tuple(schedule),
        is_free=False,
    )
