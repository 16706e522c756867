"""The guided start's questions. One that is left empty is filled in and marked."""

from typing import Annotated

from tcogui.formula import Style
from tcogui.scenario import declare
from tcogui.scenario.declare import Choice, Day, Group, Number, Record, Reference, Text
from tcogui.scenario.records.finance import MOST_MONTHS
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


class Alternative(Record):
    kind: Annotated[str, Choice("Alternative", "What to compare.", ALTERNATIVES)] = "tpu"
    accelerator: Annotated[str | None, Reference("Chip", "The chip to use.", "accelerators")] = None
    supplier: Annotated[
        str,
        Text("Supplier", "Pick one from the catalog, or type any name.", absent="cheapest listed"),
    ] = ""
    price: Annotated[
        float | None,
        _price(
            "Your quote", "The quoted price, for the term that you commit to.", "list price", ""
        ),
    ] = None
    prepaid: Annotated[float | None, _PREPAID] = None
    speed: Annotated[
        float | None,
        Number(
            "Speed",
            "How many of today's chips one of these replaces, in both serving and training.",
            "× today",
            above_minimum=True,
            absent="estimate",
        ),
    ] = None
    speed_basis: Annotated[
        str | None,
        Choice(
            "Speed is",
            "How the speed is known. This sets its range. Not stated, it counts as a guess.",
            SPEED_BASES,
            absent="Not stated",
        ),
    ] = None
    credits: Annotated[
        float | None,
        declare.money("Credits", "Free spend that the supplier offers.", absent="none"),
    ] = None


class Answers(Record):
    title: Annotated[
        str, Text("Title", "What is being decided.", absent="What to run our AI on")
    ] = ""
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
            "How fast your serving grows.",
            "a year",
            Style.PERCENT,
            -1,
            100,
            above_minimum=True,
            absent="assume 30%",
        ),
    ] = None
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
