"""Lines that are the same in every option: time, demand and prices."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    Unit,
    both,
    clamp,
    greatest,
    least,
    modulo,
    row_max,
    row_sum,
    sum_of,
    when,
)
from tcogui.model.path import Path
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
_PRICE_NAMES = {
    "on_demand": "on-demand",
    "spot": "spot",
    "token_price": "token",
    "input_token_price": "input token",
    "cached_token_price": "cached token",
}


# The graph outlives an edit of numbers, so it may show nothing of a record but its structure.
class OfferStructure(Protocol):
    accelerator: str | None
    provider: str
    currency: str | None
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

    @property
    def size_field(self) -> str: ...


class Market:
    """An offer's prices in the reporting currency, after any negotiated discount."""

    def __init__(self, shared: "Shared", offer_id: str) -> None:
        scenario = shared.scenario
        self.offer: OfferStructure = scenario.offers[offer_id]
        self.inputs = shared.inputs.at("offers", offer_id)
        self.id, self.name = offer_id, self.inputs.name
        self.fx = shared.exchange_rate(self.offer.currency)
        discount = scenario.discount_of(offer_id)
        self._net = 1 - shared.inputs.at("discounts", discount)["share"] if discount else ONE
        # What is left of a rate or a price that an option has agreed.
        self.net_of_agreed = (
            self._net if discount and scenario.discounts[discount].off_agreed else ONE
        )
        self._sheet, self._horizon = shared.sheet.workings("Prices"), shared.horizon
        self._prices: dict[str, Expr] = {}
        self._indices: dict[Expr, Expr] = {}
        self._path = None
        if self.inputs.choice("path"):
            self._path = Path(self._sheet, self.inputs, FACTOR, ONE, ONE, ("level", "drift"))

    def index(self, month: Expr) -> Expr:
        """Its prices in a month, as a multiple of those listed."""
        drift = self.inputs["drift"]
        if self._path is None:
            return grow(drift, month - 1)
        if month not in self._indices:
            what = (
                "price index"
                if month is MONTH
                else f"price index in {getattr(month, 'label', 'that month')}"
            )
            # Outside the horizon, prices follow the offer's own trend.
            within = month if month is MONTH else clamp(month, 1, self._horizon)
            beyond = ONE if month is MONTH else grow(drift, month - within)
            index = self._path.at(within, what) * beyond
            self._indices[month] = when(month < 1, grow(drift, month - 1), index)
        return self._indices[month]

    def change(self, first: Expr, months: Expr) -> Expr:
        """By what factor its prices move in so many months from a month."""
        if self._path is None:
            return grow(self.inputs["drift"], months)
        return self.index(first + months) / self.index(first)

    def listed(self, field: str) -> Expr:
        """One of the offer's prices as the table has it. ZERO if the offer lacks it."""
        return self.inputs[field] * self._net * self.fx if self.inputs.has(field) else ZERO

    def in_month(self, field: str, month: Expr) -> Expr:
        return self.listed(field) * self.index(month)

    def in_first_month(self, field: str) -> Expr:
        return self.listed(field) * (self._path.opening if self._path else ONE)

    def monthly(self, field: str) -> Expr:
        if field not in self._prices:
            self._prices[field] = self._sheet.line(
                f"{self.name}: {_PRICE_NAMES[field]} price",
                self._sheet.price_unit(
                    "a million tokens" if self.offer.per_token else "a chip-hour"
                ),
                self.in_month(field, MONTH),
                "The listed price is month 1's, and follows the price trend from there.",
            )
        return self._prices[field]

    def token_price(self, demand: "Demand", price: Callable[[str], Expr]) -> Expr:
        """Of a million of a workload's output tokens, with the input that goes with them."""
        ratio, cached = demand.inputs.rare("input_ratio"), demand.inputs.rare("cached_share")
        prompt = price("input_token_price")
        if self.inputs.has("cached_token_price") and cached is not ZERO:
            prompt = (1 - cached) * prompt + cached * price("cached_token_price")
        return price("token_price") + ratio * prompt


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
        # Its own figure in each month, growth included, whether or not the work runs then.
        self.size = self._size()
        self.work = self._work()

    def _size(self) -> Expr:
        given = self.inputs
        own, first = given[self.workload.size_field], given["first_month"]
        if not given.choice("path"):
            return (
                own
                * grow(given["growth"], MONTH - first)
                * grow(given.rare("deviation"), MONTH - first)
            )
        budget = Path(self._sheet, given, own.unit, first, own, ("amount", "growth"))
        return budget.at(MONTH, "budget") * grow(given.rare("deviation"), MONTH - first)

    def _work(self) -> Expr:
        given = self.inputs
        age = MONTH - given["first_month"]
        active = during(given["first_month"], given.get("last_month"))
        amount = self.size
        if self.workload.trains:
            repeats = given.get("every_months")
            into_cycle = age if repeats is None else modulo(age, repeats)
            active = both(active, into_cycle < given["duration_months"])
            amount = given["runs"] * amount * 1000 / given["duration_months"]
        return self._sheet.line(
            f"{self.name}: work to do",
            TOKENS if self.in_tokens else CHIP_HOURS,
            when(active, amount),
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

    def exchange_rate(self, currency: str | None) -> Expr:
        own = currency in (None, self.scenario.finance.currency)
        return ONE if own else self.finance[f"fx.{currency}"]

    def recent_mean(
        self, sheet: Sheet, label: str, row: Expr, unit: Unit, begun: list[Expr]
    ) -> Expr:
        """Over the horizon's last year, or since the latest of the months in `begun`."""
        since = sheet.line(
            f"{label} is measured from",
            DATE,
            least(self.horizon, greatest(1, self.horizon - 11, *begun)),
            "The last year, or as much of it as follows the start and the moves that bear on it.",
        )
        recent = sheet.line(f"{label} since then", unit, when(MONTH >= since, row))
        return row_sum(recent) / (self.horizon - since + 1)
