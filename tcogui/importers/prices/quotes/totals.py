"""A quote's own totals, set against what was read. One that does not agree shows a misreading."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, product

from tcogui.importers.prices.columns import TOTAL, QuoteColumn, is_number
from tcogui.importers.prices.currencies import scale_in
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.findings import PURCHASE, TOKENS, Price, PriceFile, PriceRow
from tcogui.importers.prices.quotes.cells import Setting
from tcogui.importers.prices.wording import CHIP, has, includes_tax, unit_in, words
from tcogui.importers.tables.numbers import Mark, read_number, split_number
from tcogui.importers.tables.table import TableRow

TAXES = r"vat|tax|taxes|gst|mwst|ust|tva"
# The hours in a month, as suppliers count them.
_MONTHS = (720, 730, 730.5, 732, 744)
_HOURS = {"hour": (1,), "day": (24,), "week": (168,)}
_ROUNDING = 0.005


def _values(cell: str, mark: Mark | None) -> list[float]:
    """Both readings of 1.234, where its column does not settle it."""
    marks: list[Mark] = [mark] if mark else [".", ","]
    values = []
    for each in marks:
        with suppress(ValueError):
            values.append(read_number(cell if is_number(cell) else split_number(cell)[0], each))
    return values


def _agrees(stated: Iterable[float], worked_out: Iterable[float], within: float) -> bool:
    pairs = product(stated, worked_out)
    return any(
        math.isclose(a, b, rel_tol=within, abs_tol=0.5 if a > 100 else 0.011) for a, b in pairs
    )


def is_total_column(column: QuoteColumn) -> bool:
    plain = words(column.heading)
    return (
        column.role == "ignore"
        and (column.is_extension or has(rf"{TOTAL}|extended|tcv|contract value", plain))
        and not has(rf"{TAXES}|brutto|ttc|gross|hours|\w*ram|memory|gb|tb|kw|v?cpus?|cores", plain)
    )


def check_row(found: PriceFile, setting: Setting, line: TableRow, entry: PriceRow) -> None:
    """A total in the row must be one of its prices, times its chips, times a length of time."""
    for column in setting.totals:
        scale = float(scale_in(column.heading) or setting.scale or 1)
        stated = [v * scale for v in _values(line.cell(column.index), column.mark or setting.mark)]
        prices = [price for price in entry.prices if price.plan != TOKENS and price.amount]
        if not stated or not prices or entry.doubts:
            continue
        # Such as the hours, in a column that is not used.
        factors = [
            value
            for other in setting.columns
            if other.role == "ignore" and other not in setting.totals
            for value in _values(line.cell(other.index), other.mark)
        ]
        fees = sum(fee.amount for fee in entry.fees)
        sums = [total for p in prices for total in _row_totals(found, p, column.heading, factors)]
        counts = [float(price.chips) for price in prices if price.chips]
        if _agrees(stated, [*sums, *(total + fees for total in sums), *counts], _ROUNDING):
            continue
        if entry.clauses or not all(price.chips for price in prices):
            found.warn(
                f"“{column.heading}” could not be checked against the prices, and is not used."
            )
            continue
        question = (
            f"“{column.heading}” is not the price times the quantity and the time. One of them is "
            "wrong, or was misread. Are the prices right?"
        )
        if not found.ask("totals", question, {"prices": "Yes: use them, and not the totals"}):
            entry.prices = []
            entry.doubt(found.questions["totals"].text)


def _row_totals(found: PriceFile, price: Price, heading: str, factors: list[float]) -> list[float]:
    chips = [price.chips] if price.chips else [1, price.product.node_chips]
    rates = [price.amount, *filter(None, [price.list_price])]
    # What is still billed after an upfront payment.
    rates += [price.amount * (1 - price.prepaid)] if price.prepaid else []
    hours: list[float] = [1]
    if price.plan != PURCHASE:
        span = price.span
        phase = span and (span.length or (span.last and span.last - (span.first or 1) + 1))
        lengths = {"month": [1], "year": [12], "term": [price.plan.months or 0, phase or 0]}
        periods = {name for name, _ in unit_in(heading).periods} or {*_HOURS, *lengths}
        months = [count for name in periods for count in lengths.get(name, ())]
        hours = [a * b for a, b in product(months, (*_MONTHS, found.hours_a_month)) if a]
        hours += [count for name in periods for count in _HOURS.get(name, ())]
        hours += [*factors, *(a * b for a, b in product(factors, months) if b)]
    return [a * b * c for a, b, c in product(chips, rates, hours)]


class ColumnSums:
    """Of one table, row by row, for its subtotals and totals."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        # The rows since the last total.
        self._recent: list[tuple[TableRow, PriceRow]] = []
        # By the column's place: the sums of all rows and of those with prices, and its last total.
        self._all: dict[int, float] = defaultdict(float)
        self._priced: dict[int, float] = defaultdict(float)
        self._last_total: dict[int, float] = defaultdict(float)
        self._tax: dict[int, float] = defaultdict(float)
        self._has_tax = False

    def add(self, line: TableRow, entry: PriceRow) -> None:
        self._recent.append((line, entry))

    def add_tax(self, line: TableRow) -> None:
        self._has_tax = True
        for column in self._setting.columns:
            self._tax[column.index] += self._sum(column, [line])

    def check(self, line: TableRow, entry: PriceRow) -> None:
        has_tax = includes_tax(entry.text) or has("brutto|gross|ttc", words(entry.text))
        for column in self._setting.columns:
            at, cell = column.index, line.cell(column.index)
            recent = self._sum(column, [row for row, _ in self._recent])
            self._all[at] += recent
            self._priced[at] += self._sum(column, [row for row, e in self._recent if e.prices])
            if not (stated := _values(cell, column.mark) if "%" not in cell else []):
                continue
            sums = [self._all[at], self._priced[at], recent, recent + self._last_total[at]]
            if _agrees(stated, [*sums, *(total + self._tax[at] for total in sums)], 1e-4):
                entry.used = "The rows add up to this total."
            elif has_tax and not self._has_tax:
                entry.skipped = "A total with tax, which was not checked."
            elif column.role in ("quantity", "count") or column in self._setting.totals:
                rows = recent if self._recent else self._all[at]
                entry.totals.append(
                    (stated, f"“{column.heading}” adds up to {rows:,.2f}, and not to {cell}.")
                )
            else:
                entry.totals.append((stated, ""))
            self._last_total[at] = stated[0]
        self._recent = []

    def _sum(self, column: QuoteColumn, lines: list[TableRow]) -> float:
        cells = (line.cell(column.index) for line in lines)
        mark = column.mark or self._setting.mark
        return sum(value for cell in cells for value in _values(cell, mark)[:1])


def note_stated_total(entry: PriceRow, text: str, mark: Mark | None) -> None:
    """From a line such as "Total contract value: $1,200,000"."""
    if count := re.fullmatch(rf"total (?:number of )?{CHIP} (\d+)|total (\d+) {CHIP}", words(text)):
        chips = int(count[1] or count[2])
        entry.totals.append(([chips], f"The rows do not come to {chips:,} chips."))
    elif has(rf"{TOTAL}|tcv|contract value|\w*vertragswert", words(text)) and not includes_tax(
        text
    ):
        money = r"(?:[$€£]|[A-Z]{3}) ?(\d[\d.,' ]*\d)(?! ?(?:[kKmM]\b|[mM]i|[.,]?\d))|(\d[\d.,' ]*\d) ?(?:€|EUR)"
        amounts = ["".join(found) for found in re.findall(money, text)]
        if len(amounts) == 1 and (values := _values(amounts[0], mark) or _values(amounts[0], None)):
            entry.totals.append((values, ""))


def check_deals(found: PriceFile, orders: list[list[Deal]]) -> None:
    """Totals that are no column's sum must be what a deal comes to."""
    stated = [(entry, *total) for entry in found.entries for total in entry.totals]
    if not stated:
        return
    fees = sum(fee.amount for entry in found.entries for fee in entry.fees)
    groups = [*orders, *([deal] for order in orders for deal in order)]
    sums = [total for deals in groups for total in _deal_totals(found, deals, fees)]
    # On demand, a quantity has a total for an hour or a month too.
    hourly = sum(p.amount * (p.chips or 0) for entry in found.entries for p in entry.prices)
    sums += [hourly * hours for hours in (1, 24, *_MONTHS, 8760)]
    sums.append(sum(max((p.chips or 0 for p in e.prices), default=0) for e in found.entries))
    sums.sort()
    whole = sum(_value(deal, found.hours_a_month) for deal in orders[0]) if orders else 0
    for entry, values, fault in stated:
        places = (bisect(sums, value) for value in values)
        nearest = [sums[max(at - 1, 0) : at + 1] for at in places]
        if _agrees(values, chain(*nearest), _ROUNDING):
            entry.used = "The prices come to this total."
        elif fault:
            entry.doubt(f"{fault} Check that no row is missing or misread.")
        elif orders:
            entry.doubt(
                f"The deal as it was read comes to {whole:,.2f}, and not to this total. Check its "
                "prices, quantity and term."
            )
        else:
            found.warn(f"The total in {entry.place.lower()} could not be checked.")


def _value(deal: Deal, hours_a_month: float) -> float:
    return deal.price.amount * deal.chips if deal.is_purchase else sum(deal.bills(hours_a_month))


def _deal_totals(found: PriceFile, deals: list[Deal], fees: float) -> list[float]:
    months = max(len(deal.months) for deal in deals) or 1
    services = sum(s.quantity * s.unit_price for deal in deals for s in deal.services)
    credits = sum(tranche.amount for deal in deals for tranche in deal.credits)
    totals = [float(sum(deal.chips for deal in deals))]
    totals += [sum(d.chips * d.lease[0] * n for d in deals if d.lease) for n in (1, 12)]
    totals += [sum(d.chips * d.lease[0] * d.lease[1] for d in deals if d.lease)]
    totals += [sum(amount for deal in deals for p in deal.promises for _, amount in p.periods)]
    for hours in (*_MONTHS, found.hours_a_month):
        whole = sum(_value(deal, hours) for deal in deals)
        fullest = sum(max(deal.bills(hours), default=0) for deal in deals)
        totals += [sum(_value(d, hours) * d.terms.get("prepaid", d.price.prepaid) for d in deals)]
        for bills, count in (
            (whole, months),
            (fullest * months, months),
            (fullest * 12, 12),
            (fullest, 1),
        ):
            extras = product((0, services * count), (0, fees), (0, -credits))
            totals += [bills + sum(extra) for extra in extras]
    return totals
