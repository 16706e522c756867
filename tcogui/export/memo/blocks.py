"""What the memo is made of: blocks that know their height, and draw text only ever as text."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from tcogui.report.tables.table import Cell, Table

# Lengths are in half points.
RESOLUTION, WIDTH = 144, 1010
INK, MUTED, RULE, ACCENT = "#1B2430", "#5A6675", "#D3D9E1", "#1D5FB8"
GOOD, BAD, PANEL, CAUTION = "#16794C", "#B3261E", "#F3F5F8", "#FFF5DC"
_PADDING, _LABELS = 5, 152


@dataclass(frozen=True)
class Type:
    size: int = 18
    bold: bool = False
    colour: str = INK

    @property
    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Ligatures would hide words from a search.
        font.setFeature(QFont.Tag("liga"), 0)
        return font

    @property
    def leading(self) -> float:
        return self.size * 1.35

    def width(self, text: str) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(text)


BODY, SMALL, NOTE = Type(), Type(16), Type(15, colour=MUTED)


@dataclass(frozen=True)
class MemoBlock:
    """Never split between pages. It draws from (0, 0)."""

    height: float
    draw: Callable[[QPainter], None]
    cut: bool = False
    with_next: bool = False
    # Drawn above it when it begins a page.
    header: "MemoBlock | None" = None
    # All of it is there, but a name in it is shortened.
    shortened: bool = False


class Words:
    """Text wrapped to a width. What exceeds its lines gives way to an ellipsis."""

    def __init__(self, text: str, style: Type, width: float, most: int = 1) -> None:
        self.style, self.width = style, width
        lines = [line for part in text.splitlines() for line in _wrapped(part, style, width, most)]
        self.cut = len(lines) > most
        if self.cut:
            metrics, modes = QFontMetricsF(style.font), Qt.TextElideMode
            # Long names often differ only at the end.
            mode = modes.ElideMiddle if most <= 3 and len(text) <= 300 else modes.ElideRight
            rest = " ".join(line.strip() for line in lines[most - 1 :])
            last = metrics.elidedText(rest, mode, width)
            self.cut, lines = last != rest, [*lines[: most - 1], last]
        self.lines = [line.strip() for line in lines]
        self.height = len(self.lines) * style.leading

    def draw(self, painter: QPainter, x: float, y: float, align: float = 0) -> None:
        """`align` is 0 for left, 0.5 for the centre and 1 for right."""
        painter.setFont(self.style.font)
        painter.setPen(QColor(self.style.colour))
        for at, line in enumerate(self.lines):
            left = x + align * (self.width - self.style.width(line))
            painter.drawText(QPointF(left, y + at * self.style.leading + self.style.size), line)


def _wrapped(text: str, style: Type, width: float, most: int) -> list[str]:
    """One line more than `most`, at the most; that one holds all the rest."""
    text = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
    layout, option = QTextLayout(text, style.font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    starts: list[int] = []
    while text and len(starts) <= most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(2 * line.textStart())
    layout.endLayout()
    # Qt counts in UTF-16 units.
    units = text.encode("utf-16-le")
    spans = zip(starts, [*starts[1:], len(units)], strict=False)
    return [units[start:end].decode("utf-16-le", "replace") for start, end in spans]


def rule(painter: QPainter, start: QPointF, end: QPointF, colour: str = RULE) -> None:
    painter.setPen(QPen(QColor(colour), 1))
    painter.drawLine(start, end)


def paragraph(text: str, most: int, style: Type = BODY, *, fill: str = "") -> MemoBlock:
    inset = 2 * _PADDING if fill else 0
    words = Words(text, style, WIDTH - 2 * inset, most)

    def draw(painter: QPainter) -> None:
        if fill:
            painter.fillRect(QRectF(0, 0, WIDTH, words.height + inset), QColor(fill))
        words.draw(painter, inset, inset / 2)

    return MemoBlock(words.height + inset + 6, draw, words.cut)


def entry(label: str, texts: Sequence[str], most: int) -> MemoBlock:
    """A label, with paragraphs beside it."""
    side = Words(label, Type(16, bold=True, colour=ACCENT), _LABELS - _PADDING, 2)
    parts = [Words(text, SMALL, WIDTH - _LABELS, most) for text in texts]
    height = max(side.height, sum(part.height for part in parts)) + 2 * _PADDING

    def draw(painter: QPainter) -> None:
        side.draw(painter, 0, _PADDING - 1)
        top: float = _PADDING - 1
        for part in parts:
            part.draw(painter, _LABELS, top)
            top += part.height
        rule(painter, QPointF(0, height), QPointF(WIDTH, height))

    return MemoBlock(height, draw, any(part.cut for part in parts))


def space(height: float) -> MemoBlock:
    return MemoBlock(height, lambda _: None)


def heading(text: str) -> MemoBlock:
    words = Words(text, Type(22, bold=True, colour=ACCENT), WIDTH)
    return MemoBlock(words.height + 26, lambda p: words.draw(p, 0, 20), words.cut, with_next=True)


def tiles(figures: Sequence[tuple[str, str]]) -> MemoBlock:
    """Headline figures side by side, as (label, value)."""
    gap = 12
    width = (WIDTH + gap) / len(figures) - gap
    texts = [
        (Words(label, NOTE, width - 24), _fitted(value, Type(28, bold=True), width - 24))
        for label, value in figures
    ]

    def draw(painter: QPainter) -> None:
        for at, (label, value) in enumerate(texts):
            left = at * (width + gap)
            painter.fillRect(QRectF(left, 4, width, 80), QColor(PANEL))
            label.draw(painter, left + 12, 12)
            value.draw(painter, left + 12, 66 - value.style.size)

    return MemoBlock(96, draw, any(value.cut for _, value in texts))


def _fitted(text: str, style: Type, width: float) -> Words:
    """A figure shrinks rather than lose digits."""
    lines = text.split("\n")
    while style.size > 8 and max(map(style.width, lines)) > width - 1:
        style = Type(style.size - 1, style.bold, style.colour)
    return Words(text, style, width, len(lines))


def table(
    shown: Table, shares: Sequence[float], most_rows: int, most_lines: int, header_lines: int = 2
) -> list[MemoBlock]:
    """`shares` are the relative widths, from the rows' headings on."""
    shown = shown.brief().rounded()
    widths = [share * WIDTH / sum(shares) for share in shares]
    amounts = [at for at, cell in enumerate(shown.cells(0), 1) if not cell.words]

    def line(texts: Sequence[str], styles: Sequence[Type], header: MemoBlock | None) -> MemoBlock:
        cells = [
            _fitted(text, style, width - 2 * _PADDING)
            if header and at in amounts
            else Words(text, style, width - 2 * _PADDING, most_lines if header else header_lines)
            for at, (text, style, width) in enumerate(zip(texts, styles, widths, strict=True))
        ]
        height = max(cell.height for cell in cells) + 2 * _PADDING - 2

        def draw(painter: QPainter) -> None:
            if header is None:
                painter.fillRect(QRectF(0, 0, WIDTH, height), QColor(PANEL))
            for at, cell in enumerate(cells):
                cell.draw(painter, sum(widths[:at]) + _PADDING, _PADDING - 2, at in amounts)
            rule(painter, QPointF(0, height), QPointF(WIDTH, height))

        return MemoBlock(height, draw, any(cell.cut for cell in cells), header is None, header)

    names = [shown.corner, *(column.text for column in shown.columns)]
    header = line(names, [Type(15, bold=True, colour=MUTED)] * len(names), None)
    blocks, rows = [], shown.rows if len(shown.rows) <= most_rows + 1 else shown.rows[:most_rows]
    for at, row in enumerate(rows):
        cells = [Cell(row.text), *shown.cells(at)]
        styles = [Type(16, bold=row.bold or cell.bold) for cell in cells]
        blocks.append(line([cell.text for cell in cells], styles, header))
    return [header, *blocks, *left_out(len(shown.rows) - len(rows)), space(6)]


def left_out(count: int) -> list[MemoBlock]:
    words = Words(f"… and {count:,} more, cut for space.", NOTE, WIDTH)
    return (
        [MemoBlock(words.height + 4, lambda p: words.draw(p, _PADDING, 4), cut=True)]
        if count
        else []
    )
