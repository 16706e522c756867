"""Slow work that the user has to wait for, while the window stays alive."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QProgressDialog, QWidget

from tcogui.gui.jobs import Job
from tcogui.scenario.errors import InputError

T = TypeVar("T")


def wait_for(parent: QWidget, text: str, work: Callable[[], T]) -> T | None:
    """What `work` gives or raises, or None if the user cancels. It must not touch widgets."""
    results: list[T] = []
    refusals: list[InputError] = []

    def run(_: object) -> None:
        try:
            results.append(work())
        except InputError as error:
            refusals.append(error)

    dialog = QProgressDialog(text, "Cancel", 0, 0, parent)
    dialog.setWindowTitle("tcogui")
    job = Job(dialog)
    job.finished.connect(dialog.accept)
    job.refused.connect(dialog.reject)
    job.start(run)
    finished = dialog.exec()
    job.cancel()
    dialog.reset()
    dialog.deleteLater()
    if finished and refusals:
        raise refusals[0]
    return results[0] if finished else None
