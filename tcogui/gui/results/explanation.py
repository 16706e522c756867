"""The "How was this worked out?" window: a walk from a figure down to its inputs, and back."""

from dataclasses import replace
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QLabel, QScrollArea, QWidget

from tcogui.analysis.what_ifs.cases import Case
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.tables.model import HOW
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.theme import theme
from tcogui.gui.widgets import Growing, button, column, holding, label, row, say, size_to_fit
from tcogui.model.explain import Explanation, Figure, Term, explain, follow, value_of
from tcogui.model.results import Results
from tcogui.report.tables.table import Cell, Heading, Table
from tcogui.scenario.keys import value_at

_MARGIN = 14


def show_explanation(
    beside: QWidget, document: Document, figure: Figure, what_if: Case | None = None
) -> "ExplanationDialog":
    """One for each window. It stays open while the user changes an input, and follows."""
    window = beside.window()
    dialog = window.findChild(ExplanationDialog) or ExplanationDialog(document, window)
    dialog.start_at(figure, what_if)
    return dialog


def _rich_label() -> QLabel:
    result = label(wrap=True)
    result.setTextFormat(Qt.TextFormat.RichText)
    return result


def _link(target: int, text: str) -> str:
    return f"<a href='{target}' style='text-decoration: none'>{escape(text)}</a>"


def _folded(results: Results, parts: list[Term]) -> list[Term]:
    """A run of months that are all zero becomes one row, which opens the last of them."""
    shown = []
    for (_, zero), group in groupby(
        parts, lambda part: (id(part.figure.node), value_of(results, part.figure) == 0)
    ):
        run = list(group)
        if zero and len(run) > 2:
            run = [replace(run[-1], label=f"{run[0].label} to {run[-1].label}")]
        shown += run
    return shown


class _PartsTable(FigureTable):
    def __init__(self) -> None:
        super().__init__("Parts", names_first=True)
        self.verticalHeader().hide()
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() + 10)
        self.setSelectionBehavior(FigureTable.SelectionBehavior.SelectRows)


class ExplanationDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(HOW)
        size_to_fit(self, 760, 520)
        self.document = document
        self.trail: list[Figure] = []
        # The results that the trail's figures belong to.
        self._results: Results | None = None
        self._what_if: Case | None = None
        self._shown: Explanation | None = None

        self.back = button("Back", self.go_back, symbol="arrow-left")
        self.path, self.formula = _rich_label(), _rich_label()
        self.title, self.value = label(role="headline", wrap=True), label(role="title", wrap=True)
        self.context, self.reason = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.arithmetic, self.source = label(wrap=True), label(wrap=True)
        self.jump = button("Go to this input", self._reveal, "primary")
        self.parts = _PartsTable()
        self.hint = label("Click a part to see where it comes from.", "muted")
        for text in (self.value, self.arithmetic, self.source):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

        words = (self.context, self.title, self.value, self.formula, self.arithmetic, self.reason)
        inner = column(*words, self.source, None)
        inner.insertWidget(inner.count() - 1, self.jump, 0, Qt.AlignmentFlag.AlignLeft)
        self._account = holding(inner)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self._account)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        top = row(self.back, Growing(self.path), spacing=10)
        middle = Growing(self._scroll), Growing(self.parts)
        bottom = row(self.hint, None, button("Close", self.close))
        self.setLayout(column(top, *middle, bottom, spacing=10, margin=_MARGIN))

        self.parts.figure_chosen.connect(self.go_down)
        self.path.linkActivated.connect(self._path_clicked)
        self.formula.linkActivated.connect(self._formula_clicked)
        document.changed.connect(self._document_changed)
        document.opened.connect(self.close)

    def start_at(self, figure: Figure, what_if: Case | None = None) -> None:
        self.trail, self._what_if = [], what_if
        self._results = what_if.results if what_if else self.document.results
        self.go_down(figure)
        self.show()
        self.raise_()
        self.activateWindow()

    def go_down(self, figure: Figure) -> None:
        self.trail.append(figure)
        self._show_step(0)

    def go_back(self, depth: int | None = None) -> None:
        depth = len(self.trail) - 1 if depth is None else depth
        if self._shown and 0 < depth < len(self.trail):
            assert self._results is not None
            left, self.trail = self.trail[depth], self.trail[:depth]
            listed = _folded(self._results, explain(self._results, self.trail[-1]).parts)
            parts = [part.figure for part in listed]
            same = (
                at
                for at, part in enumerate(parts)
                if (part.node.label, part.month) == (left.node.label, left.month)
            )
            self._show_step(parts.index(left) if left in parts else next(same, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace:
            self.go_back()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.jump.hasFocus():
            self._reveal()
        else:
            super().keyPressEvent(event)

    def _show_step(self, current: int) -> None:
        self._refresh()
        self.parts.selectRow(current)
        self.parts.scrollTo(self.parts.currentIndex())
        (self.jump if self.parts.isHidden() else self.parts).setFocus()

    def _path_clicked(self, link: str) -> None:
        self.go_back(int(link) + 1)

    def _formula_clicked(self, link: str) -> None:
        piece = self._shown.formula[int(link)] if self._shown else None
        if isinstance(piece, Term):
            self.go_down(piece.figure)

    def _reveal(self) -> None:
        if self._shown:
            self.document.reveal.emit(self._shown.input_key)
            # It would cover the field that was asked for.
            self.close()

    def _document_changed(self) -> None:
        results = self.document.results
        if not self.isVisible():
            return
        if self._what_if:
            self.trail, self._what_if = [], None
        if results and self._results:
            self.trail, self._results = follow(self.trail, self._results, results), results
        self._refresh()

    def _refresh(self) -> None:
        results = self._what_if.results if self._what_if else self.document.results
        self._shown = explain(results, self.trail[-1]) if results and self.trail else None
        if results is None:
            absent = "Nothing can be worked out until the problems in the scenario are mended."
        else:
            absent = "The scenario has changed. Click the figure again to see its new workings."
        shown = self._shown or Explanation(absent, "", "", [], "", "", [])
        phrase = "".join(
            escape(piece) if isinstance(piece, str) else _link(at, piece.name)
            for at, piece in enumerate(shown.formula)
        )
        source = f"Source: {shown.source}" if shown.source else "No source is recorded for it."
        case = f"What if: {self._what_if.name}" if self._what_if else ""
        if self._what_if and self._shown and self._differs(shown.input_key):
            source = "This is the what-if's value. Your scenario keeps its own."
        for widget, text in (
            (self.context, " · ".join(filter(None, (case, shown.context)))),
            (self.title, shown.title),
            (self.value, shown.value),
            (self.formula, phrase and f"<span>= {phrase}</span>"),
            (self.arithmetic, shown.arithmetic and f"= {shown.arithmetic}"),
            (self.reason, shown.reason),
            (self.source, source if shown.input_key else ""),
        ):
            say(widget, text)
        self.path.setText(self._path(results) if results and self._shown else "")
        self.back.setEnabled(self._shown is not None and len(self.trail) > 1)
        self.jump.setVisible(bool(shown.input_key))
        self.parts.show_table(self._parts_table(_folded(results, shown.parts) if results else []))
        self.parts.setVisible(bool(shown.parts))
        self.hint.setVisible(bool(shown.parts))
        self._fit_account()

    def _differs(self, key: str) -> bool:
        assert self._results is not None
        scenarios = self._results.scenario, self.document.scenario
        return bool(key) and len({value_at(each, key) for each in scenarios}) > 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_account()

    def _fit_account(self) -> None:
        """The words take no more height than they need, and the parts have the rest."""
        needed = self._account.heightForWidth(self.width() - 2 * _MARGIN) + 4
        self._scroll.setMaximumHeight(self.height() if self.parts.isHidden() else max(needed, 60))

    def _path(self, results: Results) -> str:
        names, month = [], None
        for figure in self.trail:
            name = shortened(figure.node.label, 36)
            if figure.node.monthly and figure.month != month:
                month = figure.month
                name += f", {results.model.calendar.heading(month)}"
            names.append(name)
        steps = [_link(depth, name) for depth, name in enumerate(names[:-1])]
        if len(steps) > 4:
            steps[1:-2] = ["…"]
        trail = " › ".join([*steps, escape(names[-1])])
        return f"<span style='color: {theme().muted}'>{trail}</span>"

    def _parts_table(self, parts: list[Term]) -> Table:
        def cell(at: int, place: int) -> Cell:
            part = parts[at]
            if place == 0:
                return Cell(part.name, part.figure, tone="accent", words=True, help=part.name)
            if place == 1:
                return Cell(part.value, part.figure)
            kind = "Input" if part.is_input else "Worked out"
            return Cell(kind, part.figure, tone="muted", words=True)

        columns = [Heading("Made from"), Heading("Value"), Heading("Kind")]
        return Table([Heading("")] * len(parts), columns if parts else [], cell)
