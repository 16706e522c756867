"""Whether the books treat a contract as a lease, and what each treatment would do."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from tcogui.gui.dialogs import CANCEL, run
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.jobs import Job
from tcogui.gui.pages.deals.details import Chosen, PlainChoice
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.waiting import WORKING
from tcogui.gui.widgets import Dialog, Growing, button, column, holding, label, row, say
from tcogui.guide import lease_questions as questions
from tcogui.guide.lease_questions import ADVICE, QUESTIONS, Assessment, Question
from tcogui.report.tables.table import Table
from tcogui.report.tables.treatments import BRIEF_TREATMENTS, treatments
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.knowledge import Source
from tcogui.scenario.schema import Scenario

TITLE = "Is this a lease?"


class LeaseQuestions(Dialog):
    """Each answer brings the next question, until the matter is settled."""

    def __init__(self, parent: QWidget, document: Document, contract: str) -> None:
        super().__init__(parent, TITLE, 720, 470)
        self._document, self._contract = document, contract
        self.answers: dict[Question, QButtonGroup] = {}
        self._lines = {question: self._line(question) for question in QUESTIONS}
        self._suggestion = label(role="heading", wrap=True)
        self._keep = button("Only keep the answers", partial(self._finish, follow=False))
        self._use = button("Use the suggestion", partial(self._finish, follow=True), "primary")
        self._use.setDefault(True)
        buttons = row(None, button(CANCEL, self.reject), self._keep, self._use)
        advice = label(f"{ADVICE} The answers are kept for a reviewer.", "muted", wrap=True)
        self.lay_out(*self._lines.values(), None, self._suggestion, advice, buttons, spacing=8)
        self._show()

    def _line(self, question: Question) -> QWidget:
        group = self.answers[question] = QButtonGroup(self)
        for answer in question.answers:
            choice = QRadioButton(answer)
            choice.setAccessibleName(f"{question.text} {answer}")
            group.addButton(choice)
        group.buttonToggled.connect(self._show)
        words = column(label(question.text), spacing=0)
        if question.help:
            words.addWidget(label(question.help, "muted", wrap=True))
        return holding(row(Growing(words), *group.buttons(), spacing=12))

    def _assessment(self) -> Assessment:
        ticked = {question: group.checkedButton() for question, group in self.answers.items()}
        months = value_at(self._document.scenario, self._contract).months
        return questions.assess({q: each.text() for q, each in ticked.items() if each}, months)

    def _show(self, *_: object) -> None:
        assessment = self._assessment()
        for question, line in self._lines.items():
            line.setVisible(question in assessment.asked)
        self._suggestion.setText(assessment.suggestion)
        for each in (self._keep, self._use):
            each.setEnabled(bool(assessment.reason))

    def _finish(self, *, follow: bool) -> None:
        scenario, contract, assessment = self._document.scenario, self._contract, self._assessment()
        source = questions.with_answers(questions.treatment_source(scenario, contract), assessment)
        changes = questions.treating_as(contract, assessment.kind) if follow else {}
        _treat(self._document, contract, changes, source)
        self.accept()


def _treat(document: Document, contract: str, changes: Changes, source: Source | None) -> None:
    # In two steps: a source goes with its input, but the reasons for a service must stay.
    after = with_values(document.scenario, changes)
    after = with_values(after, questions.sourcing_treatment(contract, source))
    document.replace(after, "Change the treatment")


class _TreatmentField(PlainChoice):
    def __init__(self, chosen: Chosen) -> None:
        self._contract = chosen.key
        super().__init__(chosen, "lease.kind", "Treatment", BRIEF_TREATMENTS, lambda: self.value)

    def enter(self, value: str | None) -> bool:
        source = questions.treatment_source(self.document.scenario, self._contract)
        _treat(self.document, self._contract, questions.treating_as(self._contract, value), source)
        return True


class _Effects(QWidget):
    def __init__(self, chosen: Chosen) -> None:
        super().__init__()
        self._chosen, self._job = chosen, Job(self)
        self._of: Scenario | None = None
        self._table = FigureTable("What each treatment does", most_rows=3)
        self._table.hide()
        self._words = label(role="muted", wrap=True)
        self.setLayout(column(self._table, self._words, spacing=2))
        self._job.finished.connect(lambda answer: self._show(*answer))
        self._job.refused.connect(
            lambda _: self._show(Table(), "What each does is shown once nothing is missing.")
        )

    def refresh(self) -> None:
        key, option, scenario = (
            self._chosen.key,
            self._chosen.option,
            self._chosen.document.scenario,
        )
        if scenario is not self._of:
            self._of = scenario
            self._table.setEnabled(False)
            self._words.setText(WORKING)
            self._job.start(lambda _: treatments(scenario, key, option))

    def _show(self, table: Table, words: str) -> None:
        self._table.show_table(table)
        self._table.setEnabled(True)
        self._table.setVisible(bool(table.rows))
        self._words.setText(words)


def lease_section(block: Block, chosen: Chosen) -> None:
    document, key, form = chosen.document, chosen.key, block.form

    def ask() -> None:
        form.finish_typing()
        if run(LeaseQuestions(form.window(), document, key)):
            form.reveal(f"{key}.lease.{'rate' if chosen.row.lease else 'kind'}")

    def show_answers() -> None:
        source = questions.treatment_source(document.scenario, key)
        say(answers, f"{source.in_words()}." if source else "")

    link = button("Answer a few questions", ask, "link", "file-check")
    block.add(row(label(TITLE, "heading"), link, None))
    block.add(form.register(_TreatmentField(chosen)), 1)
    if chosen.row.lease:
        block.fields(f"{key}.lease", "rate", "share")
    effects, answers = _Effects(chosen), label(role="muted", wrap=True)
    block.add(effects)
    block.add(answers)
    chosen.updates.extend((effects.refresh, show_answers))
