"""What shorter terms, exit rights and later sizing are worth."""

from tcogui.analysis.simulation.flexibility import Flexibility, worth_of_flexibility
from tcogui.gui.analysis_view import NO_RANGES, AnalysisView
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Growing, column, label
from tcogui.model.results import Results
from tcogui.report.risk.flexibility import NOTE, flexibility_sentence, flexibility_table


class FlexibilityView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence, self.note = label(role="heading", wrap=True), label(NOTE, "muted", wrap=True)
        self.table = FigureTable("What flexibility is worth", names_first=True)
        self.content.setLayout(column(self.sentence, self.note, Growing(self.table, 100), None))

    def work(self, results: Results) -> Work | str:
        if not results.scenario.uncertain:
            return NO_RANGES
        seed = self.document.simulator.seed
        return lambda progress: worth_of_flexibility(results, seed, progress=progress)

    def draw(self, results: Results, outcome: list[Flexibility]) -> None:
        self.sentence.setText(flexibility_sentence(results, outcome))
        self.table.show_table(flexibility_table(results, outcome).rounded())
        for part in (self.table, self.note):
            part.setVisible(bool(outcome))
