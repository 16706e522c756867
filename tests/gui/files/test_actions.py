import errno
import os
import shutil
import threading
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import tcogui
from tcogui.common import disk
from tcogui.export.workbook import write as workbook
from tcogui.gui.files import presence
from tcogui.gui.files.recovery import RecoveryCopy
from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.waiting import WaitDialog
from tcogui.model import results
from tcogui.scenario import files
from tests.support import case


@pytest.fixture
def shared(tmp_path):
    (tmp_path / "drive").mkdir()
    files.save(case("rental"), path := tmp_path / "drive" / "plan.tco")
    return path


@pytest.fixture
def edited(user, shared, tmp_path):
    user.window.files.open(shared)
    user.types("title", "Mine")
    user.will_choose_file(tmp_path / "other.tco")


@pytest.fixture
def colleague(shared, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(presence, "_me", lambda: "ann on FINANCE-7")
        presence.announce(shared, RecoveryCopy(tmp_path / "ann"))
    return next(shared.parent.glob("*.open"))


@pytest.mark.parametrize(
    ("answer", "in_file", "in_window"),
    [
        ("Cancel", "Theirs", "Mine"),
        ("Save elsewhere…", "Theirs", "Mine"),
        ("Overwrite", "Mine", "Mine"),
        ("Reload", "Theirs", "Theirs"),
    ],
)
def test_a_changed_file_is_noticed(user, shared, edited, tmp_path, answer, in_file, in_window):
    files.save(case("rental", {"title": "Theirs"}), shared)
    user.answers = [answer]
    user.presses("Ctrl+S")
    assert (tcogui.load(shared).title, user.value("title")) == (in_file, in_window)
    assert (tmp_path / "other.tco").exists() == (answer == "Save elsewhere…")
    if answer == "Reload":
        user.window.commands["Undo"].trigger()
    if answer != "Cancel":
        assert user.window.files.save()
        assert tcogui.load(user.document.path).title == "Mine"


def test_a_file_open_on_another_computer_is_noticed(user, autosave, shared, colleague):
    user.answers = ["Open anyway", "Cancel", "Overwrite"]
    user.window.files.open(shared)
    assert [user.window.files.save() for _ in range(3)] == [False, True, True]
    assert all("ann on FINANCE-7" in message for message in user.messages)


def test_a_second_window_is_noticed_only_while_it_runs(user, autosave, shared, data_folder):
    other = RecoveryCopy(data_folder / "recovery")
    assert other.claim()
    presence.announce(shared, other)
    user.answers = ["Cancel"]
    user.window.files.open(shared)
    assert "you, in another window" in user.messages[0] and user.document.path is None
    other.release()
    user.window.files.open(shared)
    assert user.document.path == shared


def test_a_stale_marker_blocks_nobody_and_none_is_left(user, autosave, shared, colleague, qtbot):
    os.utime(colleague, (0, 0))
    user.window.files.open(shared)
    assert user.document.path == shared and not colleague.exists()
    qtbot.waitUntil(lambda: any(shared.parent.glob("*.open")))
    autosave.stop(discard=True)
    assert list(shared.parent.iterdir()) == [shared]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.EACCES, "folder is read-only"),
        (errno.EROFS, "folder is read-only"),
        (errno.ESTALE, "drive is no longer connected"),
        (None, "that the drive is connected"),
    ],
)
def test_a_bad_folder_gets_a_way_on(user, shared, edited, tmp_path, monkeypatch, code, words):
    usual = Path.open

    def refuse(path, mode="r", *rest, **named):
        if path.parent == shared.parent and "x" in mode:
            raise OSError(code, os.strerror(code), str(path))
        return usual(path, mode, *rest, **named)

    if code:
        monkeypatch.setattr(Path, "open", refuse)
    else:
        shutil.rmtree(shared.parent)
    user.answers = ["Try again", "Save elsewhere…"]
    user.presses("Ctrl+S")
    assert words in user.messages[0]
    assert tcogui.load(tmp_path / "other.tco").title == "Mine"


@pytest.mark.parametrize("sign", ["~$out.xlsx", ".~lock.out.xlsx#", "a lock, as on Windows"])
def test_a_workbook_open_in_excel_is_left_alone(user, tmp_path, monkeypatch, sign):
    (held := tmp_path / "out.xlsx").write_text("old")
    (tmp_path / sign).touch()
    usual = Path.replace

    def replace(path, target):
        if target == held and "Windows" in sign:
            raise PermissionError(errno.EACCES, "denied", str(path), None, str(target))
        return usual(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    user.opens("rental")
    user.will_choose_file(held, tmp_path / "new.xlsx")
    user.answers = ["Save elsewhere…"]
    user.presses("Ctrl+E")
    assert "Excel" in user.messages[0] and held.read_text() == "old"
    assert "Summary" in openpyxl.load_workbook(tmp_path / "new.xlsx").sheetnames


def cancel_once(user, started):
    """Cancel the wait that is on show once the event is set."""

    def look():
        dialog = QApplication.activeModalWidget()
        if started.is_set() and isinstance(dialog, WaitDialog):
            timer.stop()
            user.clicks("Cancel", dialog)

    timer = QTimer(user.window, interval=5, timeout=look)
    timer.start()


def test_a_save_to_a_drive_that_hangs_can_be_left_and_never_lands_on_a_later_one(
    user, edited, impatient, shared, monkeypatch
):
    hanging, back = threading.Event(), threading.Event()

    def hang_once(_):
        if not hanging.is_set():
            hanging.set()
            back.wait(60)

    monkeypatch.setattr(os, "fsync", hang_once)
    cancel_once(user, hanging)
    assert not user.window.files.save()
    assert user.document.modified
    user.types("title", "Later")
    QTimer.singleShot(500, user.window, back.set)
    # Asked only if the first save landed before the second looked at the file.
    user.answers = ["Overwrite"]
    assert user.window.files.save()
    user.answers = []
    stop_all_jobs()
    assert tcogui.load(shared).title == "Later"


def test_files_are_read_once_and_neither_they_nor_models_hold_up_the_window(
    user, shared, monkeypatch
):
    calls = []

    def spy_on(owner, name):
        def spy(*given, **named):
            calls.append((name, threading.current_thread()))
            return usual(*given, **named)

        usual = getattr(owner, name)
        monkeypatch.setattr(owner, name, spy)

    for owner, name in ((disk, "read_start"), (os, "fsync"), (results, "Model")):
        spy_on(owner, name)
    user.window.files.open(shared)
    assert [name for name, _ in calls] == ["read_start", "Model"]
    user.document.edit({"costs.fee": {"once": 5}}, "Add a cost")
    assert user.window.files.save()
    assert [name for name, _ in calls[2:]] == ["Model", "read_start", "fsync"]
    assert threading.main_thread() not in [thread for _, thread in calls]


def test_opening_a_file_that_the_question_saves_shows_what_was_saved(user, shared, edited):
    user.answers = ["Save"]
    user.window.files.open(shared)
    assert user.value("title") == "Mine" and user.window.files.save()


def test_a_cancelled_export_writes_nothing(user, impatient, shared, monkeypatch):
    started, cancelled, ended = (threading.Event() for _ in range(3))

    def slow(_, simulation):
        started.set()
        cancelled.wait(10)
        ended.set()
        return b"late"

    monkeypatch.setattr(workbook, "workbook_bytes", slow)
    user.opens("rental")
    user.will_choose_file(shared.with_suffix(".xlsx"))
    cancel_once(user, started)
    user.presses("Ctrl+E")
    cancelled.set()
    assert ended.wait(10)
    stop_all_jobs()
    assert list(shared.parent.iterdir()) == [shared]
