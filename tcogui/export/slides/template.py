"""The presentation that the slides go into: the company's template, or a plain one."""

import re
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.util import Emu, Pt

from tcogui.common.disk import read_bytes
from tcogui.common.errors import InputError
from tcogui.export.paper import look

_LARGEST_FILE, _LARGEST_UNPACKED = 100_000_000, 500_000_000
_NOT_A_TEMPLATE = (
    "It is not a PowerPoint file that can be read. Open it in PowerPoint, and save it as .pptx or "
    ".potx, without macros or a password."
)
# Verdana, the widest in common use, takes about a sixth more room than Arial.
_FOR_A_WIDE_FONT = 0.85
_CONTENT = (PP_PLACEHOLDER.OBJECT, PP_PLACEHOLDER.BODY)
_MARGINAL = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
# Of a plain slide, 960 by 540 points: left, top, width and height.
_PLAIN = {
    PP_PLACEHOLDER.TITLE: (40, 22, 880, 50),
    PP_PLACEHOLDER.BODY: (40, 80, 880, 420),
    PP_PLACEHOLDER.FOOTER: (40, 508, 740, 20),
    PP_PLACEHOLDER.DATE: (780, 508, 90, 20),
    PP_PLACEHOLDER.SLIDE_NUMBER: (870, 508, 50, 20),
}


@dataclass(frozen=True)
class Area:
    """In points."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Template:
    presentation: Any
    layout: Any
    title: Area
    # What the layout leaves for content.
    area: Area
    # Text is fitted to this share of a width, as the font is not at hand to be measured.
    allowance: float

    @property
    def scale(self) -> float:
        """To a slide of the usual height."""
        return float(self.presentation.slide_height.pt / 540)


def plain_template() -> Template:
    presentation: Any = Presentation()
    presentation.slide_width, presentation.slide_height = Pt(960), Pt(540)
    presentation.element.sldSz.attrib.pop("type")
    for layout in list(presentation.slide_layouts):
        if layout.name not in ("Title and Content", "Title Only"):
            presentation.slide_layouts.remove(layout)
    master = presentation.slide_master
    for shape in master.placeholders:
        shape.left, shape.top, shape.width, shape.height = map(
            Pt, _PLAIN[shape.placeholder_format.type]
        )
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
    for path, name, value in (
        ("p:txStyles/p:titleStyle/a:lvl1pPr", "algn", "l"),
        ("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr", "sz", "2200"),
        ("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr", "b", "1"),
        (".//p:sp[.//p:ph/@type='ftr']//a:lvl1pPr", "algn", "l"),
        (".//p:sp//a:lstStyle//a:defRPr", "sz", "900"),
    ):
        for element in master.element.xpath(path):
            element.set(name, value)
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    text = (
        theme.blob.decode()
        .replace("4F81BD", look.ACCENT[1:])
        .replace('"Calibri"', f'"{look.FONT}"')
    )
    theme.blob = re.sub(
        r"<a:dk1>.*?</a:dk1>", f'<a:dk1><a:srgbClr val="{look.INK[1:]}"/></a:dk1>', text
    ).encode()
    return _prepared(presentation, "", 0.97)


def company_template(path: Path) -> Template:
    """Its masters, fonts and colours are kept, and any slides in it are left out."""
    content = read_bytes(path, _LARGEST_FILE, "a template")
    try:
        return _prepared(Presentation(_as_presentation(content, path)), str(path), _FOR_A_WIDE_FONT)
    except (InputError, MemoryError):
        raise
    except Exception:
        # python-pptx fails in a different way for each part that can be damaged.
        raise InputError(_NOT_A_TEMPLATE, str(path)) from None


def spare_the_template(template: Path | None, out: Path) -> None:
    if template and template.resolve() == out.resolve():
        raise InputError("The slides would replace the template. Give them another name.", str(out))


def _as_presentation(content: bytes, path: Path) -> BytesIO:
    """A .potx differs from a .pptx in one word, for which python-pptx refuses it."""
    copy = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(each.file_size for each in source.infolist()) > _LARGEST_UNPACKED:
            raise InputError("It unpacks to more than 500 MB, the limit for a template.", str(path))
        for name in dict.fromkeys(source.namelist()):
            part = source.read(name)
            if name == "[Content_Types].xml":
                kinds = (CONTENT_TYPE.PML_TEMPLATE_MAIN, CONTENT_TYPE.PML_PRESENTATION_MAIN)
                part = part.replace(kinds[0].encode(), kinds[1].encode())
            target.writestr(name, part)
    if CONTENT_TYPE.PML_PRESENTATION_MAIN.encode() not in zipfile.ZipFile(copy).read(
        "[Content_Types].xml"
    ):
        raise InputError(_NOT_A_TEMPLATE, str(path))
    return copy


def _prepared(presentation: Any, where: str, allowance: float) -> Template:
    _empty(presentation)
    about = presentation.core_properties
    about.subject = about.keywords = about.comments = about.last_modified_by = ""
    layouts = [layout for master in presentation.slide_masters for layout in master.slide_layouts]
    found = [(layout, area) for layout in layouts if (area := _content_area(presentation, layout))]
    if not found:
        raise InputError(
            "It has no layout with a title above room for content. Add one such as “Title and "
            "Content” in PowerPoint, under View, Slide Master.",
            where,
        )
    # The first of those that are made for content, as a company lists its usual one first.
    layout, area = min(found, key=lambda pair: not _others(pair[0]))
    title = _title_of(layout)
    box = _in_points(title.left, title.top, title.width, title.height)
    return Template(presentation, layout, box, area, allowance)


def _in_points(*box: int) -> Area:
    return Area(*(Emu(length).pt for length in box))


def _title_of(layout: Any) -> Any:
    titles = (s for s in layout.placeholders if s.placeholder_format.type == PP_PLACEHOLDER.TITLE)
    return next(titles, None)


def _empty(presentation: Any) -> None:
    root, package = presentation.element, presentation.part.package
    for slide in root.xpath("p:sldIdLst/p:sldId"):
        presentation.part.rels.pop(slide.rId)
    # Sections and custom shows name the slides that are gone.
    for each in root.xpath(
        "p:sldIdLst/* | p:custShowLst | p:extLst/*[*[local-name()='sectionLst']]"
    ):
        each.getparent().remove(each)
    for key, link in list(package._rels.items()):
        if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            package._rels.pop(key)


def _others(layout: Any) -> list[Any]:
    kinds = (PP_PLACEHOLDER.TITLE, *_MARGINAL)
    return [shape for shape in layout.placeholders if shape.placeholder_format.type not in kinds]


def _content_area(presentation: Any, layout: Any) -> Area | None:
    """None for a cover, a divider, or a layout in several parts."""
    title, others = _title_of(layout), _others(layout)
    if title is None or title.top is None:
        return None
    width, height = presentation.slide_width, presentation.slide_height
    boxes = [
        (s.left, s.top, s.width, s.height)
        for s in others
        if s.placeholder_format.type in _CONTENT and s.top is not None
    ]
    if not others:
        top = title.top + title.height
        boxes = [
            (title.left, top, max(title.width, width - 2 * title.left), round(0.9 * height) - top)
        ]
    roomy = (box for box in boxes if box[2] > 0.7 * width and box[3] > 0.45 * height)
    return next((_in_points(*box) for box in roomy), None)
