"""Excel's binary workbook. No library gives its looks, so they are read as [MS-XLSB] lays them out."""

import io
from collections.abc import Iterator
from struct import unpack_from
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS

from tcogui.importers.tables.sheets import MOST_COLUMNS
from tcogui.importers.tables.table import Table
from tcogui.importers.tables.workbooks.parts import related_parts
from tcogui.importers.tables.workbooks.values import ERROR, SheetStyles, tables_of

# BrtRowHdr, BrtFont, BrtFmt, BrtXF, BrtColInfo, BrtBundleSh, BrtMergeCell and BrtBeginCellXFs.
_ROW, _FONT, _FORMAT, _STYLE, _COLUMNS, _SHEET, _MERGE, _CELL_STYLES = (
    0,
    43,
    44,
    47,
    60,
    156,
    176,
    617,
)
# From BrtCellBlank to BrtFmlaError. A short record is for the next column, and leaves that out.
_CELLS, _SHORT_CELLS = range(1, 12), range(12, 19)
_BLANKS, _ERRORS = (1, 12), (3, 11, 14)
_BOOK, _STYLES = "xl/workbook.bin", "xl/styles.bin"


def read(content: bytes) -> list[Table]:
    on_show = {}
    with ZipFile(io.BytesIO(content)) as archive:
        parts = related_parts(archive, _BOOK)
        cell_styles = _cell_styles(archive.read(_STYLES) if _STYLES in archive.NameToInfo else b"")
        for kind, record in _records(archive.read(_BOOK)):
            if kind == _SHEET and not unpack_from("<I", record)[0]:
                link = _text(record, 8)
                if "worksheets/" in parts[link]:
                    name = _text(record, 12 + 2 * len(link))
                    on_show[name] = _styles(archive.read(parts[link]), cell_styles)
    return tables_of(content, on_show)


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    stream = io.BytesIO(part)

    def number() -> int:
        """Seven bits a byte, the lowest first. The top bit says that another follows."""
        value = 0
        for shift in range(0, 28, 7):
            (byte,) = stream.read(1)
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    while stream.tell() < len(part):
        yield number(), stream.read(number())


def _text(record: bytes, at: int) -> str:
    (length,) = unpack_from("<I", record, at)
    return record[at + 4 : at + 4 + 2 * length].decode("utf-16-le")


def _cell_styles(part: bytes) -> dict[int, tuple[str, bool]]:
    """Each style's number format, and whether it strikes through."""
    formats, struck, are_for_cells = dict(BUILTIN_FORMATS), [], False
    styles: dict[int, tuple[str, bool]] = {}
    for kind, record in _records(part):
        if kind == _FORMAT:
            formats[unpack_from("<H", record)[0]] = _text(record, 2)
        elif kind == _FONT:
            struck.append(bool(record[2] & 0x08))
        elif kind == _CELL_STYLES:
            are_for_cells = True
        elif kind == _STYLE and are_for_cells:
            number_format, font = unpack_from("<HH", record, 2)
            styles[len(styles)] = formats.get(number_format, ""), any(struck[font : font + 1])
    return styles


def _styles(part: bytes, cell_styles: dict[int, tuple[str, bool]]) -> SheetStyles:
    styles, row, column = SheetStyles(), 0, -1
    for kind, record in _records(part):
        if kind == _ROW:
            row, column = unpack_from("<I", record)[0] + 1, -1
            styles.looks.hidden_rows.update([row] if record[11] & 0x10 else [])
        elif kind in _CELLS or kind in _SHORT_CELLS:
            column = unpack_from("<I", record)[0] if kind in _CELLS else column + 1
            (style,) = unpack_from("<I", record, 4 * (kind in _CELLS))
            if kind not in _BLANKS:
                styles.add(row, column, *cell_styles.get(style & 0xFFFFFF, ("", False)))
            if kind in _ERRORS:
                styles.texts[row, column] = ERROR
        elif kind == _COLUMNS and record[16] & 0x01:
            first, last = unpack_from("<II", record)
            styles.looks.hidden_columns.update(range(first, min(last + 1, MOST_COLUMNS)))
        elif kind == _MERGE:
            top, bottom, left, right = unpack_from("<IIII", record)
            styles.looks.merged.append((range(top + 1, bottom + 2), range(left, right + 1)))
    return styles
