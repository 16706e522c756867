""".xlsx and .xlsm. openpyxl streams the cells, but then leaves out what is hidden or merged."""

import io
import re
import warnings
from itertools import repeat
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

import openpyxl
from openpyxl.utils.cell import range_boundaries

from tcogui.importers.tables.sheets import MOST_COLUMNS, MOST_ROWS, UnsavedFormula, cell_text
from tcogui.importers.tables.table import Looks, Table, TableRow
from tcogui.importers.tables.workbooks.parts import related_parts

_MARGINS = {"oddHeader": "page header", "oddFooter": "page footer"}
# A font, a size, a colour or a field such as the page's number.
_MARGIN_CODE = re.compile(r'&"[^"]*"|&K[\dA-F+-]{6}|&\d+|&[A-Z]|_x000D_')


def read(content: bytes) -> list[Table]:
    tables, formulas = [], None
    # About parts that openpyxl leaves out, such as a validation; no value is among them.
    with warnings.catch_warnings(action="ignore"), ZipFile(io.BytesIO(content)) as archive:
        values: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in (sheet for sheet in values.worksheets if sheet.sheet_state == "visible"):
            outline = _Outline(archive, sheet._worksheet_path, sheet.title)
            if outline.has_formulas and formulas is None:
                formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            written = formulas[sheet.title] if formulas and outline.has_formulas else None
            tables.append(
                Table(sheet.title, _rows(sheet, written, outline.looks), "", outline.looks)
            )
    return tables


def _rows(values: Any, formulas: Any, looks: Looks) -> list[TableRow]:
    lines = []
    for sheet in filter(None, (values, formulas)):
        # Some programs state a wrong size, which would cut the rows short.
        sheet.reset_dimensions()
    rows = zip(values.iter_rows(), formulas.iter_rows() if formulas else repeat(()), strict=False)
    for number, (stored, written) in enumerate(rows, start=1):
        if number > MOST_ROWS:
            raise ValueError("more rows than a sheet can have")
        cells = [cell_text(cell.value, cell.number_format or "") for cell in stored[:MOST_COLUMNS]]
        for at, (cell, formula) in enumerate(zip(stored[:MOST_COLUMNS], written, strict=False)):
            # A formula that came to empty text is stored as a string with no value.
            if cell.value is None and formula.data_type == "f" and cell.data_type != "str":
                cells[at] = UnsavedFormula(str(formula.value))
        looks.struck.update(
            (number, at) for at, text in enumerate(cells) if text and stored[at].font.strike
        )
        if any(cells):
            lines.append(TableRow(number, cells))
    return lines


class _Outline:
    """What a sheet's XML holds besides its values (ECMA-376 part 1, 18.3.1)."""

    def __init__(self, archive: ZipFile, part: str, name: str) -> None:
        self.looks, self.has_formulas = Looks(), False
        self._row = 0
        self._margins: dict[str, list[str]] = {}
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        with archive.open(part) as xml:
            self._parser.ParseFile(xml)
        for place, pieces in self._margins.items():
            for section in re.split("&[LCR]", "".join(pieces).replace("&&", "and")):
                text = " ".join(_MARGIN_CODE.sub("", section).split())
                self.looks.margins += [(f"{name}, {place}", text)] if text else []
        for other in related_parts(archive, part).values():
            if re.search(r"/(drawing|comments?)\d*\.xml$", other) and other in archive.NameToInfo:
                self._read_beside(ElementTree.fromstring(archive.read(other)), name)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag in ("c", "v"):
            return
        self._parser.CharacterDataHandler = None
        size = attributes.get("ht") or attributes.get("width") or "1"
        is_hidden = attributes.get("hidden") in ("1", "true") or size in ("0", "0.0")
        if tag == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self.looks.hidden_rows.update([self._row] * is_hidden)
        elif tag == "f":
            self.has_formulas = True
        elif tag == "col" and is_hidden:
            last = min(int(attributes["max"]), MOST_COLUMNS)
            self.looks.hidden_columns.update(range(int(attributes["min"]) - 1, last))
        elif tag == "mergeCell":
            left, top, right, bottom = range_boundaries(attributes["ref"])
            if left and top and right and bottom:
                self.looks.merged.append((range(top, bottom + 1), range(left - 1, right)))
        elif tag in _MARGINS:
            self._parser.CharacterDataHandler = self._margins.setdefault(_MARGINS[tag], []).append

    def _read_beside(self, root: ElementTree.Element, name: str) -> None:
        for paragraph in root.iterfind(".//{*}txBody/{*}p"):
            self.looks.margins += [(f"{name}, text box", text) for text in _words(paragraph)]
        for comment in root.iterfind(".//{*}comment"):
            place = f"{name}, note on {comment.get('ref')}"
            self.looks.comments += [(place, text) for text in _words(comment)]


def _words(element: ElementTree.Element) -> list[str]:
    text = "".join(run.text or "" for run in element.iterfind(".//{*}t")).strip()
    return [text] if text else []
