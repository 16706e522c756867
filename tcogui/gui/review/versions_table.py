"""The two tables of the Versions tab: the versions, and what changed between two."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tcogui.analysis.versions import recorded_outcome
from tcogui.analysis.versions_bridge import Bridge
from tcogui.analysis.versions_changes import Change
from tcogui.gui.copying import make_copyable
from tcogui.gui.widgets import tooltip
from tcogui.scenario import display
from tcogui.scenario.keys import name_of
from tcogui.scenario.schema import Scenario

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LONGEST_TIP = 1000


class TextTable(QTreeWidget):
    """Plain text. The first column takes the spare room, and the last holds an amount."""

    def __init__(self, name: str, headings: Sequence[str], widths: Sequence[int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        make_copyable(self)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for at, width in enumerate(widths, 1):
            self.setColumnWidth(at, width)
        self.headerItem().setTextAlignment(len(widths), _RIGHT)
        self.rows: list[list[str]] = []

    def show_rows(self, rows: list[list[str]]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        self.clear()
        for texts in rows:
            item = QTreeWidgetItem(self, [" ".join(text.split()) for text in texts])
            item.setTextAlignment(len(texts) - 1, _RIGHT)
            for at, text in enumerate(texts):
                item.setToolTip(at, tooltip(text[:_LONGEST_TIP]))


def version_rows(scenario: Scenario) -> list[list[str]]:
    rows = []
    for version_id, version in scenario.versions.items():
        outcome, snapshot = recorded_outcome(version), version.scenario
        answer = ["No option is eligible" if outcome else "No results", ""]
        if outcome and outcome.recommended in outcome.options:
            cost = outcome.options[outcome.recommended].present_cost
            answer = [
                name_of(snapshot, "options", outcome.recommended),
                display.money(cost, snapshot.finance.currency),
            ]
        day = display.day(date.fromisoformat(version.date))
        status = "Approved, frozen" if version.approved else "Saved"
        rows.append([name_of(scenario, "versions", version_id), day, status, *answer])
    return rows


def change_rows(changes: list[Change], bridge: Bridge | None, currency: str) -> list[list[str]]:
    """In the order of the bridge, and then those that no cost depends on."""
    rows, left = [], dict.fromkeys(changes)
    for step in bridge.steps if bridge else []:
        # The levels are rounded, not the effects, so that the column adds up as it is shown.
        effect = round(step.end) - round(step.start)
        amount = signed(effect, currency) if effect else "none"
        for at, change in enumerate(step.changes):
            del left[change]
            turn = f". {step.turn}" if step.turn and not at else ""
            shown = "with the above" if at else amount
            rows.append([change.label + turn, change.before, change.after, shown])
    return rows + [[c.label, c.before, c.after, "none" if bridge else ""] for c in left]


def signed(amount: float, currency: str) -> str:
    return ("+" if amount > 0 else "") + display.money(amount, currency)
