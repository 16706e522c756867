"""What every format's rows are turned into."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import TypeVar

from tcogui.catalog.instances import Machine
from tcogui.importers.findings import Findings
from tcogui.text.folding import folded

Item = TypeVar("Item")
Likeness = TypeVar("Likeness", bound=Hashable)


class Kind(Enum):
    USAGE = auto()
    # Money that belongs to a chip's usage but brings no hours: a credit, or a commitment's fee.
    SHARE = auto()
    HOST = auto()
    UNUSED = auto()
    # Paid ahead for hours that are then billed at nothing.
    BLOCK = auto()
    # The fee of a commitment to spend, which is shared among whatever it covered.
    SPEND_FEE = auto()
    TOKENS = auto()
    OTHER = auto()
    # A total or a note, which is no part of any sum.
    NO_CHARGE = auto()


class Token(StrEnum):
    INPUT = "input"
    CACHED = "cached"
    OUTPUT = "output"
    # For a cost that is not divided among the three.
    ANY = "any"


@dataclass(slots=True)
class Charge:
    """`count` rows that are alike. `name` is the machine's, or says what else they are."""

    kind: Kind
    name: str
    billed: float = 0.0
    effective: float = 0.0
    machine: Machine | None = None
    quantity: float | None = None
    unit: str = ""
    commitment: str = ""
    committed: bool = False
    # The chips that a host could be carrying.
    hosts: tuple[str, ...] = ()
    doubt: str = ""
    count: int = 1
    date: str = ""
    currency: str = ""
    provider: str = ""
    place: str = ""
    month: str = ""
    # The latest of its rows' days of the month, or 0 if that is unknown.
    day: int = 0
    first_day: int = 0
    chip_hours: float = 0.0
    first_date: str = ""
    # What the bill calls it, kept only if there are answers that may name it.
    wording: str = ""
    # The month of the invoice that it is on, where the file says.
    billed_in: str = ""
    # Whether it corrects an earlier row.
    amends: bool = False
    # What a commitment to spend took off it.
    covered: float = 0.0
    # What columns of discounts would take off its billed and its effective cost.
    discount: tuple[float, float] = (0.0, 0.0)
    tokens: Mapping[Token, float] = field(default_factory=dict)
    pays_for: Token | None = None
    # Where files are compared: its account, and a number that stands for its resources and times.
    account: str = ""
    fingerprint: int = 0

    @property
    def chip(self) -> str:
        return self.machine.accelerator if self.machine else ""


def grouped(items: Iterable[Item], key: Callable[[Item], Likeness]) -> dict[Likeness, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


# A bill repeats its wording in every month, so what is worked out from it is kept.
by_wording = lru_cache(maxsize=20_000)


@by_wording
def _word(text: str) -> str:
    return folded(text).replace(" ", "")


@dataclass
class LikeRows:
    """Rows with the same text in the fields that matter, and the sums of their numbers."""

    texts: dict[str, str]
    # None where the cells are empty. A field whose column is absent is not here.
    numbers: dict[str, float | None]
    count: int
    # The first of its rows, where that is known.
    line: int | None = None
    fault: str = ""
    is_total: bool = False
    is_heading: bool = False
    # A word that stands where a number should, as “Tax” does under Google's reports.
    label: str = ""
    # What is wrong with its quantity, which matters only if that is a chip's hours.
    quantity_fault: str = ""
    first_date: str = ""
    fingerprint: int = 0

    def text(self, name: str) -> str:
        return self.texts.get(name, "")

    def word(self, name: str) -> str:
        return _word(self.text(name))

    def amount(self, name: str) -> float:
        return self.numbers.get(name) or 0.0


def not_usage(category: str, cost: float) -> Charge:
    """Tax, credits and the like. A type that is not known could be hiding usage."""
    charge = Charge(Kind.OTHER, category or "No type of charge", cost, cost)
    known = "tax|credit|refund|discount|fee|purchase|adjust|round|negation|subscription"
    if not re.search(known, category, re.I):
        charge.doubt = "This type of charge is not known. Correct it, or export the bill again."
    return charge


@dataclass(frozen=True)
class Format:
    """Fields and the headings that may hold them, best first, as `heading_key` spells them."""

    name: str
    provider: str
    texts: Mapping[str, str]
    # The first is the billed cost, or what a file without costs counts.
    numbers: Mapping[str, str]
    # The fields by which it is recognised, and the others that it cannot do without.
    signs: tuple[str, ...]
    needs: Mapping[str, str]
    charges: Callable[[LikeRows, Findings], list[Charge]]
    # Fields that are one member of a cell of JSON, with a pattern for the member's name.
    members: Mapping[str, str] = field(default_factory=dict)
    # Fields that say only whether their cell holds this text, in lower case.
    marked_by: Mapping[str, str] = field(default_factory=dict)
    # Fields that are found, but too varied to group by.
    details: Mapping[str, str] = field(default_factory=dict)
    # Fields that are not read if the file has one of these better ones.
    stand_ins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # For what `signs` cannot say. It is given the column of each field.
    fits: Callable[[Mapping[str, int]], bool] = lambda _: True
    counts_tokens: bool = False
    # What a field's numbers are multiplied by, if they are in cents, thousands or seconds.
    scales: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class BillColumns:
    format: Format
    headings: Sequence[str]
    # The column of each field that the file has.
    columns: dict[str, int]

    @property
    def numbers(self) -> list[str]:
        return [name for name in self.format.numbers if name in self.columns]
