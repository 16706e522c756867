"""The Decision page: what is chosen, on what evidence, what is still open, and who signed."""

from tcogui.gui.decision.evidence import EvidenceTab
from tcogui.gui.decision.gates import GatesTab
from tcogui.gui.decision.questions import QuestionsTab
from tcogui.gui.decision.record import RecordTab
from tcogui.gui.decision.software import SoftwareTab
from tcogui.gui.document import Document
from tcogui.gui.more_tabs import TabsWithMore
from tcogui.gui.pages.base import Page
from tcogui.gui.versions.view import VersionsView
from tcogui.gui.widgets import column, label

_SELDOM = ("Software", "Evidence")
_TAB_OF_KEY = {
    "options": "Conditions",
    "profile": "Software",
    "tests": "Evidence",
    "versions": "Versions",
}


class DecisionPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.views = {
            "Record": RecordTab(document),
            "Conditions": GatesTab(document),
            "Questions to ask": QuestionsTab(document),
            "Versions": VersionsView(document),
            "Software": SoftwareTab(document),
            "Evidence": EvidenceTab(document),
        }
        self.tabs = TabsWithMore("Decision")
        self.tabs.setStyleSheet("QTabWidget::tab-bar { left: 12px; }")
        for name, view in self.views.items():
            (self.tabs.add_to_menu if name in _SELDOM else self.tabs.addTab)(view, name)
        title = label("Decision", "title")
        title.setContentsMargins(12, 12, 12, 0)
        self.setLayout(column(title, self.tabs, spacing=2))

    def refresh(self) -> None:
        """Each tab follows the document by itself."""

    def reveal(self, key: str) -> None:
        view = self.views[_TAB_OF_KEY.get(key.partition(".")[0], "Record")]
        self.tabs.setCurrentWidget(view)
        if isinstance(view, Page):
            view.reveal(key)
