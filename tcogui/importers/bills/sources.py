"""Any file of a bill as a table that DuckDB can scan, with text columns c0, c1 and so on.

A large, clean file is scanned where it is. Any other is first copied, row by row, into a tidy one.
"""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tcogui.common.errors import InputError
from tcogui.common.progress import Progress, unwatched
from tcogui.importers.bills.charges import BillColumns
from tcogui.importers.bills.database import Database, file_pattern, quoted
from tcogui.importers.bills.files import layout_of
from tcogui.importers.tables.numbers import Mark
from tcogui.importers.tables.reader import LONGEST_ROW, UNCLOSED_QUOTE, Table, TableRow, unpacked
from tcogui.importers.tables.sheets import ExactNumber, UnsavedFormula

SHORT = "short"
Record = tuple[int, dict[str, str] | None]
NOT_JSON = "It is not a whole JSON record. Export the bill again."


@dataclass(frozen=True)
class BillTable:
    """`query` also gives each row's `line`, or NULL, and its `fault`, or ''."""

    query: str
    layout: BillColumns
    # Where the kind of file settles it.
    mark: Mark | None = None
    separator: str = ""
    sample: list[TableRow] = field(default_factory=list)
    # Headings that the query leaves out.
    dropped: list[str] = field(default_factory=list)


def _scan(path: Path, width: int, separator: str, options: str) -> str:
    columns = ", ".join(f"c{column}: 'VARCHAR'" for column in range(width))
    return (
        f"read_csv({file_pattern(path)}, columns={{{columns}}}, delim={quoted(separator)}, "
        f"""quote='"', escape='"', auto_detect=false, strict_mode=true, hive_partitioning=false, """
        f"buffer_size={4 * LONGEST_ROW}, max_line_size={LONGEST_ROW}, {options})"
    )


def scanned_in_place(path: Path, width: int, separator: str, progress: Progress) -> str:
    with unpacked(path) as (content, file):
        packed = content is not file
        # Only gzip's checksum, at its very end, shows that nothing was lost.
        while packed and content.read(4_000_000):
            progress(file.tell() / path.stat().st_size)
    options = f"header=true, compression='{'gzip' if packed else 'none'}'"
    return f"SELECT *, NULL AS line, '' AS fault FROM {_scan(path, width, separator, options)}"


def copied(rows: Iterable[tuple[int, list[str], str]], width: int, database: Database) -> str:
    path = database.scratch / "tidy.csv"
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(range(width + 2))
        for number, cells, fault in rows:
            writer.writerow([*cells[:width], *[""] * (width - len(cells)), number, fault])
    scan = _scan(path, width + 2, ",", "header=true")
    return f"SELECT *, c{width}::BIGINT AS line, coalesce(c{width + 1}, '') AS fault FROM {scan}"


def csv_rows(
    lines: Iterable[str], separator: str, header: TableRow
) -> Iterator[tuple[int, list[str], str]]:
    ended = True

    def watched() -> Iterator[str]:
        nonlocal ended
        for line in lines:
            ended = line.endswith(("\n", "\r"))
            yield line

    reader = csv.reader(watched(), delimiter=separator, skipinitialspace=separator != "\t")
    width = max(column for column, cell in enumerate(header.cells, start=1) if cell)
    number = 1
    try:
        for cells in reader:
            tidy = [cell.strip() for cell in cells]
            if len(tidy) < width and reader.line_num > number and "\n" in cells[-1]:
                raise csv.Error
            if number > header.number and any(tidy):
                fault = SHORT if len(tidy) < width else ""
                if fault and not ended:
                    fault = "The file ends in the middle of this row. Download it again."
                elif any(tidy[len(header.cells) :]):
                    fault = (
                        "It has more cells than there are headings. Check for a stray separator."
                    )
                elif separator in tidy[-1] and tidy[-1].count("\n") and cells[-1].endswith("\n"):
                    raise csv.Error
                yield (
                    number,
                    [re.sub(r'^="(.*)"$', r"\1", c) if c[:1] == "=" else c for c in tidy],
                    fault,
                )
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(UNCLOSED_QUOTE.format(number)) from None


def sheet_rows(
    table: Table, header: int, layout: BillColumns
) -> Iterator[tuple[int, list[str], str]]:
    numeric = {layout.columns[name] for name in layout.numbers}
    for line in table.lines[header + 1 :]:
        unsaved = any(isinstance(line.cell(c), UnsavedFormula) for c in layout.columns.values())
        fault = "It has a formula with no saved value. Open the file in Excel and save it."
        cells = [
            # Marked, so that its point is not read by the rule for the text around it.
            f"#{cell}" if column in numeric and isinstance(cell, ExactNumber) else cell
            for column, cell in enumerate(line.cells)
        ]
        yield line.number, cells, fault if unsaved else ""


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            flat[prefix + key] = value if isinstance(value, str) else json.dumps(value)
    return flat


def line_records(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                yield number, _flattened(json.loads(line))
            except (ValueError, AttributeError, RecursionError):
                yield number, None


def is_one_document(start: str) -> bool:
    """As against a record on each line."""
    first = start.lstrip().partition("\n")[0].strip()
    return first[:1] == "[" or first == "{" or '"results"' in first


def document_records(text: str) -> list[Record]:
    """A list of records, or pages of a model API's report, which has results for each period."""
    records: list[dict[str, Any]] = []
    try:
        document = json.loads(text)
        for item in document if isinstance(document, list) else [document]:
            for period in item.get("data", [item]):
                times = {key: value for key, value in period.items() if key != "results"}
                records += [times | result for result in period.get("results", [{}])]
        if isinstance(document, dict) and document.get("has_more"):
            raise InputError("It is one page of a longer report. Ask for it with a higher limit.")
        return [(number, _flattened(record)) for number, record in enumerate(records, start=1)]
    except (ValueError, AttributeError, TypeError, RecursionError):
        raise InputError("It is not a whole list of JSON records. Export it again.") from None


def json_source(records: Callable[[int], Iterable[Record]], database: Database) -> BillTable | None:
    """The records are read twice, since a key may first appear anywhere."""
    headings = list(dict.fromkeys(key for _, record in records(0) for key in record or ()))
    found = layout_of(headings)
    if found is None:
        return None
    kept = [headings[column] for column in sorted(set(found.columns.values()))]
    rows = (
        (number, [record.get(key, "") for key in kept], "") if record else (number, [], NOT_JSON)
        for number, record in records(1)
    )
    dropped = [heading for heading in headings if heading not in kept]
    query = copied(rows, len(kept), database)
    return BillTable(query, layout_of(kept) or found, ".", dropped=dropped)


def parquet_source(path: Path, database: Database) -> BillTable:
    scan = f"read_parquet({file_pattern(path)}, hive_partitioning=false)"
    flat = f"(SELECT * FROM {scan})"
    headings: list[str] = []
    cells = []
    for name, kind, *_ in database.rows(f"DESCRIBE {flat}", unwatched):
        column = _name(name)
        parts = [(name, column, kind)]
        if kind.startswith("STRUCT") and kind.endswith(")") and name.lower() != "product":
            members = database.rows(f"DESCRIBE SELECT {column}.* FROM {flat}", unwatched)
            parts = [(f"{name}.{m[0]}", f"{column}.{_name(m[0])}", m[1]) for m in members]
        for heading, value, type_ in parts:
            nested = type_.startswith(("MAP", "STRUCT")) or type_.endswith("]")
            cells.append(f"{'to_json' * nested}({value})::VARCHAR AS c{len(headings)}")
            headings.append(heading)
    layout = layout_of(headings)
    if layout is None:
        raise InputError(
            "It is not a bill that tcogui knows. Save it as CSV, to choose its columns."
        )
    return BillTable(
        f"SELECT {', '.join(cells)}, NULL AS line, '' AS fault FROM {flat}", layout, "."
    )


def _name(column: str) -> str:
    return '"' + column.replace('"', '""') + '"'
