"""The Quotes sheet: prices for the same work, what each deal commits to, and what expires."""

from itertools import pairwise

from tcogui.analysis.decision.deadline import notices
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book, SheetWriter
from tcogui.export.workbook.live import Live, choose, equals, joined
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.formula import Expr, Style, Unit
from tcogui.model.holdings.holding import Holding
from tcogui.model.holdings.purchase import OWNING
from tcogui.model.quotes import (
    ITS_OWN_HOUR,
    offered_by,
    same_work,
    todays_chip,
    with_supplier,
    worth_showing,
)
from tcogui.report.terms import TERMS, terms_of
from tcogui.scenario.keys import name_of
from tcogui.text import display

QUOTES = "Quotes"
_NUMBER = styles.figure(Unit(text="any"))
# A page's height in points, for each character of the sheet's width: landscape A4, with room over.
_PAGE_HEIGHT = 3.5


class _Sections(Tables):
    """Prints a section on a new page if it might not fit on the one before."""

    _padding = 1

    def __init__(
        self, page: SheetWriter, title: str, explanation: str, widths: list[float]
    ) -> None:
        super().__init__(page, title, explanation, widths)
        self._sections: list[int] = []  # their first rows

    def section(self, title: str) -> None:
        self._sections.append(self.row + 1 if self._sections else 0)
        super().section(title)

    def break_pages(self) -> None:
        breaks, used = [], 0.0
        for first, end in pairwise([*self._sections, self.row + 1]):
            height = sum(self._heights[first:end])
            if first and used + height > _PAGE_HEIGHT * sum(self._widths):
                breaks.append(first)
                used = 0
            used += height
        self.page.sheet.set_h_pagebreaks(breaks)


def write_quotes(book: Book) -> None:
    wide = book.amount_width
    out = _Sections(
        book.pages[QUOTES],
        "Quotes compared",
        f"In {book.model.currency}, after negotiated discounts. Listed prices are the first "
        "month's. Amounts and months follow Inputs; days are as of the export. A contract or "
        "purchase that then had the price and term of another row has no row of its own.",
        [30, 28, 24, 19, 9, wide, wide, 11, wide + 3, 11, 11, wide],
    )
    _write_unit_prices(out)
    _write_deals(out)
    _write_expiries(out)
    _write_terms(out)
    out.break_pages()


def _figure(out: Tables, formula: Expr | None, look: styles.Look) -> Cell:
    return Cell("" if formula is None else out.page.live(formula), look)


def _write_unit_prices(out: _Sections) -> None:
    book = out.page.book
    price = styles.price(book.model.currency)
    for workload, prices in book.appendix.unit_prices.items():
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
        headers = {"Offer or option": 1, "Terms": 4, "Price a chip-hour": 2, "Speed": 2}
        out.header(headers | {"Price for the same work": 3}, figures_from=2)
        for each in worth_showing(book.scenario, book.values, prices):
            out.line(
                offered_by(book.scenario, each),
                f"{each.terms}, fully used" if each.hourly is not None else each.terms,
                _figure(out, each.hourly, price),
                _figure(out, each.speed, _NUMBER),
                _figure(out, each.for_work, price | styles.BOLD),
            )
        for option in book.results.options:
            cost = _figure(out, option.unit_costs[workload].chips_only, price | styles.BOLD)
            out.line(
                option.name, "This option's chips over all months, with idle time", "", "", cost
            )
        if any(deal.holding.owned for deal in book.appendix.deals):
            out.paragraph(OWNING, styles.MUTED)


def _write_deals(out: Tables) -> None:
    page, book = out.page, out.page.book
    money = styles.money(book.model.currency)
    if book.appendix.deals:
        out.section("Contracts and purchases: value and payment dates")
        headers = (
            *("Option", "Contract or purchase", "Offer", "Priced", "Chips", "Total contract value"),
            *("Paid up front", "Due", "Then each month", "From", "To", "Owed after the horizon"),
        )
        out.header(dict.fromkeys(headers, 1), figures_from=4)
    for option, deal in book.appendix.deals:
        up_front, month = page.live(deal.up_front), page.live(deal.up_front_month)
        due = choose(equals(month, 0), "at signing", page.date_of(month))
        out.line(
            option.name if option else "Already signed",
            deal.name,
            with_supplier(deal.market),
            _priced(page, deal),
            _figure(out, deal.size, styles.figure(Unit(Style.WHOLE))),
            _figure(out, deal.value, money | styles.BOLD),
            Cell(up_front, money),
            Cell(choose(equals(up_front, 0), "–", due), styles.DATE),
            _figure(out, deal.monthly_payment, money),
            Cell(page.date_of(page.live(deal.first)), styles.DATE),
            Cell(page.date_of(page.live(deal.last)), styles.DATE),
            _figure(out, deal.owed_after_horizon, money),
        )


def _priced(page: SheetWriter, deal: Holding) -> Live | str:
    if deal.forecast is None:
        return "at its own price"
    return choose(equals(page.live(deal.forecast), 0), "as listed", "at a forecast price")


def _write_expiries(out: Tables) -> None:
    page, book = out.page, out.page.book
    out.section("What expires")
    out.header({"Kind": 1, "For": 5, "Amount": 3, "Last day or month": 3}, figures_from=2)
    for market in book.model.shared.markets.values():
        day = display.day_text(market.offer.expires, "not stated")
        out.line("Quote", with_supplier(market), "", Cell(day, styles.FLUSH_RIGHT))
    for credit in book.appendix.credits:
        offer = name_of(book.scenario, "offers", credit.given.choice("offer"))
        last = "never" if credit.expires is None else page.date_of(page.live(credit.expires))
        out.line(
            "Credit",
            f"{credit.option.name}: {credit.given.name}, on {offer}",
            _figure(out, credit.amount, styles.money(book.model.currency)),
            Cell(last, styles.DATE),
        )
    for notice in notices(book.results):
        what = notice.reason[0].upper() + notice.reason[1:]
        out.line("Notice", what, "", Cell(display.day(notice.day), styles.FLUSH_RIGHT))


def _write_terms(out: Tables) -> None:
    book = out.page.book
    out.section("Capacity, flexibility and exclusions")
    out.header({"Offer": 1, **dict(zip(TERMS.values(), (2, 5, 4), strict=True))})
    for market in book.model.shared.markets.values():
        out.line(with_supplier(market), *terms_of(book.scenario.offers[market.id]))
