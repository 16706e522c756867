"""A commitment: its bills, its prepayment, its exit, and what is left of it at the horizon."""

from dataclasses import replace
from functools import cached_property

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    Style,
    Unit,
    both,
    clamp,
    either,
    equal,
    greatest,
    least,
    ratio,
    row_span,
    running_sum,
    sum_of,
    when,
)
from tcogui.model.holdings.holding import Entries, Holding, Instalment, Payment, PhaseLines
from tcogui.model.holdings.lease import Lease, Signed
from tcogui.model.holdings.schedule import Amount, Schedule, Step
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, FLAG, MONTHS, SHARE, Inputs, Ledger, Sheet
from tcogui.model.work import Placement


class Commitment(Holding):
    owned, begins = False, "starts"

    def __init__(
        self, shared: Shared, sheet: Sheet, given: Inputs, exit_month: Expr | None
    ) -> None:
        super().__init__(shared, given)
        self._sheet = sheet = sheet.workings(f"Contract: {self.name}")
        name, start, counts = self.name, self.first, self.first <= shared.horizon
        self.months, self._against = given["months"], given.choice("prepaid_against")
        rate = sheet.line(
            f"{name}: rate",
            sheet.price_unit("a chip-hour"),
            self.agreed_price,
            "Fixed for the whole term, at the price of its first month.",
        )
        self._exits, outlasts = ZERO, counts
        if exit_month is not None:
            self._exits = sheet.line(
                f"{name}: ended early",
                FLAG,
                when(both(exit_month <= shared.horizon, exit_month < start + self.months - 1), 1),
                "An exit after the horizon, or at the end of the term, counts for nothing.",
            )
            outlasts = both(counts, equal(self._exits, 0))
        self._term = term = Schedule(
            shared, sheet, name, start, self.size, rate, self._steps(), outlasts
        )
        self.last, self.price = term.last, rate * term.mean_level
        if len(term.stretches) > 1 or given.choice("phases"):
            self.phases = [
                PhaseLines(s.first, s.last, s.chips, rate * s.step.level) for s in term.stretches
            ]
        if exit_month is not None:
            last = when(equal(self._exits, 1), exit_month, term.last)
            self.last = sheet.line(f"{name}: last month that it serves", DATE, last)
        self.value = sheet.kept().money(
            f"{name}: total contract value", term.total(lambda s: s.bill * s.step.months)
        )
        self.up_front = self.value * given["prepaid"]
        self.monthly_payment = (self.value - self.up_front) / self.months
        self.committed = when(counts, self.value)
        self.term_of_debt = self.months if given.has("lease") else ZERO
        self._pay()

    def _steps(self) -> list[Step]:
        phases, steps, left = self.given.rows("phases"), [], self.months * ONE
        for number, phase in enumerate(phases, start=1):
            months = self._sheet.line(
                f"{self.name}, phase {number}: months",
                MONTHS,
                left if phase is phases[-1] else least(phase["months"], left),
                "The last phase goes on to the end of the term, and none goes beyond it.",
            )
            steps.append(Step(months, phase["share"], phase["level"]))
            left = self._sheet.line(
                f"{self.name}: months after phase {number}", MONTHS, left - months
            )
        return steps or [Step(self.months)]

    def _pay(self) -> None:
        sheet, name, term = self._sheet, self.name, self._term
        self.chips = sheet.line(
            f"{name}: chips", CHIPS, self._served(MONTH, term.total(lambda s: s.chips * s.runs))
        )
        self.bill = sheet.money(
            f"{name}: bill", self._served(MONTH, term.total(lambda s: s.bill * s.runs))
        )
        self._left = left = term.total(lambda s: s.months_left * s.bill)
        if len(term.stretches) > 1:
            self._left = left = sheet.money(f"{name}: bills from month 1 on", left)
        self.billed_before = self.value - left
        self.prepaid_part = sheet.money(
            f"{name}: part of the bill already prepaid",
            self._credited(self.bill, left - running_sum(self.bill)),
        )
        due = both(equal(MONTH, self.up_front_month), self.first <= self._shared.horizon)
        self._prepayment = sheet.money(f"{name}: prepayment", when(due, self.up_front))
        avoided = sheet.money(
            f"{name}: bills after its exit", self._exits * term.bills_after(self.last)
        )
        self.exit_cost = sheet.money(
            f"{name}: cost of leaving", self._exits * self._cost_of_leaving(avoided)
        )
        self._refund = sheet.money(f"{name}: prepayment that comes back", self._uncredited(avoided))
        leaving = when(equal(MONTH, self.last), self.exit_cost - self._refund)
        self.paid = self._prepayment + self.bill - self.prepaid_part + leaving
        self.paid_in_all = self.value - avoided + self.exit_cost
        self.prepaid_at_risk = self._uncredited(left)
        self.still_to_pay = sheet.money(
            f"{name}: still to pay",
            left - when(self.first < 1, self.prepaid_at_risk) - avoided + self.exit_cost,
            "A contract that has begun has had its prepayment.",
        )
        self._after = term.total(lambda s: s.months_after * s.bill)
        self.owed_after_horizon = sheet.money(
            f"{name}: owed after the horizon", self._after - self._uncredited(self._after)
        )

    def _served(self, month: Expr, amount: Expr) -> Expr:
        return amount if self._exits is ZERO else when(month <= self.last, amount)

    def _uncredited(self, later_bills: Expr) -> Expr:
        """What is left of the prepayment while these bills are still to come."""
        if self._against == "all" or later_bills is ZERO:
            return later_bills * self.given["prepaid"]
        if self._against == "first":
            return greatest(0, self.up_front - (self.value - later_bills))
        return least(self.up_front, later_bills)

    def _credited(self, bill: Expr, later_bills: Expr) -> Expr:
        if self._against == "all":
            return bill * self.given["prepaid"]
        waiting = self.value - later_bills - bill if self._against == "first" else later_bills
        return clamp(self.up_front - waiting, 0, bill)

    def _cost_of_leaving(self, avoided: Expr) -> Expr:
        fee, share = (
            self.given[n] if self.given.has(n) else ZERO for n in ("exit_fee", "exit_share")
        )
        return fee * self.market.fx + share * avoided

    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        sheet, leaves = self._sheet, equal(MONTH, self.last)
        ledger.post(
            "prepayments", self._prepayment - self.prepaid_part - when(leaves, self._refund)
        )
        ledger.post("exit", when(leaves, self.exit_cost))
        at_horizon = equal(MONTH, self._shared.horizon)
        left = when(at_horizon, -self._uncredited(self._after))
        ledger.post("residual", sheet.money(f"{self.name}: prepayment not yet used", left))
        self._levelled = self._level()
        if len(self._term.stretches) > 1:
            discount = 1 + self._shared.finance["discount_rate"]
            above = self._term.at_horizon(lambda s: s.bill - self._levelled(s), discount)
            self.levelling = sheet.money(
                f"{self.name}: later bills above their level share",
                when(at_horizon, sheet.money(f"{self.name}: the same, at the horizon", above)),
                "Cheap months before the horizon must not hide dear ones after it.",
            )
            ledger.post("residual", self.levelling)
        return ZERO

    def _level(self) -> Amount:
        """A stretch's bill if every chip-hour from month 1 on cost the same."""
        if len(self._term.stretches) == 1:
            return lambda stretch: stretch.bill
        each = self._sheet.line(
            f"{self.name}: level bill",
            self._sheet.price_unit("a chip-month"),
            ratio(self._left, self._term.total(lambda s: s.months_left * s.chips)),
        )
        return lambda stretch: stretch.chips * each

    def hourly(self, sheet: Sheet) -> tuple[str, Expr] | None:
        terms = "Already signed" if self.in_place else "Agreed"
        if self.phases:
            return f"{terms}, on average", self.price
        return None if self._listed else (terms, self.price)

    def payments(self, months: int) -> list[Payment]:
        if not self.phases and self._against == "all" and self._exits is ZERO:
            return []
        return self._each_month(months)

    def _each_month(self, months: int) -> list[Payment]:
        payments, term = [Payment(self.up_front_month, self.up_front)], self._term
        sheet, phase, later = self._sheet.apart(), ONE, self.value
        for count in range(months):
            month, name = self.first + count, f"{self.name}, month {count + 1}"
            if self.phases:
                phase = sheet.line(
                    f"{name}: phase", Unit(Style.WHOLE), term.next_phase(phase, month)
                )
            chips, bill = (
                when(month <= self.last, term.in_phase(amount, phase))
                for amount in (lambda s: s.chips, lambda s: s.bill)
            )
            bill = sheet.money(f"{name}: bill", bill)
            later = sheet.money(
                f"{name}: bills still to come", when(month <= self.last, later - bill)
            )
            leaves = equal(month, self.last)
            credited = self._credited(bill, later) + when(leaves, self._refund)
            credited = sheet.money(f"{name}: less prepayment", credited)
            exit_cost = sheet.money(f"{name}: exit fee", when(leaves, self.exit_cost))
            paid = bill - credited + exit_cost
            shown = phase if self.phases else ZERO
            payments.append(Payment(month, paid, chips, bill, credited, exit_cost, shown, later))
        return payments

    def chips_in(self, month: Expr) -> Expr:
        held = (
            when(both(month >= s.first, month <= s.last), s.chips) for s in self._term.stretches
        )
        return self._served(month, sum_of(held))

    def entries(self) -> Entries:
        sheet, later = self._sheet, self._left - running_sum(self.bill)
        counts = self.first <= self._shared.horizon
        held = both(counts, MONTH >= self.up_front_month, MONTH < self.last)
        entries, unused = Entries(), self._uncredited(later)
        if lease := self._lease:
            entries = lease.entries(self.bill, self.prepaid_part, later)
            unused = unused * (1 - when(MONTH >= self.first, lease.share))
        label = f"{self.name}: prepaid and not yet used"
        return replace(
            entries, prepaid=sheet.line(label, sheet.balance_unit(""), when(held, unused))
        )

    def instalments(self, months: int) -> list[Instalment]:
        return self._lease.instalments(self._each_month(months)) if self._lease else []

    @cached_property
    def _lease(self) -> Lease | None:
        if self.given.has("lease"):
            signed = Signed(
                name=self.name,
                first=self.first,
                last=self.last,
                months=self.months,
                value=self.value,
                up_front=self.up_front,
                exits=self._exits,
                refund=self._refund,
                worth_after=self._worth_after,
                uncredited=self._uncredited,
            )
            return Lease(self._sheet, self.given.at("lease"), signed)
        return None

    def _worth_after(self, sheet: Sheet, called: str, month: Expr, rate: Expr) -> Expr:
        if self._against == "all":
            return self._term.worth_after(sheet, called, month, rate) * (1 - self.given["prepaid"])
        first = self._against == "first"
        unpaid = (self.up_front, self.value) if first else (ZERO, self.value - self.up_front)
        return self._term.worth_after(sheet, called, month, rate, unpaid)

    def saved_by_leaving(self, month: int, recovery: Expr) -> tuple[Expr, Expr] | None:
        if not (self.given.has("exit_fee") or self.given.has("exit_share")):
            return None
        later = self._term.bills_after(month)
        return later * (1 - recovery), self._cost_of_leaving(later)

    def below_minimum(self, offers_bill: Expr, months: range) -> Expr | None:
        if not self.given.has("minimum_spend"):
            return None
        # Outside the horizon only the contract's own bills are known.
        whole, own = (row_span(bill, months[0], months[-1]) for bill in (offers_bill, self.bill))
        return self.given["minimum_spend"] * self.market.fx - self.value - (whole - own)

    def overhang(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        shared, sheet, name, term, market = (
            self._shared,
            self._sheet,
            self.name,
            self._term,
            self.market,
        )
        discount = 1 + shared.finance["discount_rate"]
        net_of_trend = discount / (1 + market.inputs["drift"])
        owed = sheet.money(
            f"{name}: bills after the horizon, discounted to it",
            term.at_horizon(self._levelled, discount),
        )
        worth = owed
        if market.inputs.has("on_demand"):
            chip = shared.hours * market.in_month("on_demand", shared.horizon)
            worth = sheet.money(
                f"{name}: the same hours on demand, discounted to the horizon",
                term.at_horizon(lambda s: s.chips * chip, net_of_trend),
            )
        used = self._use_after_horizon(busy_share, placements) * worth
        if shared.finance.choice("renewal_cap") and used is not ZERO:
            trend = market.index(shared.horizon) / market.index(greatest(1, self.first))
            renewed = sheet.money(
                f"{name}: the same hours under a new contract",
                term.at_horizon(self._levelled, net_of_trend) * trend,
                "Its own price, moved along the price trend. Later hours are worth no more.",
            )
            used = least(used, shared.finance["use_after_horizon"] * renewed)
        return sheet.money(
            f"{name}: excess commitment",
            greatest(0, owed - used),
            "A long contract must not look free because the horizon is short.",
        )

    def _use_after_horizon(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        if not placements:
            return ZERO
        shared, sheet = self._shared, self._sheet
        begun = [self.first, *(p.settled for p in placements if p.settled is not None)]
        mean = shared.recent_mean(sheet, f"{self.name}: use", busy_share, SHARE, begun)
        use = shared.finance["use_after_horizon"] * mean
        ends = [p.demand.inputs.get("last_month") for p in placements]
        if all(end is not None for end in ends):
            use = when(either(*(end > shared.horizon for end in ends if end is not None)), use)
        return sheet.line(f"{self.name}: share used after the horizon", SHARE, use)
