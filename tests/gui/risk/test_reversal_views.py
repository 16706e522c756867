import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tcogui.gui.risk.what_ifs.view import WhatIfsView
from tcogui.gui.risk.winner.view import WinnerMapView
from tests.gui.user import LEFT
from tests.support import case, to_the_cent


@pytest.fixture
def shown(user, qtbot):
    def show(kind):
        user.opens("migration")
        view = kind(user.document)
        qtbot.addWidget(view)
        view.resize(1200, 540)
        with qtbot.waitActive(view):
            view.show()
            view.activateWindow()
        return settled(qtbot, view)

    return show


def settled(qtbot, view):
    qtbot.waitUntil(lambda: view.ready, timeout=20_000)
    QApplication.processEvents()
    return view


def searches(user, picker, words):
    """Types some words, and clicks the first match."""
    user.types_over(picker.editor, words)
    matches = picker.search.popup()
    assert matches.isVisible()
    first = matches.visualRect(matches.model().index(0, 0))
    QTest.mouseClick(matches.viewport(), LEFT, pos=first.center())


def clicks_row(view, name):
    grid = view.table.figures.table
    row = [heading.text for heading in grid.rows].index(name)
    place = view.table.visualRect(view.table.figures.index(row, 0))
    QTest.mouseClick(view.table.viewport(), LEFT, pos=place.center())
    return [grid.cell(row, column).text for column in range(len(grid.columns))]


def test_searching_for_two_inputs_maps_them(user, qtbot, shown):
    view = shown(WinnerMapView)
    searches(user, view.across, "gpu demand")
    user.picks(view.up, "On-demand price – tpu")
    chart = settled(qtbot, view).chart
    assert {label.toPlainText() for label in chart.labels} == {"Today", "stay", "move"}
    assert chart.spot_at(*(axis[0] for axis in chart.today.getData())).lines == [
        "gpu › On-demand price: $4.00 a chip-hour",
        "tpu › On-demand price: $2.00 a chip-hour",
        "",
        "move: $8.58M (wins)",
        "stay: $9.85M",
    ]
    user.clicks("Swap", view)
    assert "Across: tpu › On-demand price" in user.sees(settled(qtbot, view))
    assert "“stay” wins up to 17 months; “move” from 18" in user.sees(settled(qtbot, view.horizons))
    user.picks(view.up, "On-demand price – tpu")
    assert "Choose two different inputs." in user.sees(view)


def test_words_that_match_nothing_leave_the_choice_and_a_removed_input_is_replaced(
    user, qtbot, shown
):
    view = shown(WinnerMapView)
    searches(user, view.across, "people tpu")
    user.types_over(view.across.editor, "nonsense")
    QTest.keyClick(view.across.editor, Qt.Key.Key_Return)
    assert view.across.currentText() == "People – move › tpu"
    user.document.edit({"options.move.staff.tpu": None}, "Remove")
    assert not view.ready
    assert user.value(settled(qtbot, view).across.key) is not None


def test_a_ready_made_what_if_is_applied_and_undone_in_one_step(user, qtbot, shown):
    view = shown(WhatIfsView)
    assert clicks_row(view, "No credits")[0] == "Does not apply"
    assert "no option has credits" in view.details.toPlainText()
    cells = clicks_row(view, "Speed 25% lower")
    assert cells == ["Winner changes", "stay", "$331k", "$9.85M", "$10.2M"]
    assert "1,200 tokens a second a chip instead of 1,600" in view.details.toPlainText()
    user.clicks("Apply to the scenario", view)
    assert user.total("move") == to_the_cent(8_580_000 + (36 * 30 + 8 * 2) * 730 * 2)
    user.document.undo_stack.undo()
    assert user.document.scenario == case("migration")


def test_adding_editing_and_removing_ones_own(user, qtbot, shown):
    view = shown(WhatIfsView)

    def add(dialog):
        user.clicks("Save", dialog)
        assert "Give the what-if a name." in user.sees(dialog)
        user.types_over(dialog.name, "<b>Dear</b> & late")
        searches(user, dialog.changes[0].picker, "tpu demand")
        user.types_over(dialog.changes[0].editor, "-3")
        user.clicks("Save", dialog)
        assert "must be at least 0" in user.sees(dialog)
        user.types_over(dialog.changes[0].editor, "$3")
        user.clicks("Add an input", dialog)
        searches(user, dialog.changes[1].picker, "go-live")
        user.types_over(dialog.changes[1].editor, "Sep 2027")
        user.clicks("Save", dialog)

    def edit(dialog):
        user.types_over(dialog.name, "Dear")
        user.clicks("Remove this input", dialog, nth=1)
        user.clicks("Save", dialog)

    user.in_next_dialog(add)
    user.clicks("Add a what-if…", view)
    [added] = user.value("what_ifs").values()
    assert added.values == {"offers.tpu.on_demand": 3, "options.move.moves.chat.go_live": 9}
    assert settled(qtbot, view).selected.name == "<b>Dear</b> & late"
    user.in_next_dialog(edit)
    user.clicks("Edit…", view)
    cells = clicks_row(settled(qtbot, view), "Dear")
    assert cells == ["Winner changes", "stay", "$950k", "$9.85M", "$10.8M"]
    user.clicks("Remove", view)
    assert user.value("what_ifs") == {}
    user.document.undo_stack.undo()
    assert settled(qtbot, view).outcomes[-1].name == "Dear"


def test_enter_chooses_an_input_and_only_then_saves(user, shown):
    view = shown(WhatIfsView)

    def add(dialog):
        user.types_over(dialog.name, "Dear")
        change = dialog.changes[0]
        user.types_over(change.picker.editor, "tpu demand")
        QTest.keyClick(change.picker.search.popup(), Qt.Key.Key_Return)
        assert dialog.isVisible() and change.picker.key == "offers.tpu.on_demand"
        user.types_over(change.editor, "3")
        QTest.keyClick(change.editor, Qt.Key.Key_Return)

    user.in_next_dialog(add)
    user.clicks("Add a what-if…", view)
    assert [each.values for each in user.value("what_ifs").values()] == [
        {"offers.tpu.on_demand": 3}
    ]


def test_a_long_winner_is_copied_with_its_whole_name(user, qtbot, shown):
    view, name = shown(WhatIfsView), "Move all inference and fine-tuning to the second region"
    user.document.edit({"options.move.name": name}, "Rename")
    settled(qtbot, view).table.copy(everything=True)
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[2] == name
