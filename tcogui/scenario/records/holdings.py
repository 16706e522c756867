"""Contracts, hardware, staff and other costs: rows of an option, or of every option."""

import math
from typing import Annotated, ClassVar

from pydantic import Field

from tcogui.scenario import declare
from tcogui.scenario.declare import (
    Choice,
    Day,
    Group,
    Lasts,
    Number,
    Party,
    PlanChoice,
    Record,
    Reference,
    Role,
    Switch,
    Text,
    quoted_price,
)
from tcogui.scenario.records.financing import Financing, Lease
from tcogui.scenario.records.offer import PLAN_MONTHS, CarbonIntensity, hourly, plan_field

COST_CATEGORIES = {
    "storage": "Storage",
    "transfer": "Data transfer",
    "support": "Support",
    "other": "Other",
}
CREDITED = {
    "all": "Evenly over all bills",
    "first": "Against the first bills",
    "last": "Against the last bills",
}
PLANS = {"commit_1y": "The 1-year price", "commit_3y": "The 3-year price"}

OfferId = Annotated[
    str | None, Reference("Offer", "The row of the pricing table.", "offers", required=True)
]
FirstMonth = Annotated[int, declare.month("First month", "The first month in which it is paid.")]
LastMonth = Annotated[
    int | None,
    declare.month(
        "Last month", "The last month in which it is paid.", absent="goes on", when_absent=math.inf
    ),
]
YEARLY_COST_HELP = "One person's fully loaded cost: salary, benefits, taxes and overhead."
EXIT_MONTH = declare.month(
    "Ended after",
    "Its last month, if you use its exit right. What leaving costs is paid then.",
    1,
    absent="runs its term",
    when_absent=math.inf,
    since=3,
    rare=True,
)
SIZED_LATER = Switch(
    "Sized later",
    "You will fix its size only when it starts. Wherever other figures are varied, it follows the "
    "demand seen by then.",
    since=3,
    rare=True,
)
_STARTS = ("Starts", "The first month that is billed.")
_IN_SERVICE = ("In service", "The first month of use. It is paid for just before.")


class HoldingRow(Record):
    """Chips on an offer for some months. Ask it, and not its fields' names, for these."""

    first_field: ClassVar[str]
    price_field: ClassVar[str]

    offer: OfferId = None
    chips: Annotated[int | None, declare.chips("Chips", "")] = None

    @property
    def first(self) -> int:
        return int(getattr(self, self.first_field))

    @property
    def listed_field(self) -> str | None:
        """Where in its offer its price is, unless it has its own."""
        raise NotImplementedError

    @property
    def like_field(self) -> str | None:
        """Where in its offer a price for the same terms would be."""
        raise NotImplementedError

    def at_own_price(self, price: float) -> dict[str, float | None]:
        """The fields that take it off the pricing table."""
        return {self.price_field: price}


class Phase(Record):
    months: Lasts = None
    share: Annotated[
        float,
        declare.share(
            "Chips held",
            "Less than all during a ramp.",
            "of the contract's chips",
            role=Role.DEMAND,
        ),
    ] = 1
    level: Annotated[
        float,
        declare.share(
            "Price",
            "0% makes these months free.",
            "of the contract's rate",
            maximum=1000,
            noun=True,
        ),
    ] = 1


class Contract(HoldingRow):
    first_field, price_field = "start", "rate"

    chips: Annotated[
        int | None, declare.chips("Chips", "Billed for every hour, used or not.", required=True)
    ] = None
    months: Annotated[
        int | None,
        declare.months(
            "Term", "Its whole length, counted from its start.", required=True, noun=True
        ),
    ] = None
    start: Annotated[int, declare.month(*_STARTS)] = 1
    rate: Annotated[
        float | None, hourly("Agreed rate", "For the whole term, unless its phases step the price.")
    ] = None
    plan: Annotated[
        str | None,
        PlanChoice(
            "Priced at",
            "A price from the pricing table, as it will stand when the contract starts; or a rate "
            "agreed for this contract.",
            PLANS,
            absent="An agreed rate",
        ),
    ] = None
    prepaid: Annotated[
        float,
        declare.share("Prepaid", "The share of the whole term that is paid before it starts."),
    ] = 0
    prepaid_against: Annotated[
        str,
        Choice(
            "Prepayment is credited",
            "Which bills the prepayment pays. The later they are, the longer your money waits.",
            CREDITED,
            known_by=Party.SUPPLIER,
            since=3,
            rare=True,
        ),
    ] = "all"
    phases: Annotated[
        tuple[Phase, ...], declare.phases("Phases", "phase", known_by=Party.SUPPLIER)
    ] = ()
    notice_date: Annotated[
        str | None,
        Day(
            "Notice date",
            "The last day on which you can decline to renew. It counts towards the date to decide "
            "by, and changes no cost.",
        ),
    ] = None
    exit_fee: Annotated[
        float | None,
        declare.money(
            "Exit fee",
            "The fixed sum that ending it early costs. Enter 0 if leaving is free.",
            in_offer_currency=True,
            absent="none",
            known_by=Party.SUPPLIER,
        ),
    ] = None
    exit_share: Annotated[
        float | None,
        declare.share(
            "Payable on exit",
            "The share of the remaining bills that ending it early costs, beside any fee.",
            "of the remaining bills",
            absent="none",
            known_by=Party.SUPPLIER,
            since=3,
            rare=True,
        ),
    ] = None
    exit_after: Annotated[
        int,
        declare.months(
            "Exit allowed after",
            "It must run at least this long.",
            0,
            known_by=Party.SUPPLIER,
            since=3,
            rare=True,
        ),
    ] = 0
    minimum_spend: Annotated[
        float | None,
        declare.money(
            "Minimum spend",
            "The least you must spend on this offer over the whole term. It is priced only once "
            "you turn it into a spend commitment.",
            "over the term",
            in_offer_currency=True,
            absent="none recorded",
            known_by=Party.SUPPLIER,
        ),
    ] = None
    lease: Annotated[Lease | None, Group("Lease in the books", known_by=Party.FINANCE, since=3)] = (
        None
    )

    @property
    def listed_field(self) -> str | None:
        return plan_field(self.plan) if self.plan else None

    @property
    def like_field(self) -> str | None:
        return next((plan for plan, term in PLAN_MONTHS.items() if term == self.months), None)

    def at_own_price(self, price: float) -> dict[str, float | None]:
        return {"rate": price, "plan": None}

    @property
    def earliest_exit(self) -> int:
        return max(1, self.start, self.start + self.exit_after - 1)

    @property
    def has_exit_right(self) -> bool:
        return self.exit_fee is not None or self.exit_share is not None


class NewContract(Contract):
    start: Annotated[int, declare.month(*_STARTS, minimum=1)] = 1
    exit_month: Annotated[int | None, EXIT_MONTH] = None
    sized_later: Annotated[bool, SIZED_LATER] = False


class Purchase(HoldingRow):
    first_field, price_field = "in_service", "price"

    chips: Annotated[int | None, declare.chips("Chips", "How many are bought.", required=True)] = (
        None
    )
    life_months: Annotated[
        int | None,
        declare.months(
            "Useful life",
            "How long they serve and are depreciated.",
            required=True,
            known_by=Party.FINANCE,
            noun=True,
        ),
    ] = None
    in_service: Annotated[int, declare.month(*_IN_SERVICE)] = 1
    power_price: Annotated[
        float,
        declare.price(
            "Electricity",
            "Leave 0 if colocation includes it.",
            "a kWh",
            known_by=Party.FINANCE,
            typical=0.3,
        ),
    ] = 0
    colo_price: Annotated[
        float,
        declare.price(
            "Colocation",
            "Rent for data-centre space and cooling.",
            "a kW-month",
            known_by=Party.FINANCE,
            typical=300,
        ),
    ] = 0
    price: Annotated[
        float | None,
        quoted_price(
            "Price",
            "For one chip, with its share of the server and the network.",
            "a chip",
            absent="the offer's",
        ),
    ] = None
    resale: Annotated[
        float,
        declare.share(
            "Value at end of life",
            "What they fetch when their useful life is over. Until then they are worth more, and "
            "that is the residual value at the horizon. “Used hardware fetches”, on the Basics "
            "page, scales both.",
            "of the price",
            known_by=Party.FINANCE,
            noun=True,
        ),
    ] = 0
    kw_per_chip: Annotated[
        float,
        Number(
            "Power", "The whole server's peak draw, divided by its chips.", "kW a chip", typical=2
        ),
    ] = 0
    idle_draw: Annotated[
        float, declare.share("Power when idle", "What an idle server still draws.", "of peak")
    ] = 1
    pue: Annotated[
        float,
        Number("PUE", "The building's total power divided by the servers' own.", "", minimum=1),
    ] = 1
    maintenance: Annotated[
        float, declare.share("Maintenance", "Support and spares.", "of the price a year")
    ] = 0
    carbon_intensity: CarbonIntensity = None
    seller: Annotated[
        str,
        Text(
            "Seller",
            "Who sells or leases the hardware, if not the supplier that rents out its peaks.",
            since=3,
            rare=True,
        ),
    ] = ""
    financing: Annotated[
        Financing | None, Group("Loan or lease", known_by=Party.SUPPLIER, since=3)
    ] = None
    handed_back: Annotated[
        bool,
        Switch(
            "Handed back",
            "It goes back to the lessor when the term ends. The term then stands for its useful "
            "life and the buyout for its value, whatever used hardware fetches.",
            since=3,
            rare=True,
        ),
    ] = False
    tax_upfront: Annotated[
        float,
        declare.share(
            "Deducted at once",
            "For tax only, as under full expensing. The rest is deducted as it is depreciated.",
            "of the price",
            known_by=Party.FINANCE,
            since=3,
            rare=True,
        ),
    ] = 0

    @property
    def listed_field(self) -> str | None:
        return "purchase" if self.price is None else None

    @property
    def like_field(self) -> str | None:
        return "purchase"


class NewPurchase(Purchase):
    in_service: Annotated[int, declare.month(*_IN_SERVICE, minimum=1)] = 1
    sized_later: Annotated[bool, SIZED_LATER] = False


class Staff(Record):
    fte: Annotated[
        float | None, Number("People", "Half of one person's time is 0.5.", "FTE", required=True)
    ] = None
    yearly_cost: Annotated[
        float | None,
        declare.money(
            "Cost a person", YEARLY_COST_HELP, "a year", required=True, known_by=Party.FINANCE
        ),
    ] = None
    first_month: FirstMonth = 1
    last_month: LastMonth = None


class Tier(Record):
    threshold: Annotated[
        float | None,
        Number(
            "From", "The monthly quantity above which this price applies.", "units", required=True
        ),
        Field(alias="from"),
    ] = None
    price: Annotated[
        float | None,
        declare.price(
            "Price",
            "For the units within this tier only.",
            "a unit",
            required=True,
            known_by=Party.FINANCE,
            noun=True,
        ),
    ] = None


class Cost(Record):
    category: Annotated[
        str, Choice("Category", "Where it appears in the results.", COST_CATEGORIES)
    ] = "other"
    quantity: Annotated[
        float,
        Number("Quantity", "In any unit, such as terabytes. For a flat fee, enter 1.", "a month"),
    ] = 0
    unit_price: Annotated[
        float,
        declare.price(
            "Unit price", "The price of one unit.", "a unit", known_by=Party.FINANCE, noun=True
        ),
    ] = 0
    tiers: Annotated[tuple[Tier, ...], Group("Price tiers", "tier", most=50)] = ()
    growth: Annotated[
        float,
        declare.yearly_change(
            "Growth", "How fast the quantity grows.", role=Role.COST_GROWTH, noun=True
        ),
    ] = 0
    share_of_bill: Annotated[
        float,
        declare.share(
            "Share of the bill", "For support that is charged on the bill for chips and tokens."
        ),
    ] = 0
    first_month: FirstMonth = 1
    last_month: LastMonth = None
    once: Annotated[
        float, declare.money("One-time amount", "Paid once, apart from the monthly cost.")
    ] = 0
    month: Annotated[
        int, declare.month("Paid in", "When the one-time amount is paid: a month, or “signing”.")
    ] = 0
