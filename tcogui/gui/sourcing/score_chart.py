"""Each option as a dot: its weighted score against its cost."""

import pyqtgraph as pg

from tcogui.gui.charts.axes import AmountAxis
from tcogui.gui.charts.chart import Chart, Spot, padded
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.names import shortened
from tcogui.gui.theme import theme
from tcogui.report.palette import option_colour
from tcogui.report.tables.scores import CHART_NOTE, CHART_TITLE, ScorePoint, score_text
from tcogui.scenario.records.sourcing import HIGHEST_SCORE, LOWEST_SCORE
from tcogui.text import display

_RANGE = (LOWEST_SCORE - 0.2, HIGHEST_SCORE + 0.2)


class ScoreChart(Chart):
    def __init__(self) -> None:
        self._scores, self._costs = AmountAxis("left"), AmountAxis("bottom")
        super().__init__(CHART_TITLE, [self._scores, self._costs])
        self.plot.grid.setContentsMargins(0, 8, 24, 0)
        self.note.setText(CHART_NOTE)
        self.dots = self.add(pg.ScatterPlotItem(size=15, pen=pen(theme().surface)))
        self._points: list[ScorePoint] = []
        self._currency = ""

    def draw(self, points: list[ScorePoint], currency: str) -> None:
        self._points, self._currency = points, currency
        costs, names = [each.cost for each in points], [each.name for each in points]
        colours = [option_colour(each.place) for each in points]
        self.dots.setData(costs, [each.score for each in points], brush=colours)
        self.legend.show_keys(
            [
                LegendItem(shortened(name, 32, names), colour, round=True)
                for name, colour in zip(names, colours, strict=True)
            ]
        )
        across = padded(min(costs), max(costs))
        self._costs.describe(currency, *across)
        self._scores.describe("", *_RANGE)
        self.set_ranges(across, _RANGE)

    def spot_at(self, x: float, y: float) -> Spot | None:
        pointer = self.pixel_of(x, y)
        near = min(
            self._points,
            key=lambda each: (self.pixel_of(each.cost, each.score) - pointer).manhattanLength(),
            default=None,
        )
        if near is None:
            return None
        cost = display.money(near.cost, self._currency)
        return Spot([near.name, f"NPV of costs: {cost}", f"Score: {score_text(near.score)}"])
