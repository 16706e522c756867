"""What a row of a quote says beside its price: its months, its clauses, or a service."""

import re
from datetime import date

from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn, is_number, months_in
from tcogui.importers.prices.currencies import scale_in
from tcogui.importers.prices.deals.phases import month_count
from tcogui.importers.prices.deals.sentences import (
    Topic,
    clauses_in,
    labelled,
    may_be_a_term,
    topic_of,
)
from tcogui.importers.prices.findings import PURCHASE, Plan, Span, service_named
from tcogui.importers.prices.quotes.terms import RowTerms
from tcogui.importers.prices.wording import has, plan_in, unit_in, words
from tcogui.scenario.declare import FURTHEST_MONTH, LARGEST
from tcogui.scenario.editing import as_id

_UNITS = {
    "kw": "kW",
    "kwh": "kWh",
    "tb": "TB",
    "tib": "TiB",
    "gb": "GB",
    "gib": "GiB",
    "pb": "PB",
    "rack": "racks",
}
_PER_UNIT = re.compile(rf"\b(?:per |pro |je |par |^(?!rack space))({'|'.join(_UNITS)})\b")
_DAYS_A_MONTH = 365.25 / 12


class RowExtras(RowTerms):
    def _starts(self) -> str | None:
        for column in self.filled("start"):
            cell = self.line.cell(column.index)
            if self._month_number(column) is None:
                # The prices hold whenever it starts, so they still come in.
                with self.entry.trying():
                    return cells.month(self.found, cell, column.cells[:200])
        return None

    def _month_number(self, column: QuoteColumn) -> int | None:
        found = re.fullmatch(
            r"(?i)(?:month|monat|mois|m)? ?(\d{1,3})(?:[.,]0+)?", self.line.cell(column.index)
        )
        if found and not 1 <= int(found[1]) <= FURTHEST_MONTH:
            raise Doubt(f"“{column.heading}” must count months from 1. Correct it.")
        return int(found[1]) if found else None

    def _span(self, plan: Plan | None) -> Span | None:
        if plan and not plan.months:
            return None
        said = f"{self.text('span')} {self.described}"
        headings = " ".join(column.heading for column in self.filled("span", "quantity", "count"))
        first, last = months_in(self.text("span")) or months_in(self.described) or (None, None)
        if is_number(self.text("span")) and has("year", words(headings)):
            first, last = months_in(f"year {self.text('span')}") or (None, None)
        first = next(filter(None, map(self._month_number, self.filled("start"))), first)
        last = next(filter(None, map(self._month_number, self.filled("end"))), last)
        length, term = None if last else self._months_between_dates(), plan.months if plan else None
        is_phase = has(r"phase|stage|step|stufe|ramp\w*", words(f"{said} {headings}"))
        if is_phase and not (last or length):
            lengths = [
                c
                for c in self.filled("term")
                if len(set(c.cells)) > 1 or has("duration|dauer", words(c.heading))
            ]
            length = term if lengths else None
        if not (first or last or length or is_phase):
            return None
        is_added = has(
            r"add\w*|extra|further|increment\w*|tranche|zusatz\w*", words(f"{said} {headings}")
        )
        return Span(first, last, length, term, is_phase, is_added)

    def _months_between_dates(self) -> int | None:
        dated = [
            c for role in ("start", "end") for c in self.filled(role) if not self._month_number(c)
        ]
        if [column.role for column in dated] != ["start", "end"]:
            if self.filled("end"):
                raise Doubt("It has an end, but no start date. Add that.")
            return None
        texts, others = (
            [self.line.cell(c.index) for c in dated],
            [*dated[0].cells[:99], *dated[1].cells[:99]],
        )
        first, last = (month_count(cells.month(self.found, text, others)) for text in texts)
        months = last - first + 1
        if all(len(re.findall(r"\d+|[^\W\d]{3,}", text)) > 2 for text in texts):
            begins, ends = (
                date.fromisoformat(cells.day(self.found, text, others)) for text in texts
            )
            months = round((ends - begins).days / _DAYS_A_MONTH)
        if months < 1:
            raise Doubt("It ends before it has run a month. Correct its dates.")
        return months

    def _is_free(self, column: QuoteColumn) -> bool:
        cell = self.line.cell(column.index)
        return has("free|no charge|waived|kostenlos|gratis|offert", words(cell)) or not self.number(
            column
        )

    def _note_clauses(self) -> None:
        for column in self.filled("clause"):
            with self.entry.trying():
                self._note_clause(column)
        for column in self.filled("note", "upfront"):
            cell = self.line.cell(column.index)
            if column.role == "note":
                self._note_remark(cell)
            elif has(r"credited|against|applied|offset|verrechn\w*", words(cell)):
                self._note_clause(column)

        for column in self.filled("ignore"):
            said = labelled(column.heading, self.line.cell(column.index))
            is_settled = f"column.{column.key}" in self.found.request.answers
            if "%" in said and not is_settled and not has(r"savings?|vs|ersparnis", words(said)):
                self._note_remark(said)

    def _note_remark(self, remark: str) -> None:
        for topic, text in clauses_in(remark):
            if topic or may_be_a_term(text):
                self.entry.clauses.append((topic or Topic.OTHER, text))

    def _note_clause(self, column: QuoteColumn) -> None:
        heading, cell = column.heading, self.line.cell(column.index)
        if is_number(cell):
            value = cells.number(self.found, cell, heading, column.mark, self.setting.mark)
            if not value and topic_of(heading) is not Topic.EXIT:
                return
            if "%" in heading:
                cell = f"{self.share(column) * 100:.4f}%"
            elif not re.search(r"[^\d\s.,']", cell):
                cell = f"{value * float(scale_in(heading) or 1):.4f}".removesuffix(".0000")
        topic = Topic.PREPAYMENT if column.role == "upfront" else topic_of(heading)
        topic = topic or (Topic.SPEND if has(r"commit\w*", words(heading)) else topic_of(cell))
        self.entry.clauses.append((topic or Topic.OTHER, labelled(heading, cell)))

    def _upfront_is_a_clause(self, span: Span | None, plan: Plan) -> bool:
        """It is then a part of the whole deal, and not a payment for this row's months."""
        column = self.filled("upfront")[0]
        has_words = (
            Topic.PREPAYMENT,
            labelled(column.heading, self.line.cell(column.index)),
        ) in self.entry.clauses
        in_months = has(r"months?|monate?n?|mois", words(column.heading))
        return (
            bool(span) or has_words or in_months or (self.entry.names_a_lease and plan != PURCHASE)
        )

    def _read_extra(self, column: QuoteColumn) -> bool:
        """A row that names no chip. False unless it is a service or a term of the deal."""
        if (topic := topic_of(f"{self.name} {self.text('unit')}")) in (
            None,
            Topic.START,
            Topic.RAMP,
        ):
            return False
        if topic is Topic.SERVICE:
            self.entry.is_service = True
            self._service(column)
            return True
        cell, self.entry.is_remark = self.line.cell(column.index), True
        if "%" not in cell:
            count = self._quantity() or 1
            # Credits stand as a negative price.
            cell = f"{abs(self.number(column)) * count:.2f} {self._currency(column)}"
        self.entry.clauses.append((topic, f"{self.name}: {cell} {self.text('note')}".strip()))
        return True

    def _quantity(self) -> float | None:
        return next(map(self.number, self.filled("quantity") or self.filled("count")), None)

    def _service(self, column: QuoteColumn) -> None:
        cell = self.line.cell(column.index)
        if has(r"incl\w*|inkl\w*|free|no charge|waived|enthalten", words(cell)):
            self.entry.used = "It is included."
            return
        if "%" in cell:
            self.entry.is_remark = True
            self.entry.clauses.append((Topic.SERVICE, f"{self.name}: {cell} {self.text('unit')}"))
            return
        own = [cell, self.text("unit"), self.name, self.text("note")]
        said = re.sub(r"(?i)\b(kw|[gtp]i?b)[- ](?=mo)", r"\1/", " ; ".join(own))
        per = next(filter(None, (_PER_UNIT.search(words(text)) for text in own)), None)
        stated = unit_in(said).periods or unit_in(self.text("unit"), alone=True).periods
        if not stated and not unit_in(column.heading).pers:
            stated = unit_in(column.heading).periods
        a_month = {"month": 1, "year": 1 / 12, "hour": self.month}
        usual = min(stated)[0] if len(stated) == 1 and min(stated)[1] == 1 else None
        period = self.found.require(
            f"service.{as_id(self.name)}",
            f"What period is the price of “{self.name[:60]}” for?",
            {name: f"One {name}" for name in a_month},
            usual if usual in a_month else None,
        )
        quantity, price = (
            self._quantity(),
            self.number(column) * a_month[period] / self._tax(column),
        )
        if quantity is None and (per or unit_in(said).pers):
            raise Doubt("It has a price, but no quantity. Add that, or enter it under other costs.")
        quantity = 1 if quantity is None else quantity
        if not (0 <= price <= LARGEST and 0 <= quantity <= LARGEST):
            raise Doubt("Its price or quantity is negative or too large. Correct it.")
        counted = [term for term in self.filled("term") if is_number(self.line.cell(term.index))]
        plan = self._counted_plan(counted[0]) if counted else plan_in(self.text("term"))
        if not price * quantity:
            self.entry.used = "It costs nothing."
            return
        unit, months = _UNITS[per[1]] if per else "", plan and plan.months
        self.entry.services.append(
            service_named(
                self.name,
                self._currency(column),
                quantity=quantity,
                unit=unit,
                unit_price=price,
                months=months,
            )
        )
