"""The page for what is already signed, owned or employed."""

from tcogui.analysis.warnings.mismatches import invoice_agreement
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage, page_heading
from tcogui.gui.pages.deals.pane import RowsPane
from tcogui.gui.widgets import column, label

_COLLECTIONS = ("contracts", "purchases", "spend_commitments", "staff", "costs")
_PURPOSE = (
    "Enter the contracts and spend commitments that you owe whatever you choose, the chips that "
    "you have bought, and the people and costs that no option changes. A start may lie in the "
    "past. What was paid before signing day is sunk."
)


class InPlacePage(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setLayout(column(self.form))
        self._agreement = label()
        self.rows = RowsPane(self.form, "In place", _PURPOSE, most_rows=6)
        self.rows.turned.connect(self.refresh)

    def refresh(self) -> None:
        self.rows.follow(_COLLECTIONS)
        super().refresh()
        self.rows.refresh()
        results = self.document.results
        self._agreement.setText(invoice_agreement(results) if results else "")

    def reveal(self, key: str) -> None:
        self.catch_up()
        if self.rows.turn_to(key):
            self.refresh()
        super().reveal(key)

    def outline(self) -> object:
        return self.rows.outline()

    def build(self, page: Block) -> None:
        page.add(
            page_heading(
                "Already in place",
                "What is signed, owned or employed today. It is part of every option.",
            )
        )
        invoice = page.section("invoice", "Does it agree with the invoice?", opened=True)
        invoice.field("record.last_invoice")
        self._agreement = label(wrap=True)
        invoice.add(self._agreement, 2)
        self.rows.build(page)
