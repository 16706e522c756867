"""Spend commitments: what counts towards each period, and the shortfall."""

from dataclasses import dataclass

from tcogui.formula import (
    MONTH,
    ZERO,
    Expr,
    both,
    equal,
    greatest,
    sum_between,
    sum_of,
    when,
)
from tcogui.model.bills import Supply
from tcogui.model.holdings.holding import Holding
from tcogui.model.shared import Shared
from tcogui.model.sheet import DATE, Inputs, Ledger, Sheet, grow
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.roles import is_settled


@dataclass(frozen=True)
class PromisedPeriod:
    first: Expr
    last: Expr
    amount: Expr
    counted: Expr
    balance: Expr  # not spent
    gap: Expr  # as much of that as is payable


class Promise:
    """One spend commitment, in one option. Money is in the reporting currency."""

    def __init__(self, shared: Shared, sheet: Sheet, given: Inputs) -> None:
        self.given, self.key, self.name = given, given.key, given.name
        self.supplier = supplier_key(given.choice("provider"))
        self.first = given["start"]
        self.in_place = is_settled(self.first.key)
        self.periods: list[PromisedPeriod] = []
        self._shared, self._sheet = shared, sheet.workings(f"Spend commitment: {self.name}")
        self._fx = shared.exchange_rate(given.choice("currency"))
        self._counts = self.first <= shared.horizon

    @property
    def at_stake(self) -> Expr:
        """What would be payable if nothing were spent."""
        amounts = (period.amount for period in self.periods)
        total = self._sheet.sum(f"{self.name}: promised", self._sheet.money_unit(), amounts)
        return when(self._counts, self.given["payable"] * total)

    def count(self, bills: Expr, moved: list[Expr], earlier: list[PromisedPeriod]) -> None:
        """`earlier` are the periods of the supplier's other commitments, whose gaps count here."""
        shared, sheet, given, name = self._shared, self._sheet, self.given, self.name
        money, horizon = sheet.money_unit(), shared.horizon
        other = given["other_spend"] * self._fx * grow(given["other_growth"], MONTH - 1)
        spend = sheet.money(
            f"{name}: spend that counts",
            bills + when(MONTH >= 1, other),
            "The supplier's bills, prepaid or not, less the credits that paid them, and other spend.",
        )
        later = sheet.money(
            f"{name}: each month after the horizon",
            shared.recent_mean(sheet, f"{name}: spend", spend, money, moved),
        )
        first: Expr = self.first
        for number, period in enumerate(given.rows("periods"), start=1):
            called = f"{name}, period {number}"
            last = sheet.line(f"{called}: last month", DATE, first + period["months"] - 1)
            paid_up = sheet.sum(
                f"{called}: shortfalls that count towards it",
                money,
                (when(both(p.last >= first, p.last <= last), p.gap) for p in earlier),
            )
            counted = sheet.money(
                f"{called}: spent",
                when(both(first <= 1, last >= 1), given["spent"] * self._fx)
                + sum_between(spend, shared.month, first, last)
                + later * greatest(0, last - greatest(horizon, first - 1))
                + paid_up,
            )
            amount = period["amount"] * self._fx
            balance = greatest(0, amount - counted)
            gap = sheet.money(
                f"{called}: shortfall",
                when(both(self._counts, last >= 1), given["payable"] * balance),
                "A period that ended before month 1 is over.",
            )
            self.periods.append(PromisedPeriod(first, last, amount, counted, balance, gap))
            first = last + 1

    def post(self, ledger: Ledger) -> None:
        sheet, horizon, money = self._sheet, self._shared.horizon, self._sheet.money_unit()
        due = (when(equal(MONTH, period.last), period.gap) for period in self.periods)
        ledger.post("shortfall", sheet.sum(f"{self.name}: shortfall paid", money, due))
        rate = self._shared.finance["discount_rate"]
        later = sheet.sum(
            f"{self.name}: shortfalls after the horizon, discounted to it",
            money,
            (when(p.last > horizon, p.gap / grow(rate, p.last - horizon)) for p in self.periods),
        )
        ledger.post("overhang", when(equal(MONTH, horizon), later))


def post_promises(
    shared: Shared,
    option: Inputs,
    sheet: Sheet,
    ledger: Ledger,
    supplies: list[Supply],
    credited: dict[str, Expr],
) -> list[Promise]:
    """`credited` is what credits pay of each offer's bill."""
    moved = [p.settled for s in supplies for p in s.placements if p.settled is not None]
    promises: list[Promise] = []
    for given in (*shared.inputs.rows("spend_commitments"), *option.rows("spend_commitments")):
        promise = Promise(shared, sheet, given)
        theirs = (s for s in supplies if supplier_key(s.market.offer.provider) == promise.supplier)
        promise.count(
            sum_of(supply.bill - credited.get(supply.market.id, ZERO) for supply in theirs),
            moved,
            [
                period
                for each in promises
                if each.supplier == promise.supplier
                for period in each.periods
            ],
        )
        promise.post(ledger)
        promises.append(promise)
    return promises


def promised_beyond(sheet: Sheet, promises: list[Promise], deals: list[Holding]) -> list[Expr]:
    """For each supplier: what an option's own spend commitments bind it to beyond its new contracts."""
    by_supplier: dict[str, list[Promise]] = {}
    for promise in (each for each in promises if not each.in_place):
        by_supplier.setdefault(promise.supplier, []).append(promise)
    return [
        sheet.money(
            f"{own[0].name}: promised beyond new contracts",
            greatest(
                0,
                greatest(*(promise.at_stake for promise in own))
                - sum_of(
                    deal.committed
                    for deal in deals
                    if not deal.owned and supplier_key(deal.market.offer.provider) == supplier
                ),
            ),
            "A contract's bills count towards the promise, so they are not counted twice.",
        )
        for supplier, own in by_supplier.items()
    ]
