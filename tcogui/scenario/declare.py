"""The kinds of input. One declaration gives the check, the form field and the workbook's row."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from functools import cache
from numbers import Integral, Real
from typing import Annotated, Any, Literal, cast, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema

from tcogui.formula import Style

ID_PATTERN = re.compile(r"[a-z0-9_-]+")
# Beyond this a float no longer holds cents.
LARGEST = 1e13
FURTHEST_MONTH = 600
# Of a path's, a contract's or a spend commitment's list.
MOST_PHASES = 120


def quoted(value: object) -> str:
    """A value as a message shows it: short, and as the file spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list | tuple):
        return "a list" if not isinstance(value, dict) else "a group of values"
    if isinstance(value, int) and abs(value) > 1e300:
        return "an enormous number"
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}…"


class Role(Enum):
    """What an input is to the decision, which tells the analyses what to do with it."""

    PRICE = auto()  # a supplier's, for chips or tokens
    TREND = auto()  # of such prices
    SPEED = auto()
    GROWTH = auto()  # of the work
    DEMAND = auto()  # anything else that changes how many chips are needed
    COST_GROWTH = auto()
    GO_LIVE = auto()
    DELAY = auto()
    RESALE = auto()
    BAND = auto()  # a share that cannot change alone


class Party(StrEnum):
    """Who would know a figure."""

    ENGINEERING = "Engineering"
    FINANCE = "Finance"
    SUPPLIER = "The supplier"


@dataclass(frozen=True, eq=False)
class Input:
    label: str
    help: str
    # A required input may still be absent: that blocks the results, never opening or saving.
    required: bool = field(default=False, kw_only=True)
    # What leaving it empty means.
    absent: str = field(default="", kw_only=True)
    # Where these two are None, the group that it is in says.
    role: Role | None = field(default=None, kw_only=True)
    known_by: Party | None = field(default=None, kw_only=True)
    # The file format that brought it.
    since: int = field(default=1, kw_only=True)
    # Few scenarios need it, so it is in the model and the workbook only once it is stated or ranged.
    rare: bool = field(default=False, kw_only=True)

    def format_for(self, value: Any) -> int:
        return self.since

    def check(self, value: Any) -> Any:
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.check)


@dataclass(frozen=True, eq=False)
class Number(Input):
    unit: str = ""
    style: Style = Style.NUMBER
    minimum: float = 0
    maximum: float = LARGEST
    above_minimum: bool = False
    below_maximum: bool = False
    # A fixed number shapes the graph, so it cannot be changed in the workbook or given a range.
    fixed: bool = False
    in_offer_currency: bool = False
    # In the `currency` of the row that it is in.
    in_own_currency: bool = False
    # The label reads as "the … of". One such as "Starts" only reads well as a quotation.
    noun: bool = False
    # What a sentence calls it, if not by its label.
    called: str = ""
    # How far from 0 it is worth trying, since no share of 0 is a span.
    typical: float = 0
    # The number that leaving it empty stands for. Infinity is the horizon.
    when_absent: float | None = None

    @property
    def whole(self) -> bool:
        return self.style in (Style.WHOLE, Style.MONTH)

    def allows(self, value: float) -> bool:
        high_enough = value > self.minimum if self.above_minimum else value >= self.minimum
        low_enough = value < self.maximum if self.below_maximum else value <= self.maximum
        return high_enough and low_enough

    def plausible(self, value: float, horizon: int) -> tuple[float, float]:
        """How far from a value it is worth searching, whatever the bounds."""
        if self.style is Style.MONTH or self.role is Role.DELAY:
            return min(value, 0), horizon + 1
        if self.style is Style.PERCENT:
            return min(-0.9, value), value + (1 if self.role is Role.TREND else 3)
        return value / 10 if self.role is Role.SPEED else 0, value * 10

    def check(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            example = (
                "0.15 for 15%" if self.style is Style.PERCENT else "12" if self.whole else "4.5"
            )
            raise ValueError(
                f"It is {quoted(value)}, but must be a number. Write it like {example}, "
                "without quotes."
            )
        # NumPy's numbers become Python's, which a file can hold.
        value = int(value) if isinstance(value, Integral) else float(value)
        if isinstance(value, float) and not math.isfinite(value):
            raise ValueError(f"It is {value}, but must be an ordinary number. Write it like 4.5.")
        if not self.allows(value):
            raise ValueError(f"It is {self._show(value)}, but must be {self._broken_bound(value)}.")
        if self.whole and value != int(value):
            raise ValueError(f"It is {self._show(value)}, but must be a whole number.")
        return int(value) if self.whole else cast(float, value)

    def _broken_bound(self, value: float) -> str:
        if value <= self.minimum:
            return f"{'above' if self.above_minimum else 'at least'} {self._show(self.minimum)}"
        return f"{'below' if self.below_maximum else 'at most'} {self._show(self.maximum)}"

    def _show(self, value: float) -> str:
        if abs(value) > 1e300:
            return "enormous"
        if self.style is Style.PERCENT:
            return f"{value * 100:,.12g}%"
        return f"month {value:,.12g}" if self.style is Style.MONTH else f"{value:,.15g}"


@dataclass(frozen=True, eq=False)
class Text(Input):
    longest: int = 300
    pattern: str = ""
    example: str = ""
    multiline: bool = False

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"It is {quoted(value)}, but must be text. Put it in quotes.")
        if len(value) > self.longest:
            raise ValueError(f"It has {len(value):,} characters. Shorten it to {self.longest:,}.")
        if re.search("[\ud800-\udfff\ufffe\uffff]", value):
            raise ValueError("It holds a broken character. Type it again.")
        if self.pattern and not re.fullmatch(self.pattern, value):
            raise ValueError(f"It is {quoted(value)}. Write it like {self.example}.")
        return value


@dataclass(frozen=True, eq=False)
class Day(Input):
    """A date. A source may know only its month or its year."""

    exact: bool = True

    def check(self, value: Any) -> str:
        pattern = r"\d{4}-\d\d-\d\d" if self.exact else r"\d{4}(-\d\d){0,2}"
        try:
            if not isinstance(value, str) or not re.fullmatch(pattern, value):
                raise ValueError
            date.fromisoformat(f"{value}-01-01"[:10])
        except ValueError:
            raise ValueError(f"It is {quoted(value)}. Write a date like 2027-03-31.") from None
        return value


@dataclass(frozen=True, eq=False)
class Choice(Input):
    labels: Mapping[Any, str]
    # The format that brought each choice that came later.
    added: Mapping[Any, int] = field(default_factory=dict)

    def format_for(self, value: Any) -> int:
        return self.added.get(value, self.since)

    def check(self, value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int) or value not in self.labels:
            allowed = ", ".join(map(str, self.labels))
            raise ValueError(f"It is {quoted(value)}, but must be one of: {allowed}.")
        return value


@dataclass(frozen=True, eq=False)
class Reference(Input):
    """The id of something else. Whether that exists is a matter for the checks."""

    collection: str

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > 100 or not ID_PATTERN.fullmatch(value):
            raise ValueError(
                f"{quoted(value)} is not an id. Use up to 100 small letters, digits, - and _."
            )
        return value


@dataclass(frozen=True, eq=False)
class PlanChoice(Choice):
    """One of `labels`, or the id of one of the offer's rates, which the checks look for."""

    def check(self, value: Any) -> str:
        return Reference(self.label, self.help, "rates").check(value)


@dataclass(frozen=True, eq=False)
class Switch(Input):
    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"It is {quoted(value)}, but must be true or false, without quotes.")
        return value


@dataclass(frozen=True)
class Group:
    """Names a collection, a list or a nested record."""

    label: str
    noun: str = ""
    # The collection whose ids are this one's keys, if they are not its own.
    keyed_by: str = ""
    most: int | None = None
    may_be_empty: bool = True
    role: Role | None = None
    known_by: Party | None = None
    # Signed or bought already: finance has its figures, and its prices cannot be negotiated.
    settled: bool = False
    since: int = 1


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: Annotated[str, Text("Name", "What the window and the workbook call it.")] = ""

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        slots = layout(cls)
        for key, value in data.items():
            group = slots[key].group if key in slots else None
            # Counted first, so that a huge collection is refused without being read.
            most = group.most if group else None
            if group and most and isinstance(value, dict | list | tuple) and len(value) > most:
                raise ValueError(
                    f"There are {len(value):,} {key}, and the limit is {most:,}. Remove some."
                )
            if group and not group.may_be_empty and value in ([], ()):
                raise ValueError(f"The list of {key} is empty. Give one or more, or leave it out.")
        return {key: value for key, value in data.items() if value is not None or key not in slots}

    def __eq__(self, other: object) -> bool:
        # Whether a default was spelled out makes no difference.
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def to_data(self) -> dict[str, Any]:
        """As the file holds it."""
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)


@dataclass(frozen=True)
class Slot:
    """One field of a record: a single `item`, or a map or list of them."""

    attribute: str
    shape: Literal["single", "map", "list"]
    item: Input | type[Record]
    group: Group | None


@cache
def layout(record: type[Record]) -> dict[str, Slot]:
    """A record's fields, by their names in the file."""
    hints = get_type_hints(record, include_extras=True)
    return {
        info.alias or attribute: _slot(attribute, hints[attribute])
        for attribute, info in record.model_fields.items()
    }


def _slot(attribute: str, hint: Any) -> Slot:
    inner, *notes = get_args(hint)
    if isinstance(notes[0], Input):
        return Slot(attribute, "single", notes[0], None)
    if get_origin(inner) is dict:
        return Slot(attribute, "map", _item(get_args(inner)[1]), notes[0])
    if get_origin(inner) is tuple:
        return Slot(attribute, "list", _item(get_args(inner)[0]), notes[0])
    # A nested record that may be left out is declared as `Record | None`.
    return Slot(attribute, "single", next(iter(get_args(inner)), inner), notes[0])


def _item(hint: Any) -> Input | type[Record]:
    item: Input | type[Record] = get_args(hint)[1] if get_origin(hint) is Annotated else hint
    return item


def money(label: str, help: str, unit: str = "", **more: Any) -> Number:
    return Number(label, help, unit, Style.MONEY, **more)


def price(label: str, help: str, unit: str, **more: Any) -> Number:
    return Number(label, help, unit, Style.PRICE, **more)


def quoted_price(label: str, help: str, unit: str, **more: Any) -> Number:
    """A supplier's price for chips or tokens."""
    said = {"role": Role.PRICE, "known_by": Party.SUPPLIER, "noun": True, **more}
    return price(label, help, unit, in_offer_currency=True, **said)


def share(label: str, help: str, unit: str = "", **more: Any) -> Number:
    return Number(label, help, unit, Style.PERCENT, **{"maximum": 1, **more})


def yearly_change(label: str, help: str, **more: Any) -> Number:
    return Number(label, help, "a year", Style.PERCENT, -1, 100, above_minimum=True, **more)


def month(label: str, help: str, minimum: int = -FURTHEST_MONTH, **more: Any) -> Number:
    return Number(label, help, "", Style.MONTH, minimum, FURTHEST_MONTH, **more)


def months(label: str, help: str, minimum: int = 1, **more: Any) -> Number:
    return Number(label, help, "months", Style.WHOLE, minimum, FURTHEST_MONTH, **more)


def chips(label: str, help: str, minimum: int = 0, **more: Any) -> Number:
    return Number(label, help, "chips", Style.WHOLE, minimum, 1e9, typical=256, **more)


def phases(label: str, noun: str, **more: Any) -> Group:
    """A list whose items follow one another, each for some months."""
    return Group(label, noun, most=MOST_PHASES, may_be_empty=False, since=3, **more)


Id = Annotated[str, Reference("Id", "", "")]


Lasts = Annotated[
    int | None, months("Lasts", "It follows straight after the one before.", required=True)
]
