"""A reply's offers and deals, each led back to the option that it was asked for."""

from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from tcogui.analysis.decision.sellers import party_to
from tcogui.catalog.spellings import catalog_id
from tcogui.common.errors import InputError
from tcogui.importers.findings import Doubt, printable
from tcogui.importers.preview import Preview
from tcogui.importers.prices import cells
from tcogui.importers.prices.currencies import currency_in
from tcogui.importers.prices.deals.deal import Deal
from tcogui.importers.prices.deals.suppliers import same_supplier
from tcogui.importers.prices.findings import ON_DEMAND, TOKENS, Price, PriceFile, Product
from tcogui.importers.prices.offers import FoundOffer
from tcogui.importers.prices.outcome import preview_with
from tcogui.importers.prices.replies.sheet import FilledCase, fields, read_form
from tcogui.importers.prices.replies.terms import deal_of
from tcogui.importers.prices.replies.values import Values, values_of
from tcogui.importers.tables.numbers import decimal_mark
from tcogui.importers.tables.table import DOCUMENT, Table
from tcogui.report.request import form
from tcogui.report.request.cases import Item, items_in
from tcogui.report.request.form import Entry, Kind
from tcogui.report.terms import TERMS
from tcogui.scenario.editing import as_id
from tcogui.scenario.keys import chip_name, value_at

FORMAT = "Reply to a request for quotation"
_OF_THE_OFFER = (*TERMS, "expires", "input_token_price", "cached_token_price")
_FIGURES = (Entry.MONEY, Entry.SHARE)


def read_reply(found: PriceFile, tables: list[Table]) -> Preview:
    if any(table.name == DOCUMENT for table in tables):
        # A blank cell leaves no trace on a page, so a figure could pass for another case's.
        raise InputError("It is a printed reply to a request. Ask the supplier for the Excel file.")
    found.format, found.layout, found.basis = FORMAT, "reply", "quoted"
    head, cases = read_form(found, tables)
    figures = [t for c in cases for key, t in c.cells.items() if fields()[key].entry in _FIGURES]
    if not figures:
        raise InputError("It is a request for quotation with no price filled in. Ask the supplier.")
    found.mark = decimal_mark(figures)
    reply = _Reply(found, head)
    for case in cases:
        with case.entry.trying():
            reply.take(case)
        if case.entry.doubts:
            case.entry.fees = []
    preview = preview_with(found, reply.offers(), reply.orders())
    if reply.has_strays:
        return preview
    # The request has settled these.
    asked = [q for q in preview.questions if q.answer is None or q.id in found.request.answers]
    return replace(preview, questions=asked)


def _of_both(key: str, first: Any, second: Any) -> Any:
    """Where two cases share a row of the pricing table."""
    if key in TERMS and second not in first:
        return printable(f"{first}; {second}")
    return min(first, second) if key == "expires" else first


class _Reply:
    def __init__(self, found: PriceFile, head: dict[str, str]) -> None:
        self._found, self._scenario = found, found.request.scenario
        self._supplier = printable(head.get(form.SUPPLIER, ""))[:120]
        region = printable(head.get(form.REGION, ""))[:120]
        self._region = "" if region == form.NOT_GIVEN else region
        self._items = items_in(self._scenario) if self._scenario else {}
        self._offers: dict[tuple[Product, str | None], FoundOffer] = {}
        self._deals: list[tuple[Deal, Item | None]] = []
        # Whether a case has no place waiting for it.
        self.has_strays = False

    def take(self, case: FilledCase) -> None:
        """All of it, or nothing: a deal without one of its terms would have the wrong cost."""
        entry, values = case.entry, values_of(self._found, case)
        if entry.doubts:
            return
        item = self._item(values)
        product = self._product(values, item)
        deal = deal_of(values, product, entry)
        prices = [deal.price] if deal else []
        prices += [
            Price(product, plan, values[plan.id], expires=values.get("expires"))
            for plan in (ON_DEMAND, TOKENS)
            if plan.id in values
        ]
        if remarks := values.get("remarks"):
            said = self._found.entry(f"{entry.place}, {fields()['remarks'].label}", remarks)
            said.doubt("It is not priced. Check whether it changes the cost.")
        if not prices:
            entry.skipped = "It has no price."
            return
        entry.prices = prices
        row = item.offer if item else None
        offer = self._offers.setdefault((product, row), FoundOffer(product, row=row))
        for key in values.keys() & set(_OF_THE_OFFER):
            offer.terms[key] = _of_both(key, offer.terms.get(key, values[key]), values[key])
        if self._scenario and row and not self._scenario.offers[row].provider.strip():
            # Its name stood in, but a spend commitment counts the bills of a supplier.
            offer.terms |= {"provider": self._supplier} if deal and deal.promises else {}
        for price in prices:
            first, _ = offer.prices.setdefault(price.plan.id, (price, entry))
            if first.amount != price.amount and price.plan in (ON_DEMAND, TOKENS):
                self._found.warn(f"Its cases differ in “{price.plan.name}”. The first is used.")
        self._warn_of_a_discount(row)
        if item is None and self._scenario:
            self.has_strays = True
            self._found.warn(
                f"{entry.place} fits no option as it was asked for. Check which one it goes to."
            )
        if deal:
            deal.offer = list(self._offers).index((product, row))
            self._deals.append((deal, item))

    def _item(self, values: Values) -> Item | None:
        """None too if the supplier, the chip or the kind of deal is not the one asked for."""
        item, scenario = self._items.get(values.get("reference", "").upper()), self._scenario
        if item is None or scenario is None or item in (each for _, each in self._deals):
            return None
        party = party_to(scenario, item.deal or f"offers.{item.offer}.on_demand")
        chip = chip_name(scenario.offers[item.offer].accelerator or "")
        fits = as_id(values.get("chip", "")) == as_id(chip) and values["kind"] is item.kind(
            scenario
        )
        if not (fits and same_supplier(party, self._supplier or party)):
            return None
        self._supplier = party
        return item

    def _product(self, values: Values, item: Item | None) -> Product:
        found, chip = self._found, None
        if item and self._scenario:
            chip = self._scenario.offers[item.offer].accelerator
        elif values["kind"] is not Kind.TOKENS:
            if not (name := values.get("chip")):
                raise Doubt("Chip is blank. Enter its name.")
            chip = catalog_id(name) or cells.accelerator(found, name)
        supplier = self._supplier or found.require("provider", "Which supplier is it from?")
        if not (stated := values.get("currency")):
            raise Doubt("Currency is blank. Enter a code, such as USD or EUR.")
        currency = cells.currency(found, currency_in(stated) or stated)
        asked = self._scenario.currency_of(item.offer) if item and self._scenario else currency
        if currency != asked:
            raise Doubt(
                f"It is in {currency}, but was asked for in {asked}. Ask again, or first restate "
                f"that row of the Prices page in {currency}."
            )
        return Product(chip, supplier, currency, self._region)

    def _warn_of_a_discount(self, offer: str | None) -> None:
        if offer and self._scenario and self._scenario.discount_of(offer):
            self._found.warn(
                f"A discount is entered for {self._supplier}, and the reply's prices are after all "
                "discounts. Remove it on the Prices page, or it counts twice."
            )

    def offers(self) -> list[FoundOffer]:
        scenario, answered = self._scenario, {item for _, item in self._placed()}
        for item in self._items.values():
            # A lease that was not priced again must not follow the price to buy.
            if scenario and item not in answered and item.kind(scenario) is Kind.LEASE:
                for offer in (o for o in self._offers.values() if o.row == item.offer):
                    offer.prices.pop(value_at(scenario, item.deal or "").listed_field, None)
        return list(self._offers.values())

    def orders(self) -> list[list[Deal]]:
        """The deals of one option are signed together."""
        orders: dict[object, list[Deal]] = {}
        for deal, item in self._placed():
            deal = self._in_place_of(deal, item) if item else deal
            # Without a scenario, Case 1a and Case 1b are known to go together by their names.
            case = deal.rows[0].place.rstrip(ascii_lowercase) or deal.rows[0].place
            orders.setdefault(deal.option or ("case", case), []).append(deal)
        return list(orders.values())

    def _placed(self) -> list[tuple[Deal, Item | None]]:
        """The very same deal in another option gets the same terms."""
        placed, scenario = list(self._deals), self._scenario
        for deal, item in self._deals:
            if not (scenario and item and item.deal):
                continue
            for twin in self._items.values():
                is_free = twin.option != item.option and all(twin != each for _, each in placed)
                if is_free and twin.shape(scenario) == item.shape(scenario):
                    placed.append((deal, twin))
        return placed

    def _in_place_of(self, deal: Deal, item: Item) -> Deal:
        terms = dict(deal.terms)
        if deal.is_purchase and self._scenario and item.deal:
            # A loan, and what becomes of leased hardware, are our own affair.
            row = value_at(self._scenario, item.deal)
            if row.financing and not deal.lease:
                terms["financing"] = row.financing.to_data() | {"kind": "loan"}
            terms |= {"handed_back": True} if row.handed_back else {}
        return replace(deal, terms=terms, option=item.option, replaces=item.deal)
