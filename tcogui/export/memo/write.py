"""The CFO's memo: a PDF of at most four pages. Its contents are in front.py and sections.py."""

import sys
from bisect import bisect
from dataclasses import replace
from datetime import date
from functools import cache

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF
from PySide6.QtGui import QFontDatabase, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.common.errors import InputError
from tcogui.export.memo.blocks import NOTE, RESOLUTION, WIDTH, MemoBlock, Words, heading, rule
from tcogui.export.memo.context import Memo, Room, Section
from tcogui.export.memo.front import comparison, front_page, title_of
from tcogui.export.memo.record import unconfirmed
from tcogui.export.memo.sections import SECTIONS
from tcogui.model.results import Results
from tcogui.report.risk.findings import find_risks
from tcogui.text import display
from tcogui.version import VERSION

MOST_PAGES = 4
_LEFT, _TOP, _HEIGHT = 90, 80, 1490
# Of a block, which may have a heading above it.
_TALLEST = _HEIGHT - 100
_ROOMS = (
    Room(rows=20, lines=12, prose=20),
    Room(rows=20, lines=4, prose=10),
    Room(rows=20, lines=2, prose=8),
    Room(rows=12, lines=2, prose=6),
    Room(rows=10, lines=2, prose=5),
    Room(rows=6, lines=2, prose=4),
    Room(rows=4, lines=2, prose=3),
    Room(rows=2, lines=1, prose=2),
)
_CUT = "Text marked … is cut for space. A later page or the scenario has it in full."

MemoPage = list[MemoBlock]


def memo_bytes(results: Results, simulation: SimulationResult | None = None) -> bytes:
    if QApplication.instance() is None:
        _application()
    if not QFontDatabase.families():
        raise InputError("The memo needs a font, and none is installed. Install one.")
    pages = _fitted(Memo(results, find_risks(results, simulation)))
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(RESOLUTION)
    writer.setTitle(title_of(results))
    writer.setCreator(f"tcogui {VERSION}")
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            _draw(painter, page, f"Page {number} of {len(pages)}")
    return bytes(content.data().data())


@cache
def _application() -> QApplication:
    """Fonts need one. Windows needs no display for its own platform, and has no fonts offscreen."""
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QApplication(["tcogui", *platform])


def _fitted(memo: Memo) -> list[MemoPage]:
    front = front_page(memo, _HEIGHT)
    # At the last, only the comparison is carried on from page 1.
    least: list[Section] = [section for section in front.unfinished if section is comparison]
    attempts = [(room, front.unfinished) for room in _ROOMS]
    for room, carried in [*attempts, (_ROOMS[-1], least)]:
        # What is carried on must show more than page 1 did.
        longer = replace(room, rows=2 * room.rows)
        lists = replace(longer, lines=max(room.lines, room.rows))
        sections = [
            section(memo, longer if section is comparison else lists) for section in carried
        ]
        sections += (section(memo, room) for section in SECTIONS)
        if carried and carried[0] is not comparison:
            sections[0].insert(0, heading("More of what page 1 cuts short"))
        if any(block.height > _TALLEST for section in sections for block in section):
            continue
        for whole_sections in (True, False):
            if len(_paginated(sections, whole_sections)) < MOST_PAGES:
                return [front.blocks, *_filled(memo, room, sections, whole_sections)]
    raise AssertionError("The tightest room must bound every section.")


def _filled(
    memo: Memo, room: Room, sections: list[list[MemoBlock]], whole_sections: bool
) -> list[MemoPage]:
    """Room that is left over goes to the unconfirmed figures."""
    at = SECTIONS.index(unconfirmed) - len(SECTIONS)

    def pages(more: int) -> list[MemoPage]:
        longer = list(sections)
        longer[at] = unconfirmed(memo, replace(room, unconfirmed_inputs=more))
        return _paginated(longer, whole_sections)

    tried = range(1, len(memo.unconfirmed))
    return pages(bisect(tried, MOST_PAGES - 1, key=lambda more: len(pages(more))))


def _paginated(sections: list[list[MemoBlock]], whole_sections: bool) -> list[MemoPage]:
    pages: list[MemoPage] = [[]]
    for section in sections:
        short = whole_sections and _height(section) <= _HEIGHT / 3
        run: list[MemoBlock] = []
        for at, block in enumerate(section, 1):
            run.append(block)
            if at < len(section) and (short or block.with_next):
                continue
            if _height(pages[-1]) + _height(run) > _HEIGHT:
                pages.append([run[0].header] if run[0].header else [])
            pages[-1] += run
            run = []
    return pages


def _height(blocks: list[MemoBlock]) -> float:
    return sum(block.height for block in blocks)


def _draw(painter: QPainter, page: MemoPage, number: str) -> None:
    top: float = _TOP
    for block in page:
        painter.save()
        painter.translate(_LEFT, top)
        block.draw(painter)
        painter.restore()
        top += block.height
    foot = _TOP + _HEIGHT + 16
    rule(painter, QPointF(_LEFT, foot), QPointF(_LEFT + WIDTH, foot))
    lines = [f"Figures as of {display.day(date.today())}, from tcogui {VERSION}."]
    if any(block.cut or block.shortened for block in page):
        lines.append(_CUT)
    Words("\n".join(lines), NOTE, WIDTH - 130, 2).draw(painter, _LEFT, foot + 4)
    Words(number, NOTE, WIDTH).draw(painter, _LEFT, foot + 4, 1)
