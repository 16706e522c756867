"""The one interface of all that supplies chips for money."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tcogui.formula import ONE, ZERO, Expr, Variable, equal, when
from tcogui.model.shared import Market, Shared
from tcogui.model.sheet import Inputs, Ledger, Sheet
from tcogui.model.work import Placement
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.holdings import HoldingRow
from tcogui.scenario.roles import is_settled


@dataclass(frozen=True)
class Payment:
    """One month of a holding's term, which may lie outside the horizon."""

    month: Expr
    paid: Expr
    chips: Expr = ZERO
    bill: Expr = ZERO
    credited: Expr = ZERO  # of the prepayment
    exit: Expr = ZERO
    phase: Expr = ZERO
    later: Expr = ZERO  # the bills after this one


@dataclass(frozen=True)
class PhaseLines:
    first: Expr
    last: Expr  # before `first` if the term is over by then
    chips: Expr
    price: Expr


@dataclass(frozen=True)
class Entries:
    """What a holding puts in the books, by month, beside its cash. Balances are closing ones."""

    assets: Expr = ZERO
    prepaid: Expr = ZERO
    debt: Expr = ZERO
    # What treating it as a lease adds to each.
    opex: Expr = ZERO
    depreciation: Expr = ZERO
    interest: Expr = ZERO


@dataclass(frozen=True)
class Instalment:
    """One month of a loan or a lease, or the day before its first."""

    month: Expr
    paid: Expr
    interest: Expr
    debt: Expr
    asset: Expr = ZERO
    charge: Expr = ZERO  # a lease's depreciation or, if it is an operating one, its even cost
    due: Payment | None = None  # under the contract that is the lease


def agreed_price(market: Market, given: Inputs) -> Expr:
    """Of a chip or a chip-hour: its own, or the listed one as it stands in its first month."""
    row: HoldingRow = value_at(given.scenario, given.key)
    if row.listed_field:
        return market.in_month(row.listed_field, given[row.first_field])
    net = ONE if is_settled(given["chips"].key) else market.net_of_agreed
    return given[row.price_field] * net * market.fx


class Holding(ABC):
    """Money is in the reporting currency. What a kind of holding does not have is ZERO."""

    # Whether the chips are the company's own, and so are priced by the chip and not by the hour.
    owned: ClassVar[bool]
    # What it does in its first month.
    begins: ClassVar[str]

    # Its terms.
    months: Variable  # of the term or the useful life
    last: Expr  # in which it serves: sooner than that, if it is sold or ended
    price: Expr  # of a chip, or of the average chip-hour
    phases: Sequence[PhaseLines] = ()  # none if its chips and price never change
    exit_cost: Expr = ZERO
    paid_in_all: Expr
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
    # In the horizon's column: what later months cost above their level share of the whole price.
    levelling: Expr = ZERO
    deducted_sooner: Expr = ZERO  # for tax, than in the books

    # What it binds the company to.
    committed: Expr
    billed_before: Expr = ZERO  # month 1
    still_to_pay: Expr = ZERO
    owed_after_horizon: Expr = ZERO
    prepaid_at_risk: Expr = ZERO

    # The months of its loan or lease, if it has one, and what borrowing takes off its present cost.
    term_of_debt: Expr = ZERO
    financing_gain: Expr = ZERO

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
        self.agreed_price = agreed_price(self.market, given)

    @property
    def forecast(self) -> Expr | None:
        """1 if its price has followed the trend away from the table's. None if it is its own."""
        if not self._listed:
            return None
        return when(equal(self.market.index(self.first), 1), 0, 1)

    @abstractmethod
    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        """Post what is no part of the offer's bill, and return a month's cost of owning it."""

    @abstractmethod
    def hourly(self, sheet: Sheet) -> tuple[str, Expr] | None:
        """Its terms in a word, and the cost of a fully used chip-hour, if that tells anything."""

    @abstractmethod
    def chips_in(self, month: Expr) -> Expr:
        """In one month, which may lie after the horizon."""

    @abstractmethod
    def entries(self) -> Entries:
        """Each call writes its lines anew: use `Model.books`."""

    @abstractmethod
    def instalments(self, months: int) -> list[Instalment]:
        """The opening and so many months of its loan or lease. Empty if it has neither."""

    def overhang(self, busy_share: Expr, placements: list[Placement]) -> Expr:
        """What its months after the horizon cost above their worth, valued at the horizon."""
        return ZERO

    def payments(self, months: int) -> list[Payment]:
        """Up front, and in so many months of its term. Empty if they are alike from month to month."""
        return []

    def saved_by_leaving(self, month: int, recovery: Expr) -> tuple[Expr, Expr] | None:
        """The payments avoided by ending it after a month, and what that costs. None without the right."""
        return None

    def below_minimum(self, offers_bill: Expr, months: range) -> Expr | None:
        """By how much the offer's bills fall short of a recorded minimum, if there is one."""
        return None
