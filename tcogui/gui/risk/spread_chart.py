"""Each option's present cost from P10 to P90."""

import pyqtgraph as pg

from tcogui.analysis.simulation.result import SimulationResult, chance_text
from tcogui.gui.charts.chart import BarChart, Spot
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.names import shortened
from tcogui.gui.theme import theme
from tcogui.model.results import Results
from tcogui.report.palette import option_colour
from tcogui.text import display

_MOST_ROWS = 12


class SpreadChart(BarChart):
    def __init__(self) -> None:
        super().__init__("How far each option's NPV of cost could range")
        self._medians = pg.ScatterPlotItem(size=9, brush=theme().surface, pen=pen(theme().text, 2))
        self.plot.add(self._medians)

    def draw(self, results: Results, simulation: SimulationResult) -> None:
        currency = results.model.currency
        placed = [(p, o, simulation.options[o.id]) for p, o in enumerate(results.options)]
        placed.sort(key=lambda row: (not row[2].chance_eligible, row[2].cost.p50))
        rows = placed[:_MOST_ROWS]
        cut = f" The cheapest {_MOST_ROWS} are shown." if len(placed) > _MOST_ROWS else ""
        self.note.setText(f"A bar holds 8 outcomes in 10, and its dot is the middle one.{cut}")
        costs = [found.cost for _, _, found in rows]
        self.set_bars([(n, c.p10, c.p90, option_colour(rows[n][0])) for n, c in enumerate(costs)])
        self._medians.setData([cost.p50 for cost in costs], [-n for n in range(len(rows))])
        chances = [
            f"cheapest: {chance_text(f.chance_cheapest)}" if f.chance_eligible else "ruled out"
            for _, _, f in rows
        ]
        low, high = min(c.p10 for c in costs), max(c.p90 for c in costs)
        self.set_rows(
            [shortened(option.name, 24) for _, option, _ in rows], chances, currency, low, high
        )
        self.spots = []
        for _, option, found in rows:
            points = {"Low": found.cost.p10, "Middle": found.cost.p50, "High": found.cost.p90}
            lines = (f"{name}: {display.short_money(n, currency)}" for name, n in points.items())
            self.spots.append(Spot([shortened(option.name, 60), *lines]))
