"""DuckDB sums the rows that are alike, so that Python sees thousands of groups, not millions."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from tcogui.common.progress import Progress, unwatched
from tcogui.importers.bills.cells import LARGEST, TOTAL, NumberReader, is_total
from tcogui.importers.bills.charges import LikeRows
from tcogui.importers.bills.database import Database, quoted
from tcogui.importers.bills.sources import SHORT, BillTable
from tcogui.importers.findings import Findings
from tcogui.importers.tables.numbers import Mark, decimal_mark, is_missing

_CREDITS = """'[{"amount": "DOUBLE", "type": "VARCHAR"}]'"""
_QUANTITIES = ("quantity", "raw", "hours", "chip_hours")
_ONLY_CHECKED = ("gross", "negotiated", "savings")


def marks_of(source: BillTable, database: Database) -> dict[str, Mark | None]:
    """Each column's decimal mark or, if it proves none, the one that its neighbours prove."""
    layout = source.layout
    columns = {name: layout.columns[name] for name in layout.numbers}
    if source.mark:
        return dict.fromkeys(columns, source.mark)
    cells = {name: [line.cell(c) for line in source.sample] for name, c in columns.items()}
    shared = decimal_mark(cell for column in cells.values() for cell in column)
    if shared is None:
        billed = f"c{columns[layout.numbers[0]]}"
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


def text_field(source: BillTable, name: str, *, by_day: bool = False) -> str:
    cell = f"c{source.layout.columns[name]}"
    if member := source.layout.format.members.get(name):
        pattern = rf"""(?i)\b{member}["']?(?:\s*,\s*"value")?\s*[:=]\s*["']?([^"',}}]*)"""
        return f"regexp_extract({cell}, {quoted(pattern)}, 1)"
    if mark := source.layout.format.marked_by.get(name):
        return f"CASE WHEN contains(lower({cell}), {quoted(mark)}) THEN 'true' END"
    if name == "date":
        day = rf"regexp_replace({cell}, '[ T]\d\d?:\d\d.*', '')"
        # Bills' months are in UTC, so a time with an offset may belong to the next one.
        form, length = ("%Y-%m-%d", 10) if by_day else ("%Y-%m", 7)
        utc = f"strftime(TRY_CAST({cell} AS TIMESTAMPTZ), '{form}')"
        return (
            f"CASE WHEN {cell} LIKE '20__-__-___%:%-__:__' OR {cell} LIKE '20__-__-%+__:__' "
            f"THEN coalesce({utc}, {cell}) WHEN {cell} LIKE '20__-__-%' THEN left({cell}, {length}) "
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
    if "discounts" in values:
        cell = f"c{columns['discounts']}"
        listed = rf"""regexp_extract_all({cell}, '[:=]\s*"?(-?\d[\d.eE+-]*)', 1)"""
        each = f"list_sum(list_transform({listed}, lambda d: TRY_CAST(d AS DOUBLE)))"
        values["discounts"] = f"coalesce({values['discounts']}, {each}, 0)"
    if "credits" not in values:
        return values
    cell = f"c{columns['credits']}"
    values["credits"] = f"coalesce({_credits(cell)}, {values['credits']})"
    kinds = {"promotion": "PROMOTION", "spend_credits": "COMMITTED_USAGE_DISCOUNT_DOLLAR_BASE"}
    for name, kind in kinds.items():
        values[name] = f"coalesce({_credits(cell, only=f'upper(c.type) = {quoted(kind)}')}, 0)"
    if "credit_type" in columns:
        findings.warn(
            "The export has a row for each credit. The cost that they repeat is counted once."
        )
        credit = f"c{columns['credit_type']}"
        same = [f"c{c}" for c, h in enumerate(source.layout.headings) if "credit" not in h.lower()]
        rank = f"dense_rank() OVER (PARTITION BY {', '.join(same)} ORDER BY {credit} NULLS LAST)"
        for name in values.keys() - {"credits", *kinds}:
            values[name] = f"({values[name]}) * ({credit} IS NULL OR {rank} = 1)::INT"
    return values


def _fingerprint(source: BillTable) -> str:
    """The same for a resource at a time, whichever export it is in."""
    columns = source.layout.columns
    parts = [f"lower(c{columns['resource']})" if "resource" in columns else "NULL"]
    if "date" in columns:
        cell = f"c{columns['date']}"
        parts.append(f"coalesce(TRY_CAST({cell} AS TIMESTAMPTZ)::TIMESTAMP::TIME, TIME '00:00')")
    return f"hash({', '.join(parts)})"


def tallies(
    source: BillTable, database: Database, findings: Findings, progress: Progress, *, by_day: bool
) -> Iterator[LikeRows]:
    """`by_day` keeps days and accounts apart, which is slower, so that files can be compared."""
    layout = source.layout
    marks = marks_of(source, database)
    texts = [n for n in (*layout.format.texts, *["account"] * by_day) if n in layout.columns]
    values = _numbers(source, marks, findings)
    inner = [f"{text_field(source, name, by_day=by_day)} AS t_{name}" for name in texts]
    inner += [f"{value} AS v_{name}" for name, value in values.items()]
    inner += [f"c{layout.columns[name]} AS raw_{name}" for name in marks]
    dated = f"c{layout.columns['date']}" if "date" in layout.columns else "''"
    inner += [f"left({dated}, 10) AS day", f"{_fingerprint(source) if by_day else 0} AS print"]
    plain = {name: f"abs(v_{name}) < {LARGEST}" for name in values}
    outer = [f"t_{name}" for name in texts]
    # Byte-seconds run past any limit, and must not each make a group.
    outer += [
        f"CASE WHEN {plain[n]} THEN NULL WHEN isfinite(v_{n}) THEN '{LARGEST:.0f}' "
        f"ELSE coalesce(raw_{n}, '') END"
        for n in marks
    ]
    outer += ["fault", f"regexp_matches(c0, {quoted(TOTAL)})"]
    keys = ", ".join(str(place + 1) for place in range(len(outer)))
    outer += [f"fsum(CASE WHEN {plain[name]} THEN v_{name} END)" for name in values]
    query = (
        f"SELECT {', '.join(outer)}, min(print), min(day), max(day), count(*), min(line) FROM "
        f"(SELECT c0, line, fault, {', '.join(inner)} FROM ({source.query})) GROUP BY {keys}"
    )
    reader, first = NumberReader(findings, source.separator), layout.numbers[0]
    # Sorted here, since a sort in the query would hold its progress back.
    for row in sorted(database.rows(query, progress), key=lambda row: (row[-1] or 0, repr(row))):
        cells = iter(row)
        words = {name: normalize("NFKC", next(cells) or "").strip() for name in texts}
        words = {name: "" if is_missing(word) else word for name, word in words.items()}
        odd = {name: next(cells) for name in marks}
        group = LikeRows(words, {}, 0, fault=next(cells), is_total=bool(next(cells)))
        group.numbers = {name: next(cells) for name in values}
        group.fingerprint, first_day, last_day, group.count, group.line = cells
        # Rows are grouped by the month, but their first and last days show whether it is whole.
        in_month = rf"{re.escape(words.get('date', ''))}-\d\d"
        group.first_date = first_day if re.fullmatch(in_month, first_day or "") else ""
        if re.fullmatch(in_month, last_day or ""):
            words["date"] = last_day
        for name, text in odd.items():
            try:
                if text is not None and (value := reader.read(text, marks[name])) is not None:
                    group.numbers[name] = value * group.count
            except ValueError as error:
                _note_fault(group, name, f"{layout.headings[layout.columns[name]]}: {error}")
                group.label, group.is_total = text, group.is_total or is_total(text)
        for name, scale in layout.format.scales.items():
            if amount := group.numbers.get(name):
                group.numbers[name] = amount * scale
        group.is_heading = odd[first] == layout.headings[layout.columns[first]]
        yield group


def _note_fault(group: LikeRows, field: str, fault: str) -> None:
    if field in _QUANTITIES:
        group.quantity_fault = fault
    elif field not in _ONLY_CHECKED and group.fault in ("", SHORT):
        group.fault = fault


def repeated_hours(
    source: BillTable, database: Database, progress: Progress, *, by_day: bool
) -> Iterator[LikeRows]:
    """FOCUS rows for the uncovered part of an hour, where the covered part has the whole hour too."""
    columns = source.layout.columns
    if not {"resource", "end", "status", "quantity"} <= columns.keys():
        return
    resource, start, end, status, category = (
        f"c{columns[name]}" for name in ("resource", "date", "end", "status", "category")
    )
    texts = [n for n in (*source.layout.format.texts, *["account"] * by_day) if n in columns]
    fields = ", ".join(text_field(source, name, by_day=by_day) for name in texts)
    hours = plain_number(f"c{columns['quantity']}", marks_of(source, database)["quantity"])
    whole = (
        f"SELECT * FROM ({source.query}) WHERE lower({category}) = 'usage' AND {hours} = 1 AND "
        f"TRY_CAST({end} AS TIMESTAMP) - TRY_CAST({start} AS TIMESTAMP) = INTERVAL 1 HOUR AND "
        f"lower({resource}) != 'null'"
    )
    query = (
        f"SELECT {fields}, count(*) FROM ({whole}) "
        f"SEMI JOIN ({whole} AND lower({status}) = 'used') USING ({resource}, {start}) "
        f"WHERE lower(coalesce({status}, '')) IN ('', 'null') GROUP BY ALL"
    )
    for *words, count in database.rows(query, progress):
        found = {n: "" if is_missing(w or "") else w for n, w in zip(texts, words, strict=True)}
        yield LikeRows(found, {"billed": 0, "effective": 0, "quantity": -count}, 0)
