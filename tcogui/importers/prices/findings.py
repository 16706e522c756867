"""What every reader of prices collects: the prices, and a verdict on each row."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tcogui.catalog.instances import Machine
from tcogui.catalog.offers import PLAN_NAMES
from tcogui.importers.findings import Doubt, Findings
from tcogui.importers.preview import Request, State
from tcogui.scenario.declare import FURTHEST_MONTH, LARGEST
from tcogui.scenario.records.offer import PLAN_MONTHS

# Clouds reckon a reserved year at 8,760 hours.
HOURS_A_MONTH = 730


class Skip(Exception):
    """Why a row holds no price of a chip."""


@dataclass(frozen=True)
class Plan:
    id: str
    name: str
    months: int | None = None


ON_DEMAND, SPOT, FLEX, BLOCK = (
    Plan(plan, PLAN_NAMES[plan]) for plan in ("on_demand", "spot", "flex", "capacity_block")
)
PURCHASE, TOKENS = Plan("purchase", "Purchase"), Plan("token_price", "Tokens")


def commitment(months: float) -> Plan:
    if months != int(months) or not 1 <= months <= FURTHEST_MONTH:
        raise Doubt(f"A term must be from 1 to {FURTHEST_MONTH} whole months. Correct it.")
    whole = int(months)
    for plan, length in PLAN_MONTHS.items():
        if length == whole:
            return Plan(plan, PLAN_NAMES[plan], whole)
    return Plan(f"commit_{whole}m", f"{whole} month{'s' * (whole > 1)}", whole)


@dataclass(frozen=True)
class Product:
    """Prices of equal products share a row of the pricing table."""

    accelerator: str | None
    provider: str
    currency: str
    region: str = ""
    node_chips: int = 1
    # What else sets it apart, such as an instance type.
    label: str = ""


def product_of(machine: Machine, provider: str, currency: str, region: str, label: str) -> Product:
    node_chips = math.ceil(machine.chips)
    return Product(machine.accelerator, provider, currency, region, node_chips, label[:80])


@dataclass(frozen=True)
class Price:
    product: Product
    plan: Plan
    # For a chip-hour, a bought chip or a million tokens, with any upfront payment spread over it.
    amount: float
    # What sets it apart from the same plan's other prices, such as "all upfront".
    variant: str = ""
    prepaid: float = 0
    upfront_a_node: float = 0
    without_host: float | None = None
    chips: int | None = None
    expires: str | None = None
    date: str | None = None
    note: str = ""
    # It can be moved to another machine, as a savings plan can, and so costs more.
    exchangeable: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.amount <= LARGEST:
            raise Doubt("Its price is zero, negative or too large. Correct it in the file.")


@dataclass(frozen=True)
class Fee:
    name: str
    amount: float
    currency: str


@dataclass
class PriceRow:
    """A row of the file."""

    place: str
    text: str
    prices: list[Price] = field(default_factory=list)
    fees: list[Fee] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    skipped: str = ""
    # Why a row without a price of its own was needed.
    used: str = ""

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except Doubt as doubt:
            self.doubts += [] if str(doubt) in self.doubts else [str(doubt)]
        except Skip as skip:
            self.skipped = str(skip)


class PriceFile(Findings):
    """A file of prices, as far as it has been read."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.format, self.layout, self.basis = "", "", "published"
        self.entries: list[PriceRow] = []
        self.currencies: set[str] = set()

    def entry(self, place: str, text: str) -> PriceRow:
        self.entries.append(PriceRow(place, " ".join(text[:120].split())))
        return self.entries[-1]

    def pass_over(self, place: str, reason: str) -> None:
        """Counts a row of a long list, without keeping it."""
        self.note(place, State.SKIPPED, "", reason)
