"""Where each supplier stands, what the latest offers changed, and every offer so far."""

from dataclasses import dataclass

from PySide6.QtWidgets import QLineEdit

from tcogui.analysis.sourcing.rounds import ROUNDS, cutting_prices, recording_round, unrecorded_bids
from tcogui.common.progress import Progress
from tcogui.formula import Style, Unit
from tcogui.gui.analysis_view import AnalysisView, answer_of, placeholder
from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.results.picker import Picker
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Growing, button, column, holding, label, one_of, row, say
from tcogui.model.results import Results
from tcogui.report.tables.rounds import ROUNDS_NOTE, replies, standing
from tcogui.report.tables.table import Table
from tcogui.text import typed

_FIRST = "These are the first offers. Import a reply or a revised quote to see what it changes."
_NONE_YET = "Each quote or reply that you import is kept here, with what it changed in the answer."
_MOST_ROWS = 8


@dataclass(frozen=True)
class _Shown:
    standing: Table
    replies: Table
    has_unrecorded: bool


class RoundsTab(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence = label(role="heading", wrap=True)
        self.standing = FigureTable("Where each supplier stands", most_rows=_MOST_ROWS)
        self.standing.gives_way, self.standing.rows_kept = 0, 4
        self.offers = FigureTable("Every offer")
        self.offers.figures.longest_label, self.offers.widest_column = 28, 560
        self.supplier, self.cut = Picker("Supplier that cuts its prices", 20), QLineEdit()
        self.cut.setAccessibleName("Price cut")
        self.cut.setPlaceholderText("%")
        self.cut.setFixedWidth(70)
        self.cut.returnPressed.connect(self._cut_prices)
        self._suppliers: list[str] = []
        self.refusal = label(role="error", wrap=True)
        self.refusal.hide()
        self.record = button("Record today's prices as a round", self._record, "primary")
        self.start = button("Record today's prices as the first offers", self._record, "primary")
        cutting = label("cuts its prices by"), self.cut, button("Record the cut", self._cut_prices)
        remove = button("Remove the latest round", self._remove, "link")
        self._kept = holding(
            column(
                self.sentence,
                self.standing,
                label(ROUNDS_NOTE, "muted", wrap=True),
                row(self.supplier, *cutting, None, self.record),
                self.refusal,
                row(label("Every offer", "heading"), None, remove),
                Growing(self.offers),
            )
        )
        self._empty = holding(
            column(None, placeholder(_NONE_YET), row(None, self.start, None), None)
        )
        self._views = one_of(self._empty, self._kept)
        self.content.setLayout(column(self._views))
        document.opened.connect(self.supplier.forget)

    def work(self, results: Results) -> Work:
        def tables(progress: Progress) -> _Shown:
            table = standing(results, progress) if results.scenario.sourcing.rounds else Table()
            return _Shown(table, replies(results), bool(unrecorded_bids(results.scenario, results)))

        return tables

    def draw(self, results: Results, outcome: _Shown) -> None:
        self._views.setCurrentWidget(self._kept if outcome.replies.rows else self._empty)
        self.sentence.setText(outcome.standing.note or _FIRST)
        self.standing.show_table(outcome.standing)
        self.offers.show_table(outcome.replies)
        names = dict.fromkeys(each.text for each in outcome.standing.rows)
        self.supplier.offer([(name, name, None) for name in names])
        self._suppliers = list(names)
        for each in (self.record, self.start):
            each.setVisible(outcome.has_unrecorded)

    def _record(self) -> None:
        changes = recording_round(self.document.scenario, answer_of(self.document))
        try_edit(self, self.document, changes, "Record a round")

    def _remove(self) -> None:
        latest = next(reversed(self.document.scenario.sourcing.rounds))
        if try_edit(self, self.document, {f"{ROUNDS}.{latest}": None}, "Remove a round"):
            self.document.notice.emit("The round is removed. The options keep their prices.")

    def _cut_prices(self) -> None:
        results = answer_of(self.document)
        try:
            share = typed.read_number(self.cut.text(), Unit(Style.PERCENT))
        except ValueError:
            share = 0
        say(
            self.refusal, "" if 0 < share < 1 else "Type a cut above 0% and below 100%, such as 8%."
        )
        if results and self._suppliers and 0 < share < 1:
            changes = cutting_prices(results, self._suppliers[self.supplier.currentIndex()], share)
            if try_edit(self, self.document, changes, "Record a price cut"):
                self.cut.clear()
