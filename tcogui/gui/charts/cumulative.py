"""Cumulative cost by option, with the payback point."""

import numpy as np
import pyqtgraph as pg

from tcogui.gui.charts.chart import MonthChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.line_names import LineEnd, LineNames
from tcogui.gui.charts.marks import option_pen, pen
from tcogui.gui.charts.names import short_option, shortened
from tcogui.gui.theme import theme
from tcogui.model.build import OptionLines
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.report.charts import CUMULATIVE_NOTE
from tcogui.report.palette import option_colour, option_dash

_NEAR = 6  # pixels


class CumulativeChart(MonthChart):
    def __init__(self, *, compact: bool = False) -> None:
        super().__init__("Cumulative cost", compact=compact)
        self.note.setText(CUMULATIVE_NOTE)
        self.curves: list[pg.PlotCurveItem] = []
        self.payback_point = pg.ScatterPlotItem(size=9, brush=theme().surface)
        self.payback_point.setPen(pen(theme().text, 2))
        self.payback_label = pg.TextItem(color=theme().text, fill=f"{theme().surface}D0")
        for item in (self.payback_point, self.payback_label):
            self.add(item).setZValue(10)
        self.plot.area.sigResized.connect(self._place_payback)
        self.line_names = LineNames(self.plot)
        if compact:
            # On two lines, to keep clear of the curves in a narrow plot.
            self.payback_label.setTextWidth(
                self.fontMetrics().horizontalAdvance("○ Pays back") + 14
            )
        self._most_named, self._letters = (5, 16) if compact else (8, 28)
        # Only a copied picture has it. On screen the lines are named.
        self.legend.hide()
        self._results: Results | None = None
        self._costs = np.empty((0, 0))
        self._payback: tuple[int, float, Figure] | None = None

    def draw(self, results: Results, chosen: OptionLines | None) -> None:
        """The chosen option's payback is marked."""
        self._results = results
        options, calendar = results.options, results.model.calendar
        costs = np.array([results.series(option.totals.cumulative) for option in options])
        self._costs = costs
        while len(self.curves) < len(options):
            self.curves.append(self.add(pg.PlotCurveItem(antialias=True)))
        for place, curve in enumerate(self.curves):
            curve.setVisible(place < len(options))
            if place < len(options):
                stands_out = options[place] is chosen
                curve.setData(y=costs[place], pen=option_pen(place, 2.6 if stands_out else 1.6))
                curve.setZValue(int(stands_out))
                curve.setOpacity(1 if results.is_eligible(options[place]) else 0.45)
        most = 36 if len(options) <= 8 else 16
        self.legend.show_keys(
            [
                LegendItem(
                    short_option(results, o.name, most)
                    + ("" if results.is_eligible(o) else " (ruled out)"),
                    option_colour(place),
                    option_dash(place),
                )
                for place, o in enumerate(options)
            ]
        )
        self.set_scales(calendar, results.model.currency, costs.min(), costs.max())
        self._mark_payback(results, chosen)
        self.line_names.show_ends(
            [
                LineEnd(
                    short_option(results, o.name, self._letters),
                    place,
                    calendar.horizon,
                    costs[place][-1],
                )
                for place, o in enumerate(options)
                if len(options) <= self._most_named or o is chosen or o is results.model.baseline
            ]
        )

    def _mark_payback(self, results: Results, option: OptionLines | None) -> None:
        month = results.month(option.saving.payback) if option and option.saving else None
        self._payback = None
        self.payback_point.setVisible(bool(month))
        self.payback_label.setVisible(bool(month))
        if not (option and option.saving and month):
            return
        cost, calendar = results.number(option.totals.cumulative, month), results.model.calendar
        self._payback = month, cost, Figure(option.saving.payback)
        self.payback_point.setData([month], [cost])
        self.payback_label.setText(f"○ Pays back {calendar.label(month)}")
        self._place_payback()

    def _place_payback(self) -> None:
        if self._payback is None:
            return
        (left, right), (low, high) = self.plot.area.viewRange()
        box, view = self.payback_label.boundingRect(), self.plot.area
        wide = box.width() / max(view.width(), 1) * (right - left)
        tall = box.height() / max(view.height(), 1) * (high - low)

        def lines_through(x: float, y: float) -> int:
            months = np.linspace(x, x + wide)
            spans = (np.interp(months, np.arange(len(line)), line) for line in self._costs)
            return sum(bool(span.min() <= y and span.max() >= y - tall) for span in spans)

        # Rising lines leave room at the top left, or else at the bottom right.
        places = [(left, y) for y in np.linspace(high, low + tall, 12)]
        places.insert(1, (max(left, right - wide), low + tall))
        self.payback_label.setPos(*min(places, key=lambda place: lines_through(*place)))

    def spot_at(self, x: float, y: float) -> Spot | None:
        results, month = self._results, round(x)
        if results is None or not 0 <= month <= results.model.calendar.horizon:
            return None
        calendar = results.model.calendar
        if self._payback:
            paid_back, cost, figure = self._payback
            if (self.pixel_of(x, y) - self.pixel_of(paid_back, cost)).manhattanLength() <= _NEAR:
                return Spot([f"Pays back in {calendar.label(paid_back, long=True)}"], figure)
        costs = [(results.number(o.totals.cumulative, month), o) for o in results.options]
        nearest = min(costs, key=lambda pair: abs(pair[0] - y))[1]
        lines = [
            f"{'▸ ' if option is nearest else ''}{shortened(option.name, 60)}: "
            f"{results.money(cost)}"
            for cost, option in sorted(costs, key=lambda pair: -pair[0])
        ]
        heading = f"Cost up to {calendar.label(month)}" if month else "Cost at signing"
        return Spot([heading, *lines], Figure(nearest.totals.cumulative, month), month)
