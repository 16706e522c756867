"""Owned chips: their price, their running costs, and what they are worth later."""

from tcogui.formula import MONTH, ONE, ZERO, Expr, Unit, both, equal, greatest, least, row_sum, when
from tcogui.model.holdings.financing import Loan
from tcogui.model.holdings.holding import Entries, Holding, Instalment
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, FLAG, MONTHS, Inputs, Ledger, Sheet, during

OWNING = (
    "A bought chip's hour is its price less resale, plus power, space and maintenance, over every "
    "hour of its useful life. It is not discounted, and has no staff in it."
)


class Hardware(Holding):
    owned, begins = True, "goes into service"

    def __init__(self, shared: Shared, sheet: Sheet, given: Inputs, sold: Expr | None) -> None:
        super().__init__(shared, given)
        self._sheet = sheet = sheet.workings(f"Hardware: {self.name}")
        name, first = self.name, self.first
        self.price, self._fetches = self.agreed_price, ONE
        if given.choice("handed_back"):
            self.months, self._resale = given["financing.months"], given["financing.buyout"]
        else:
            self.months, self._resale = given["life_months"], given["resale"]
            self._fetches = shared.finance["used_hardware_value"]
        self.value = self.up_front = self.paid_in_all = sheet.money(
            f"{name}: whole price", self.size * self.price
        )
        due = both(equal(MONTH, self.up_front_month), MONTH < shared.horizon)
        self.paid = self._bought = sheet.money(f"{name}: hardware", when(due, self.value))
        self.committed = row_sum(self.paid)
        retired = first + self.months - 1
        self.last = sheet.line(
            f"{name}: last month in service",
            DATE,
            retired if sold is None else least(retired, sold),
        )
        self._serves = sheet.line(f"{name}: in service", FLAG, when(during(first, self.last), 1))
        self.chips = sheet.line(f"{name}: chips", CHIPS, self.size * self._serves)
        self._value_at_the_end()
        self._loan = self._borrow() if given.has("financing") else None

    def _borrow(self) -> Loan:
        shared, terms = self._shared, self.given.at("financing")
        loan = Loan(shared, self._sheet, terms, self.name, self.value, self.first, self.last)
        self.up_front, self.monthly_payment = loan.down, loan.payment
        self.term_of_debt, self.financing_gain = loan.months, loan.gain
        self.paid = self._bought + loan.timing + loan.interest
        self.paid_in_all, self.owed_after_horizon = loan.paid_in_all, loan.owed_after_horizon
        self.committed = when(self.first <= shared.horizon, loan.paid_in_all)
        self.still_to_pay = loan.still_to_pay
        return loan

    def _value_at_the_end(self) -> None:
        given, sheet, name, horizon = self.given, self._sheet, self.name, self._shared.horizon
        served = sheet.line(
            f"{name}: months served when sold, retired or at the horizon",
            MONTHS,
            greatest(0, least(self.last, horizon) - self.first + 1),
        )
        self._monthly = monthly = sheet.money(
            f"{name}: a month's depreciation",
            self.value * (1 - self._resale) / self.months,
        )
        book = sheet.money(f"{name}: book value then", self.value - monthly * served)
        self._market_value = sheet.money(
            f"{name}: market value then",
            greatest(
                self.value * self._resale,
                book * least(1, self.market.change(self.first, served)),
            )
            * self._fetches,
            "Falling prices pull used hardware below its book value, as far as its end-of-life "
            "value.",
        )
        self._leaves = both(equal(MONTH, self.last), MONTH >= 1)
        self._outlasts = both(equal(MONTH, horizon), self.last > horizon, self.first <= horizon)
        self.depreciation = sheet.money(
            f"{name}: fall in book value",
            monthly * self._serves + when(self._leaves, book),
            "What is left is written off when the hardware is sold or retired.",
        )
        self.write_down = sheet.money(
            f"{name}: book value above market value at the horizon",
            when(self._outlasts, book - self._market_value),
        )
        bought = when(both(equal(MONTH, self.first), MONTH >= 1), self.value)
        self.deducted_sooner = sheet.money(
            f"{name}: deducted sooner, for tax",
            given.rare("tax_upfront") * (bought - self.depreciation - when(self._outlasts, book)),
            "What is deducted at once is not deducted again as the hardware loses value.",
        )

    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        given, sheet, name = self.given, self._sheet, self.name
        draw = given["idle_draw"] + (1 - given["idle_draw"]) * busy_share
        self.energy = sheet.line(
            f"{name}: electricity used",
            Unit(text="kWh"),
            self.chips * given["kw_per_chip"] * draw * given["pue"] * self._shared.hours,
            "Idle servers still draw power, and the building adds its overhead.",
        )
        ledger.post("hardware", self._bought)
        if self._loan:
            ledger.post("financing", self._loan.timing)
            ledger.post("interest", self._loan.interest)
            ledger.post("residual", self._loan.at_horizon)
        amounts = {
            "power": self.energy * given["power_price"],
            "facility": self.chips * given["kw_per_chip"] * given["colo_price"],
            "maintenance": self._serves * self.value * given["maintenance"] / 12,
            "resale": when(self._leaves, -self._market_value),
            "residual": when(self._outlasts, -self._market_value),
        }
        lines = {key: sheet.money(f"{name}: {key}", amount) for key, amount in amounts.items()}
        for category, line in lines.items():
            ledger.post(category, line)
        return sheet.money(
            f"{name}: cost of owning",
            lines["power"]
            + lines["facility"]
            + lines["maintenance"]
            + self.depreciation
            + self.write_down
            + lines["resale"],
            "Running costs and loss of value, in the months that they belong to.",
        )

    def chips_in(self, month: Expr) -> Expr:
        return when(both(month >= self.first, month <= self.last), self.size)

    def entries(self) -> Entries:
        counts = self.first <= self._shared.horizon
        held = both(counts, MONTH >= self.up_front_month, MONTH < self.last)
        value = when(held, self.value - self._monthly * (MONTH - self.up_front_month))
        assets = self._sheet.line(f"{self.name}: book value", self._sheet.balance_unit(""), value)
        return Entries(assets=assets, debt=self._loan.debt if self._loan else ZERO)

    def instalments(self, months: int) -> list[Instalment]:
        return self._loan.instalments(months) if self._loan else []

    def hourly(self, sheet: Sheet) -> tuple[str, Expr] | None:
        if self.in_place:
            return None  # Its price is sunk.
        given, name, hours = self.given, self.name, self._shared.hours
        sheet = sheet.workings(f"A fully used chip-hour: {name}")
        price = sheet.line(
            f"{name}: price of a chip",
            sheet.price_unit("a chip"),
            self.market.in_first_month(self._listed) if self._listed else self.price,
            "A listed price is the first month's, as the rents that it is compared with are.",
        )
        resale = self._resale * self._fetches
        parts = {
            "price less resale": price * (1 - resale) / (self.months * hours),
            "power": given["kw_per_chip"] * given["pue"] * given["power_price"],
            "space": given["kw_per_chip"] * given["colo_price"] / hours,
            "maintenance": price * given["maintenance"] / (12 * hours),
        }
        unit = sheet.price_unit("a chip-hour")
        lines = [
            sheet.line(f"{name}: an hour's {part}", unit, cost) for part, cost in parts.items()
        ]
        return "Bought", sheet.sum(f"{name}: cost of a fully used chip-hour", unit, lines, OWNING)
