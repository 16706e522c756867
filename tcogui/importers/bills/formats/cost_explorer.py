"""AWS Cost Explorer's download: a row for each date, and a column for each group."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import normalize

from tcogui.importers.bills.cells import NumberReader, is_date, is_total
from tcogui.importers.bills.charges import Charge, Kind
from tcogui.importers.bills.checks import TOTAL_ROW
from tcogui.importers.bills.formats.aws import is_machine_time, repeats_hours
from tcogui.importers.bills.machines import OTHER_USAGE, name_machine
from tcogui.importers.bills.meanings import is_block, is_extra, settle_meaning
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import Mark, decimal_mark
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.text.folding import folded

NAME = "AWS Cost Explorer"
_ISO_DAY = r"20\d\d-\d\d-\d\d"
_GROUPINGS = ("instance type", "usage type")
_BASES = {"amortised": "Amortised costs", "unblended": "Unblended or other costs"}


def _header_score(headings: Sequence[str]) -> int:
    downloaded = {"total costs $", "total cost $"} & set(headings)
    return int(len(headings) > 2 and bool(downloaded or _has_dates_across(headings)))


def _has_dates_across(headings: Sequence[str]) -> bool:
    """As the table is on the screen."""
    group = headings[0]
    return group in _GROUPINGS and headings[1] == f"{group} total"


def header_of(table: Table) -> int | None:
    at = table.header_at(_header_score)
    if at is None or _has_dates_across([folded(cell) for cell in table.lines[at].cells]):
        return at
    return at if _is_download(table.lines[at].cells, table.lines[at + 1 : at + 4]) else None


def _is_download(headings: Sequence[str], first_rows: list[TableRow]) -> bool:
    """A quote or an invoice may have a “Total cost ($)” too.

    Here a heading without a unit names the grouping, and has its total and dates under it.
    """
    plain = [
        n for n, text in enumerate(headings) if text and not text.rstrip().endswith((")", "）"))
    ]
    return any(
        folded(row.cell(n)) == f"{folded(headings[n])} total"
        or ((len(plain) == 1 or folded(headings[n]) in _GROUPINGS) and is_date(row.cell(n)))
        for row in first_rows
        for n in plain
    )


def _with_dates_down(lines: list[TableRow]) -> list[TableRow]:
    if not _has_dates_across([folded(cell) for cell in lines[0].cells]):
        return lines
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    # An asterisk marks a month that has not ended.
    return [
        TableRow(number, [first.rstrip("* "), *rest], f"Column {number}")
        for number, (first, *rest) in enumerate(columns, start=1)
    ]


def _date_column(lines: list[TableRow]) -> int:
    """The first, unless someone has moved it."""
    dated = (n for line in lines for n, cell in enumerate(line.cells) if re.match(_ISO_DAY, cell))
    return next(dated, 0)


def _columns(
    headings: Sequence[str], dates: int
) -> tuple[dict[int, str], dict[str, int], int | None]:
    """The groups' columns of cost, their columns of hours, and the column of totals."""
    costs, hours, total = {}, {}, None
    for column, heading in enumerate(headings):
        if column == dates:
            continue
        found = re.fullmatch(r"(.*?)\s*\(([^()]*)\)", normalize("NFKC", heading))
        name, unit = (found[1], found[2].lower()) if found else (heading, "$")
        if folded(name).startswith(("total cost", "total usage")):
            total = column if unit == "$" and "cost" in folded(name) else total
        elif unit == "$" and name:
            costs[column] = name
        elif unit in ("hrs", "hours"):
            hours[name] = column
    return costs, hours, total


def _name(charge: Charge, name: str, findings: Findings) -> None:
    if charge.quantity is None or is_block(name):
        charge.kind, charge.committed = Kind.SHARE, is_block(name)
    if "unused" in name.lower():
        charge.kind = Kind.UNUSED
    if not is_extra(name) and not repeats_hours(name, charge.billed):
        name_machine(charge, findings, name)
        is_machine = is_machine_time(name) or name.lower() == charge.name.lower()
        settle_meaning(charge, findings, name, is_machine=is_machine)


def _mark_blocks(charges: list[Charge]) -> None:
    """A block's fee follows its free hours. Those that share a cell with paid ones cannot be seen."""
    free = {c.name for c in charges if c.kind is Kind.USAGE and c.quantity and not c.billed}
    for charge in charges:
        if charge.committed and charge.machine and charge.billed and charge.name in free:
            charge.kind = Kind.BLOCK


def _stated(
    line: TableRow, column: int | None, reader: NumberReader, mark: Mark | None
) -> float | None:
    try:
        return reader.read(line.cell(column), mark)
    except ValueError:
        return None


def explorer_charges(table: Table, header: int, findings: Findings) -> list[Charge]:
    headings, *lines = _with_dates_down(table.lines[header:])
    dates = _date_column(lines)
    costs, hours, total = _columns(headings.cells, dates)
    mark = decimal_mark(line.cell(c) for line in lines for c in (*costs, *hours.values(), total))
    reader = NumberReader(findings, table.separator)
    charges = []
    for line in lines:
        place, stated = table.place(line), _stated(line, total, reader, mark)
        if is_total(line.cell(dates)) or not any(line.cells[:dates] + line.cells[dates + 1 :]):
            name = TOTAL_ROW if stated else "A total or a note"
            charges.append(Charge(Kind.NO_CHARGE, name, stated or 0, place=place))
            continue
        parts = []
        for column, name in costs.items():
            charge = Charge(Kind.USAGE, OTHER_USAGE, unit="Hrs")
            try:
                charge.billed = charge.effective = reader.read(line.cell(column), mark) or 0.0
                charge.quantity = reader.read(line.cell(hours.get(name)), mark)
            except ValueError as error:
                charge.doubt = f"{name}: {error}"
            if charge.billed or charge.quantity or charge.doubt:
                parts.append(charge)
                _name(charge, name, findings)
        missing = 0 if stated is None else stated - sum(part.billed for part in parts)
        if abs(missing) > 0.006 + 0.005 * len(parts):
            doubt = "The row's total is not the sum of its columns. Download the report again."
            parts.append(Charge(Kind.OTHER, "In no column", missing, missing, doubt=doubt))
        parts = parts or [Charge(Kind.NO_CHARGE, "A date with no cost")]
        for part in parts:
            part.date, part.currency, part.provider = line.cell(dates), "USD", "AWS"
            part.count, part.place = 0, place
        # The row is counted once, under what matters most in it.
        max(parts, key=lambda part: (bool(part.doubt), bool(part.machine))).count = 1
        charges += parts
    _mark_blocks(charges)
    if not any(charge.machine for charge in charges):
        findings.warn("To see chips, group the report by instance type or by usage type.")
    elif findings.ask("basis", "Which costs did the report show?", _BASES) != "amortised":
        findings.warn(
            "Unless the report showed amortised costs, hours under a commitment look free in it."
        )
    return charges
