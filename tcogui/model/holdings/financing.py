"""A loan, or a lease of hardware: level payments that repay the price with interest."""

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    annuity,
    both,
    equal,
    greatest,
    least,
    sum_product,
    when,
)
from tcogui.formula.nodes import as_expr
from tcogui.formula.program import compute
from tcogui.model.holdings.holding import Instalment
from tcogui.model.shared import Shared
from tcogui.model.sheet import DATE, SHARE, Inputs, Sheet

_HALVINGS = 60


def level_payment(months: Expr, rate: Expr, down: Expr, buyout: Expr, *, in_advance: bool) -> Expr:
    """As a share of the price, at a rate a month."""
    early = 1 + rate if in_advance else ONE
    return (1 - down - buyout / (1 + rate) ** months) / (annuity(rate, months) * early)


def rental_for(rate: float, months: int, down: float, buyout: float, in_advance: bool) -> float:
    """The monthly payment at a rate a year, as a share of the price."""
    given = map(as_expr, (months, rate / 12, down, buyout))
    return float(compute(level_payment(*given, in_advance=in_advance), lambda _: None))


def rate_for(
    rental_share: float, months: int, down: float, buyout: float, in_advance: bool
) -> float | None:
    """The rate a year that a monthly payment implies. None if it is not from 0% to 100%."""
    low, high, terms = 0.0, 1.0, (months, down, buyout, in_advance)
    if abs(rental_for(low, *terms) - rental_share) < 1e-12:
        return low
    if not rental_for(low, *terms) < rental_share <= rental_for(high, *terms):
        return None
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if rental_for(middle, *terms) < rental_share else (low, middle)
    return high


class Loan:
    def __init__(
        self,
        shared: Shared,
        sheet: Sheet,
        given: Inputs,
        name: str,
        price: Expr,
        first: Expr,
        last: Expr,
    ) -> None:
        """For hardware at a whole price, which serves from `first` to `last`."""
        self._name, self._first, self._sheet = name, first, sheet
        self.months, horizon = given["months"], shared.horizon
        self._in_advance = bool(given.choice("in_advance"))
        self._ahead = ahead = ONE if self._in_advance else ZERO
        self._rate = rate = sheet.line(f"{name}: interest a month", SHARE, given["rate"] / 12)
        share = level_payment(
            self.months, rate, given["down"], given["buyout"], in_advance=self._in_advance
        )
        self.payment = sheet.kept().money(
            f"{name}: monthly payment",
            price * share,
            "With the buyout, and discounted at the interest rate, the payments are worth what is borrowed.",
        )
        self._buyout = sheet.money(f"{name}: buyout", price * given["buyout"])
        self.down = sheet.money(f"{name}: down payment", price * given["down"])
        self._borrowed = price - self.down
        self._due = sheet.line(f"{name}: last month of the term", DATE, first + self.months - 1)
        self._end = end = sheet.line(
            f"{name}: repaid in", DATE, least(self._due, last), "A sale repays the balance."
        )
        self._last_sum = sheet.money(
            f"{name}: buyout, or balance repaid on a sale",
            self._worth(self._due - end, ZERO, (1 + rate) if self._in_advance else ONE),
        )
        counts = first <= horizon
        self.debt = sheet.line(
            f"{name}: balance", sheet.balance_unit("owed"), when(counts, self._balance(MONTH))
        )
        before = sheet.line(
            f"{name}: balance a month before",
            sheet.balance_unit("owed"),
            when(both(counts, MONTH >= 1), self._balance(MONTH - 1)),
        )
        self.interest = sheet.money(f"{name}: interest", rate * before)
        running = self.payment * ahead * when(end >= 1, 1)
        self.timing = sheet.money(
            f"{name}: repaid, less borrowed",
            when(both(equal(MONTH, 0), first < 1), running, before - self.debt),
            "What was borrowed and paid before month 1 is sunk.",
        )
        self.at_horizon = sheet.money(
            f"{name}: still borrowed at the horizon", when(equal(MONTH, horizon), self.debt)
        )
        self.owed_after_horizon = sheet.money(
            f"{name}: owed after the horizon",
            when(both(counts, end > horizon), self._paid_for(end - horizon - ahead)),
        )
        self.paid_in_all = self.down + self._paid_for(end - first + 1)
        self.still_to_pay = when(end >= 1, self._paid_for(end - greatest(1, first) + 1))
        flows = sheet.money(
            f"{name}: what borrowing adds to its cost",
            self.timing + self.interest * (1 - shared.finance["tax_rate"]) + self.at_horizon,
        )
        self.gain = -sum_product(flows, shared.discount)

    def _paid_for(self, months: Expr) -> Expr:
        return self.payment * months + self._last_sum

    def _worth(self, months_left: Expr, paid_ahead: Expr, early: Expr = ONE) -> Expr:
        payments = self.payment * annuity(self._rate, months_left - paid_ahead) * early
        return payments + self._buyout / (1 + self._rate) ** months_left

    def _balance(self, column: Expr) -> Expr:
        owing = both(column >= self._first - 1, column < self._end)
        return when(owing, self._worth(self._due - column, self._ahead))

    def instalments(self, months: int) -> list[Instalment]:
        sheet, owed = self._sheet.apart(), self._sheet.balance_unit("owed")
        rows: list[Instalment] = []
        for count in range(months + 1):
            month, name = self._first + (count - 1), f"{self._name}, month {count}"
            debt = sheet.line(f"{name}: balance", owed, self._balance(month))
            before = rows[-1].debt if rows else self._borrowed + self.down
            interest = sheet.money(f"{name}: interest", self._rate * before if rows else ZERO)
            rows.append(Instalment(month, before + interest - debt, interest, debt))
        return rows
