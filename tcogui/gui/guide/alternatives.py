"""The table of alternatives: in the guided start, and for adding more later."""

from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from tcogui.catalog.accelerators import accelerators
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Cancelled
from tcogui.gui.charts.names import shortened
from tcogui.gui.dialogs import run
from tcogui.gui.document import Document
from tcogui.gui.guide.questions import GuideField, read
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import button, caption, column, label, row, say, switch
from tcogui.guide.alternatives import add_alternatives, chips_for, other_term, term_in
from tcogui.guide.answers import ALTERNATIVES, Alternative
from tcogui.guide.offers import suppliers_of
from tcogui.scenario.keys import name_of

_COLUMNS = {
    "accelerator": "Chip",
    "supplier": "Supplier",
    "price": "Your quote",
    "chips": "Chips",
    "prepaid": "Prepaid",
    "speed": "Speed",
    "speed_basis": "Speed is",
    "credits": "Credits",
}
_WIDTHS = (140, 104, 176, 88, 66, 116, 120, 84)
_SPEED = ("speed", "speed_basis")
_LEFT_OUT = {
    "lapse": tuple(_COLUMNS),
    "commit": ("supplier", *_SPEED),
    "supplier": _SPEED,
    "buy": ("prepaid", "credits"),
    "tokens": ("chips", "prepaid", *_SPEED),
}
TERM_WORDS = {0: "on demand", 12: "for one year", 36: "for three years"}
_PRICE_UNITS = {"buy": "a chip", "tokens": "a million"}
_FILLED_IN = (
    "Each comes with prices, speeds, commitments and a migration. "
    "What you leave empty is filled in and marked."
)


class AlternativeRow:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.chosen = switch(ALTERNATIVES[kind])
        chips = {chip: accelerators()[chip].name for chip in chips_for(kind)}
        self.questions = {
            name: GuideField(
                Alternative, name, chips if name == "accelerator" else None, compact=True
            )
            for name in _COLUMNS
            if name not in _LEFT_OUT.get(kind, ()) and (chips or name != "accelerator")
        }
        self.set_currency("USD")
        for name, question in self.questions.items():
            question.editor.setAccessibleName(f"{ALTERNATIVES[kind]}: {_COLUMNS[name]}")
            question.changed.connect(lambda: self.chosen.setChecked(True))
        if "speed" in self.questions:
            self.questions["speed"].changed.connect(self._ask_about_speed)
            self._ask_about_speed()
        if kind == "tokens":
            for name, hint in (("price", "needed"), ("supplier", "any")):
                self.questions[name].editor.setProperty("placeholderText", hint)
        if kind == "buy":
            self.questions["supplier"].editor.setProperty("placeholderText", "any")
        elif chips:
            self.questions["accelerator"].changed.connect(self._suggest)
            self._suggest()

    def set_currency(self, currency: str) -> None:
        for question in self.questions.values():
            question.set_currency(currency)
        if "chips" in self.questions:
            self.questions["chips"].set_unit("")
        if "price" in self.questions:
            unit = _PRICE_UNITS.get(self.kind, "a chip-hour")
            self.questions["price"].set_unit(f"{currency} {unit}")

    def _ask_about_speed(self) -> None:
        typed = self.questions["speed"].editor.property("text").strip()
        self.questions["speed_basis"].setEnabled(bool(typed))

    def _suggest(self) -> None:
        self.questions["supplier"].suggest(suppliers_of(self.questions["accelerator"].value()))


class AlternativesTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = {kind: AlternativeRow(kind) for kind in ALTERNATIVES}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        self._headings = {name: label(heading, "muted") for name, heading in _COLUMNS.items()}
        for place, heading in enumerate(self._headings.values(), start=1):
            grid.addWidget(heading, 0, place)
            grid.setColumnStretch(place, _WIDTHS[place - 1])
        self._baseline, self._baseline_terms = switch(""), label()
        self._baseline.setChecked(True)
        self._baseline.setEnabled(False)
        grid.addWidget(self._baseline, 1, 0)
        grid.addWidget(self._baseline_terms, 1, 1, 1, -1)
        for line, each in enumerate(self.rows.values(), start=2):
            grid.addWidget(each.chosen, line, 0)
            for name, question in each.questions.items():
                grid.addWidget(question, line, 1 + list(_COLUMNS).index(name))
        speeds = (
            "A speed that you type sets both serving and training. "
            "Say how it is known, or it counts as a guess."
        )
        grid.addWidget(label(speeds, "muted"), grid.rowCount(), 0, 1, -1)

    def set_footing(self, term: int, baseline: str, terms: str = "") -> None:
        """Say what is compared already, and which term the quotes are taken for."""
        self._baseline.setText(caption(shortened(baseline, 30)))
        self._baseline_terms.setText(f"The baseline, which is always compared. {terms}".strip())
        self._headings["price"].setText(f"Your quote, {TERM_WORDS[term]}")
        self.rows["commit"].chosen.setText(f"Stay, but commit {TERM_WORDS[other_term(term)]}")
        self.rows["commit"].questions["price"].editor.setProperty(
            "placeholderText", f"{other_term(term) // 12}-year price"
        )
        for kind, each in self.rows.items():
            if kind != "commit" and "prepaid" in each.questions:
                each.questions["prepaid"].setEnabled(bool(term))

    def offer(self, kind: str, applies: bool) -> None:
        """A row that does not apply is greyed out, and is not compared."""
        each = self.rows[kind]
        each.chosen.setEnabled(applies)
        each.chosen.setChecked(applies and each.chosen.isChecked())
        for question in each.questions.values():
            question.setVisible(applies)

    def in_words(self, error: InputError) -> str:
        """Each problem under the name that its row has here."""
        return "\n".join(
            f"{self.rows[each.key].chosen.text()}: {each.message}"
            if each.key in self.rows and each.place == ALTERNATIVES[each.key]
            else each.in_words()
            for each in error.problems[:3]
        )

    def wishes(self) -> list[Alternative]:
        """Raises InputError if a chosen row cannot be read."""
        wishes, problems = [], []
        for kind, each in self.rows.items():
            if each.chosen.isChecked():
                answers, faults = read([q for q in each.questions.values() if q.isEnabled()])
                problems += [
                    Problem(kind, why, f"{each.chosen.text()}, {_COLUMNS[q.name]}")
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
        self.resize(1230, 0)
        self._document = document
        self.table = AlternativesTable()
        scenario = document.scenario
        self.table.set_footing(term_in(scenario), name_of(scenario, "options", scenario.baseline))
        self.message = label(why, "warning", wrap=True)
        add = button("Add", self.accept, "primary")
        add.setDefault(True)
        purpose = label(_FILLED_IN, "muted", wrap=True)
        buttons = row(None, button("Cancel", self.reject), add)
        self.setLayout(column(purpose, self.table, self.message, buttons, spacing=12, margin=16))
        self.message.setVisible(bool(why))
        if kind:
            self.table.rows[kind].chosen.setChecked(True)
            self.table.rows[kind].chosen.setFocus()

    def accept(self) -> None:
        try:
            if _add_to(self._document, self, self.table.wishes()):
                super().accept()
        except InputError as error:
            say(self.message, self.table.in_words(error))


def _add_to(document: Document, parent: QWidget, wishes: list[Alternative]) -> bool:
    """False if the user cancels."""
    work = partial(add_alternatives, document.scenario, wishes, None)
    try:
        scenario, keys = wait_for(parent, "Add an alternative", "Adding the alternative…", work)
    except Cancelled:
        return False
    document.replace(scenario, "Add alternative")
    if keys:
        document.reveal.emit(f"{keys[-1]}.name")
    return True


def offer_alternative(document: Document, parent: QWidget, kind: str = "") -> None:
    """Add one at once where the catalog has all that it needs, and otherwise ask."""
    why = ""
    if kind:
        try:
            _add_to(document, parent, [Alternative(kind=kind)])
        except InputError as error:
            why = error.problems[0].in_words()
        else:
            return
    run(AlternativeDialog(document, parent, kind, why))
