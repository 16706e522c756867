"""A row of the pricing table."""

from typing import Annotated

from tcogui.scenario import declare
from tcogui.scenario.declare import (
    Day,
    Group,
    Id,
    Lasts,
    Number,
    Party,
    Record,
    Reference,
    Role,
    Switch,
    Text,
    chips,
    phases,
    quoted_price,
    share,
    yearly_change,
)
from tcogui.scenario.records.finance import currency_code

TOKEN_PRICES = ("token_price", "input_token_price", "cached_token_price")
HOURLY_PRICES = ("on_demand", "spot", "commit_1y", "commit_3y")
PLAN_MONTHS = {"commit_1y": 12, "commit_3y": 36}


def supplier_key(provider: str) -> str:
    """Names of one supplier match whatever their case or outer spaces."""
    return provider.strip().casefold()


def plan_field(plan: str) -> str:
    """Where in an offer the price of a contract's plan is."""
    return plan if plan in PLAN_MONTHS else f"rates.{plan}.price"


def hourly(label: str, help: str, absent: str = "") -> Number:
    return quoted_price(label, help, "a chip-hour", absent=absent)


CarbonIntensity = Annotated[
    float | None,
    Number(
        "Carbon intensity",
        "The emissions of the electricity where these chips run. It changes no cost.",
        "g CO2e a kWh",
        absent="unknown",
    ),
]


class Rate(Record):
    """A price for a term or plan that has no column of its own, such as 24 months or flex."""

    price: Annotated[
        float | None, hourly("Price", "The price under this plan, for every hour of its term.")
    ] = None
    months: Annotated[
        int | None,
        declare.months("Term", "The shortest term that this price needs.", absent="any", noun=True),
    ] = None


class PricePhase(Record):
    months: Lasts = None
    level: Annotated[
        float | None,
        share(
            "Price level",
            "The prices in its first month, against those in the table.",
            "of the listed price",
            maximum=1000,
            above_minimum=True,
            absent="goes on from the month before",
            known_by=Party.FINANCE,
            noun=True,
            rare=True,
        ),
    ] = None
    drift: Annotated[
        float,
        yearly_change(
            "Price trend",
            "How prices move during it.",
            role=Role.TREND,
            known_by=Party.FINANCE,
            noun=True,
            rare=True,
        ),
    ] = 0


class Offer(Record):
    """One accelerator from one supplier, or a pay-per-token service."""

    accelerator: Annotated[
        str | None,
        Reference(
            "Chip",
            "The kind of AI chip. Speeds are entered for each kind. Leave it empty for a "
            "pay-per-token service.",
            "accelerators",
        ),
    ] = None
    provider: Annotated[str, Text("Supplier", "Who sells or rents it.")] = ""
    currency: Annotated[
        str | None,
        currency_code(
            "Currency",
            "The currency of this row's prices, and of contracts and purchases made on it.",
            absent="the reporting currency",
        ),
    ] = None
    node_chips: Annotated[
        int,
        chips(
            "Chips in a node", "Chips come in whole servers, so needs are rounded up to this.", 1
        ),
    ] = 1
    on_demand: Annotated[
        float | None,
        hourly(
            "On-demand price",
            "The price with no commitment. Without one, nothing can be rented beyond what is "
            "committed or owned.",
        ),
    ] = None
    spot: Annotated[
        float | None, hourly("Spot price", "The price of chips that the supplier may take back.")
    ] = None
    commit_1y: Annotated[
        float | None, hourly("1-year price", "The price when every hour of a year is paid for.")
    ] = None
    commit_3y: Annotated[
        float | None, hourly("3-year price", "The price when every hour of 3 years is paid for.")
    ] = None
    purchase: Annotated[
        float | None,
        quoted_price(
            "Purchase price",
            "The price to buy one chip, with its share of the server and the network.",
            "a chip",
        ),
    ] = None
    token_price: Annotated[
        float | None,
        quoted_price(
            "Token price",
            "For a pay-per-token service: the price of a million output tokens. Without an input "
            "price, include the input tokens that go with them.",
            "a million tokens",
        ),
    ] = None
    input_token_price: Annotated[
        float | None,
        quoted_price(
            "Input token price",
            "For a pay-per-token service: what prompts cost.",
            "a million tokens",
            since=3,
            rare=True,
        ),
    ] = None
    cached_token_price: Annotated[
        float | None,
        quoted_price(
            "Cached token price",
            "For a pay-per-token service: what the repeated part of a prompt costs.",
            "a million tokens",
            absent="the input price",
            since=3,
            rare=True,
        ),
    ] = None
    drift: Annotated[
        float,
        yearly_change(
            "Price trend",
            "How this row's prices move; negative if they fall. A signed rate stays fixed.",
            role=Role.TREND,
            known_by=Party.FINANCE,
            noun=True,
        ),
    ] = 0
    path: Annotated[tuple[PricePhase, ...], phases("Price path", "period")] = ()
    spot_loss: Annotated[
        float,
        share(
            "Spot work lost",
            "The share of work on spot chips that is interrupted and has to be run again.",
            below_maximum=True,
        ),
    ] = 0
    goodput: Annotated[
        float,
        share(
            "Goodput",
            "The share of training time that survives failures and restarts. Leave 100% if your "
            "training speeds already allow for them.",
            above_minimum=True,
            role=Role.DEMAND,
            noun=True,
        ),
    ] = 1
    rates: Annotated[dict[Id, Rate], Group("Other terms and plans", "rate", most=50)] = {}
    region: Annotated[str, Text("Region", "Where the chips are. Prices differ by region.")] = ""
    expires: Annotated[
        str | None,
        Day(
            "Quote expires",
            "The last day on which these prices can be accepted. It counts towards the date to "
            "decide by, and changes no cost.",
        ),
    ] = None
    rented_kw: Annotated[
        float | None,
        Number(
            "Power of a rented chip",
            "Its average draw over the hours paid for, with its share of the server and the "
            "building: well above the chip's own watts. Rent includes power, so it changes no cost.",
            "kW a chip",
            above_minimum=True,
            absent="unknown",
        ),
    ] = None
    carbon_intensity: CarbonIntensity = None
    capacity_terms: Annotated[
        str, Text("Capacity", "Whether the supplier guarantees the chips, and from when.")
    ] = ""
    flexibility: Annotated[
        str, Text("Flexibility", "Any right to cancel, resell, reduce, or swap for newer chips.")
    ] = ""
    exclusions: Annotated[
        str, Text("Excluded", "What the quote leaves out, such as storage, support or tax.")
    ] = ""
    listing: Annotated[
        str, Text("Catalog entry", "The entry that it came from, and can be updated from.")
    ] = ""

    @property
    def per_token(self) -> bool:
        return self.token_price is not None

    def shortest_term(self, plan: str) -> int:
        """The months that a contract needs for this plan's price."""
        return PLAN_MONTHS.get(plan) or self.rates[plan].months or 1


class Discount(Record):
    """Negotiated with one supplier, off every price that the pricing table lists for it."""

    provider: Annotated[
        str, Text("Supplier", "As the pricing table names it. Capitals make no difference.")
    ] = ""
    share: Annotated[
        float,
        declare.share(
            "Discount",
            "Off every listed price of this supplier.",
        ),
    ] = 0
    off_agreed: Annotated[
        bool,
        Switch(
            "Off agreed rates too",
            "Also off the options' agreed rates, in every phase, and their purchases' own prices. "
            "What is signed or owned already stays as it is.",
            since=3,
            rare=True,
        ),
    ] = False
