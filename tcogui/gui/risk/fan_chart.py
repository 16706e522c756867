"""Cumulative cost over time, with the band that 8 draws in 10 lie in."""

import pyqtgraph as pg
from PySide6.QtGui import QColor

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.gui.charts.chart import MonthChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import option_pen
from tcogui.gui.charts.names import shortened
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.report.palette import option_colour, option_dash
from tcogui.report.tables.table import place_of_option


class FanChart(MonthChart):
    """Two options at a time: more bands would hide each other."""

    def __init__(self) -> None:
        super().__init__("Cumulative cost over time")
        self.note.setText(
            "The line is the middle outcome, and the band holds 8 outcomes in 10. Not discounted."
        )
        self._fans = []
        for _ in range(2):
            low, middle, high = (pg.PlotCurveItem(antialias=True) for _ in range(3))
            band = self.add(pg.FillBetweenItem(low, high))
            self._fans.append((low, self.add(middle), high, band))
        self._shown: tuple[Results, SimulationResult, list[OptionLines]] | None = None

    def draw(
        self, results: Results, simulation: SimulationResult, options: list[OptionLines]
    ) -> None:
        self._shown, keys = (results, simulation, options), []
        for number, (_, middle, _, band) in enumerate(self._fans):
            middle.setVisible(number < len(options))
            band.setVisible(number < len(options))
        fans = [simulation.options[option.id].fan for option in options]
        for option, fan, (*curves, band) in zip(options, fans, self._fans, strict=False):
            place = place_of_option(results, option.id)
            for curve, values in zip(curves, fan, strict=True):
                curve.setData(y=values)
            curves[1].setPen(option_pen(place, 2.2))
            tint = QColor(option_colour(place))
            tint.setAlpha(55)
            band.setBrush(tint)
            keys.append(
                LegendItem(shortened(option.name, 44), option_colour(place), option_dash(place))
            )
        self.legend.show_keys(keys)
        low, high = min(fan.min() for fan in fans), max(fan.max() for fan in fans)
        self.set_scales(results.model.calendar, results.model.currency, low, high)

    def spot_at(self, x: float, y: float) -> Spot | None:
        if self._shown is None or not 0 <= round(x) <= self._shown[0].model.calendar.horizon:
            return None
        (results, simulation, options), month = self._shown, round(x)
        lines = [f"Up to {results.model.calendar.heading(month)}: low, middle, high"]
        for option in options:
            amounts = (results.short_money(v) for v in simulation.options[option.id].fan[:, month])
            lines.append(f"{shortened(option.name, 60)}: {', '.join(amounts)}")
        return Spot(lines, month=month)
