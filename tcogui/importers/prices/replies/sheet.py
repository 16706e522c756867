"""The cells of a filled-in form, by case and field. What stands anywhere else is put in doubt."""

import re
from dataclasses import dataclass, field
from functools import cache

from tcogui.common.errors import InputError
from tcogui.importers.prices.findings import PriceFile, PriceRow
from tcogui.importers.tables.numbers import is_missing
from tcogui.importers.tables.table import Table, TableRow
from tcogui.report.request import form
from tcogui.report.request.form import INSTRUCTIONS, VOLUMES, VOLUMES_NOTE, Field
from tcogui.scenario.declare import MOST_PHASES
from tcogui.text.folding import folded

_MOST_CASES, _HEADER_WITHIN = 200, 40
_HEAD = {folded(each): each for each in (form.SUPPLIER, form.BUYER, form.REPLY_BY, form.REGION)}
_OUTSIDE = (
    "It is outside the form's cells, and so is not priced. Check whether it changes the cost."
)


@dataclass
class FilledCase:
    entry: PriceRow
    # By the fields' ids; none is blank.
    cells: dict[str, str] = field(default_factory=dict)


@cache
def fields() -> dict[str, Field]:
    return {each.id: each for own in form.sections(MOST_PHASES).values() for each in own}


@cache
def _by_label() -> dict[str, Field]:
    return {folded(each.label): each for each in fields().values()}


def header_of(table: Table) -> tuple[TableRow, int] | None:
    """The form's row of headings, and the column of its labels."""
    wanted = [folded(form.CORNER), folded(form.HINTS)]
    for line in table.lines[:_HEADER_WITHIN]:
        cells = [folded(cell) for cell in line.cells[:20]]
        for at in range(len(cells)):
            if cells[at : at + 2] == wanted:
                return line, at
    return None


def read_form(found: PriceFile, tables: list[Table]) -> tuple[dict[str, str], list[FilledCase]]:
    """The lines above the form, and its cases."""
    head: dict[str, str] = {}
    cases: list[FilledCase] = []
    for table in tables:
        if header := header_of(table):
            cases += _read_sheet(found, table, *header, head)
        elif table.name == VOLUMES:
            for line in table.lines:
                if added := [cell for cell in line.cells if not _is_of_the_volumes(cell)]:
                    _outside(found, table.place(line), " ".join(added))
        elif table.lines:
            _outside(found, f"Sheet {table.name}", " ".join(table.lines[0].cells))
        for place, text in (*table.looks.comments, *table.looks.margins):
            if not place.endswith("page footer") or re.sub(r"\W|Page|of", "", text):
                _outside(found, place, text)
    if len(cases) > _MOST_CASES:
        raise InputError(f"It has more than {_MOST_CASES} cases, the limit. Remove some columns.")
    return head, cases


def _is_of_the_volumes(cell: str) -> bool:
    is_ours = re.fullmatch(r"[\d.]*|Month|\w{3} \d{4}|Case \d+[,\s].*", cell, re.DOTALL)
    return bool(is_ours) or cell in (VOLUMES, VOLUMES_NOTE)


def _outside(found: PriceFile, place: str, text: str) -> None:
    found.entry(place, text).doubt(_OUTSIDE)


def _read_sheet(
    found: PriceFile, table: Table, header: TableRow, left: int, head: dict[str, str]
) -> list[FilledCase]:
    cases = {
        at: FilledCase(found.entry(title[:60], title))
        for at, title in enumerate(header.cells)
        if at > left + 1 and title
    }
    printed = {folded(t) for t in (form.TITLE, INSTRUCTIONS, *form.sections(0))}
    for line in (line for line in table.lines if line.cells != header.cells):
        label, read = folded(line.cell(left)), {left, left + 1}
        asked = _by_label().get(label) if line.number > header.number else None
        if asked:
            read |= cases.keys()
            if folded(line.cell(left + 1)) not in ("", folded(asked.hint)):
                read.remove(left + 1)
            for at, case in cases.items():
                if not is_missing(line.cell(at)):
                    _take(table, line, at, asked, case)
        elif label in _HEAD and line.number < header.number:
            head[_HEAD[label]] = line.cell(left + 1)
        else:
            read = {left} if label in printed else set()
        if rest := [cell for at, cell in enumerate(line.cells) if cell and at not in read]:
            _outside(found, table.place(line), " ".join(rest))
    return list(cases.values())


def _take(table: Table, line: TableRow, at: int, asked: Field, case: FilledCase) -> None:
    looks, text = table.looks, line.cell(at)
    if (line.number, at) in looks.struck:
        case.entry.doubt(f"{asked.label} is struck out. Clear the cell, or the line through it.")
    elif line.number in looks.hidden_rows or at in looks.hidden_columns:
        case.entry.doubt(f"{asked.label} is filled in, but hidden. Show it, or clear it.")
    elif case.cells.get(asked.id, text) != text:
        case.entry.doubt(f"{asked.label} is given twice. Remove one of the rows.")
    case.cells[asked.id] = text
