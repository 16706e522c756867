"""LibreOffice's spreadsheet, whose looks are read as OpenDocument 1.3, part 3, lays them out."""

import io
from dataclasses import dataclass, replace
from itertools import product
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from tcogui.common.errors import InputError
from tcogui.importers.tables.sheets import MOST_COLUMNS, UnsavedFormula
from tcogui.importers.tables.table import Table
from tcogui.importers.tables.workbooks.values import ERROR, SheetStyles, tables_of

_OFFICE, _TABLE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass(frozen=True)
class _Style:
    number_format: str = ""
    is_struck: bool = False
    is_hidden: bool = False


def read(content: bytes) -> list[Table]:
    with ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError("It is a spreadsheet with a password. Save a copy without one.")
    body = fromstring(parts["content.xml"])
    named = _named_styles([fromstring(parts.get("styles.xml", b"<none/>")), body])
    on_show = {
        sheet.attrib[f"{_TABLE}name"]: _styles(sheet, named)
        for sheet in body.iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table")
        if not named.get(sheet.get(f"{_TABLE}style-name"), _Style()).is_hidden
    }
    return tables_of(content, on_show)


def _named_styles(roots: list[Element]) -> dict[str | None, _Style]:
    elements = [element for root in roots for element in root.iterfind(f"*/*[@{_STYLE}name]")]
    formats = {e.get(f"{_STYLE}name"): _number_format(e) for e in elements if "datastyle" in e.tag}
    named: dict[str | None, _Style] = {}
    for element in (element for element in elements if element.tag == f"{_STYLE}style"):
        style = named.get(element.get(f"{_STYLE}parent-style-name"), _Style())
        said = {key: value for child in element for key, value in child.attrib.items()}
        if shown_as := formats.get(element.get(f"{_STYLE}data-style-name")):
            style = replace(style, number_format=shown_as)
        if line := said.get(f"{_STYLE}text-line-through-style"):
            style = replace(style, is_struck=line != "none")
        is_hidden = said.get(f"{_TABLE}display") == "false"
        named[element.get(f"{_STYLE}name")] = replace(style, is_hidden=is_hidden)
    return named


def _number_format(style: Element) -> str:
    """As Excel would write it, as far as its words and signs go."""
    if style.tag.endswith("}percentage-style"):
        return "0%"
    return "".join(
        "0" if part.tag.endswith("}number") else f'"{part.text}"' if part.text else ""
        for part in style
    )


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", "1"))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _styles(sheet: Element, named: dict[str | None, _Style]) -> SheetStyles:
    styles, first_row, default = SheetStyles(), 1, f"{_TABLE}default-cell-style-name"
    columns: list[Element] = []
    for column in sheet.iter(f"{_TABLE}table-column"):
        columns += [column] * min(_count(column, "columns-repeated"), MOST_COLUMNS)
    styles.looks.hidden_columns = {at for at, column in enumerate(columns) if _is_hidden(column)}
    for row in sheet.iter(f"{_TABLE}table-row"):
        numbers, first = range(first_row, first_row + _count(row, "rows-repeated")), 0
        for cell in row:
            places = range(first, first + _count(cell, "columns-repeated"))
            first = places.stop
            if not (cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula")):
                continue
            styles.reach(numbers[-1], places[-1])
            styles.looks.hidden_rows.update(numbers if _is_hidden(row) else ())
            for number, at in product(numbers, places):
                inherited = row.get(default) or (columns[at].get(default) if columns[at:] else None)
                style = named.get(cell.get(f"{_TABLE}style-name") or inherited, _Style())
                _add(styles, cell, number, at, style)
        first_row = numbers.stop
    return styles


def _add(styles: SheetStyles, cell: Element, number: int, at: int, style: _Style) -> None:
    is_share = cell.get(f"{_OFFICE}value-type") == "percentage"
    # The currency that the cell names is surer than a sign that several share.
    code = cell.get(f"{_OFFICE}currency")
    shown_as = f'"{code}"{style.number_format}' if code else style.number_format
    styles.add(number, at, "0%" if is_share else shown_as, style.is_struck)
    if cell.get(f"{_CALC}value-type") == "error":
        styles.texts[number, at] = ERROR
    elif not cell.get(f"{_OFFICE}value-type") and not len(cell):
        styles.texts[number, at] = UnsavedFormula(cell.get(f"{_TABLE}formula"))
    rows, columns = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if rows * columns > 1:
        styles.looks.merged.append((range(number, number + rows), range(at, at + columns)))
