"""A contract's term as stretches of months with a steady bill. All its sums come from these."""

from collections.abc import Callable
from dataclasses import dataclass

from tcogui.formula import (
    ONE,
    ZERO,
    Expr,
    annuity,
    choose,
    clamp,
    greatest,
    least,
    modulo,
    ratio,
    sum_of,
    when,
)
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, FACTOR, FLAG, MONTHS, Sheet, during


@dataclass(frozen=True)
class Step:
    """So many months at a share of the contract's chips, and a multiple of its rate."""

    months: Expr
    share: Expr = ONE
    level: Expr = ONE


@dataclass(frozen=True)
class Stretch:
    step: Step
    first: Expr
    last: Expr
    chips: Expr
    bill: Expr
    runs: Expr  # 1 in each of its months
    months_left: Expr  # from month 1
    months_after: Expr  # the horizon
    months_ahead: Expr  # between the horizon and its first


# Keeps the longest sum over stretches inside Excel's limit for a formula.
_MOST_TERMS = 20
Amount = Callable[[Stretch], Expr]


class Schedule:
    def __init__(
        self,
        shared: Shared,
        sheet: Sheet,
        name: str,
        start: Expr,
        size: Expr,
        rate: Expr,
        steps: list[Step],
        outlasts: Expr,
    ) -> None:
        """Its months after the horizon count only while `outlasts` holds."""
        self._sheet, self._name = sheet, name
        self.stretches: list[Stretch] = []
        first, horizon = start, shared.horizon
        for number, step in enumerate(steps, start=1):
            called = f"{name}, phase {number}" if len(steps) > 1 else name
            last = sheet.line(f"{called}: last month", DATE, first + step.months - 1)
            ahead = ZERO if first is start else greatest(0, first - 1 - horizon)
            stretch = Stretch(
                step=step,
                first=first,
                last=last,
                chips=size
                if step.share is ONE
                else sheet.line(f"{called}: chips held", CHIPS, size * step.share),
                bill=sheet.money(
                    f"{called}: a month's bill",
                    size * step.share * shared.hours * rate * step.level,
                    "A commitment bills every hour, used or not.",
                ),
                runs=sheet.line(f"{called}: in force", FLAG, when(during(first, last), 1)),
                months_left=sheet.line(
                    f"{called}: months still to run",
                    MONTHS,
                    greatest(0, last - greatest(1, first) + 1),
                ),
                months_after=sheet.line(
                    f"{called}: months after the horizon",
                    MONTHS,
                    when(outlasts, greatest(0, last - horizon - ahead)),
                    "A contract that starts after the horizon counts for nothing.",
                ),
                months_ahead=ahead,
            )
            self.stretches.append(stretch)
            first = last + 1
        self.last = self.stretches[-1].last

    def total(self, amount: Amount) -> Expr:
        terms = list(map(amount, self.stretches))
        if len(terms) <= _MOST_TERMS:
            return sum_of(terms)
        parts = self._sheet.workings("Subtotals")
        return sum_of(
            parts.line(
                f"{self._name}: phases from {at + 1}", FACTOR, sum_of(terms[at : at + _MOST_TERMS])
            )
            for at in range(0, len(terms), _MOST_TERMS)
        )

    def bills_after(self, month: Expr | int) -> Expr:
        return self.total(lambda s: s.bill * clamp(s.last - month, 0, s.step.months))

    def next_phase(self, phase: Expr, month: Expr) -> Expr:
        """The number of a month's stretch, given that of the month before."""
        if len(self.stretches) == 1:
            return ONE
        later = when(month > self.in_phase(lambda s: s.last, phase), 1)
        return least(len(self.stretches), phase + later)

    def in_phase(self, amount: Amount, phase: Expr) -> Expr:
        return choose(phase, list(map(amount, self.stretches)))

    def at_horizon(self, monthly: Amount, yearly: Expr) -> Expr:
        """The amounts after the horizon, discounted to it by a factor a year."""
        rate = yearly ** (1 / 12) - 1

        def discounted(each: Stretch) -> Expr:
            wait = ONE if each.months_ahead is ZERO else yearly ** (each.months_ahead / 12)
            return monthly(each) * annuity(rate, each.months_after) / wait

        return self.total(discounted)

    def worth_after(
        self,
        sheet: Sheet,
        called: str,
        month: Expr,
        rate: Expr,
        between: tuple[Expr, Expr] | None = None,
    ) -> Expr:
        """The bills after a month, discounted to it at a rate a month.

        With `between`, only the part of the bills' running total that lies between two sums.
        """

        def worth(months: Expr) -> Expr:
            """Of 1 a month. The last month may be paid in part."""
            part = modulo(months, 1)
            return annuity(rate, months - part) + part / (1 + rate) ** (months - part + 1)

        terms, earlier = [], ZERO
        for number, each in enumerate(self.stretches, start=1):
            name, length = f"{self._name}, phase {number}, {called}", each.step.months
            low, high = ZERO, length
            if between:
                low, high = (clamp(ratio(edge - earlier, each.bill), 0, length) for edge in between)
                earlier = sheet.money(f"{name}: bills so far", earlier + each.bill * length)
            high = sheet.line(f"{name}: months up to its last payment", FACTOR, high)
            low = clamp(month - each.first + 1, low, high)
            low = sheet.line(f"{name}: months with nothing more to pay", FACTOR, low)
            value = each.bill * (worth(high) - worth(low)) * (1 + rate) ** (month - each.first + 1)
            terms.append(sheet.money(f"{name}: payments, discounted", value))
        return sheet.sum(f"{self._name}: payments {called}, discounted", sheet.money_unit(), terms)

    @property
    def mean_level(self) -> Expr:
        """Of the rate, over all chip-hours of the term."""
        if all(each.step.level is ONE for each in self.stretches):
            return ONE
        weighted = self.total(lambda s: s.step.months * s.step.share * s.step.level)
        return ratio(weighted, self.total(lambda s: s.step.months * s.step.share))
