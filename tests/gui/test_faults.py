import sys
import threading

import pytest
from PySide6.QtCore import QTimer

import tcogui
from tcogui.gui.faults import Faults
from tcogui.gui.jobs import Job

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def faults(user, autosave, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    handler = Faults(user.window, autosave.keep_now, user.document.notice.emit)
    handler.install()
    user.opens("rental")
    user.types("title", "Project Falcon")
    user.answers = ["OK"]
    return handler


def fail(*_):
    try:
        open("/Falcon/deal.tco").close()  # noqa: PTH123
    except OSError as error:
        raise ValueError("Falcon costs 7654321") from error


@pytest.mark.parametrize("place", ["slot", "job", "thread"])
def test_an_error_keeps_the_work_and_logs_no_figures(
    user, autosave, faults, qtbot, monkeypatch, place
):
    with monkeypatch.context() as pythonw:
        pythonw.setattr(sys, "stdout", None)
        pythonw.setattr(sys, "stderr", None)
        if place == "slot":
            QTimer.singleShot(0, fail)
        elif place == "job":
            Job(user.window).start(fail)
        else:
            threading.Thread(target=fail).start()
        qtbot.waitUntil(lambda: bool(user.messages))
    log = faults.log.read_text(encoding="utf-8")
    assert all(word in log for word in ("ValueError", "FileNotFoundError", "in fail"))
    assert not any(word in log for word in ("Falcon", "7654321", "/", "\\"))
    assert str(faults.log) in user.messages[0]
    assert user.value("title") == tcogui.load(autosave.copy.path).title == "Project Falcon"


def test_a_storm_of_errors_gets_one_message(user, faults, qtbot):
    for _ in range(50):
        QTimer.singleShot(0, fail)
        QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: bool(user.messages))
    with qtbot.waitSignal(user.document.notice) as notice:
        QTimer.singleShot(0, lambda: [][0])
    assert len(user.messages) == 1 and str(faults.log) in notice.args[0]
    log = faults.log.read_text(encoding="utf-8")
    assert [log.count(kind) for kind in ("ValueError", "ZeroDivisionError", "IndexError")] == [
        1
    ] * 3


def test_a_log_that_cannot_be_written_is_no_second_error(user, faults, qtbot):
    faults.log.mkdir()
    QTimer.singleShot(0, fail)
    qtbot.waitUntil(lambda: bool(user.messages))
    assert "could not be written" in user.messages[0]


def test_work_can_be_saved_after_a_page_fails_to_open(user, faults, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr("tcogui.gui.prices.page.PricesPage", lambda _: fail())
    user.goes_to("Prices")
    qtbot.waitUntil(lambda: bool(user.messages))
    user.will_choose_file(tmp_path / "kept.tco")
    assert user.window.files.save()
    assert tcogui.load(tmp_path / "kept.tco") == user.document.scenario


def test_a_model_that_fails_to_build_leaves_no_old_answer(user, faults, qtbot, monkeypatch):
    monkeypatch.setattr("tcogui.model.results.Model", lambda _: fail())
    user.types("options.stay.name", "Renamed")
    qtbot.waitUntil(lambda: bool(user.messages))
    assert user.document.results is None and "still needed for an answer" in user.sees()
    user.window.commands["Undo"].trigger()
    assert user.document.results is not None


def exhaust(*_):
    return bytearray(2**60)


def test_running_out_of_memory_is_no_fault(user, autosave, faults, qtbot, capsys):
    QTimer.singleShot(0, exhaust)
    qtbot.waitUntil(lambda: bool(user.messages))
    assert "too little free memory" in user.messages[0] and "fault" not in user.messages[0]
    assert tcogui.load(autosave.copy.path).title == "Project Falcon"
    assert not capsys.readouterr().err and not faults.log.exists()


def test_an_analysis_or_an_export_without_memory_says_so(user, qtbot, tmp_path):
    job = Job(user.window)
    with qtbot.waitSignal(job.refused) as refusal:
        job.start(exhaust)
    assert "too little free memory" in refusal.args[0]
    user.answers = ["Cancel"]
    assert not user.window.files.write(tmp_path / "a.xlsx", "Export", ".xlsx", "", exhaust)
    assert "too little free memory" in user.messages[0]
