"""A page's phrases as paragraphs and tables. A PDF does not say which is which."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from tcogui.importers.tables.documents.page import Box, Page, Phrase
from tcogui.importers.tables.table import Looks, TableRow

Line = list[Phrase]
Column = tuple[float, float]
# Phrases by the places of their columns.
Row = dict[int, list[Phrase]]
_BULLET = re.compile(r"[•·▪◦●○■*–\-\ufffd]|\(?(\d\d?|[a-z])[.)]")
_FIGURE = re.compile(
    r"[-(]?(?:[A-Z]{3} |[A-Z]{0,2}[$€£] ?)?\d[\d.,' ]*(?:%|\)| ?[$€£]| [A-Z]{3})?(?: ?/.*)?"
)
# It has thousands, and stops within a group of digits or within its cents.
_CUT_SUM = re.compile(r"[$€£]? ?\d{1,3}([.,]\d{3})+([.,]\d?|(?<=,\d{3}),\d\d|(?<=\.\d{3})\.\d\d)")
_WHOLE_SUM = re.compile(r"[$€£]? ?\d{1,3}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d\d)?( ?€)?")
_NEW_ITEM = re.compile(rf"(?:{_BULLET.pattern}) |[A-Z][\w -]{{2,30}}: ")
# Rules nearer to each other than this, in points, are the two sides of one line.
_THICK = 3
# The lines of one paragraph or cell are at most this far apart, in the type's size.
_CLOSE = 1.6


class Layout:
    def __init__(self) -> None:
        self.lines: list[TableRow] = []
        self.looks = Looks()
        self._number = 0
        # Those of the last table, which may go on after a subheading or on the next page.
        self._columns: list[Column] = []

    def add(self, page: Page) -> None:
        self._page, lines, at = page, [_prose(line) for line in _with_whole_figures(page.lines)], 0
        self._margin = max((line[-1].right for line in lines), default=0)
        self._counts = {phrase.base: n for n, line in enumerate(lines, 1) for phrase in line}
        boxes = [[page.box(phrase) for phrase in line] for line in lines]
        while at < len(lines):
            if taken := _ruled(lines[at:], boxes[at:]):
                self._add_ruled(lines[at : at + taken], boxes[at : at + taken])
            elif taken := self._aligned(lines[at:]):
                self._add_aligned(lines[at : at + taken])
            else:
                taken = self._paragraph(lines[at:])
                self._add_row({0: [line[0] for line in lines[at : at + taken]]})
            at += taken

    def _add_row(self, row: Row) -> None:
        self._number += 1
        cells = [""] * (max(row) + 1)
        for at, phrases in row.items():
            # Words struck beside others were replaced by those.
            live = [phrase for phrase in phrases if not phrase.is_struck]
            self.looks.struck.update([] if live else [(self._number, at)])
            for phrase in live or phrases:
                cells[at] += " " * (cells[at][-1:] not in ("", "-", "/")) + phrase.text
        line = min(self._counts[phrase.base] for phrases in row.values() for phrase in phrases)
        self.lines.append(TableRow(self._number, cells, f"Page {self._page.number}, line {line}"))

    def _paragraph(self, lines: list[Line]) -> int:
        """How many lines it has. A line goes on if the next one's first word had no room on it."""
        for count, (line, below) in enumerate(pairwise(lines), 1):
            one, other = line[0], below[0]
            is_full = one.right + _first_word(other) > self._margin and len(one.text) > 50
            goes_on = other.text[0].islower() or (is_full and not _NEW_ITEM.match(other.text))
            is_alike = len(below) == 1 and abs(one.size - other.size) < 0.5
            if not (goes_on and is_alike and other.base - one.base < 2.1 * one.size):
                return count
        return len(lines)

    def _add_ruled(self, lines: list[Line], boxes: list[list[Box | None]]) -> None:
        cells: dict[Box, list[Phrase]] = defaultdict(list)
        for line, each in zip(lines, boxes, strict=True):
            for phrase, box in zip(line, each, strict=True):
                assert box
                cells[box].append(phrase)
        tops, lefts = _distinct([b.top for b in cells]), _distinct([b.left for b in cells])
        rows: list[Row] = [{} for _ in tops]
        self._number += 1
        for box, phrases in cells.items():
            down, across = _covered(tops, box.top, box.bottom), _covered(lefts, box.left, box.right)
            rows[down.start].setdefault(across.start, []).extend(phrases)
            if len(down) * len(across) > 1:
                first = self._number + 1
                self.looks.merged.append((range(first + down.start, first + down.stop), across))
        for row in rows:
            self._add_row(row)
        self._number += 1

    def _aligned(self, lines: list[Line]) -> int:
        """How many lines make a table that has no rules between its columns."""
        first = next((at for at, line in enumerate(lines[:2]) if len(line) > 1), None)
        # A heading of two lines may begin above the others.
        if first is None or (first and not _is_over(lines[0][0], lines[1])):
            return 0
        taken, widest = first + 1, lines[first]
        for above, line in pairwise(lines[first:]):
            distance = (line[0].base - above[0].base) / (line[0].size or 1)
            widest = max(widest, line, key=len)
            # Labels and their values, such as a letter's date, above a table.
            begins_anew = (
                len(line) > 2 and all(len(each) < 3 for each in lines[:taken]) and distance > _CLOSE
            )
            fits = sum(_overlap(line[0], (p.left, p.right)) for p in widest) <= 1
            if distance > 4 or begins_anew or (len(line) == 1 and not (fits and distance < _CLOSE)):
                break
            taken += 1
        return taken

    def _add_aligned(self, lines: list[Line]) -> None:
        goes_on = _has_figure(lines[0]) and len(lines[0]) > 2
        if not (goes_on and all(_fits(line, self._columns) for line in lines)):
            columns = _columns_of(lines)
            self._columns = columns if len(columns) > 2 else self._columns
        else:
            columns = self._columns
        priced = [line[0].base for line in lines if _has_figure(line)]
        pitch = min((b - a for a, b in pairwise(priced)), default=0)
        bands = [self._page.band(line[0]) for line in lines]
        is_ruled = len(set(bands) - {None}) > 1
        rows: list[Row] = []
        for at, line in enumerate(lines):
            cells: Row = defaultdict(list)
            for phrase in line:
                cells[_place(phrase, columns)].append(phrase)
            band = bands[at] if is_ruled else None
            is_apart = not at or (is_ruled and band != bands[at - 1])
            is_one_cell = not is_apart and (bool(band) or _had_no_room(rows[-1], cells, columns))
            if is_apart or not _continues(rows[-1], cells, pitch, len(rows) == 1, is_one_cell):
                rows.append(defaultdict(list))
            for place, phrases in cells.items():
                rows[-1][place] += phrases
        self._number += 1
        for row in rows:
            self._add_row(row)
        self._number += 1


def _with_whole_figures(lines: list[Line]) -> list[Line]:
    """Word breaks a sum that is too long for its cell, and puts its last digits on the next line."""
    lines = [list(line) for line in lines]
    for line, below in pairwise(lines):
        for at, phrase in enumerate(line):
            for rest in below if _CUT_SUM.fullmatch(phrase.text) else ():
                is_under = phrase.left - 1 < rest.left and rest.right < phrase.right + 1
                is_close = rest.base - phrase.base < _CLOSE * phrase.size
                if is_under and is_close and _WHOLE_SUM.fullmatch(phrase.text + rest.text):
                    line[at] = replace(phrase, text=phrase.text + rest.text)
                    below.remove(rest)
                    break
    return [line for line in lines if line]


def _prose(line: Line) -> Line:
    """As one phrase, if it is an item of a list or a justified line with wide spaces."""
    gaps = [other.left - one.right for one, other in pairwise(line)]
    is_justified = len(gaps) > 4 and max(gaps) - min(gaps) < 0.5 and max(gaps) < 2 * line[0].size
    is_item = len(line) == 2 and _BULLET.fullmatch(line[0].text)
    if not (is_justified or is_item):
        return line
    text, last = " ".join(phrase.text for phrase in line).replace("\ufffd ", "• ", 1), line[-1]
    return [Phrase(text, line[0].left, last.right, last.base, last.size, last.is_struck)]


def _has_figure(phrases: list[Phrase]) -> bool:
    return any(_FIGURE.fullmatch(phrase.text) for phrase in phrases)


def _is_over(phrase: Phrase, line: Line) -> bool:
    is_close = line[0].base - phrase.base < _CLOSE * phrase.size
    return is_close and phrase.left > line[0].right and not _has_figure(line)


def _ruled(lines: list[Line], boxes: list[list[Box | None]]) -> int:
    """How many lines make a table in which every cell has a box of its own."""
    taken, bottom = 0, None
    cells: dict[Box, list[Phrase]] = defaultdict(list)
    for line, each in zip(lines, boxes, strict=True):
        own = [box for box in each if box]
        if len(own) < len(line) or (bottom is not None and own[0].top > bottom + 4 * _THICK):
            break
        for phrase, box in zip(line, own, strict=True):
            cells[box] += [] if phrase.is_struck else [phrase]
        taken, bottom = taken + 1, max(box.bottom for box in own)
    # A frame round several cells, or rules between the columns alone.
    is_crowded = any(
        len({p.base for p in held}) < len(held) or sum(_has_figure([p]) for p in held) > 1
        for held in cells.values()
    )
    return taken if len(_distinct([box.left for box in cells])) > 1 and not is_crowded else 0


def _distinct(edges: list[float]) -> list[float]:
    edges = sorted(edges)
    return edges[:1] + [edge for before, edge in pairwise(edges) if edge - before > _THICK]


def _covered(edges: list[float], start: float, end: float) -> range:
    first = sum(edge <= start for edge in edges) - 1
    return range(first, max(first + 1, sum(edge < end - _THICK for edge in edges)))


def _overlap(phrase: Phrase, column: Column) -> bool:
    return phrase.left < column[1] and phrase.right > column[0]


def _fits(line: Line, columns: list[Column]) -> bool:
    return all(sum(_overlap(phrase, column) for column in columns) == 1 for phrase in line)


def _place(phrase: Phrase, columns: list[Column]) -> int:
    under = (at for at, column in enumerate(columns) if _overlap(phrase, column))
    return next(under, 0)


def _columns_of(lines: list[Line]) -> list[Column]:
    """The fullest lines settle them, so that a phrase across two does not join them."""
    columns: list[Column] = []
    for phrase in (phrase for line in sorted(lines, key=len, reverse=True) for phrase in line):
        under = [column for column in columns if _overlap(phrase, column)]
        if len(under) < 2:
            left, right = under[0] if under else (phrase.left, phrase.right)
            columns = [column for column in columns if column not in under]
            columns.append((min(left, phrase.left), max(right, phrase.right)))
    columns.sort()
    # A heading at the left of its column need not reach the figures at its right.
    first = next((at for at, line in enumerate(lines) if _has_figure(line)), 0)
    head, body = (
        {_place(phrase, columns) for line in part for phrase in line}
        for part in (lines[:first], lines[first:])
    )
    joined: list[Column] = []
    for at, column in enumerate(columns):
        if at - 1 in head - body and at in body - head:
            column = joined.pop()[0], column[1]
        joined.append(column)
    return joined


def _had_no_room(row: Row, cells: Row, columns: list[Column]) -> bool:
    """Whether a line's first words would have run into the next column on the line above."""
    return len(cells) < len(row) and all(
        at in row
        and at + 1 < len(columns)
        and row[at][-1].right + _first_word(each[0]) + each[0].size > columns[at + 1][0]
        for at, each in cells.items()
    )


def _first_word(phrase: Phrase) -> float:
    """About how wide it is, with a space on each side."""
    return (phrase.right - phrase.left) * (len(phrase.text.split()[0]) + 2) / len(phrase.text)


def _continues(row: Row, cells: Row, pitch: float, is_first: bool, is_one_cell: bool) -> bool:
    """Whether a line holds the rest of the row's cells, which were too narrow for their text."""
    held, added = ([p for phrases in each.values() for p in phrases] for each in (row, cells))
    distance, size = added[0].base - max(phrase.base for phrase in held), added[0].size
    if any(
        _has_figure(row.get(at, [])) and each[0].text[0] not in "/(p" for at, each in cells.items()
    ):
        return False
    if distance < 0.85 * size:
        return True
    if distance > _CLOSE * size:
        return False
    if _has_figure(added):
        return is_one_cell and not _has_figure(held) and not is_first
    is_heading = is_first and not _has_figure(held) and max(len(row), len(cells)) > 2 and pitch > 0
    is_lower_case = all(phrase.text[0].islower() or phrase.text[0] == "(" for phrase in added)
    return is_one_cell or is_heading or is_lower_case or distance < 0.93 * pitch
