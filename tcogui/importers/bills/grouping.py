"""DuckDB sums the rows that are alike, so that Python sees thousands of groups, not millions."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from tcogui.common.progress import Progress, unwatched
from tcogui.importers.bills.cells import LARGEST, TOTAL, NumberReader
from tcogui.importers.bills.charges import LikeRows
from tcogui.importers.bills.database import Database, quoted
from tcogui.importers.bills.sources import SHORT, BillTable
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import Mark, decimal_mark, is_missing

_CREDITS = """'[{"amount": "DOUBLE", "type": "VARCHAR"}]'"""


def marks_of(source: BillTable, database: Database) -> dict[str, Mark | None]:
    """Each column's decimal mark or, if it proves none, the one that its neighbours prove."""
    layout = source.layout
    columns = {
        name: layout.columns[name] for name in layout.format.numbers if name in layout.columns
    }
    if source.mark:
        return dict.fromkeys(columns, source.mark)
    cells = {name: [line.cell(c) for line in source.sample] for name, c in columns.items()}
    shared = decimal_mark(cell for column in cells.values() for cell in column)
    if shared is None:
        billed = f"c{columns['billed']}"
        later = f"SELECT {billed} FROM ({source.query}) WHERE regexp_matches({billed}, '[.,]')"
        shared = decimal_mark(row[0] for row in database.rows(f"{later} LIMIT 5000", unwatched))
    return {name: decimal_mark(column) or shared for name, column in cells.items()}


def plain_number(cell: str, mark: Mark | None) -> str:
    """SQL for a number that needs no interpreting. Any other is NULL, and left to Python."""
    if mark == ".":
        value = f"CASE WHEN NOT contains({cell}, '_') THEN TRY_CAST({cell} AS DOUBLE) END"
    else:
        pattern = r"-?\d+(,\d+)?([eE][-+]?\d+)?" if mark else r"-?\d+"
        point = f"TRY_CAST(replace({cell}, ',', '.') AS DOUBLE)"
        value = f"CASE WHEN regexp_full_match({cell}, '{pattern}') THEN {point} END"
    return (
        f"CASE WHEN starts_with({cell}, '#') THEN TRY_CAST({cell}[2:] AS DOUBLE) ELSE {value} END"
    )


def text_field(source: BillTable, name: str) -> str:
    cell = f"c{source.layout.columns[name]}"
    if member := source.layout.format.members.get(name):
        pattern = rf"""(?i)\b{member}["']?(?:\s*,\s*"value")?\s*[:=]\s*["']?([^"',}}]*)"""
        return f"regexp_extract({cell}, {quoted(pattern)}, 1)"
    if name == "date":
        day = rf"regexp_replace({cell}, '[ T]\d\d?:\d\d.*', '')"
        # Bills' months are in UTC, so a time with an offset may belong to the next one.
        utc = f"strftime(TRY_CAST({cell} AS TIMESTAMPTZ), '%Y-%m')"
        return (
            f"CASE WHEN {cell} LIKE '20__-__-___%:%-__:__' OR {cell} LIKE '20__-__-%+__:__' "
            f"THEN coalesce({utc}, {cell}) WHEN {cell} LIKE '20__-__-%' THEN left({cell}, 7) "
            f"ELSE {day} END"
        )
    return cell


def _credits(cell: str, only: str = "true") -> str:
    listed = f"list_filter(from_json({cell}, {_CREDITS}), lambda c: {only})"
    total = f"coalesce(list_sum(list_transform({listed}, lambda c: c.amount)), 0)"
    return f"CASE WHEN starts_with({cell}, '[') AND json_valid({cell}) THEN {total} END"


def _numbers(
    source: BillTable, marks: dict[str, Mark | None], findings: Findings
) -> dict[str, str]:
    columns = source.layout.columns
    values = {name: plain_number(f"c{columns[name]}", mark) for name, mark in marks.items()}
    if "credits" not in values:
        return values
    cell = f"c{columns['credits']}"
    values["credits"] = f"coalesce({_credits(cell)}, {values['credits']})"
    values["promotion"] = (
        f"coalesce({_credits(cell, only='upper(c.type) = ' + quoted('PROMOTION'))}, 0)"
    )
    if "credit_type" in columns:
        findings.warn(
            "The export has a row for each credit. The cost that they repeat is counted once."
        )
        credit = f"c{columns['credit_type']}"
        same = [f"c{c}" for c, h in enumerate(source.layout.headings) if "credit" not in h.lower()]
        rank = f"dense_rank() OVER (PARTITION BY {', '.join(same)} ORDER BY {credit} NULLS LAST)"
        for name in values.keys() - {"credits", "promotion"}:
            values[name] = f"({values[name]}) * ({credit} IS NULL OR {rank} = 1)::INT"
    return values


def tallies(
    source: BillTable, database: Database, findings: Findings, progress: Progress
) -> Iterator[LikeRows]:
    layout = source.layout
    marks = marks_of(source, database)
    texts = [name for name in layout.format.texts if name in layout.columns]
    values = _numbers(source, marks, findings)
    inner = [f"{text_field(source, name)} AS t_{name}" for name in texts]
    inner += [f"{value} AS v_{name}" for name, value in values.items()]
    inner += [f"c{layout.columns[name]} AS raw_{name}" for name in marks]
    dated = f"c{layout.columns['date']}" if "date" in layout.columns else "''"
    inner.append(f"left({dated}, 10) AS day")
    plain = {name: f"abs(v_{name}) < {LARGEST}" for name in values}
    outer = [f"t_{name}" for name in texts]
    outer += [f"CASE WHEN {plain[n]} THEN NULL ELSE coalesce(raw_{n}, '') END" for n in marks]
    outer += ["fault", f"regexp_matches(c0, {quoted(TOTAL)})"]
    keys = ", ".join(str(place + 1) for place in range(len(outer)))
    outer += [f"fsum(CASE WHEN {plain[name]} THEN v_{name} END)" for name in values]
    query = (
        f"SELECT {', '.join(outer)}, max(day), count(*), min(line) FROM (SELECT c0, line, fault, "
        f"{', '.join(inner)} FROM ({source.query})) GROUP BY {keys}"
    )
    reader = NumberReader(findings, source.separator)
    # Sorted here, since a sort in the query would hold its progress back.
    for row in sorted(database.rows(query, progress), key=lambda row: (row[-1] or 0, repr(row))):
        cells = iter(row)
        words = {name: normalize("NFKC", next(cells) or "").strip() for name in texts}
        odd = {name: next(cells) for name in marks}
        fault, is_total = next(cells), bool(next(cells))
        numbers = {name: next(cells) for name in values}
        last_day, count, line = cells
        # Rows are grouped by the month, but their last day shows whether it is whole.
        if re.fullmatch(rf"{re.escape(words.get('date', ''))}-\d\d", last_day or ""):
            words["date"] = last_day
        for name, text in odd.items():
            try:
                value = None if text is None else reader.read(text, marks[name])
                numbers[name] = numbers[name] if value is None else value * count
            except ValueError as error:
                if fault in ("", SHORT):
                    fault = f"{layout.headings[layout.columns[name]]}: {error}"
        words = {name: "" if is_missing(word) else word for name, word in words.items()}
        is_heading = odd["billed"] == layout.headings[layout.columns["billed"]]
        yield LikeRows(words, numbers, count, line, fault, is_total, is_heading)


def repeated_hours(source: BillTable, database: Database, progress: Progress) -> Iterator[LikeRows]:
    """FOCUS rows for the uncovered part of an hour, where the covered part has the whole hour too."""
    columns = source.layout.columns
    if not {"resource", "end", "status", "quantity"} <= columns.keys():
        return
    resource, start, end, status, category = (
        f"c{columns[name]}" for name in ("resource", "date", "end", "status", "category")
    )
    texts = [name for name in source.layout.format.texts if name in columns]
    hours = plain_number(f"c{columns['quantity']}", marks_of(source, database)["quantity"])
    whole = (
        f"SELECT * FROM ({source.query}) WHERE lower({category}) = 'usage' AND {hours} = 1 AND "
        f"TRY_CAST({end} AS TIMESTAMP) - TRY_CAST({start} AS TIMESTAMP) = INTERVAL 1 HOUR AND "
        f"lower({resource}) != 'null'"
    )
    query = (
        f"SELECT {', '.join(text_field(source, name) for name in texts)}, count(*) FROM ({whole}) "
        f"SEMI JOIN ({whole} AND lower({status}) = 'used') USING ({resource}, {start}) "
        f"WHERE lower(coalesce({status}, '')) IN ('', 'null') GROUP BY ALL"
    )
    for *words, count in database.rows(query, progress):
        found = {n: "" if is_missing(w or "") else w for n, w in zip(texts, words, strict=True)}
        yield LikeRows(found, {"billed": 0, "effective": 0, "quantity": -count}, 0)
