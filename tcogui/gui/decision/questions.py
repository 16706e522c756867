"""The questions for engineering and for each supplier."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from tcogui.analysis.questions import Question, questions
from tcogui.gui.analysis_view import AnalysisView, placeholder
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.widgets import ComboBox, button, column, label, row
from tcogui.model.results import Results


class QuestionsTab(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._asked: dict[str, list[Question]] = {}
        self.whom = ComboBox()
        self.whom.setAccessibleName("Whom to ask")
        self.whom.activated.connect(self._list)
        self.copy_button = button("Copy for an email", self._copy, symbol="copy")
        self.list = QListWidget()
        self.list.setAccessibleName("Questions")
        self.list.setWordWrap(True)
        self.list.setAlternatingRowColors(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(self._go)
        hint = (
            "From the open gates and the unconfirmed figures. Double-click one to enter its answer."
        )
        top = row(label("Ask"))
        top.addWidget(self.whom, 1)
        top.addWidget(self.copy_button)
        self._listing = QWidget()
        self._listing.setLayout(column(top, self.list, label(hint, "muted", wrap=True)))
        self._nothing = placeholder(
            "There is nothing to ask: no gate is open and no figure is unconfirmed."
        )
        self.content.setLayout(column(self._listing, self._nothing, margin=12))

    def work(self, results: Results) -> Work:
        return lambda _: questions(results)

    def draw(self, results: Results, outcome: dict[str, list[Question]]) -> None:
        self._asked, place = outcome, max(0, self.whom.currentIndex())
        self.whom.clear()
        self.whom.addItems([f"{whom} ({len(asked)})" for whom, asked in self._asked.items()])
        self.whom.setCurrentIndex(min(place, len(self._asked) - 1))
        self._listing.setVisible(bool(self._asked))
        self._nothing.setVisible(not self._asked)
        self._list()

    def _shown(self) -> list[Question]:
        return list(self._asked.values())[self.whom.currentIndex()] if self._asked else []

    def _lines(self) -> list[str]:
        return [
            f"{number}. {question.text}" for number, question in enumerate(self._shown(), start=1)
        ]

    def _list(self) -> None:
        self.list.clear()
        self.list.addItems(self._lines())

    def _go(self, item: QListWidgetItem) -> None:
        self.document.reveal.emit(self._shown()[self.list.row(item)].key)

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(self._lines()))
        self.document.notice.emit("The questions are on the clipboard.")
