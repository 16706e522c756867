from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tcogui.gui.manual import Manual, anchor, manual_pages
from tcogui.gui.workspace import _MANUAL
from tcogui.text.search import InputIndex
from tests.support import case, to_the_cent

PRICE = "offers.tpu.on_demand"


def test_an_input_is_found_by_its_name(user):
    user.opens("migration")
    user.presses("Ctrl+F")
    QTest.keyClicks(user.window.focusWidget(), "move go live")
    QTest.keyClick(user.window.search, Qt.Key.Key_Return)
    assert user.window.focusWidget() is user.form.field("options.move.moves.chat.go_live").editor


def test_search_finds_unused_offers_and_words_of_the_help():
    index = InputIndex(case("migration", {"offers.spare": {"name": "Acme B200", "spot": 3}}))
    assert index.find("acme spot price", 5) == [
        ("offers.spare.spot", "Acme B200 › Spot price: $3.00 a chip-hour")
    ]
    assert index.find("cost of capital", 1)[0][0] == "finance.discount_rate"
    assert index.find("zebra", 5) == []


def test_f1_opens_the_manual_at_the_current_page(user):
    user.opens("migration")
    user.document.reveal.emit("options.move.gates")
    user.presses("F1")
    assert user.window.findChild(Manual).view.toPlainText().startswith("The decision record")


def test_every_page_has_its_place_in_the_manual():
    for page, heading in _MANUAL.values():
        headings = [
            anchor(line.lstrip("# "))
            for line in manual_pages()[page].splitlines()
            if line[:1] == "#"
        ]
        assert not heading or anchor(heading) in headings


def test_a_drag_of_a_slider_is_one_undoable_edit(user, qtbot):
    user.opens("migration", {f'ranges."{PRICE}"': {"low": 1, "high": 3}})
    panel = user.window.workspace.panel
    panel.tabs.setCurrentWidget(panel.sliders)
    first = panel.sliders.rows[0]
    qtbot.waitUntil(lambda: first.key == PRICE)
    first.slider.setSliderDown(True)
    for _ in range(5):
        QTest.keyClick(first.slider, Qt.Key.Key_Right)
    first.slider.setSliderDown(False)
    assert user.value(PRICE) == 2.5
    assert user.total("move") == to_the_cent(8_580_000 + 0.5 * 3040 * 730)
    assert user.document.undo_stack.count() == 1
    user.presses("Ctrl+Z")
    assert first.figure.text() == "$2.00 a chip-hour"


def test_the_search_leads_to_a_lease_that_is_not_one_yet(user):
    for name in ("idle", "buy"):
        user.opens(name)
        key = InputIndex(user.document.scenario).find("lease", 1)[0][0]
        assert user.field(key).hasFocus()
