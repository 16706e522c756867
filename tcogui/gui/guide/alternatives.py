"""The table of alternatives: in the guided start, and for adding more later."""

from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from tcogui.catalog.accelerators import accelerators
from tcogui.gui.document import Document
from tcogui.gui.guide.questions import Question, read
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import button, column, label, row, switch
from tcogui.guide.alternatives import add_alternative, chips_for
from tcogui.guide.answers import ALTERNATIVES, Alternative
from tcogui.guide.offers import suppliers_of
from tcogui.scenario.errors import InputError, Problem
from tcogui.scenario.progress import Cancelled, Progress
from tcogui.scenario.schema import Scenario

_COLUMNS = {
    "accelerator": "Chip",
    "supplier": "Supplier",
    "price": "Your quote",
    "speed": "Speed",
    "credits": "Credits",
}
_LEFT_OUT = {
    "lapse": tuple(_COLUMNS),
    "commit": ("supplier", "speed"),
    "supplier": ("speed",),
    "buy": ("credits",),
    "tokens": ("speed",),
}
_PRICE_UNITS = {"buy": "USD a chip", "tokens": "USD a million"}


class AlternativeRow:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.chosen = switch(ALTERNATIVES[kind])
        chips = {chip: accelerators()[chip].name for chip in chips_for(kind)}
        self.questions = {
            name: Question(
                Alternative, name, chips if name == "accelerator" else None, compact=True
            )
            for name in _COLUMNS
            if name not in _LEFT_OUT.get(kind, ()) and (chips or name != "accelerator")
        }
        if "price" in self.questions:
            self.questions["price"].set_unit(_PRICE_UNITS.get(kind, "USD a chip-hour"))
        for name, question in self.questions.items():
            question.editor.setAccessibleName(f"{ALTERNATIVES[kind]}: {_COLUMNS[name]}")
            question.changed.connect(lambda: self.chosen.setChecked(True))
        if kind == "tokens":
            for name, hint in (("price", "needed"), ("supplier", "any")):
                self.questions[name].editor.setProperty("placeholderText", hint)
        if kind == "buy":
            self.questions["supplier"].editor.setProperty("placeholderText", "any")
        elif chips:
            self.questions["accelerator"].changed.connect(self._suggest)
            self._suggest()

    def _suggest(self) -> None:
        self.questions["supplier"].suggest(suppliers_of(self.questions["accelerator"].value()))


class AlternativesTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = {kind: AlternativeRow(kind) for kind in ALTERNATIVES}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (heading, width) in enumerate(
            zip(_COLUMNS.values(), (17, 13, 19, 14, 11), strict=True), start=1
        ):
            grid.addWidget(label(heading, "muted"), 0, place)
            grid.setColumnStretch(place, width)
        for line, each in enumerate(self.rows.values(), start=1):
            grid.addWidget(each.chosen, line, 0)
            for name, question in each.questions.items():
                grid.addWidget(question, line, 1 + list(_COLUMNS).index(name))

    def wishes(self) -> list[Alternative]:
        """Raises InputError if a chosen row cannot be read."""
        wishes, problems = [], []
        for kind, each in self.rows.items():
            if each.chosen.isChecked():
                answers, faults = read(list(each.questions.values()))
                problems += [
                    Problem(kind, why, f"{ALTERNATIVES[kind]}, {_COLUMNS[q.name]}")
                    for q, why in faults
                ]
                wishes.append(Alternative.model_validate({"kind": kind, **answers}))
        if problems:
            raise InputError(problems)
        return wishes


class AlternativeDialog(QDialog):
    """Adds ready-made options to the open scenario, as one undoable edit."""

    def __init__(self, document: Document, parent: QWidget, kind: str = "", why: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Add alternatives")
        self.resize(1040, 0)
        self._document = document
        self.table = AlternativesTable()
        self.message = label(why, "warning", wrap=True)
        add = button("Add", self.accept, "primary")
        add.setDefault(True)
        purpose = (
            "Each comes with prices, speeds, commitments and a migration. "
            "What you leave empty is filled in and marked."
        )
        buttons = row(None, button("Cancel", self.reject), add)
        self.setLayout(
            column(
                label(purpose, "muted", wrap=True),
                self.table,
                self.message,
                buttons,
                spacing=12,
                margin=16,
            )
        )
        self.message.setVisible(bool(why))
        if kind:
            self.table.rows[kind].chosen.setChecked(True)
            self.table.rows[kind].chosen.setFocus()

    def accept(self) -> None:
        try:
            added = add_alternatives(self._document, self, self.table.wishes())
        except InputError as error:
            self.message.setText("\n".join(problem.in_words() for problem in error.problems[:4]))
            self.message.show()
        else:
            if added:
                super().accept()


def _with_alternatives(
    scenario: Scenario, wishes: list[Alternative], progress: Progress
) -> tuple[Scenario, str]:
    key = ""
    for done, wish in enumerate(wishes):
        progress(done / len(wishes))
        scenario, key = add_alternative(scenario, wish)
    return scenario, key


def add_alternatives(document: Document, parent: QWidget, wishes: list[Alternative]) -> bool:
    """False if the user cancels."""
    work = partial(_with_alternatives, document.scenario, wishes)
    try:
        scenario, key = wait_for(parent, "Add an alternative", "Adding the alternative…", work)
    except Cancelled:
        return False
    document.replace(scenario, "Add alternative")
    if key:
        document.reveal.emit(f"{key}.name")
    return True


def offer_alternative(document: Document, parent: QWidget, kind: str = "") -> None:
    """Add one at once where the catalog has all that it needs, and otherwise ask."""
    why = ""
    if kind:
        try:
            add_alternatives(document, parent, [Alternative(kind=kind)])
        except InputError as error:
            why = error.problems[0].in_words()
        else:
            return
    dialog = AlternativeDialog(document, parent, kind, why)
    dialog.exec()
    dialog.deleteLater()
