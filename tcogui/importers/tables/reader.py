"""Tables as people save them: any encoding, separator or sheet, with titles and empty rows."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tcogui.common.disk import read_bytes, read_start
from tcogui.common.encoding import decoded, encoding_of, whole_lines
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress
from tcogui.importers.tables.formats import has_no_plain_text, refuse_other_formats, tables_in
from tcogui.importers.tables.table import Table as Table
from tcogui.importers.tables.table import TableRow as TableRow

MOST_BYTES, START_BYTES, LONGEST_ROW = 200_000_000, 256_000, 2_000_000
UNCLOSED_QUOTE = "Row {} has a quotation mark that is never closed. Correct it."
_SEPARATORS = "\t;,|"
_SNIFFED_LINES = 200


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The content, unpacked if it is gzip, and the file, whose position shows the progress."""
    is_gzip = read_start(path, 2) == b"\x1f\x8b"
    try:
        with path.open("rb") as file:
            content: Any = gzip.GzipFile(fileobj=file) if is_gzip else file
            yield content, file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short. Download it again.") from None


def read_tables(path: Path, text: str | None = None) -> list[Table]:
    """A table for each sheet of a workbook, or one for any other file or for pasted `text`."""
    try:
        if (text := read_text(path, text)) is not None:
            return [table_of(text)]
        return list(tables_in(read_bytes(path, MOST_BYTES, "a workbook or a document")))
    except InputError as error:
        raise InputError(error.problems, path.name) from None


def read_text(path: Path, pasted: str | None = None) -> str | None:
    """What was pasted, or else the file's text, unpacked. None for a workbook or a document."""
    if pasted is not None:
        return pasted
    if has_no_plain_text(read_start(path, 16)):
        return None
    content = read_bytes(path, MOST_BYTES, "a file that is not a bill")
    if content.startswith(b"\x1f\x8b"):
        with unpacked(path) as (stream, _):
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError("It unpacks to more than 200 MB, the limit. Export a smaller part.")
    return text_of(content)


def text_of(content: bytes) -> str:
    refuse_other_formats(content)
    text = decoded(content)
    if "\0" in text:
        raise InputError("It is in no format that tcogui reads. Export it again as CSV or .xlsx.")
    if not text.strip():
        raise InputError("It is empty. Export it again.")
    return text


def first_lines(content: IO[bytes]) -> bytes:
    start = content.read(START_BYTES)
    return whole_lines(start) if len(start) == START_BYTES else start


def text_lines(
    path: Path, progress: Progress, remedy: str = "Export the bill again."
) -> Iterator[str]:
    """The lines of a file of any size."""
    size = max(path.stat().st_size, 1)
    with unpacked(path) as (content, file):
        encoding = encoding_of(first_lines(content))
        content.seek(0)
        with io.TextIOWrapper(content, encoding, errors="replace", newline="") as text:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_ROW), "")):
                if len(line) == LONGEST_ROW or "\0" in line.rstrip("\0"):
                    raise InputError(f"Row {number + 1} is damaged. {remedy}")
                if not number % 5_000:
                    progress(file.tell() / size)
                yield line.lstrip("\ufeff").rstrip("\0\x1a")


def separator_of(text: str) -> str:
    """The one that cuts the most rows into the same number of cells, or that a sep= line names."""
    if declared := re.match(r'"?sep=(.)"?[\r\n]', text, flags=re.IGNORECASE):
        return declared[1]
    sample = text[:300_000].splitlines()[:_SNIFFED_LINES]

    def agreement(separator: str) -> int:
        try:
            rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=separator == ","))
        except csv.Error:
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    # On equal agreement the earlier wins, so decimal commas do not outvote semicolons.
    return max(_SEPARATORS, key=agreement)


def table_of(text: str, separator: str | None = None) -> Table:
    separator = separator or separator_of(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
    )
    lines, number = [], 1
    try:
        for cells in reader:
            tidy = [_unguarded(cell.strip()) for cell in cells]
            tidy = _without_markdown(tidy) if separator == "|" else tidy
            if any(tidy) and not (number == 1 and tidy[0].lower().startswith("sep=")):
                lines.append(TableRow(number, tidy))
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(UNCLOSED_QUOTE.format(number)) from None
    return Table("", lines, separator)


def _without_markdown(cells: list[str]) -> list[str]:
    """A table copied from a chat or a wiki has a rule under its header, and bold in asterisks."""
    if any("---" in cell for cell in cells) and not "".join(cells).strip("-:"):
        return []
    return [cell[2:-2] if cell[:2] == "**" == cell[-2:] else cell for cell in cells]


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from running or reformatting it: '=2+2 and ="007"."""
    if cell[:1] == "'" and cell[1:2] in tuple("=+-@"):
        return cell[1:]
    return cell[2:-1] if cell[:1] == "=" and re.fullmatch(r'="[^"]*"', cell) else cell
