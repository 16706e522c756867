"""Blocks as a Qt text document, which wraps them, finds fonts for any script, and breaks pages."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)

from tcogui.export.memo.charts import draw_bars, draw_lines
from tcogui.export.paper import look
from tcogui.export.paper.look import MUTED, SMALL, TYPES, Type, tile_size
from tcogui.export.paper.room import BOX_PADDING, CELL_PADDING, column_widths, height_of
from tcogui.report.brief.blocks import (
    Bars,
    Block,
    Caveats,
    Grid,
    Kind,
    Lines,
    SideBySide,
    Signatures,
    Text,
    Tiles,
    printable,
)

# The document's units in a point. Qt sizes type in whole units.
DOTS = 8
_PAGE = look.HEIGHT * DOTS
_SOLID = QTextFrameFormat.BorderStyle.BorderStyle_Solid


def font_of(size: float, *, bold: bool = False) -> QFont:
    font = QFont([look.FONT, "Liberation Sans", "Helvetica"])
    font.setPixelSize(round(size * DOTS))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Ligatures would hide words from a search.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


class Flow:
    """Text goes in through a cursor and never as markup, so that a user's words stay words."""

    def __init__(self, blocks: Sequence[Block], size: float) -> None:
        self._size, self._document = size, QTextDocument()
        self._charts: list[tuple[QTextBlock, Bars | Lines, float]] = []
        self._after_tables: set[int] = set()
        document = self._document
        document.setUndoRedoEnabled(False)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setIndentWidth(1.3 * size * DOTS)
        document.setDefaultFont(font_of(size))
        cursor = QTextCursor(document)
        ends = [self._add(cursor, block, look.WIDTH) for block in blocks]
        document.setPageSize(QSizeF(look.WIDTH * DOTS, _PAGE))
        self._lay_out()
        self._keep_together(blocks, ends)

    def draw(self, painter: QPainter, page: int) -> None:
        area = QRectF(0, page * _PAGE, look.WIDTH * DOTS, _PAGE)
        painter.save()
        painter.translate(0, -area.top())
        self._document.drawContents(painter, area)
        painter.setFont(font_of(self._size * SMALL))
        for place, chart, width in self._charts:
            top, height = self._line_tops(place)[0], height_of(chart, self._size, width) * DOTS
            # A line that is made taller has the extra room above it.
            room = QRectF(0, top + self._size * DOTS - height, width * DOTS, height)
            if not area.contains(room.center()):
                continue
            if isinstance(chart, Bars):
                draw_bars(painter, room, chart)
            else:
                draw_lines(painter, room, chart)
        painter.restore()

    def _lay_out(self) -> None:
        """All of it. After a change, Qt would leave some later tables where they were."""
        self._document.markContentsDirty(0, self._document.characterCount())
        self.pages = self._document.pageCount()

    def _line_tops(self, block: QTextBlock) -> list[float]:
        top, lines = self._document.documentLayout().blockBoundingRect(block).top(), block.layout()
        # The empty block after a table has no line.
        return [top + lines.lineAt(at).y() for at in range(lines.lineCount())] or [top]

    def _keep_together(self, blocks: Sequence[Block], ends: list[tuple[int, int]]) -> None:
        """Qt has no rule that keeps a paragraph or a short table whole, or a heading with them."""
        leads = [isinstance(b, Text) and b.kind in (Kind.HEADING, Kind.CAPTION) for b in blocks]
        starts = [at for at in range(len(blocks)) if not (at and leads[at - 1])]
        for start, after in pairwise([*starts, len(blocks)]):
            first, last = map(self._document.findBlock, (ends[start][0], ends[after - 1][1]))
            # A point down, as rounding can put a page's first line just above the page.
            top, bottom = self._line_tops(first)[0] + DOTS, self._line_tops(last)[-1] + DOTS
            if top // _PAGE < bottom // _PAGE:
                cursor, rule = QTextCursor(first), QTextBlockFormat()
                rule.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                if table := cursor.currentTable():
                    whole = table.format()
                    whole.setPageBreakPolicy(rule.pageBreakPolicy())
                    table.setFormat(whole)
                else:
                    cursor.mergeBlockFormat(rule)
                self._lay_out()

    def _add(self, cursor: QTextCursor, block: Block, width: float) -> tuple[int, int]:
        """Returns where it starts, and how far it should stay on one page."""
        match block:
            case Text():
                self._text(cursor, block)
                return cursor.position(), cursor.position()
            case Bars() | Lines():
                # An empty line of the chart's height, to draw over.
                self._paragraph(cursor, "\u00a0", Type(below=0.4))
                room = cursor.blockFormat()
                room.setLineHeight(
                    height_of(block, self._size, width) * DOTS,
                    QTextBlockFormat.LineHeightTypes.MinimumHeight.value,
                )
                cursor.setBlockFormat(room)
                self._charts.append((cursor.block(), block, width))
                return cursor.position(), cursor.position()
            case Grid():
                table = self._grid(cursor, block, width)
            case Tiles():
                table = self._tiles(cursor, block, width)
            case Caveats():
                table = self._table(cursor, 1, [width], above=0.5)
                inside = self._cell(table, 0, 0, BOX_PADDING, BOX_PADDING, fill=look.CAUTION)
                for text in block.texts:
                    self._text(inside, text)
            case Signatures():
                table = self._signatures(cursor, block, width)
            case SideBySide():
                left = width * look.LEFT_SHARE
                table = self._table(cursor, 1, [left, width - left], above=0.5)
                for at, (side, room_across) in enumerate(
                    ((block.left, left - look.GUTTER), (block.right, width - left))
                ):
                    inside = table.cellAt(0, at).firstCursorPosition()
                    for part in side:
                        self._add(inside, part, room_across)
        cursor.setPosition(table.lastPosition() + 1)
        self._after_tables.add(cursor.position())
        cursor.setBlockFormat(QTextBlockFormat())
        cursor.mergeBlockCharFormat(self._letters(Type(0.1)))
        kept = table.cellAt(table.rows() - 1 if table.rows() <= look.ROWS_KEPT else 3, 0)
        return table.firstPosition(), kept.lastPosition()

    def _letters(self, style: Type) -> QTextCharFormat:
        letters = QTextCharFormat()
        letters.setFont(font_of(self._size * style.size, bold=style.bold))
        letters.setForeground(QColor(style.colour))
        return letters

    def _paragraph(
        self, cursor: QTextCursor, text: str, style: Type, *, right: bool = False
    ) -> None:
        form = QTextBlockFormat()
        form.setTopMargin(style.above * self._size * DOTS)
        form.setBottomMargin(style.below * self._size * DOTS)
        form.setAlignment(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
        form.setLineHeight(106, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        # Qt gives no space above to the block that follows a table.
        if cursor.block().text() or (style.above > 0.5 and cursor.position() in self._after_tables):
            cursor.insertBlock(form)
        else:
            cursor.setBlockFormat(form)
        cursor.mergeBlockCharFormat(self._letters(style))
        cursor.insertText(_on_lines(text), self._letters(style))

    def _text(self, cursor: QTextCursor, text: Text) -> None:
        style = TYPES[text.kind]
        if text.lead:
            self._paragraph(cursor, f"{text.lead} ", Type(bold=True))
            cursor.insertText(_on_lines(text.text), self._letters(style))
        else:
            self._paragraph(cursor, text.text, style)
        if text.kind is Kind.BULLET:
            cursor.createList(QTextListFormat.Style.ListDisc)

    def _table(
        self,
        cursor: QTextCursor,
        rows: int,
        widths: Sequence[float],
        above: float,
        headers: int = 0,
    ) -> QTextTable:
        form = QTextTableFormat()
        form.setBorder(0)
        form.setBorderCollapse(False)
        form.setCellSpacing(0)
        form.setCellPadding(0)
        form.setTopMargin(above * self._size * DOTS)
        form.setBottomMargin(0.3 * self._size * DOTS)
        form.setHeaderRowCount(headers)
        fixed = QTextLength.Type.FixedLength
        form.setColumnWidthConstraints([QTextLength(fixed, width * DOTS) for width in widths])
        return cursor.insertTable(rows, len(widths), form)

    def _cell(
        self,
        table: QTextTable,
        row: int,
        column: int,
        down: float,
        across: float,
        fill: str = "",
        rule: str = "",
    ) -> QTextCursor:
        cell, form = table.cellAt(row, column), QTextTableCellFormat()
        form.setPadding(down * self._size * DOTS)
        form.setLeftPadding(across * self._size * DOTS)
        form.setRightPadding(across * self._size * DOTS)
        if fill:
            form.setBackground(QColor(fill))
        if rule:
            form.setBottomBorder(DOTS / 2)
            form.setBottomBorderStyle(_SOLID)
            form.setBottomBorderBrush(QColor(rule))
        cell.setFormat(form)
        return cell.firstCursorPosition()

    def _grid(self, cursor: QTextCursor, grid: Grid, width: float) -> QTextTable:
        widths = column_widths(grid, self._size, width)
        table = self._table(cursor, len(grid.rows) + 1, widths, above=0.2, headers=1)
        for at, name in enumerate(grid.header):
            right = not grid.is_words(at)
            across = 0.35 + look.AFTER_FIGURES * grid.follows_figures(at)
            inside = self._cell(table, 0, at, CELL_PADDING, across, look.PANEL, look.RULE)
            self._paragraph(inside, name, Type(SMALL, True, MUTED, below=0), right=right)
            for row, cells in enumerate(grid.rows, 1):
                inside = self._cell(table, row, at, CELL_PADDING, across, rule=look.RULE)
                self._paragraph(
                    inside, cells[at].text, Type(SMALL, cells[at].bold, below=0), right=right
                )
        return table

    def _spaced(
        self, cursor: QTextCursor, rows: int, count: int, width: float, gap: float
    ) -> QTextTable:
        """With an empty column between each two."""
        widths = [(width + gap) / count - gap, gap] * count
        return self._table(cursor, rows, widths[:-1], above=0.4)

    def _tiles(self, cursor: QTextCursor, tiles: Tiles, width: float) -> QTextTable:
        table = self._spaced(cursor, 1, len(tiles.tiles), width, 5)
        for at, tile in enumerate(tiles.tiles):
            inside = self._cell(table, 0, 2 * at, BOX_PADDING, BOX_PADDING, look.PANEL)
            self._paragraph(inside, tile.label, Type(SMALL, colour=MUTED, below=0))
            self._paragraph(inside, tile.value, Type(tile_size(tile.value), bold=True, below=0))
            self._paragraph(inside, tile.note, Type(SMALL, colour=MUTED, below=0))
        return table

    def _signatures(self, cursor: QTextCursor, signatures: Signatures, width: float) -> QTextTable:
        table = self._spaced(cursor, 2, len(signatures.names), width, 16)
        for at, name in enumerate(signatures.names):
            self._cell(table, 0, 2 * at, 0.7, 0, rule=MUTED)
            inside = self._cell(table, 1, 2 * at, CELL_PADDING, 0)
            self._paragraph(inside, name, Type(SMALL, colour=MUTED, below=0))
        return table


def _on_lines(text: str) -> str:
    """Line breaks that do not start a paragraph, and none of Qt's own marks for frames."""
    return printable(text).translate({10: "\u2028", 0x2029: "\u2028", 0xFDD0: " ", 0xFDD1: " "})
