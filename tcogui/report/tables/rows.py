"""Contracts, purchases and other rows as they were entered, a line each. It needs no results."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tcogui.report.tables.table import Cell, Heading, Table, words
from tcogui.report.terms import rental_words
from tcogui.scenario.keys import name_of, noun_of, unit_of, value_at
from tcogui.scenario.records.holdings import Contract, Cost, Purchase, Staff
from tcogui.scenario.records.option import Credit, Task
from tcogui.scenario.records.spend_commitment import SpendCommitment
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display

_COLUMNS = [Heading(t, id=t.lower()) for t in ("Name", "Kind", "Size", "Price", "From", "To")]


class _Summary(NamedTuple):
    size: str
    price: str = ""
    first: int | None = None
    last: int | None = None
    kind: str = ""  # if not its noun


def rows_table(
    scenario: Scenario, keys: Sequence[str], problems: Mapping[str, str], option: str | None = None
) -> Table:
    """`problems` has a message for some keys. Within an `option`, its exits and sales count."""
    calendar = Calendar.of(scenario.finance)

    @cache
    def cells(place: int) -> list[Cell]:
        key = keys[place]
        collection, _, row_id = key.rpartition(".")
        summary = _summary(scenario, key)
        kind = (summary.kind or noun_of(collection)).capitalize()
        last, tone = summary.last, ""
        if option and hasattr(scenario, collection):
            own = scenario.options[option]
            early = {"contracts": own.exits, "purchases": own.sell}.get(collection, {}).get(row_id)
            last = min(last, early) if last is not None and early else last
            kind, tone = f"{kind}, in place", "muted"
        months = ("" if month is None else calendar.label(month) for month in (summary.first, last))
        texts = (name_of(scenario, collection, row_id), kind, summary.size, summary.price, *months)
        if key in problems:
            return [Cell(text, words=True, help=problems[key], tone="error") for text in texts]
        return [words(text, tone) for text in texts]

    return Table([Heading("")] * len(keys), _COLUMNS, lambda row, column: cells(row)[column])


def _summary(scenario: Scenario, key: str) -> _Summary:
    row = value_at(scenario, key)

    def text(field: str) -> str:
        stated = getattr(row, field) is not None
        return display.input_text(scenario, f"{key}.{field}") if stated else ""

    def span(field: str, values: Sequence[float]) -> str:
        """Such as $3.70–$4.20."""
        unit, calendar = unit_of(scenario, f"{key}.{field}"), Calendar.of(scenario.finance)
        ends = (
            display.quantity(end(values), unit, calendar, with_unit=False) for end in (min, max)
        )
        return "–".join(dict.fromkeys(ends))

    match row:
        case Contract():
            size, price = text("chips"), text("plan").removeprefix("The ")
            if row.chips and row.phases:
                size = f"{span('chips', [row.chips * phase.share for phase in row.phases])} chips"
            if row.rate is not None:
                paid = [row.rate * phase.level for phase in row.phases if phase.level]
                price = span("rate", paid or [row.rate])
            last = row.start + row.months - 1 if row.months else None
            if last is not None and (ended := getattr(row, "exit_month", None)):
                last = min(last, ended)
            return _Summary(size, price, row.start, last)
        case Purchase():
            price = "Listed" if row.price is None else span("price", [row.price])
            months = row.financing.months if row.financing and row.handed_back else row.life_months
            last = row.in_service + months - 1 if months else None
            kind = row.financing.called if row.financing else ""
            price = rental_words(scenario, key) or price
            return _Summary(text("chips"), price, row.in_service, last, kind)
        case Credit():
            return _Summary(text("amount"), "", row.first_month, row.expires)
        case SpendCommitment() if row.periods:
            total = span("periods.0.amount", [sum(period.amount or 0 for period in row.periods)])
            months = sum(period.months or 0 for period in row.periods)
            return _Summary(total, "", row.start, row.start + months - 1 if months else None)
        case Staff():
            return _Summary(text("fte"), text("yearly_cost"), row.first_month, row.last_month)
        case Cost() if row.quantity:
            price = "In tiers" if row.tiers else text("unit_price")
            return _Summary(text("quantity"), price, row.first_month, row.last_month)
        case Cost() if row.share_of_bill:
            share = f"{text('share_of_bill')} of the bill"
            return _Summary(share, "", row.first_month, row.last_month)
        case Cost():
            return _Summary("Once", text("once"), row.month or None)
        case Task():
            return _Summary(text("person_months"), text("yearly_cost"))
    return _Summary("")
