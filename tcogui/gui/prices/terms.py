"""The selected quote's terms, beneath the pricing table."""

from functools import partial

from PySide6.QtCore import QEvent

from tcogui.gui.document import Document
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.form import Block, Form
from tcogui.gui.widgets import ElidedLabel, row
from tcogui.report.terms import TERMS
from tcogui.scenario.keys import name_of

_FIELDS = [("expires", "Quote expires"), *TERMS.items()]
_CHANGES_HEIGHT = QEvent.Type.LayoutRequest, QEvent.Type.Resize
_MOST_LINES = 15


class QuoteTerms(Form):
    def __init__(self, document: Document) -> None:
        super().__init__(document, margin=0)

    def show_offer(self, offer: str | None) -> None:
        name = name_of(self.document.scenario, "offers", offer) if offer else ""
        self.present((offer, name), partial(self._build, offer, name))
        self.setVisible(offer is not None)

    def event(self, event: QEvent) -> bool:
        # As tall as its fields and their messages, so that the table has the rest.
        if event.type() in _CHANGES_HEIGHT and (page := self.widget()):
            wrapped = page.heightForWidth(self.width())
            needed = wrapped if wrapped > 0 else page.sizeHint().height()
            # Before it has its width, a message would wrap so far as to stretch the window.
            self.setFixedHeight(min(needed, _MOST_LINES * self.fontMetrics().lineSpacing()))
        return super().event(event)

    def _build(self, offer: str | None, name: str, page: Block) -> None:
        if offer is None:
            return
        page.add(ElidedLabel(f"Terms of “{name}”", "heading"))
        fields = [
            self.register(field_for(self.document, f"offers.{offer}.{field}", title))
            for field, title in _FIELDS
        ]
        page.add(row(*fields[:2], spacing=10))
        page.add(row(*fields[2:], spacing=10))
