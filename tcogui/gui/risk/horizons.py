"""The winner at each horizon."""

from tcogui.analysis.sensitivity.horizons import Horizons, horizons_sentence, winner_by_horizon
from tcogui.gui.analysis_view import AnalysisView
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import column, frame, label
from tcogui.model.results import Results
from tcogui.report.tables.what_ifs import winners_by_horizon


class HorizonsView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence = label(wrap=True)
        self.table = FigureTable("The winner at each horizon", names_first=True)
        title = label("The winner at each horizon", "heading")
        card = frame("card", column(title, self.sentence, self.table, margin=8))
        self.content.setLayout(column(card))

    def work(self, results: Results) -> Work | str:
        return lambda progress: winner_by_horizon(results, progress=progress)

    def draw(self, results: Results, outcome: Horizons) -> None:
        self.table.show_table(winners_by_horizon(results, outcome).rounded())
        sentence = horizons_sentence(results.scenario, outcome)
        self.sentence.setText(with_short_names(results, sentence, 36))
