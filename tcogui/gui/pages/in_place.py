"""The page for what is already signed, owned or employed."""

from tcogui.analysis.warnings.mismatches import invoice_agreement
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage, outline_of, page_heading
from tcogui.gui.pages.rows import rows_section
from tcogui.gui.widgets import column, label

_SECTIONS = {
    "contracts": "Commitments that you owe whatever you choose. A start may lie in the past.",
    "purchases": "Chips that you have bought. What was paid before signing day is sunk.",
    "staff": "People that every option needs. Enter extra people under the option that needs them.",
    "costs": "Storage, transfer or support that no option changes.",
}


class InPlacePage(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setLayout(column(self.form))
        self._agreement = label()

    def refresh(self) -> None:
        super().refresh()
        results = self.document.results
        self._agreement.setText(invoice_agreement(results) if results else "")

    def outline(self) -> object:
        return self._home(), [outline_of(getattr(self.scenario, key)) for key in _SECTIONS]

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
        for key, purpose in _SECTIONS.items():
            defaults = {"offer": self._home()} if key in ("contracts", "purchases") else {}
            opened = key == "contracts" or bool(getattr(self.scenario, key))
            rows_section(page, key, purpose, opened=opened, **defaults)

    def _home(self) -> str | None:
        return next((workload.runs_on for workload in self.scenario.workloads.values()), None)
