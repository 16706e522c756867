"""The record itself: the decision, its reasons, the options rejected and the approvers."""

from functools import partial

from tcogui.analysis.decision.choice import (
    caveats,
    chosen_option,
    conditions,
    decision_sentence,
    rejected_options,
)
from tcogui.analysis.versions.snapshots import approving
from tcogui.common.errors import InputError
from tcogui.gui.analysis_view import answer_of
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage, counted
from tcogui.gui.widgets import Growing, column, icon_button, label, row, say
from tcogui.model.results import evaluate
from tcogui.scenario.editing import Changes, adding, with_values


class RecordTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sentence = label(role="headline", wrap=True)
        self.caveats = label(role="warning", wrap=True)
        top = column(self.sentence, self.caveats, margin=(12, 10, 12, 0))
        self.setLayout(column(top, self.form, spacing=0))
        document.simulator.changed.connect(self._show_sentence)

    def _show_sentence(self) -> None:
        results, simulation = answer_of(self.document), self.document.simulator.simulation
        if results is None:
            self.sentence.setText("There is no answer yet.")
        else:
            with self.form.steady():
                self.sentence.setText(decision_sentence(results, simulation))

    def refresh(self) -> None:
        results = answer_of(self.document)
        said = []
        if results is not None:
            chosen = chosen_option(results)
            said = caveats(results)
            if chosen is not None and chosen is not results.recommended:
                stale = results.recommended and conditions(results, results.recommended)
                said = [conditions(results, chosen), *(text for text in said if text != stale)]
        self._show_sentence()
        say(self.caveats, "\n".join(filter(None, said)))
        super().refresh()

    def outline(self) -> object:
        return self._rejected(), list(self.scenario.record.approvers)

    def build(self, page: Block) -> None:
        main = page.section("record", "The decision", opened=True)
        main.field("title", span=2)
        main.field("record.author")
        main.field("record.decision")
        main.field("record.status", setter=self._changing_status)
        main.field("record.review_date")
        main.field("record.reasons", span=3)
        main.field("record.comments", span=3)
        signing = page.section(
            "approvers",
            "Approvers",
            counted(len(self.scenario.record.approvers), "approver"),
            opened=True,
        )
        keys = [f"record.approvers.{each}" for each in self.scenario.record.approvers]
        for approver in signing.some_of("approvers", [(key, key) for key in keys]):
            signing.fields(approver, "name", "role")
            signed = self.form.register(field_for(self.document, f"{approver}.signed"))
            remove = partial(self.form.apply, {approver: None}, "Remove approver")
            removing = column(None, icon_button("trash-2", "Remove this approver", remove))
            signing.add(row(Growing(signed), removing, spacing=0), 1)
        signing.action(
            "Add an approver", lambda: adding(self.scenario, "record.approvers", "Approver")[1]
        )
        rejected = page.section(
            "rejected", "Options rejected", counted(len(self._rejected()), "option"), opened=True
        )
        for option_id, title in self._rejected().items():
            reason = rejected.field(f"record.rejections.{option_id}", title, span=3)
            reason.editor.setProperty("placeholderText", "Any further reason")

    def _rejected(self) -> dict[str, str]:
        results = answer_of(self.document)
        return {
            each.option.id: f"{shortened(each.option.name, 48)}: {each.because}"
            for each in (rejected_options(results) if results else ())
        }

    def _changing_status(self, status: str) -> Changes:
        changes: Changes = {"record.status": status}
        if status != "approved":
            return changes
        results = answer_of(self.document)
        if results is None:
            raise InputError("There is no answer to approve yet. Mend what is missing first.")
        chosen = chosen_option(results)
        if chosen is not results.recommended and not self.scenario.record.reasons.strip():
            raise InputError("The decision goes against the recommendation. Give the reason first.")
        # Named outright, so that a later edit cannot change what was approved.
        changes["record.decision"] = chosen.id if chosen else None
        return changes | approving(evaluate(with_values(self.scenario, changes), results))
