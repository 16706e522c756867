"""The rows of an import's preview, those in doubt first."""

from collections import Counter

from PySide6.QtWidgets import QHeaderView, QWidget

from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import column, label
from tcogui.importers.preview import PreviewRow, State
from tcogui.report.tables.table import Cell, Heading, Table

_ORDER = (State.IN_DOUBT, State.UNDERSTOOD, State.SKIPPED)
_NARROWEST_PLACE, _WIDEST_PLACE = 130, 260
_TONES = {State.IN_DOUBT: "error", State.UNDERSTOOD: "good", State.SKIPPED: "muted"}


class _Table(FigureTable):
    place_width = _NARROWEST_PLACE

    def fit_columns(self) -> None:
        for place, width in enumerate((self.place_width, 96)):
            self.setColumnWidth(place, width)
        self.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)


class RowsTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.tally = _Table("Rows of the file"), label(role="muted")
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().lineSpacing() * 2 + 8)
        self.table.setWordWrap(True)
        self.setLayout(column(self.table, self.tally))

    def show_rows(self, rows: list[PreviewRow]) -> None:
        shown = sorted(rows, key=lambda each: _ORDER.index(each.state))
        counts: Counter[State] = Counter()
        for each in rows:
            counts[each.state] += each.count

        def cell(line: int, place: int) -> Cell:
            each = shown[line]
            text = (each.place, each.state.capitalize(), each.details)[place]
            return Cell(text, words=True, help=text, tone=_TONES[each.state] if place == 1 else "")

        # A folder's rows are placed by their files' names, which are long.
        longest = max((each.place for each in rows), key=len, default="")
        wanted = self.table.fontMetrics().horizontalAdvance(longest) + 20
        self.table.place_width = min(max(wanted, _NARROWEST_PLACE), _WIDEST_PLACE)
        columns = [Heading(text) for text in ("Where", "Result", "Details")]
        self.table.show_table(Table([Heading("")] * len(shown), columns, cell))
        self.tally.setText("Rows: " + ", ".join(f"{counts[state]:,} {state}" for state in _ORDER))
