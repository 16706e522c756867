"""What stands in for the answer while there is none."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from tcogui.gui.analysis_view import answer_of
from tcogui.gui.document import Document
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import DocumentView, InputList, column, label, one_of
from tcogui.model.explain import Figure
from tcogui.model.results import Results

_MOST_SHOWN = 50
_FIRST_STEPS = (
    ("offers", "1. Prices: enter what you pay for chips today, and any quotes."),
    ("workloads", "2. Workloads: describe the work that you run on them."),
    ("options", "3. Options: add each choice that you want to compare."),
)


class Needs(QWidget):
    """What is still needed. Each item leads to its field."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.headline = label(role="headline", wrap=True)
        self.advice = label(role="muted", wrap=True)
        self.items = InputList("Still needed")
        self.items.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.items.setStyleSheet(
            f"QListView {{ border: none; background: transparent; color: {theme().accent}; }}"
        )
        self.items.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.items.chosen.connect(document.reveal)
        self.setLayout(column(self.headline, self.advice, self.items, spacing=8))

    def refresh(self) -> None:
        problems, scenario = self._document.problems, self._document.scenario
        self.items.clear()
        if not scenario.workloads:
            self.headline.setText("The answer will appear here.")
            self.advice.setText("It needs three things, and then follows every change you make.")
            done = {"offers": bool(scenario.offers), "options": len(scenario.options) > 1}
            for key, text in _FIRST_STEPS:
                symbol = (
                    ("circle-check", theme().good) if done.get(key) else ("plus", theme().accent)
                )
                self.items.add(key, text, icon(*symbol))
        else:
            count = "One thing is" if len(problems) == 1 else f"{len(problems)} things are"
            self.headline.setText(f"{count} still needed for an answer.")
            more = f" These are the first {_MOST_SHOWN}." if len(problems) > _MOST_SHOWN else ""
            self.advice.setText(f"Click an item to go to its field.{more}")
        for problem in problems[:_MOST_SHOWN]:
            self.items.add(problem.key, problem.in_words(), icon("circle-alert", theme().error))


class AnswerView(DocumentView):
    """Shows `answer` when there are results, and in its place what is needed when there are none."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.answer, self.needs = QWidget(), Needs(document)
        self.stack = one_of(self.needs, self.answer)

    def draw(self, results: Results) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if results := answer_of(self.document):
            self.draw(results)
            self.stack.setCurrentWidget(self.answer)
        else:
            self.needs.refresh()
            self.stack.setCurrentWidget(self.needs)

    def explain(self, figure: Figure) -> None:
        from tcogui.gui.results.explanation import show_explanation

        show_explanation(self, self.document, figure)
