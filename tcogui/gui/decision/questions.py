"""The questions for engineering and for each supplier."""

from PySide6.QtWidgets import QApplication, QCheckBox

from tcogui.analysis.decision.questions import OpenQuestion, first_to_ask, questions
from tcogui.common.progress import Progress
from tcogui.gui.analysis_view import AnalysisView, placeholder
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.widgets import ComboBox, Growing, InputList, button, column, holding, label, row
from tcogui.model.results import Results
from tcogui.report.risk.grounds import grounds_of


def _count(asked: list[OpenQuestion]) -> str:
    first = len(first_to_ask(asked))
    return f"{first}, and {len(asked) - first} more" if first < len(asked) else str(first)


class QuestionsTab(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._asked: dict[str, list[OpenQuestion]] = {}
        self.whom = ComboBox("Whom to ask")
        self.whom.activated.connect(self._list)
        self.copy_button = button("Copy for an email", self._copy, symbol="copy")
        self.rest = QCheckBox()
        self.rest.toggled.connect(self._list)
        self.list = InputList("Questions", on_one_click=False)
        self.list.setAlternatingRowColors(True)
        self.list.chosen.connect(document.reveal)
        hint = (
            "What could most change the answer comes first. Double-click a question to enter its "
            "answer."
        )
        top = row(label("Ask"), Growing(self.whom), self.copy_button)
        self._listing = holding(column(top, self.list, self.rest, label(hint, "muted", wrap=True)))
        self._nothing = placeholder(
            "There is nothing to ask: no condition is open and no figure is unconfirmed."
        )
        self.content.setLayout(column(self._listing, self._nothing, margin=12))

    def work(self, results: Results) -> Work:
        def ask(progress: Progress) -> dict[str, list[OpenQuestion]]:
            first = [
                OpenQuestion(each.whom, f"{each.whom}: {each.sentence}", each.key)
                for each in grounds_of(results, progress=progress).to_find_out
            ]
            return ({"First of all": first} if first else {}) | questions(results)

        return ask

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

    def _list(self) -> None:
        asked = self._all()
        first = first_to_ask(asked)
        self.list.clear()
        for number, question in enumerate(asked if self.rest.isChecked() else first, start=1):
            self.list.add(question.key, f"{number}. {question.text}")
        more = len(asked) - len(first)
        self.rest.setText(f"Show the other {more}" if more > 1 else "Show the last one")
        self.rest.setVisible(more > 0)

    def _copy(self) -> None:
        lines = (self.list.item(at).text() for at in range(self.list.count()))
        QApplication.clipboard().setText("\n".join(lines))
        self.document.notice.emit("The questions are on the clipboard.")
