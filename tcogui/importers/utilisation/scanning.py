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
    table_of,
    text_lines,
    unpacked,
)
from tcogui.importers.utilisation.lines import LineReader, Lines, Untidy
from tcogui.importers.utilisation.rows import JOIN, Batch, LogRows, Wanted, collect
from tcogui.importers.utilisation.times import EARLIEST, LATEST, moment

_CELLS_A_BATCH, _ROWS_A_VECTOR = 400_000, 2048
_TIME_FORMATS = [
    f"{day}%H:%M{seconds}{zone}"
    for day, seconds, zone in product(
        ("%Y-%m-%d ", "%Y-%m-%dT", "%Y/%m/%d "), (":%S", ":%S.%f", ""), ("", "Z", "%z")
    )
]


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
            with unpacked(file) as (content, stored):
                source = _source(file, separator, wanted.width, packed=content is not stored)
                result = database.connection.execute(_query(source, wanted, sample, units))
                batches = _batches(result, LineReader(content), separator, first, wanted)
                size = file.stat().st_size
                return collect(batches, wanted, _tidy, lambda: progress(0.9 * stored.tell() / size))

        rows = None
        # Another encoding, a stray byte or a cell of several lines: it is copied first.
        with suppress(duckdb.Error, UnicodeError, Untidy):
            rows = read(path, start.separator)
        try:
            rows = rows or read(_copied(path, start.separator, database.scratch, progress), ",")
        except (duckdb.Error, Untidy, OSError):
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
    all_plain = " AND ".join(plain[not wanted.time :])
    chosen = [
        f"{short}coalesce(trim(c{width}), '') <> '' OR coalesce(trim(c{width + 1}), '') <> ''",
        f"CASE WHEN v1 IS NULL THEN NOT regexp_matches({lead}, '^ ?[0-9]') ELSE false END",
        # Making a text for each row would take as long as all the rest.
        f"hash({cells(wanted.labels, JOIN)})",
        *(f"CASE WHEN {test} THEN v{n} ELSE 'NaN' END" for n, test in enumerate(plain)),
        f"NOT coalesce({all_plain}, false)",
        # One text for all the cells that are not plain, since most rows have none.
        f"CASE WHEN {all_plain} THEN NULL ELSE "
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
    """With a decimal comma, if it is none without."""
    digits = f"replace({cell}, '{unit}', '')" if unit else cell
    value = (
        f"coalesce(try_cast({digits} AS DOUBLE), try_cast(replace({digits}, ',', '.') AS DOUBLE))"
    )
    return f"CASE WHEN suffix({cell}, '{unit}') THEN {value} END" if unit else value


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
    result: Any, reader: LineReader, separator: str, first: int, wanted: Wanted
) -> Iterator[Batch]:
    import pandas as pd

    def row_at(lines: Lines, at: int) -> TableRow:
        return next(iter(table_of(lines.text(at), separator).lines), TableRow(0, []))

    vectors = 1 + _CELLS_A_BATCH // (_ROWS_A_VECTOR * (len(wanted.readings) + 4))
    labels: dict[int, str] = {}
    while len(frame := result.fetch_df_chunk(vectors)):
        lines = reader.take(len(frame))
        if len(lines.numbers) < len(frame):
            raise Untidy
        above = int(np.searchsorted(lines.numbers, first))
        ragged, is_wordy, hashes, *values, is_odd, odd = (
            np.asarray(column.array)[above:] for _, column in frame.items()
        )
        codes, keys = pd.factorize(hashes)
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
        for key, at in zip(keys.tolist(), firsts.tolist(), strict=True):
            if key not in labels:
                labels[key] = JOIN.join(map(row_at(lines, above + at).cell, wanted.labels))
        texts = np.broadcast_to(np.array("", dtype=object), (len(values), len(odd)))
        if is_odd.any():
            parts = np.array(JOIN.join(odd[is_odd]).split(JOIN), dtype=object)
            texts = texts.copy()
            texts[:, is_odd] = parts.reshape(-1, len(values)).T
        yield Batch(
            lines.numbers[above:].copy(),
            ragged,
            {at: row_at(lines, above + at).cells for at in np.flatnonzero(is_wordy).tolist()},
            [labels[key] for key in keys.tolist()],
            codes,
            list(zip(values, texts, strict=True)),
        )
    if len(reader.take(1).numbers):
        raise Untidy
