"""The tab for procurement. Its figures are worked out only on show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from tcogui.analysis.decision.deadline import what_it_commits
from tcogui.gui.jobs import Job
from tcogui.gui.results.sentence import Sentence
from tcogui.gui.results.tabs import Tab, TopicTab
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.waiting import WORKING, start_quietly
from tcogui.gui.widgets import Growing, Tabs, column
from tcogui.model.holdings.purchase import OWNING
from tcogui.model.results import Results
from tcogui.report.tables import quotes
from tcogui.report.tables.comparison import in_rank_order
from tcogui.report.tables.registry import Topic
from tcogui.report.tables.table import Table

_DEALS = (
    *("name", "chips", "price", "value", "up_front", "due", "monthly", "buyout"),
    *("first", "last", "owed_after_horizon", "prepaid_at_risk"),
)


class ContractsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.views = Tabs("Quotes and contracts")
        self.prices = self._add(
            "Prices like for like",
            quotes.cheapest_prices,
            "Cheapest first, with every hour used and before credits. Listed prices are the first "
            f"month's. {OWNING}",
        )
        self.deals = self._add(
            "Contract values and payments",
            lambda r: quotes.deals(r, in_rank_order(r)).pick(*quotes.deal_columns(r, *_DEALS)),
            f"Each deal over its whole term, not discounted. {quotes.UNIT_PRICE}",
        )
        self.terms = self._add(
            "Capacity, cancelling and exclusions",
            quotes.terms,
            "Enter these on the Prices page, under the table. They change no cost.",
        )
        self.expiries = self._add(
            "What expires",
            quotes.expiries,
            "The last day of each quote and notice period, and the last month of each credit.",
        )
        self.deals.figures.longest_label = 24
        self.deals.gives_way = 0
        # The supplier and the chip come first, and the date has its own column.
        self.deals.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.prices.gives_way = 1
        self.expiries.widest_column = 720
        down = self.terms.verticalHeader()
        self.terms.setWordWrap(True)
        self.terms.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        down.setMinimumSectionSize(down.defaultSectionSize())
        down.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.commits = Sentence(what_it_commits)
        self.setLayout(column(self.commits, Growing(self.views)))
        self._job = Job(self)
        self._job.finished.connect(lambda done: TopicTab.show_tables(*done))
        self._job.refused.connect(self._refused)

    def _add(self, title: str, build: Callable[[Results], Table], note: str) -> FigureTable:
        tab = TopicTab(Topic(title, lambda results: [build(results)], note=note))
        tab.setContentsMargins(0, 6, 0, 0)
        # A name often ends in its date.
        tab.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.views.addTab(tab, title)
        return tab.table

    def draw(self, results: Results) -> None:
        self.commits.draw(results)
        listing = self.views.currentWidget()
        assert isinstance(listing, TopicTab)
        topic = listing.topic
        # With hundreds of deals, their lines take seconds to build.
        start_quietly(self._job, lambda _: (listing, results, list(topic.tables(results))))
        if self._job.running:
            listing.say(WORKING)

    def _refused(self, why: str) -> None:
        if isinstance(listing := self.views.currentWidget(), TopicTab):
            listing.say(why)
