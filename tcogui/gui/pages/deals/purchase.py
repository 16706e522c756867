"""The details of a purchase, and of the loan or lease that pays for it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from tcogui.formula import Style, Unit
from tcogui.gui.forms.fields.typed import NumberField, TextField
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.deals.details import SIZED_LATER, Chosen, Details, PlainChoice, Section
from tcogui.gui.widgets import label, say
from tcogui.guide import paying
from tcogui.model.holdings.rental import monthly_rental
from tcogui.report.terms import gain_words
from tcogui.scenario.editing import Changes, with_values
from tcogui.scenario.records.holdings import Purchase
from tcogui.text import display, typed

_PAID_BY = {None: "Cash", "loan": "Loan", "lease": "Lease"}
_AT_THE_END = {False: "Kept", True: "Handed back"}


class _RentalField(TextField):
    """It is no input: it gives the interest rate, and goes by that key."""

    def __init__(self, chosen: Chosen) -> None:
        self._chosen = chosen
        title = "Monthly rental" if chosen.row.financing.is_lease else "Monthly payment"
        super().__init__(chosen.document, f"{chosen.key}.financing.rate", title, self._setting)
        self.declaration = replace(
            self.declaration,
            help="For all the chips. Type this or the interest rate, whichever the quote has. The "
            "one that you type stays when you change the term, the down payment or the buyout.",
        )
        self.explain()

    def _unit(self) -> Unit:
        return Unit(
            Style.MONEY, currency=self.document.scenario.currency_of(self._chosen.row.offer)
        )

    def _quoted(self) -> float | None:
        chosen = self._chosen
        last_typed = chosen.typed.get(self.key)
        if (self.refused or self._why_no_rate()) and last_typed is not None:
            return last_typed
        return paying.quoted_rental(self.document.scenario, chosen.key, last_typed)

    def as_text(self) -> str:
        rental = monthly_rental(self.document.scenario, self._chosen.key)
        if self._why_no_rate():
            rental = self._chosen.typed.get(self.key)
        return "" if rental is None else display.number(rental, 2 * bool(round(rental, 2) % 1))

    def parsed(self, text: str) -> float:
        self._chosen.typed.pop(self.key, None)
        # Kept even if it is refused: the buyout that makes sense of it may come next.
        rental = self._chosen.typed[self.key] = typed.read_number(text, self._unit())
        return paying.implied_rate(self.document.scenario, self._chosen.key, rental)

    def _setting(self, rate: float | None) -> Changes:
        if rate is None:
            self._chosen.typed.pop(self.key, None)
        return {self.key: rate}

    def keeping(self, key: str, value: Any) -> Changes:
        """Set another term. A rental that was typed stays, and the rate follows."""
        # Unless its kind is stated, a lease that loses its buyout would turn into a loan.
        kind = {f"{self._chosen.key}.financing.kind": self._chosen.row.financing.called}
        changes, rental = {**kind, key: value}, self._quoted()
        if rental is None:
            return changes
        after = with_values(self.document.scenario, changes)
        self._chosen.typed[self.key], changes[self.key] = rental, None
        with suppress(ValueError):
            changes[self.key] = paying.implied_rate(after, self._chosen.key, rental)
        self._last_shown = None
        return changes

    def refresh(self) -> None:
        super().refresh()
        self.line.set_unit(str(self._unit()))

    def show_finding(self, role: str, text: str) -> None:
        """Only why a rental gives no rate. The rate's own field shows the rest."""
        why = self._why_no_rate()
        super().show_finding("error" if why else "", why)

    def _why_no_rate(self) -> str:
        rental = self._chosen.typed.get(self.key)
        try:
            if self.value is None and rental is not None:
                paying.implied_rate(self.document.scenario, self._chosen.key, rental)
        except ValueError as error:
            return str(error)
        return ""


class _RateField(NumberField):
    def as_text(self) -> str:
        if paying.is_worked_out(self.value):
            return f"{display.number(self.value * 100, 4, trim=True)}%"
        return super().as_text()


def _left_out(purchase: Purchase) -> tuple[str, ...]:
    return ("life_months", "resale") if purchase.handed_back and purchase.life_months else ()


def _main(block: Block, chosen: Chosen) -> None:
    key = chosen.key
    block.fields(key, "offer", "chips", "price", "in_service")
    if not _left_out(chosen.row):
        block.fields(key, "life_months", "resale")

    def kind() -> str | None:
        purchase: Purchase = chosen.row
        return purchase.financing.called if purchase.financing else None

    def paying_by(way: str | None) -> Changes:
        chosen.typed.pop(f"{key}.financing.rate", None)
        return paying.paying_by(chosen.document.scenario, key, way)

    paid_by = PlainChoice(chosen, "financing.kind", "Paid by", _PAID_BY, kind, paying_by)
    if chosen.row.financing:
        block.new_row()
    block.add(block.form.register(paid_by), 1)
    if chosen.row.financing:
        _terms(block, chosen)
    elif chosen.row.handed_back:
        _at_the_end(block, chosen)
    block.fields(key, "kw_per_chip", "power_price", "colo_price", "pue", "idle_draw", "maintenance")


def _terms(block: Block, chosen: Chosen) -> None:
    key, rental = f"{chosen.key}.financing", _RentalField(chosen)

    def term(name: str) -> None:
        block.field(f"{key}.{name}", setter=partial(rental.keeping, f"{key}.{name}"))

    def at_rate(rate: float | None) -> Changes:
        chosen.typed.pop(rental.key, None)
        return {rental.key: rate}

    # Registered first, so that it is the field that its key leads to.
    rate = block.form.register(_RateField(chosen.document, rental.key, setter=at_rate))
    block.add(block.form.register(rental), 1)
    block.add(rate, 1)
    for name in ("months", "down", "buyout", "in_advance"):
        term(name)
    if chosen.row.financing.is_lease or chosen.row.handed_back:
        _at_the_end(block, chosen)
    gain = label(role="muted", wrap=True)
    block.add(gain)
    chosen.updates.append(lambda: say(gain, gain_words(chosen.document.results, chosen.key)))


def _at_the_end(block: Block, chosen: Chosen) -> None:
    def setter(back: bool) -> Changes:
        return paying.handing_back(chosen.document.scenario, chosen.key, back)

    field = PlainChoice(
        chosen, "handed_back", "At the end", _AT_THE_END, lambda: chosen.row.handed_back, setter
    )
    block.add(block.form.register(field), 1)


PURCHASE = Details(
    _main,
    (
        Section("Seller", ("seller",)),
        Section("Tax deducted at once", ("tax_upfront",)),
        SIZED_LATER,
    ),
    left_out=lambda row: ("handed_back", *_left_out(row)),
)
