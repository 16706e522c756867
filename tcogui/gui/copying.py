"""Putting tables and charts on the clipboard, for Excel and PowerPoint."""

import csv
import html
import io
import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import (
    QBuffer,
    QByteArray,
    QMimeData,
    QPoint,
    QRect,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QAction, QImage, QKeySequence, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer
from PySide6.QtWidgets import QApplication, QTableView, QTreeView, QWidget

from tcogui.gui.theme import LIGHT, in_light_colours

_AMOUNT = re.compile(r"[+−-]?(?:[A-Z]{0,2}[$€£¥₹]|[A-Z]{3}\s)?\d[\d.,\s]*%?")
_STROKE = re.compile(r'(stroke-(?:width|dasharray))="([\d.,]+)"')
_PICTURE_SCALE, _MARGIN = 2, 16


def as_text(text: str) -> str:
    """A spreadsheet would run a name such as =2+2."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def copy_rows(rows: Sequence[Sequence[str]]) -> None:
    """As tab-separated text, and as HTML, without which PowerPoint makes no table."""
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows)
    data = _clipboard_data()
    data.setText(text.getvalue())
    body = "".join(f"<tr>{''.join(map(_html_cell, cells))}</tr>" for cells in rows)
    data.setHtml(f'<meta charset="utf-8"><table>{body}</table>')
    QApplication.clipboard().setMimeData(data)


def _clipboard_data() -> QMimeData:
    """Made by Qt. The clipboard may outlive Python, and one made here would then crash the exit."""
    maker = QStringListModel([""])
    data = maker.mimeData([maker.index(0)])
    data.clear()
    return data


def _html_cell(text: str) -> str:
    # Excel starts a new row at a plain <br>.
    lines = html.escape(text).replace("\n", '<br style="mso-data-placement:same-cell">')
    return f'<td align="{"right" if _AMOUNT.fullmatch(text) else "left"}">{lines}</td>'


def make_copyable(view: QTableView | QTreeView) -> None:
    """Ctrl+C and the context menu copy the selected rows or, short of two, the whole table."""
    action = QAction("Copy table", view)
    action.setShortcut(QKeySequence.StandardKey.Copy)
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(partial(_copy_view, view))
    view.addAction(action)
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)


def _copy_view(view: QTableView | QTreeView, *_: object) -> None:
    model = view.model()
    chosen = sorted({index.row() for index in view.selectionModel().selectedIndexes()})
    columns = [at for at in range(model.columnCount()) if not view.isColumnHidden(at)]
    table = [[model.headerData(at, Qt.Orientation.Horizontal) for at in columns]]
    for line in chosen if len(chosen) > 1 else range(model.rowCount()):
        table.append([model.index(line, at).data() for at in columns])
    copy_rows([[_cell("" if each is None else str(each)) for each in cells] for cells in table])


def _cell(shown: str) -> str:
    if _AMOUNT.fullmatch(shown):
        return shown.replace("−", "-").removeprefix("+")
    return as_text(shown)


def _enlarged(scale: float, stroke: re.Match[str]) -> str:
    lengths = (str(float(length) * scale) for length in stroke[2].split(","))
    return f'{stroke[1]}="{",".join(lengths)}"'


def slide_picture(widget: QWidget) -> QImage:
    """Sharp, and on white whatever the theme. It goes by way of SVG, whose colours are text."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(widget.logicalDpiX())
    generator.setSize(widget.size())
    generator.setViewBox(widget.rect())
    with QPainter(generator) as painter:
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    drawing = in_light_colours(bytes(buffer.data().data()).decode())
    # The charts' pens are measured in pixels, and would not grow with the picture.
    drawing = _STROKE.sub(partial(_enlarged, _PICTURE_SCALE / widget.devicePixelRatio()), drawing)
    area = QRect(QPoint(_MARGIN, _MARGIN), widget.size() * _PICTURE_SCALE)
    picture = QImage(area.size() + QSize(_MARGIN, _MARGIN) * 2, QImage.Format.Format_RGB32)
    picture.fill(LIGHT.surface)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter, area)
    return picture
