"""Exporting the answer: the workbook, the memo, slides, the flat table and a supplier's copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.gui import dialogs
from tcogui.gui.document import Document
from tcogui.gui.files.actions import FileActions
from tcogui.gui.waiting import WORKING, read_or_tell, wait_for_answer
from tcogui.gui.widgets import caption
from tcogui.model.results import Results


class Exports:
    def __init__(self, window: QWidget, document: Document, files: FileActions) -> None:
        self._window, self._document, self._files = window, document, files

    def workbook(self) -> None:
        from tcogui.export.workbook.write import workbook_bytes

        self._export("Export to Excel", ".xlsx", "Excel workbook", self._as_shown(workbook_bytes))

    def memo(self) -> None:
        from tcogui.export.memo.write import memo_bytes

        self._export("Export the memo", ".pdf", "PDF", self._as_shown(memo_bytes))

    def word_memo(self) -> None:
        from tcogui.export.memo.write import word_memo_bytes

        self._export("Export the memo", ".docx", "Word document", self._as_shown(word_memo_bytes))

    def slides(self) -> None:
        self._slides(None)

    def slides_on_a_template(self) -> None:
        from tcogui.export.slides.template import company_template

        # A company has one template, so it is offered again.
        last = str(QSettings().value("slides_template", self._files.folder()))
        kinds = "PowerPoint templates and presentations (*.potx *.pptx)"
        path = dialogs.choose_to_open(self._window, "Choose your template", Path(last), kinds)
        if path and read_or_tell(self._window, path, partial(company_template, path)):
            QSettings().setValue("slides_template", str(path.absolute()))
            self._slides(path)

    def _slides(self, template: Path | None) -> None:
        from tcogui.export.slides.write import slides_bytes

        make = self._as_shown(partial(slides_bytes, template=template))
        self._export("Export slides", ".pptx", "PowerPoint presentation", make)

    def flat_table(self) -> None:
        from tcogui.export.flat_table import flat_table_bytes

        self._export("Export the budget's flat table", ".csv", "CSV file", flat_table_bytes)

    def price_table(self, suffix: str, kind: str) -> None:
        from tcogui.export.price_table import price_table_bytes

        if self._files.typing_is_settled():
            make = partial(price_table_bytes, self._document.scenario, suffix)
            self._write("Export the pricing table", suffix, kind, make, "Prices")

    def request(self, supplier: str, options: list[str]) -> None:
        from tcogui.export.workbook.request import request_bytes
        from tcogui.report.request.contents import request_for

        def make(results: Results) -> bytes:
            return request_bytes(results, request_for(results, supplier, options))

        name = f"Request for quotation, {supplier}"
        self._export("Export the request", ".xlsx", "Excel workbook", make, name)

    def list_suppliers(self, menu: QMenu) -> None:
        from tcogui.report.suppliers import suppliers

        menu.clear()
        results = self._document.results
        for supplier in suppliers(results) if results else ():
            menu.addAction(caption(supplier), partial(self._supplier_copy, supplier))
        if menu.isEmpty():
            why = WORKING if self._document.working else "No option uses a supplier yet"
            menu.addAction(why).setEnabled(False)

    def _as_shown(
        self, make: Callable[[Results, SimulationResult | None], bytes]
    ) -> Callable[[Results], bytes]:
        """So that the file has the draws and the seed that the window shows."""
        return lambda results: make(results, self._document.simulator.simulation)

    def _supplier_copy(self, supplier: str) -> None:
        from tcogui.export.workbook.supplier_copy import supplier_copy_bytes

        # Not named after the scenario, whose title may name a rival.
        make, name = partial(supplier_copy_bytes, supplier=supplier), f"Volumes for {supplier}"
        self._export("Export a supplier's copy", ".xlsx", "Excel workbook", make, name)

    def _export(
        self, title: str, suffix: str, kind: str, make: Callable[[Results], bytes], name: str = ""
    ) -> None:
        if not (self._files.typing_is_settled() and wait_for_answer(self._window, self._document)):
            return
        results, problems = self._document.results, self._document.problems
        if results is None:
            dialogs.tell(self._window, "There is no answer to export yet.", problems[0].in_words())
            self._document.reveal.emit(problems[0].key)
        else:
            self._write(title, suffix, kind, partial(make, results), name)

    def _write(
        self, title: str, suffix: str, kind: str, make: Callable[[], bytes], name: str
    ) -> None:
        if written := self._files.write(None, title, suffix, kind, make, name):
            self._document.notice.emit(f"Exported {written[0]}")
