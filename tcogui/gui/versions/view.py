"""Named versions of the scenario, and a comparison of any two."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from tcogui.analysis.versions.bridge import Comparison
from tcogui.analysis.versions.snapshots import (
    disagreement,
    is_worked_out,
    outcome_now,
    removing_version,
    restored,
    saving_version,
)
from tcogui.common.progress import Progress
from tcogui.gui.charts.names import shortened
from tcogui.gui.dialogs import choose_to_open, try_edit, try_replace
from tcogui.gui.document import Document
from tcogui.gui.jobs import Job
from tcogui.gui.tables.text import TextTable
from tcogui.gui.versions.chart import VersionBridgeChart
from tcogui.gui.versions.rows import change_rows, signed, version_rows
from tcogui.gui.waiting import read_or_tell, start_quietly
from tcogui.gui.widgets import ComboBox, DocumentView, button, column, label, row, say, scrolling
from tcogui.scenario import files
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.version import Version
from tcogui.scenario.schema import Scenario
from tcogui.text import display

# What the two boxes hold besides versions' ids, none of which has a space.
_CURRENT, _CHOOSE = "the current", "a file"
_DELAY_MS = 120
_HOW_TO_BEGIN = (
    "Save a version before you change anything, or compare with another file, to see here which "
    "inputs changed and what each did to the answer."
)


def _work_out(versions: list[Version], progress: Progress) -> None:
    for done, version in enumerate(versions):
        progress(done / len(versions))
        outcome_now(version)


class VersionsView(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._files: dict[str, tuple[Path, Scenario]] = {}
        # None follows the latest version.
        self._sides: list[str | None] = [None, _CURRENT]
        self._comparison: Comparison | None = None
        self.name = QLineEdit(placeholderText="Name of a new version", maxLength=200)
        self.name.setAccessibleName("Name of a new version")
        self.name.returnPressed.connect(self._save)
        self.restore = button("Restore", self._restore)
        self.remove = button("Remove", self._remove)
        self.versions = TextTable(
            "Versions",
            ["Version", "Saved on", "Status", "Recommended", "NPV of cost"],
            amounts=True,
        )
        self.versions.itemSelectionChanged.connect(self._enable)
        self.warning = label("", "warning", wrap=True)
        self.first, self.second, self.measure = map(ComboBox, ("Compare", "With", "Effect on"))
        for side, box in enumerate((self.first, self.second)):
            box.activated.connect(lambda _, side=side, box=box: self._choose(side, box))
        self.measure.activated.connect(lambda _: self._show_comparison())
        self.summary = label(wrap=True)
        self.changes = TextTable("Changes", ["Change", "From", "To", "Effect"], amounts=True)
        self.chart = VersionBridgeChart()
        self.job = Job(self)
        self.job.finished.connect(self._compared)
        self.job.refused.connect(self.summary.setText)
        self._answers = Job(self)
        self._answers.finished.connect(lambda _: self._list())
        self._lay_out()
        document.opened.connect(self._forget)

    def _lay_out(self) -> None:
        choices = row()
        for text, box, stretch in (
            ("Compare", self.first, 5),
            ("with", self.second, 4),
            ("Effect on", self.measure, 6),
        ):
            choices.addWidget(label(text))
            choices.addWidget(box, stretch)
        actions = row(self.name, button("Save version", self._save, "primary"))
        actions.addSpacing(24)
        actions.addLayout(row(self.restore, self.remove))
        top = actions, self.versions, self.warning, choices, self.summary
        self.setLayout(column(scrolling(column(*top, self.chart, self.changes, None, margin=12))))

    def _list(self) -> None:
        scenario = self.document.scenario
        self.versions.show_rows(version_rows(scenario))
        self.versions.fit_height(4)
        self.versions.setVisible(bool(scenario.versions))
        self._enable()
        said = [
            f"{shortened(name_of(scenario, 'versions', key), 40)}: {text}"
            for key, version in scenario.versions.items()
            if is_worked_out(version) and (text := disagreement(version))
        ]
        say(self.warning, said[-1] if said else "")

    def refresh(self) -> None:
        scenario = self.document.scenario
        self._answers.cancel()
        if waiting := [each for each in scenario.versions.values() if not is_worked_out(each)]:
            start_quietly(self._answers, partial(_work_out, waiting))
        self._list()
        names = {key: name_of(scenario, "versions", key) for key in scenario.versions}
        entries = {**names, _CURRENT: "The current scenario"}
        entries |= {key: path.name for key, (path, _) in self._files.items()}
        defaults = (next(reversed(names), _CURRENT), _CURRENT)
        for box, side, default in zip(
            (self.first, self.second), self._sides, defaults, strict=True
        ):
            box.clear()
            for key, text in {**entries, _CHOOSE: "Another file…"}.items():
                box.addItem(shortened(text, 32), key)
            box.setCurrentIndex(box.findData(side if side in entries else default))
        self._compare()

    def _scenario(self, key: str) -> Scenario:
        if key == _CURRENT:
            return self.document.scenario
        if key in self._files:
            return self._files[key][1]
        snapshot: Scenario = self.document.scenario.versions[key].scenario
        return snapshot

    def _compare(self) -> None:
        before, after = (self._scenario(box.currentData()) for box in (self.first, self.second))
        known = self._comparison
        self.job.cancel()
        if known is not None and known.before is before and known.after is after:
            self._compared(known)
            return
        self.changes.show_rows([])
        self.changes.hide()
        self.chart.hide()
        self.measure.setEnabled(False)
        self.summary.setText("Comparing…")
        self.job.start(lambda _: Comparison(before, after), delay_ms=_DELAY_MS)

    def _compared(self, known: Comparison) -> None:
        if self._stale:
            # Edited while out of sight. It is compared again when shown.
            return
        self._comparison = known
        wanted = self.measure.currentText()
        self.measure.clear()
        self.measure.addItems([shortened(measure.label, 80) for measure in known.measures()])
        self.measure.setCurrentIndex(max(0, self.measure.findText(wanted)))
        self.measure.setEnabled(self.measure.count() > 0)
        self._show_comparison()

    def _show_comparison(self) -> None:
        comparison = self._comparison
        assert comparison is not None
        measures, currency = comparison.measures(), comparison.after.finance.currency
        measure = measures[self.measure.currentIndex()] if measures else None
        bridge = comparison.bridge(measure) if measure else None
        self.changes.show_rows(change_rows(comparison.changes, bridge, currency))
        count = len(comparison.changes)
        text = f"{display.number(count)} change{'' if count == 1 else 's'}."
        self.changes.fit_height(12)
        self.changes.setVisible(bool(count))
        self.chart.hide()
        if not count:
            alone = not self.document.scenario.versions and not self._files
            text = _HOW_TO_BEGIN if alone else "Nothing differs between the two."
        elif measure and bridge:
            start, end = round(bridge.start), round(bridge.end)
            was, now = (display.money(amount, currency) for amount in (start, end))
            moved = f"from {was} to {now} ({signed(end - start, currency)})"
            text += f" {shortened(measure.label, 80)}: {moved if end != start else f'still {now}'}."
            names = [self.first.currentText(), self.second.currentText()]
            self.chart.draw(bridge, measure, names, currency)
        else:
            text += f" {comparison.obstacle or 'They have no result in common to compare.'}"
        self.summary.setText(text)

    def _choose(self, side: int, box: ComboBox) -> None:
        key = box.currentData()
        self._sides[side] = (self._open_file() or self._sides[side]) if key == _CHOOSE else key
        self.refresh()

    def _open_file(self) -> str | None:
        folder = self.document.path.parent if self.document.path else Path.home()
        path = choose_to_open(self, "Compare with a file", folder, "Scenarios (*.tco)")
        if path is None or not (other := read_or_tell(self, path, lambda: files.load(path))):
            return None
        self._files[f"file {path}"] = path, other
        return f"file {path}"

    def _forget(self) -> None:
        self._files, self._sides = {}, [None, _CURRENT]

    def _selected(self) -> str | None:
        ids, rows = list(self.document.scenario.versions), self.versions.selectedIndexes()
        return ids[rows[0].row()] if rows and rows[0].row() < len(ids) else None

    def _enable(self) -> None:
        version = self.document.scenario.versions.get(self._selected() or "")
        self.restore.setEnabled(version is not None)
        self.remove.setEnabled(version is not None and not version.approved)
        frozen = version is not None and version.approved
        self.remove.setToolTip("An approved version cannot be removed." if frozen else "")

    def _save(self) -> None:
        changes = saving_version(self.document.scenario, self.name.text())
        if try_edit(self, self.document, changes, "Save a version"):
            self.name.clear()
            self.versions.scrollToBottom()

    def _restore(self) -> None:
        if version_id := self._selected():
            scenario = self.document.scenario
            name = name_of(scenario, "versions", version_id)
            if try_replace(self, self.document, restored(scenario, version_id), f"Restore {name}"):
                self.document.notice.emit(f"Restored “{name}”. Undo brings back what you had.")

    def _remove(self) -> None:
        if version_id := self._selected():
            changes = removing_version(self.document.scenario, version_id)
            try_edit(self, self.document, changes, "Remove a version")
