"""From the baseline's present cost to an option's, one-time changes first."""

import pyqtgraph as pg

from tcogui.gui.charts.chart import Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import place_of_option
from tcogui.gui.charts.names import short_option, shortened
from tcogui.gui.charts.waterfall import Waterfall
from tcogui.gui.theme import theme
from tcogui.model.build import OptionLines
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.model.verdict import recurring_name
from tcogui.report.palette import option_colour
from tcogui.text import display


class BridgeChart(Waterfall):
    def __init__(self) -> None:
        super().__init__(
            "Bridge from the baseline, in present cost", pg.ScatterPlotItem(size=12, pen=None)
        )
        self._one_time = pg.BarGraphItem(
            x0=[0], x1=[0], y0=[0], y1=[0], pen=pg.mkPen(None), brush=theme().warning_fill
        )
        self._one_time.setZValue(-10)
        self.plot.addItem(self._one_time)

    def draw(self, results: Results, option: OptionLines) -> None:
        assert option.saving is not None
        baseline, currency = results.model.baseline, results.model.currency
        steps = [s for s in option.saving.bridge if abs(results.number(s.change)) >= HALF_CENT]
        changes = [results.number(step.change) for step in steps]
        levels = [results.number(baseline.totals.present_cost)]
        for change in changes:
            levels.append(levels[-1] + change)

        def short(amount: float) -> str:
            return display.short_money(amount, currency)

        def in_words(change: float, text: str) -> str:
            if abs(change) < HALF_CENT:
                return "no change"
            return f"costs {text} more" if change > 0 else f"saves {text}"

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
                short(levels[0]),
                *(("+" if change > 0 else "") + short(change) for change in changes),
                short(results.number(option.totals.present_cost)),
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
        left, right = self.plot.vb.viewRange()[0]
        self._one_time.setOpts(x0=[left], x1=[right], y0=[-0.5], y1=[-0.5 - once])
        one_time, recurring = sum(changes[:once]), sum(changes[once:])
        rest = recurring_name(baseline, option)
        self.note.setText(
            f"One-time: {in_words(one_time, short(abs(one_time)))}. "
            f"{rest}: {in_words(recurring, short(abs(recurring)))}."
        )
        keys = [LegendItem("Costs more (+)", theme().error), LegendItem("Saves (−)", theme().good)]
        self.legend.show_keys([*keys, LegendItem("Shaded rows are one-time", theme().warning_fill)])
        first, last = (
            Spot(
                [shortened(o.name, 60), f"Present cost: {results.text(o.totals.present_cost)}"],
                Figure(o.totals.present_cost),
            )
            for o in (baseline, option)
        )
        between = (
            Spot(
                [
                    f"{step.label} ({'one-time' if step.one_time else rest.lower()})",
                    in_words(change, display.money(abs(change), currency)),
                ],
                Figure(step.change),
            )
            for step, change in zip(steps, changes, strict=True)
        )
        self.spots = [first, *between, last]
