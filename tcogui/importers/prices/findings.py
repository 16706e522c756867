"""What every reader of prices collects: the prices, and a verdict on each row."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tcogui.catalog.instances import Machine
from tcogui.catalog.offers import PLAN_NAMES
from tcogui.importers.findings import Doubt, Findings
from tcogui.importers.preview import Request, State
from tcogui.importers.tables.numbers import Mark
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
class Span:
    """The months of a term that a row is for, as far as it says."""

    first: int | None = None
    last: int | None = None
    length: int | None = None
    # The row's own term, which may be the whole contract's or this phase's.
    term: int | None = None
    is_phase: bool = False
    # Its chips come on top of those of earlier rows.
    is_added: bool = False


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
    list_price: float | None = None
    starts: str | None = None
    span: Span | None = None
    is_free: bool = False
    # Of its column in a quote.
    heading: str = ""
    # The chips and the price in each month, once a contract's phases are joined.
    schedule: tuple[tuple[int, float], ...] = ()

    def __post_init__(self) -> None:
        if not (0 < self.amount <= LARGEST or self.is_free):
            raise Doubt("Its price is zero, negative or too large. Correct it in the file.")


@dataclass(frozen=True)
class Fee:
    name: str
    amount: float
    currency: str


@dataclass(frozen=True)
class Service:
    """A cost of each month. With no quantity, a price for each kW that the hardware draws."""

    name: str
    category: str
    currency: str
    quantity: float = 0
    unit: str = ""
    unit_price: float = 0
    share_of_bill: float = 0
    months: int | None = None


_CATEGORIES = {
    "colocation": "co-?location|colo\\b|housing|hosting|rack ?space|h.bergement",
    "storage": "storage|speicher|stockage|file ?system",
    "transfer": "egress|transfer",
    "support": "support|maintenance|wartung",
}


def service_named(name: str, currency: str, **figures: Any) -> Service:
    category = next((c for c, said in _CATEGORIES.items() if re.search(said, name, re.I)), "other")
    return Service(name[:120], category, currency, **figures)


@dataclass(eq=False)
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
    # What it says of a deal beside its price: each clause's topic and words.
    clauses: list[tuple[Any, str]] = field(default_factory=list)
    # Its clauses hold for the whole quote.
    is_remark: bool = False
    # The term that it gives for the whole quote.
    term: Plan | None = None
    is_service: bool = False
    services: list[Service] = field(default_factory=list)
    # The first row of the contract of which it is a phase.
    part_of: "PriceRow | None" = None
    # Its price is a lease's, if the quote also sells that hardware.
    names_a_lease: bool = False
    # The monthly payment for a chip, and the term; and on a purchase's row, the rows of its leases.
    lease: tuple[float, int] | None = None
    leased_in: list["PriceRow"] = field(default_factory=list)
    # Totals still to be checked: the readings of each, and what is wrong if no deal comes to it.
    totals: list[tuple[list[float], str]] = field(default_factory=list)
    # What was understood, where that is more than a price.
    meaning: list[str] = field(default_factory=list)

    def doubt(self, reason: str) -> None:
        self.doubts += [] if reason in self.doubts else [reason]

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except Doubt as doubt:
            self.doubt(str(doubt))
        except Skip as skip:
            self.skipped = str(skip)


class PriceFile(Findings):
    """A file of prices, as far as it has been read."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.format, self.layout, self.basis = "", "", "published"
        self.entries: list[PriceRow] = []
        self.currencies: set[str] = set()
        # The questions about chips that the catalog lacks.
        self.unknown_chips: set[str] = set()
        # The decimal mark that the prices prove.
        self.mark: Mark | None = None
        self.decimal_question = ""
        # Its cells are not read as they are stored: some are merged or hidden, or it is turned.
        self.is_rearranged = False
        # The headings that are read as by the hour, or by the chip, without saying so.
        self.silent_headings: dict[str, dict[str, None]] = {}
        scenario = request.scenario
        self.hours_a_month = scenario.finance.hours_per_month if scenario else HOURS_A_MONTH

    def entry(self, place: str, text: str) -> PriceRow:
        self.entries.append(PriceRow(place, " ".join(text[:400].split())))
        return self.entries[-1]

    def pass_over(self, place: str, reason: str) -> None:
        """Counts a row of a long list, without keeping it."""
        self.note(place, State.SKIPPED, "", reason)

    def source_of(self, entry: PriceRow, price: Price | None = None) -> dict[str, Any]:
        source = {"basis": self.basis, "source": f"{self.request.path.name}, {entry.place}"}
        if price:
            source["note"] = ". ".join(filter(None, (price.variant, price.note)))
            source |= {"date": price.date} if price.date else {}
        return source
