"""Starting the window."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from tcogui.gui.jobs import stop_all_jobs
from tcogui.gui.theme import apply_theme
from tcogui.gui.window import MainWindow
from tcogui.scenario import display
from tcogui.scenario.errors import InputError
from tcogui.scenario.overrides import with_overrides


def run(path: Path | None, settings: Sequence[str] = ()) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(os.environ.get(name) for name in screens):
        raise InputError(
            "The window needs a display, and there is none. `tcogui --help` lists what works without one."
        )
    application = QApplication(sys.argv[:1])
    application.setOrganizationName("tcogui")
    application.setApplicationName("tcogui")
    display.use_locale(QLocale.system().name())
    apply_theme(application)
    window = MainWindow()
    window.show()
    if path is not None:
        window.files.open(path)
        if window.document.path is not None:
            window.document.replace(
                with_overrides(window.document.scenario, settings)[0], "Changes from --set"
            )
    status = application.exec()
    stop_all_jobs()
    return status
