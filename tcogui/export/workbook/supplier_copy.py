"""A workbook for one supplier: its own volumes and terms, as plain values.

Anything that a user typed may mention a rival, so the only such text here is the supplier's name.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from tcogui.analysis.decision.gates import standard_gates
from tcogui.analysis.decision.questions import (
    ASKED_OF_SELLERS,
    is_the_suppliers,
    questions,
)
from tcogui.catalog.accelerators import accelerators
from tcogui.export.workbook import styles
from tcogui.export.workbook.book import Book
from tcogui.export.workbook.tables import Cell, Tables
from tcogui.formula import Expr, Style, Unit
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.quotes import deals_of
from tcogui.model.results import Results
from tcogui.model.spend import Promise
from tcogui.report.suppliers import Business, Volume, suppliers
from tcogui.report.terms import debt_kind, phase_words, promise_words, repayment_words
from tcogui.scenario.keys import chip_name, input_at, offer_of, split_key, value_at
from tcogui.scenario.records.holdings import PLANS
from tcogui.scenario.records.offer import HOURLY_PRICES, TOKEN_PRICES, supplier_key
from tcogui.scenario.roles import option_of, stated_terms
from tcogui.text import display

_PRICES = (*HOURLY_PRICES, "purchase", *TOKEN_PRICES)
_WHOLE = styles.figure(Unit(Style.WHOLE))
_VOLUMES = (
    "Chips delivered",
    "Chips committed or owned",
    "Chip-hours on demand or spot",
    "Million tokens",
)
_WITHHELD = "to be quoted"


def supplier_copy_bytes(results: Results, supplier: str) -> bytes:
    business, book = Business(results, supplier), Book(results)
    _Copy(book, business).write()
    return book.finished()


class _Copy:
    def __init__(self, book: Book, business: Business) -> None:
        self._book, self._business, self._scenario = book, business, book.scenario
        self._supplier, self._is_theirs = business.key, business.is_theirs
        self._own, self._sold = business.own, business.sold
        self._labels = {o: self._label(o, at) for at, o in enumerate(business.offers, start=1)}

    def _label(self, offer: str, number: int) -> str:
        chip = self._scenario.offers[offer].accelerator
        if chip is None:
            return f"Offer {number}: pay per token"
        return f"Offer {number}: {chip_name(chip)}" if chip in accelerators() else f"Offer {number}"

    def write(self) -> None:
        book = self._book
        name = self._business.name
        if self._own:
            name = self._scenario.offers[next(iter(self._labels))].provider.strip()
        rivals = set(map(supplier_key, suppliers(book.results))) - {self._supplier}
        about = f"Prepared on {display.day(book.exported_on)}. A forecast, not an order."
        title = (
            f"Terms for {name}"
            if name and not any(r in name.casefold() for r in rivals)
            else "Terms"
        )
        terms = Tables(book.add_page("Terms", "Terms"), title, about, [28, 34, 56])
        cases: list[Any] = []
        for option in book.results.options:
            deals, months = list(self._deals(option)), list(self._volumes(option))
            if (deals or months) and (deals, months) not in cases:
                cases.append((deals, months))
        used = sorted({at for _, rows in cases for row in rows for at, n in enumerate(row[2]) if n})
        widths = [14, 28, *[18] * max(3, len(used))]
        volumes = Tables(book.add_page("Volumes", "Volumes"), "Volumes", about, widths)
        for out in (terms, volumes):
            out.page.sheet.set_portrait()
        self._write_table(terms, "Prices", list(dict.fromkeys(self._prices())))
        signed = (held for option, held in deals_of(book.model) if option is None)
        self._write_table(
            terms,
            "Already signed",
            [
                *self._holdings(signed),
                *self._promises(p for p in book.model.baseline.promises if p.in_place),
            ],
        )
        headers = ("Month", "Offer", *(_VOLUMES[at] for at in used))
        volumes.header(dict.fromkeys(headers, 1), figures_from=2)
        volumes.page.sheet.repeat_rows(volumes.row)
        for number, (deals, months) in enumerate(cases, start=1):
            self._write_table(terms, f"Case {number}", deals)
            volumes.section(f"Case {number}")
            for month, offer, amounts in months:
                volumes.line(month, offer, *(Cell(amounts[at] or "", _WHOLE) for at in used))
        if asked := dict.fromkeys(self._questions()):
            terms.section("Questions")
        for number, question in enumerate(asked, start=1):
            terms.paragraph(f"{number}. {question}")

    def _write_table(self, out: Tables, title: str, rows: list[tuple[str, str, str]]) -> None:
        if rows:
            out.section(title)
        for row in rows:
            out.line(*row)

    def _price(self, key: str) -> str:
        """Our own guess is withheld: a supplier should not be led by it."""
        source = self._scenario.sources.get(key)
        if source and (not source.confirmed or source.basis in ("estimated", "assumed")):
            return _WITHHELD
        return display.input_text(self._scenario, key)

    def _prices(self) -> Iterator[tuple[str, str, str]]:
        scenario = self._scenario
        for offer_id, label in self._labels.items():
            offer, key = scenario.offers[offer_id], f"offers.{offer_id}"
            for field in _PRICES:
                price = f"{key}.{field}"
                stated = getattr(offer, field) is not None
                if stated and is_the_suppliers(scenario, price) and self._is_theirs(price):
                    yield label, input_at(price).label, self._price(price)
            if offer_id not in self._own:
                continue
            for rate_id, rate in offer.rates.items():
                if rate.price is not None and offer_id not in self._sold:
                    term = f"Price for {rate.months} months" if rate.months else "Another plan"
                    yield label, term, self._price(f"{key}.rates.{rate_id}.price")
            if discount := scenario.discount_of(offer_id):
                yield label, "Discount", self._price(f"discounts.{discount}.share")
            if offer.expires:
                yield label, "Quote expires", display.day_text(offer.expires)

    def _holdings(self, holdings: Iterable[Holding]) -> Iterator[tuple[str, str, str]]:
        number, month = self._book.results.number, self._book.model.calendar.label
        for held in (each for each in holdings if self._is_theirs(each.key)):
            chips, first = display.number(number(held.size)), month(round(number(held.first)))
            price = self._price(held.price_key)
            if held.owned:
                listed = "the purchase price" if held.forecast is not None else price
                words = [f"{chips} chips, in service in {first}", f"Price: {listed}"]
                words += self._repayment(held)
            else:
                row = value_at(self._scenario, held.key)
                words = [
                    f"{chips} chips for {row.months} months from {first}",
                    f"Rate: {PLANS.get(row.plan, 'A listed plan') if row.plan else price}",
                    f"Prepaid: {display.percent(row.prepaid, 2)}",
                ]
            words += phase_words(self._book.results, held, partial(self._phase_price, held))
            terms = stated_terms(self._scenario, held.key)
            words += (f"{input_at(key).label}: {self._price(key)}" for key in terms)
            kind = "Purchase" if held.owned else "Commitment"
            kind = "Lease" if debt_kind(self._scenario, held) == "lease" else kind
            yield self._labels[held.market.id], kind, "\n".join(words)

    def _repayment(self, held: Holding) -> Iterator[str]:
        """Of a lease alone: a loan, like a contract's treatment in the books, is our own affair."""
        if debt_kind(self._scenario, held) != "lease":
            return
        results, terms = self._book.results, f"{held.key}.financing"
        keys = (held.price_key, *(f"{terms}.{field}" for field in ("rate", "down", "buyout")))
        withheld = _WITHHELD in map(self._price, keys)

        def money(amount: Expr) -> str:
            own = results.number(amount / held.market.fx)
            currency = self._scenario.currency_of(held.market.id)
            return f"a sum {_WITHHELD}" if withheld else display.money(own, currency)

        yield f"Lease for {repayment_words(results, held, money)}"

    def _phase_price(self, held: Holding, price: Expr) -> str:
        results, market = self._book.results, held.market
        if self._price(held.price_key) == _WITHHELD or held.forecast is not None:
            return f"{display.percent(results.number(price / held.agreed_price), 2)} of the rate"
        own = results.number(price / market.fx)
        return display.price(own, self._scenario.currency_of(market.id))

    def _promises(self, promises: Iterable[Promise]) -> Iterator[tuple[str, str, str]]:
        for promise in (each for each in promises if each.supplier == self._supplier):
            yield (
                "All offers",
                "Spend commitment",
                promise_words(self._scenario, promise.key, self._price),
            )

    def _deals(self, option: OptionLines) -> Iterator[tuple[str, str, str]]:
        month = self._book.model.calendar.label
        yield from self._holdings(option.deals)
        yield from self._promises(each for each in option.promises if not each.in_place)
        for key, row in self._scenario.rows("credits").items():
            if option_of(key) != option.id or row.offer not in self._own:
                continue
            label = self._labels[row.offer]
            until = "" if row.expires is None else f", until the end of {month(row.expires)}"
            since = f", from {month(row.first_month)}" if row.first_month > 1 else ""
            most = (
                ""
                if row.share_of_bill == 1
                else f", for at most {display.percent(row.share_of_bill, 2)} of each bill"
            )
            yield label, "Credit", self._price(f"{key}.amount") + since + until + most

    def _volumes(self, option: OptionLines) -> Iterator[tuple[str, str, Volume]]:
        for offer, label in self._labels.items():
            for month, volume in self._business.volumes(option, offer):
                yield self._book.model.calendar.label(month), label, volume

    def _questions(self) -> Iterator[str]:
        """Worded afresh from their keys, since their own wording has the user's names in it."""
        for whom, asked in questions(self._book.results).items():
            for question in asked if supplier_key(whom) == self._supplier else ():
                key, parts = question.key, split_key(question.key)
                if parts[0] == "options" and parts[2] == "gates":
                    gate = standard_gates().get(parts[3])
                    if gate and gate.asked_of == "supplier":
                        text = gate.question.format(offer="your offer", platform="your platform")
                        seller = self._sold == set(self._labels)
                        yield ASKED_OF_SELLERS.get(parts[3], text) if seller else text
                    continue
                offer = offer_of(self._scenario, key)
                if offer in self._labels and is_the_suppliers(self._scenario, key):
                    yield f"{self._labels[offer]}: what do you quote for “{input_at(key).label}”?"
