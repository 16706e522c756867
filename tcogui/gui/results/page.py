"""The results in full: the comparison first, and the detail a tab away."""

from tcogui.analysis.decision.deadline import dates_text
from tcogui.gui.document import Document
from tcogui.gui.more_tabs import TabsWithMore
from tcogui.gui.results import tabs
from tcogui.gui.results.actuals import ActualsView
from tcogui.gui.results.appendix_tabs import ContractsTab
from tcogui.gui.results.budget.tab import BudgetTab
from tcogui.gui.results.needs import AnswerView
from tcogui.gui.results.picker import Picker
from tcogui.gui.results.sentence import GroundsLine, Headline, Sentence, caveats_line
from tcogui.gui.widgets import Growing, column
from tcogui.model.results import Results
from tcogui.report.tables.registry import Output, added_to


class ResultsPage(AnswerView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence, self.tabs = Headline(document), TabsWithMore("Results")
        self.signing, self.caveats = Sentence(dates_text), caveats_line()
        self.overview, self.categories = tabs.OverviewTab(), tabs.CategoriesTab()
        self.capacity, self.budget = tabs.CapacityTab(), BudgetTab(document)
        self.contracts = ContractsTab()
        self.months, self.unit_costs = tabs.months_tab(), tabs.unit_costs_tab()
        self.added = [tabs.TopicTab(topic) for topic in added_to(Output.WINDOW).values()]
        for title, tab in (
            ("Comparison", self.overview),
            ("Categories", self.categories),
            ("Demand and capacity", self.capacity),
            ("Quotes and contracts", self.contracts),
            ("Budget", self.budget),
            ("Month by month", self.months),
            ("Unit costs", self.unit_costs),
            *((tab.topic.tab or tab.topic.title, tab) for tab in self.added),
        ):
            tab.setContentsMargins(0, 8, 0, 0)
            seldom = tab in (self.months, self.unit_costs, *self.added)
            (self.tabs.add_to_menu if seldom else self.tabs.addTab)(tab, title)
            for view in tab.figure_views():
                view.figure_chosen.connect(self.explain)
        self.actuals = ActualsView(document)
        self.tabs.add_to_menu(self.actuals, "Actual against plan")
        said = self.sentence, GroundsLine(document), self.signing, self.caveats
        self.answer.setLayout(column(*said, Growing(self.tabs)))
        self.setLayout(column(self.stack, margin=12))
        self.tabs.currentChanged.connect(self.refresh)
        self.contracts.views.currentChanged.connect(self.refresh)
        for picker in self.findChildren(Picker):
            picker.picked.connect(self.refresh)
            document.opened.connect(picker.forget)

    def draw(self, results: Results) -> None:
        self.sentence.draw(results)
        self.signing.draw(results)
        self.caveats.draw(results)
        for added in self.added:
            self.tabs.offer(added, wanted=any(added.topic.tables(results)))
        tab = self.tabs.currentWidget()
        if isinstance(tab, tabs.Tab):
            tab.draw(results)
