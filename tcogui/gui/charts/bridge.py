"""From the baseline's present cost to an option's, one-time changes first."""

import pyqtgraph as pg

from tcogui.gui.charts.chart import Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.names import short_option, shortened
from tcogui.gui.charts.waterfall import Waterfall
from tcogui.gui.theme import theme
from tcogui.model.build import OptionLines
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.report.charts import bridge, change_in_words
from tcogui.report.palette import option_colour
from tcogui.report.tables.comparison import recurring_name
from tcogui.report.tables.table import place_of_option


class BridgeChart(Waterfall):
    def __init__(self) -> None:
        super().__init__("Bridge from the baseline, in NPV", pg.ScatterPlotItem(size=12, pen=None))
        self._one_time = pg.BarGraphItem(
            x0=[0], x1=[0], y0=[0], y1=[0], pen=pg.mkPen(None), brush=theme().warning_fill
        )
        self._one_time.setZValue(-10)
        self.plot.add(self._one_time)

    def draw(self, results: Results, option: OptionLines) -> None:
        baseline, currency = results.model.baseline, results.model.currency
        found = bridge(results, option)
        steps, changes, levels = found.steps, found.changes, found.levels
        self.set_bars(
            [
                (at + 1, levels[at], levels[at + 1], theme().error if change > 0 else theme().good)
                for at, change in enumerate(changes)
            ]
        )
        top, bottom = (short_option(results, o.name, 28) for o in (baseline, option))
        self.set_rows(
            [top, *(step.label for step in steps), bottom],
            [
                results.short_money(levels[0]),
                *found.signed,
                results.short_money(results.number(option.totals.present_cost)),
            ],
            currency,
            min(levels),
            max(levels),
        )
        self.link(levels)
        self._ends.setData(
            x=[levels[0], levels[-1]],
            y=[0, -len(levels)],
            brush=[option_colour(place_of_option(results, o.id)) for o in (baseline, option)],
        )
        once = sum(step.one_time for step in steps)
        left, right = self.plot.area.viewRange()[0]
        self._one_time.setOpts(x0=[left], x1=[right], y0=[-0.5], y1=[-0.5 - once])
        rest = recurring_name(baseline, option)
        self.note.setText(found.note)
        keys = [LegendItem("Costs more (+)", theme().error), LegendItem("Saves (−)", theme().good)]
        self.legend.show_keys([*keys, LegendItem("Shaded rows are one-time", theme().warning_fill)])
        first, last = (
            Spot(
                [shortened(o.name, 60), f"NPV of cost: {results.text(o.totals.present_cost)}"],
                Figure(o.totals.present_cost),
            )
            for o in (baseline, option)
        )
        between = (
            Spot(
                [
                    f"{step.label} ({'one-time' if step.one_time else rest.lower()})",
                    change_in_words(change, results.money(abs(change))),
                ],
                Figure(step.change),
            )
            for step, change in zip(steps, changes, strict=True)
        )
        self.spots = [first, *between, last]
