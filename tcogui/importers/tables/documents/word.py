"""A Word document's paragraphs and tables, in their order, with tracked changes taken as accepted."""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from tcogui.common.errors import InputError
from tcogui.importers.tables.sheets import MOST_COLUMNS
from tcogui.importers.tables.table import DOCUMENT, Looks, Table, TableRow

_MARGINS = {
    "header": "Page header",
    "footer": "Page footer",
    "footnotes": "Footnote",
    "endnotes": "Endnote",
    "comments": "Comment",
}
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# A fallback is a second copy of a text box, for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {qn("w:del"), qn("w:moveFrom"), _FALLBACK}


def read(content: bytes) -> list[Table]:
    document, body = docx.Document(io.BytesIO(content)), _Body()
    body.add(document.element.body)
    if not body.lines:
        raise InputError(
            "It is a Word document with no text. If it holds a picture of the quote, ask for a "
            "spreadsheet, or type its prices in."
        )
    for link in document.part.rels.values():
        if place := _MARGINS.get(link.reltype.rpartition("/")[2]):
            margin = _Body()
            margin.add(parse_xml(link.target_part.blob))
            beside = body.looks.comments if place == _MARGINS["comments"] else body.looks.margins
            beside += [(place, " ".join(line.cells).strip()) for line in margin.lines]
    return [Table(DOCUMENT, body.lines, "", body.looks)]


def _within(element: Any, *names: str) -> Iterator[Any]:
    """The outermost of these, however they are wrapped: in a form's field, a link or a text box."""
    tags = set(map(qn, names))
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _within(child, *names)


def _value(element: Any, *path: str) -> str | None:
    found = element.find("/".join(map(qn, path)))
    return None if found is None else str(found.get(qn("w:val"), "on"))


def _has(run: Any, *looks: str) -> bool:
    return any(_value(run, "w:rPr", look) in ("on", "1", "true") for look in looks)


def _text(element: Any) -> tuple[str, bool]:
    """And whether it is struck through. Words struck beside others were replaced by those."""
    live, struck = "", ""
    for paragraph in [element] if element.tag == qn("w:p") else _within(element, "w:p"):
        for run in _within(paragraph, "w:r"):
            text = "".join(
                c.text or "" if c.tag == qn("w:t") else _SIGNS.get(c.tag, "") for c in run
            )
            # A footnote's raised 1 after 2.45 is no third decimal.
            is_mark = _value(run, "w:rPr", "w:vertAlign") == "superscript" and not text.isalpha()
            if _has(run, "w:strike", "w:dstrike"):
                struck += text
            elif not is_mark and not _has(run, "w:vanish"):
                live += text
        live += "\n"
    return (live.strip(), False) if live.strip() else (struck.strip(), bool(struck.strip()))


class _Body:
    def __init__(self) -> None:
        self.lines: list[TableRow] = []
        self.looks = Looks()
        self._number = self._tables = self._paragraphs = 0

    def add(self, element: Any) -> None:
        for block in _within(element, "w:p", "w:tbl"):
            if block.tag == qn("w:tbl"):
                self._add_table(block)
                continue
            text, is_struck = _text(block)
            self._paragraphs += bool(text)
            for line in text.splitlines():
                cells = [(cell, is_struck) for cell in line.split("\t") if cell.strip()]
                self._add_row(cells, f"Paragraph {self._paragraphs}")
            for box in _within(block, "w:txbxContent"):
                self.add(box)

    def _add_row(self, cells: list[tuple[str, bool]], place: str) -> None:
        self._number += 1
        self.looks.struck.update((self._number, at) for at, cell in enumerate(cells) if cell[1])
        if any(text for text, _ in cells):
            self.lines.append(
                TableRow(self._number, [" ".join(t.split()) for t, _ in cells], place)
            )

    def _add_table(self, table: Any) -> None:
        rows = [row for row in _within(table, "w:tr") if _value(row, "w:trPr", "w:del") is None]
        boxes = [list(_within(row, "w:tc")) for row in rows]
        if table.find(f".//{qn('w:tbl')}") is not None or all(len(row) < 2 for row in boxes):
            # It only lays out the page.
            for box in (box for row in boxes for box in row):
                self.add(box)
            return
        self._tables += 1
        self._number += 1
        above: dict[int, int] = {}
        for count, (row, row_boxes) in enumerate(zip(rows, boxes, strict=True), 1):
            number = self._number + 1
            cells = [("", False)] * min(
                int(_value(row, "w:trPr", "w:gridBefore") or 0), MOST_COLUMNS
            )
            for box in row_boxes:
                at = len(cells)
                width = min(int(_value(box, "w:tcPr", "w:gridSpan") or 1), MOST_COLUMNS)
                cells += [_text(box), *[("", False)] * (width - 1)]
                if _value(box, "w:tcPr", "w:vMerge") in (None, "restart"):
                    above[at] = number
                if (top := above.get(at, number)) < number or width > 1:
                    self.looks.merged.append((range(top, number + 1), range(at, at + width)))
            self._add_row(cells, f"Table {self._tables}, row {count}")
        self._number += 1
