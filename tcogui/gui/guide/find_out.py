"""The status bar's link to the figures that are still to be confirmed."""

from tcogui.analysis.decision.unconfirmed import unconfirmed_keys
from tcogui.gui.document import Document
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import DocumentView, button, row


class FindOutButton(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.button = button("", self._confirm, "link")
        self.button.setIcon(icon("circle-alert", theme().warning))
        self.setLayout(row(self.button))
        document.simulator.grounds_changed.connect(self.invalidate)

    def refresh(self) -> None:
        grounds = self.document.simulator.grounds
        text = "Figures filled in for you" if unconfirmed_keys(self.document.scenario) else ""
        if grounds and grounds.to_find_out and (grounds.first_estimate or text):
            text = grounds.reminder
        self.button.setText(text)
        self.button.setVisible(bool(text))

    def _confirm(self) -> None:
        from tcogui.gui.guide.confirm import confirm_figures

        confirm_figures(self.document, self)
