"""Owned chips: their price, their running costs, and what they are worth later."""

from tcogui.formula import MONTH, Expr, Unit, both, equal, greatest, least, when
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIPS, DATE, FLAG, MONTHS, Inputs, Ledger, Sheet, during, grow


class Hardware:
    def __init__(self, shared: Shared, sheet: Sheet, given: Inputs, sold: Expr | None) -> None:
        self.given, self.name = given, given.name
        self.owned_today = given.key.startswith("purchases.")
        self.market = shared.markets[given.choice("offer")]
        self._shared = shared
        self._sheet = sheet = sheet.workings(f"Hardware: {self.name}")
        name, first = self.name, given["in_service"]
        if given.has("price"):
            each = given["price"] * self.market.fx
        else:
            each = self.market.in_month("purchase", first)
        self.price = sheet.money(f"{name}: whole price", given["chips"] * each)
        self.payment_month = first - 1
        due = both(equal(MONTH, self.payment_month), MONTH < shared.horizon)
        self.paid = sheet.money(f"{name}: hardware", when(due, self.price))
        retired = first + given["life_months"] - 1
        self.last = sheet.line(
            f"{name}: last month in service",
            DATE,
            retired if sold is None else least(retired, sold),
        )
        self._serves = sheet.line(f"{name}: in service", FLAG, when(during(first, self.last), 1))
        self.chips = sheet.line(f"{name}: chips", CHIPS, given["chips"] * self._serves)
        self._value_at_the_end()

    def _value_at_the_end(self) -> None:
        given, sheet, name, horizon = self.given, self._sheet, self.name, self._shared.horizon
        served = sheet.line(
            f"{name}: months served when sold, retired or at the horizon",
            MONTHS,
            greatest(0, least(self.last, horizon) - given["in_service"] + 1),
        )
        monthly = sheet.money(
            f"{name}: a month's depreciation",
            self.price * (1 - given["resale"]) / given["life_months"],
        )
        book = sheet.money(f"{name}: book value then", self.price - monthly * served)
        self._market_value = sheet.money(
            f"{name}: market value then",
            greatest(
                self.price * given["resale"],
                book * least(1, grow(self.market.inputs["drift"], served)),
            )
            * self._shared.finance["used_hardware_value"],
            "Falling prices pull used hardware below its book value, as far as its end-of-life "
            "value.",
        )
        self._leaves = both(equal(MONTH, self.last), MONTH >= 1)
        self._outlasts = both(
            equal(MONTH, horizon), self.last > horizon, given["in_service"] <= horizon
        )
        self.depreciation = sheet.money(
            f"{name}: fall in book value",
            monthly * self._serves + when(self._leaves, book),
            "What is left is written off when the hardware is sold or retired.",
        )
        self.write_down = sheet.money(
            f"{name}: book value above market value at the horizon",
            when(self._outlasts, book - self._market_value),
        )

    def post(self, ledger: Ledger, busy_share: Expr) -> Expr:
        """Post its costs, and return a month's cost of owning it."""
        given, sheet, name = self.given, self._sheet, self.name
        draw = given["idle_draw"] + (1 - given["idle_draw"]) * busy_share
        self.energy = sheet.line(
            f"{name}: electricity used",
            Unit(text="kWh"),
            self.chips * given["kw_per_chip"] * draw * given["pue"] * self._shared.hours,
            "Idle servers still draw power, and the building adds its overhead.",
        )
        ledger.post("hardware", self.paid)
        amounts = {
            "power": self.energy * given["power_price"],
            "facility": self.chips * given["kw_per_chip"] * given["colo_price"],
            "maintenance": self._serves * self.price * given["maintenance"] / 12,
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
