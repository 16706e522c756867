"""Colours and type. Lengths are in points."""

from dataclasses import dataclass

from tcogui.report.brief.blocks import Kind, Series
from tcogui.report.palette import option_colour

FONT = "Arial"
INK, MUTED, RULE, ACCENT = "#1B2430", "#5A6675", "#D3D9E1", "#1D5FB8"
PANEL, CAUTION = "#F3F5F8", "#FFF5DC"
FILLS = {"accent": ACCENT, "muted": "#A9B2BF", "good": "#2E8B64", "error": "#C8553D"}
# Of a table's or a chart's text, and of a tile's figure, to the size of the body.
SMALL, LARGE = 0.89, 1.55
LEADING = 1.2

# A4, and what its margins leave.
PAGE_WIDTH, PAGE_HEIGHT, MARGIN, TOP, FOOT = 595.3, 841.9, 42, 34, 42
WIDTH, HEIGHT = PAGE_WIDTH - 2 * MARGIN, PAGE_HEIGHT - TOP - FOOT
# Of two things side by side.
LEFT_SHARE, GUTTER = 0.46, 14
# A table of up to so many rows is not split between pages.
ROWS_KEPT = 18
# Page one takes the largest that fits.
PAGE_ONE_SIZES, APPENDIX_SIZE = (10, 9.5, 9, 8.5, 8, 7.5), 9


@dataclass(frozen=True)
class Type:
    """Its size, and the space around it, are multiples of the body's size."""

    size: float = 1
    bold: bool = False
    colour: str = INK
    above: float = 0
    below: float = 0.25


TYPES = {
    Kind.TITLE: Type(2, bold=True, below=0.1),
    Kind.VERDICT: Type(1.25, bold=True, above=0.5, below=0.3),
    Kind.HEADING: Type(1.17, bold=True, colour=ACCENT, above=0.8, below=0.2),
    Kind.CAPTION: Type(bold=True, above=0.6),
    Kind.BODY: Type(),
    Kind.BULLET: Type(below=0.15),
    Kind.NOTE: Type(0.85, colour=MUTED, above=0.2),
}


def colour_of(series: Series) -> str:
    return FILLS.get(series.tone) or option_colour(series.place)


def tile_size(value: str) -> float:
    """A long date is smaller, to stay on one line."""
    return LARGE if len(value) <= 13 else 1.25


# Before a column of words that follows one of figures, in sizes of type.
AFTER_FIGURES = 0.7
