"""Choosing what a supplier is asked to price, beside a preview of the file."""

from functools import partial

from tcogui.common.errors import InputError
from tcogui.gui.analysis_view import NO_ANSWER, answer_of, placeholder
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.results.picker import Picker
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import (
    Growing,
    Tabs,
    button,
    column,
    holding,
    label,
    one_of,
    row,
    say,
    switch,
    tooltip,
)
from tcogui.model.results import Results
from tcogui.report.request import form
from tcogui.report.request.cases import Case, cases_for, usual_cases
from tcogui.report.request.contents import request_for
from tcogui.report.suppliers import Business, suppliers
from tcogui.scenario.keys import name_of

_WIDTH = 340
_NEXT = "When it comes back filled in, drop it on this window."
_NO_SUPPLIER = "No option uses a supplier yet. Add one on the Options page."


class RequestsTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document, margin=0)
        self.supplier, self._name = Picker("Supplier", 28), ""
        self.supplier.picked.connect(self.refresh)
        self._cases: list[Case] = []
        # What the user has ticked or cleared, by supplier and option.
        self._ticked: dict[tuple[str, str], bool] = {}
        self.export = button("Export the request…", self._export, "primary", "file-spreadsheet")
        chooser = column(label("Supplier", "muted"), self.supplier, spacing=2)
        left = holding(column(chooser, self.form, self.export, label(_NEXT, "muted", wrap=True)))
        left.setFixedWidth(_WIDTH)
        self.head, self.caution = label(wrap=True), label(role="warning", wrap=True)
        self.fields, self.volumes = FigureTable("Form"), FigureTable(form.VOLUMES)
        sheets = Tabs("Sheets of the request")
        sheets.addTab(self.fields, "Form")
        sheets.addTab(self.volumes, form.VOLUMES)
        title = label("What the supplier will see", "heading")
        self._preview = holding(column(title, self.head, self.caution, sheets))
        self._why_not = placeholder("")
        self._right = one_of(self._preview, self._why_not)
        self.setLayout(row(left, Growing(self._right), spacing=16))
        document.opened.connect(self._forget)

    def refresh(self) -> None:
        if self.document.working:
            return
        results = answer_of(self.document)
        names = suppliers(results) if results else []
        self._name = self.supplier.offer([(name, name, None) for name in names]) or ""
        self._cases = cases_for(Business(results, self._name)) if results and self._name else []
        super().refresh()
        self._show_preview(results)

    def outline(self) -> object:
        shown = [(self._title(case), case.shows_leaving) for case in self._cases]
        return self._name, shown, [case.options for case in usual_cases(self._cases)]

    def build(self, page: Block) -> None:
        for key in ("buyer", "reply_by", "region"):
            page.field(f"sourcing.{key}", span=3)
        chosen = self._chosen()
        for is_leaving, title in (
            (False, "Cases to show"),
            (True, "These would show that work leaves"),
        ):
            cases = [case for case in self._cases if case.shows_leaving == is_leaving]
            if cases:
                page.note(title)
            for case in cases:
                box = switch(shortened(self._title(case), 44))
                box.setToolTip(tooltip(self._title(case), "Its name is not in the file."))
                box.setChecked(case.options[0] in chosen)
                box.toggled.connect(partial(self._tick, case.options[0]))
                page.add(box)

    def _title(self, case: Case) -> str:
        first, more = name_of(self.scenario, "options", case.options[0]), len(case.options) - 1
        return f"{first} (and {more} more alike)" if more else first

    def _chosen(self) -> list[str]:
        usual = usual_cases(self._cases)
        return [
            case.options[0]
            for case in self._cases
            if self._ticked.get((self._name, case.options[0]), case in usual)
        ]

    def _tick(self, option: str, ticked: bool) -> None:
        self._ticked[self._name, option] = ticked
        self._show_preview(answer_of(self.document))

    def _show_preview(self, results: Results | None) -> None:
        try:
            if results is None or not self._name:
                raise InputError(_NO_SUPPLIER if results else NO_ANSWER)
            contents = request_for(results, self._name, self._chosen())
        except InputError as error:
            self._why_not.setText(error.problems[0].message)
            self._right.setCurrentWidget(self._why_not)
            self.export.setEnabled(False)
            return
        self.head.setText("  ·  ".join(f"{name}: {text}" for name, text in contents.head.items()))
        say(self.caution, contents.caution)
        self.fields.show_table(contents.form_table())
        self.volumes.show_table(contents.volumes)
        self._right.setCurrentWidget(self._preview)
        self.export.setEnabled(True)

    def _export(self) -> None:
        self.form.finish_typing()
        if self.export.isEnabled():
            self.document.request_wanted.emit(self._name, self._chosen())

    def _forget(self) -> None:
        self._ticked.clear()
        self.supplier.forget()
