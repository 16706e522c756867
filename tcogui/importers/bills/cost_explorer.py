"""AWS Cost Explorer's download: a row for each date, and a column for each group."""

import re
from collections.abc import Sequence

from tcogui.importers.bills.cells import NumberReader, is_total
from tcogui.importers.bills.charges import Charge, Kind
from tcogui.importers.bills.machines import OTHER_USAGE, is_extra, name_machine
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import decimal_mark
from tcogui.importers.tables.reader import Table
from tcogui.text.folding import folded

NAME = "AWS Cost Explorer"
_BASES = {"amortised": "Amortised costs", "unblended": "Unblended or other costs"}


def header_score(headings: Sequence[str]) -> int:
    costs = [heading for heading in headings if heading.endswith("$")]
    return int(len(costs) > 1 and bool({"total costs $", "total cost $"} & set(costs)))


def explorer_charges(table: Table, header: int, findings: Findings) -> list[Charge]:
    costs: dict[str, int] = {}
    hours: dict[str, int] = {}
    for column, heading in enumerate(table.lines[header].cells):
        found = re.fullmatch(r"(.*?)\s*\((\$|hrs|hours)\)", heading, re.I)
        if found and not folded(found[1]).startswith(("total cost", "total usage")):
            (costs if found[2] == "$" else hours)[found[1]] = column
    lines = table.lines[header + 1 :]
    mark = decimal_mark(cell for line in lines for cell in line.cells[1:] if cell)
    reader = NumberReader(findings, table.separator)
    charges = []
    for line in lines:
        place = table.place(line)
        if is_total(line.cell(0)) or not any(line.cells[1:]):
            charges.append(Charge(Kind.NO_CHARGE, "A total or a note", place=place))
            continue
        parts = []
        for name, column in costs.items():
            charge = Charge(Kind.USAGE, OTHER_USAGE, unit="Hrs", count=0, place=place)
            charge.date, charge.currency, charge.provider = line.cell(0), "USD", "AWS"
            try:
                charge.billed = charge.effective = reader.read(line.cell(column), mark) or 0.0
                charge.quantity = reader.read(line.cell(hours.get(name)), mark)
            except ValueError as error:
                charge.doubt = f"{name}: {error}"
            if charge.quantity is None:
                charge.kind = Kind.SHARE
            if "unused" in name.lower():
                charge.kind = Kind.UNUSED
            if charge.billed or charge.quantity or charge.doubt:
                parts.append(charge)
                if not is_extra(name):
                    name_machine(charge, findings, name)
        parts = parts or [Charge(Kind.NO_CHARGE, "A date with no cost", place=place)]
        # The row is counted once, under what matters most in it.
        max(parts, key=lambda part: (bool(part.doubt), bool(part.machine))).count = 1
        charges += parts
    if not any(charge.machine for charge in charges):
        findings.warn("To see chips, group the report by instance type or by usage type.")
    elif findings.ask("basis", "Which costs did the report show?", _BASES) != "amortised":
        findings.warn(
            "Unless the report showed amortised costs, hours under a commitment look free in it."
        )
    return charges
