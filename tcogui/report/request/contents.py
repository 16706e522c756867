"""One supplier's request, for the file and its preview.

It has no price, and of the user's own words only the few that are checked for rivals' names.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from tcogui.catalog.accelerators import accelerators
from tcogui.common.errors import InputError
from tcogui.formula import Style, Unit
from tcogui.model.results import Results
from tcogui.report.request import form
from tcogui.report.request.cases import Case, Item, cases_for, usual_cases
from tcogui.report.request.form import Field, Kind
from tcogui.report.suppliers import Business, suppliers
from tcogui.report.tables.table import Cell, Heading, Table, listed, number, words
from tcogui.scenario.keys import chip_name, value_at
from tcogui.scenario.records.offer import supplier_key
from tcogui.text import display
from tcogui.text.folding import folded

_MEASURES = ("chips delivered", "chips committed", "chip-hours on demand", "million tokens")
_LEAST_STEPS, _SPARE_STEPS = 2, 1


@dataclass(frozen=True)
class Column:
    title: str
    kind: Kind
    # What the buyer fills in, by the fields' ids.
    given: dict[str, Any]

    def text(self, field: Field) -> str:
        value = self.given.get(field.id, "")
        if isinstance(value, date):
            return display.day(value).partition(" ")[2]
        return display.number(value) if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class Contents:
    supplier: str
    # Labels and their texts.
    head: dict[str, str]
    columns: list[Column]
    sections: dict[str, list[Field]]
    volumes: Table
    # For the user, and not in the file.
    caution: str

    @property
    def warnings(self) -> list[str]:
        missing = ", ".join(label for label, text in self.head.items() if text == form.NOT_GIVEN)
        said = [missing and f"It says “{form.NOT_GIVEN}” for: {missing}.", self.caution]
        return list(filter(None, said))

    def form_table(self) -> Table:
        def cell(column: Column, field: Field) -> Cell:
            if column.kind not in field.kinds:
                return words("–", "muted")
            return words(text) if (text := column.text(field)) else words("to fill in", "accent")

        headings = [Heading(column.title) for column in self.columns]
        rows = (
            (Heading(f.label), [*(cell(c, f) for c in self.columns), words(f.hint, "muted")])
            for fields in self.sections.values()
            for f in fields
        )
        return listed([*headings, Heading(form.HINTS)], rows, form.CORNER)


def request_for(results: Results, supplier: str, options: Sequence[str] | None = None) -> Contents:
    """With the cases of these options, or else the usual ones. Raises InputError."""
    business = Business(results, supplier)
    cases = _chosen(business, options)
    columns = [
        _column(results, case, item, f"Case {at}{_letter(place) if len(case.items) > 1 else ''}")
        for at, case in enumerate(cases, 1)
        for place, item in enumerate(case.items)
    ]
    steps = max(sum(key.endswith(".month") for key in column.given) for column in columns)
    kinds = {column.kind for column in columns}
    sections = {
        title: asked
        for title, fields in form.sections(max(_LEAST_STEPS, steps + _SPARE_STEPS)).items()
        if (asked := [field for field in fields if kinds & set(field.kinds)])
    }
    head = _head(business, cases)
    leaves = any(case.shows_leaving for case in cases)
    caution = f"Its volumes show {business.name} that work would leave." * leaves
    return Contents(business.name, head, columns, sections, _volumes(results, cases), caution)


def _letter(place: int) -> str:
    rounds, at = divmod(place, len(ascii_lowercase))
    return ascii_lowercase[at] * (rounds + 1)


def _chosen(business: Business, options: Sequence[str] | None) -> list[Case]:
    cases = cases_for(business)
    known = [option for case in cases for option in case.options]
    if not cases:
        raise InputError(f"No option has any volume for {business.name} to price.")
    if unknown := [option for option in options or () if option not in known]:
        raise InputError(
            f"{business.name} has no part in an option “{unknown[0]}”. "
            f"Choose from: {', '.join(known)}."
        )
    if options is None:
        if not usual_cases(cases):
            raise InputError(
                f"Every case would show {business.name} that work leaves. "
                f"Name the cases to show, from: {', '.join(known)}."
            )
        return usual_cases(cases)
    if not options:
        raise InputError("Choose at least one case.")
    return [case for case in cases if set(case.options) & set(options)]


def _head(business: Business, cases: list[Case]) -> dict[str, str]:
    scenario = business.results.scenario
    offers = [scenario.offers[offer] for case in cases for offer in case.volumes]
    regions = {offer.region.strip() for offer in offers}
    own_region = regions.pop() if len(regions) == 1 else ""
    head = {
        form.SUPPLIER: business.name,
        form.BUYER: scenario.sourcing.buyer.strip(),
        form.REPLY_BY: display.day_text(scenario.sourcing.reply_by),
        form.REGION: scenario.sourcing.region.strip() or own_region,
    }
    typed = [(label, text) for label, text in head.items() if label != form.REPLY_BY]
    chips = {offer.accelerator for offer in offers} - {*accelerators(), None}
    typed += [("The chip's name", chip_name(chip or "")) for chip in chips]
    names = {*suppliers(business.results), *(o.provider for o in scenario.offers.values())}
    rivals = sorted(n for n in names if folded(n) and supplier_key(n) != business.key)
    for label, text in typed:
        # A supplier's name may hold a shorter one, as "Acme Cloud" holds "Acme".
        if label == form.SUPPLIER and any(offer.provider.strip() for offer in offers):
            continue
        for rival in rivals:
            if re.search(rf"(?<!\w){re.escape(folded(rival))}(?!\w)", folded(text)):
                raise InputError(
                    f"{label} is “{text}”, which would name {rival} to {business.name}. Reword it."
                )
    return {label: text or form.NOT_GIVEN for label, text in head.items()}


def _column(results: Results, case: Case, item: Item, title: str) -> Column:
    scenario, kind = results.scenario, item.kind(results.scenario)
    given: dict[str, Any] = {
        "kind": kind.value,
        "currency": scenario.currency_of(item.offer),
        "reference": item.reference,
    }
    if chip := scenario.offers[item.offer].accelerator:
        given["chip"] = chip_name(chip)
    if item.deal is None:
        rented = [month for month, each in case.volumes[item.offer].items() if each.rented_hours]
        given |= {"start": results.model.calendar.first_day(rented[0])} if rented else {}
        return Column(title, kind, given)
    row = value_at(scenario, item.deal)
    given |= {"start": results.model.calendar.first_day(row.first), "chips": row.chips}
    if kind is Kind.LEASE:
        given["months"] = row.financing.months
    if kind is Kind.RENT:
        deal = next(d for d in results.model.options[item.option].deals if d.key == item.deal)
        phases = [
            (round(results.number(p.first)) - row.first + 1, round(results.number(p.chips)))
            for p in deal.phases
            if results.number(p.first) <= results.number(p.last)
        ]
        steps = [next(alike) for _, alike in groupby(phases, key=lambda phase: phase[1])]
        given |= {"months": row.months, "chips": steps[0][1] if steps else row.chips}
        for at, (month, chips) in enumerate(steps[1:], 1):
            given |= {f"step.{at}.month": month, f"step.{at}.chips": chips}
    return Column(title, kind, given)


def _volumes(results: Results, cases: list[Case]) -> Table:
    series: list[tuple[Heading, dict[int, int]]] = []
    for at, case in enumerate(cases, 1):
        for offer, months in case.volumes.items():
            chip = chip_name(results.scenario.offers[offer].accelerator or "")
            for place, measure in enumerate(_MEASURES):
                if amounts := {m: volume[place] for m, volume in months.items() if volume[place]}:
                    name = ", ".join(filter(None, (f"Case {at}", chip)))
                    series.append((Heading(f"{name}\n{measure}"), amounts))
    used = [month for _, amounts in series for month in amounts]
    rows = (
        (
            Heading(results.model.calendar.label(month)),
            [number(results, amounts.get(month), Unit(Style.WHOLE)) for _, amounts in series],
        )
        for month in range(min(used), max(used) + 1)
    )
    return listed([heading for heading, _ in series], rows, "Month")
