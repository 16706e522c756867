"""A view whose content is worked out in the background, and is never shown out of date."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from tcogui.gui.document import Document
from tcogui.gui.jobs import Job, Work
from tcogui.gui.waiting import WORKING
from tcogui.gui.widgets import DocumentView, button, column, label, one_of, row
from tcogui.model.results import Results

NO_ANSWER = "There is no answer yet. Mend what is missing first."
NO_RANGES = "No input has a range yet. Give one a low and a high with the … button above its field."
_DELAY_MS = 120


def answer_of(document: Document) -> Results | None:
    """Without a workload every option costs nothing, which is no answer."""
    return document.results if document.scenario.workloads else None


def placeholder(text: str) -> QLabel:
    result = label(text, "muted", wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return result


class Waiting(QWidget):
    """Progress with a way to cancel, or the reason why there is nothing to show."""

    def __init__(self, on_cancel: Callable[[], None], on_retry: Callable[[], None]) -> None:
        super().__init__()
        self.message = placeholder("")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(240, 8)
        self.cancel, self.retry = button("Cancel", on_cancel), button("Work it out", on_retry)
        actions = row(None, self.cancel, self.retry, None)
        self.setLayout(
            column(
                None, self.message, row(None, self.bar, None), actions, None, spacing=10, margin=12
            )
        )

    def say(self, text: str, *, working: bool = False, can_retry: bool = False) -> None:
        self.message.setText(text)
        self.bar.setValue(0)
        self.bar.setVisible(working)
        self.cancel.setVisible(working)
        self.retry.setVisible(can_retry)

    def show_progress(self, done: float) -> None:
        self.bar.setValue(round(done * 100))


class AnalysisView(DocumentView):
    """Put what shows the result in `content`, and what chooses the question in `controls`.

    Call `refresh` when a control changes.
    """

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.job = Job(self)
        self.controls, self.content = row(), QWidget()
        self.waiting = Waiting(self._cancel, self.refresh)
        self.stack = one_of(self.waiting, self.content)
        self.setLayout(column(self.controls, self.stack))
        self.job.progressed.connect(self.waiting.show_progress)
        self.job.finished.connect(self._finished)
        self.job.advanced.connect(self._finished)
        self.job.refused.connect(self._refused)

    @property
    def ready(self) -> bool:
        return self.stack.currentWidget() is self.content and not self.job.running

    def work(self, results: Results) -> Work | str:
        """What to run in the background, or why there is nothing to work out."""
        raise NotImplementedError

    def draw(self, results: Results, outcome: Any) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.job.cancel()
        self.stack.setCurrentWidget(self.waiting)
        results = answer_of(self.document)
        work = self.work(results) if results else NO_ANSWER
        if isinstance(work, str):
            self.waiting.say(work)
        else:
            self.waiting.say(WORKING, working=True)
            self.job.start(work, delay_ms=_DELAY_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.job.running:
            self.job.cancel()
            self.mark_stale()
        super().hideEvent(event)

    def _cancel(self) -> None:
        self.job.cancel()
        self.waiting.say("Cancelled.", can_retry=True)

    def _refused(self, reason: str) -> None:
        self.waiting.say(reason)
        self.stack.setCurrentWidget(self.waiting)

    def _finished(self, outcome: Any) -> None:
        assert self.document.results is not None
        self.draw(self.document.results, outcome)
        self.stack.setCurrentWidget(self.content)
