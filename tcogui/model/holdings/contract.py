"""A commitment: its bills, its prepayment, and what is left of it at the horizon."""

from tcogui.formula import (
    MONTH,
    ZERO,
    Expr,
    annuity,
    both,
    either,
    equal,
    greatest,
    least,
    row_sum,
    when,
)
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, FLAG, MONTHS, SHARE, Inputs, Ledger, Sheet, during
from tcogui.model.work import Placement
from tcogui.scenario.records.offer import plan_field


class Commitment:
    def __init__(self, shared: Shared, sheet: Sheet, given: Inputs) -> None:
        self.given, self.name = given, given.name
        self.signed = given.key.startswith("contracts.")
        # Its key in `capacity.HOLDERS`.
        self.holder = "signed" if self.signed else "new"
        self.market = shared.markets[given.choice("offer")]
        self._shared = shared
        self._sheet = sheet = sheet.workings(f"Contract: {self.name}")
        name, start, horizon = self.name, given["start"], shared.horizon
        plan = given.choice("plan")
        self.rate = sheet.line(
            f"{name}: rate",
            sheet.price_unit("a chip-hour"),
            self.market.in_month(plan_field(plan), start)
            if plan
            else given["rate"] * self.market.fx,
            "Fixed for the whole term, at the price of its first month.",
        )
        self.last = sheet.line(f"{name}: last month", DATE, start + given["months"] - 1)
        self.monthly_bill = sheet.money(
            f"{name}: a month's bill",
            given["chips"] * shared.hours * self.rate,
            "A commitment bills every hour, used or not.",
        )
        self.value = sheet.kept().money(
            f"{name}: total contract value", self.monthly_bill * given["months"]
        )
        self.prepayment, self.prepayment_month = self.value * given["prepaid"], start - 1
        runs = sheet.line(f"{name}: in force", FLAG, when(during(start, self.last), 1))
        self.chips = sheet.line(f"{name}: chips", CHIPS, given["chips"] * runs)
        self.bill = sheet.money(f"{name}: bill", self.monthly_bill * runs)
        self.prepaid_part = sheet.money(
            f"{name}: part of the bill already prepaid", self.bill * given["prepaid"]
        )
        due = both(equal(MONTH, self.prepayment_month), start <= horizon)
        self.prepayment_paid = sheet.money(f"{name}: prepayment", when(due, self.prepayment))
        left = sheet.line(
            f"{name}: months still to run", MONTHS, greatest(0, self.last - greatest(1, start) + 1)
        )
        self.prepaid_at_risk = left * self.monthly_bill * given["prepaid"]
        self.still_to_pay = sheet.money(
            f"{name}: still to pay",
            left * self.monthly_bill - when(start < 1, self.prepaid_at_risk),
            "A contract that has begun has had its prepayment.",
        )
        self.months_after = sheet.line(
            f"{name}: months after the horizon",
            MONTHS,
            when(start <= horizon, greatest(0, self.last - horizon)),
            "A contract that starts after the horizon counts for nothing.",
        )
        self.owed_after_horizon = sheet.money(
            f"{name}: owed after the horizon",
            self.months_after * self.monthly_bill * (1 - given["prepaid"]),
        )

    def post_prepayment(self, ledger: Ledger) -> None:
        given, sheet, horizon = self.given, self._sheet, self._shared.horizon
        ledger.post("prepayments", self.prepayment_paid - self.prepaid_part)
        left = self.months_after * self.monthly_bill * given["prepaid"]
        ledger.post(
            "residual",
            sheet.money(
                f"{self.name}: prepayment not yet used", when(equal(MONTH, horizon), -left)
            ),
        )

    def overhang(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        """What the months after the horizon cost above their worth, valued at the horizon."""
        shared, sheet, name = self._shared, self._sheet, self.name
        discount = 1 + shared.finance["discount_rate"]
        owed = sheet.money(
            f"{name}: bills after the horizon, discounted to it",
            self.monthly_bill * annuity(discount ** (1 / 12) - 1, self.months_after),
        )
        worth = owed
        if self.market.inputs.has("on_demand"):
            net_of_trend = discount / (1 + self.market.inputs["drift"])
            worth = sheet.money(
                f"{name}: the same hours on demand, discounted to the horizon",
                self.given["chips"]
                * shared.hours
                * self.market.in_month("on_demand", shared.horizon)
                * annuity(net_of_trend ** (1 / 12) - 1, self.months_after),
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
            least(horizon, greatest(1, self.given["start"], horizon - 11, *settled)),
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
