"""Named what-ifs side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from tcogui.analysis.what_ifs.outcomes import (
    WhatIfOutcome,
    as_it_stands,
    changes_in_words,
    lock_in_words,
    what_if_outcomes,
    what_ifs_sentence,
)
from tcogui.gui.analysis_view import AnalysisView
from tcogui.gui.dialogs import run, try_edit
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.risk.what_ifs.dialog import WhatIfDialog
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import ElidedLabel, Growing, button, column, label, row
from tcogui.model.results import Results
from tcogui.report.tables.what_ifs import what_if_costs, what_if_results


class WhatIfsView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.outcomes: list[WhatIfOutcome] = []
        self._lock_ins: list[list[str]] = []
        # The key of a what-if to select once it has been costed.
        self._wanted = ""
        self.sentence = label(role="heading", wrap=True)
        self.table = FigureTable("What-ifs", most_rows=16)
        self.table.figures.longest_label, self.table.widest_column = 34, 240
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.setSelectionBehavior(FigureTable.SelectionBehavior.SelectRows)
        self.table.selectionModel().currentChanged.connect(self._describe)
        self._title = ElidedLabel(role="heading")
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("What it changes")
        self.details.setMinimumHeight(5 * self.fontMetrics().height() + 16)
        self._own = [button("Edit…", self._edit, symbol="pencil")]
        self._own.append(button("Remove", self._remove, symbol="trash-2"))
        self._applying = button("Apply to the scenario", self._apply, symbol="check")
        units = label("Each option's NPV of cost. Select a row to see what it changes.", "muted")
        adding = button("Add a what-if…", lambda: self._open(""), symbol="plus")
        top = row(Growing(column(self.sentence, units, spacing=2)), adding)
        actions = row(Growing(self._title), *self._own, self._applying)
        self.content.setLayout(column(top, Growing(self.table, 3), actions, Growing(self.details)))

    @property
    def selected(self) -> WhatIfOutcome:
        return self.outcomes[max(0, self.table.currentIndex().row())]

    def work(self, results: Results) -> Work | str:
        return lambda progress: results.once(what_if_outcomes, progress=progress)

    def draw(self, results: Results, outcome: list[WhatIfOutcome]) -> None:
        at = max(0, self.table.currentIndex().row())
        rows = self.outcomes = [as_it_stands(results), *outcome]
        self._lock_ins = [lock_in_words(results, what_if) for what_if in rows]
        said = what_if_results(results, rows, results.model.baseline).pick(
            "state", "winner", "lead"
        )
        self.table.show_table(said.beside(what_if_costs(results, rows, results.options)).rounded())
        self.sentence.setText(what_ifs_sentence(results, outcome))
        at = next((n for n, own in enumerate(rows) if own.key and own.key == self._wanted), at)
        self._wanted = ""
        self.table.selectRow(min(at, len(rows) - 1))
        self._describe()

    def _describe(self) -> None:
        chosen = self.selected
        lines = [chosen.description, *self._lock_ins[self.outcomes.index(chosen)]]
        if not chosen.key:
            lines += changes_in_words(self.document.scenario, chosen.changes)
        if not chosen.costs:
            lines.insert(0, f"{chosen.verdict.rstrip('.')}.")
        self._title.setText(chosen.name)
        self.details.setPlainText("\n".join(lines))
        for action in self._own:
            action.setVisible(bool(chosen.key))
        self._applying.setVisible(bool(chosen.changes and chosen.costs))

    def _edit(self) -> None:
        self._open(self.selected.key)

    def _open(self, key: str) -> None:
        dialog = WhatIfDialog(self, self.document, key)
        if run(dialog):
            self._wanted = dialog.key

    def _remove(self) -> None:
        chosen = self.selected
        try_edit(self, self.document, {chosen.key: None}, f"Remove what-if “{chosen.name}”")

    def _apply(self) -> None:
        chosen = self.selected
        # Said first, so that word of a dropped range takes its place.
        self.document.notice.emit(f"“{chosen.name}” is now in the scenario. Undo takes it back.")
        if try_edit(self, self.document, chosen.changes, f"Apply what-if “{chosen.name}”"):
            self.table.selectRow(0)
