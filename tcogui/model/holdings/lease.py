"""A contract that the books treat as a lease. It changes no cash, tax or NPV."""

from collections.abc import Callable
from dataclasses import dataclass

from tcogui.formula import MONTH, ZERO, Expr, both, equal, greatest, running_sum, when
from tcogui.model.holdings.holding import Entries, Instalment, Payment
from tcogui.model.sheet import SHARE, Inputs, Sheet, during


@dataclass(frozen=True)
class Signed:
    """What the books need to know of the contract."""

    name: str
    first: Expr
    last: Expr  # in which it serves
    months: Expr
    value: Expr
    up_front: Expr
    exits: Expr  # ZERO if it cannot end early
    refund: Expr
    # What is still to pay after a month, discounted to it at a rate a month.
    worth_after: Callable[[Sheet, str, Expr, Expr], Expr]
    # What is left of the prepayment while these bills are still to come.
    uncredited: Callable[[Expr], Expr]


class Lease:
    def __init__(self, sheet: Sheet, given: Inputs, signed: Signed) -> None:
        self._sheet, self._signed, name = sheet, signed, signed.name
        self.share, self._operating = given["share"], given.choice("kind") == "operating"
        self._rate = sheet.line(f"{name}: borrowing rate a month", SHARE, given["rate"] / 12)
        self._opening_debt = self._debt_after("as it begins", signed.first - 1)
        self._opening_asset = sheet.money(
            f"{name}: right-of-use asset as it begins",
            self._opening_debt + self.share * signed.up_front,
        )
        whole = self.share * signed.value if self._operating else self._opening_asset
        what = "lease cost" if self._operating else "depreciation"
        self._charge = sheet.money(f"{name}: a month's {what}", whole / signed.months)

    def _debt_after(self, when_that_is: str, month: Expr) -> Expr:
        return self._sheet.money(
            f"{self._signed.name}: lease liability {when_that_is}",
            self.share * self._signed.worth_after(self._sheet, when_that_is, month, self._rate),
            "The lease's share of the payments still to come, discounted at the borrowing rate.",
        )

    def _asset(self, month: Expr, debt: Expr, later_bills: Expr) -> Expr:
        signed = self._signed
        charged = self._charge * (month - signed.first + 1)
        if not self._operating:
            return self._opening_asset - charged
        # It falls by the cost less the interest, so it exceeds the debt by what is paid and not charged.
        paid = signed.value - later_bills + signed.uncredited(later_bills)
        return debt + self.share * paid - charged

    def entries(self, bill: Expr, credited: Expr, later_bills: Expr) -> Entries:
        sheet, signed, name, rate = self._sheet, self._signed, self._signed.name, self._rate
        balance, since = sheet.balance_unit(""), greatest(0, signed.first - 1)
        opening = self._debt_after("before its first month in view", since)
        payment = sheet.money(f"{name}: lease payment", self.share * (bill - credited))
        growth = (1 + rate) ** (MONTH - since)
        discounted = sheet.money(f"{name}: the same, discounted", payment / growth)
        serves = during(signed.first, signed.last)
        begun = both(MONTH >= signed.first, MONTH <= signed.last)
        debt = sheet.line(
            f"{name}: lease liability, before any exit",
            balance,
            when(begun, (opening - running_sum(discounted)) * growth),
        )
        asset = sheet.line(
            f"{name}: right-of-use asset, before any exit",
            balance,
            when(begun, self._asset(MONTH, debt, later_bills)),
        )
        charge = sheet.money(f"{name}: charge for the lease", when(serves, self._charge))
        interest = when(serves, rate * (debt + payment) / (1 + rate))
        released = ZERO
        if signed.exits is not ZERO:
            released = when(
                both(serves, equal(MONTH, signed.last)), asset - debt - self.share * signed.refund
            )
        return Entries(
            assets=when(MONTH < signed.last, asset),
            debt=when(MONTH < signed.last, debt),
            opex=sheet.money(
                f"{name}: change in opex, as a lease",
                (charge if self._operating else ZERO) - self.share * bill + released,
            ),
            depreciation=ZERO if self._operating else charge,
            interest=ZERO if self._operating else sheet.money(f"{name}: interest", interest),
        )

    def instalments(self, payments: list[Payment]) -> list[Instalment]:
        sheet, signed = self._sheet.apart(), self._signed
        balance = sheet.balance_unit("")
        opening = (self._opening_debt, self._opening_asset)
        rows = [Instalment(signed.first - 1, self.share * signed.up_front, ZERO, *opening)]
        for count, due in enumerate(payments[1:], start=1):
            name, month, before = f"{signed.name}, month {count}", due.month, rows[-1].debt
            billed = self.share * (
                due.bill - due.credited + when(equal(month, signed.last), signed.refund)
            )
            paid = sheet.money(f"{name}: lease payment", billed)
            goes_on = month < signed.last
            debt = sheet.line(
                f"{name}: lease liability", balance, when(goes_on, before * (1 + self._rate) - paid)
            )
            asset = when(goes_on, self._asset(month, debt, due.later))
            charge = when(month <= signed.last, self._charge)
            rows.append(Instalment(month, paid, self._rate * before, debt, asset, charge, due))
        return rows
