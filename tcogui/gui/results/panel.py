"""The answer that stays in view beside every input page."""

from tcogui.gui.charts.category import CategoryChart
from tcogui.gui.charts.cumulative import CumulativeChart
from tcogui.gui.document import Document
from tcogui.gui.results.needs import AnswerView
from tcogui.gui.results.sentence import GroundsLine, Headline, caveats_line
from tcogui.gui.sliders import Sliders
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Growing, Tabs, column, frame, label, scrolling
from tcogui.model.results import Results
from tcogui.report.tables.comparison import ranking


class _Ranking(FigureTable):
    def __init__(self) -> None:
        super().__init__("Ranking by NPV of cost", most_rows=8, names_first=True)
        self.rows_kept = 4
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setAlternatingRowColors(False)
        self.setSelectionBehavior(FigureTable.SelectionBehavior.SelectRows)
        self.setStyleSheet("QTableView { border: none; }")

    def fit_columns(self) -> None:
        """A name without a note takes the note's room."""
        super().fit_columns()
        self.clearSpans()
        for line in range(self.figures.rowCount()):
            if not self.figures.table.cell(line, 1).text:
                self.setSpan(line, 0, 1, 2)


class AnswerPanel(AnswerView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence, self.ranking = Headline(document), _Ranking()
        self.grounds, self.caveats = GroundsLine(document), caveats_line()
        self.sentence.longest_name = self.caveats.longest_name = 24
        self.cumulative = CumulativeChart(compact=True)
        self.categories = CategoryChart(compact=True)
        ranking = column(label("NPV of cost, as entered", "heading"), self.ranking, spacing=2)
        self.sliders, self.tabs = Sliders(document), Tabs("Beside the answer")
        self.categories.title.hide()
        self.categories.keeps_rows_apart = True
        self.tabs.addTab(self.categories, "Total cost by category")
        self.tabs.addTab(self.sliders, "Sliders")
        self.sliders.setContentsMargins(0, 6, 0, 0)
        charts = Growing(self.cumulative), Growing(self.tabs)
        layout = column(self.sentence, self.grounds, self.caveats, ranking, *charts, spacing=8)
        self.cumulative.canvas.setMinimumHeight(90)
        self.answer.setLayout(column(scrolling(layout)))
        self.setLayout(column(frame("panel", column(self.stack, margin=12))))
        self.setMinimumWidth(300)
        for view in (self.ranking, self.cumulative, self.categories):
            view.figure_chosen.connect(self.explain)

    def draw(self, results: Results) -> None:
        self.sentence.draw(results)
        self.caveats.draw(results)
        self.ranking.show_table(ranking(results))
        self.cumulative.draw(results, results.recommended)
        self.categories.draw(results)
        self.tabs.setTabText(0, self.categories.title.text())
