"""Blocks as PowerPoint's own text boxes, tables and charts, in the template's fonts and colours."""

from collections.abc import Sequence
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from tcogui.export.paper import look
from tcogui.export.paper.charts import chart_data, style_chart
from tcogui.export.paper.look import SMALL, TYPES, Type
from tcogui.export.paper.room import BOX_PADDING, CELL_PADDING, column_widths, row_heights
from tcogui.export.slides.template import Area
from tcogui.report.brief.blocks import Bars, Columns, Grid, Kind, Text, Tiles, printable

_A = nsdecls("a")
# PowerPoint's "No Style, No Grid".
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def _box(area: Area) -> tuple[Pt, ...]:
    return tuple(map(Pt, (area.left, area.top, area.width, area.height)))


def _run(line: Any, text: str, size: float, *, bold: bool = False, colour: str = "") -> None:
    for at, part in enumerate(printable(text).split("\n")):
        if at:
            line.add_line_break()
        run = line.add_run()
        run.text, run.font.size, run.font.bold = part, Pt(round(2 * size) / 2), bold
        if colour:
            run.font.color.rgb = RGBColor.from_string(colour[1:])
    # An empty or broken line is as tall as this, and not the template's 18 points.
    for each in line._p.xpath("a:br"):
        each.get_or_add_rPr().set("sz", str(round(size * 100)))
    line._p.get_or_add_endParaRPr().set("sz", str(round(size * 100)))


def _lines(frame: Any, count: int) -> list[Any]:
    return [frame.paragraphs[0], *(frame.add_paragraph() for _ in range(count - 1))]


def add_texts(
    shapes: Any, texts: Sequence[Text], area: Area, size: float, *, boxed: bool = False
) -> None:
    shape = shapes.add_textbox(*_box(area))
    frame, inset = shape.text_frame, Pt(BOX_PADDING * size * boxed)
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = inset
    # On the box's own pale fill, a template's white text could not be read.
    colour = look.INK * boxed
    if boxed:
        shape.fill.solid()
        shape.fill.fore_color.rgb = RGBColor.from_string(look.CAUTION[1:])
        frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    for line, text in zip(_lines(frame, len(texts)), texts, strict=True):
        style: Type = TYPES[text.kind]
        line.space_after = Pt((style.below + style.above * (text is not texts[-1])) * size)
        if text.lead:
            _run(line, f"{text.lead} ", size, bold=True, colour=colour)
        _run(line, text.text, size * style.size, bold=style.bold, colour=colour)
        if text.kind is Kind.BULLET:
            form = line._p.get_or_add_pPr()
            form.set("marL", str(Pt(size)))
            form.set("indent", str(-Pt(size)))
            form.append(parse_xml(f'<a:buChar {_A} char="•"/>'))


def _table(shapes: Any, area: Area, widths: Sequence[float], heights: Sequence[float]) -> Any:
    table = shapes.add_table(len(heights), len(widths), *_box(area)).table
    table.horz_banding = False
    table._tbl.xpath("a:tblPr/a:tableStyleId")[0].text = _PLAIN_TABLE
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    for row, height in zip(table.rows, heights, strict=True):
        row.height = Pt(height)
    return table


def _tint(cell: Any) -> None:
    """See-through, so that it suits a dark template too."""
    colour = '<a:schemeClr val="accent1"><a:alpha val="12000"/></a:schemeClr>'
    cell._tc.get_or_add_tcPr().append(parse_xml(f"<a:solidFill {_A}>{colour}</a:solidFill>"))


def add_grid(shapes: Any, grid: Grid, area: Area, size: float, allowance: float) -> None:
    heights = row_heights(grid, size, area.width * allowance)
    widths = [each / allowance for each in column_widths(grid, size, area.width * allowance)]
    extra = (area.height - sum(heights)) / len(heights)
    table = _table(shapes, area, widths, [h + extra for h in heights])
    rule = f'<a:lnB {_A} w="6350"><a:solidFill><a:srgbClr val="{look.RULE[1:]}"/></a:solidFill></a:lnB>'
    for at, name in enumerate(grid.header):
        texts = [(name, True), *((row[at].text, row[at].bold) for row in grid.rows)]
        for row, (text, bold) in enumerate(texts):
            cell = table.cell(row, at)
            cell.margin_left = cell.margin_right = Pt(0.35 * size)
            cell.margin_top = cell.margin_bottom = Pt(CELL_PADDING * size)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell._tc.tcPr.append(parse_xml(rule))
            if not row:
                _tint(cell)
            line = cell.text_frame.paragraphs[0]
            line.alignment = PP_ALIGN.LEFT if grid.is_words(at) else PP_ALIGN.RIGHT
            _run(line, text, size * SMALL, bold=bold)


def add_tiles(shapes: Any, tiles: Tiles, area: Area, size: float) -> None:
    count = len(tiles.tiles)
    table = _table(shapes, area, [area.width / count] * count, [area.height])
    table.first_row = False
    for at, tile in enumerate(tiles.tiles):
        cell = table.cell(0, at)
        cell.vertical_anchor = MSO_ANCHOR.MIDDLE
        _tint(cell)
        label, value, note = _lines(cell.text_frame, 3)
        _run(label, tile.label, size * SMALL)
        _run(value, tile.value, size * look.tile_size(tile.value), bold=True)
        _run(note, tile.note, size * SMALL)


def add_chart(shapes: Any, chart: Bars | Columns, area: Area, size: float) -> None:
    kind, data = chart_data(chart)
    native = shapes.add_chart(kind, *_box(area), data).chart
    style_chart(native, chart, size)
    native.font.color.theme_color = MSO_THEME_COLOR.TEXT_1
