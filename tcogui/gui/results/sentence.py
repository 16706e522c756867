"""The recommendation, kept to a few lines however long the options' names are."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tcogui.analysis.decision.choice import caveats
from tcogui.analysis.decision.deadline import signing_text
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.model.results import Results
from tcogui.report.recommendation import recommendation, risk_sentence


class Sentence(QLabel):
    longest_name = 48

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "headline")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(40)

    def words(self, results: Results) -> str:
        raise NotImplementedError

    def draw(self, results: Results) -> None:
        self.setText(with_short_names(results, self.words(results), self.longest_name))


class Headline(Sentence):
    """The recommendation, which takes in the simulation as soon as there is one."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        document.simulator.changed.connect(self._simulated)

    def words(self, results: Results) -> str:
        simulation = self._document.simulator.simulation
        return recommendation(results) if simulation is None else risk_sentence(results, simulation)

    def _simulated(self) -> None:
        if self._document.results is not None:
            self.draw(self._document.results)


class Caveats(Sentence):
    """What the recommendation depends on, so that no option wins or loses quietly."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "warning")

    def words(self, results: Results) -> str:
        return " ".join(caveats(results, briefly=True))

    def draw(self, results: Results) -> None:
        super().draw(results)
        self.setVisible(bool(self.text()))


class SigningNote(Sentence):
    """Cash at signing and the date to decide by."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "")

    def words(self, results: Results) -> str:
        return signing_text(results)
