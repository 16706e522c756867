"""A large log, streamed through DuckDB, which reads the plain times and numbers on its way."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from tcogui.common.errors import InputError
from tcogui.common.progress import Progress
from tcogui.importers.bills.database import file_pattern, open_database, quoted
from tcogui.importers.tables.reader import (
    LONGEST_ROW,
    UNCLOSED_QUOTE,
    Table,
    TableRow,
    text_lines,
    unpacked,
)
from tcogui.importers.utilisation.rows import JOIN, Batch, Integers, LogRows, Wanted, collect
from tcogui.importers.utilisation.times import EARLIEST, LATEST, moment

_CELLS_A_BATCH, _ROWS_A_VECTOR, _BLOCK = 400_000, 2048, 1_000_000
_TIME_FORMATS = [
    f"{day}%H:%M{seconds}{zone}"
    for day, seconds, zone in product(
        ("%Y-%m-%d ", "%Y-%m-%dT", "%Y/%m/%d "), (":%S", ":%S.%f", ""), ("", "Z", "%z")
    )
]


class _Untidy(Exception):
    """DuckDB's rows are not the file's lines."""


def scanned(path: Path, start: Table, wanted: Wanted, progress: Progress) -> LogRows:
    """`start` has the file's first rows, which show how its times and numbers are written."""
    # Here, since loading it would slow every start of the program.
    import duckdb

    first = wanted.header.number + 1 if wanted.header else start.lines[0].number
    sample = [line for line in start.lines[:200] if line.number >= first]
    units = [_unit(sample, column) for column in wanted.readings]
    with open_database() as database:
        database.connection.execute(
            "SET preserve_insertion_order = true; SET streaming_buffer_size = '8MB'; "
            "SET enable_progress_bar = false"
        )

        def read(file: Path, separator: str) -> LogRows:
            numbers, packed = _written_lines(file, progress)
            source = _source(file, separator, wanted.width, packed=packed)
            result = database.connection.execute(_query(source, wanted, sample, units))
            return collect(_batches(result, numbers, first, wanted, progress), wanted, _tidy)

        rows = None
        # Another encoding, a stray byte or a cell of several lines: it is copied first.
        with suppress(duckdb.Error, UnicodeError, _Untidy):
            rows = read(path, start.separator)
        try:
            rows = rows or read(_copied(path, start.separator, database.scratch, progress), ",")
        except (duckdb.Error, _Untidy, OSError):
            raise InputError(
                "Its rows cannot be read, or there is no temporary disk space for a copy. Export "
                "it again as CSV in UTF-8."
            ) from None
    for cells, unit in zip(rows.readings, units, strict=True):
        cells.unit = unit
    return rows


def _tidy(cell: str) -> str:
    return re.sub(r'^=?"(.*)"$', r"\1", cell.strip())


def _unit(sample: Sequence[TableRow], column: int) -> str:
    cell = next((n.cell(column) for n in sample if n.cell(column)[:1].isdecimal()), "")
    return cell[-1] if cell.endswith(("%", "W")) else ""


def _written_lines(path: Path, progress: Progress) -> tuple[Integers, bool]:
    """The numbers of the lines that are not empty, which DuckDB does not tell; and if it is gzip."""
    found, lines, rest = [], 0, b""
    with unpacked(path) as (content, file):
        while block := content.read(_BLOCK) or (b"\n" if rest else b""):
            progress(0.1 * file.tell() / path.stat().st_size)
            if b"\0" in block:
                raise _Untidy
            letters = np.frombuffer(rest + block, np.uint8)
            ends = np.flatnonzero(letters == ord("\n"))
            lengths = np.diff(ends, prepend=-1) - 1 - (letters[ends - 1] == ord("\r"))
            found.append((np.flatnonzero(lengths > 0) + lines + 1).astype(np.int32))
            lines += len(ends)
            rest = letters[ends[-1] + 1 if len(ends) else 0 :].tobytes()
            if len(rest) > LONGEST_ROW:
                raise _Untidy
        return np.concatenate(found), content is not file


def _copied(path: Path, separator: str, folder: Path, progress: Progress) -> Path:
    """As UTF-8 with commas, each row on the line on which it began."""
    lines = text_lines(path, progress, "Export the log again.")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    copy, done = folder / "tidy.csv", 0
    with copy.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        try:
            for cells in reader:
                more, done = reader.line_num - done - 1, reader.line_num
                writer.writerow([" ".join(cell.split()) for cell in cells] if more else cells)
                file.write("\n" * more)
        except csv.Error:
            raise InputError(UNCLOSED_QUOTE.format(done + 1)) from None
    return copy


def _source(path: Path, separator: str, width: int, *, packed: bool) -> str:
    """With columns to spare, to show long rows. Only a cell that a short row lacks is NULL."""
    columns = ", ".join(f"c{column}: 'VARCHAR'" for column in range(width + 2))
    return (
        f"read_csv({file_pattern(path)}, columns={{{columns}}}, delim={quoted(separator)}, "
        f"""quote='"', escape='"', header=false, auto_detect=false, strict_mode=false, """
        f"null_padding=true, nullstr='{JOIN}', hive_partitioning=false, "
        f"compression='{'gzip' if packed else 'none'}', "
        f"buffer_size={2 * LONGEST_ROW}, max_line_size={LONGEST_ROW})"
    )


def _query(source: str, wanted: Wanted, sample: Sequence[TableRow], units: Sequence[str]) -> str:
    def cells(columns: Sequence[int], between: str) -> str:
        return f" || '{between}' || ".join(f"coalesce(c{c}, '')" for c in columns) or "''"

    texts = [cells(wanted.time, " "), *(f"c{column}" for column in wanted.readings)]
    stamps = [" ".join(map(line.cell, wanted.time)) for line in sample]
    values = [_time(stamps)(texts[0]), *map(_number, texts[1:], units)]
    limits = [(EARLIEST, LATEST - 1), *[(0, 1e15)] * len(units)]
    plain = [f"v{n} BETWEEN {low} AND {high}" for n, (low, high) in enumerate(limits)]
    width, lead = wanted.width, texts[0] if wanted.time else "''"
    short = f"c{width - 1} IS NULL OR " * wanted.full_rows
    chosen = [
        f"{short}coalesce(trim(c{width}), '') <> '' OR coalesce(trim(c{width + 1}), '') <> ''",
        f"CASE WHEN v1 IS NULL AND NOT regexp_matches({lead}, '^ ?[0-9]') "
        f"THEN {cells(range(width + 1), JOIN)} END",
        cells(wanted.labels, JOIN),
        *(f"CASE WHEN {test} THEN v{n} ELSE 'NaN' END" for n, test in enumerate(plain)),
        # One text for all the cells that are not plain, since most rows have none.
        f"CASE WHEN {' AND '.join(plain[not wanted.time :])} THEN NULL ELSE "
        + f"concat_ws('{JOIN}', "
        + ", ".join(
            f"CASE WHEN {test} THEN '' ELSE replace(coalesce({text}, ''), '{JOIN}', '?') END"
            for test, text in zip(plain, texts, strict=True)
        )
        + ") END",
    ]
    named = ", ".join(f"{value} AS v{n}" for n, value in enumerate(values))
    listed = ", ".join(f"{column} AS r{n}" for n, column in enumerate(chosen))
    return f"SELECT {listed} FROM (SELECT *, {named} FROM {source})"


def _number(cell: str, unit: str) -> str:
    digits = f"replace({cell}, ',', '.')"
    if not unit:
        return f"try_cast({digits} AS DOUBLE)"
    return f"CASE WHEN suffix({cell}, '{unit}') THEN try_cast(replace({digits}, '{unit}', '') AS DOUBLE) END"


def _time(stamps: Sequence[str]) -> Callable[[str], str]:
    """For times that are written like the first. Those with the year last could be in two orders."""
    first = next((stamp for stamp in stamps if moment(stamp)), "")
    if unix := re.fullmatch(r"(\d{10}(?:\d{3})*)(\.\d+)?", first):
        return lambda cell: f"try_cast({cell} AS DOUBLE) / {10 ** (len(unix[1]) - 10)}"
    for form in _TIME_FORMATS:
        with suppress(ValueError):
            datetime.strptime(first, form)
            return lambda cell: f"epoch_us(try_strptime({cell}, '{form}')) / 1e6"
    return lambda _: "NULL::DOUBLE"


def _batches(
    result: Any, numbers: Integers, first: int, wanted: Wanted, progress: Progress
) -> Iterator[Batch]:
    vectors, done = 1 + _CELLS_A_BATCH // (_ROWS_A_VECTOR * (len(wanted.readings) + 4)), 0
    while len(frame := result.fetch_df_chunk(vectors)):
        own, done = numbers[done : done + len(frame)], done + len(frame)
        if done > len(numbers):
            raise _Untidy
        progress(0.1 + 0.8 * done / len(numbers))
        above = int(np.searchsorted(own, first))
        ragged, wordy, labels, *values, odd = (
            np.asarray(column.array)[above:] for _, column in frame.items()
        )
        is_wordy, is_odd = (frame.iloc[above:, at].notna().to_numpy() for at in (1, -1))
        texts = np.empty((len(values), len(odd)), dtype=object)
        texts[0] = ""
        if is_odd.any():
            parts = np.array(JOIN.join(odd[is_odd]).split(JOIN), dtype=object)
            texts[:, is_odd] = parts.reshape(-1, len(values)).T
        rows = {
            at: list(map(_tidy, wordy[at].split(JOIN))) for at in np.flatnonzero(is_wordy).tolist()
        }
        yield Batch(own[above:], ragged, rows, labels, list(zip(values, texts, strict=True)))
    if done != len(numbers):
        raise _Untidy
