"""The slides as bytes. report/brief has what they say."""

from copy import deepcopy
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.util import Pt

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.export.paper.room import height_of
from tcogui.export.slides.arrange import arrange
from tcogui.export.slides.template import Template, company_template, plain_template
from tcogui.model.results import Results
from tcogui.report.brief.blocks import (
    Deck,
    Text,
    printable,
)
from tcogui.report.brief.findings import Findings
from tcogui.report.brief.slides import slides_of

# For a slide 540 points high.
_TITLE_SIZES, _FOOTER_SIZE = (22, 20, 18, 16, 14), 9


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
        _footer(page, made.layout, deck.footer, made.scale)
        arrange(page.shapes, slide, made)
    about = made.presentation.core_properties
    about.title, about.author = printable(deck.title)[:255], printable(deck.author)[:255]
    about.created = about.modified = datetime.now(UTC)
    made.presentation.save(content)
    return content.getvalue()


def _title_size(template: Template, text: str) -> int:
    """Templates size their titles for a few words, and these are sentences."""
    box, sizes = template.title, [round(size * template.scale) for size in _TITLE_SIZES]
    fitting = (
        s
        for s in sizes
        if height_of(Text(text), s, box.width * template.allowance * 0.95) <= box.height
    )
    return next(fitting, sizes[-1])


def _title(page: Any, text: str, size: int) -> None:
    title = page.shapes.title
    for shape in [each for each in page.placeholders if each.shape_id != title.shape_id]:
        shape.element.getparent().remove(shape.element)
    title.text = printable(text).replace("\n", " ")
    title.text_frame.paragraphs[0].runs[0].font.size = Pt(size)


def _footer(page: Any, layout: Any, text: str, scale: float) -> None:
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
                placed.text_frame.paragraphs[0].runs[0].font.size = Pt(round(_FOOTER_SIZE * scale))
