"""The tabs for the accounts and for procurement. Their figures are worked out only on show."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from tcogui.gui.analysis_view import placeholder
from tcogui.gui.results import appendix_grids, grids
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.results.tabs import SIGNS, Tab
from tcogui.gui.tables.grid import Grid
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Tabs, column, label, row
from tcogui.model.appendix import Appendix, with_appendix
from tcogui.model.holdings.purchase import OWNING
from tcogui.model.results import Results


class FiscalYearsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.span = Picker("What to show", 40), Picker("Period", 10)
        self.table = FigureTable("Fiscal years")
        signs = label(f"Not discounted. {SIGNS}", "muted")
        note = (
            "Expense is what the accounts show. Total cost also counts what is left at the "
            "horizon, at its market value. Contracts count as opex: whether a commitment is a "
            "lease is for your accountants, and is not modelled."
        )
        pickers = row(label("Show"), self.view, label("By"), self.span, signs, None)
        self.setLayout(column(pickers, self.table, label(note, "muted", wrap=True)))

    def draw(self, results: Results) -> None:
        appendix, results = with_appendix(results)
        spans = {"Year": appendix.years, "Quarter": appendix.quarters}
        accounts = spans[self.span.offer([(span, span, None) for span in spans]) or ""]
        entries = option_entries(results, grids.in_rank_order(results))
        entries += [(m, f"{m} of every option", None) for m in appendix_grids.ACCOUNT_MEASURES]
        chosen = self.view.offer(entries) or ""
        if option := results.model.options.get(chosen):
            self.table.show_grid(appendix_grids.accounts_of_one(results, option, accounts[chosen]))
        else:
            self.table.show_grid(appendix_grids.accounts_of_all(results, accounts, chosen))


class _Listing(QWidget):
    """A table with a note, or a sentence in its place if it has no rows."""

    def __init__(self, name: str, grid_of: Callable[[Results, Appendix], Grid], note: str) -> None:
        super().__init__()
        self.table, self._grid_of = FigureTable(name), grid_of
        # A name often ends in its date.
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._empty = placeholder("No option has any.")
        layout = column(label(note, "muted", wrap=True))
        layout.addWidget(self.table, 1)
        layout.addWidget(self._empty, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def draw(self, results: Results) -> None:
        appendix, results = with_appendix(results)
        grid = self._grid_of(results, appendix)
        self.table.show_grid(grid)
        self.table.setVisible(bool(grid.rows))
        self._empty.setVisible(not grid.rows)


class ContractsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.views = Tabs("Quotes and contracts")
        self.prices = self._add(
            "Prices like for like",
            appendix_grids.prices,
            "Cheapest first, with every hour used and before credits. Listed prices are the first "
            f"month's. {OWNING}",
        )
        self.deals = self._add(
            "Contract values and payments",
            appendix_grids.deals,
            f"Each deal over its whole term, not discounted. {appendix_grids.UNIT_PRICE}",
        )
        self.terms = self._add(
            "Capacity, cancelling and exclusions",
            appendix_grids.terms,
            "Enter these on the Prices page, under the table. They change no cost.",
        )
        self.expiries = self._add(
            "What expires",
            appendix_grids.expiries,
            "The last day of each quote and notice period, and the last month of each credit.",
        )
        self.deals.figures.longest_label = 24
        self.deals.gives_way = 0
        # The supplier and the chip come first, and the date has its own column.
        self.deals.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.prices.gives_way = 1
        self.expiries.widest_column = 720
        down = self.terms.verticalHeader()
        self.terms.setWordWrap(True)
        self.terms.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        down.setMinimumSectionSize(down.defaultSectionSize())
        down.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setLayout(column(self.views))

    def _add(
        self, title: str, grid_of: Callable[[Results, Appendix], Grid], note: str
    ) -> FigureTable:
        listing = _Listing(title, grid_of, note)
        self.views.addTab(listing, title)
        return listing.table

    def draw(self, results: Results) -> None:
        listing = self.views.currentWidget()
        assert isinstance(listing, _Listing)
        listing.draw(results)
