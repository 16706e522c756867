"""An empty Word document with the memo's page, styles and footer, so that edits keep its look."""

import re
from datetime import UTC, datetime
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor

from tcogui.export.paper import look
from tcogui.export.paper.look import MUTED, SMALL, Type
from tcogui.export.paper.room import CELL_PADDING
from tcogui.report.brief.blocks import Kind, Memo, printable

STYLES = {
    Kind.TITLE: "Title",
    Kind.VERDICT: "Verdict",
    Kind.HEADING: "Heading 1",
    Kind.CAPTION: "Heading 2",
    Kind.BODY: "Normal",
    Kind.BULLET: "List Bullet",
    Kind.NOTE: "Note",
}
CELL, HEADER, LABEL, FIGURE, SPACER = "Cell", "Column Heading", "Label", "Key Figure", "Spacer"
_TYPES = {
    **{STYLES[kind]: style for kind, style in look.TYPES.items()},
    CELL: Type(SMALL, above=CELL_PADDING, below=CELL_PADDING),
    HEADER: Type(SMALL, True, MUTED, CELL_PADDING, CELL_PADDING),
    LABEL: Type(SMALL, colour=MUTED, below=0),
    FIGURE: Type(look.LARGE, bold=True, below=0),
    SPACER: Type(0.35, below=0),
    "Footer": Type(0.85, colour=MUTED, below=0),
}


def in_half_points(size: float) -> Pt:
    """Word has no finer sizes of type."""
    return Pt(round(2 * size) / 2)


def empty_memo(memo: Memo, size: float) -> Any:
    document: Any = Document()
    page = document.sections[0]
    page.page_width, page.page_height = Pt(look.PAGE_WIDTH), Pt(look.PAGE_HEIGHT)
    page.left_margin = page.right_margin = Pt(look.MARGIN)
    page.top_margin, page.bottom_margin, page.footer_distance = Pt(look.TOP), Pt(look.FOOT), Pt(22)
    for name, style in _TYPES.items():
        _define(document.styles, name, style, size)
    bullet = document.styles[STYLES[Kind.BULLET]].paragraph_format
    bullet.left_indent, bullet.first_line_indent = Pt(1.3 * size), Pt(-1.3 * size)
    bullet.tab_stops.add_tab_stop(Pt(1.3 * size))
    _footer(document, memo.footer)
    _leave_the_library_out(document)
    about = document.core_properties
    about.title, about.author = printable(memo.title)[:255], printable(memo.author)[:255]
    about.comments, about.created = "", datetime.now(UTC)
    about.modified = about.created
    return document


def _define(styles: Any, name: str, own: Type, size: float) -> None:
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for old in style.element.xpath(
        "w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing | w:pPr/w:tabs"
    ):
        old.getparent().remove(old)
    font, form = style.font, style.paragraph_format
    font.name, font.size, font.bold = look.FONT, in_half_points(size * own.size), own.bold
    font.color.rgb = RGBColor.from_string(own.colour[1:])
    form.space_before, form.space_after = Pt(own.above * size), Pt(own.below * size)
    form.line_spacing = 1.04


def _footer(document: Any, text: str) -> None:
    document.styles["Footer"].paragraph_format.tab_stops.add_tab_stop(
        Pt(look.WIDTH), WD_TAB_ALIGNMENT.RIGHT
    )
    line = document.sections[0].footer.paragraphs[0]
    for words, field in ((f"{text}\tPage ", "PAGE"), (" of ", "NUMPAGES")):
        line.add_run(words)
        number = (
            f'<w:fldSimple {nsdecls("w")} w:instr="{field}"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        )
        line._p.append(parse_xml(number))


def _leave_the_library_out(document: Any) -> None:
    """python-docx starts from an old file, with its own picture, colours and compatibility mode."""
    package = document.part.package
    for key, link in list(package.rels.items()):
        if link.reltype == RELATIONSHIP_TYPE.THUMBNAIL:
            del package.rels[key]
    for key, link in list(document.part.rels.items()):
        if link.reltype.endswith("/stylesWithEffects"):
            del document.part.rels[key]
    theme = document.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme._blob = re.sub(rb"4F81BD", look.ACCENT[1:].encode(), theme.blob)
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(f"{{{mode.nsmap['w']}}}val", "15")
