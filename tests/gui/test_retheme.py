from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from tcogui.gui.workspace import PAGES


def change_scheme():
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_new_scheme_keeps_the_page_and_what_was_being_typed(user):
    user.opens("large")
    window = user.window
    for name in PAGES:
        user.goes_to(name)
    user.types_over(user.field("workloads.chat.growth").editor, "33%")
    outdated = [window.start, window.workspace, window.findings]
    change_scheme()
    assert not any(map(isValid, outdated))
    assert window.workspace.isVisible() and window.workspace.place()[0] == "Workloads"
    assert user.value("workloads.chat.growth") == 0.33
    # A signal that still reached a dead widget would raise.
    user.document.simulator.cancel()
    user.types("title", "After")
    user.opens("large")
    assert window.findings.isVisible()


def test_a_new_scheme_waits_for_a_dialog(user, qtbot):
    start = user.window.start
    dialog = QDialog(start, modal=True)
    dialog.show()
    change_scheme()
    assert dialog.isVisible()
    dialog.accept()
    qtbot.waitUntil(lambda: user.window.start is not start)
    assert user.window.start.isVisible()
