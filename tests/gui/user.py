"""Drives the real window with keys and clicks."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QMessageBox,
)

from tcogui.gui.forms.form import Form
from tcogui.scenario.keys import value_at
from tests.support import case

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, monkeypatch, window):
        self.window, self.document = window, window.document
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        # The buttons to click in the message boxes that come next, and what those boxes said.
        self.answers, self.messages = [], []
        self._watch = QTimer(window, interval=5, timeout=self._answer)
        self._watch.start()

    def _answer(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            detail = box.informativeText().replace("\N{ZERO WIDTH SPACE}", "")
            self.messages.append(f"{box.text()}\n\n{detail}")
            wanted = self.answers.pop(0) if self.answers else None
            chosen = next((b for b in box.buttons() if b.text() == wanted), None)
            QTest.mouseClick(chosen or box.escapeButton(), LEFT)
            assert chosen, f"unexpected message: {self.messages[-1]}"

    def stops_answering(self):
        self._watch.stop()

    def opens(self, name, changes=None):
        self.document.open(case(name, changes))
        self.document.finish_working()

    def will_choose_file(self, *paths):
        names = [str(path) for path in paths]
        for chooser in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, chooser, lambda *_: (names.pop(0), ""))

    def in_next_dialog(self, act, kind=QDialog):
        """Run `act(dialog)` once a modal dialog has opened."""

        def run():
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, kind):
                QTimer.singleShot(5, self.window, run)
                return
            try:
                act(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, run)

    @property
    def page(self):
        return self.window.workspace.stack.currentWidget()

    @property
    def form(self):
        return next(form for form in self.page.findChildren(Form) if form.isVisible())

    def goes_to(self, name):
        pages = self.window.workspace.navigation
        item = pages.findItems(name, Qt.MatchFlag.MatchExactly)[0]
        QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(item).center())
        return self.page

    def field(self, key):
        self.document.reveal.emit(key)
        field = self.form.field(key)
        assert field is not None and field.isVisible(), key
        return field

    def types(self, key, text):
        editor = self.field(key).editor
        self.types_over(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)

    def types_over(self, editor, text):
        editor.setFocus()
        editor.selectAll()
        QTest.keyClick(editor, Qt.Key.Key_Delete)
        QTest.keyClicks(editor, text)

    def chooses(self, key, text):
        self.picks(self.field(key).editor, text)

    def picks(self, box, text):
        box.setFocus()
        box.showPopup()
        assert box.findText(text) >= 0, [box.itemText(i) for i in range(box.count())]
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)

    def clicks(self, text, within=None, nth=0, entry=None):
        QApplication.processEvents()
        buttons = [
            button
            for button in (within or self.window).findChildren(QAbstractButton)
            if button.isVisible() and text in (button.text(), button.accessibleName())
        ]
        assert buttons, text
        menu = getattr(buttons[nth], "menu", lambda: None)()
        if menu:
            # A menu that is open blocks the test, so its entry is chosen directly.
            next(a for a in menu.actions() if entry in (None, a.text())).trigger()
        else:
            QTest.mouseClick(buttons[nth], LEFT)

    def presses(self, keys):
        if not self.window.isActiveWindow():
            with self._qtbot.waitActive(self.window):
                self.window.activateWindow()
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))

    def clicks_cell(self, offer, field, modifier=Qt.KeyboardModifier.NoModifier):
        table = self.goes_to("Prices").table
        index = table.prices.index(
            table.prices.rows.index(offer), table.prices.grid.fields.index(field)
        )
        table.scrollTo(index)
        table.setFocus()
        QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())
        return index

    def types_in_cell(self, offer, field, text):
        self.clicks_cell(offer, field)
        for character in text:
            QTest.keyClicks(self.window.focusWidget(), character)
        self.presses("Return")
        QApplication.processEvents()

    def value(self, key):
        return value_at(self.document.scenario, key)

    def total(self, option):
        results = self.document.results
        return results.number(results.model.options[option].totals.total)

    def sees(self, within=None):
        """All the text of the labels on show."""
        QApplication.processEvents()
        labels = (within or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())
