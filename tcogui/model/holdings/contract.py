"""A commitment: its bills, its prepayment, and what is left of it at the horizon."""

from tcogui.formula import (
    MONTH,
    ZERO,
    Expr,
    both,
    either,
    equal,
    greatest,
    least,
    row_span,
    row_sum,
    when,
)
from tcogui.model.holdings.holding import Holding
from tcogui.model.holdings.schedule import Schedule, Step
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, SHARE, Inputs, Ledger, Sheet
from tcogui.model.work import Placement


class Commitment(Holding):
    owned, begins = False, "starts"

    def __init__(self, shared: Shared, sheet: Sheet, given: Inputs) -> None:
        super().__init__(shared, given)
        self._sheet = sheet = sheet.workings(f"Contract: {self.name}")
        name, start, prepaid = self.name, self.first, given["prepaid"]
        self.months = given["months"]
        rate = sheet.line(
            f"{name}: rate",
            sheet.price_unit("a chip-hour"),
            self.agreed_price,
            "Fixed for the whole term, at the price of its first month.",
        )
        self._schedule = term = Schedule(shared, sheet, name, start, self.size, rate, self._steps())
        self.last, self.price = term.last, rate * term.mean_level
        self.value = sheet.kept().money(
            f"{name}: total contract value", term.total(lambda s: s.bill * s.step.months)
        )
        self.up_front = self.value * prepaid
        self.monthly_payment = self.value * (1 - prepaid) / self.months
        self.committed = when(start <= shared.horizon, self.value)
        self.chips = sheet.line(f"{name}: chips", CHIPS, term.total(lambda s: s.chips * s.runs))
        self.bill = sheet.money(f"{name}: bill", term.total(lambda s: s.bill * s.runs))
        self.prepaid_part = sheet.money(
            f"{name}: part of the bill already prepaid", self.bill * prepaid
        )
        due = both(equal(MONTH, self.up_front_month), start <= shared.horizon)
        self._prepayment = sheet.money(f"{name}: prepayment", when(due, self.up_front))
        self.paid = self._prepayment + self.bill - self.prepaid_part
        left = term.total(lambda s: s.months_left * s.bill)
        self.prepaid_at_risk = left * prepaid
        self.still_to_pay = sheet.money(
            f"{name}: still to pay",
            left - when(start < 1, self.prepaid_at_risk),
            "A contract that has begun has had its prepayment.",
        )
        self._after = term.total(lambda s: s.months_after * s.bill)
        self.owed_after_horizon = sheet.money(
            f"{name}: owed after the horizon", self._after * (1 - prepaid)
        )

    def _steps(self) -> list[Step]:
        return [Step(self.months)]

    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        ledger.post("prepayments", self._prepayment - self.prepaid_part)
        left = when(equal(MONTH, self._shared.horizon), -(self._after * self.given["prepaid"]))
        ledger.post("residual", self._sheet.money(f"{self.name}: prepayment not yet used", left))
        return ZERO

    def hourly(self, sheet: Sheet) -> tuple[str, Expr] | None:
        terms = "Already signed" if self.in_place else "Agreed"
        return None if self._listed else (terms, self.price)

    def saved_by_leaving(self, month: int, recovery: Expr) -> tuple[Expr, Expr] | None:
        if not self.given.has("exit_fee"):
            return None
        unpaid = greatest(0, 1 - self.given["prepaid"] - recovery)
        return self._schedule.bills_from(month) * unpaid, self.given["exit_fee"] * self.market.fx

    def below_minimum(self, offers_bill: Expr, months: range) -> Expr | None:
        if not self.given.has("minimum_spend"):
            return None
        # Outside the horizon only the contract's own bills are known.
        whole, own = (row_span(bill, months[0], months[-1]) for bill in (offers_bill, self.bill))
        return self.given["minimum_spend"] * self.market.fx - self.value - (whole - own)

    def overhang(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        shared, sheet, name, term = self._shared, self._sheet, self.name, self._schedule
        discount = 1 + shared.finance["discount_rate"]
        owed = sheet.money(
            f"{name}: bills after the horizon, discounted to it",
            term.at_horizon(lambda s: s.bill, discount),
        )
        worth = owed
        if self.market.inputs.has("on_demand"):
            chip = shared.hours * self.market.in_month("on_demand", shared.horizon)
            net_of_trend = discount / (1 + self.market.inputs["drift"])
            worth = sheet.money(
                f"{name}: the same hours on demand, discounted to the horizon",
                term.at_horizon(lambda s: s.chips * chip, net_of_trend),
            )
        return sheet.money(
            f"{name}: overhang",
            greatest(0, owed - self._use_after_horizon(busy_share, placements) * worth),
            "A long contract must not look free because the horizon is short.",
        )

    def _use_after_horizon(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        if not placements:
            return ZERO
        sheet, name, horizon = self._sheet, self.name, self._shared.horizon
        settled = [p.settled for p in placements if p.settled is not None]
        since = sheet.line(
            f"{name}: use is measured from",
            DATE,
            least(horizon, greatest(1, self.first, horizon - 11, *settled)),
            "The last year, once the contract has begun and every move onto it is complete.",
        )
        recent = sheet.line(
            f"{name}: busy share since then", SHARE, when(MONTH >= since, busy_share)
        )
        use = self._shared.finance["use_after_horizon"] * row_sum(recent) / (horizon - since + 1)
        ends = [p.demand.inputs.get("last_month") for p in placements]
        if all(end is not None for end in ends):
            use = when(either(*(end > horizon for end in ends if end is not None)), use)
        return sheet.line(f"{name}: share used after the horizon", SHARE, use)
