"""The memo as a PDF."""

import sys
from functools import cache

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QFontDatabase, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from tcogui.common.errors import InputError
from tcogui.export.memo.charts import write
from tcogui.export.memo.flow import DOTS, Flow, font_of
from tcogui.export.paper import look
from tcogui.report.brief.blocks import Memo, printable
from tcogui.version import VERSION


def as_pdf(memo: Memo) -> bytes:
    if QApplication.instance() is None:
        _application()
    if not QFontDatabase.families():
        raise InputError("The memo needs a font, and none is installed. Install one.")
    flows = (_page_one(memo), Flow(memo.appendix, look.APPENDIX_SIZE))
    pages = [(flow, page) for flow in flows for page in range(flow.pages)]
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72 * DOTS)
    writer.setTitle(printable(memo.title))
    writer.setCreator(f"tcogui {VERSION}")
    with QPainter(writer) as painter:
        painter.translate(look.MARGIN * DOTS, look.TOP * DOTS)
        painter.setFont(font_of(7.5))
        foot = (look.HEIGHT + 16) * DOTS
        for number, (flow, page) in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            flow.draw(painter, page)
            write(painter, memo.footer, 0, foot, 0, look.MUTED)
            write(painter, f"Page {number} of {len(pages)}", look.WIDTH * DOTS, foot, 1, look.MUTED)
    return bytes(content.data().data())


def _page_one(memo: Memo) -> Flow:
    """What does not fit in the smallest type runs on, and is never cut."""
    for size in look.PAGE_ONE_SIZES:
        if (flow := Flow(memo.page_one, size)).pages == 1:
            break
    return flow


@cache
def _application() -> QApplication:
    """Fonts need one. Windows needs no display for its own platform, and has no fonts offscreen."""
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QApplication(["tcogui", *platform])
