import errno
import os
import subprocess
import sys

import openpyxl
import pytest
from PySide6.QtWidgets import QPushButton

import tcogui
from tcogui.gui.files.examples import examples
from tcogui.gui.start import StartPage
from tcogui.gui.window import MainWindow
from tcogui.gui.workspace import PAGES
from tests.support import CASES, to_the_cent


def test_an_example_is_opened_changed_saved_and_exported(user, tmp_path):
    user.clicks(examples()[0].title)
    user.types_in_cell("tpu", "commit_3y", "9")
    assert user.document.results.recommended.id == "renew"
    user.will_choose_file(tmp_path / "plan", tmp_path / "plan.xlsx")
    user.presses("Ctrl+S")
    assert tcogui.load(tmp_path / "plan.tco") == user.document.scenario
    assert not user.window.isWindowModified()
    user.presses("Ctrl+E")
    rows = list(openpyxl.load_workbook(tmp_path / "plan.xlsx", data_only=True)["Summary"].values)
    total = next(row for row in rows if "Total cost" in row).index("Total cost")
    moved = next(row for row in rows if "Move to TPU7x" in row)
    assert moved[total] == to_the_cent(user.total("tpu"))


def test_saving_takes_in_what_is_still_being_typed(user, tmp_path):
    user.opens("rental")
    user.types_over(user.field("finance.tax_rate").editor, "25")
    user.will_choose_file(tmp_path / "a.tco")
    user.presses("Ctrl+S")
    assert tcogui.load(tmp_path / "a.tco").finance.tax_rate == 0.25


@pytest.mark.parametrize(
    ("answer", "dropped", "saved"),
    [("Cancel", False, False), ("Don't save", True, False), ("Save", True, True)],
)
def test_unsaved_work_is_asked_about(user, tmp_path, answer, dropped, saved):
    user.opens("rental")
    user.types("title", "Mine")
    user.will_choose_file(tmp_path / "a.tco")
    user.answers.append(answer)
    user.presses("Ctrl+N")
    assert (user.value("title") != "Mine") == dropped
    assert (tmp_path / "a.tco").exists() == saved


def test_closing_can_be_cancelled(user):
    user.opens("rental")
    user.types("title", "Mine")
    user.answers.append("Cancel")
    assert not user.window.close()


def test_a_damaged_file_leaves_the_open_scenario_whole(user, tmp_path):
    user.opens("rental")
    user.types("title", "Mine")
    damaged = tmp_path / "cut.tco"
    damaged.write_bytes((CASES / "idle.tco").read_bytes()[:200])
    user.will_choose_file(damaged)
    user.answers.append("OK")
    user.presses("Ctrl+O")
    assert "cut.tco: It is damaged at line" in user.messages[0]
    assert user.value("title") == "Mine"


def test_a_full_disk_leaves_the_old_file_and_offers_another_place(user, tmp_path, monkeypatch):
    old = tmp_path / "old.tco"
    old.write_bytes((CASES / "rental.tco").read_bytes())
    user.will_choose_file(old, tmp_path / "new.tco")
    user.presses("Ctrl+O")
    user.types("title", "Mine")
    failures = [OSError(errno.ENOSPC, "No space left on device")]

    def fsync(_):
        if failures:
            raise failures.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    user.answers.append("Save elsewhere…")
    user.presses("Ctrl+S")
    assert "The disk is full" in user.messages[0]
    assert old.read_bytes() == (CASES / "rental.tco").read_bytes()
    assert tcogui.load(tmp_path / "new.tco").title == "Mine"


def test_an_incomplete_scenario_saves_but_does_not_export(user, tmp_path):
    user.opens("migration", {"workloads.chat.speed.v6e": None})
    user.will_choose_file(tmp_path / "a.tco")
    user.presses("Ctrl+Shift+S")
    assert tcogui.load(tmp_path / "a.tco") == user.document.scenario
    user.answers.append("OK")
    user.presses("Ctrl+E")
    assert "speed on v6e is missing" in user.messages[0]


def test_every_page_fits_a_small_laptop(user):
    long_names = {f"options.{name}.name": "Long name " * 25 for name in ("stay", "tpu")}
    user.opens("large", long_names)
    for name in (*PAGES, "Options"):
        user.goes_to(name)
        needed = user.window.minimumSizeHint()
        # A task bar and a title bar take about 80 of the 768.
        assert needed.width() <= 1366, name
        assert needed.height() <= 688, name


def test_about_shows_our_licence_and_qts(user):
    def read(dialog):
        own = (CASES.parents[1] / "LICENSE").read_text(encoding="utf-8")
        assert dialog.text.toPlainText() == own
        dialog.names.setCurrentRow(1)
        assert "GNU LESSER GENERAL PUBLIC LICENSE" in dialog.text.toPlainText()

    user.in_next_dialog(read)
    user.window.commands["About"].trigger()


def test_the_window_first_opens_within_the_screen_even_with_a_tall_frame(qtbot):
    class Framed(MainWindow):
        def frameGeometry(self):
            return self.geometry().adjusted(-10, -60, 10, 10)

    window = Framed()
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    assert window.height() + 70 <= window.screen().availableSize().height()


def test_the_next_window_has_the_last_ones_size_and_offers_its_file(user, qtbot, tmp_path):
    user.opens("rental")
    user.will_choose_file(tmp_path / "Budget.tco")
    user.presses("Ctrl+S")
    user.window.resize(user.window.minimumSizeHint().width(), 701)
    assert user.window.close()

    again = MainWindow()
    qtbot.addWidget(again)
    assert again.height() == 701
    [link] = [each for each in again.start.findChildren(QPushButton) if "Budget" in each.text()]
    link.click()
    assert again.document.path == tmp_path / "Budget.tco"


def test_qt_knows_the_file_named_so_that_a_mac_opens_it_once():
    code = "from tcogui.gui.application import *; print(*make_application().arguments())"
    said = subprocess.check_output([sys.executable, "-c", code, "./a.tco"], text=True, timeout=120)
    assert said.split()[1:] == ["./a.tco"]


@pytest.mark.parametrize("opens", [True, False])
def test_the_start_page_is_made_only_if_the_file_does_not_open(qtbot, opens):
    window = MainWindow(to_open_a_file=True)
    qtbot.addWidget(window)
    window.show()
    if opens:
        window.files.new()
    window.show_start_unless_working()
    assert [page.isVisible() for page in window.findChildren(StartPage)] == (
        [] if opens else [True]
    )
    assert window.commands["Save"].isEnabled() == opens
