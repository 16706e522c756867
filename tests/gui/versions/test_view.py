import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import tcogui
from tcogui.analysis.versions.snapshots import approving
from tcogui.gui.theme import LIGHT
from tcogui.gui.versions.view import VersionsView
from tests.gui.user import LEFT


@pytest.fixture
def view(user, qtbot):
    user.opens("rental", {"finance.discount_rate": 0, "workloads.work.chip_hours": 5840})
    view = VersionsView(user.document)
    qtbot.addWidget(view)
    view.resize(840, 560)
    view.show()
    return view


def compared(qtbot, view):
    qtbot.waitUntil(lambda: not view.job.running, timeout=60_000)


def select(view, row):
    spot = view.versions.visualItemRect(view.versions.topLevelItem(row)).center()
    QTest.mouseClick(view.versions.viewport(), LEFT, pos=spot)


def test_save_compare_restore_undo_and_remove(user, view, qtbot):
    user.types_over(view.name, "<b>Q1</b> & co")
    user.clicks("Save version", view)
    assert view.versions.rows[0][::4] == ["<b>Q1</b> & co", "$280,320"]
    user.document.edit({"offers.gpu.on_demand": 5}, "Dearer")
    assert not view.changes.rows
    compared(qtbot, view)
    assert [row[-1] for row in view.changes.rows] == ["+$70,080"]
    assert "from $280,320 to $350,400" in user.sees(view)
    select(view, 0)
    user.clicks("Restore", view)
    assert user.value("offers.gpu.on_demand") == 4
    compared(qtbot, view)
    assert "Nothing differs" in user.sees(view)
    user.document.undo_stack.undo()
    assert user.value("offers.gpu.on_demand") == 5
    user.clicks("Remove", view)
    assert user.value("versions") == {}


def test_an_approved_version_cannot_be_removed(user, view):
    user.document.edit(approving(user.document.results), "Approve")
    select(view, 0)
    assert view.restore.isEnabled() and not view.remove.isEnabled()


def test_comparing_with_a_file(user, view, tmp_path, qtbot):
    cheaper = tcogui.with_values(user.document.scenario, {"offers.gpu.on_demand": 3})
    tcogui.save(cheaper, tmp_path / "theirs.tco")
    user.will_choose_file(tmp_path / "missing.tco", tmp_path / "theirs.tco")
    user.answers.append("OK")
    user.picks(view.second, "Another file…")
    assert "does not exist" in user.messages[0]
    assert view.second.currentText() == "The current scenario"
    user.picks(view.second, "Another file…")
    compared(qtbot, view)
    assert [row[-1] for row in view.changes.rows] == ["−$70,080"]


def test_both_tables_and_the_chart_are_copied(user, view, qtbot):
    def copied(part):
        with qtbot.waitActive(view):
            view.activateWindow()
        part.setFocus()
        QTest.keySequence(part, QKeySequence.StandardKey.Copy)
        return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]

    user.types_over(view.name, "=Q1")
    user.clicks("Save version", view)
    user.document.edit({"offers.gpu.on_demand": 3}, "Cheaper")
    compared(qtbot, view)
    # 8 chips for 8,760 hours, at $4 and then at $1 less.
    assert [cells[::4] for cells in copied(view.versions)] == [
        ["Version", "NPV of cost"],
        ["'=Q1", "$280,320"],
    ]
    assert copied(view.changes)[1] == [
        "gpu › On-demand price",
        "$4.00 a chip-hour",
        "$3.00 a chip-hour",
        "-$70,080",
    ]
    copied(view.chart)
    picture = QApplication.clipboard().image()
    down = range(picture.height())
    assert LIGHT.good in {picture.pixelColor(picture.width() // 2, y).name().upper() for y in down}


def test_a_change_without_an_effect_draws_no_bridge(user, view, qtbot):
    user.clicks("Save version", view)
    user.document.edit({"title": "Another title"}, "Title")
    compared(qtbot, view)
    assert [row[-1] for row in view.changes.rows] == ["none"]
    assert not view.chart.isVisible()


def test_a_version_of_an_empty_scenario_recommends_nothing(user, view):
    user.window.files.new()
    user.clicks("Save version", view)
    assert view.versions.rows[0][3:] == ["No results", ""]


def test_in_a_low_window_the_bridge_keeps_a_line_for_each_row(user, view, qtbot):
    view.resize(840, 300)
    user.clicks("Save version", view)
    user.document.edit({"offers.gpu.on_demand": 3, "finance.horizon_months": 24}, "Edit")
    compared(qtbot, view)
    qtbot.wait(1)
    chart = view.chart
    assert chart.rect().contains(chart.canvas.geometry())
    assert chart.plot.area.height() >= 4 * chart.fontMetrics().height()
