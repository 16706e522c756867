"""The recommendation, kept to a few lines however long the options' names are."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.simulation.result import chance_text, standing_of
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.gui.theme import theme
from tcogui.gui.widgets import say, tooltip
from tcogui.model.results import Results
from tcogui.report.risk.verdict import verdict, with_chance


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
    """The verdict. Between an edit and the simulation's return, it keeps the form that it had."""

    def __init__(self, document: Document) -> None:
        super().__init__(self._verdict, "headline")
        self._document = document
        document.simulator.changed.connect(self._simulated)

    def _verdict(self, results: Results) -> str:
        simulator = self._document.simulator
        waiting = simulator.job.running and results.recommended and len(results.options) > 1
        before = simulator.previous if waiting else None
        outdated = before is not None and standing_of(*before).in_doubt
        # Greyed, so that nobody takes it for the verdict on the new figures.
        self.setStyleSheet(f"color: {theme().muted};" if outdated else "")
        if before and outdated:
            return verdict(*before)
        if not waiting:
            return verdict(results, simulator.simulation)
        chance = "00%"
        if before and (leader := before[0].recommended):
            chance = chance_text(before[1].options[leader.id].chance_cheapest)
        # A dash is as wide as a digit, so the lines break where they did.
        return with_chance(results, re.sub(r"\d", "–", chance))

    def _simulated(self) -> None:
        if self._document.results is not None:
            self.draw(self._document.results)


class GroundsLine(QLabel):
    """What the answer rests on. After an edit it stays, until it has been weighed again."""

    def __init__(self, document: Document) -> None:
        super().__init__(wordWrap=True)
        self.setProperty("role", "muted")
        self.setMinimumWidth(40)
        self._simulator = document.simulator
        self._simulator.grounds_changed.connect(self._weighed)
        self._weighed()

    def _weighed(self) -> None:
        grounds = self._simulator.grounds
        self.setText(grounds.sentence if grounds else " ")
        self.setToolTip(tooltip(grounds.method) if grounds else "")


def caveats_line() -> Sentence:
    """What the recommendation depends on, so that no option wins or loses quietly."""
    return Sentence(lambda results: " ".join(caveats(results, briefly=True)), "warning")
