"""What it is worth to find out before signing."""

from tcogui.analysis.simulation.worth import Worths, worth_of_knowing
from tcogui.gui.analysis_view import NO_RANGES, AnalysisView
from tcogui.gui.charts.chart import BarChart, Spot
from tcogui.gui.charts.names import short_path
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.theme import theme
from tcogui.gui.widgets import Growing, column, label
from tcogui.model.results import Results
from tcogui.report.risk.findings import worth_sentence
from tcogui.text import display

_MOST_ROWS = 12


class _WorthChart(BarChart):
    def __init__(self) -> None:
        super().__init__("The most that it is worth paying to know each figure before signing")
        self.note.setText(
            "Knowing is worth something only where it could change the choice. A pilot that costs "
            "less than its figure's bar pays, if it settles that figure."
        )

    def draw(self, worths: Worths, currency: str) -> None:
        shown = [worth for worth in worths.each if worth.value >= 1][:_MOST_ROWS]
        amounts = [display.short_money(worth.value, currency) for worth in shown]
        self.spots = [Spot([w.label, amount]) for w, amount in zip(shown, amounts, strict=True)]
        self.set_bars([(row, 0, worth.value, theme().accent) for row, worth in enumerate(shown)])
        top = max((worth.value for worth in shown), default=0)
        self.set_rows([short_path(worth.label, 60) for worth in shown], amounts, currency, 0, top)
        self.setMaximumHeight(self.fontMetrics().height() * (7 + 4 * len(shown)))
        self.setVisible(bool(shown))


class WorthView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence, self.chart = label(role="heading", wrap=True), _WorthChart()
        self.content.setLayout(column(self.sentence, Growing(self.chart, 100), None))

    def work(self, results: Results) -> Work | str:
        if not results.scenario.uncertain:
            return NO_RANGES
        seed = self.document.simulator.seed
        return lambda progress: results.once(worth_of_knowing, seed, progress=progress)

    def draw(self, results: Results, outcome: Worths) -> None:
        self.sentence.setText(worth_sentence(outcome, results.model.currency))
        self.chart.draw(outcome, results.model.currency)
