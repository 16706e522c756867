"""What came back in a workbook, for the user to accept one by one."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from tcogui.gui.document import Document
from tcogui.gui.effect import Effect
from tcogui.gui.tables.text import TextTable
from tcogui.gui.widgets import button, column, label, row, size_to_fit
from tcogui.importers.readback.cells import by_row
from tcogui.importers.readback.changes import Review, was_and_now
from tcogui.importers.readback.inputs import ChangedInput
from tcogui.importers.readback.merge import Fit, fit_of, fit_of_written, same_decision
from tcogui.importers.readback.written import changes_from
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import place_of
from tcogui.text.display import day

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class ReadBackDialog(QDialog):
    """Once accepted, `changes` go into the open scenario if `merging`, else into the carried one."""

    def __init__(self, parent: QWidget, document: Document, path: Path, review: Review) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Read back {path.name}")
        self._document, self._review = document, review
        self.merging = same_decision(review.scenario, document.scenario)
        self.purpose, self.effect = label(wrap=True), Effect()
        self.inputs = TextTable(
            "Changed inputs", ["Input", "As exported", "In the workbook", "Cell", "Take care"]
        )
        self.inputs.itemChanged.connect(self._show_effect)
        self.written = TextTable(
            "Written by the reviewer",
            ["About", "In the workbook", "As exported", "Cell", "Take care"],
        )
        self.written.itemChanged.connect(self._show_effect)
        self.formulas = TextTable(
            "Overwritten formulas", ["Sheet", "Cell", "Row", "In the workbook", "As exported"]
        )
        self.warnings = QListWidget()
        self.accept_button = button("", self.accept, "primary")
        self.accept_button.setDefault(True)
        self.apart_button = button("Use the workbook's own scenario instead", self._keep_apart)
        layout = column(self.purpose, spacing=8, margin=12)
        count = len(review.overwritten)
        for heading, view, entries, otherwise in (
            ("Changed inputs", self.inputs, review.inputs, "There is no changed input to take."),
            ("Comments, conditions, sources and sign-offs", self.written, review.written, ""),
            (
                f"Overwritten formulas ({count:,}). They are never taken, and the workbook's "
                "results may differ from tcogui's.",
                self.formulas,
                by_row(review.overwritten),
                "No formula was overwritten.",
            ),
            ("Also check", self.warnings, review.warnings, ""),
        ):
            if entries:
                layout.addWidget(label(heading, "heading", wrap=True))
                layout.addWidget(view, min(len(entries), 6) + 2)
            elif otherwise:
                layout.addWidget(label(otherwise, "muted"))
        layout.addWidget(label("The answer", "heading"))
        layout.addWidget(self.effect)
        layout.addLayout(
            row(self.apart_button, None, button("Cancel", self.reject), self.accept_button)
        )
        self.setLayout(layout)
        self._list_inputs()
        self._list_the_rest()
        lists = (review.inputs, review.written, self.formulas.rows, review.warnings)
        height = 190 + sum(100 + 24 * min(len(rows), 8) for rows in lists if rows)
        size_to_fit(self, 1100 if any(lists) else 640, height)

    @property
    def changes(self) -> Changes:
        pairs = zip(self._review.inputs, self.items, strict=True)
        inputs = {c.key: c.value for c, item in pairs if item.checkState(0) == _TICKED}
        words = zip(self._review.written, self.written_items, strict=True)
        ticked = (each for each, item in words if item.checkState(0) == _TICKED)
        return inputs | changes_from(ticked, self._target, inputs)

    def _keep_apart(self) -> None:
        self.merging = False
        self._list_inputs()

    def _list_inputs(self) -> None:
        review = self._review
        self._target = self._document.scenario if self.merging else review.scenario
        edited = self._target != review.scenario
        outcome = "It opens as the scenario that it carries" + (
            ", with what is ticked." if review.inputs or review.written else "."
        )
        if self.merging:
            outcome = "What is ticked goes into the open scenario, as one step that you can undo."
        self.purpose.setText(
            f"This workbook was exported from “{review.scenario.title.strip() or 'Untitled'}” on "
            f"{day(review.exported_on)}. {outcome}"
            + (" Your other edits since the export stay." if edited else "")
        )
        self.apart_button.setVisible(edited)
        self.accept_button.setText("Accept what is ticked" if self.merging else "Open the scenario")
        fits = [fit_of(each, review.scenario, self._target) for each in review.inputs]
        self.items = self.inputs.show_rows(list(map(self._row, review.inputs, fits)))
        with QSignalBlocker(self.inputs):
            for item, changed, fit in zip(self.items, review.inputs, fits, strict=True):
                item.setCheckState(0, _TICKED if changed.live and not fit.caution else _UNTICKED)
                item.setDisabled(not fit.possible)
        self._list_written()
        self._show_effect()

    def _list_written(self) -> None:
        written = self._review.written
        fits = [fit_of_written(each, self._review, self._target) for each in written]
        self.written_items = self.written.show_rows(
            [
                [
                    each.about,
                    each.now or "empty",
                    each.was,
                    f"{each.sheet} {each.cell}",
                    fit.caution,
                ]
                for each, fit in zip(written, fits, strict=True)
            ]
        )
        with QSignalBlocker(self.written):
            for item, fit in zip(self.written_items, fits, strict=True):
                item.setCheckState(0, _UNTICKED if fit.caution else _TICKED)
                item.setDisabled(not fit.possible)

    def _row(self, changed: ChangedInput, fit: Fit) -> list[str]:
        exported, note = self._review.scenario, f"{fit.caution} {changed.note}".strip()
        place = str(place_of(exported, changed.key))
        return [place, *was_and_now(exported, changed), changed.cell, note]

    def _list_the_rest(self) -> None:
        self.formulas.show_rows(
            [
                [each.sheet, each.cell, each.label, each.now or "empty", each.was]
                for each in by_row(self._review.overwritten)
            ]
        )
        self.warnings.setAccessibleName("Also check")
        self.warnings.setWordWrap(True)
        self.warnings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.warnings.setSpacing(2)
        self.warnings.addItems([warning.in_words() for warning in self._review.warnings])

    def _show_effect(self) -> None:
        changes = self.changes
        self.accept_button.setEnabled(bool(changes) or not self.merging)
        self.effect.show_of(self._target, self._document.results, changes)
