"""A PDF's words and ruled lines, by where they stand on the page. PDFium finds those."""

import ctypes
import math
import re
import threading
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from typing import Any

import pypdfium2
from pypdfium2 import raw

from tcogui.common.errors import InputError
from tcogui.importers.tables.documents.layout import Layout
from tcogui.importers.tables.documents.page import Page, Phrase, Rule
from tcogui.importers.tables.table import DOCUMENT, Table

_MOST_PAGES = 200
# PDFium must never be called from two threads at once.
_ONE_AT_A_TIME = threading.Lock()
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_PAGE_NUMBER = re.compile(r"(?i)(page|seite) \d+( ?(of|von|sur|/) ?\d+)?")


def read(content: bytes) -> list[Table]:
    layout = Layout()
    with _ONE_AT_A_TIME, closing(_opened(content)) as document:
        if len(document) > _MOST_PAGES:
            raise InputError(
                f"It is a PDF of more than {_MOST_PAGES} pages. Keep those with prices."
            )
        for number, page in enumerate(document, 1):
            objects = list(page.get_objects())
            letters = _letters(page.get_textpage(), page.get_rotation())
            if len(letters) < 20 and objects:
                layout.looks.pictures.append(f"Page {number}")
            layout.add(_page(number, letters, _rules(objects, page.get_rotation())))
    if not layout.lines:
        raise InputError(
            "It is a PDF with no text of its own: a scan or a picture, which tcogui does not read. "
            "Ask for the original PDF or a spreadsheet, or type its prices in."
        )
    return [Table(DOCUMENT, layout.lines, "", layout.looks)]


def _opened(content: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code not in _LOCKED:
            raise
        raise InputError(
            "It is a PDF with a password. Print it to a new PDF, and import that."
        ) from None


def _upright(x: float, y: float, rotation: int) -> tuple[float, float]:
    """To the right and downwards, on the page as it is shown."""
    return {0: (x, -y), 90: (y, x), 180: (-x, y), 270: (-y, -x)}[rotation]


def _letters(text: Any, rotation: int) -> list[tuple[Phrase, int]]:
    """Each with the piece of text that it was drawn in."""
    letters, matrix, x, y = [], raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for at in range(text.count_chars()):
        piece = raw.FPDFText_GetTextObject(text, at)
        # Unseen text is a program's guess at a scan, which may have a digit wrong.
        if (
            not piece
            or raw.FPDFText_IsGenerated(text, at)
            or (raw.FPDFTextObj_GetTextRenderMode(piece) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        ):
            continue
        raw.FPDFText_GetMatrix(text, at, matrix)
        along, down = _upright(matrix.a, matrix.b, rotation)
        # Such as a watermark.
        if abs(down) > 0.1 * along:
            continue
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        left, bottom, right, top = text.get_charbox(at, loose=True)
        sides = sorted(_upright(*corner, rotation)[0] for corner in ((left, bottom), (right, top)))
        size = abs(raw.FPDFText_GetFontSize(text, at)) * math.hypot(matrix.c, matrix.d)
        sign = "-" if raw.FPDFText_IsHyphen(text, at) else chr(raw.FPDFText_GetUnicode(text, at))
        sign = sign if sign.isprintable() or sign.isspace() else "\ufffd"
        base = _upright(x.value, y.value, rotation)[1]
        letters.append(
            (Phrase(sign, sides[0], sides[1], base, size), ctypes.addressof(piece.contents))
        )
    return letters


def _rules(objects: list[Any], rotation: int) -> tuple[list[Rule], list[Rule]]:
    """The level and the upright edges of what is drawn: lines, and the sides of shaded cells."""
    level, upright = set(), set()
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in (each for each in objects if each.type == raw.FPDF_PAGEOBJ_PATH):
        matrix, form = path.get_matrix(), path.container
        while form:
            matrix, form = matrix.multiply(form.get_matrix()), form.container
        points = []
        for at in range(min(raw.FPDFPath_CountSegments(path), 5_000)):
            segment = raw.FPDFPath_GetPathSegment(path, at)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            is_line = raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO
            across, up = matrix.on_point(x.value, y.value)
            points.append((*_upright(across, up, rotation), is_line))
        for (x0, y0, _), (x1, y1, is_line) in pairwise(points):
            if is_line and abs(y1 - y0) < 0.5 and abs(x1 - x0) > 3:
                level.add(Rule(y0, min(x0, x1), max(x0, x1)))
            elif is_line and abs(x1 - x0) < 0.5 and abs(y1 - y0) > 3:
                upright.add(Rule(x0, min(y0, y1), max(y0, y1)))
    return sorted(level), sorted(upright)


def _page(
    number: int, letters: list[tuple[Phrase, int]], rules: tuple[list[Rule], list[Rule]]
) -> Page:
    page = Page(number, *rules)
    lines: list[list[tuple[Phrase, int]]] = []
    for letter, piece in sorted(letters, key=lambda each: each[0].base):
        if not lines or letter.base - lines[-1][0][0].base > 0.2 * letter.size:
            lines.append([])
        lines[-1].append((letter, piece))
    has_spaces = sum(letter.text == " " for letter, _ in letters) > len(letters) / 25
    found = [_phrases(page, sorted(line, key=lambda e: e[0].left), has_spaces) for line in lines]
    for line, below in pairwise([*found, []]):
        kept = [p for p in line if not _PAGE_NUMBER.fullmatch(p.text) and not _is_raised(p, below)]
        page.lines += [kept] if kept else []
    return page


def _is_raised(phrase: Phrase, below: list[Phrase]) -> bool:
    """As a footnote's mark is, or the "st" of "1st"."""
    return len(phrase.text) < 3 and any(
        phrase.size < 0.8 * other.size and other.base - phrase.base < 0.6 * other.size
        for other in below
    )


def _phrases(page: Page, letters: list[tuple[Phrase, int]], has_spaces: bool) -> list[Phrase]:
    """Gaps are measured in the type's size, of which a space is about a quarter."""
    phrases: list[Phrase] = []
    after_space, last_piece = False, 0
    for letter, piece in letters:
        if letter.text.isspace():
            after_space = True
            continue
        letter = replace(letter, is_struck=page.strikes(letter))
        last = phrases[-1] if phrases else letter
        # Bold type is sometimes drawn twice.
        if (
            phrases
            and piece != last_piece
            and last.text[-1] == letter.text
            and (last.right - letter.left > 0.7 * (letter.right - letter.left))
        ):
            continue
        gap = (letter.left - last.right) / (letter.size or 1)
        widest = 0.2 if has_spaces and not after_space and piece != last_piece else 0.85
        is_apart = gap > widest or (gap > 0.1 and page.divides(last, letter))
        # An accountant's currency sign stands at the far side of its cell.
        is_sign = (
            last.text in ("$", "€", "£")
            and letter.text.isdigit()
            and not page.divides(last, letter)
        )
        if not phrases or (is_apart and not is_sign) or letter.is_struck != last.is_struck:
            phrases.append(letter)
        else:
            text = last.text + " " * (after_space or gap > 0.15) + letter.text
            phrases[-1] = replace(last, text=text, right=max(last.right, letter.right))
        after_space, last_piece = False, piece
    return phrases
