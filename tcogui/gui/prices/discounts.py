"""The form of suppliers' negotiated discounts."""

from PySide6.QtWidgets import QLineEdit

from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.widgets import button, column, row, suggest
from tcogui.scenario.editing import Changes, adding, removing


class DiscountsPage(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setLayout(column(self.form))

    def outline(self) -> object:
        discounts = self.scenario.discounts.items()
        return [(key, each.off_agreed) for key, each in discounts], self._suppliers()

    def build(self, page: Block) -> None:
        page.note(
            "A discount comes off all of a supplier's offers. It leaves a contract's agreed rate "
            "and a purchase's own price alone, unless you say otherwise."
        )
        page.notice("discounts")
        for discount_id in self.scenario.discounts:
            self._discount(page.item(), f"discounts.{discount_id}")
        page.add(row(button("Add a discount", self._add, "link", "plus"), None))

    def _discount(self, block: Block, key: str) -> None:
        def named_after(provider: str | None) -> Changes:
            return {f"{key}.provider": provider, f"{key}.name": provider or "Discount"}

        supplier = block.field(f"{key}.provider", setter=named_after).editor
        if isinstance(supplier, QLineEdit):
            suggest(supplier, self._suppliers())
        block.field(f"{key}.share")
        remove = button(
            "Remove",
            lambda: self.form.apply(removing(self.scenario, key), "Remove discount"),
            "link",
            "trash-2",
        )
        beside_the_editors = column(row(remove, None), None)
        beside_the_editors.setContentsMargins(0, self.fontMetrics().height() + 7, 0, 0)
        block.add(beside_the_editors, 1)
        agreed = f"{key}.off_agreed"
        block.on_request(agreed, "Agreed rates", agreed).field(agreed, "", span=3)

    def _suppliers(self) -> list[str]:
        return sorted({offer.provider for offer in self.scenario.offers.values()} - {""})

    def _add(self) -> None:
        key, changes = adding(self.scenario, "discounts", "Discount")
        self.form.apply(changes, "Add a discount")
        self.form.reveal(f"{key}.provider")
