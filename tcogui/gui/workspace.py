"""The body of the window: the list of pages, the page, and the answer beside it."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import field_around
from tcogui.gui.forms.form import Form, input_key
from tcogui.gui.pages.base import Page
from tcogui.gui.theme import icon, theme
from tcogui.gui.waiting import WORKING
from tcogui.gui.widgets import DocumentView, column, holding, label, row
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.decision import INVOICE

if TYPE_CHECKING:
    from tcogui.gui.prices.page import PricesPage

_HELP_PROMPT = "Click a field to see what it means. The answer follows as soon as you press Enter or leave the field."


class PageEntry(NamedTuple):
    # Its class, under tcogui.gui. Imported when first shown, so that the window opens quickly.
    view: str
    symbol: str
    # The top-level keys that are edited on it.
    edits: tuple[str, ...] = ()
    shows_the_answer: bool = False


PAGES = {
    "Basics": PageEntry("pages.basics:BasicsPage", "sliders-horizontal"),
    "Workloads": PageEntry("pages.workloads:WorkloadsPage", "activity", ("workloads",)),
    "Prices": PageEntry("prices.page:PricesPage", "tag", ("offers", "discounts")),
    "In place": PageEntry(
        "pages.in_place:InPlacePage",
        "file-check",
        ("contracts", "purchases", "spend_commitments", "staff", "costs"),
    ),
    "Options": PageEntry("pages.options:OptionsPage", "git-branch", ("options",)),
    "Results": PageEntry(
        "results.page:ResultsPage", "chart-column", ("actuals", "budget"), shows_the_answer=True
    ),
    "Risk": PageEntry("risk.page:RiskPage", "dices", shows_the_answer=True),
    "Sourcing": PageEntry(
        "sourcing.page:SourcingPage", "envelope", ("sourcing",), shows_the_answer=True
    ),
    "Decision": PageEntry(
        "decision.page:DecisionPage",
        "signature",
        ("record", "profile", "tests", "versions", "gates"),
    ),
}


# The manual's page and heading for each page, and for the tabs that have their own.
_MANUAL = {
    "Workloads": ("demand", ""),
    "Prices": ("prices", ""),
    "Price paths": ("prices", "Price paths"),
    "In place": ("deal-terms", "Entering a deal"),
    "Options": ("deal-terms", ""),
    "Results": ("results", ""),
    "Budget": ("books", ""),
    "Debt": ("financing", "Schedules"),
    "Spend commitments": ("deal-terms", "Spend commitments"),
    "Actual against plan": ("actuals", ""),
    "Risk": ("sensitivity", ""),
    "What matters most": ("sensitivity", "What matters most"),
    "Who wins where": ("what-ifs", "Who wins where"),
    "What if": ("what-ifs", ""),
    "How likely": ("simulation", ""),
    "Worth finding out": ("simulation", "Worth finding out"),
    "Flexibility": ("simulation", "Flexibility"),
    "Best deal": ("optimiser", ""),
    **{tab: ("sourcing", tab) for tab in ("Requests", "Rounds", "Scores")},
    "Decision": ("decision", ""),
    **{
        tab: ("decision", tab) for tab in ("Software", "Conditions", "Evidence", "Questions to ask")
    },
    "Versions": ("versions", ""),
}


class _Cover(QLabel):
    """Lies over a view while its answer is on the way."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(WORKING, view)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setStyleSheet(f"background: {theme().surface}; color: {theme().muted};")
        self._view = view
        self.hide()

    def cover(self, wanted: bool) -> None:
        self.setGeometry(self._view.rect())
        self.setVisible(wanted)
        self.raise_()


class Workspace(QWidget):
    def __init__(self, document: Document) -> None:
        # It brings in pyqtgraph, which the start page does without.
        from tcogui.gui.results.panel import AnswerPanel

        super().__init__()
        self.document = document
        self._pages: dict[str, DocumentView] = {}
        # Not always the one chosen in the list: a page may fail to be made.
        self._on_show = ""
        self.navigation = QListWidget()
        self.navigation.setObjectName("navigation")
        self.navigation.setAccessibleName("Pages")
        self.navigation.setFixedWidth(self.fontMetrics().horizontalAdvance("Workloads") + 62)
        self.navigation.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for name, entry in PAGES.items():
            item = QListWidgetItem(icon(entry.symbol, theme().muted), name, self.navigation)
            item.setSizeHint(QSize(0, self.fontMetrics().height() + 20))
        self.stack = QStackedWidget()
        self.help = label(_HELP_PROMPT, "help", wrap=True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 12)
        self.panel = AnswerPanel(document)
        self._page_cover, self._panel_cover = _Cover(self.stack), _Cover(self.panel)
        middle = holding(column(self.stack, self.help, spacing=0))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(middle)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 7)
        splitter.setStretchFactor(1, 3)
        splitter.setSizes([870, 370])
        self.setLayout(row(self.navigation, splitter, spacing=0))
        self.navigation.currentTextChanged.connect(self._turn_to)
        self.navigation.setCurrentRow(0)
        document.changed.connect(self._cover_the_answer)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._show_help)

    def show_page(self, name: str) -> DocumentView:
        self.navigation.setCurrentRow(list(PAGES).index(name))
        return self._pages[name]

    def reveal(self, key: str) -> None:
        target = input_key(key)
        stray_range = target != key and value_at(self.document.scenario, target) is None
        top = "" if stray_range else target.partition(".")[0]
        if top == "options" and target.split(".")[2:3] == ["gates"]:
            top = "gates"
        elif target == INVOICE:
            top = "contracts"
        page = self.show_page(
            next((n for n, entry in PAGES.items() if top in entry.edits), "Basics")
        )
        if isinstance(page, Page):
            page.reveal(target)
        else:
            from tcogui.gui.results.page import ResultsPage

            if isinstance(page, ResultsPage):
                page.tabs.setCurrentWidget(page.budget if top == "budget" else page.actuals)

    def place(self) -> tuple[str, int]:
        """The page on show, and its tab."""
        tabs = self._pages[self._on_show].findChild(QTabWidget)
        return self._on_show, tabs.currentIndex() if tabs else 0

    def go_to(self, name: str, tab: int) -> None:
        if tabs := self.show_page(name).findChild(QTabWidget):
            tabs.setCurrentIndex(tab)

    def manual_place(self) -> tuple[str, str]:
        tabs = self._pages[self._on_show].findChild(QTabWidget)
        tab = tabs.tabText(tabs.currentIndex()) if tabs else ""
        return _MANUAL.get(tab) or _MANUAL.get(self._on_show, ("guide", "The pages"))

    def finish_typing(self) -> None:
        """Enter what is still being typed."""
        if self._on_show == "Prices":
            cast("PricesPage", self._pages["Prices"]).table.commit_editor()
        for form in self.findChildren(Form):
            if form.isVisible():
                form.finish_typing()

    def _turn_to(self, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = resolve_name(f"tcogui.gui.{PAGES[name].view}")(self.document)
            self.stack.addWidget(self._pages[name])
        self._on_show = name
        self.help.setVisible(not PAGES[name].shows_the_answer and name != "Prices")
        self.help.setText(_HELP_PROMPT)
        # A stack is as wide as its widest page, even one that is hidden and needs no panel.
        for other, page in self._pages.items():
            policy = QSizePolicy.Policy.Preferred if other == name else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
        self.stack.setCurrentWidget(self._pages[name])
        self.panel.setVisible(not PAGES[name].shows_the_answer)
        self._cover_the_answer()

    def _cover_the_answer(self) -> None:
        working, page = self.document.working, PAGES[self._on_show]
        self._panel_cover.cover(working)
        self._page_cover.cover(working and page.shows_the_answer)

    def _show_help(self, _: QWidget | None, focused: QWidget | None) -> None:
        field = field_around(focused)
        if field is not None and self.isAncestorOf(field):
            self.help.setText(field.help_text())
