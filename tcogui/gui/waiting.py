"""Slow work that the user waits for, behind a dialog that can cancel it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled, Progress
from tcogui.gui.dialogs import CANCEL, run, tell
from tcogui.gui.document import Document
from tcogui.gui.jobs import Job, Work, explained
from tcogui.gui.widgets import button, column, label, row

T = TypeVar("T")
WORKING = "Working it out…"
# Work that ends within this needs no dialog.
_QUIET_S = 0.1


class WaitDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        bar = QProgressBar(textVisible=False, maximum=0)
        bar.setAccessibleName(text)
        # Not the default: a second Enter, meant for the file chooser, must not cancel.
        cancel = button(CANCEL, self.reject)
        self.setLayout(
            column(label(text, wrap=True), bar, row(None, cancel), spacing=12, margin=16)
        )


def start_quietly(job: Job, work: Work) -> None:
    """Quick work has ended by the time this returns, and needs no sign of waiting."""
    job.start(work)
    job.finish_within(_QUIET_S)


def wait_for(parent: QWidget, title: str, text: str, work: Callable[[Progress], T]) -> T:
    """What `work` returns or raises in a worker. Raises Cancelled if the user stops it."""
    errors: list[Exception] = []
    results: list[T] = []

    def attempt(progress: Progress) -> None:
        try:
            results.append(work(progress))
        except Exception as error:
            errors.append(explained(error))

    job = Job(parent)
    job.refused.connect(lambda why: errors.append(InputError(why)))
    start_quietly(job, attempt)
    finished = not job.running or _wait_until(job.finished, WaitDialog(parent, title, text))
    job.cancel()
    job.deleteLater()
    if not finished:
        raise Cancelled
    if errors:
        raise errors[0]
    return results[0]


def read_or_tell(parent: QWidget, path: Path, read: Callable[[], T]) -> T | None:
    """None if the user cancels, or has been told why the file cannot be read."""
    try:
        return wait_for(parent, "Open", f"Reading {path.name}…", lambda _: read())
    except Cancelled:
        return None
    except InputError as error:
        tell(parent, "The file could not be opened.", str(error))
        return None


def wait_for_answer(parent: QWidget, document: Document) -> bool:
    """Until the document has its results, or its problems. False if the user stops waiting."""
    return not document.working or _wait_until(
        document.changed, WaitDialog(parent, "tcogui", WORKING)
    )


def _wait_until(signal: SignalInstance, dialog: WaitDialog) -> bool:
    signal.connect(dialog.accept)
    return run(dialog)
