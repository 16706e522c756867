"""The slides as bytes. report/brief has what they say."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.util import Pt

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.export.paper.room import height_of, total_height
from tcogui.export.slides import shapes
from tcogui.export.slides.template import Area, Template, company_template, plain_template
from tcogui.model.results import Results
from tcogui.report.brief.blocks import (
    Bars,
    Caveats,
    Columns,
    Deck,
    Grid,
    Kind,
    Slide,
    SlideBlock,
    Text,
    Tiles,
    printable,
)
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.slides import slides_of

# A slide takes the largest that fits. They are for a slide 540 points high.
_SIZES, _TITLE_SIZES = (15, 14, 13, 12, 11, 10, 9, 8, 7), (22, 20, 18, 16, 14)
# Between shapes and between columns, in sizes of type.
_GAP, _GUTTER = 0.7, 2
# A template's font may be wider than ours.
_NARROWER = 0.95

Part = list[Text] | Caveats | Tiles | Grid | Bars | Columns


def slides_bytes(
    results: Results, simulation: SimulationResult | None = None, template: Path | None = None
) -> bytes:
    made = company_template(template) if template else plain_template()
    return as_slides(slides_of(Findings(results, simulation)), made)


def as_slides(deck: Deck, made: Template) -> bytes:
    content = BytesIO()
    title_size = min(_title_size(made, slide.title) for slide in deck.slides)
    for slide in deck.slides:
        page = made.presentation.slides.add_slide(made.layout)
        _title(page, slide.title, title_size)
        _footer(page, made.layout, deck.footer)
        _fill(page, slide, made)
    about = made.presentation.core_properties
    about.title, about.author = printable(deck.title)[:255], printable(deck.author)[:255]
    about.comments = about.last_modified_by = ""
    about.created = about.modified = datetime.now(UTC)
    made.presentation.save(content)
    return content.getvalue()


def _fill(page: Any, slide: Slide, template: Template) -> None:
    area, sizes = template.area, [size * template.scale for size in _SIZES]
    size = next((s for s in sizes if sum(_bands(slide, s, area)) <= area.height), sizes[-1])
    top, _, bottom = _bands(slide, size, area)
    middle = Area(area.left, area.top + top, area.width, area.height - top - bottom)
    left, right = _widths(slide, size, area)
    alone = not (slide.left or slide.right)
    _stack(page, slide.top, area if alone else replace(area, height=top), size)
    _stack(page, slide.left, replace(middle, width=left), size)
    _stack(
        page, slide.right, replace(middle, left=area.left + area.width - right, width=right), size
    )
    _stack(page, slide.bottom, replace(area, top=middle.top + middle.height, height=bottom), size)


def _title_size(template: Template, text: str) -> int:
    """Templates size their titles for a few words, and these are sentences."""
    box, sizes = template.title, [round(size * template.scale) for size in _TITLE_SIZES]
    fitting = (s for s in sizes if height_of(Text(text), s, 0.9 * box.width) <= box.height)
    return next(fitting, sizes[-1])


def _title(page: Any, text: str, size: int) -> None:
    title = page.shapes.title
    for shape in [each for each in page.placeholders if each.shape_id != title.shape_id]:
        shape.element.getparent().remove(shape.element)
    title.text = printable(text).replace("\n", " ")
    title.text_frame.paragraphs[0].runs[0].font.size = Pt(size)


def _footer(page: Any, layout: Any, text: str) -> None:
    """A slide shows its layout's footer and number only if it has a copy of them."""
    for shape in layout.placeholders:
        kind = shape.placeholder_format.type
        if kind in (PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER):
            copy = deepcopy(shape.element)
            for linked in copy.xpath("p:spPr/* | .//a:hlinkClick"):
                linked.getparent().remove(linked)
            copy.nvSpPr.cNvPr.id = max(each.shape_id for each in page.shapes) + 1
            page.shapes._spTree.insert_element_before(copy, "p:extLst")
            placed = page.shapes[-1]
            if shape.top is not None:
                # Without a place of its own, LibreOffice loses its type.
                placed.left, placed.top = shape.left, shape.top
                placed.width, placed.height = shape.width, shape.height
            # A company's own, such as “Confidential”, stays.
            if kind == PP_PLACEHOLDER.FOOTER and not shape.text_frame.text.strip():
                placed.text = printable(text)


def _widths(slide: Slide, size: float, area: Area) -> tuple[float, float]:
    if not slide.right:
        return area.width, 0
    room = area.width - _GUTTER * size
    return room * slide.left_share, room * (1 - slide.left_share)


def _bands(slide: Slide, size: float, area: Area) -> tuple[float, float, float]:
    """The least height of the top, of the two columns, and of the bottom."""

    def height(blocks: Sequence[SlideBlock], width: float) -> float:
        return sum(_height(part, size, width) + _GAP * size for part in _parts(blocks))

    left, right = _widths(slide, size, area)
    middle = max(height(slide.left, left), height(slide.right, right))
    return height(slide.top, area.width), middle, height(slide.bottom, area.width)


def _parts(blocks: Sequence[SlideBlock]) -> list[Part]:
    """Paragraphs that follow each other share a text box."""
    parts: list[Part] = []
    for _, run in groupby(blocks, lambda block: isinstance(block, Text)):
        alike = list(run)
        texts = [block for block in alike if isinstance(block, Text)]
        parts += [texts] if texts else [block for block in alike if not isinstance(block, Text)]
    return parts


def _height(part: Part, size: float, width: float) -> float:
    if isinstance(part, Columns):
        return 11 * size
    if isinstance(part, list | Caveats):
        texts = part if isinstance(part, list) else [part]
        # A caption belongs close to what follows it.
        closer = isinstance(texts[-1], Text) and texts[-1].kind is Kind.CAPTION
        return total_height(texts, size, width * _NARROWER) - _GAP * size * closer
    return height_of(part, size, width)


def _stack(page: Any, blocks: Sequence[SlideBlock], area: Area, size: float) -> None:
    """Room that is left over goes to charts and, a little, to the rows of tables."""
    parts, top = _parts(blocks), area.top
    spare = max(0, area.height - sum(_height(p, size, area.width) + _GAP * size for p in parts))
    for part in parts:
        height = _height(part, size, area.width)
        most = {Bars: 0.7 * height, Columns: spare, Grid: 0.35 * height}.get(type(part), 0)
        own = replace(area, top=top, height=height + min(spare, most))
        spare, top = spare - min(spare, most), top + own.height + _GAP * size
        match part:
            case list():
                shapes.add_texts(page.shapes, part, own, size)
            case Caveats():
                shapes.add_texts(page.shapes, part.texts, own, size, boxed=True)
            case Tiles():
                shapes.add_tiles(page.shapes, part, own, size)
            case Grid():
                shapes.add_grid(page.shapes, part, own, size)
            case Bars() | Columns():
                shapes.add_chart(page.shapes, part, own, size)
