"""How tall things will be in Word and PowerPoint, which lay text out only when a file is opened."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence

from tcogui.export.paper.look import GUTTER, LARGE, LEADING, LEFT_SHARE, SMALL, TYPES, tile_size
from tcogui.report.brief.blocks import (
    Bars,
    Block,
    Caveats,
    Grid,
    Kind,
    OverTime,
    SideBySide,
    Signatures,
    Text,
    Tiles,
)

# The average letter's width, in sizes of type.
_LETTER, _BOLD_LETTER, _DIGIT = 0.465, 0.52, 0.55
# Around a cell's text, and inside a box or a tile, in sizes of type.
CELL_PADDING, BOX_PADDING = 0.22, 0.55


def _lines(text: str, size: float, width: float, letter: float = _LETTER) -> int:
    wide = "".join("__" if unicodedata.east_asian_width(c) in "WF" else c for c in text)
    letters = max(1, int(width / (size * letter)))
    return sum(len(textwrap.wrap(line, letters)) or 1 for line in wide.split("\n"))


def column_widths(grid: Grid, size: float, width: float) -> list[float]:
    return [share * width for share in grid.shares(width / (size * SMALL * _DIGIT))]


def fits_across(block: Block | OverTime, size: float, width: float) -> bool:
    """Whether its figures stay on one line each."""
    if isinstance(block, Grid):
        return sum(block.narrowest()) * size * SMALL * _DIGIT <= width
    if isinstance(block, Tiles):
        widest = max(
            max(len(t.value) * tile_size(t.value), len(t.note) * SMALL) for t in block.tiles
        )
        return (widest * _BOLD_LETTER + 1) * size <= width / len(block.tiles)
    return True


def row_heights(grid: Grid, size: float, width: float) -> list[float]:
    """The header's first."""
    widths, small = column_widths(grid, size, width), size * SMALL

    def height(texts: Sequence[str]) -> float:
        lines = (
            _lines(t, small, w - small, _BOLD_LETTER) for t, w in zip(texts, widths, strict=True)
        )
        return max(lines) * small * LEADING + 2 * CELL_PADDING * size

    return [height(grid.header), *(height([cell.text for cell in row]) for row in grid.rows)]


def height_of(block: Block | OverTime, size: float, width: float) -> float:
    """A chart is given this height."""
    match block:
        case Text():
            style = TYPES[block.kind]
            room, letter = (
                width - size * (block.kind is Kind.BULLET),
                _BOLD_LETTER if style.bold else _LETTER,
            )
            lines = _lines(f"{block.lead} {block.text}".strip(), size * style.size, room, letter)
            return size * (lines * style.size * LEADING + style.above + style.below)
        case Caveats():
            inset = 2 * BOX_PADDING * size
            return total_height(block.texts, size, width - inset) + inset
        case Tiles():
            return size * ((2 * SMALL + LARGE) * LEADING + 2 * BOX_PADDING)
        case Grid():
            return math.fsum(row_heights(block, size, width))
        case Bars():
            return size * (0.6 + len(block.bars) * min(3, max(1.65, 10.5 / len(block.bars))))
        case OverTime():
            return size * 19
        case Signatures():
            return size * 5.2
        case SideBySide():
            left = total_height(block.left, size, width * LEFT_SHARE - GUTTER)
            return max(left, total_height(block.right, size, width * (1 - LEFT_SHARE)))


def total_height(blocks: Sequence[Block | OverTime], size: float, width: float) -> float:
    return sum(height_of(block, size, width) for block in blocks)


def bar_span(chart: Bars) -> tuple[float, float]:
    """The ends of the scale, which has nought in it and leaves room for the amounts."""
    values = [0, *(bar.value for bar in chart.bars)]
    low, high = min(values), max(values)
    room = (0.6 if low < 0 else 0.36) * ((high - low) or 1)
    return low - room * (low < 0), high + room


def labels_every(chart: OverTime) -> int:
    steps = (1, 2, 3, 4, 6, 12, 24)
    return next((n for n in steps if len(chart.periods) <= n * 9), steps[-1])
