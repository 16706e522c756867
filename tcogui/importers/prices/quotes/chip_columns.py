"""A table with a column for each chip, turned into one with a row for each price."""

import re
from dataclasses import replace

from tcogui.catalog.instances import chips_named, machine_of
from tcogui.importers.prices.columns import is_header, is_number, role_of
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.wording import COMMITTED, PriceUnit, has, unit_in, words
from tcogui.importers.tables.numbers import is_missing, split_number
from tcogui.importers.tables.table import Table, TableRow

_ASIDE = re.compile(r"\((.*)\)|[$€£].*|\b(?:USD|EUR|GBP|price|per)\b.*", re.IGNORECASE)
_PLAN = rf"{COMMITTED}|demand|spot|months?|years?"


def with_a_row_a_chip(table: Table) -> Table:
    lines, turned, at = table.lines, list[TableRow](), 0
    # Beneath another header, a line that names one chip is one of its rows.
    least = 1
    while at < len(lines):
        header, at = lines[at], at + 1
        chips = _chip_columns(header, lines[at : at + 8], least)
        if not chips:
            turned.append(header)
            least = 2 if least == 2 or is_header(header) else 1
            continue
        rows: list[TableRow] = []
        while at < len(lines) and not is_header(lines[at]):
            line = lines[at]
            if len(chips) > 1 and _chip_columns(line, lines[at + 1 : at + 8], 2):
                break
            if any(map(line.cell, chips)):
                rows.append(line)
            else:
                turned += [*_turned(table, header, chips, rows), line]
                rows = []
            at += 1
        turned += _turned(table, header, chips, rows)
    return replace(table, lines=turned)


def _chip_columns(line: TableRow, beneath: list[TableRow], least: int) -> list[int]:
    if any(map(is_number, filter(None, line.cells))):
        return []
    chips = [
        at
        for at, cell in enumerate(line.cells)
        if len(cell) < 60 and (chips_named(cell) or machine_of(cell))
    ]
    if len(chips) < least or not any(_is_figure(row.cell(at)) for row in beneath for at in chips):
        return []
    # Beside them may stand chips that the catalog lacks.
    return [
        at
        for at, cell in enumerate(line.cells)
        if at in chips or (at > chips[0] and re.search(r"\d", cell) and role_of(cell) == "ignore")
    ]


def _is_figure(cell: str) -> bool:
    return bool(split_number(cell)[0]) and not chips_named(cell)


def _name_and_unit(heading: str) -> tuple[str, str]:
    aside = _ASIDE.search(heading)
    if aside and (unit_in(aside[0]) != PriceUnit() or currency_in(aside[0])):
        return heading.replace(aside[0], "").strip(" ,:-–"), aside[1] or aside[0]
    return heading, ""


def _turned(
    table: Table, header: TableRow, chips: list[int], rows: list[TableRow]
) -> list[TableRow]:
    if not rows:
        return []
    others = [
        at
        for at in range(max(len(row.cells) for row in rows))
        if at not in chips and any(row.cell(at) for row in rows)
    ]
    place, names = table.place(header), {at: _name_and_unit(header.cell(at)) for at in chips}
    labels = [row.cell(others[0]) for row in rows] if len(others) == 1 else []
    is_list = others and role_of(header.cell(others[0])) in ("provider", "region")
    if not is_list and {"price", "list"} & set(map(role_of, labels)):
        # Each row is a property of the chips, such as a term's price or the quantity.
        corner = header.cell(others[0])
        says_more = unit_in(corner) != PriceUnit() or currency_in(corner)
        lines = [
            TableRow(header.number, ["Chip", "Unit", *labels], place),
            *(
                TableRow(
                    header.number,
                    [*names[at], *(row.cell(at) for row in rows)],
                    f"{place}, {names[at][0]}",
                )
                for at in chips
            ),
        ]
        return [TableRow(header.number, [corner], place), *lines] if says_more else lines
    headings = [_heading(header.cell(at), [row.cell(at) for row in rows]) for at in others]
    titles = [
        TableRow(header.number, [header.cell(at)], place)
        for at, heading in zip(others, headings, strict=True)
        if header.cell(at) not in ("", heading)
    ]
    return [
        *titles,
        TableRow(header.number, ["Chip", "Price unit", "Price", *headings], place),
        *(
            TableRow(
                row.number,
                [*names[at], row.cell(at), *map(row.cell, others)],
                f"{table.place(row)}, {names[at][0]}",
            )
            for row in rows
            for at in chips
            if not is_missing(row.cell(at))
        ),
    ]


def _heading(written: str, cells: list[str]) -> str:
    """The corner of such a table is often empty, or gives the unit of the prices."""
    is_unit = unit_in(written) != PriceUnit() or currency_in(written)
    if written and not is_unit:
        return written
    return "Term" if any(has(_PLAN, words(cell)) for cell in cells) else "Supplier"
