"""The memo for Word, with text, tables and charts that can all be edited."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any
from xml.sax.saxutils import quoteattr

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from pptx.chart.chart import Chart
from pptx.oxml import parse_xml as parse_chart

from tcogui.export.memo import word_styles
from tcogui.export.memo.word_styles import CELL, FIGURE, HEADER, LABEL, SPACER, STYLES
from tcogui.export.paper import look
from tcogui.export.paper.charts import chart_data, style_chart
from tcogui.export.paper.room import BOX_PADDING, column_widths, height_of, total_height
from tcogui.report.brief.blocks import (
    Bars,
    Block,
    Caveats,
    Grid,
    Lines,
    Memo,
    SideBySide,
    Signatures,
    Text,
    Tiles,
    printable,
)

# For the space around tables, and the error of an estimate.
_SPARE = 20
_W = nsdecls("w")


def as_word(memo: Memo) -> bytes:
    room, sizes = look.HEIGHT - _SPARE, look.PAGE_ONE_SIZES
    fitting = (s for s in sizes if total_height(memo.page_one, s, look.WIDTH) <= room)
    # One size serves the whole document, so that its styles do.
    writer = _Writer(memo, min(look.APPENDIX_SIZE, next(fitting, sizes[-1])))
    document = writer.document
    writer.add_all(document, memo.page_one, look.WIDTH)
    first_of_appendix = len(document.paragraphs)
    writer.add_all(document, memo.appendix, look.WIDTH)
    document.paragraphs[first_of_appendix].paragraph_format.page_break_before = True
    content = BytesIO()
    document.save(content)
    return content.getvalue()


class _Writer:
    """`within` is the document, or a cell of it."""

    def __init__(self, memo: Memo, size: float) -> None:
        self.document, self._size, self._charts = word_styles.empty_memo(memo, size), size, 0
        # Looking a style up by its name takes longer than all else about a cell.
        self._ids = {style.name: style.style_id for style in self.document.styles}

    def add_all(self, within: Any, blocks: Sequence[Block], width: float) -> None:
        for block in blocks:
            match block:
                case Text():
                    line = self._line(within, "", STYLES[block.kind])
                    if block.lead:
                        line.add_run(f"{block.lead} ").bold = True
                    line.add_run(printable(block.text))
                case Bars() | Lines():
                    self._chart(within, block, width)
                case Grid():
                    self._grid(within, block, width)
                case Tiles():
                    self._tiles(within, block, width)
                case Caveats():
                    self._line(within, "", SPACER)
                    cell = self._table(within, 1, [width], BOX_PADDING, BOX_PADDING)[0].cells[0]
                    _decorate(cell, fill=look.CAUTION)
                    self.add_all(cell, block.texts, width)
                case Signatures():
                    self._signatures(within, block, width)
                case SideBySide():
                    left = width * look.LEFT_SHARE
                    cells = self._table(within, 1, [left, width - left], 0, 0)[0].cells
                    self.add_all(cells[0], block.left, left - look.GUTTER)
                    self.add_all(cells[1], block.right, width - left)

    def _line(self, within: Any, text: str, style: str) -> Any:
        """A cell comes with an empty paragraph, and so does a table within one. That is used first."""
        last = None if within is self.document else within.paragraphs[-1]
        line = last if last is not None and not last._p.style else within.add_paragraph()
        line._p.style = self._ids[style]
        if text:
            line.add_run(printable(text))
        return line

    def _table(
        self, within: Any, rows: int, widths: Sequence[float], down: float, across: float
    ) -> list[Any]:
        table = within.add_table(rows, len(widths))
        table.autofit = False
        sides = {"top": down, "left": across, "bottom": down, "right": across}
        margins = (
            f'<w:{s} w:w="{round(20 * m * self._size)}" w:type="dxa"/>' for s, m in sides.items()
        )
        layout = table._tbl.tblPr.xpath("w:tblLayout")[0]
        layout.addnext(parse_xml(f"<w:tblCellMar {_W}>{''.join(margins)}</w:tblCellMar>"))
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        made = list(table.rows)
        for row in made:
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:cantSplit {_W}/>"))
            for cell, width in zip(row._tr.tc_lst, widths, strict=True):
                cell.width = Pt(width)
        if within is self.document:
            # Word joins two tables that touch.
            self._line(within, "", SPACER)
        return made

    def _grid(self, within: Any, grid: Grid, width: float) -> None:
        rows = self._table(
            within, len(grid.rows) + 1, column_widths(grid, self._size, width), 0, 0.35
        )
        rows[0]._tr.trPr.append(parse_xml(f"<w:tblHeader {_W}/>"))
        right = [not grid.is_words(at) for at in range(len(grid.header))]
        texts = [[(name, False) for name in grid.header]]
        texts += ([(cell.text, cell.bold) for cell in row] for row in grid.rows)
        kept = len(grid.rows) if len(grid.rows) < look.ROWS_KEPT else 3
        for number, (row, own) in enumerate(zip(rows, texts, strict=True)):
            for at, (cell, (text, bold)) in enumerate(zip(row.cells, own, strict=True)):
                _decorate(cell, "" if number else look.PANEL, look.RULE)
                line = self._line(cell, text, CELL if number else HEADER)
                if right[at]:
                    line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
                if grid.follows_figures(at):
                    line.paragraph_format.left_indent = Pt(look.AFTER_FIGURES * self._size)
                if number < kept and not at:
                    line.paragraph_format.keep_with_next = True
                if bold and text:
                    line.runs[0].bold = True

    def _tiles(self, within: Any, tiles: Tiles, width: float) -> None:
        count = len(tiles.tiles)
        cells = self._table(within, 1, [width / count] * count, BOX_PADDING, BOX_PADDING)[0].cells
        for cell, tile in zip(cells, tiles.tiles, strict=True):
            _decorate(cell, fill=look.PANEL)
            self._line(cell, tile.label, LABEL)
            figure = self._line(cell, tile.value, FIGURE).runs[0]
            figure.font.size = word_styles.in_half_points(self._size * look.tile_size(tile.value))
            self._line(cell, tile.note, LABEL)

    def _signatures(self, within: Any, signatures: Signatures, width: float) -> None:
        count, gap = len(signatures.names), 16
        above, below = self._table(
            within, 2, ([(width + gap) / count - gap, gap] * count)[:-1], 0.1, 0
        )
        above.height = Pt(2.4 * self._size)
        for at, name in enumerate(signatures.names):
            _decorate(above.cells[2 * at], rule=look.MUTED)
            self._line(below.cells[2 * at], name, LABEL)

    def _chart(self, within: Any, chart: Bars | Lines, width: float) -> None:
        """python-docx has no charts, so this adds the parts that python-pptx writes."""
        self._charts += 1
        number, package, (kind, data) = self._charts, self.document.part.package, chart_data(chart)
        space: Any = parse_chart(data.xml_bytes(kind))
        part = XmlPart(
            PackURI(f"/word/charts/chart{number}.xml"), CONTENT_TYPE.DML_CHART, space, package
        )
        sheet = PackURI(f"/word/embeddings/chart{number}.xlsx")
        figures = Part(sheet, CONTENT_TYPE.SML_SHEET, data.xlsx_blob, package)
        space.get_or_add_externalData().rId = part.relate_to(figures, RELATIONSHIP_TYPE.PACKAGE)
        native = Chart(space, None)
        style_chart(native, chart, self._size)
        native.font.name = look.FONT
        link = self.document.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
        name = quoteattr(chart.measure if isinstance(chart, Bars) else "Cumulative cost")
        drawing = (
            f"<w:drawing {nsdecls('w', 'wp', 'a', 'c', 'r')}><wp:inline>"
            f'<wp:extent cx="{Pt(width)}" cy="{Pt(height_of(chart, self._size, width))}"/>'
            f'<wp:docPr id="{number}" name={name} descr={name}/><a:graphic>'
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">'
            f'<c:chart r:id="{link}"/></a:graphicData></a:graphic></wp:inline></w:drawing>'
        )
        self._line(within, "", LABEL).add_run()._r.append(parse_xml(drawing))


def _decorate(cell: Any, fill: str = "", rule: str = "") -> None:
    own = cell._tc.get_or_add_tcPr()
    if rule:
        line = f'<w:bottom w:val="single" w:sz="4" w:color="{rule[1:]}"/>'
        own.append(parse_xml(f"<w:tcBorders {_W}>{line}</w:tcBorders>"))
    if fill:
        own.append(parse_xml(f'<w:shd {_W} w:val="clear" w:color="auto" w:fill="{fill[1:]}"/>'))
