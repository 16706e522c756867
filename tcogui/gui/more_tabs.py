"""Tabs of which a first decision needs only some. The rest wait in a menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from tcogui.gui.widgets import Tabs, button, caption


class TabsWithMore(Tabs):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.in_menu: dict[QWidget, QAction] = {}
        self.more = QMenu(self)
        opener = button("More views", lambda: None, "link", "chevron-down")
        opener.setMenu(self.more)
        opener.setStyleSheet("QPushButton::menu-indicator { image: none; width: 0; }")
        self.setCornerWidget(opener)
        self.currentChanged.connect(self._hide_the_rest)

    def add_to_menu(self, view: QWidget, title: str) -> None:
        """It has a tab only while it is on show."""
        self.setTabVisible(self.addTab(view, title), False)
        self.in_menu[view] = self.more.addAction(caption(title))
        self.in_menu[view].triggered.connect(partial(self.setCurrentWidget, view))

    def offer(self, view: QWidget, *, wanted: bool) -> None:
        self.in_menu[view].setVisible(wanted)
        if not wanted and view is self.currentWidget():
            self.setCurrentIndex(0)

    def _hide_the_rest(self) -> None:
        for view in self.in_menu:
            self.setTabVisible(self.indexOf(view), view is self.currentWidget())
