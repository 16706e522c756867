"""The Risk page: how sure the answer is, what would reverse it, and the best deal."""

from tcogui.gui.document import Document
from tcogui.gui.more_tabs import TabsWithMore
from tcogui.gui.results.needs import AnswerView
from tcogui.gui.results.sentence import GroundsLine, Headline
from tcogui.gui.risk.best_deal import BestDealView
from tcogui.gui.risk.flexibility import FlexibilityView
from tcogui.gui.risk.likelihood import LikelihoodView, SpreadView
from tcogui.gui.risk.switching import SwitchingView
from tcogui.gui.risk.tornado import TornadoView
from tcogui.gui.risk.what_ifs.view import WhatIfsView
from tcogui.gui.risk.winner.view import WinnerMapView
from tcogui.gui.risk.worth import WorthView
from tcogui.gui.widgets import Growing, column, holding, row
from tcogui.model.results import Results

_SELDOM = ("Who wins where", "How likely", "Worth finding out", "Flexibility")


class RiskPage(AnswerView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence = Headline(document)
        self.switching, self.spread = SwitchingView(document), SpreadView(document)
        overview = holding(row(Growing(self.switching), Growing(self.spread), spacing=10))
        self.views = {
            "Overview": overview,
            "What matters most": TornadoView(document),
            "What if": WhatIfsView(document),
            "Best deal": BestDealView(document),
            "Who wins where": WinnerMapView(document),
            "How likely": LikelihoodView(document),
            "Worth finding out": WorthView(document),
            "Flexibility": FlexibilityView(document),
        }
        self.tabs = TabsWithMore("Risk")
        for name, view in self.views.items():
            view.setContentsMargins(0, 8, 0, 0)
            (self.tabs.add_to_menu if name in _SELDOM else self.tabs.addTab)(view, name)
        self.answer.setLayout(column(self.sentence, GroundsLine(document), self.tabs))
        self.setLayout(column(self.stack, margin=12))

    def draw(self, results: Results) -> None:
        self.sentence.draw(results)
