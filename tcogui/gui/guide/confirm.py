"""The few things to find out, then the other figures that tcogui filled in, five at a time."""

from contextlib import suppress
from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QPushButton, QWidget

from tcogui.analysis.decision.questions import plain_question
from tcogui.analysis.decision.unconfirmed import (
    UnconfirmedInput,
    twins,
    unconfirmed_inputs,
    unconfirmed_keys,
)
from tcogui.common.progress import Cancelled
from tcogui.gui.dialogs import run
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.fields.typed import NumberField
from tcogui.gui.forms.form import Block, Form
from tcogui.gui.results.sentence import GroundsLine, Headline
from tcogui.gui.waiting import WORKING, wait_for, wait_for_answer
from tcogui.gui.widgets import (
    Dialog,
    Growing,
    button,
    column,
    label,
    row,
    tooltip,
)
from tcogui.report.risk.grounds import grounds_of
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import place_of
from tcogui.scenario.records.knowledge import Source
from tcogui.text import display
from tcogui.text.knowledge import known_about, range_text

_AT_A_TIME = 5
# The rest of a note is in its tooltip.
_LONGEST_NOTE = 250


class ConfirmDialog(Dialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, "What to find out", 980, 620)
        self._document = document
        self.shown: list[UnconfirmedInput] = []
        self._seen: set[str] = set()
        self._why: dict[str, str] = {}
        self._buttons: dict[str, QPushButton] = {}
        self.sentence = Headline(document)
        self.purpose = label(role="muted", wrap=True)
        self.form = Form(document, margin=0)
        self.more = button("Next five", self._next_five)
        buttons = row(self.more, None, button("Done", self.accept, "primary"))
        self.lay_out(self.sentence, GroundsLine(document), self.purpose, self.form, buttons)
        document.changed.connect(self._refresh)
        self._next_five()

    def _next_five(self) -> None:
        ranked = [UnconfirmedInput(key) for key in unconfirmed_keys(self._document.scenario)]
        if wait_for_answer(self, self._document) and (results := self._document.results):
            with suppress(Cancelled):
                first, ranked = wait_for(
                    self,
                    self.windowTitle(),
                    WORKING,
                    lambda _: (grounds_of(results).to_find_out, unconfirmed_inputs(results)),
                )
                if first and not self._seen:
                    self._why = {each.key: each.why for each in first}
                    ranked = [UnconfirmedInput(x.key, x.swing, x.could_reverse) for x in first]
        self.shown = [doubt for doubt in ranked if doubt.key not in self._seen][:_AT_A_TIME]
        self._seen |= {doubt.key for doubt in self.shown}
        self._refresh()

    def _refresh(self) -> None:
        results, left = self._document.results, set(unconfirmed_keys(self._document.scenario))
        if results:
            self.sentence.draw(results)
        elif self._document.problems:
            self.sentence.setText(self._document.problems[0].in_words())
        self.purpose.setText(self._purpose(bool(left)))
        self.more.setEnabled(bool(left - self._seen))
        self.form.present(self.shown, self._build)
        for key, confirm in self._buttons.items():
            confirm.setEnabled(key in left)
            confirm.setText("Confirm" if key in left else "Confirmed")

    def _purpose(self, any_filled_in: bool) -> str:
        if not self.shown:
            return (
                "No assumption moves the answer, and every figure filled in for you is confirmed."
            )
        which = "These come next" if len(self._seen) > len(self.shown) else "These matter most"
        if any_filled_in:
            return f"{which}: type over each, or confirm it. Those that you leave stay marked in amber."
        return f"{which}. Type in what you learn, and say how it is known with the small button above it."

    def _build(self, page: Block) -> None:
        scenario, self._buttons = self._document.scenario, {}
        for doubt in self.shown:
            item = page.item()
            question = label(plain_question(scenario, doubt.key), "heading", wrap=True)
            question.setToolTip(tooltip(str(place_of(scenario, doubt.key))))
            item.add(question)
            source = scenario.sources.get(doubt.key, Source())
            # The button for its source stands beside the title.
            title = "In use" if source.confirmed else ""
            field = self.form.register(
                field_for(self._document, doubt.key, title, partial(self._setting, doubt.key))
            )
            entry = row(Growing(field))
            if not source.confirmed:
                confirm = button("Confirm", partial(self._confirm, doubt.key), symbol="check")
                self._buttons[doubt.key] = confirm
                entry.addLayout(column(confirm, None))
                if isinstance(field, NumberField):
                    field.details.hide()
            item.add(entry, 1)
            basis = label(shorten(source.note, _LONGEST_NOTE, placeholder="…"), "muted", wrap=True)
            basis.setToolTip(tooltip(known_about(scenario, doubt.key)))
            weight = label(self._why.get(doubt.key) or self._weight(doubt), wrap=True)
            # The field's message goes where there is room to read it.
            item.add(column(weight, basis, field.message, None, spacing=1), 2)

    def _weight(self, doubt: UnconfirmedInput) -> str:
        scenario = self._document.scenario
        if doubt.key not in scenario.ranges:
            return "Proposed for you."
        if not scenario.is_uncertain(doubt.key):
            return f"Yours to choose: try {range_text(scenario, doubt.key)}."
        swing = display.short_money(doubt.swing, scenario.finance.currency)
        moved = "lead" if len(scenario.options) > 1 else "cost"
        reverses = ", and could change the winner" if doubt.could_reverse else ""
        return f"From {range_text(scenario, doubt.key)}, it moves the {moved} by {swing}{reverses}."

    def _confirm(self, key: str) -> None:
        alike = twins(self._document.scenario, key)
        self.form.apply(
            {f"{about('sources', each)}.confirmed": None for each in alike}, "Confirm a figure"
        )

    def _setting(self, key: str, value: object) -> Changes:
        return dict.fromkeys(twins(self._document.scenario, key), value)


def confirm_figures(document: Document, parent: QWidget) -> None:
    run(ConfirmDialog(document, parent))
