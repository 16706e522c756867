"""What the bridge charts share: a start, linked steps and an end, one to a row."""

import pyqtgraph as pg

from tcogui.gui.charts.chart import BarChart
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme


class Waterfall(BarChart):
    """The two ends are points, not bars, because the axis does not start at zero."""

    keeps_rows_apart = True

    def __init__(self, title: str, ends: pg.ScatterPlotItem) -> None:
        super().__init__(title)
        self._links = self.add(pg.PlotCurveItem(pen=pen(theme().muted), connect="pairs"))
        self._ends = self.add(ends)

    def link(self, levels: list[float]) -> None:
        self._links.setData(
            x=[level for level in levels for _ in range(2)],
            y=[-at - half for at in range(len(levels)) for half in (0, 1)],
            connect="pairs",
        )
