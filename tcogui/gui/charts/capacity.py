"""Demand against capacity on one offer, with the idle part shaded."""

import numpy as np
import pyqtgraph as pg

from tcogui.formula import Expr, Line
from tcogui.gui.charts.chart import MonthChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.model.capacity import Capacity
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.report.charts import capacity_note
from tcogui.report.palette import GROUP_COLOURS
from tcogui.text import display


class CapacityChart(MonthChart):
    def __init__(self) -> None:
        super().__init__("Demand against capacity, in chips")
        busy = LegendItem("Busy, on average", GROUP_COLOURS["Chips at work"])
        idle = LegendItem("Paid for and idle", GROUP_COLOURS["Idle chips"])
        held = LegendItem("Committed or owned", theme().text, "solid")
        peak = LegendItem("Needed at the peak", theme().error, "dash")
        self.legend.show_keys([busy, idle, held, peak])
        # The busy area is drawn over the paid one, and what still shows is idle.
        self.paid, self.busy = (
            pg.PlotCurveItem(pen=None, brush=key.colour, fillLevel=0) for key in (idle, busy)
        )
        self.held, self.peak = (
            pg.PlotCurveItem(pen=pen(key.colour, 2, key.dash)) for key in (held, peak)
        )
        for depth, curve in enumerate((self.paid, self.busy, self.held, self.peak), start=-4):
            self.add(curve).setZValue(depth)
        self._shown: tuple[Results, Capacity] | None = None

    def draw(self, results: Results, capacity: Capacity) -> None:
        self._shown = results, capacity
        calendar, hours = results.model.calendar, results.scenario.finance.hours_per_month
        chips = {
            self.paid: results.series(capacity.paid) / hours,
            self.busy: results.series(capacity.busy) / hours,
            self.held: results.series(capacity.held_chips),
            self.peak: results.series(capacity.peak_chips),
        }
        edges = np.repeat(np.arange(calendar.horizon + 1) + 0.5, 2)[1:-1]
        for curve, series in chips.items():
            curve.setData(x=edges, y=np.repeat(series[1:], 2))
        highest = max(series.max() for series in chips.values())
        self.set_scales(calendar, "", 0, highest, steps=True)
        self.note.setText(capacity_note(results, capacity))

    def spot_at(self, x: float, y: float) -> Spot | None:
        if self._shown is None:
            return None
        (results, capacity), month = self._shown, round(x)
        if not 1 <= month <= results.model.calendar.horizon:
            return None
        hours = results.scenario.finance.hours_per_month
        rows: dict[str, tuple[Expr, float]] = {
            "Busy": (capacity.busy, hours),
            "Idle": (capacity.idle, hours),
            "Paid for": (capacity.paid, hours),
            "Committed or owned": (capacity.held_chips, 1),
            "Needed at the peak": (capacity.peak_chips, 1),
        }
        chips = {name: results.number(row, month) / per for name, (row, per) in rows.items()}
        nearest = min(list(rows)[3:], key=lambda name: abs(chips[name] - y))
        on_a_line = abs(chips[nearest] - y) <= 3 * self.plot.area.viewPixelSize()[1]
        if not on_a_line and y <= chips["Paid for"]:
            nearest = "Busy" if y <= chips["Busy"] else "Idle"
        lines = [
            f"{'▸ ' if name == nearest else ''}{name}: {display.number(count, 1, trim=True)} chips"
            for name, count in chips.items()
        ]
        row = rows[nearest][0]
        figure = Figure(row, month) if isinstance(row, Line) else None
        return Spot([results.model.calendar.label(month), *lines], figure, month)
