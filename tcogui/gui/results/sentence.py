"""The recommendation, kept to a few lines however long the options' names are."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tcogui.analysis.decision.choice import caveats
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.gui.widgets import say
from tcogui.model.results import Results
from tcogui.report.recommendation import risk_sentence


class Sentence(QLabel):
    """It takes no room while there is nothing to say."""

    longest_name = 48

    def __init__(self, words: Callable[[Results], str], role: str = "") -> None:
        super().__init__()
        self._words = words
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(40)

    def draw(self, results: Results) -> None:
        say(self, with_short_names(results, self._words(results), self.longest_name))


class Headline(Sentence):
    """The recommendation, which takes in the simulation as soon as there is one."""

    def __init__(self, document: Document) -> None:
        super().__init__(lambda r: risk_sentence(r, document.simulator.simulation), "headline")
        self._document = document
        document.simulator.changed.connect(self._simulated)

    def _simulated(self) -> None:
        if self._document.results is not None:
            self.draw(self._document.results)


def caveats_line() -> Sentence:
    """What the recommendation depends on, so that no option wins or loses quietly."""
    return Sentence(lambda results: " ".join(caveats(results, briefly=True)), "warning")
