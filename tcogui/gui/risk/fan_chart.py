"""Cumulative cost over time, with the band that 8 draws in 10 lie in."""

import pyqtgraph as pg
from PySide6.QtGui import QColor

from tcogui.analysis.outlook import Outlook
from tcogui.export.palette import option_colour, option_dash
from tcogui.gui.results.chart import MonthChart, Spot
from tcogui.gui.results.legend import Key
from tcogui.gui.results.marks import option_pen, shortened
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.scenario import display


class FanChart(MonthChart):
    """Two options at a time: more bands would hide each other."""

    def __init__(self) -> None:
        super().__init__("Cumulative cost over time")
        self.note.setText(
            "The line is the middle draw, and the band runs from P10 to P90. Not discounted."
        )
        self._fans = []
        for _ in range(2):
            low, middle, high = (pg.PlotCurveItem(antialias=True) for _ in range(3))
            band = pg.FillBetweenItem(low, high)
            self.plot.addItem(band)
            self.plot.addItem(middle)
            self._fans.append((low, middle, high, band))
        self._shown: tuple[Results, Outlook, list[OptionLines]] | None = None

    def draw(self, results: Results, outlook: Outlook, options: list[OptionLines]) -> None:
        self._shown, keys = (results, outlook, options), []
        for number, (*curves, band) in enumerate(self._fans):
            for item in (curves[1], band):
                item.setVisible(number < len(options))
            if number < len(options):
                place = list(results.model.options).index(options[number].id)
                for curve, values in zip(
                    curves, outlook.options[options[number].id].fan, strict=True
                ):
                    curve.setData(y=values)
                curves[1].setPen(option_pen(place, 2.2))
                tint = QColor(option_colour(place))
                tint.setAlpha(55)
                band.setBrush(tint)
                keys.append(
                    Key(
                        shortened(options[number].name, 44),
                        option_colour(place),
                        option_dash(place),
                    )
                )
        self.legend.show_keys(keys)
        fans, calendar = (
            [outlook.options[option.id].fan for option in options],
            results.model.calendar,
        )
        low, high = min(fan.min() for fan in fans), max(fan.max() for fan in fans)
        self.set_scales(
            calendar, results.model.currency, (0, calendar.horizon * 1.02 + 0.1), low, high
        )

    def spot_at(self, x: float, y: float) -> Spot | None:
        if self._shown is None or not 0 <= round(x) <= self._shown[0].model.calendar.horizon:
            return None
        (results, outlook, options), month = self._shown, round(x)
        lines = [f"Up to {results.model.calendar.heading(month)}: P10, P50, P90"]
        for option in options:
            amounts = (
                display.short_money(v, results.model.currency)
                for v in outlook.options[option.id].fan[:, month]
            )
            lines.append(f"{shortened(option.name, 60)}: {', '.join(amounts)}")
        return Spot(lines, month=month)
