"""Exporting the answer: the workbook, the memo and a supplier's copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.gui import dialogs
from tcogui.gui.document import Document
from tcogui.gui.files.actions import FileActions
from tcogui.gui.waiting import WORKING, wait_for_answer
from tcogui.gui.widgets import caption
from tcogui.model.results import Results


class Exports:
    def __init__(self, window: QWidget, document: Document, files: FileActions) -> None:
        self._window, self._document, self._files = window, document, files

    def workbook(self) -> None:
        from tcogui.export.workbook.write import write_workbook

        self._export(
            "Export to Excel", ".xlsx", "Excel workbook", self._with_simulation(write_workbook)
        )

    def memo(self) -> None:
        from tcogui.export.memo.write import write_memo

        self._export("Export the memo", ".pdf", "PDF", self._with_simulation(write_memo))

    def price_table(self, suffix: str, kind: str) -> None:
        from tcogui.export.price_table import write_price_table

        if self._files.typing_is_settled():
            write = partial(write_price_table, self._document.scenario)
            self._write("Export the pricing table", suffix, kind, write, "Prices")

    def list_suppliers(self, menu: QMenu) -> None:
        from tcogui.export.workbook.supplier_copy import suppliers

        menu.clear()
        results = self._document.results
        for supplier in suppliers(results) if results else ():
            menu.addAction(caption(supplier), partial(self._supplier_copy, supplier))
        if menu.isEmpty():
            why = WORKING if self._document.working else "No option uses a supplier yet"
            menu.addAction(why).setEnabled(False)

    def _with_simulation(
        self, write: Callable[[Results, Path, SimulationResult | None], None]
    ) -> Callable[[Results, Path], None]:
        """So that the file has the draws and the seed that the window shows."""
        return lambda results, path: write(results, path, self._document.simulator.simulation)

    def _supplier_copy(self, supplier: str) -> None:
        from tcogui.export.workbook.supplier_copy import write_supplier_copy

        def write(results: Results, path: Path) -> None:
            write_supplier_copy(results, supplier, path)

        # Not named after the scenario, whose title may name a rival.
        self._export(
            "Export a supplier's copy", ".xlsx", "Excel workbook", write, f"Volumes for {supplier}"
        )

    def _export(
        self,
        title: str,
        suffix: str,
        kind: str,
        write: Callable[[Results, Path], None],
        name: str = "",
    ) -> None:
        if not (self._files.typing_is_settled() and wait_for_answer(self._window, self._document)):
            return
        results, problems = self._document.results, self._document.problems
        if results is None:
            dialogs.tell(self._window, "There is no answer to export yet.", problems[0].in_words())
            self._document.reveal.emit(problems[0].key)
        else:
            self._write(title, suffix, kind, partial(write, results), name)

    def _write(
        self, title: str, suffix: str, kind: str, write: Callable[[Path], None], name: str
    ) -> None:
        if written := self._files.write(None, title, suffix, kind, write, name):
            self._document.notice.emit(f"Exported {written[0]}")
