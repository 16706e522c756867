"""The guided start's questions. One that is left empty is filled in and marked."""

from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario import declare
from tcogui.scenario.declare import Choice, Day, Group, Id, Number, Record, Reference, Switch, Text
from tcogui.scenario.keys import input_at
from tcogui.scenario.records.finance import MONTH_NAMES, MOST_MONTHS, currency_code
from tcogui.scenario.records.profile import Profile

HOLDINGS = {
    "none": "Nothing: we pay as we go",
    "contract": "A contract for these chips",
    "owned": "We own these chips",
}
PATTERNS = {
    "steady": "About the same, day and night",
    "daily": "Busier by day",
    "peaky": "Short, sharp peaks",
}
LATER_GROWTH = {"slows": "Growth halves each year", "lasts": "Growth stays the same"}
TERMS = {0: "No commitment", 12: "One year at a time", 36: "Three years"}
RUNS_A_YEAR = {0: "None", 1: "One", 2: "Two", 3: "Three", 4: "Four", 6: "Six", 12: "Twelve"}
NEXT_RUNS = {1: "Next month", **{month: f"In {month} months" for month in range(2, 13)}}
SPEED_BASES = {"measured": "Measured", "claimed": "Vendor's claim", "guessed": "A guess"}
ALTERNATIVES = {
    "lapse": "Do nothing: sign no more",
    "commit": "Stay, on a longer or shorter term",
    "supplier": "Another GPU supplier",
    "newer": "A newer GPU",
    "tpu": "TPU",
    "trainium": "Trainium",
    "buy": "Buy and colocate",
    "tokens": "Pay per token",
    "hybrid": "Train elsewhere, serve as today",
}


def _price(label: str, help: str, absent: str, unit: str = "a chip-hour") -> Number:
    return declare.price(label, help, unit, absent=absent, above_minimum=True)


_PREPAID = declare.share(
    "Prepaid", "The share of the term that the quote wants paid up front.", absent="none"
)

_SPEED = Number(
    "Speed",
    "How many of today's chips one of these replaces, in both serving and training.",
    "× today",
    above_minimum=True,
    absent="estimate",
)
_SPEED_BASIS = Choice(
    "Speed is",
    "How the speed is known. This sets its range. Not stated, it counts as a guess.",
    SPEED_BASES,
    absent="Not stated",
)


def _monthly(label: str, help: str, absent: str = "") -> Number:
    return declare.money(label, help, "a month", above_minimum=True, absent=absent)


def _quantity(label: str) -> Number:
    help = "The number of chips in the quote. Left empty, the cheapest number is found."
    return Number(label, help, "chips", Style.WHOLE, 1, 10_000_000, absent="best size")


class OtherChips(Record):
    accelerator: Annotated[
        str | None,
        Reference("Other chips", "Rented as needed. They stay in every option.", "accelerators"),
    ] = None
    supplier: Annotated[str, Text("Supplier", "If it is not that of the main chips.")] = ""
    monthly_bill: Annotated[float | None, _monthly("Their bill", "For last month.")] = None
    price: Annotated[float | None, _price("What you pay", "For one chip.", "list price")] = None


class KnownSpeed(Record):
    """Of a chip that is quoted in a file."""

    speed: Annotated[float | None, _SPEED] = None
    speed_basis: Annotated[str | None, _SPEED_BASIS] = None


class GivenFile(Record):
    path: Annotated[str, Text("File", "A bill, a budget or a quote.", longest=4000)] = ""
    answers: Annotated[
        dict[str, Annotated[str, Text("Answer", "To a question that reading the file raises.")]],
        Group("Answers", keyed_by="questions"),
    ] = {}


class Alternative(Record):
    kind: Annotated[str, Choice("Alternative", "What to compare.", ALTERNATIVES)] = "tpu"
    accelerator: Annotated[str | None, Reference("Chip", "The chip to use.", "accelerators")] = None
    supplier: Annotated[
        str,
        Text("Supplier", "Pick one from the catalog, or type any name.", absent="typical"),
    ] = ""
    price: Annotated[
        float | None,
        _price(
            "Your quote", "The quoted price, for the term that you commit to.", "list price", ""
        ),
    ] = None
    prepaid: Annotated[float | None, _PREPAID] = None
    chips: Annotated[int | None, _quantity("Quantity")] = None
    input_price: Annotated[
        float | None,
        _price("Input price", "For a million tokens of prompt.", "included", "a million tokens"),
    ] = None
    speed: Annotated[float | None, _SPEED] = None
    speed_basis: Annotated[str | None, _SPEED_BASIS] = None
    credits: Annotated[
        float | None,
        declare.money("Credits", "Free spend that the supplier offers.", absent="none"),
    ] = None


class Answers(Record):
    title: Annotated[
        str, Text("Title", "What is being decided.", absent="What to run our AI on")
    ] = ""
    start: Annotated[str | None, input_at("finance.start")] = None
    currency: Annotated[
        str, currency_code("Reporting currency", "The results are in it. Type a code such as EUR.")
    ] = "USD"
    usd_rate: Annotated[
        float | None,
        Number(
            "Exchange rate",
            "What one US dollar costs in your currency. List prices are in dollars.",
            above_minimum=True,
        ),
    ] = None
    billed_in_dollars: Annotated[
        bool,
        Switch("Suppliers bill us in US dollars", "Bills and prices are then typed in dollars."),
    ] = False
    fiscal_year_start: Annotated[
        int,
        Choice(
            "Fiscal year starts in",
            "It dates a budget's quarters, and the results.",
            dict(enumerate(MONTH_NAMES, start=1)),
        ),
    ] = 1
    accelerator: Annotated[
        str, Reference("Chip", "The chip that you mostly use. It is on the bill.", "accelerators")
    ] = "h100_sxm"
    supplier: Annotated[str, Text("Supplier", "Pick one from the catalog, or type any name.")] = ""
    chips: Annotated[
        int | None, declare.chips("How many chips", "All that you pay for, busy or idle.", 1)
    ] = None
    monthly_bill: Annotated[
        float | None,
        declare.money(
            "Or last month's bill", "For the chips alone.", "a month", above_minimum=True
        ),
    ] = None
    requests: Annotated[
        float | None,
        Number(
            "Or traffic", "Requests that your model answers.", "requests a day", above_minimum=True
        ),
    ] = None
    price: Annotated[
        float | None,
        _price("What you pay", "For one chip, not a whole server.", "from the bill or list"),
    ] = None
    utilisation: Annotated[
        float | None,
        declare.share(
            "Utilisation",
            "The share of paid hours that do work.",
            above_minimum=True,
            absent="assume 60%",
        ),
    ] = None
    answer_tokens: Annotated[
        float | None,
        Number(
            "Length of an answer",
            "A token is about three quarters of a word.",
            "tokens",
            above_minimum=True,
            absent="assume 500",
        ),
    ] = None
    other_chips: Annotated[tuple[OtherChips, ...], Group("Other chips", "chip", most=20)] = ()
    token_bill: Annotated[
        float | None, _monthly("Pay-per-token bill", "If you use such a service.", "none")
    ] = None
    token_price: Annotated[
        float | None, _price("Output price", "It is on the bill.", "", "a million tokens")
    ] = None
    input_token_price: Annotated[
        float | None, _price("Input price", "What prompts cost.", "typical", "a million tokens")
    ] = None
    prompt_ratio: Annotated[
        float | None,
        Number(
            "Length of prompts",
            "Input tokens for each output token.",
            "× the answers",
            maximum=1e6,
            above_minimum=True,
            absent="assume 3",
        ),
    ] = None

    holding: Annotated[
        str, Choice("Signed or owned", "What is signed is owed whatever you choose.", HOLDINGS)
    ] = "none"
    months_left: Annotated[
        int | None, declare.months("Months left", "Counted from next month.")
    ] = None
    notice_date: Annotated[
        str | None,
        Day(
            "Notice date",
            "The last day to decline a renewal, like 30 Nov 2027.",
            absent="not known",
        ),
    ] = None
    renewal_price: Annotated[
        float | None,
        _price("Renewal quote", "For one year, unless you choose another term above.", "as today"),
    ] = None
    renewal_prepaid: Annotated[float | None, _PREPAID] = None
    renewal_chips: Annotated[int | None, _quantity("Quantity to renew")] = None
    promised_spend: Annotated[
        float | None,
        declare.money(
            "Spend commitment",
            "Take-or-pay with today's supplier, across all its services.",
            "a year",
            above_minimum=True,
            absent="none",
        ),
    ] = None
    promise_months: Annotated[
        int | None,
        Number("Months left of it", "Counted from next month.", "months", Style.WHOLE, 1, 120),
    ] = None
    other_spend: Annotated[
        float | None,
        declare.money(
            "Other spend that counts",
            "On that supplier's other services.",
            "a month",
            absent="none",
        ),
    ] = None
    age_months: Annotated[
        int | None,
        declare.months("Age", "How long they have been in service.", 0, absent="assume 12"),
    ] = None
    purchase_price: Annotated[
        float | None,
        _price(
            "Price paid", "With a share of the server and network.", "from the catalog", "a chip"
        ),
    ] = None
    term: Annotated[
        int | None,
        Choice(
            "Compare suppliers on",
            "Every option commits for the same term, so that none wins by a longer lock-in alone.",
            TERMS,
            absent="The same footing as today",
        ),
    ] = None

    growth: Annotated[
        float | None,
        Number(
            "Growth",
            "How fast your serving grows in the coming year. Negative if it shrinks.",
            "a year",
            Style.PERCENT,
            -1,
            100,
            above_minimum=True,
            absent="assume 30%",
        ),
    ] = None
    later_growth: Annotated[
        str, Choice("After the first year", "80% a year is nineteenfold in five.", LATER_GROWTH)
    ] = "slows"
    pattern: Annotated[
        str, Choice("Over the day", "Chips are needed for the peak, not the average.", PATTERNS)
    ] = "daily"
    runs_a_year: Annotated[
        int, Choice("Training runs a year", "Large runs that need many chips at once.", RUNS_A_YEAR)
    ] = 0
    next_run: Annotated[
        int | None,
        Choice(
            "Next run starts",
            "If not known, today is taken to be between two runs.",
            NEXT_RUNS,
            absent="Not known",
        ),
    ] = None
    training_share: Annotated[
        float | None,
        declare.share(
            "Share that is training",
            "Of a year's busy hours.",
            above_minimum=True,
            absent="assume 20%",
        ),
    ] = None
    horizon_months: Annotated[
        int | None,
        Number(
            "Look ahead",
            "How many months to compare.",
            "months",
            Style.WHOLE,
            12,
            MOST_MONTHS,
            absent="36",
        ),
    ] = None
    discount_rate: Annotated[
        float | None,
        declare.share("Discount rate", "Your cost of capital.", "a year", absent="assume 10%"),
    ] = None

    profile: Annotated[Profile, Group("Software")] = Profile()
    alternatives: Annotated[tuple[Alternative, ...], Group("Alternatives", "alternative")] = ()
    files: Annotated[tuple[GivenFile, ...], Group("Files", "file", most=30)] = ()
    speeds: Annotated[dict[Id, KnownSpeed], Group("Speeds", keyed_by="accelerators")] = {}

    @property
    def billed_in(self) -> str:
        """The currency of the amounts in the answers."""
        return "USD" if self.billed_in_dollars else self.currency

    @property
    def has_chips(self) -> bool:
        return bool(self.chips or self.monthly_bill or self.requests)
