"""What would reverse the recommendation, and each supplier's walk-away price, in words."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame

from tcogui.analysis.sensitivity.switching import (
    SwitchingValue,
    each_switching_value,
    likeliest_first,
    switching_values,
)
from tcogui.analysis.sensitivity.walk_away import WalkAwayPrice, walk_away_prices
from tcogui.common.progress import Progress, part_of
from tcogui.gui.analysis_view import AnalysisView
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import button, column, frame, label, row, scrolling, tooltip
from tcogui.model.results import Results
from tcogui.scenario.keys import place_of

NOTHING_TO_COMPARE = "This needs two options to compare. Add another on the Options page."
NONE_ELIGIBLE = "No option is eligible, so there is no recommendation to reverse."
_STILL_LOOKING = "Still looking. These can do it alone, and more may follow."
_SHOWN_AT_FIRST = 5
_REDRAW_S = 0.5
# The prices are None while the search goes on.
Reversals = tuple[list[SwitchingValue], list[WalkAwayPrice] | None]


class Finding(QFrame):
    """A sentence that leads to its input."""

    chosen = Signal()

    def __init__(self, results: Results, sentence: str, key: str, *, urgent: bool) -> None:
        super().__init__()
        self.setAccessibleName(sentence)
        self.setToolTip(tooltip(f"Click: go to {place_of(results.scenario, key)}"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        colours = theme()
        self.setStyleSheet(
            f"Finding {{ border-top: 1px solid {colours.border}; "
            f"background: {colours.warning_fill if urgent else colours.surface}; }}"
            f"Finding:hover, Finding:focus {{ background: {colours.selection}; }}"
        )
        layout = row(margin=5)
        if urgent:
            mark = label()
            mark.setPixmap(icon("triangle-alert", colours.warning).pixmap(16))
            layout.addWidget(mark, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(label(with_short_names(results, sentence, 36), wrap=True), 1)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        inside = self.rect().contains(event.position().toPoint())
        if inside and event.button() is Qt.MouseButton.LeftButton:
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)


class SwitchingView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._outcome: Reversals = ([], [])
        self._everything = False
        self.findings: list[Finding] = []
        self.more = button("", self._toggle, "link")
        self.copy_button = button("Copy", self._copy, "link", "copy")
        self._note = label(role="muted", wrap=True)
        self._values, self._prices = column(spacing=0), column(spacing=0)
        whose = "A supplier's quotes together, or all its prices if it has not quoted."
        lists = column(
            row(label("What would reverse it", "heading"), None, self.copy_button),
            self._note,
            self._values,
            row(self.more, None),
            label("Walk-away prices", "heading"),
            label(whose, "muted", wrap=True),
            self._prices,
            None,
            spacing=3,
            margin=6,
        )
        sheet = scrolling(column(frame("panel", lists)))
        self.content.setLayout(column(frame("card", column(sheet, margin=2))))

    def work(self, results: Results) -> Work | str:
        if len(results.options) < 2:
            return NOTHING_TO_COMPARE
        if results.recommended is None:
            return NONE_ELIGIBLE

        def search(progress: Progress) -> Iterator[Reversals]:
            found, shown = [], -_REDRAW_S
            for value in each_switching_value(results, part_of(progress, 0, 0.9)):
                found.append(value)
                if value.switches and monotonic() - shown > _REDRAW_S:
                    shown = monotonic()
                    yield likeliest_first(found), None
            results.found[switching_values,] = likeliest_first(found)
            prices = results.once(walk_away_prices, progress=part_of(progress, 0.9, 1))
            yield likeliest_first(found), prices

        return search

    def draw(self, results: Results, outcome: Reversals) -> None:
        values, prices = self._outcome = outcome
        for finding in self.findings:
            finding.hide()
            finding.deleteLater()
        self.findings = []
        switching = [value for value in values if value.switches]
        shown = values if self._everything else switching[:_SHOWN_AT_FIRST]
        for value in shown:
            self._values.addWidget(self._finding(results, value, urgent=value.within_range))
        for price in prices or ():
            self._prices.addWidget(self._finding(results, price))
        self._note.setText(_STILL_LOOKING if prices is None else _summary(values))
        self.more.setText("Show fewer" if self._everything else f"Show all {len(values)} inputs")
        self.more.setVisible(len(switching[:_SHOWN_AT_FIRST]) < len(values))

    def _finding(
        self, results: Results, found: SwitchingValue | WalkAwayPrice, *, urgent: bool = False
    ) -> Finding:
        finding = Finding(results, found.sentence, found.key, urgent=urgent)
        finding.chosen.connect(lambda: self.document.reveal.emit(found.key))
        self.findings.append(finding)
        return finding

    def _toggle(self) -> None:
        assert self.document.results is not None
        self._everything = not self._everything
        self.draw(self.document.results, self._outcome)

    def _copy(self) -> None:
        sentences = (finding.accessibleName() for finding in self.findings)
        QApplication.clipboard().setText("\n".join(sentences))
        self.document.notice.emit("The sentences are on the clipboard.")


def _summary(values: list[SwitchingValue]) -> str:
    count = sum(value.switches for value in values)
    if not count:
        return "None of the inputs tried can do it alone."
    text = f"{count} of the {len(values)} inputs tried can do it alone, the likeliest first."
    if any(value.within_range for value in values):
        text += " A marked limit lies within that input's range."
    return text
