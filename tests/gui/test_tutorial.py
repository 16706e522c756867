from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import tcogui
from tcogui.gui.guide.wizard import GuidedStart
from tcogui.gui.manual import Manual
from tests.gui import tutorial
from tests.gui.tour import settle


def test_the_tutorial_leads_to_the_pack_and_what_it_says_is_on_screen(user, tmp_path):
    seen = {}

    def look(name, widget):
        settle(user.window)
        seen[name] = user.sees(widget)

    tutorial.follow(user, tmp_path, look)
    questions = [line for line in seen["tutorial-find-out"].splitlines() if line.endswith("?")]
    assert all(question.startswith("How fast") for question in questions[:2])
    assert "The winner changes" in seen["tutorial-what-if"]
    assert "“Growth stops”" in seen["tutorial-what-if"]
    assert "NordCompute cut its price by 8%" in seen["tutorial-rounds"]
    assert "Other inputs" not in seen["tutorial-rounds"]
    assert all((tmp_path / name).stat().st_size for name in tutorial.PACK.values())
    saved = tcogui.load(tmp_path / "plan.tco")
    assert (saved.finance.start, len(saved.options)) == ("2027-01", 5)
    assert [len(each.bids) for each in saved.sourcing.rounds.values()] == [5, 1]


def test_the_tutorial_can_be_read_while_the_guided_start_is_open(user):
    user.clicks("Ten-minute tutorial")
    manual = user.window.findChild(Manual)
    assert manual.page == "tutorial"

    def turn_the_page(_):
        pages = manual.contents
        first = pages.viewport().mapTo(manual, pages.visualItemRect(pages.item(0)).center())
        # Through the window, where a modal dialog would stop it.
        QTest.mouseClick(manual.windowHandle(), Qt.MouseButton.LeftButton, pos=first)

    user.in_next_dialog(turn_the_page, GuidedStart)
    user.clicks("Guided start")
    assert manual.page == "contents"
