"""Tab follows the layout. Qt's own order is that of creation, which a rebuilt form upsets."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLayout, QWidget

_CHANGES_TABS = Qt.KeyboardModifier.ControlModifier


class _BeforeTab(QObject):
    def follow(self, left: QWidget | None, focused: QWidget | None) -> None:
        if left is not None:
            left.removeEventFilter(self)
        if focused is not None:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            and isinstance(watched, QWidget)
        ):
            stops = list(_stops(watched.window()))
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)
            if event.key() == Qt.Key.Key_Backtab:
                stops.reverse()
            # Past the end lie the containers, which would hand the focus back into themselves.
            if stops and watched is stops[-1] and not event.modifiers() & _CHANGES_TABS:
                stops[0].setFocus(Qt.FocusReason.TabFocusReason)
                return True
        return False


@cache
def keep_tab_order() -> QObject:
    """From now on, in every window."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    keeper = _BeforeTab(application)
    application.focusChanged.connect(keeper.follow)
    return keeper


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    if isinstance(widget, QAbstractItemView):
        return
    children = [
        child
        for child in widget.children()
        if isinstance(child, QWidget)
        and child.isVisible()
        and child.isEnabled()
        and not child.isWindow()
    ]
    layout = widget.layout()
    for child in sorted(children, key=lambda c: (_place_in(layout, c), c.y(), c.x())):
        yield from _stops(child)


def _place_in(layout: QLayout | None, widget: QWidget) -> list[int]:
    """Its index in each layout on the way down to it, or nothing if it is in none."""
    if layout is None:
        return []
    if (at := layout.indexOf(widget)) >= 0:
        return [at]
    for inner in layout.children():
        if isinstance(inner, QLayout) and (place := _place_in(inner, widget)):
            return [layout.indexOf(inner), *place]
    return []
