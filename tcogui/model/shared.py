"""Lines that are the same in every option: time, demand and prices."""

from functools import cached_property
from typing import Protocol

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    Unit,
    both,
    greatest,
    modulo,
    row_max,
    sum_of,
    when,
)
from tcogui.model.sheet import (
    CHIP_HOURS,
    DATE,
    FACTOR,
    SHARED_SHEET,
    TOKENS,
    Inputs,
    Sheet,
    during,
    grow,
)
from tcogui.scenario.keys import chip_name
from tcogui.scenario.schema import Scenario

SECONDS_IN_AN_HOUR = 3600


# The graph outlives an edit of numbers, so it may show nothing of a record but its structure.
class OfferStructure(Protocol):
    accelerator: str | None
    provider: str
    expires: str | None

    @property
    def per_token(self) -> bool: ...


class WorkloadStructure(Protocol):
    kind: str | None
    runs_on: str | None
    autoscale: bool
    deferrable: bool

    @property
    def trains(self) -> bool: ...


class Market:
    """An offer's prices in the reporting currency, after any negotiated discount."""

    def __init__(self, shared: "Shared", offer_id: str) -> None:
        scenario = shared.scenario
        self.offer: OfferStructure = scenario.offers[offer_id]
        self.inputs = shared.inputs.at("offers", offer_id)
        self.id, self.name = offer_id, self.inputs.name
        currency = scenario.currency_of(offer_id)
        foreign = currency != scenario.finance.currency
        self.fx = shared.finance[f"fx.{currency}"] if foreign else ONE
        discount = scenario.discount_of(offer_id)
        self._net = 1 - shared.inputs.at("discounts", discount)["share"] if discount else ONE
        self._sheet = shared.sheet.workings("Prices")
        self._prices: dict[str, Expr] = {}

    def in_month(self, field: str, month: Expr) -> Expr:
        """One of the offer's prices as it stands in a month. ZERO if the offer lacks it."""
        return self.in_first_month(field) * grow(self.inputs["drift"], month - 1)

    def in_first_month(self, field: str) -> Expr:
        return self.inputs[field] * self._net * self.fx if self.inputs.has(field) else ZERO

    def monthly(self, field: str) -> Expr:
        if field not in self._prices:
            per = "a million tokens" if field == "token_price" else "a chip-hour"
            label = field.removesuffix("_price").replace("_", "-")
            self._prices[field] = self._sheet.line(
                f"{self.name}: {label} price",
                self._sheet.price_unit(per),
                self.in_month(field, MONTH),
                "The listed price is month 1's, and follows the price trend from there.",
            )
        return self._prices[field]


class Demand:
    """A workload's work in each month, wherever it runs."""

    def __init__(self, shared: "Shared", workload_id: str) -> None:
        self.workload: WorkloadStructure = shared.scenario.workloads[workload_id]
        self.shaped = bool(shared.scenario.workloads[workload_id].shape)
        self.inputs = shared.inputs.at("workloads", workload_id)
        self.id, self.name = workload_id, self.inputs.name
        self._shared = shared
        self._sheet = shared.sheet.workings(f"Demand: {self.name}")
        self._hours: dict[str, Expr] = {}
        self.in_tokens = self.workload.kind != "usage"
        self.work = self._work()

    def _work(self) -> Expr:
        given = self.inputs
        age = MONTH - given["first_month"]
        active = during(given["first_month"], given.get("last_month"))
        amount: Expr
        if self.workload.trains:
            repeats = given.get("every_months")
            into_cycle = age if repeats is None else modulo(age, repeats)
            active = both(active, into_cycle < given["duration_months"])
            amount = given["runs"] * given["billion_tokens"] * 1000 / given["duration_months"]
        else:
            amount = given["million_tokens" if self.in_tokens else "chip_hours"]
        return self._sheet.line(
            f"{self.name}: work to do",
            TOKENS if self.in_tokens else CHIP_HOURS,
            when(active, amount * grow(given["growth"], age)),
            "Every option does this same work. Yearly growth compounds month by month.",
        )

    def on(self, market: Market) -> Expr:
        """All of the work in the offer's own measure: chip-hours, or million tokens."""
        chip = market.offer.accelerator
        if chip is None:
            return self.work
        if chip not in self._hours:
            label = f"{self.name}: all of it on {chip_name(chip)}"
            self._hours[chip] = self._sheet.line(label, CHIP_HOURS, self.hours_for(self.work, chip))
        return self._hours[chip]

    def hours_for(self, work: Expr, chip: str) -> Expr:
        speed = self.inputs[f"speed.{chip}"]
        return work * 1_000_000 / (speed * SECONDS_IN_AN_HOUR) if self.in_tokens else work / speed

    def goodput(self, market: Market) -> Expr:
        """The share of its hours that is not lost to failures."""
        return market.inputs["goodput"] if self.workload.trains else ONE

    @cached_property
    def loads(self) -> list[Expr]:
        """The load in each band, as a multiple of the month's average."""
        bands = self._shared.bands
        if not self.shaped:
            return [ONE] * len(bands)
        shape = [self.inputs[f"shape.{band}"] for band in range(len(bands))]
        weighted = sum_of(load * band for load, band in zip(shape, bands, strict=True))
        mean = self._sheet.line(f"{self.name}: mean relative load", FACTOR, weighted)
        unit = Unit(text="× the average")
        return [
            self._sheet.line(f"{self.name}: load in band {band}", unit, load / mean)
            for band, load in enumerate(shape, start=1)
        ]

    @cached_property
    def provisioned_loads(self) -> list[Expr]:
        """The load that chips are kept for, which without autoscaling is always the peak."""
        if self.workload.autoscale or not self.shaped:
            return self.loads
        peak = self._sheet.line(
            f"{self.name}: peak load", Unit(text="× the average"), greatest(*self.loads)
        )
        return [peak] * len(self.loads)


class Shared:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.inputs = Inputs(scenario)
        self.finance = self.inputs.at("finance")
        self.sheet = Sheet(SHARED_SHEET, scenario.finance.currency)
        self.hours = self.finance["hours_per_month"]
        self.bands: list[Expr] = [self.inputs[f"bands.{b}"] for b in range(len(scenario.bands))]
        time = self.sheet.workings("Time")
        self.month = time.always("Month", DATE, MONTH, "Column 0 is the day of signing.")
        self.horizon = time.always("Last month of the horizon", DATE, row_max(self.month))
        self.discount = time.always(
            "Discount factor",
            FACTOR,
            1 / grow(self.finance["discount_rate"], MONTH),
            "What 1 paid in this month is worth on the day of signing.",
        )
        self.wages = time.line("Wage index", FACTOR, grow(self.finance["wage_growth"], MONTH - 1))
        self.demands = {workload: Demand(self, workload) for workload in scenario.workloads}
        self.markets = {offer: Market(self, offer) for offer in scenario.used_offers()}
