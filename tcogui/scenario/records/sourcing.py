"""What suppliers were asked and have offered, and scores for what has no price. No cost reads it."""

from typing import Annotated

from tcogui.scenario import declare
from tcogui.scenario.declare import Day, Group, Id, Number, Record, Reference, Switch, Text
from tcogui.scenario.records.finance import currency_code

LOWEST_SCORE, HIGHEST_SCORE = 1, 5
# Results may be far larger than any input.
_LARGEST = 1e300
_OFFERED = "As it was offered."

Npv = Annotated[
    float,
    declare.money(
        "NPV of costs", "As it stood.", minimum=-_LARGEST, maximum=_LARGEST, in_own_currency=True
    ),
]


def _amount(label: str) -> Number:
    return declare.money(label, _OFFERED, maximum=_LARGEST, in_own_currency=True)


def _price(label: str) -> Number:
    return declare.price(label, "For a chip-hour, or a bought chip.", "", in_own_currency=True)


class Bid(Record):
    """One contract or purchase, as a supplier offered it in a round."""

    supplier: Annotated[str, Text("Supplier", "Who offered it.")]
    option: Annotated[str, Reference("Option", "The option that it was for.", "options")]
    deal: Annotated[str, Text("Deal", "The key of the contract or purchase that it became.")]
    currency: Annotated[str, currency_code("Currency", "Of its amounts.")]
    price: Annotated[float, _price("Price")]
    bought: Annotated[bool, Switch("Bought", "The price is for a chip, not a chip-hour.")] = False
    list_price: Annotated[float | None, _price("List price")] = None
    chips: Annotated[int, declare.chips("Chips", _OFFERED)] = 0
    months: Annotated[int | None, declare.months("Term", _OFFERED)] = None
    value: Annotated[float | None, _amount("Total contract value")] = None
    volume: Annotated[
        float | None, Number("Volume", "Chip-hours over the term, or chips.", maximum=_LARGEST)
    ] = None
    prepaid: Annotated[float | None, declare.share("Prepaid", _OFFERED)] = None
    credits: Annotated[float | None, _amount("Credits")] = None
    exit_after: Annotated[int | None, declare.months("Exit allowed after", _OFFERED, 0)] = None
    exit_share: Annotated[float | None, declare.share("Payable on exit", _OFFERED)] = None
    exit_fee: Annotated[float | None, _amount("Exit fee")] = None


class Answer(Record):
    currency: Annotated[str, currency_code("Currency", "The reporting currency at the time.")]
    recommended: Annotated[
        str | None, Reference("Recommended", "The recommendation at the time.", "options")
    ] = None
    npv: Annotated[dict[Id, Npv], Group("NPV of costs", keyed_by="options")] = {}


class Round(Record):
    """Only the offers that were new or changed, and what the answer then came to."""

    date: Annotated[str, Day("Recorded on", "The day on which it was entered.")]
    bids: Annotated[tuple[Bid, ...], Group("Offers", "offer")] = ()
    before: Annotated[Answer | None, Group("Answer before it")] = None
    after: Annotated[Answer | None, Group("Answer after it")] = None


class Score(Record):
    score: Annotated[
        float | None,
        Number(
            "Score",
            f"From {LOWEST_SCORE}, poor, to {HIGHEST_SCORE}, excellent. It changes no cost.",
            f"of {HIGHEST_SCORE}",
            minimum=LOWEST_SCORE,
            maximum=HIGHEST_SCORE,
            absent="not scored",
        ),
    ] = None
    reason: Annotated[str, Text("Reason", "Why it gets this score.", longest=2000)] = ""


class Criterion(Record):
    weight: Annotated[
        float,
        Number(
            "Weight",
            "How much it counts beside the others. The weights need not add up to 100.",
            maximum=1000,
        ),
    ] = 1
    scores: Annotated[dict[Id, Score], Group("Scores", "score", keyed_by="options")] = {}


class Sourcing(Record):
    buyer: Annotated[str, Text("Buyer", "Your company, and whom to reply to.")] = ""
    reply_by: Annotated[str | None, Day("Reply by", "The last day for suppliers' replies.")] = None
    region: Annotated[str, Text("Region", "Where the chips are to be.")] = ""
    rounds: Annotated[dict[Id, Round], Group("Rounds", "round")] = {}
    criteria: Annotated[dict[Id, Criterion], Group("Criteria", "criterion", most=30)] = {}
