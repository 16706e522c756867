"""The user's own account codes and cost centres, for the flat table."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.widgets import Dialog, Growing, button, label, row, scrolling, tooltip
from tcogui.model.budget import PLAN_ACCOUNTS
from tcogui.scenario.editing import changing_budget
from tcogui.scenario.keys import input_at, value_at

TITLE = "Account codes"
_FIELDS = ("code", "cost_centre")
_ABOUT = (
    "The flat table gives each amount your account code and cost centre, so that it loads into "
    "your planning system as it is. They change no cost."
)


class CodesDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, in_use: list[str]) -> None:
        super().__init__(parent, TITLE, 620, 640)
        self._document = document
        # By account, then field.
        self.fields: dict[str, dict[str, QLineEdit]] = {}
        grid, statement = QGridLayout(), None
        for key, account in PLAN_ACCOUNTS.items():
            if key not in in_use and key not in document.scenario.budget.accounts:
                continue
            if account.statement != statement:
                statement, line = account.statement, grid.rowCount()
                headers = (
                    statement,
                    *(input_at(f"budget.accounts.{key}.{f}").label for f in _FIELDS),
                )
                for place, text in enumerate(headers):
                    grid.addWidget(label(text, "muted" if place else "heading"), line, place)
            self.fields[key] = {field: self._field(key, field) for field in _FIELDS}
            line = grid.rowCount()
            for place, part in enumerate((label(account.label), *self.fields[key].values())):
                grid.addWidget(part, line, place)
        grid.setRowStretch(grid.rowCount(), 1)
        save = button("Save", self._save, "primary")
        save.setDefault(True)
        fill = button("Copy each cost centre down into the empty ones", self._fill_down, "link")
        actions = row(fill, None, button("Cancel", self.reject), save)
        self.lay_out(label(_ABOUT, "muted", wrap=True), Growing(scrolling(grid)), actions)

    def _field(self, account: str, field: str) -> QLineEdit:
        key = f"budget.accounts.{account}.{field}"
        declared, editor = input_at(key), QLineEdit(value_at(self._document.scenario, key) or "")
        editor.setAccessibleName(f"{PLAN_ACCOUNTS[account].label}: {declared.label}")
        editor.setToolTip(tooltip(declared.help))
        return editor

    def _fill_down(self) -> None:
        above = ""
        for fields in self.fields.values():
            above = fields["cost_centre"].text().strip() or above
            fields["cost_centre"].setText(above)

    def _save(self) -> None:
        accounts = {
            key: said
            for key, fields in self.fields.items()
            if (said := {f: text for f, each in fields.items() if (text := each.text().strip())})
        }
        changes = changing_budget(self._document.scenario, "accounts", accounts)
        if try_edit(self, self._document, changes, "Edit the account codes"):
            self.accept()
