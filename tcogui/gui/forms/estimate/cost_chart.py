"""Cost for a million tokens against response speed."""

import math

import pyqtgraph as pg
from PySide6.QtCore import Qt

from tcogui.gui.charts.axes import AmountAxis
from tcogui.gui.charts.chart import Chart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.gui.widgets import label
from tcogui.report.serving_costs import ACROSS, LEFT_OUT, TITLE, CostPoint, ServingCosts

_REACH = 24  # pixels


class ServingCostChart(Chart):
    def __init__(self) -> None:
        self.costs, self.speeds = AmountAxis("left"), AmountAxis("bottom")
        super().__init__(TITLE, [self.costs, self.speeds])
        self.canvas.setMinimumHeight(130)
        self.target = self.add(pg.InfiniteLine(pen=pen(theme().muted, 1, "dash")))
        self.footnote, across = label(LEFT_OUT, "muted", wrap=True), label(ACROSS, "muted")
        across.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        layout = self.layout()
        assert layout is not None
        layout.removeWidget(self.legend)
        for part in (across, self.legend, self.footnote):
            layout.addWidget(part)
        self.points: list[CostPoint] = []
        self._drawn: list[pg.GraphicsItem] = []

    def draw(self, costs: ServingCosts) -> None:
        for item in self._drawn:
            self.plot.remove(item)
        self._drawn, keys = [], []
        for curve in costs.curves:
            dash = "dash" if curve.is_ceiling else "solid"
            line = pg.PlotCurveItem(
                **_places(curve.estimated), pen=pen(curve.colour, 2, dash), antialias=True
            )
            dots = pg.ScatterPlotItem(
                **_places(curve.measured), size=8, brush=curve.colour, pen=pen(theme().surface)
            )
            self._drawn += [self.add(line), self.add(dots)]
            keys.append(LegendItem(curve.name, curve.colour, dash))
        self.points = [p for curve in costs.curves for p in (*curve.measured, *curve.estimated)]
        self.target.setValue(costs.target)
        self.target.setVisible(costs.target > 0)
        target = [LegendItem("Your target", theme().muted, "dash")] if costs.target else []
        self.legend.show_keys([*keys, *target])
        self.note.setText(costs.note)
        self.footnote.setText(f"{LEFT_OUT} {costs.credits}".strip())
        x, y = (0, costs.fastest * 1.03), (0, costs.dearest * 1.05 or 1)
        self.speeds.describe("", *x)
        self.costs.describe(costs.currency, *y)
        self.set_ranges(x, y)

    def spot_at(self, x: float, y: float) -> Spot | None:
        wide, high = self.plot.area.viewPixelSize()

        def pixels_to(point: CostPoint) -> float:
            return math.hypot((point.user_speed - x) / wide, (point.cost - y) / high)

        nearest = min(self.points, key=pixels_to, default=None)
        return Spot(nearest.lines) if nearest and pixels_to(nearest) <= _REACH else None


def _places(points: list[CostPoint]) -> dict[str, list[float]]:
    return {"x": [point.user_speed for point in points], "y": [point.cost for point in points]}
