"""The tabs of the results page. Each is drawn only while it is the one on show."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from tcogui.gui.analysis_view import placeholder
from tcogui.gui.charts.bridge import BridgeChart
from tcogui.gui.charts.capacity import CapacityChart
from tcogui.gui.charts.category import CategoryChart
from tcogui.gui.charts.chart import Chart
from tcogui.gui.charts.cumulative import CumulativeChart
from tcogui.gui.results import grids
from tcogui.gui.results.picker import Picker, PickerItem, option_entries
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import column, label, row, scrolling
from tcogui.model.results import Results

SIGNS = "Positive is a cost; negative reduces the cost."
_MOST_ROWS = 8
_CHART_WIDTH = 380  # the least that is of use


class Tab(QWidget):
    def draw(self, results: Results) -> None:
        raise NotImplementedError

    def figure_views(self) -> list[FigureTable | Chart]:
        return [*self.findChildren(FigureTable), *self.findChildren(Chart)]


class OverviewTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.table = FigureTable("Comparison", most_rows=_MOST_ROWS)
        self.option = Picker("Option to compare")
        self.table.figures.longest_label, self.table.rows_kept = 24, _MOST_ROWS
        self.table.horizontalHeader().setStretchLastSection(True)
        self.cumulative, self.bridge = CumulativeChart(), BridgeChart()
        self.bridge.keeps_rows_apart = True
        self.lone = placeholder("Add a second option to see how it differs from the baseline.")
        charts = row(spacing=8)
        for chart in (self.cumulative, self.bridge, self.lone):
            charts.addWidget(chart, 1)
        hint = label("Click any figure to see how it was worked out.", "muted")
        layout = column(self.table, row(hint, None, label("Payback and bridge for"), self.option))
        layout.addLayout(charts, 1)
        self.setLayout(column(scrolling(layout)))

    def draw(self, results: Results) -> None:
        self.table.show_grid(grids.comparison(results))
        rivals = [option for option in grids.in_rank_order(results) if option.saving]
        chosen = results.model.options.get(self.option.offer(option_entries(results, rivals)) or "")
        self.cumulative.draw(results, chosen)
        self.bridge.setVisible(chosen is not None)
        self.lone.setVisible(chosen is None)
        if chosen:
            self.bridge.draw(results, chosen)


class CategoriesTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.chart, self.table = CategoryChart(), FigureTable("Cost by category")
        self._both = row(self.table, self.chart, spacing=8)
        self._both.setStretch(1, 1)
        self.chart.keeps_rows_apart = True
        note = f"Totals over all months. {SIGNS}"
        self.setLayout(column(label(note, "muted", wrap=True), scrolling(self._both)))

    def draw(self, results: Results) -> None:
        self.table.show_grid(grids.categories(results))
        self.chart.draw(results)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The chart goes beneath the table, rather than hide an option's column."""
        table, ways = self.table, QBoxLayout.Direction
        beside = table.full_width() + _CHART_WIDTH <= self.width()
        self._both.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        table.setMinimumWidth(table.full_width() if beside else 0)
        table.setMinimumHeight(0 if beside else table.full_height())


class CapacityTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.option, self.offer, self.chart = Picker("Option"), Picker("Offer"), CapacityChart()
        self.no_chips = placeholder("This option pays by the token, so no chips stand idle.")
        pickers = row(label("Option"), self.option, label("Offer"), self.offer, None)
        layout = column(pickers)
        layout.addWidget(self.chart, 1)
        layout.addWidget(self.no_chips, 1)
        self.setLayout(layout)

    def draw(self, results: Results) -> None:
        entries = option_entries(results, grids.in_rank_order(results))
        chosen = self.option.offer(entries, results.model.baseline.id)
        supplies = results.model.options[chosen or ""].supplies
        capacities = {key: s.capacity for key, s in supplies.items() if s.capacity}

        def size(key: str) -> tuple[float, float]:
            """Today's fleet comes first."""
            capacity = capacities[key]
            return results.number(capacity.held_chips, 1), results.series(capacity.paid).sum()

        largest = max(capacities, key=size, default=None)
        offers = [(key, supplies[key].market.name, None) for key in capacities]
        offer = self.offer.offer(offers, largest)
        self.chart.setVisible(offer is not None)
        self.no_chips.setVisible(offer is None)
        if offer is not None:
            self.chart.draw(results, capacities[offer])


class MonthsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.table = Picker("What to show", 40), FigureTable("Month by month")
        self.signs = label(role="muted")
        self.setLayout(column(row(label("Show"), self.view, self.signs, None), self.table))

    def draw(self, results: Results) -> None:
        entries: list[PickerItem] = [
            (m, f"{m} of every option", None) for m in grids.MONTHLY_MEASURES
        ]
        for key, name, place in option_entries(results, grids.in_rank_order(results)):
            entries.append((key, f"{name}, by category", place))
        chosen = self.view.offer(entries) or ""
        if chosen in grids.MONTHLY_MEASURES:
            self.table.show_grid(grids.months_of_all(results, chosen))
        else:
            self.table.show_grid(grids.months_of_one(results, results.model.options[chosen]))
        saving = chosen == "Cumulative saving"
        self.signs.setText("Positive is a saving against the baseline." if saving else SIGNS)


class UnitCostsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.table = FigureTable("Unit costs")
        self.table.figures.longest_label = 72
        note = (
            "The cost of a unit of each workload's work, not discounted. “Chips only” is its "
            "share of the chips, idle time included; “all in” adds its share of everything else. "
            "Credits and tax are taken off there, so “all in” can be the lower of the two."
        )
        self.setLayout(column(label(note, "muted", wrap=True), self.table))

    def draw(self, results: Results) -> None:
        self.table.show_grid(grids.unit_costs(results))
