"""A sheet as its reader sees it: merged cells filled in, and nothing hidden taken for an offer."""

import re
from collections import Counter
from dataclasses import replace

from openpyxl.utils import get_column_letter

from tcogui.importers.prices.columns import is_header, role_of
from tcogui.importers.prices.findings import PriceFile
from tcogui.importers.tables.numbers import split_number
from tcogui.importers.tables.table import Table, TableRow

_CHOICES = {"leave": "Leave them out", "use": "Use them"}
_QUESTIONS = {
    "hidden_rows": "Some rows are hidden, so they may not be on offer. Do they count?",
    "hidden_columns": "Some columns are hidden, so they may not be on offer. Do they count?",
    "struck": "Some cells are struck through, so they may no longer hold. Do they count?",
    "lapsed": "Some rows are marked as expired or no longer on offer. Do they count?",
}
_LAPSED = re.compile(
    r"expired|withdrawn|superseded|cancell?ed|discontinued|obsolete|void|no longer \w+", re.I
)
# A row can be read without a cell in such a column.
_DISPENSABLE = ("price", "list", "ignore", "expires")


def as_seen(found: PriceFile, table: Table) -> Table:
    looks = table.looks
    for place in looks.pictures:
        found.entry(place, "A picture").doubt("It has no text to read. Enter its terms yourself.")
    for place, comment in looks.comments:
        found.entry(place, comment).doubt("A comment is not read. Check that it changes no price.")
    lines = _merged(table) if looks.merged else table.lines
    if looks.hidden_rows or looks.hidden_columns or looks.struck:
        lines = _on_show(found, table, lines)
    lines = [line for line in lines if not _has_lapsed(found, table, line)]
    margins = [TableRow(0, [text], place) for place, text in dict.fromkeys(looks.margins)]
    return replace(table, lines=[*margins, *lines])


def _has_lapsed(found: PriceFile, table: Table, line: TableRow) -> bool:
    if not any(map(_LAPSED.fullmatch, line.cells)) or is_header(line):
        return False
    if (answer := found.ask("lapsed", _QUESTIONS["lapsed"], _CHOICES)) != "use":
        entry = found.entry(table.place(line), " ".join(line.cells))
        entry.skipped = "It is no longer on offer."
        if answer is None:
            entry.doubt(_QUESTIONS["lapsed"])
    return answer != "use"


def _merged(table: Table) -> list[TableRow]:
    cells = {line.number: list(line.cells) for line in table.lines}
    used = Counter(at for line in table.lines for at, cell in enumerate(line.cells) if cell)
    header, headings = list[str](), {}
    for line in table.lines:
        header = line.cells if is_header(line) else header
        headings[line.number] = header
    for rows, columns in table.looks.merged:
        own = cells.get(rows.start, [])
        if not (text := "".join(own[columns.start :][:1]) and own[columns.start]):
            continue
        # One fee beside several rows is paid once.
        if role_of("".join(headings[rows.start][columns.start :][:1])) == "fee":
            continue
        # A title across the sheet is one cell, but a price across two terms holds for both.
        is_shared = split_number(text)[0] and sum(map(bool, own)) > 1
        places = [at for at in columns if at == columns.start or (is_shared and used[at])]
        for row in (cells[number] for number in rows if number in cells):
            row += [""] * (places[-1] + 1 - len(row))
            for at in places:
                row[at] = row[at] or text
    return [replace(line, cells=cells[line.number]) for line in table.lines]


def _on_show(found: PriceFile, table: Table, lines: list[TableRow]) -> list[TableRow]:
    kept, header = [], TableRow(0, [])
    struck, hidden = set(table.looks.struck), table.looks.hidden_rows
    for rows, columns in table.looks.merged:
        if (rows.start, columns.start) in struck:
            struck.update((line.number, columns.start) for line in lines if line.number in rows)
    struck_columns: set[int] = set()
    for line in lines:
        if is_header(line) and line.number not in hidden:
            header = line
            struck_columns = {at for at in range(len(line.cells)) if (line.number, at) in struck}
            kept.append(line)
            continue
        unseen: dict[int, str] = {}
        for at in (at for at, cell in enumerate(line.cells) if cell):
            is_unused = header.cell(at) and role_of(header.cell(at)) == "ignore"
            causes = {
                "hidden_rows": line.number in hidden,
                "hidden_columns": at in table.looks.hidden_columns and not is_unused,
                "struck": (line.number, at) in struck or at in struck_columns,
            }
            for cause in (cause for cause, holds in causes.items() if holds):
                if found.ask(cause, _QUESTIONS[cause], _CHOICES) != "use":
                    unseen.setdefault(at, cause)
        if not unseen:
            kept.append(line)
        elif shown := _without(found, table, header, line, unseen):
            kept.append(shown)
    return kept


def _without(
    found: PriceFile, table: Table, header: TableRow, line: TableRow, unseen: dict[int, str]
) -> TableRow | None:
    """What is left of the row to read. The rest is accounted for."""
    roles = {at: role_of(header.cell(at)) for at, cell in enumerate(line.cells) if cell}
    waiting = [cause for cause in unseen.values() if found.questions[cause].answer is None]
    shown = {role for at, role in roles.items() if at not in unseen}
    lost = {roles[at] for at in unseen}
    is_whole = (
        not shown
        or any(lost & needed and not shown & needed for needed in ({"price", "list"}, {"chip"}))
        # Without a struck term, its price would pass for one on demand.
        or any(
            roles[at] not in _DISPENSABLE and (cause in waiting or cause == "struck")
            for at, cause in unseen.items()
        )
    )
    letters = ", ".join(get_column_letter(at + 1) for at in unseen)
    place = table.place(line) + ("" if is_whole else f", column {letters}")
    texts = line.cells if is_whole else [f"{header.cell(at)}: {line.cell(at)}" for at in unseen]
    entry = found.entry(place, " ".join(texts))
    entry.skipped = "It is hidden or struck through."
    if waiting and (is_whole or re.search(r"\d", entry.text)):
        entry.doubt(_QUESTIONS[waiting[0]])
    cells = ["" if at in unseen else cell for at, cell in enumerate(line.cells)]
    return None if is_whole else replace(line, cells=cells)
