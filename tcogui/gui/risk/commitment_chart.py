"""An option's cost against how much it commits, with today's plan and the proposal on it."""

import pyqtgraph as pg

from tcogui.analysis.optimiser.best_deal import GOALS, Position, Proposal
from tcogui.gui.charts.axes import AmountAxis
from tcogui.gui.charts.chart import Chart, Spot, padded
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.text import display

_CURVE = "The proposal, with more or fewer chips"


class CommitmentChart(Chart):
    def __init__(self) -> None:
        self._costs, self._commitments = AmountAxis("left"), AmountAxis("bottom")
        super().__init__("Cost against commitment", [self._costs, self._commitments])
        self.plot.grid.setContentsMargins(0, 8, 24, 0)
        self.curve = pg.PlotCurveItem(pen=pen(theme().accent, 2), antialias=True)
        self.today = pg.ScatterPlotItem(size=16, brush=theme().warning, pen=None, symbol="s")
        self.proposed = pg.ScatterPlotItem(size=12, brush=theme().good, pen=pen(theme().surface))
        for item in (self.curve, self.today, self.proposed):
            self.plot.add(item)
        self._named: list[tuple[str, Position]] = []
        self._currency = self._goal = ""

    def show_deal(self, deal: Proposal) -> None:
        self._currency, self._goal = deal.scenario.finance.currency, GOALS[deal.goal]
        today = [] if deal.today.cost is None else [deal.today]
        self._named = []
        keys = []
        for item, key, positions in (
            (self.proposed, LegendItem("Proposal", theme().good, round=True), [deal.proposed]),
            (self.today, LegendItem("Today's plan", theme().warning), today),
            (self.curve, LegendItem(_CURVE, theme().accent, "solid"), deal.curve),
        ):
            item.setData([p.committed for p in positions], [p.cost for p in positions])
            self._named += [(key.text, position) for position in positions]
            if positions:
                keys.append(key)
        self.legend.show_keys(keys)
        self.note.setText(
            f"Up: {self._goal}. Across: the whole value of this option's own contracts and purchases."
        )
        costs = [position.cost or 0 for _, position in self._named]
        x = padded(0, max(position.committed for _, position in self._named))
        x, y = (-x[1] / 50, x[1]), padded(min(costs), max(costs))
        self._commitments.describe(self._currency, *x)
        self._costs.describe(self._currency, *y)
        self.set_ranges(x, y)

    def spot_at(self, x: float, y: float) -> Spot | None:
        if not self._named:
            return None
        pointer = self.pixel_of(x, y)
        name, near = min(
            self._named,
            key=lambda n: (
                self.pixel_of(n[1].committed, n[1].cost or 0) - pointer
            ).manhattanLength(),
        )
        committed, cost = (
            display.money(n or 0, self._currency) for n in (near.committed, near.cost)
        )
        return Spot([name, f"Committed: {committed}", f"{self._goal}: {cost}"])
