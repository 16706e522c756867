"""What a catalog or a price book would change, for the user to choose from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from tcogui.catalog.age import date_text
from tcogui.catalog.books import PriceBook
from tcogui.catalog.tables import credits_for
from tcogui.catalog.updates import Proposal, Update, changes_of, propose
from tcogui.common.errors import InputError
from tcogui.gui.copying import make_copyable
from tcogui.gui.dialogs import run, tell, try_edit
from tcogui.gui.document import Document
from tcogui.gui.effect import Effect
from tcogui.gui.widgets import button, column, fit_columns, label, row, say, size_to_fit, tooltip
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text

_MOST_SKIPPED = 5


def offer_updates(parent: QWidget, document: Document, book: PriceBook) -> bool:
    """Whether anything was changed."""
    proposal = propose(document.scenario, book)
    if not proposal.updates:
        tell(parent, f"“{book.name}” would change none of your prices.", _skipped(proposal))
        return False
    try:
        dialog = UpdateDialog(parent, document, book.name, proposal)
    except InputError as error:
        tell(parent, "Nothing was changed.", error.problems[0].in_words())
        return False
    return run(dialog)


def _skipped(proposal: Proposal) -> str:
    hidden = len(proposal.skipped) - _MOST_SKIPPED
    more = [f"…and {hidden} more."] if hidden > 0 else []
    shown = " ".join(proposal.skipped[:_MOST_SKIPPED] + more)
    return shown and f"Not compared: {shown}"


class UpdateDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, name: str, proposal: Proposal) -> None:
        # Plans that are new have their names only there.
        updated = with_values(document.scenario, changes_of(proposal.updates))
        super().__init__(parent)
        self.setWindowTitle(f"Update prices from {name}")
        self.document, self.updates = document, proposal.updates
        self.list = QTreeWidget()
        make_copyable(self.list)
        self.list.setAccessibleName("Prices that would change")
        self.list.setProperty("role", "figures")
        self.list.setRootIsDecorated(False)
        self.list.setAlternatingRowColors(True)
        self.list.setHeaderLabels(["Price", "Now", "New", "Take care", "Date", "Source"])
        self.items = [self._item(updated, update) for update in self.updates]
        self.list.addTopLevelItems(self.items)
        self.list.setCurrentItem(self.items[0])
        fit_columns(self.list)
        self.list.itemChanged.connect(self._show_effect)
        self.effect = Effect()
        self.apply_button = button("Update the ticked prices", self._apply, "primary")
        self.apply_button.setDefault(True)
        cited = credits_for(" ".join(update.source.source for update in self.updates))
        notes = label(role="muted", wrap=True)
        purpose = "A price that was quoted or typed stays as it is, unless you tick it."
        self.setLayout(
            column(
                label(self.windowTitle(), "headline", wrap=True),
                label(purpose, "muted", wrap=True),
                self.list,
                notes,
                self.effect,
                row(None, button("Cancel", self.reject), self.apply_button),
                spacing=8,
                margin=12,
            )
        )
        say(notes, f"{_skipped(proposal)} {cited}".strip())
        size_to_fit(self, 1100, 480)
        self._show_effect()

    def _item(self, updated: Scenario, update: Update) -> QTreeWidgetItem:
        old, new = (
            date_text(value) if isinstance(value, str) else input_text(updated, update.key, value)
            for value in (update.old, update.new)
        )
        place = str(place_of(updated, update.key))
        source = update.source
        item = QTreeWidgetItem(
            [place, old, new, update.caution, date_text(source.date), source.source]
        )
        item.setCheckState(0, Qt.CheckState.Unchecked if update.caution else Qt.CheckState.Checked)
        item.setToolTip(0, tooltip(place))
        item.setToolTip(5, tooltip(source.in_words()))
        return item

    def _ticked(self) -> list[Update]:
        pairs = zip(self.updates, self.items, strict=True)
        return [update for update, item in pairs if item.checkState(0) == Qt.CheckState.Checked]

    def _show_effect(self) -> None:
        changes = changes_of(self._ticked())
        self.apply_button.setEnabled(bool(changes))
        self.effect.show_of(self.document.scenario, self.document.results, changes)

    def _apply(self) -> None:
        if try_edit(self, self.document, changes_of(self._ticked()), self.windowTitle()):
            self.accept()
