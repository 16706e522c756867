"""The reporting currency's field, which asks what becomes of the money already entered."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tcogui.common.errors import InputError
from tcogui.formula import Style, Unit
from tcogui.gui.dialogs import in_words, run
from tcogui.gui.document import Document
from tcogui.gui.forms.editors import LineEditor
from tcogui.gui.forms.fields.typed import TextField
from tcogui.gui.widgets import Dialog, Growing, button, label, row, say
from tcogui.scenario.currency import converting, money_entered, quoting_row, relabelling
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.keys import input_at, place_of, unit_of, value_at
from tcogui.scenario.timeline import Calendar
from tcogui.text import display, typed

_EXAMPLES = 3


class CurrencyField(TextField):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "finance.currency")
        self._asking = False

    def enter(self, value: Any) -> bool:
        # The dialog takes the focus, which enters the typing a second time.
        if self._asking:
            return False
        scenario = self.document.scenario
        try:
            currency = self.declaration.check(value or scenario.finance.currency)
        except ValueError as error:
            self.refuse(str(error))
            return False
        if currency == scenario.finance.currency or not money_entered(scenario):
            return super().enter(currency)
        self._asking, dialog = True, CurrencyDialog(self.document, currency, self.window())
        if run(dialog):
            self.document.edit(dialog.changes, f"Change {self.title}")
        self._asking = False
        return True


class CurrencyDialog(Dialog):
    def __init__(self, document: Document, currency: str, parent: QWidget) -> None:
        super().__init__(parent, "Reporting currency", 640, 260)
        self._document, self._currency = document, currency
        self.changes: Changes = {}
        scenario = document.scenario
        old, keys = scenario.finance.currency, money_entered(scenario)
        own = [key for key in keys if not quoting_row(scenario, key)]
        self._largest = sorted(
            (key for key in own if value_at(scenario, key) and key != f"finance.fx.{currency}"),
            key=lambda key: -value_at(scenario, key),
        )
        self.rate = LineEditor()
        self.rate.setAccessibleName(f"{currency} for 1 {old}")
        self.rate.set_unit(currency)
        self._known = scenario.finance.fx.get(currency)
        if self._known:
            self.rate.show_text(display.significant(1 / self._known, 6))
        self.examples, self.message = label(wrap=True), label(role="error", wrap=True)
        self.message.hide()
        self.rate.textChanged.connect(self._show_examples)
        convert = button("Convert", self._convert, "primary")
        convert.setDefault(True)
        keep = button(f"Keep the figures: they are in {currency}", self._keep)
        explained = (
            f"Your own amounts are converted, with their ranges and what-ifs. Suppliers' prices, "
            f"credits and commitments stay in {old} as quoted, and count at this rate."
        )
        parts = (
            label(f"Convert the money entered in {old} to {currency}?", "headline", wrap=True),
            label(explained, "muted", wrap=True),
            row(label(f"1 {old} ="), Growing(self.rate), Growing(label(), 2)),
            self.examples,
            self.message,
            None,
            row(keep, None, button("Cancel", self.reject), convert),
        )
        self.lay_out(*parts)
        self._show_examples()

    def _typed_rate(self) -> float:
        if self._known and not self.rate.typed_over:
            return 1 / self._known
        if not self.rate.text().strip():
            raise ValueError("Type the exchange rate to convert at.")
        rate = typed.read_number(self.rate.text(), Unit(Style.PRICE, "", self._currency))
        return float(input_at("finance.fx.x").check(rate))

    def _show_examples(self) -> None:
        scenario, lines = self._document.scenario, []
        try:
            rate = self._typed_rate()
        except ValueError:
            rate = 0
        for key in self._largest[:_EXAMPLES]:
            unit = Unit(unit_of(scenario, key).style, "", self._currency)
            after = display.quantity(
                value_at(scenario, key) * rate, unit, Calendar.of(scenario.finance)
            )
            before = f"{place_of(scenario, key)}: {display.input_text(scenario, key)}"
            lines.append(f"{before} becomes {after}" if rate else before)
        if (more := len(self._largest) - _EXAMPLES) > 0:
            lines.append(f"…and {more:,} more.")
        say(self.examples, "\n".join(lines))

    def _convert(self) -> None:
        try:
            rate = self._typed_rate()
        except ValueError as error:
            say(self.message, str(error))
        else:
            self._apply(converting(self._document.scenario, self._currency, rate))

    def _keep(self) -> None:
        self._apply(relabelling(self._document.scenario, self._currency))

    def _apply(self, changes: Changes) -> None:
        try:
            with_values(self._document.scenario, changes)
        except InputError as error:
            say(self.message, in_words(self._document.scenario, error, 3))
        else:
            self.changes = changes
            self.accept()
