"""Exports that cover the same days, of which the newest holds."""

import math
import re
from dataclasses import dataclass
from itertools import combinations

from tcogui.importers.bills.charges import Charge, Kind, grouped
from tcogui.importers.bills.folders.listing import BillFile
from tcogui.importers.findings import Findings

_CHOICES = {
    "newest": "The same usage: count the newest file",
    "add": "Different usage: add them up",
}
Day = tuple[str, int, str]


@dataclass
class Export:
    """The files that were written together, and their charges."""

    files: list[BillFile]
    format: str
    names_resources: bool
    charges: list[Charge]

    @property
    def name(self) -> str:
        return self.files[0].name

    @property
    def dated(self) -> list[Charge]:
        return [c for c in self.charges if c.month and c.kind is not Kind.NO_CHARGE]

    def spans(self) -> dict[str, tuple[int, int]]:
        return {
            month: (min(c.first_day for c in rows) or 1, max(c.day for c in rows) or 31)
            for month, rows in grouped(self.dated, lambda charge: charge.month).items()
        }

    def age(self) -> tuple[object, ...]:
        """Sorts the newest last: by its last day, then by a time in its path, then by its size."""
        last = max(((charge.month, charge.day) for charge in self.dated), default=("", 0))
        times = re.findall(
            r"20\d{6,}|(?<=T)\d{6}", re.sub(r"(?<=\d)[-:_](?=\d\d\D)", "", self.name)
        )
        rows = sum(charge.count for charge in self.dated)
        return last, times, rows, self.files[0].path.stat().st_mtime, self.name


def sharing_days(exports: list[Export]) -> list[Export]:
    """Those that must be read day by day to be compared."""
    spans = [export.spans() for export in exports]
    found: set[int] = set()
    for one, other in combinations(range(len(exports)), 2):
        both = [(spans[one][m], spans[other][m]) for m in spans[one].keys() & spans[other].keys()]
        # A row for a whole month is dated the 1st.
        meet = any(max(a[0], b[0]) <= min(a[1], b[1]) or 1 in (a[1], b[1]) for a, b in both)
        if meet and exports[one].format == exports[other].format:
            found |= {one, other}
    return [exports[place] for place in sorted(found)]


def without_repeats(exports: list[Export], findings: Findings) -> None:
    """Marks what a newer export repeats. The exports' charges must be by the day."""
    newest_first = sorted(exports, key=Export.age, reverse=True)
    replaced: dict[str, list[str]] = {}
    is_open = False
    for newer, older in combinations(newest_first, 2):
        if newer.format != older.format or (proved := _repeats(newer, older)) is None:
            continue
        text = "Some files cover the same days. What do they hold?"
        answer = findings.ask("overlap", text, _CHOICES, "newest" if proved else None)
        is_open |= answer is None
        if answer == "add":
            continue
        for charge in _covered(newer, older):
            if answer:
                charge.kind, charge.name = Kind.NO_CHARGE, f"Replaced by {newer.name}"
            else:
                charge.doubt = f"{newer.name} has the same days. Say whether it is the same usage."
        if answer:
            replaced.setdefault(newer.name, []).append(older.name)
    if is_open:
        findings.reopen("overlap")
    for name, names in replaced.items():
        more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        findings.warn(f"{name} replaces {names[0]}{more} for the days that they share.")


def _place(charge: Charge, by: tuple[bool, bool]) -> Day:
    """`by` says whether both exports name accounts, and whether both name invoices."""
    whose = f"{charge.account.lower() * by[0]} {charge.billed_in * by[1]} {charge.amends}"
    return charge.month, charge.day or 1, f"{charge.provider} {whose}"


def _comparable(one: Export, other: Export) -> tuple[bool, bool]:
    return (
        all(any(charge.account for charge in export.charges) for export in (one, other)),
        all(any(charge.billed_in for charge in export.charges) for export in (one, other)),
    )


def _repeats(newer: Export, older: Export) -> bool | None:
    """True if they prove to hold the same usage, False if they might, and None if they do not."""
    by = _comparable(newer, older)
    new, old = (grouped(e.dated, lambda c: (_place(c, by), c.name)) for e in (newer, older))
    shared = new.keys() & old.keys()
    # Chips say more than the rest, which is under one name.
    shared = {key for key in shared if new[key][0].machine} or shared
    if newer.names_resources == older.names_resources:
        same = {key for key in shared if _prints(new[key]) & _prints(old[key])}
        shared = same if len(same) * 2 >= len(shared) else set()
    if not shared:
        return None
    equal = sum(all(map(math.isclose, _sums(new[key]), _sums(old[key]))) for key in shared)
    return (newer.names_resources and older.names_resources) or equal * 2 >= len(shared)


def _prints(charges: list[Charge]) -> set[int]:
    return {charge.fingerprint for charge in charges}


def _sums(charges: list[Charge]) -> tuple[float, float]:
    counted = sum((charge.quantity or 0) + sum(charge.tokens.values()) for charge in charges)
    return sum(charge.billed for charge in charges), counted


def _covered(newer: Export, older: Export) -> list[Charge]:
    by = _comparable(newer, older)
    days = {_place(charge, by) for charge in newer.dated}
    by_month = len({month for month, *_ in days}) > 1 and {day for _, day, _ in days} == {1}
    chips = {charge.chip for charge in newer.dated} | {""}

    def is_covered(charge: Charge) -> bool:
        month, day, whose = _place(charge, by)
        return (month, 1 if by_month else day, whose) in days and charge.chip in chips

    return list(filter(is_covered, older.dated))
