"""One file of a bill, as charges that each have a month or a reason for doubt."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, part_of
from tcogui.importers.bills import checks, sources
from tcogui.importers.bills.cells import MonthReader, NumberReader, is_total, month_above
from tcogui.importers.bills.charges import BillColumns, Charge, Kind, LikeRows
from tcogui.importers.bills.checks import TOTAL_ROW
from tcogui.importers.bills.database import Database, Unreadable
from tcogui.importers.bills.files import (
    NOT_A_BILL,
    check_columns,
    header_of,
    is_json,
    layout_of,
)
from tcogui.importers.bills.formats import cost_explorer
from tcogui.importers.bills.formats.chosen import columns as chosen
from tcogui.importers.bills.formats.focus import FOCUS
from tcogui.importers.bills.grouping import repeated_hours, tallies
from tcogui.importers.bills.sources import BillTable
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Request
from tcogui.importers.prices.currencies import SHARED_SIGNS, currency_in
from tcogui.importers.tables.glimpse import glimpse_of
from tcogui.importers.tables.reader import Table, read_tables, read_text, text_lines
from tcogui.text.folding import folded

# Below this, copying takes no time, and gives each message a row number.
SMALL_BYTES = 1_000_000
# What Google's reports add under their rows.
_FOOTERS = {"tax": "Tax", "taxes": "Tax", "adjustment": "Adjustments", "adjustments": "Adjustments"}


class NotABill(InputError):
    pass


class NoCostColumn(InputError):
    """The columns can still be chosen, so their questions are shown."""

    layout = ""


@dataclass(frozen=True)
class Part:
    format: str
    charges: list[Charge]
    # The same for files that remembered answers apply to.
    layout: str = ""
    counts_tokens: bool = False
    names_resources: bool = False
    unused_columns: list[str] = field(default_factory=list)
    # What a sign such as $ usually means, where the file names no currency.
    likely_currency: str = ""


@dataclass
class PartReader:
    request: Request
    database: Database
    findings: Findings
    # How much a table of an unknown layout must look like a bill. None refuses them all.
    least_confidence: int | None = 0
    by_day: bool = False

    def read(self) -> Part:
        part = self._read()
        checks.compare_totals(part.charges, self.request.path.name or "The file", self.findings)
        return part

    def _read(self) -> Part:
        request = self.request
        glimpse = glimpse_of(request)
        if not glimpse.text and not glimpse.tables:
            return self._part(
                sources.parquet_source(request.path, self.database), self._stage(0, 1)
            )
        if is_json(glimpse.text):
            return self._json(glimpse.text)
        bills = [(t, header) for t in glimpse.tables if (header := header_of(t)) is not None]
        parts = [self._table(*bill) for bill in bills or self._unknown_tables(glimpse.tables)]
        if not parts:
            raise NotABill(NOT_A_BILL)
        if len({part.format for part in parts}) > 1:
            raise InputError("Its sheets are different kinds of bill. Save each as its own file.")
        return replace(parts[0], charges=[charge for part in parts for charge in part.charges])

    def _unknown_tables(self, tables: list[Table]) -> list[tuple[Table, int]]:
        """The sheet that is most like a bill, and any others with its headings."""
        headed = [(t, header) for t in tables if (header := chosen.header_of(t)) is not None]
        if not headed or self.least_confidence is None:
            return []
        best, at = max(headed, key=lambda each: chosen.confidence(each[0]))
        if chosen.confidence(best) < self.least_confidence:
            return []
        alike = [
            (t, header) for t, header in headed if t.lines[header].cells == best.lines[at].cells
        ]
        for name in sorted({t.name for t in tables} - {t.name for t, _ in alike}):
            self.findings.warn(f"The sheet “{name}” has other headings, and is left out.")
        return alike

    def _json(self, start: str) -> Part:
        if sources.is_one_document(start):
            records = sources.document_records(
                read_text(self.request.path, self.request.text) or ""
            )
            source = sources.json_source(lambda _: records, self.database)
        else:
            stages = (self._stage(0, 0.4), self._stage(0.4, 0.9))
            source = sources.json_source(
                lambda turn: sources.line_records(self._lines(stages[turn])), self.database
            )
        if source is None:
            raise NotABill("Its JSON is not a bill that tcogui knows. Save it as CSV instead.")
        return self._part(source, self._stage(0.9, 1))

    def _stage(self, first: float, last: float) -> Progress:
        return part_of(self.request.progress, first, last)

    def _lines(self, progress: Progress) -> Iterable[str]:
        if self.request.text is not None:
            return io.StringIO(self.request.text, newline="")
        return text_lines(self.request.path, progress)

    def _table(self, table: Table, header: int) -> Part:
        path, heading = self.request.path, table.lines[header]
        layout = layout_of(heading.cells)
        if layout is None and cost_explorer.header_of(table) == header:
            table = table if table.name else read_tables(path, self.request.text)[0]
            charges = cost_explorer.explorer_charges(table, header, self.findings)
            return Part(cost_explorer.NAME, self._dated(charges, []))
        layout = layout or self._chosen_layout(table, header)
        width = len(heading.cells)
        source = BillTable("", layout, None, table.separator, table.lines[header + 1 :])
        titles = {folded(line.cell(0)): line.cell(1) for line in table.lines[:header]}
        currency = titles.get("currency", "")
        month = month_above(" ".join(line.cells) for line in table.lines[:header])
        if table.name:
            rows = sources.sheet_rows(table, header, layout)
        else:
            if self.request.text is None and heading.number == 1 and self._is_large():
                try:
                    query = sources.scanned_in_place(
                        path, width, table.separator, self._stage(0, 0.2)
                    )
                    return self._part(replace(source, query=query), self._stage(0.2, 1))
                except Unreadable:
                    # An uneven row or another encoding, which the copy deals with.
                    pass
            rows = sources.csv_rows(self._lines(self._stage(0, 0.9)), table.separator, heading)
        source = replace(source, query=sources.copied(rows, width, self.database))
        part = self._part(source, self._stage(0.9, 1), currency, table.name, month)
        part.charges.extend(self._stated_totals(table, header))
        return part

    def _chosen_layout(self, table: Table, header: int) -> BillColumns:
        rows = [line.cells for line in table.lines[header + 1 : header + 200]]
        layout = chosen.chosen_layout(table.lines[header].cells, rows, self.findings)
        if not layout.columns.keys() & {"billed", "output"}:
            error = NoCostColumn("Say which column holds the cost of each row.")
            error.layout = _layout_name(layout)
            raise error
        return layout

    def _stated_totals(self, table: Table, header: int) -> Iterable[Charge]:
        """Those above the headings, such as an invoice's “Total amount due”."""
        reader = NumberReader(Findings(Request(self.request.path)), table.separator)
        for line in table.lines[:header]:
            label, *rest = filter(None, line.cells)
            if len(rest) == 1 and re.fullmatch(
                r"(invoice )?total( amount| cost)?( due)?", folded(label)
            ):
                try:
                    amount = reader.read(rest[0], None) or 0
                except ValueError:
                    continue
                yield Charge(Kind.NO_CHARGE, TOTAL_ROW, amount, count=0, place=table.place(line))

    def _is_large(self) -> bool:
        path = self.request.path
        return path.stat().st_size > SMALL_BYTES and b"\0" not in read_start(path, 2)

    def _part(
        self,
        source: BillTable,
        progress: Progress,
        currency: str = "",
        sheet: str = "",
        month: str = "",
    ) -> Part:
        check_columns(source.layout)
        known, findings = source.layout.format, self.findings
        charges: list[Charge] = []
        other_dates = set()
        named, likely = _currency_of(source)

        def add(group: LikeRows, found: list[Charge]) -> None:
            for charge in found:
                charge.count *= group.count
                charge.date, charge.first_date = group.text("date"), group.first_date
                charge.billed_in, charge.account = group.text("period"), group.text("account")
                charge.fingerprint = group.fingerprint
                if self.request.answers:
                    charge.wording = " ".join(group.texts.values())
                charge.currency = named or group.text("currency") or currency
                if group.quantity_fault and charge.machine and charge.kind is Kind.USAGE:
                    charge.doubt = group.quantity_fault
                charge.provider = charge.provider or known.provider
                if line := group.line:
                    charge.place = f"{sheet}, row {line}" if sheet else f"Row {line}"
            charges.extend(found)
            other_dates.add(group.text("period_end"))

        summing, by_day = part_of(progress, 0, 0.9), self.by_day
        for group in tallies(source, self.database, findings, summing, by_day=by_day):
            add(group, self._charges(source, group))
        used = {(c.machine, c.committed) for c in charges if c.machine and c.kind is Kind.USAGE}
        if known is FOCUS and any((machine, not committed) in used for machine, committed in used):
            for group in repeated_hours(
                source, self.database, part_of(progress, 0.9, 1), by_day=by_day
            ):
                if repeats := [c for c in known.charges(group, findings) if c.machine]:
                    findings.warn(
                        "An hour that a commitment partly covers is on two rows. It counts once."
                    )
                    add(group, repeats)
        return Part(
            known.name,
            self._dated(charges, other_dates, month),
            _layout_name(source.layout),
            known.counts_tokens,
            _names_resources(source),
            checks.unused_money(_unread(source), findings),
            likely,
        )

    def _charges(self, source: BillTable, group: LikeRows) -> list[Charge]:
        billed = group.amount("billed") or group.amount("rounded")
        if group.is_heading:
            return [Charge(Kind.NO_CHARGE, "The headings again")]
        # An account may be called Total, but its rows have dates.
        dated = any(character.isdigit() for character in group.text("date"))
        labelled = group.is_total or any(map(is_total, group.texts.values()))
        described = group.text("category") and group.text("description")
        if group.word("category") == "total" or (labelled and not dated and not described):
            return [Charge(Kind.NO_CHARGE, TOTAL_ROW, billed)]
        footer = _FOOTERS.get(folded(group.label))
        if footer and not any(group.texts.values()):
            return [Charge(Kind.OTHER, footer, billed, billed)]
        amounts = [name for name in source.layout.numbers if name != "discounts"]
        empty = all(group.numbers[name] is None for name in amounts)
        bare = not dated and sum(map(bool, group.texts.values())) < 2
        if empty and bare and group.fault != sources.NOT_JSON:
            return [Charge(Kind.NO_CHARGE, "A note, or a row with no amount")]
        if group.fault == sources.SHORT:
            self.findings.warn(
                "Some rows have fewer cells than there are headings. Their last cells are taken "
                "to be empty."
            )
        elif group.fault:
            effective = group.amount("effective") if "effective" in group.numbers else billed
            return [Charge(Kind.OTHER, "Not read", billed, effective, doubt=group.fault)]
        if not any(text for name, text in group.texts.items() if name != "currency"):
            doubt = "It has an amount, but no date or description. If it is a total, delete it."
            return [Charge(Kind.OTHER, "Not read", billed, billed, doubt=doubt)]
        return source.layout.format.charges(group, self.findings)

    def _dated(
        self, charges: list[Charge], other_dates: Iterable[str], month: str = ""
    ) -> list[Charge]:
        dates = [*(charge.date for charge in charges), *other_dates]
        months = MonthReader(dates, self.findings, month)
        unasked = Findings(Request(self.request.path, answers=self.request.answers))
        quiet = MonthReader(dates, unasked, month)

        @cache
        def if_clear(text: str) -> tuple[str, int]:
            try:
                return quiet.read(text) if text else ("", 0)
            except ValueError:
                return "", 0

        for charge in charges:
            # No question is asked about a date that nothing depends on.
            matters = charge.machine or charge.kind in (Kind.UNUSED, Kind.HOST, Kind.TOKENS)
            try:
                charge.month, charge.day = (months if matters else quiet).read(charge.date)
            except ValueError as error:
                if matters:
                    charge.doubt = charge.doubt or str(error)
            charge.first_day = if_clear(charge.first_date)[1] or charge.day
            charge.billed_in = if_clear(charge.billed_in)[0]
        return charges


def _names_resources(source: BillTable) -> bool:
    column = source.layout.columns.get("resource")
    filled = not source.sample or any(line.cell(column) for line in source.sample)
    return column is not None and filled


def _layout_name(layout: BillColumns) -> str:
    known = layout.format.name != chosen.NAME
    return layout.format.name if known else "bill " + "|".join(map(folded, layout.headings))


def _currency_of(source: BillTable) -> tuple[str, str]:
    """What the cost's heading or its cells name for certain, and what their sign usually means."""
    layout = source.layout
    if (column := layout.columns.get("billed")) is None:
        return "", ""
    heading = re.sub(r"(?<=[a-z])(?=USD)|_", " ", layout.headings[column])
    found = currency_in(heading)
    if not found and "currency" not in layout.columns:
        signs = {currency_in(line.cell(column)) for line in source.sample[:200]} - {None}
        if len(signs) > 1:
            raise InputError("Its costs are in several currencies. Give each its own file.")
        found = signs.pop() if signs else None
    if found in SHARED_SIGNS:
        return "", SHARED_SIGNS[found][0]
    return found or "", ""


def _unread(source: BillTable) -> list[tuple[str, list[str]]]:
    layout, read = source.layout, set(source.layout.columns.values())
    read -= {layout.columns.get(name) for name in layout.format.details}
    read |= {layout.columns[name] for name in layout.numbers}
    return [
        *((heading, []) for heading in source.dropped),
        *(
            (heading, [line.cell(column) for line in source.sample])
            for column, heading in enumerate(layout.headings)
            if column not in read
        ),
    ]
