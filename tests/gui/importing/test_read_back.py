import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tcogui.gui.importing.readback import ReadBackDialog
from tests.importers.readback.reviewer import (
    GO_LIVE,
    HORIZON,
    PRICE,
    RATE,
    overwrite_and_comment,
    overwrite_compute,
    reviewed,
)
from tests.support import case, to_the_cent


@pytest.fixture
def reads_back(user, tmp_path):
    path = reviewed(tmp_path / "r.xlsx", {HORIZON: 48, PRICE: 4.5, GO_LIVE: 9}, overwrite_compute)

    def run(act):
        user.will_choose_file(path)
        user.in_next_dialog(act, ReadBackDialog)
        user.presses("Ctrl+O")

    return run


def texts(table):
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(place) for place in range(table.columnCount())] for item in items]


def test_inputs_are_accepted_one_by_one_as_one_undoable_step(user, reads_back):
    def act(dialog):
        assert texts(dialog.inputs)[2][1:3] == ["Jul 2027", "Sep 2027"]
        assert texts(dialog.formulas)[0][:4] == ["move", "B7", "Compute", "5000000"]
        dialog.inputs.setCurrentItem(dialog.items[2])
        QTest.keyClick(dialog.inputs, Qt.Key.Key_Space)
        # 80 chips, 730 hours, 36 months, 50 cents.
        assert "“stay” rises by $1,051,200" in user.sees(dialog)
        user.clicks("Accept what is ticked", dialog)

    user.opens("migration")
    before = user.total("stay")
    reads_back(act)
    assert user.document.scenario == case("migration", {PRICE: 4.5})
    assert user.total("stay") == to_the_cent(before + 1_051_200)
    user.presses("Ctrl+Z")
    assert user.document.scenario == case("migration")


def test_edits_since_the_export_stay_unless_ticked_over(user, reads_back):
    user.opens("migration", {PRICE: 5, RATE: 0.1})
    reads_back(lambda dialog: user.clicks("Accept what is ticked", dialog))
    assert user.document.scenario == case("migration", {PRICE: 5, RATE: 0.1, GO_LIVE: 9})


def test_from_the_start_page_the_carried_scenario_opens_unsaved(user, reads_back):
    reads_back(lambda dialog: user.clicks("Open the scenario", dialog))
    assert user.document.scenario == case("migration", {PRICE: 4.5, GO_LIVE: 9})
    assert user.document.path is None and user.document.modified
    assert user.window.workspace.isVisible()


def test_unsaved_work_is_asked_about_before_the_carried_scenario_replaces_it(user, reads_back):
    def act(dialog):
        user.clicks("Use the workbook's own scenario instead", dialog)
        user.clicks("Open the scenario", dialog)

    user.opens("migration")
    user.document.edit({RATE: 0.1}, "Rate")
    user.answers = ["Cancel"]
    reads_back(act)
    assert user.document.scenario == case("migration", {RATE: 0.1})


def test_a_foreign_file_gets_a_message_and_changes_nothing(user, tmp_path):
    (path := tmp_path / "quote.xlsx").write_text("a,b")
    user.opens("migration")
    user.will_choose_file(path)
    user.answers = ["OK"]
    user.window.files.read_back()
    assert "not an Excel workbook" in user.messages[0]
    assert user.document.scenario == case("migration")


def test_comments_are_accepted_one_by_one(user, tmp_path):
    def act(dialog):
        assert [row[1] for row in texts(dialog.written)] == [
            "Do not sign until measured",
            "Treasury uses 9%",
        ]
        dialog.written.setCurrentItem(dialog.written_items[1])
        QTest.keyClick(dialog.written, Qt.Key.Key_Space)
        user.clicks("Accept what is ticked", dialog)

    user.opens("migration")
    user.will_choose_file(reviewed(tmp_path / "r.xlsx", edit=overwrite_and_comment))
    user.in_next_dialog(act, ReadBackDialog)
    user.presses("Ctrl+O")
    assert (
        user.document.scenario.record.comments == "“Do not sign until measured” (Ana, on Summary)"
    )
