"""Starting the window."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLocale,
    QMessageLogContext,
    QObject,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tcogui.analysis.cores import pool
from tcogui.common.errors import InputError
from tcogui.gui.faults import Faults
from tcogui.gui.files.autosave import Autosave
from tcogui.gui.jobs import prepare_for_threads, stop_all_jobs
from tcogui.gui.memory import share_one_heap
from tcogui.gui.theme import apply_theme
from tcogui.gui.window import MainWindow
from tcogui.scenario.overrides import with_overrides
from tcogui.text import display


class _OpenedFromFinder(QObject):
    """macOS sends a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.files.open(Path(event.file()))
            return True
        return False


def has_display() -> bool:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in screens)


def _log_from_qt(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    # Without a display, Qt remarks on every window that it cannot raise or size.
    if sys.stderr is not None and not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def make_application() -> QApplication:
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        qInstallMessageHandler(_log_from_qt)
    share_one_heap()
    # macOS also sends a file named here as an event, which Qt drops only if it knows the name.
    application = QApplication(sys.argv)
    application.setOrganizationName("tcogui")
    application.setApplicationName("tcogui")
    application.setDesktopFileName("tcogui")
    display.use_locale(QLocale.system().name())
    apply_theme(application)
    return application


def _begin(
    window: MainWindow, autosave: Autosave, path: Path | None, settings: Sequence[str]
) -> None:
    document = window.document
    recovered = autosave.offer_recovery()
    if path is None:
        return
    if not (recovered and document.path and document.path.resolve() == path.resolve()):
        window.files.open(path)
    if document.path is not None and document.path.resolve() == path.resolve():
        document.replace(with_overrides(document.scenario, settings)[0], "Changes from --set")


def run(path: Path | None, settings: Sequence[str] = ()) -> int:
    if not has_display():
        raise InputError(
            "The window needs a display, and there is none. `tcogui --help` lists what works without one."
        )
    if settings and (path is None or path.suffix.lower() != ".tco"):
        raise InputError(
            "It changes a scenario's inputs. Name a .tco file, or leave it out.", "--set"
        )
    application = make_application()
    # Here workers outlast one job, so a short one is reason enough to start them.
    pool.shortest_job_s = 0.1
    window = MainWindow(to_open_a_file=path is not None)
    autosave = Autosave(window, window.document, window.files)
    faults = Faults(window, autosave.keep_now, window.document.notice.emit)
    faults.install()
    window.show()
    prepare_for_threads()
    if sys.platform == "darwin":
        application.installEventFilter(_OpenedFromFinder(window))
    try:
        try:
            _begin(window, autosave, path, settings)
        except InputError:
            raise
        except Exception as error:
            faults.report(error)
        window.show_start_unless_working()
        # What has been loaded stays, and no collection need go through it again.
        gc.freeze()
        return application.exec()
    finally:
        # A window that is still there was never asked about its unsaved work.
        autosave.stop(discard=not window.isVisible())
        stop_all_jobs()
