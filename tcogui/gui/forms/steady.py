"""Keeps what is under the mouse in its place while a message above it comes or goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget


def lay_out_now() -> None:
    # Each level of nesting passes its new size up by one more event.
    for _ in range(8):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class Steady(QObject):
    """It scrolls by as much as things moved. Room that this needs stays until the mouse leaves."""

    def __init__(self, area: QScrollArea, whole: Callable[[QWidget], QWidget | None]) -> None:
        """`whole` gives the field that a widget is a part of."""
        super().__init__(area)
        self._area, self._whole, self._holding = area, whole, False

    @contextmanager
    def __call__(self) -> Iterator[None]:
        page = self._area.widget()
        held = None if self._holding else self._under_mouse()
        if page is None or held is None:
            yield
            return
        before, self._holding = _top(held), True
        try:
            yield
        finally:
            self._holding = False
        if page is self._area.widget() and held.isVisible():
            lay_out_now()
            if moved := _top(held) - before:
                self._scroll(page, min(moved, self._room_above_focus(page, moved)))

    def relax(self) -> None:
        if page := self._area.widget():
            page.setContentsMargins(0, 0, 0, 0)

    def _under_mouse(self) -> QWidget | None:
        page = self._area.widget()
        if page is None or not page.underMouse():
            return None
        part = page.childAt(page.mapFromGlobal(QCursor.pos()))
        return part and (self._whole(part) or part)

    def _room_above_focus(self, page: QWidget, otherwise: int) -> int:
        """Someone who types while the mouse rests elsewhere must still see their field."""
        focused = QApplication.focusWidget()
        if focused is None or not page.isAncestorOf(focused):
            return otherwise
        room = _top(focused) - _top(self._area)
        return room if room >= 0 else otherwise

    def _scroll(self, page: QWidget, by: int) -> None:
        bar = self._area.verticalScrollBar()
        wanted = bar.value() - page.contentsMargins().top() + by
        needed = (
            page.heightForWidth(page.width())
            if page.hasHeightForWidth()
            else page.sizeHint().height()
        )
        needed -= page.contentsMargins().top() + page.contentsMargins().bottom()
        below = wanted + self._area.viewport().height() - needed if wanted > 0 else 0
        page.setContentsMargins(0, max(0, -wanted), 0, max(0, below))
        lay_out_now()
        bar.setValue(wanted)


def _top(widget: QWidget) -> int:
    return widget.mapTo(widget.window(), QPoint()).y()
