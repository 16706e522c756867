"""The one interface of all that supplies chips for money."""

from abc import ABC, abstractmethod
from typing import ClassVar

from tcogui.formula import ZERO, Expr, Variable, either, equal, when
from tcogui.model.shared import Shared
from tcogui.model.sheet import Inputs, Ledger, Sheet
from tcogui.model.work import Placement
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.holdings import HoldingRow
from tcogui.scenario.roles import is_settled


class Holding(ABC):
    """Money is in the reporting currency. What a kind of holding does not have is ZERO."""

    # Whether the chips are the company's own, and so are priced by the chip and not by the hour.
    owned: ClassVar[bool]
    # What it does in its first month.
    begins: ClassVar[str]

    # Its terms.
    months: Variable  # of the term or the useful life
    last: Expr
    price: Expr  # of a chip, or of a chip-hour
    value: Expr
    up_front: Expr
    monthly_payment: Expr = ZERO  # on average, beside what is paid up front

    # By month.
    chips: Expr
    paid: Expr
    bill: Expr = ZERO  # its part of the offer's bill, prepaid or not
    prepaid_part: Expr = ZERO
    depreciation: Expr = ZERO
    write_down: Expr = ZERO
    energy: Expr = ZERO

    # What it binds the company to.
    committed: Expr
    still_to_pay: Expr = ZERO
    owed_after_horizon: Expr = ZERO
    prepaid_at_risk: Expr = ZERO

    def __init__(self, shared: Shared, given: Inputs) -> None:
        self.given, self.key, self.name = given, given.key, given.name
        self.market = shared.markets[given.choice("offer")]
        self.size = given["chips"]
        row: HoldingRow = value_at(shared.scenario, self.key)
        self.first = given[row.first_field]
        self.up_front_month = self.first - 1
        # Signed or owned today, and so part of every option.
        self.in_place = is_settled(self.size.key)
        # Its key in `capacity.HOLDERS`.
        self.holder = "owned" if self.owned else "signed" if self.in_place else "new"
        self._shared, self._listed = shared, row.listed_field
        self.price_key = f"{self.key}.{row.price_field}"
        if self._listed:
            self.price_key = f"{self.market.inputs.key}.{self._listed}"
            self.agreed_price = self.market.in_month(self._listed, self.first)
        else:
            self.agreed_price = given[row.price_field] * self.market.fx

    @property
    def forecast(self) -> Expr | None:
        """1 if its price has followed the trend away from the table's. None if it is its own."""
        if not self._listed:
            return None
        return when(either(equal(self.first, 1), equal(self.market.inputs["drift"], 0)), 0, 1)

    @abstractmethod
    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        """Post what is no part of the offer's bill, and return a month's cost of owning it."""

    @abstractmethod
    def hourly(self, sheet: Sheet) -> tuple[str, Expr] | None:
        """Its terms in a word, and the cost of a fully used chip-hour, if that tells anything."""

    def overhang(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        """What its months after the horizon cost above their worth, valued at the horizon."""
        return ZERO

    def saved_by_leaving(self, month: int, recovery: Expr) -> tuple[Expr, Expr] | None:
        """The bills avoided by ending it before a month, and the fee. None if it cannot be ended."""
        return None

    def below_minimum(self, offers_bill: Expr, months: range) -> Expr | None:
        """By how much the offer's bills fall short of a recorded minimum, if there is one."""
        return None
