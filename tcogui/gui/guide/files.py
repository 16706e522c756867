"""The guided start's files: what each holds, and what they leave open."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QWidget

from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.gui.files.examples import tutorial_files
from tcogui.gui.forms.declared import entered
from tcogui.gui.guide.questions import GuideField, read
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import (
    ComboBox,
    ElidedLabel,
    Growing,
    button,
    column,
    frame,
    holding,
    icon_button,
    label,
    row,
    say,
    scrolling,
    tooltip,
)
from tcogui.guide.answers import GivenFile, KnownSpeed
from tcogui.importers.preview import Question
from tcogui.scenario.keys import chip_name
from tcogui.start.files import SeenFile, look_at

_KINDS = {
    "prices": "Quote",
    "bill": "Bill",
    "budget": "Budget",
    "utilisation": "Utilisation",
    "benchmark": "Benchmark",
}


class FileList(QWidget):
    changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.seen: list[SeenFile] = []
        self._folder, self._rows = folder, scrolling(column())
        self._rows.setAccessibleName("Files")
        self.message = label(role="error", wrap=True)
        self.message.hide()
        choose = button("Choose files…", self._choose, symbol="folder-open")
        samples = button("Use the tutorial's files", lambda: self.add(tutorial_files()), "link")
        self.setFocusProxy(choose)
        self.setLayout(column(Growing(self._rows), self.message, row(choose, None, samples)))
        self._show()

    def add(self, paths: Sequence[Path]) -> None:
        refusals = []
        for path in paths:
            work = partial(look_at, GivenFile(path=str(path)))
            try:
                file = wait_for(self, "Guided start", f"Reading {path.name}…", work)
            except Cancelled:
                break
            except InputError as error:
                refusals.append(f"{path.name}: {error.problems[0].in_words()}")
            else:
                self.seen = [*(other for other in self.seen if other.path != path), file]
        say(self.message, "\n".join(refusals[:3]))
        self._show()

    def _choose(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "Choose files", str(self._folder))
        self.add([Path(name) for name in names])

    def _remove(self, path: Path) -> None:
        self.seen = [file for file in self.seen if file.path != path]
        self._show()

    def _show(self) -> None:
        if self.seen:
            content = holding(column(*map(self._row, self.seen), None, spacing=0))
        else:
            hint = label(
                "Drop a cloud bill, a budget of demand and suppliers' quotes here.", "muted"
            )
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            content = frame("card", column(hint))
        # Later, since the button that was clicked is in it.
        if old := self._rows.takeWidget():
            old.deleteLater()
        self._rows.setWidget(content)
        self.changed.emit()

    def _row(self, file: SeenFile) -> QWidget:
        kind, name = label(_KINDS[file.kind], "heading"), ElidedLabel(file.path.name)
        kind.setFixedWidth(80)
        named = holding(row(name))
        named.setFixedWidth(200)
        read_as = column(label(file.in_words, wrap=True), spacing=1)
        if warnings := file.preview.warnings:
            doubts = ElidedLabel(" ".join(warnings), "muted")
            doubts.setToolTip(tooltip(*warnings[:20]))
            read_as.addWidget(doubts)
        remove = icon_button(
            "trash-2", f"Remove {file.path.name}", partial(self._remove, file.path)
        )
        return frame("row", row(kind, named, Growing(holding(read_as)), remove, margin=7))


class QuoteQuestions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.speed_fields: dict[str, list[GuideField]] = {}
        self.editors: dict[tuple[Path, str], ComboBox | QLineEdit] = {}
        self._parts: dict[str | tuple[Path, str], QWidget] = {}
        self._list = column(spacing=14)
        self.setLayout(column(scrolling(column(self._list, None))))

    @property
    def has_questions(self) -> bool:
        return bool(self._parts)

    def ask_speeds(self, files: Sequence[SeenFile], today: str | None) -> None:
        """And whatever else is open at a first look. What was typed stays."""
        chips = dict.fromkeys(chip for file in files for chip in file.quoted_chips if chip != today)
        paths = {file.path for file in files}
        for key in list(self._parts):
            if isinstance(key, str) and key not in chips:
                del self.speed_fields[key]
            elif isinstance(key, tuple) and key[0] not in paths:
                del self.editors[key]
            else:
                continue
            self._parts.pop(key).deleteLater()
        for chip in (chip for chip in chips if chip not in self.speed_fields):
            self.speed_fields[chip] = [
                GuideField(KnownSpeed, "speed", title=f"Speed of one {chip_name(chip)}"),
                GuideField(KnownSpeed, "speed_basis"),
            ]
            self._add(chip, *self.speed_fields[chip])
        self.ask([(f, q) for f in files if f.kind == "prices" for q in f.open_questions])

    def ask(self, questions: Sequence[tuple[SeenFile, Question]]) -> None:
        for file, question in questions:
            if (key := (file.path, question.id)) not in self.editors:
                editor = self.editors[key] = _editor(question)
                editor.setAccessibleName(question.text)
                heading = label(f"{file.path.name}: {question.text}", "heading", wrap=True)
                self._add(key, holding(column(heading, editor, spacing=3)))

    def speeds(self) -> tuple[dict[str, KnownSpeed], list[GuideField]]:
        """Those that are typed, and the fields that cannot be read."""
        known, faulty = {}, []
        for chip, fields in self.speed_fields.items():
            given, faults = read(fields)
            faulty += [field for field, _ in faults]
            if given.get("speed"):
                known[chip] = KnownSpeed.model_validate(given)
        return known, faulty

    def answered(self, files: Sequence[SeenFile]) -> list[SeenFile]:
        given = {key: answer for key, editor in self.editors.items() if (answer := entered(editor))}
        return [
            replace(file, answers={q: a for (path, q), a in given.items() if path == file.path})
            for file in files
        ]

    def _add(self, key: str | tuple[Path, str], *fields: QWidget) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(24)
        for place in range(3):
            grid.setColumnStretch(place, 1)
        for place, field in enumerate(fields):
            grid.addWidget(field, 0, place)
        self._parts[key] = holding(grid)
        self._list.addWidget(self._parts[key])


def _editor(question: Question) -> ComboBox | QLineEdit:
    if not question.choices:
        return QLineEdit()
    box = ComboBox()
    box.addItem("Choose…", None)
    for value, text in question.choices.items():
        box.addItem(text, value)
    return box
