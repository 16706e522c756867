"""The preview of an import: what was understood, and what the user can settle or correct."""

import json
from functools import partial
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QScrollArea, QStackedWidget, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.analysis_view import Waiting
from tcogui.gui.dialogs import in_words
from tcogui.gui.document import Document
from tcogui.gui.importing.overview import Overview
from tcogui.gui.importing.rows import RowsTable
from tcogui.gui.jobs import Job
from tcogui.gui.widgets import (
    ComboBox,
    ElidedLabel,
    button,
    column,
    label,
    restyle,
    row,
    say,
    size_to_fit,
    tooltip,
)
from tcogui.importers.preview import Preview, Question, Request
from tcogui.importers.reading import KINDS, read_file

_MOST_QUESTIONS, _MOST_WARNINGS = 80, 4


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, document: Document, path: Path, text: str | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import")
        size_to_fit(self, 1180, 620)
        self._document, self._path, self._text = document, path, text
        self.answers: dict[str, str] = {}
        self.editors: dict[str, ComboBox | QLineEdit] = {}
        self.preview: Preview | None = None
        self.kind_read, self._recalled, self._last_answered = "", False, ""
        self.kind = ComboBox()
        self.kind.addItems(list(KINDS.values()))
        self.kind.setPlaceholderText("What is it?")
        self.kind.setCurrentIndex(-1)
        self.kind.setMinimumContentsLength(22)
        self.kind.setAccessibleName("Kind of file")
        self.kind.activated.connect(self._kind_chosen)
        self.summary, self.warnings = label(wrap=True), label(role="warning", wrap=True)
        self.message = label(role="error", wrap=True)
        self.overview, self.rows, self._questions = Overview(), RowsTable(), QScrollArea()
        self._questions.setAccessibleName("Questions")
        self._questions.setWidgetResizable(True)
        self._questions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._questions.setFixedWidth(340)
        self._content = QWidget()
        self._content.setLayout(
            row(
                column(self.summary, self.overview, self.warnings, self.rows),
                self._questions,
                spacing=12,
            )
        )
        self.waiting = Waiting(self.reject, self._read)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(self._content)
        self.import_button = button("Import", self.accept, "primary")
        top = row()
        top.addWidget(ElidedLabel(path.name, "title"), 1)
        top.addWidget(self.kind)
        buttons = row(None, button("Cancel", self.reject), self.import_button)
        self.setLayout(column(top, self._stack, self.message, buttons, spacing=10, margin=14))
        self.job = Job(self)
        self.job.progressed.connect(self.waiting.show_progress)
        self.job.refused.connect(self._refused)
        self.job.finished.connect(self._show)
        self.finished.connect(self.job.cancel)
        self._read()

    def accept(self) -> None:
        for question_id, editor in self.editors.items():
            if isinstance(editor, QLineEdit) and editor.isModified():
                self._typed(question_id, editor)
        if self.preview is None:
            return
        try:
            self._document.edit(
                self.preview.changes(self._document.scenario), f"Import {self._path.name}"
            )
        except InputError as error:
            say(self.message, in_words(self._document.scenario, error, 4))
            return
        kept = {
            q.id: self.answers[q.id]
            for q in self.preview.questions
            if q.remembered and q.id in self.answers
        }
        QSettings().setValue(_setting(self.preview), json.dumps(kept))
        super().accept()

    def _kind_chosen(self) -> None:
        self.answers, self._recalled = {}, False
        self._read()

    def _read(self) -> None:
        kind = list(KINDS)[self.kind.currentIndex()] if self.kind.currentIndex() >= 0 else None
        given = (self._path, self._text, dict(self.answers), self._document.scenario)
        self.preview = None
        self.import_button.setEnabled(False)
        self.message.hide()
        self.waiting.say("Reading…", working=True)
        self._stack.setCurrentWidget(self.waiting)
        self.job.start(lambda progress: read_file(Request(*given, progress), kind))

    def _refused(self, why: str) -> None:
        if self.answers and self.editors:
            # An answer was the cause, so the questions stay to be corrected.
            self._stack.setCurrentWidget(self._content)
            say(self.message, why)
        elif self.answers:
            # What was remembered does not fit this file.
            self.answers = {}
            self._read()
        else:
            self.waiting.say(why)

    def _show(self, outcome: tuple[str, Preview]) -> None:
        self.kind_read, preview = outcome
        self.kind.setCurrentIndex(list(KINDS).index(self.kind_read))
        if not self._recalled:
            self._recalled = True
            if remembered := json.loads(str(QSettings().value(_setting(preview), "{}"))):
                self.answers = remembered
                self._read()
                return
        self.preview = preview
        self.summary.setText(f"{preview.format}. {preview.summary}")
        hidden = len(preview.warnings) - _MOST_WARNINGS
        more = [f"…and {hidden} more; point here to see them."] if hidden > 0 else []
        say(self.warnings, "\n".join(preview.warnings[:_MOST_WARNINGS] + more))
        self.warnings.setToolTip(tooltip(*preview.warnings[:40]))
        self.overview.show_overview(preview.overview)
        self.rows.show_rows(preview.rows)
        self._ask(preview.questions)
        self.import_button.setEnabled(True)
        self._stack.setCurrentWidget(self._content)
        self._go_on_asking(preview.questions)

    def _go_on_asking(self, questions: list[Question]) -> None:
        """Each answer rebuilds the list: turn to what is still open, or stay with that answer."""
        still_open = [question.id for question in questions if question.answer is None]
        wanted = still_open[0] if still_open else self._last_answered
        if editor := self.editors.get(wanted):
            editor.setFocus()
            self._questions.ensureWidgetVisible(editor)

    def _ask(self, questions: list[Question]) -> None:
        layout, self.editors = column(spacing=3), {}
        for title, is_open in (("To settle", True), ("How it was read", False)):
            group = [question for question in questions if (question.answer is None) == is_open]
            if group:
                layout.addSpacing(8 if layout.count() else 0)
                layout.addWidget(label(title, "heading"))
            for question in group[:_MOST_QUESTIONS]:
                editor = self.editors[question.id] = self._editor(question)
                editor.setAccessibleName(question.text)
                restyle(editor, "state", "error" if is_open else "")
                layout.addWidget(label(question.text, "" if is_open else "muted", wrap=True))
                layout.addWidget(editor)
                layout.addSpacing(5)
        layout.addStretch(1)
        layout.setContentsMargins(0, 0, 6, 0)
        page = QWidget()
        page.setLayout(layout)
        self._questions.setWidget(page)
        self._questions.setVisible(bool(questions))

    def _editor(self, question: Question) -> ComboBox | QLineEdit:
        if not question.choices:
            line = QLineEdit(question.answer or "")
            line.editingFinished.connect(partial(self._typed, question.id, line))
            return line
        values, box = list(question.choices), ComboBox()
        box.addItems(list(question.choices.values()))
        box.setPlaceholderText("Choose…")
        box.setCurrentIndex(values.index(question.answer) if question.answer in values else -1)
        box.activated.connect(lambda place: self._answer(question.id, values[place]))
        return box

    def _typed(self, question_id: str, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self._answer(question_id, line.text().strip() or None)

    def _answer(self, question_id: str, answer: str | None) -> None:
        self._last_answered = question_id
        self.answers.pop(question_id, None)
        if answer is not None:
            self.answers[question_id] = answer
        self._read()


def _setting(preview: Preview) -> str:
    return f"imports/{sha256(preview.layout.encode(errors='replace')).hexdigest()[:24]}"
