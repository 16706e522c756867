"""Does what docs/tutorial.md says, for its test and for packaging/take_pictures.py."""

from unittest.mock import patch

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLabel, QLineEdit, QTabWidget

from tcogui.gui.guide.confirm import ConfirmDialog
from tcogui.gui.guide.wizard import GuidedStart
from tests.gui.tour import settle
from tests.support import ROOT

PACK = {
    "Save": "plan.tco",
    "Export the memo": "memo.pdf",
    "Export slides": "slides.pptx",
    "Export to Excel": "workbook.xlsx",
}


def answers():
    """Each question and its answer, from the tutorial's own table."""
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    table = page.partition("| Step | Question | Answer |")[2].partition("\n\n")[0]
    return dict(map(str.strip, line.split("|")[2:4]) for line in table.splitlines()[2:])


def follow(user, folder, look):
    """`look(name, widget)` is called wherever the tutorial has something to see."""
    window = user.window

    def start(wizard):
        user.clicks("Use the tutorial's files", wizard)
        left = answers()
        while wizard.onward.text() == "Next":
            for question, answer in list(left.items()):
                if editor := _editor_of(wizard, question):
                    _enter(user, editor, answer)
                    del left[question]
            if wizard.files.isVisible():
                look("tutorial-files", wizard)
            step = wizard.pages.currentIndex()
            user.clicks("Next", wizard)
            assert wizard.pages.currentIndex() > step, user.sees(wizard)
        assert not left
        user.in_next_dialog(lambda dialog: look("tutorial-find-out", dialog), ConfirmDialog)
        user.clicks("Compare", wizard)

    user.in_next_dialog(start, GuidedStart)
    user.clicks("Guided start")
    user.goes_to("Results")
    look("results", window)
    user.goes_to("Options")
    look("options", window)
    _opens(user, "Risk", "What if")
    look("tutorial-what-if", window)

    budget = _opens(user, "Results", "Budget")
    user.picks(budget.span, "Quarter")
    user.picks(budget.case, "Growth stops")
    settle(window)
    budget.exported.click()
    look("tutorial-budget", window)

    rounds = _opens(user, "Sourcing", "Rounds")
    user.picks(rounds.supplier, "NordCompute")
    user.types_over(rounds.cut, "8")
    user.clicks("Record the cut")
    look("tutorial-rounds", window)

    for command, name in PACK.items():
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(folder / name), "")):
            window.commands[command].trigger()


def _opens(user, page, title):
    tabs = user.goes_to(page).findChild(QTabWidget)
    tabs.setCurrentIndex([tabs.tabText(at) for at in range(tabs.count())].index(title))
    settle(user.window)
    return tabs.currentWidget()


def _editor_of(wizard, question):
    for words in (*wizard.findChildren(QLabel), *wizard.findChildren(QCheckBox)):
        if words.isVisible() and words.text() == question:
            field = words.parentWidget()
            kinds = (QCheckBox, QComboBox, QLineEdit)
            return next(filter(None, map(field.findChild, kinds)))
    return None


def _enter(user, editor, answer):
    if isinstance(editor, QCheckBox):
        editor.click()
    else:
        (user.picks if isinstance(editor, QComboBox) else user.types_over)(editor, answer)
