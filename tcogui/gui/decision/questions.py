"""The questions for engineering and for each supplier."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QListWidget, QListWidgetItem, QWidget

from tcogui.analysis.decision.questions import OpenQuestion, first_to_ask, questions
from tcogui.gui.analysis_view import AnalysisView, placeholder
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.widgets import ComboBox, button, column, label, row
from tcogui.model.results import Results


def _count(asked: list[OpenQuestion]) -> str:
    first = len(first_to_ask(asked))
    return f"{first}, and {len(asked) - first} more" if first < len(asked) else str(first)


class QuestionsTab(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._asked: dict[str, list[OpenQuestion]] = {}
        self.whom = ComboBox()
        self.whom.setAccessibleName("Whom to ask")
        self.whom.activated.connect(self._list)
        self.copy_button = button("Copy for an email", self._copy, symbol="copy")
        self.rest = QCheckBox()
        self.rest.toggled.connect(self._list)
        self.list = QListWidget()
        self.list.setAccessibleName("Questions")
        self.list.setWordWrap(True)
        self.list.setAlternatingRowColors(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemActivated.connect(self._go)
        hint = (
            "First come the recommended option's open gates, and the unconfirmed figures that "
            "move the answer most. Double-click one to enter its answer."
        )
        top = row(label("Ask"))
        top.addWidget(self.whom, 1)
        top.addWidget(self.copy_button)
        self._listing = QWidget()
        self._listing.setLayout(column(top, self.list, self.rest, label(hint, "muted", wrap=True)))
        self._nothing = placeholder(
            "There is nothing to ask: no gate is open and no figure is unconfirmed."
        )
        self.content.setLayout(column(self._listing, self._nothing, margin=12))

    def work(self, results: Results) -> Work:
        return lambda _: questions(results)

    def draw(self, results: Results, outcome: dict[str, list[OpenQuestion]]) -> None:
        self._asked, place = outcome, max(0, self.whom.currentIndex())
        self.whom.clear()
        self.whom.addItems([f"{whom} ({_count(asked)})" for whom, asked in self._asked.items()])
        self.whom.setCurrentIndex(min(place, len(self._asked) - 1))
        self._listing.setVisible(bool(self._asked))
        self._nothing.setVisible(not self._asked)
        self._list()

    def _all(self) -> list[OpenQuestion]:
        return list(self._asked.values())[self.whom.currentIndex()] if self._asked else []

    def _shown(self) -> list[OpenQuestion]:
        return self._all() if self.rest.isChecked() else first_to_ask(self._all())

    def _lines(self) -> list[str]:
        return [
            f"{number}. {question.text}" for number, question in enumerate(self._shown(), start=1)
        ]

    def _list(self) -> None:
        self.list.clear()
        self.list.addItems(self._lines())
        more = len(self._all()) - len(first_to_ask(self._all()))
        self.rest.setText(f"Show the other {more}" if more > 1 else "Show the last one")
        self.rest.setVisible(more > 0)

    def _go(self, item: QListWidgetItem) -> None:
        self.document.reveal.emit(self._shown()[self.list.row(item)].key)

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(self._lines()))
        self.document.notice.emit("The questions are on the clipboard.")
