"""The Quotes sheet: prices for the same work, what each deal commits to, and what expires."""

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.live import Live, choose, equals, joined
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.model.holdings.purchase import OWNING
from tcogui.model.quotes import ITS_OWN_HOUR, same_work, todays_chip
from tcogui.report.tables.quotes import deal_columns, deals, expiries, prices, terms

QUOTES = "Quotes"
_DEALS = (
    *("name", "offer", "forecast", "chips", "value", "up_front", "due", "monthly", "buyout"),
    *("first", "last", "owed_after_horizon"),
)


def write_quotes(book: Book) -> None:
    wide, shown = book.figure_width, deal_columns(book.results, *_DEALS)
    out = Tables(
        book.pages[QUOTES],
        "Quotes compared",
        f"In {book.model.currency}, after negotiated discounts. Listed prices are the first "
        "month's. Amounts and months follow Inputs; days and descriptions are as of the export. "
        "A contract or purchase that then had the price and term of another row has no row of its own.",
        [20, 20, 16, 12, 8, wide, wide, 10, wide, *[wide] * ("buyout" in shown), 10, 10, wide],
        padding=2,
    )
    _write_unit_prices(book, out)
    results = book.results
    held = deals(results, results.options).pick(*shown)
    for title, table, spans in (
        ("Contracts and purchases: value and payment dates", held, ()),
        ("What expires", expiries(results), (1, 5, 3, 3)),
        ("Capacity, flexibility and exclusions", terms(results), (1, 2, 5, 4)),
    ):
        if table.rows:
            out.section(title)
            out.table(table, *spans)
    out.break_pages()


def _write_unit_prices(book: Book, out: Tables) -> None:
    price = styles.price(book.model.currency)
    for workload in book.appendix.unit_prices:
        demand = book.model.shared.demands[workload]
        out.section(f"{demand.name}: prices for the same work")
        work: Live | str = same_work(book.scenario, demand)
        if not demand.in_tokens and (chip := todays_chip(book.scenario, demand)):
            # It must stay true if the speed is changed in the workbook.
            is_the_measure = equals(out.page.live(demand.inputs[f"speed.{chip}"]), 1)
            work = choose(is_the_measure, "what one of today's chips does in an hour", ITS_OWN_HOUR)
        lead = "The same work is "
        out.paragraph(
            joined(lead, work, ".") if isinstance(work, Live) else f"{lead}{work}.", styles.MUTED
        )
        table = prices(book.results, book.appendix, workload)
        out.table(
            table.pick("offer", "terms_in_full", "hourly", "speed", "for_work"), 0, 1, 4, 2, 2, 3
        )
        for option in book.results.options:
            cost = Cell(out.page.live(option.unit_costs[workload].chips_only), price | styles.BOLD)
            out.line(
                option.name, "This option's chips over all months, with idle time", "", "", cost
            )
    if any(deal.holding.owned for deal in book.appendix.deals):
        out.paragraph(OWNING, styles.MUTED)
