import errno
import json
import os
import subprocess
import sys
import threading

import pytest

import tcogui
from tcogui.common.disk import fingerprint_of_file
from tcogui.gui.files.recovery import Origin, RecoveryCopy
from tcogui.scenario import files
from tests.support import CASES, case

MINE = {"title": "Mine"}


@pytest.fixture
def crashed(data_folder):
    def leave(origin=None):
        copy = RecoveryCopy(data_folder / "recovery")
        copy.write(case("rental", MINE), origin or Origin())
        copy.release()
        return copy

    return leave


@pytest.mark.skipif(sys.platform != "linux", reason="Qt survives a fork only here")
def test_a_process_killed_at_100_random_moments_loses_nothing(tmp_path):
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-m", "tests.gui.killed", tmp_path],
        cwd=CASES.parents[1],
        env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    kills = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(kills) == 100
    for left in kills:
        assert left["file"] in (left["saved"], left["saving"]), left
        assert max([left["file"], *left["copies"]]) >= left["kept"], left
    assert any(left["saving"] > left["saved"] for left in kills), "no kill hit a save"


def test_a_save_clears_what_killed_saves_left(tmp_path):
    old, under_way, foreign = (
        tmp_path / f".tcogui-{name}.tmp" for name in ("a" * 12, "b" * 12, "notes")
    )
    for path in (old, under_way, foreign):
        path.touch()
    for path in (old, foreign):
        os.utime(path, (0, 0))
    files.save(case("rental"), tmp_path / "a.tco")
    assert set(tmp_path.glob("*.tmp")) == {under_way, foreign}


def test_an_edit_is_copied_by_a_worker_until_it_is_saved(
    user, autosave, qtbot, tmp_path, monkeypatch
):
    threads = []
    monkeypatch.setattr(os, "fsync", lambda _: threads.append(threading.current_thread()))
    user.opens("rental")
    user.types("title", "Mine")
    qtbot.waitUntil(autosave.copy.path.exists)
    assert tcogui.load(autosave.copy.path) == case("rental", MINE)
    assert threads and threading.main_thread() not in threads
    user.will_choose_file(tmp_path / "a.tco")
    user.presses("Ctrl+S")
    qtbot.waitUntil(lambda: not autosave.copy.path.exists())


@pytest.mark.parametrize("closed", [True, False])
def test_only_a_clean_close_removes_the_copy(user, autosave, data_folder, closed):
    user.opens("rental", MINE)
    user.types("title", "Later")
    assert autosave.keep_now()
    autosave.stop(discard=closed)
    assert [path.suffix for path in data_folder.glob("recovery/*")] == ([] if closed else [".tco"])


def test_work_never_saved_is_recovered_and_stays_protected(user, autosave, crashed):
    copy = crashed()
    # As a power cut can leave it.
    copy.path.with_suffix(".lock").touch()
    os.utime(copy.path.with_suffix(".lock"), (1e9, 1e9))
    user.answers = ["Recover"]
    assert autosave.offer_recovery()
    assert user.document.scenario == case("rental", MINE)
    assert user.document.modified and user.document.path is None
    assert copy.path.exists() and not copy.claim()


def test_recovered_work_still_notices_a_file_changed_since(user, autosave, crashed, tmp_path):
    files.save(case("rental"), path := tmp_path / "plan.tco")
    crashed(Origin(path, fingerprint_of_file(path)))
    files.save(case("idle"), path)
    user.answers = ["Recover", "Cancel"]
    autosave.offer_recovery()
    assert not user.window.files.save()
    assert "changed outside" in user.messages[1]
    assert tcogui.load(path) == case("idle")


@pytest.mark.parametrize(
    ("answers", "kept"),
    [
        (["Ask me next time"], True),
        (["Delete…", "Keep it", "Ask me next time"], True),
        (["Delete…", "Delete"], False),
    ],
)
def test_declining_deletes_only_when_confirmed(user, autosave, crashed, answers, kept):
    copy = crashed()
    user.answers = list(answers)
    assert not autosave.offer_recovery()
    autosave.stop(discard=True)
    assert copy.path.exists() == kept


def test_a_running_windows_copy_is_not_offered(user, autosave, crashed, qtbot):
    live = crashed()
    assert live.claim()
    qtbot.wait(20)
    assert not autosave.offer_recovery()
    assert not user.messages and live.path.exists()


def test_a_failing_autosave_says_so(user, autosave, qtbot, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", full)
    user.opens("rental")
    user.types("title", "Mine")
    with qtbot.waitSignal(user.document.notice) as notice:
        assert not autosave.keep_now()
    assert "Save your work yourself" in notice.args[0]
