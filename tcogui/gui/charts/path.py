"""A workload's demand, or an offer's price, month by month."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from tcogui.gui.charts.chart import MonthChart, Spot
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.report.paths import PathPicture


class PathChart(MonthChart):
    def __init__(self, name: str) -> None:
        super().__init__(name, compact=True)
        self.setProperty("role", "")
        self.legend.hide()
        self.note.show()
        self.canvas.setFixedHeight(118)
        pale = QColor(theme().accent)
        pale.setAlpha(45)
        self.curve = pg.PlotCurveItem(pen=pen(theme().accent, 2), brush=pale)
        self.ends = pg.PlotCurveItem(pen=None), pg.PlotCurveItem(pen=None)
        self.band = pg.FillBetweenItem(*self.ends, brush=pale)
        for item in (self.band, self.curve):
            self.add(item)
        self.picture: PathPicture | None = None

    def draw(self, picture: PathPicture | None) -> None:
        self.picture = picture
        self.setVisible(picture is not None)
        if picture is None:
            return
        edges = np.repeat(np.arange(picture.calendar.horizon + 1) + 0.5, 2)[1:-1]
        self.curve.setData(x=edges, y=np.repeat(picture.values, 2))
        self.curve.setFillLevel(None if picture.band else 0)
        self.band.setVisible(picture.band is not None)
        for curve, values in zip(self.ends, picture.band or (), strict=False):
            curve.setData(x=edges, y=np.repeat(values, 2))
        highest = max(float(values.max()) for values in (picture.values, *(picture.band or ())))
        self.set_scales(picture.calendar, picture.unit.currency, 0, highest, steps=True)
        self.title.setText(picture.title)
        self.note.setText(picture.note)

    def spot_at(self, x: float, y: float) -> Spot | None:
        picture, month = self.picture, round(x)
        if picture is None or not 1 <= month <= picture.calendar.horizon:
            return None
        lines = [picture.calendar.label(month), picture.text(picture.values[month - 1])]
        if picture.band:
            lines.append(" to ".join(picture.text(end[month - 1]) for end in picture.band))
        return Spot(lines, month=month)
