import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tcogui.gui.risk.best_deal import BestDealView
from tests.small import contract, small

TERM = "options.stay.contracts.term"


@pytest.fixture
def view(user, qtbot):
    user.document.open(small({TERM: contract(chips=40, name="<b>Term</b>")}))
    view = BestDealView(user.document)
    qtbot.addWidget(view)
    view.resize(1200, 540)
    view.show()
    qtbot.waitUntil(lambda: view.ready)
    return view


def test_the_proposal_is_shown_and_applied_as_one_edit(user, view, qtbot):
    before = user.document.scenario
    # 40 more chips at $3 in place of $4, for 24 months of 730 hours.
    assert "lowers the NPV of cost by $700,800" in user.sees(view)
    assert "<b>Term</b>: 80 chips for 24 months from Jan 2027" in user.sees(view)
    assert view.chart.today.getData()[0] == [40 * 730 * 24 * 3]
    assert view.chart.spot_at(4_204_800, 4_204_800).lines[:2] == [
        "Proposal",
        "Committed: $4,204,800",
    ]
    user.clicks("Apply this proposal", view)
    assert user.value(f"{TERM}.chips") == 80 and not view.ready
    qtbot.waitUntil(lambda: view.ready)
    assert "Nothing cheaper" in user.sees(view) and not view.apply.isEnabled()
    user.document.undo_stack.undo()
    assert user.document.scenario == before


def test_it_says_what_it_needs(user, view):
    assert not view.freedoms["go_live"].isEnabled()
    user.picks(view.goal, "Cost in a bad case")
    assert "No input has a range" in user.sees(view)
    user.picks(view.option, "move")
    assert "no contracts or purchases" in user.sees(view)


def test_a_ladder_is_proposed_for_an_option_without_contracts(user, view, qtbot):
    user.picks(view.option, "move")
    QTest.keyClick(view.freedoms["ladder"], Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: view.ready)
    assert "Add a contract on tpu: 104 chips for 12 months from Jul 2027" in user.sees(view)


def test_another_scenario_starts_on_its_recommended_option(user, view):
    user.picks(view.option, "move")
    user.document.open(small({TERM: contract(chips=80, rate=1)}))
    assert view.option.currentText() == "stay"
