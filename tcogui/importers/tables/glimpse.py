"""A first look at a file: enough to tell its format, however large it is."""

from dataclasses import dataclass

from tcogui.common.disk import read_start
from tcogui.common.errors import InputError
from tcogui.importers.preview import Request
from tcogui.importers.tables.archives import is_zipped_folder
from tcogui.importers.tables.formats import has_no_plain_text
from tcogui.importers.tables.reader import (
    START_BYTES,
    Table,
    first_lines,
    read_tables,
    table_of,
    text_of,
    unpacked,
)
from tcogui.text.folding import folded


@dataclass(frozen=True)
class Glimpse:
    # Both are empty for a folder, zipped or not, or a Parquet file, and `text` for a workbook.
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
        if path.is_dir() or read_start(path, 4) == b"PAR1" or is_zipped_folder(path):
            return Glimpse("", [])
        if has_no_plain_text(read_start(path, 16)):
            return Glimpse("", read_tables(path))
        with unpacked(path) as (content, _):
            text = text_of(first_lines(content))
    text = text[:START_BYTES]
    try:
        return Glimpse(text, [table_of(text)])
    except InputError:
        # Such as JSON on one long line.
        return Glimpse(text, [])
