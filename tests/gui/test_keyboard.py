"""Every page and dialog, for someone without a mouse, and for someone scrolling past."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QSlider,
    QSpinBox,
    QTabBar,
    QTableView,
    QTreeView,
    QWidget,
)

from tcogui.gui.charts.chart import Chart
from tcogui.gui.files.examples import examples
from tcogui.gui.forms.details import DetailsDialog
from tcogui.gui.prices.table import PriceTable
from tests.gui import tour

NO_KEYS = Qt.KeyboardModifier.NoModifier


def tab_stops(top):
    return [
        widget
        for widget in top.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.window() is top
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.focusProxy() is None
    ]


def unnamed(top):
    for widget in tab_stops(top):
        # On Linux, Qt gives a combo box's value as its name.
        spoken = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
        if not (widget.accessibleName() or (spoken and not isinstance(widget, QComboBox))):
            yield widget, "has no name"


def out_of_reach(top):
    stops, reached = tab_stops(top), set()
    if stops:
        stops[0].setFocus()
    # Tab also stops at each link in a text.
    for _ in range(len(stops) + 60):
        focused = top.focusWidget()
        reached.add(focused)
        if reached >= set(stops):
            break
        leave = Qt.Key.Key_Escape if isinstance(focused, PriceTable) else Qt.Key.Key_Tab
        QTest.keyClick(focused, leave)
    for widget in stops:
        # The arrow keys move within a group.
        grouped = isinstance(widget, QAbstractButton) and (widget.group() or widget.autoExclusive())
        if widget not in reached and not grouped:
            yield widget, "is not reached with Tab"


def moved_by_the_wheel(top):
    for widget in top.findChildren(QWidget):
        if widget.isVisible() and isinstance(widget, QComboBox | QSpinBox | QSlider | QTabBar):
            read = getattr(widget, "value", None) or widget.currentIndex
            before, at = read(), QPointF(widget.rect().center())
            for turn in (-120, 120):
                wheel = QWheelEvent(
                    at, at, QPoint(), QPoint(0, turn), Qt.MouseButton.NoButton, NO_KEYS,
                    Qt.ScrollPhase.NoScrollPhase, False,
                )  # fmt: skip
                QApplication.sendEvent(widget, wheel)
                if read() != before:
                    yield widget, "follows the wheel"


def not_copied(top):
    for widget in top.findChildren(QWidget):
        if widget.isVisible() and isinstance(widget, QTableView | QTreeView | Chart):
            chart = isinstance(widget, Chart)
            if not chart and not widget.model().rowCount():
                continue
            if not chart:
                widget.selectAll()
            QApplication.clipboard().clear()
            widget.setFocus()
            QTest.keyClick(widget, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
            data = QApplication.clipboard().mimeData()
            if not data or not (data.hasImage() if chart else data.text() and "<td" in data.html()):
                yield widget, "is not copied"


def test_every_page_and_dialog_has_names_tab_stops_copies_and_ignores_the_wheel(user, tmp_path):
    user.window.files.start_from(examples()[0])
    faults, seen = {}, []
    for visits in (tour.pages(user.window), tour.dialogs(user.window, tmp_path)):
        for name, top in visits:
            top.activateWindow()
            tour.settle(top)
            seen.append(name)
            for check in (unnamed, out_of_reach, moved_by_the_wheel, not_copied):
                for widget, fault in check(top):
                    owner = type(widget.parentWidget()).__name__
                    faults.setdefault(f"{type(widget).__name__} in {owner} {fault}", []).append(
                        name
                    )
    QApplication.clipboard().clear()
    assert {"Risk Best deal", "Decision Versions", "ImportDialog"} <= set(seen)
    assert not faults, "\n".join(f"{fault}: {set(names)}" for fault, names in faults.items())


def test_tab_goes_from_the_list_of_pages_through_a_rebuilt_form_to_the_answer(user):
    user.opens("migration")
    user.goes_to("In place")
    user.clicks("Add a contract")
    workspace, parts = user.window.workspace, []
    workspace.navigation.setFocus()
    while not parts or parts[-1] is user.page:
        user.presses("Tab")
        focused = user.window.focusWidget()
        parts.append(
            next((p for p in (user.page, workspace.panel) if p.isAncestorOf(focused)), None)
        )
    assert parts == [*[user.page] * (len(parts) - 1), workspace.panel]
    assert len(parts) > len([field for field in user.form.all_fields if field.isVisible()])


def test_escape_closes_every_dialog_and_changes_nothing(user, tmp_path):
    user.window.files.start_from(examples()[0])
    for name, dialog in tour.dialogs(user.window, tmp_path):
        dialog.show()
        QTest.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Escape)
        assert not dialog.isVisible(), name
    assert user.document.scenario == examples()[0]


@pytest.mark.parametrize("keys", ["Alt+Return", "Alt+Enter"])
def test_a_fields_source_and_range_open_from_the_keyboard(user, keys):
    user.opens("migration")
    user.field("finance.discount_rate").editor.setFocus()
    results = []

    def act(dialog):
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        results.append(dialog.result())

    user.in_next_dialog(act, DetailsDialog)
    user.presses(keys)
    assert results == [QDialog.DialogCode.Accepted]
