"""Thousands of actions through the real window. Any error in a slot fails the test."""

import os
import random

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QTabWidget,
)

import tcogui
from tcogui.gui import document
from tcogui.gui.files.examples import examples
from tcogui.gui.workspace import PAGES
from tests.support import case

pytestmark = pytest.mark.long

STEPS = int(os.environ.get("TCOGUI_STEPS", "1000"))
FIRST_SEED = int(os.environ.get("TCOGUI_FIRST_SEED", "0"))
TEXTS = ["", "0", "1", "2", "8", "12", "0.5", "15%", "250k", "1e12", "-3", "Jul 2027", "2027-03-31"]
TEXTS += ["Mar 2029", "EUR", "H100", "=2+2", "<b>x</b> & y", "8*730", "2,49"]
BLOCKS = ["3\t2\n4\t1\n", "Chip\tOn demand\tChips a node\nB200\t7.69\t8\n", "x\n", "0"]


class Walker:
    def __init__(self, user, seed, path):
        self.lag = 0.5 * (
            seed % 3 == 2
        )  # the chance that a model is still being built after a step
        self.user, self.document, self.path = user, user.document, path
        self.random = random.Random(seed)
        self.first = self.document.scenario
        self.edits = 0

    def step(self):
        actions = {
            self.turn: 10,
            self.type: 30,
            self.choose: 10,
            self.click: 24,
            self.select: 5,
            self.paste: 4,
            self.undo: 9,
            self.redo: 3,
            self.recover: 4,
            self.save_and_reopen: 1,
        }
        before = self.document.scenario
        self.random.choices(list(actions), actions.values())[0]()
        if self.random.random() >= self.lag:
            self.document.finish_working()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.edits += self.document.scenario is not before

    def any_of(self, kind):
        found = self.user.window.workspace.findChildren(kind)
        usable = [widget for widget in found if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(usable) if usable else None

    def turn(self):
        self.user.goes_to(self.random.choice(list(PAGES)))
        if tabs := self.any_of(QTabWidget):
            tabs.setCurrentIndex(self.random.randrange(tabs.count()))

    def type(self):
        if editor := self.any_of(QLineEdit):
            self.user.types_over(editor, self.random.choice(TEXTS))
            QTest.keyClick(editor, Qt.Key.Key_Return)

    def choose(self):
        if box := self.any_of(QComboBox):
            QTest.keyClick(
                box, self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End])
            )

    def click(self):
        button = self.any_of(QAbstractButton)
        if menu := getattr(button, "menu", lambda: None)():
            self.random.choice(menu.actions()).trigger()
        elif button:
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def select(self):
        if items := self.any_of(QListWidget):
            QTest.keyClick(
                items, self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Delete])
            )

    def paste(self):
        table = self.user.goes_to("Prices").table
        if table.prices.rows:
            table.go_to(
                self.random.choice(table.prices.rows), self.random.choice(table.prices.grid.fields)
            )
        QApplication.clipboard().setText(self.random.choice(BLOCKS))
        QTest.keyClick(table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)

    def undo(self):
        self.user.window.commands["Undo"].trigger()

    def redo(self):
        self.user.window.commands["Redo"].trigger()

    def recover(self):
        """Or most of the walk would be spent without an answer."""
        while self.document.problems and self.document.undo_stack.canUndo():
            self.undo()

    def undo_everything(self):
        self.user.window.workspace.finish_typing()
        history = self.document.undo_stack
        reached, place = self.document.scenario, history.index()
        history.setIndex(0)
        assert self.document.scenario == self.first
        history.setIndex(place)
        assert self.document.scenario == reached

    def save_and_reopen(self):
        self.recover()
        self.undo_everything()
        self.user.goes_to("Results")
        self.document.unentered.discard()
        saved = self.document.scenario
        if self.user.window.files.save():
            self.user.window.files.open(self.path)
            assert self.document.scenario == tcogui.load(self.path) == saved
            self.first = saved


def dismiss_any_dialog():
    dialog = QApplication.activeModalWidget()
    if isinstance(dialog, QMessageBox):
        dialog.escapeButton().click()
    elif isinstance(dialog, QDialog):
        dialog.reject()


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + 3))
def test_nothing_raises_and_undo_gives_back_the_start(user, monkeypatch, tmp_path, seed):
    path = tmp_path / "walk.tco"
    tcogui.save(case("owned") if seed % 2 else examples()[0], path)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("", ""))
    user.stops_answering()
    QTimer(user.window, interval=2, timeout=dismiss_any_dialog).start()
    user.window.files.open(path)
    walker = Walker(user, seed, path)
    if walker.lag:
        monkeypatch.setattr(document, "_PATIENCE_S", 0)
        # A model arrives only when the walk says so, which keeps the walk repeatable.
        user.document._job._timer.blockSignals(True)
    for _ in range(STEPS):
        walker.step()
    walker.undo_everything()
    assert walker.edits > STEPS / 10
