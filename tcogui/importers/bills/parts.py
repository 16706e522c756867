"""One file of a bill, as charges that each have a month or a reason for doubt."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, part_of
from tcogui.importers.bills import cost_explorer, sources
from tcogui.importers.bills.cells import MonthReader, is_total
from tcogui.importers.bills.charges import Charge, Kind, LikeRows
from tcogui.importers.bills.database import Database, Unreadable
from tcogui.importers.bills.files import (
    NOT_A_BILL,
    check_columns,
    header_of,
    is_json_lines,
    layout_of,
)
from tcogui.importers.bills.focus import FOCUS
from tcogui.importers.bills.grouping import repeated_hours, tallies
from tcogui.importers.bills.sources import BillTable
from tcogui.importers.findings import Findings
from tcogui.importers.preview import Request
from tcogui.importers.tables.glimpse import glimpse_of
from tcogui.importers.tables.reader import Table, read_tables, text_lines
from tcogui.text.folding import folded

# Below this, copying takes no time, and gives each message a row number.
SMALL_BYTES = 1_000_000
TOTAL_ROW = "A total of other rows"


class NotABill(InputError):
    pass


@dataclass(frozen=True)
class Part:
    format: str
    charges: list[Charge]


@dataclass
class PartReader:
    request: Request
    database: Database
    findings: Findings

    def read(self) -> Part:
        request = self.request
        glimpse = glimpse_of(request)
        if not glimpse.text and not glimpse.tables:
            return self._part(
                sources.parquet_source(request.path, self.database), self._stage(0, 1)
            )
        if is_json_lines(glimpse.text):
            lines = (self._lines(self._stage(0, 0.4)), self._lines(self._stage(0.4, 0.9)))
            return self._part(sources.json_source(*lines, self.database), self._stage(0.9, 1))
        bills = [(t, header) for t in glimpse.tables if (header := header_of(t)) is not None]
        if not bills:
            raise NotABill(NOT_A_BILL)
        parts = [self._table(table, header) for table, header in bills]
        if len({part.format for part in parts}) > 1:
            raise InputError("Its sheets are different kinds of bill. Save each as its own file.")
        return Part(parts[0].format, [charge for part in parts for charge in part.charges])

    def _stage(self, first: float, last: float) -> Progress:
        return part_of(self.request.progress, first, last)

    def _lines(self, progress: Progress) -> Iterable[str]:
        if self.request.text is not None:
            return io.StringIO(self.request.text, newline="")
        return text_lines(self.request.path, progress)

    def _table(self, table: Table, header: int) -> Part:
        path, heading = self.request.path, table.lines[header]
        layout = layout_of(heading.cells)
        if layout is None:
            table = table if table.name else read_tables(path, self.request.text)[0]
            charges = cost_explorer.explorer_charges(table, header, self.findings)
            return Part(cost_explorer.NAME, self._dated(charges, []))
        width = len(heading.cells)
        source = BillTable("", layout, None, table.separator, table.lines[header + 1 :])
        titles = {folded(line.cell(0)): line.cell(1) for line in table.lines[:header]}
        currency = titles.get("currency", "")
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
        return self._part(source, self._stage(0.9, 1), currency, table.name)

    def _is_large(self) -> bool:
        path = self.request.path
        return path.stat().st_size > SMALL_BYTES and b"\0" not in read_start(path, 2)

    def _part(
        self, source: BillTable, progress: Progress, currency: str = "", sheet: str = ""
    ) -> Part:
        check_columns(source.layout)
        known, findings = source.layout.format, self.findings
        charges: list[Charge] = []
        other_dates = set()

        def add(group: LikeRows, found: list[Charge]) -> None:
            for charge in found:
                charge.count *= group.count
                charge.date = group.text("date")
                charge.currency = group.text("currency") or currency
                charge.provider = charge.provider or known.provider
                if line := group.line:
                    charge.place = f"{sheet}, row {line}" if sheet else f"Row {line}"
            charges.extend(found)
            other_dates.add(group.text("period_end"))

        for group in tallies(source, self.database, findings, part_of(progress, 0, 0.9)):
            add(group, self._charges(source, group))
        used = {(c.machine, c.committed) for c in charges if c.machine and c.kind is Kind.USAGE}
        if known is FOCUS and any((machine, not committed) in used for machine, committed in used):
            for group in repeated_hours(source, self.database, part_of(progress, 0.9, 1)):
                if repeats := [c for c in known.charges(group, findings) if c.machine]:
                    findings.warn(
                        "An hour that a commitment partly covers is on two rows. It counts once."
                    )
                    add(group, repeats)
        return Part(known.name, self._dated(charges, other_dates))

    def _charges(self, source: BillTable, group: LikeRows) -> list[Charge]:
        billed = group.amount("billed")
        if group.is_heading:
            return [Charge(Kind.NO_CHARGE, "The headings again")]
        # An account may be called Total, but its rows have dates.
        dated = any(character.isdigit() for character in group.text("date"))
        labelled = group.is_total or any(map(is_total, group.texts.values()))
        described = group.text("category") and group.text("description")
        if group.word("category") == "total" or (labelled and not dated and not described):
            return [Charge(Kind.NO_CHARGE, TOTAL_ROW, billed)]
        empty = all(number is None for n, number in group.numbers.items() if n != "promotion")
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

    def _dated(self, charges: list[Charge], other_dates: Iterable[str]) -> list[Charge]:
        dates = [*(charge.date for charge in charges), *other_dates]
        months = MonthReader(dates, self.findings)
        quiet = MonthReader(dates, Findings(Request(self.request.path)))
        for charge in charges:
            # No question is asked about a date that nothing depends on.
            matters = charge.machine or charge.kind in (Kind.UNUSED, Kind.HOST)
            try:
                charge.month, charge.day = (months if matters else quiet).read(charge.date)
            except ValueError as error:
                if matters:
                    charge.doubt = charge.doubt or str(error)
        return charges
