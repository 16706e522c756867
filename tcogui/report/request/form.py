"""The rows of a request's form. Replies are read by its words, so they are a file format."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from tcogui.scenario.records.holdings import CREDITED

TITLE = "Request for quotation"
SUPPLIER, BUYER, REPLY_BY, REGION = "Supplier", "Buyer", "Reply by", "Region"
CORNER, HINTS = "Item", "What to enter"
INSTRUCTIONS = (
    "Please fill in the yellow cells and send this file back. Leave blank what you do not offer. "
    "Each case is an alternative to the others; parts such as 1a and 1b go together."
)
VOLUMES, VOLUMES_NOTE = "Volumes", "By month. A forecast, not an order."
NOT_GIVEN = "to be confirmed"
TRANCHES = (1, 2)


class Kind(StrEnum):
    RENT = "Rent"
    BUY = "Buy"
    LEASE = "Lease"
    TOKENS = "Pay per token"


class Entry(Enum):
    TEXT = auto()
    WHOLE = auto()
    MONEY = auto()
    SHARE = auto()
    MONTH = auto()
    DAY = auto()


@dataclass(frozen=True)
class Field:
    id: str
    label: str
    hint: str
    entry: Entry
    kinds: tuple[Kind, ...] = (Kind.RENT,)
    # Values and their labels.
    choices: dict[Any, str] | None = None
    # Given by the buyer, and not to be changed.
    is_fixed: bool = False


_ALL, _HARDWARE = tuple(Kind), (Kind.BUY, Kind.LEASE)
_CHIPS, _OVER_TIME = (Kind.RENT, *_HARDWARE), (Kind.RENT, Kind.LEASE)
_TOKENS, _LEASE = (Kind.TOKENS,), (Kind.LEASE,)
_T, _WHOLE, _MONEY, _SHARE = Entry.TEXT, Entry.WHOLE, Entry.MONEY, Entry.SHARE
_OF_THE_TERM = "Month of the term; its first is 1"
_PAID = {False: "At the end of each month", True: "At the start of each month"}

_ASKED = [
    Field("kind", "Deal", "", _T, _ALL, {kind: kind.value for kind in Kind}, is_fixed=True),
    Field("chip", "Chip", "", _T, _CHIPS, is_fixed=True),
    Field("start", "First month", "Of service", Entry.MONTH, _CHIPS),
    Field("months", "Term", "In months", _WHOLE, _OVER_TIME),
    Field("chips", "Chips", "In the first month; chips, not servers", _WHOLE, _CHIPS),
]
_PRICES = [
    Field("currency", "Currency", "Of every amount below", _T, _ALL, is_fixed=True),
    Field("rate", "Price per chip-hour", "After all discounts, until any step below", _MONEY),
    Field("price", "Price per chip", "To buy, with its share of the server", _MONEY, _HARDWARE),
    Field("list_price", "List price", "For the same unit, before discounts", _MONEY, _CHIPS),
    Field("on_demand", "On-demand price", "Per chip-hour, beyond the chips above", _MONEY),
    Field("free", "Free months", "How many, at the start of the term", _WHOLE),
    Field("rental", "Lease payment", "A month, for all the chips", _MONEY, _LEASE),
    Field("in_advance", "Lease is paid", "If blank, at the end", _T, _LEASE, _PAID),
    Field("buyout", "Buyout", "For all the chips; 0 if they become ours", _MONEY, _LEASE),
    Field("token_price", "Output tokens", "Price per million", _MONEY, _TOKENS),
    Field("input_token_price", "Input tokens", "Price per million", _MONEY, _TOKENS),
    Field("cached_token_price", "Cached input tokens", "Price per million", _MONEY, _TOKENS),
]
_PREPAYMENT = [
    Field("prepaid", "Prepayment", "% of the whole value, or a lease's price", _SHARE, _OVER_TIME),
    Field("prepaid_against", "Prepayment is credited", "If blank, evenly", _T, choices=CREDITED),
]
_EXIT = [
    Field("exit_after", "Exit allowed after", "Months of the term", _WHOLE),
    Field("exit_share", "Payable on exit", "% of the remaining bills; 0% if none", _SHARE),
    Field("exit_fee", "Exit fee", "A fixed sum on top", _MONEY),
]
_CREDITS = [
    field
    for n in TRANCHES
    for field in (
        Field(f"credit.{n}", f"Credit {n}: amount", "Set against this deal's bills", _MONEY),
        Field(f"credit.{n}.first", f"Credit {n}: first month", _OF_THE_TERM, _WHOLE),
        Field(f"credit.{n}.last", f"Credit {n}: last month", "Blank if it never expires", _WHOLE),
    )
]
_CHARGES = [
    Field("spend", "Spend commitment", "The least we must spend with you, a year", _MONEY),
    Field("once", "One-off fees", "Such as set-up or delivery", _MONEY, _CHIPS),
    Field("monthly", "Other charges", "A month, such as storage or support", _MONEY, _CHIPS),
]
_CONDITIONS = [
    Field("capacity_terms", "Capacity", "Is it guaranteed, and from when?", _T, _ALL),
    Field("flexibility", "Other rights", "To resell, reduce, or swap chips", _T, _CHIPS),
    Field("exclusions", "Not included", "Such as tax or data transfer", _T, _ALL),
    Field("remarks", "Anything else", "That changes what we would pay", _T, _ALL),
    Field("expires", "Valid until", "The last day to accept this quote", Entry.DAY, _ALL),
    Field("reference", "Our reference", "Please leave it as it is", _T, _ALL, is_fixed=True),
]


def step_fields(number: int) -> list[Field]:
    key, name = f"step.{number}", f"Step {number}"
    return [
        Field(f"{key}.month", f"{name}: from month", _OF_THE_TERM, _WHOLE),
        Field(f"{key}.chips", f"{name}: chips", "In all; blank if unchanged", _WHOLE),
        Field(f"{key}.rate", f"{name}: price", "Per chip-hour; blank if unchanged", _MONEY),
    ]


def sections(steps: int) -> dict[str, list[Field]]:
    return {
        "What we ask for: change it if you offer something else": _ASKED,
        "Price": _PRICES,
        "Ramp and price steps": [f for n in range(1, steps + 1) for f in step_fields(n)],
        "Paying in advance": _PREPAYMENT,
        "Exit: leave it blank if there is no such right": _EXIT,
        "Credits": _CREDITS,
        "Commitments and other charges": _CHARGES,
        "Capacity and validity": _CONDITIONS,
    }
