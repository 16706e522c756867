"""Tables as people save them: any encoding, separator or sheet, with titles and empty rows."""

import codecs
import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path

from tcogui.common.disk import read_bytes
from tcogui.common.errors import InputError

DAMAGED_GZIP = "This gzip file is damaged or cut short. Download it again."
MOST_BYTES = 200_000_000
_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 50
_SNIFFED_LINES = 200
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx without one",
    b"%PDF": "a PDF. Copy its table and paste it, or ask for it as a spreadsheet",
    b"\x89PNG": "a picture. Ask for it as a spreadsheet",
    b"\xff\xd8\xff": "a picture. Ask for it as a spreadsheet",
}


class ExactNumber(str):
    """A workbook's numeric cell: its decimal mark is a point, whatever the text around it uses."""

    number_format = ""


class UnsavedFormula(str):
    """A workbook's formula that has no stored value. Never empty, and never 0."""


@dataclass(frozen=True)
class Line:
    number: int  # as the user's program counts it, from 1
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows that are not empty. `name` is the sheet's, or empty for text."""

    name: str
    lines: list[Line]
    separator: str = ""

    def place(self, line: Line) -> str:
        return f"{self.name}, row {line.number}" if self.name else f"Row {line.number}"

    def header_at(self, score: Callable[[Sequence[str]], int]) -> int | None:
        """The place in `lines` of the first row near the top whose folded cells score highest."""
        scores = [
            score([folded(cell) for cell in line.cells]) for line in self.lines[:_HEADER_WITHIN]
        ]
        return scores.index(max(scores)) if scores and max(scores) > 0 else None


def folded(text: str) -> str:
    """A heading without its case, accents and punctuation, for comparing."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(
        re.findall(r"[^\W_]+|[%$€£¥₹]", "".join(c for c in plain if not unicodedata.combining(c)))
    )


def read_tables(path: Path, text: str | None = None) -> list[Table]:
    """A table for each sheet of a workbook, or one for a text file or for pasted `text`."""
    try:
        text = read_text(path, text)
        return _sheets(path) if text is None else [table_of(text)]
    except InputError as error:
        raise InputError(error.problems, path.name) from None


def read_text(path: Path, pasted: str | None = None) -> str | None:
    """What was pasted, or else the file's text, unpacked if it is gzip. None for a workbook."""
    if pasted is not None:
        return pasted
    content = read_bytes(path, MOST_BYTES, "a file that is not a bill")
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError(DAMAGED_GZIP) from None
        if len(content) > MOST_BYTES:
            raise InputError("It unpacks to more than 200 MB, the limit. Export a smaller part.")
    return None if content.startswith(b"PK\x03\x04") else decoded(content)


def encoding_of(start: bytes) -> str:
    """From a file's first bytes, which may end in the middle of a character."""
    for signature, kind in _NOT_TABLES.items():
        if start.startswith(signature):
            raise InputError(f"It is {kind}.")
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset:400:2].count(0) > len(start[:400]) / 3:
            return encoding
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        # What Excel writes as plain "CSV" in western Europe and the Americas.
        return "cp1252"
    return "utf-8-sig"


def decoded(content: bytes) -> str:
    text = content.decode(encoding_of(content), errors="replace").lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise InputError(
            "It is not text or a workbook, or it is damaged. Export it again as CSV or .xlsx."
        )
    if not text.strip():
        raise InputError("It is empty. Export it again.")
    return text


def separator_of(text: str) -> str:
    """The one that cuts the most rows into the same number of cells, or that a sep= line names."""
    if declared := re.match(r'"?sep=(.)"?[\r\n]', text, flags=re.IGNORECASE):
        return declared[1]
    sample = text[:300_000].splitlines()[:_SNIFFED_LINES]

    def agreement(separator: str) -> tuple[int, int]:
        try:
            rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=separator == ","))
        except csv.Error:
            return 0, 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    # On equal agreement the earlier wins, so decimal commas do not outvote semicolons.
    return max(_SEPARATORS, key=lambda separator: agreement(separator)[0])


def table_of(text: str, separator: str | None = None) -> Table:
    separator = separator or separator_of(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
    )
    lines, number = [], 1
    try:
        for cells in reader:
            tidy = [_unguarded(cell.strip()) for cell in cells]
            if any(tidy) and not (number == 1 and tidy[0].lower().startswith("sep=")):
                lines.append(Line(number, tidy))
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Row {number} has a quotation mark that is never closed. Correct it."
        ) from None
    return Table("", lines, separator)


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from running or reformatting it: '=2+2 and ="007"."""
    if cell[:1] == "'" and cell[1:2] in tuple("=+-@"):
        return cell[1:]
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell


def _sheets(path: Path) -> list[Table]:
    from tcogui.importers.tables.sheets import read_sheets

    return read_sheets(path)


def cell_text(value: object, number_format: str = "") -> str:
    """A workbook's value as the text that a CSV file would hold."""
    if isinstance(value, datetime):
        return value.isoformat(" ") if value.time() != time() else value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A quoted or escaped % is only a label: the value is not a fraction.
        is_fraction = "%" in re.sub(r'"[^"]*"|\\.', "", number_format)
        digits = f"{value * 100:.15g}" if is_fraction else repr(value)
        exact = ExactNumber(digits + "%" * ("%" in number_format))
        exact.number_format = number_format
        return exact
    return "" if value is None else str(value).strip()
