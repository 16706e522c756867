"""Long lists get fields only for the rows on show, and messages move nothing under the mouse."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest

from tcogui.analysis.versions import snapshots
from tests.support import case


@pytest.mark.parametrize(
    ("collection", "row"),
    [
        ("options.move.gates", {"owner": "Ann"}),
        ("record.approvers", {"role": "CFO"}),
        ("tests", {"workload": "chat", "accelerator": "b200"}),
    ],
)
def test_any_of_a_thousand_rows_can_be_reached_and_changed(user, collection, row):
    user.opens("migration", {f"{collection}.r{n}": dict(row) for n in range(1000)})
    user.types(f"{collection}.r640.name", "Found")
    assert user.value(f"{collection}.r640.name") == "Found"
    shown = {field.key.split(".")[-2] for field in user.form.all_fields if ".r" in field.key[7:]}
    assert len(shown - {"rejections"}) <= 15
    user.clicks("Next", user.form)
    assert user.form.field(f"{collection}.r655.name")
    assert not user.form.field(f"{collection}.r640.name")


def test_a_row_added_to_a_long_list_comes_into_view(user):
    user.opens("migration", {f"record.approvers.r{n}": {"role": "CFO"} for n in range(30)})
    user.goes_to("Decision")
    user.clicks("Add an approver")
    assert "31 to 31 of 31" in user.sees()


def test_versions_are_worked_out_off_the_interface_thread(user, monkeypatch):
    threads, usual = [], snapshots.evaluate

    def watched(scenario):
        threads.append(threading.current_thread())
        return usual(scenario)

    monkeypatch.setattr(snapshots, "evaluate", watched)
    user.opens("rental", snapshots.saving_version(case("rental"), "First"))
    user.document.reveal.emit("versions")
    assert user.page.views["Versions"].versions.rows[0][3] == "stay"
    assert threads and threading.main_thread() not in threads


def point_at(user, widget):
    middle = widget.rect().center()
    QCursor.setPos(widget.mapToGlobal(middle))
    QTest.mouseMove(user.window.windowHandle(), widget.mapTo(user.window, middle))
    user.sees()


def top(user, widget):
    user.sees()
    return widget.mapTo(user.window, QPoint()).y()


@pytest.mark.parametrize("height", [500, 1400], ids=["scrolling", "with room to spare"])
@pytest.mark.parametrize("text", ["lots", ""], ids=["refused", "missing"])
@pytest.mark.parametrize("shown_before", [False, True], ids=["comes", "goes"])
def test_a_message_moves_nothing_under_the_mouse(user, height, text, shown_before):
    user.window.resize(1366, height)
    user.opens("migration")
    above = user.field("finance.horizon_months")
    user.sees()
    below = next(
        field
        for field in user.form.all_fields
        if field.isVisible() and top(user, field) > top(user, above)
    )

    def enter(typed):
        user.types_over(above.editor, typed)
        below.setFocus()

    if shown_before:
        enter(text)
    point_at(user, below.editor)
    before = top(user, below)
    for typed in ("36", text, "36") if shown_before else (text, "36", text):
        enter(typed)
        assert above.message.isVisible() == (typed != "36")
        assert top(user, below) == before
    point_at(user, user.window.workspace.navigation)
    assert user.form.widget().contentsMargins().isNull()
