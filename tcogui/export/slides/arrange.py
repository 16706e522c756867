"""Where a slide's blocks go, and how large their type can be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from tcogui.export.paper.room import fits_across, total_height
from tcogui.export.slides.shapes import add_chart, add_grid, add_texts, add_tiles
from tcogui.export.slides.template import Area, Template
from tcogui.report.brief.blocks import (
    Bars,
    Caveats,
    Columns,
    Grid,
    Kind,
    Slide,
    SlideBlock,
    Text,
    Tiles,
)

# A slide takes the largest that fits. They are for a slide 540 points high.
_SIZES = (15, 14, 13, 12, 11, 10, 9, 8, 7)
# In sizes of type: between shapes, between the two sides, and the least height of a chart of columns.
_GAP, _GUTTER, _COLUMNS = 0.7, 2, 11
# How much taller a part may grow, to take up room that is left over.
_GROWTH: dict[type, float] = {Bars: 0.7, Columns: 3, Grid: 0.35}

Part = list[Text] | Caveats | Tiles | Grid | Bars | Columns


def arrange(shapes: Any, slide: Slide, template: Template) -> None:
    tried = [_Layout(slide, template, size * template.scale) for size in _SIZES]
    layout = next((each for each in tried if each.fits()), tried[-1])
    for blocks, area in layout.areas():
        layout.stack(shapes, blocks, area)


def _parts(blocks: Sequence[SlideBlock]) -> list[Part]:
    """Paragraphs that follow each other share a text box."""
    parts: list[Part] = []
    for _, run in groupby(blocks, lambda block: isinstance(block, Text)):
        alike = list(run)
        texts = [block for block in alike if isinstance(block, Text)]
        parts += [texts] if texts else [block for block in alike if not isinstance(block, Text)]
    return parts


@dataclass(frozen=True)
class _Layout:
    slide: Slide
    template: Template
    size: float

    def areas(self) -> list[tuple[Sequence[SlideBlock], Area]]:
        """The top, and below it the two sides."""
        slide, whole = self.slide, self.template.area
        if not (slide.left or slide.right):
            return [(slide.top, whole)]
        top = self._needed(slide.top, whole.width)
        below = replace(whole, top=whole.top + top, height=whole.height - top)
        both = whole.width - _GUTTER * self.size
        left = both * slide.left_share if slide.right else whole.width
        right = replace(below, left=whole.left + whole.width - (both - left), width=both - left)
        return [
            (slide.top, replace(whole, height=top)),
            (slide.left, replace(below, width=left)),
            (slide.right, right),
        ]

    def fits(self) -> bool:
        return all(
            self._needed(blocks, area.width) <= area.height
            and all(fits_across(b, self.size, area.width * self.template.allowance) for b in blocks)
            for blocks, area in self.areas()
        )

    def _needed(self, blocks: Sequence[SlideBlock], width: float) -> float:
        return sum(self._height(part, width) + _GAP * self.size for part in _parts(blocks))

    def _height(self, part: Part, width: float) -> float:
        if isinstance(part, Columns):
            return _COLUMNS * self.size
        blocks: Sequence[SlideBlock] = part if isinstance(part, list) else [part]
        # A caption belongs close to what follows it.
        closer = isinstance(blocks[-1], Text) and blocks[-1].kind is Kind.CAPTION
        height = total_height(blocks, self.size, width * self.template.allowance)
        return height - _GAP * self.size * closer

    def stack(self, shapes: Any, blocks: Sequence[SlideBlock], area: Area) -> None:
        size, top = self.size, area.top
        spare = max(0, area.height - self._needed(blocks, area.width))
        for part in _parts(blocks):
            height = self._height(part, area.width)
            extra = min(spare, height * _GROWTH.get(type(part), 0))
            own = replace(area, top=top, height=height + extra)
            spare, top = spare - extra, top + own.height + _GAP * size
            match part:
                case list():
                    add_texts(shapes, part, own, size)
                case Caveats():
                    add_texts(shapes, part.texts, own, size, boxed=True)
                case Tiles():
                    add_tiles(shapes, part, own, size)
                case Grid():
                    add_grid(shapes, part, own, size, self.template.allowance)
                case Bars() | Columns():
                    add_chart(shapes, part, own, size)
