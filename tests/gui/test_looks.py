"""What is on show can be read whole, and says what is so."""

import inspect
import pkgutil
from importlib import import_module

from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLabel,
    QPushButton,
    QStyle,
    QStyleOptionViewItem,
)

import tcogui.gui
from tcogui.gui.dialogs import message_box, try_edit
from tcogui.gui.document import Document
from tcogui.gui.files.examples import examples
from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.widgets import Dialog, label, restyle
from tcogui.guide.answers import Alternative, Answers
from tcogui.start.comparison import compare
from tests.gui import tour

LONG = "Move all inference and fine-tuning to the second region, R&D variant 1"


def test_the_tour_leaves_out_no_dialog(user, tmp_path):
    user.window.files.start_from(examples()[0])
    modules = pkgutil.walk_packages(tcogui.gui.__path__, "tcogui.gui.")
    kinds = {
        kind
        for module in modules
        for _, kind in inspect.getmembers(import_module(module.name), inspect.isclass)
        if issubclass(kind, QDialog) and kind.__module__ == module.name and kind is not Dialog
    }
    assert kinds == {type(dialog) for _, dialog in tour.dialogs(user.window, tmp_path)}


def test_a_message_shows_all_of_its_words_and_none_as_markup(qtbot):
    box = message_box(None, f"Recover your work on “{LONG}”?", "<b>R&D</b> " * 40, "OK")
    qtbot.addWidget(box)
    box.show()
    texts = [text for text in box.findChildren(QLabel) if text.text()]
    assert len(texts) == 2
    for text in texts:
        assert text.textFormat() == Qt.TextFormat.PlainText
        assert text.wordWrap() and text.heightForWidth(text.width()) <= text.height()


def test_a_long_windows_path_is_shown_to_its_end(qtbot):
    path = "C:" + "\\PlanningAndAnalysis" * 12
    box = message_box(None, "The file could not be written.", path, "OK")
    qtbot.addWidget(box)
    box.show()
    detail = box.findChild(QLabel, "qt_msgbox_informativelabel")
    assert detail.minimumSizeHint().width() <= detail.width()


def test_only_a_figure_in_the_pricing_table_offers_its_source(user):
    user.opens("migration")
    for field, offered in (("on_demand", True), ("name", False), ("spot", False)):
        user.clicks_cell("gpu", field)
        assert user.page.table.actions()[-1].isEnabled() == offered, field


def test_a_refused_edit_says_where(user):
    user.opens("migration", {"options.move.name": "Move to TPU"})
    user.answers = ["OK"]
    try_edit(user.window, user.document, {"options.move.migration.contingency": -1}, "Edit")
    assert "Move to TPU › Migration › Contingency: It is -100%" in user.messages[0]


def test_a_label_that_turns_into_an_error_is_padded_like_one(qtbot):
    born, turned = label("Missing", "error"), label("Missing")
    for each in (born, turned):
        qtbot.addWidget(each)
        each.show()
    restyle(turned, "role", "error")
    assert turned.sizeHint() == born.sizeHint()


def test_the_list_of_findings_has_room_for_every_line(user):
    user.opens("migration")
    for letters in range(65, 85):
        name = (LONG * 2)[:letters]
        changes = {"options.move.name": name, "options.move.purchases.new": {"name": "New servers"}}
        user.document.edit(changes, "Edit")
        user.window.findings.button.click()
        rows = user.window.findings.list
        for item in map(rows.item, range(rows.count())):
            shown = QStyleOptionViewItem()
            rows.initViewItemOption(shown)
            shown.rect = rows.visualItemRect(item) & rows.viewport().rect()
            rows.itemDelegate().initStyleOption(shown, rows.indexFromItem(item))
            area = rows.style().subElementRect(QStyle.SubElement.SE_ItemViewItemText, shown, rows)
            # Qt keeps 3 pixels free on each side of the text.
            room = QRect(0, 0, area.width() - 6, 1000)
            needed = rows.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
            assert needed.height() <= area.height(), name
        assert rows.verticalScrollBar().maximum() == 0
        rows.window().hide()


def test_a_drop_down_is_as_wide_as_its_long_names(user):
    user.opens("migration", {"options.move.name": LONG})
    box = user.field("baseline").editor
    box.showPopup()
    assert box.view().viewport().width() > box.fontMetrics().horizontalAdvance(LONG) > box.width()
    box.hidePopup()


def test_emptying_the_search_closes_its_list(user):
    user.opens("migration")
    QTest.keyClicks(user.window.search, "g")
    assert QApplication.activePopupWidget()
    QTest.keyClick(user.window.search, Qt.Key.Key_Backspace)
    assert not QApplication.activePopupWidget()


def test_only_the_first_five_figures_are_said_to_matter_most(user):
    guided = Document(
        compare(Answers(chips=64, alternatives=(Alternative(),))).scenario, user.window
    )
    dialog = ConfirmDialog(guided, user.window)
    dialog.show()
    assert "These matter most" in user.sees(dialog)
    confirm = next(b for b in dialog.findChildren(QPushButton) if b.text() == "Confirm")
    assert dialog.form.all_fields[0].editor.height() == confirm.height()
    user.clicks("Next five", dialog)
    assert "These come next" in user.sees(dialog)
    dialog.reject()
