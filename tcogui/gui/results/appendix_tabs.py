"""The tabs for the accounts and for procurement. Their figures are worked out only on show."""

from PySide6.QtWidgets import QHeaderView

from tcogui.gui.results import appendix_grids, grids
from tcogui.gui.results.picker import Entry, Picker, option_entries
from tcogui.gui.results.table import FigureTable
from tcogui.gui.results.tabs import SIGNS, Tab
from tcogui.gui.widgets import column, label, row
from tcogui.model.appendix import with_appendix
from tcogui.model.results import Results

_DETAILS = {
    "Prices for the same work": appendix_grids.prices,
    "When quotes, credits and notice expire": appendix_grids.expiries,
    "Capacity, flexibility and exclusions": appendix_grids.terms,
}


class FiscalYearsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.span = Picker("What to show", 40), Picker("Period", 10)
        self.table = FigureTable("Fiscal years")
        signs = label(f"Not discounted. {SIGNS}", "muted")
        note = (
            "Contracts count as opex. Whether a commitment is a lease is for your accountants, "
            "and is not modelled."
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


class ContractsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.deals = FigureTable("Contracts and purchases", most_rows=6)
        self.deals.figures.longest_label, self.deals.widest_column = 24, 200
        self.no_deals = label("No option has a contract or a purchase.", "muted")
        self.view, self.details = Picker("What to show", 40), FigureTable("Quotes")
        layout = column(self.deals, self.no_deals, row(label("Quotes"), self.view, None))
        layout.addWidget(self.details, 1)
        self.setLayout(layout)

    def draw(self, results: Results) -> None:
        appendix, results = with_appendix(results)
        self.deals.show_grid(appendix_grids.deals(results, appendix))
        self.deals.setVisible(bool(appendix.deals))
        self.no_deals.setVisible(not appendix.deals)
        entries: list[Entry] = [(title, title, None) for title in _DETAILS]
        grid_of = _DETAILS[self.view.offer(entries) or ""]
        self._wrap_details(grid_of is appendix_grids.terms)
        self.details.show_grid(grid_of(results, appendix))

    def _wrap_details(self, wrap: bool) -> None:
        table, modes = self.details, QHeaderView.ResizeMode
        down = table.verticalHeader()
        table.setWordWrap(wrap)
        table.horizontalHeader().setSectionResizeMode(modes.Stretch if wrap else modes.Fixed)
        down.setMinimumSectionSize(down.defaultSectionSize())
        down.setSectionResizeMode(modes.ResizeToContents if wrap else modes.Fixed)
        if not wrap:
            for at in range(down.count()):
                down.resizeSection(at, down.defaultSectionSize())
