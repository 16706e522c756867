"""Slow work that the user waits for, behind a dialog that can cancel it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from tcogui.gui.dialogs import CANCEL
from tcogui.gui.jobs import Job
from tcogui.gui.widgets import button, column, label, row
from tcogui.scenario.progress import Cancelled, Progress

T = TypeVar("T")


class WaitDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        bar = QProgressBar()
        bar.setAccessibleName(text)
        bar.setTextVisible(False)
        bar.setRange(0, 0)
        cancel = button(CANCEL, self.reject)
        # A second Enter, meant for the file chooser, must not cancel.
        cancel.setAutoDefault(False)
        self.setLayout(
            column(label(text, wrap=True), bar, row(None, cancel), spacing=12, margin=16)
        )


def wait_for(parent: QWidget, title: str, text: str, work: Callable[[Progress], T]) -> T:
    """What `work` returns or raises in a worker. Raises Cancelled if the user stops it."""
    errors: list[Exception] = []
    results: list[T] = []

    def attempt(progress: Progress) -> None:
        try:
            results.append(work(progress))
        except Exception as error:
            errors.append(error)

    dialog = WaitDialog(parent, title, text)
    job = Job(dialog)
    job.finished.connect(dialog.accept)
    job.start(attempt)
    finished = dialog.exec()
    job.cancel()
    dialog.deleteLater()
    if not finished:
        raise Cancelled
    if errors:
        raise errors[0]
    return results[0]
