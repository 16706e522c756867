"""Adding or changing the column of a term or plan."""

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from tcogui.common.errors import InputError
from tcogui.formula import Style, Unit
from tcogui.gui.document import Document
from tcogui.gui.prices.grid import COLUMNS
from tcogui.gui.prices.rates import changing_column, column_called, rate_columns, rate_id_of
from tcogui.gui.widgets import button, column, label, row, say
from tcogui.scenario.editing import Changes, as_id, new_id
from tcogui.scenario.keys import input_at
from tcogui.scenario.records.offer import Rate
from tcogui.text import typed


class RateDialog(QDialog):
    """With no `rate_id`, it adds a column, which starts in the row of `offer_id`."""

    def __init__(
        self, parent: QWidget, document: Document, offer_id: str, rate_id: str | None
    ) -> None:
        super().__init__(parent)
        self.document, self.offer_id, self.rate_id = document, offer_id, rate_id
        self._others = {
            rate_id_of(f) or "": rate for f, rate in rate_columns(document.scenario).items()
        }
        rate = self._others.pop(rate_id or "", Rate())
        self.setWindowTitle("Change a term or plan" if rate_id else "Add a term or plan")
        self.name, self.months = QLineEdit(rate.name), QLineEdit(str(rate.months or ""))
        self.name.setPlaceholderText("24 months, Flex-start, Capacity block…")
        self.name.setMinimumWidth(300)
        self.months.setPlaceholderText("any")
        self.name.textEdited.connect(self._suggest_term)
        self.message = label(role="error", wrap=True)
        self.message.hide()
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Shortest term, in months", self.months)
        done = button("OK", self._enter, "primary")
        done.setDefault(True)
        buttons = row(None, button("Cancel", self.reject), done)
        if rate_id:
            buttons.insertWidget(0, button("Remove the column", self._remove, symbol="trash-2"))
        purpose = "A column for prices that are not on demand, spot, 1 year or 3 years."
        self.setLayout(
            column(label(purpose, "muted"), form, self.message, buttons, spacing=10, margin=14)
        )

    def _suggest_term(self, name: str) -> None:
        if not self.months.isModified() and (known := column_called(name)):
            self.months.setText(str(known[1].months or ""))

    def _enter(self) -> None:
        try:
            rate = self._typed()
        except ValueError as error:
            say(self.message, str(error))
            return
        if self.rate_id:
            self._apply(changing_column(self.document.scenario, self.rate_id, rate), self.rate_id)
            return
        known = column_called(rate.name)
        new = new_id((known and rate_id_of(known[0])) or rate.name, self._others)
        self._apply({f"offers.{self.offer_id}.rates.{new}": rate}, new)

    def _typed(self) -> Rate:
        name, term, months = self.name.text().strip(), self.months.text().strip(), None
        if term:
            number = typed.read_number(term, Unit(Style.WHOLE, "months"))
            months = input_at("offers.x.rates.x.months").check(number)
        name = input_at("offers.x.rates.x.name").check(name or (f"{months} months" if term else ""))
        if not name:
            raise ValueError("Give the column a name or a term.")
        taken = (*COLUMNS.values(), *(rate.name for rate in self._others.values()))
        if (as_id(name) or name) in (as_id(heading) or heading for heading in taken):
            raise ValueError(f"There is a column “{name}” already. Use it, or type another name.")
        return Rate(name=name, months=months)

    def _remove(self) -> None:
        if self.rate_id:
            self._apply(changing_column(self.document.scenario, self.rate_id, None), None)

    def _apply(self, changes: Changes, rate_id: str | None) -> None:
        try:
            self.document.edit(changes, self.windowTitle() if rate_id else "Remove a term or plan")
        except InputError as error:
            say(self.message, error.problems[0].message)
            return
        self.rate_id = rate_id
        self.accept()
