"""A first look at a file: enough to tell its format, however large it is."""

import gzip
import zlib
from dataclasses import dataclass

from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.tables.reader import (
    DAMAGED_GZIP,
    Table,
    decoded,
    folded,
    read_tables,
    table_of,
)

_START = 256_000


@dataclass(frozen=True)
class Glimpse:
    # Both are empty for a folder or a Parquet file, and `text` for a workbook.
    text: str
    tables: list[Table]

    def headings(self) -> set[str]:
        """The folded cells of the first rows, in which any header must stand."""
        return {
            folded(cell)
            for table in self.tables
            for line in table.lines[:30]
            for cell in line.cells
        }


def glimpse_of(request: Request) -> Glimpse:
    path, text = request.path, request.text
    if text is None:
        start = b"PAR1" if path.is_dir() else read_start(path, _START)
        if start.startswith(b"PAR1"):
            return Glimpse("", [])
        if start.startswith(b"PK\x03\x04"):
            return Glimpse("", read_tables(path))
        if start.startswith(b"\x1f\x8b"):
            try:
                with gzip.open(path) as packed:
                    start = packed.read(_START)
            except (OSError, EOFError, zlib.error):
                raise InputError(DAMAGED_GZIP) from None
        text = decoded(start)
    text = text[:_START]
    try:
        return Glimpse(text, [table_of(text)])
    except InputError:
        # Such as JSON on one long line.
        return Glimpse(text, [])
