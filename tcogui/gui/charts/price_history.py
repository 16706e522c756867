"""A chip's past prices, a line for each plan."""

import pyqtgraph as pg

from tcogui.gui.charts.chart import MonthChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import option_pen
from tcogui.report.palette import option_colour, option_dash
from tcogui.report.price_history import HistoryPicture
from tcogui.text import display


class HistoryChart(MonthChart):
    def __init__(self) -> None:
        super().__init__("Past prices", compact=True)
        self.setProperty("role", "")
        self.note.show()
        self.canvas.setFixedHeight(100)
        self.curves: list[pg.PlotCurveItem] = []
        self.picture: HistoryPicture | None = None

    def draw(self, picture: HistoryPicture) -> None:
        self.picture = picture
        while len(self.curves) < len(picture.prices):
            self.curves.append(self.add(pg.PlotCurveItem(pen=option_pen(len(self.curves)))))
        series = list(picture.prices.values())
        for place, curve in enumerate(self.curves):
            points = series[place] if place < len(series) else []
            curve.setData(x=[month for month, _ in points], y=[price for _, price in points])
        self.legend.show_keys(
            [
                LegendItem(n, option_colour(at), option_dash(at))
                for at, n in enumerate(picture.prices)
            ]
        )
        highest = max(price for points in series for _, price in points)
        self.set_scales(picture.calendar, "USD", 0, highest, steps=True)
        self.title.setText(picture.title)
        self.note.setText(picture.note)

    def spot_at(self, x: float, y: float) -> Spot | None:
        picture, month = self.picture, round(x)
        if picture is None or not 1 <= month <= picture.calendar.horizon:
            return None
        lines = [picture.calendar.label(month)]
        for name, points in picture.prices.items():
            if known := [price for when, price in points if when <= month]:
                lines.append(f"{name}: {display.price(known[-1], 'USD')}")
        return Spot(lines, month=month)
