"""The Sourcing page: ask suppliers, follow their offers, and score what has no price."""

from tcogui.gui.document import Document
from tcogui.gui.pages.base import Page
from tcogui.gui.sourcing.requests import RequestsTab
from tcogui.gui.sourcing.rounds import RoundsTab
from tcogui.gui.sourcing.scores import ScoresTab
from tcogui.gui.widgets import Tabs, column, label


class SourcingPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.requests, self.rounds = RequestsTab(document), RoundsTab(document)
        self.scores = ScoresTab(document)
        self.tabs = Tabs("Sourcing")
        for name, view in (
            ("Requests", self.requests),
            ("Rounds", self.rounds),
            ("Scores", self.scores),
        ):
            view.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(view, name)
        self.setLayout(column(label("Sourcing", "title"), self.tabs, spacing=2, margin=12))

    def refresh(self) -> None:
        """Each tab follows the document by itself."""

    def reveal(self, key: str) -> None:
        if key.startswith("sourcing.rounds"):
            self.tabs.setCurrentWidget(self.rounds)
            return
        view = self.scores if key.startswith("sourcing.criteria") else self.requests
        self.tabs.setCurrentWidget(view)
        view.reveal(key)
