"""The budget's main figures as bars, side by side in each period."""

import math

import pyqtgraph as pg
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from tcogui.gui.charts.axes import AmountAxis, Axis, Ticks
from tcogui.gui.charts.chart import Chart, Spot, padded
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.report.budget.statement import HEADLINES, TOTAL
from tcogui.report.palette import BUDGET_COLOURS
from tcogui.report.tables.table import Table

_BAR = 0.8 / len(HEADLINES)


class _PeriodAxis(Axis):
    def __init__(self) -> None:
        super().__init__("bottom")
        self.names: list[str] = []

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        if not self.names or size <= 0:
            return []
        widest = max(map(QFontMetrics(QApplication.font()).horizontalAdvance, self.names)) + 12
        step = math.ceil(widest * len(self.names) / size)
        return [(step, list(range(step // 2, len(self.names), step)))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.names[round(value)] for value in values]


class BudgetChart(Chart):
    def __init__(self) -> None:
        self.amounts, self.periods = AmountAxis("left"), _PeriodAxis()
        super().__init__("Effect on EBITDA, EBIT and cash", [self.amounts, self.periods])
        self.note.hide()
        self.bars = self.add(pg.BarGraphItem(x=[0], height=[0], width=_BAR, pen=pg.mkPen(None)))
        self.add(pg.InfiniteLine(0, angle=0, pen=pen(theme().muted)))
        self.legend.show_keys([LegendItem(n, BUDGET_COLOURS[key]) for key, n in HEADLINES.items()])
        self._table = Table()

    def draw(self, table: Table, currency: str, title: str) -> None:
        periods = [at for at, column in enumerate(table.columns) if column.id != TOTAL]
        self._table = shown = table.pick_rows(*HEADLINES).turned().with_rows(periods)
        bars = [
            (at + (place - 1) * _BAR, cell.value or 0, BUDGET_COLOURS[key])
            for at in periods
            for place, (key, cell) in enumerate(zip(HEADLINES, shown.cells(at), strict=True))
        ]
        places, heights, colours = zip(*bars, strict=True)
        self.bars.setOpts(x=places, height=heights, brushes=colours)
        self.title.setText(title)
        self.periods.names = [row.text for row in shown.rows]
        self.periods.redraw()
        amounts = padded(min(0, *heights), max(0, *heights))
        self.amounts.describe(currency, *amounts)
        self.set_ranges((-0.5, len(periods) - 0.5), amounts)

    def spot_at(self, x: float, y: float) -> Spot | None:
        if not 0 <= (at := round(x)) < len(self._table.rows):
            return None
        cells = self._table.cells(at)
        hit = min(max(round((x - at) / _BAR) + 1, 0), len(cells) - 1)
        lines = (
            f"{'▸ ' * (place == hit)}{heading.text}: {cell.text}"
            for place, (heading, cell) in enumerate(zip(self._table.columns, cells, strict=True))
        )
        return Spot([self._table.rows[at].text, *lines], cells[hit].figure)
