"""What a proposed edit would do to the answer, worked out in the background."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tcogui.common.errors import InputError
from tcogui.gui.jobs import Job
from tcogui.gui.waiting import WORKING, start_quietly
from tcogui.gui.widgets import column, label
from tcogui.model.results import Results, evaluate
from tcogui.report.edit_effect import effect_of
from tcogui.scenario.editing import Changes
from tcogui.scenario.schema import Scenario


class Effect(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._words, self._job = label(wrap=True), Job(self)
        self._job.finished.connect(self._words.setText)
        self.setLayout(column(self._words))

    def show_of(self, scenario: Scenario, like: Results | None, changes: Changes) -> None:
        """`like` are results whose model may fit, which saves building one."""
        self._words.setText(WORKING)
        start_quietly(self._job, partial(_in_words, scenario, like, changes))


def _in_words(scenario: Scenario, like: Results | None, changes: Changes, _: object) -> str:
    try:
        before = evaluate(scenario, like)
    except InputError:
        before = None
    lines = effect_of(scenario, before, changes)
    return "\n".join(lines) if changes else lines[0]
