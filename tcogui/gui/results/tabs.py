"""The tabs of the results page. Each is drawn only while it is the one on show."""

from collections.abc import Iterable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from tcogui.gui.analysis_view import placeholder
from tcogui.gui.charts.bridge import BridgeChart
from tcogui.gui.charts.capacity import CapacityChart
from tcogui.gui.charts.category import CategoryChart
from tcogui.gui.charts.chart import Chart
from tcogui.gui.charts.cumulative import CumulativeChart
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Growing, column, label, row, scrolling
from tcogui.model.results import Results
from tcogui.report.tables.comparison import (
    DATED,
    categories,
    comparison,
    in_rank_order,
    months,
    unit_costs,
    worth_comparing,
)
from tcogui.report.tables.registry import Topic
from tcogui.report.tables.table import Table

SIGNS = "Positive is a cost; negative reduces the cost."
_COMPARED = (
    *("present_cost", "saving", "financing_gain", "payback_month", "irr", "eligible", "total"),
    *("one_time", "recurring", "cash_at_signing", *DATED, "owed_after_horizon", "utilisation"),
)
_MOST_ROWS, _MOST_COLUMNS = 8, 11
_NONE = "No option has any."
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
        charts = row(*map(Growing, (self.cumulative, self.bridge, self.lone)), spacing=8)
        hint = label("Click any figure to see how it was worked out.", "muted")
        between = row(hint, None, label("Payback and bridge for"), self.option)
        self.setLayout(column(scrolling(column(self.table, between, Growing(charts)))))

    def draw(self, results: Results) -> None:
        options = in_rank_order(results)
        shown = worth_comparing(results, options, _COMPARED)
        if len(shown) > _MOST_COLUMNS:
            # The bridge below says these too.
            shown = [key for key in shown if key not in ("one_time", "recurring")]
        self.table.show_table(comparison(results, options).pick(*shown))
        rivals = [option for option in options if option.saving]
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
        self._both = row(self.table, Growing(self.chart), spacing=8)
        self.chart.keeps_rows_apart = True
        note = f"Totals over all months. {SIGNS}"
        self.setLayout(column(label(note, "muted", wrap=True), scrolling(self._both)))

    def draw(self, results: Results) -> None:
        self.table.show_table(categories(results, in_rank_order(results)))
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
        self.setLayout(column(pickers, Growing(self.chart), Growing(self.no_chips)))

    def draw(self, results: Results) -> None:
        entries = option_entries(results, in_rank_order(results))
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


class TopicTab(Tab):
    """A table with its note, with a choice if there are several."""

    def __init__(self, topic: Topic) -> None:
        super().__init__()
        self.topic, self.view = topic, Picker("What to show", 40)
        self.table, self._empty = FigureTable(topic.title), placeholder(_NONE)
        top = row(self.view, Growing(label(topic.note, "muted", wrap=True)))
        self.setLayout(column(top, Growing(self.table), Growing(self._empty)))

    def draw(self, results: Results) -> None:
        self.show_tables(results, self.topic.tables(results))

    def show_tables(self, results: Results, made: Iterable[Table]) -> None:
        tables = {table.id: table for table in made}
        places = {option.id: place for place, option in enumerate(results.options)}
        chosen = self.view.offer([(key, t.title, places.get(key)) for key, t in tables.items()])
        self.table.show_table(tables.get(chosen or "", Table()))
        self.view.setVisible(any(tables))
        self.table.setVisible(bool(tables))
        self._empty.setText(_NONE)
        self._empty.setVisible(not tables)

    def say(self, text: str) -> None:
        """In place of the table."""
        self.table.hide()
        self._empty.setText(text)
        self._empty.show()


def months_tab() -> TopicTab:
    note = "Positive is a cost, except in the cumulative saving against the baseline."
    return TopicTab(Topic("Month by month", lambda r: months(r, in_rank_order(r)), note=note))


def unit_costs_tab() -> TopicTab:
    note = (
        "The cost of a unit of each workload's work, not discounted. “Chips only” is its "
        "share of the chips, idle time included; “all in” adds its share of everything else. "
        "Credits and tax are taken off there, so “all in” can be the lower of the two."
    )
    tab = TopicTab(Topic("Unit costs", lambda r: [unit_costs(r, in_rank_order(r))], note=note))
    tab.table.figures.longest_label = 72
    return tab
