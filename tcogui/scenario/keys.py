"""Dotted keys, such as options.tpu.moves.chat.go_live: reading, listing and naming inputs."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from typing import Any

from tcogui.common.errors import InputError, Problem
from tcogui.formula import Style, Unit
from tcogui.scenario.declare import Choice, Input, Number, PlanChoice, Record, Slot, layout
from tcogui.scenario.records.decision import INVOICE
from tcogui.scenario.schema import Scenario

_PART = r'"[^"]+"|[^."]+'
# Each of these holds what is known about an input, under the input's key.
ABOUT_INPUTS = ("ranges", "sources", "estimates")
# No cost depends on these.
NOT_INPUTS = frozenset(
    {*ABOUT_INPUTS, "what_ifs", "budget", "actuals", "profile", "tests", "record", "versions"}
    | {"sourcing"}
)


@lru_cache(maxsize=20_000)
def split_key(key: str) -> tuple[str, ...]:
    if not re.fullmatch(rf"({_PART})(\.({_PART}))*", key):
        raise InputError([Problem(key, "This is not a key. Write it like finance.discount_rate.")])
    return tuple(part.strip('"') for part in re.findall(_PART, key))


def join_key(parts: Iterable[object]) -> str:
    return ".".join(f'"{part}"' if "." in str(part) else str(part) for part in parts)


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def declared(parts: Sequence[str]) -> Input | type[Record] | Slot:
    """What a key leads to: an input, a record, or the slot of a whole map or list."""
    here: Input | type[Record] | Slot = Scenario
    for part in parts:
        if isinstance(here, Slot):
            here = here.item
            continue
        slots = {} if isinstance(here, Input) else layout(here)
        if part not in slots:
            message = f"There is no input called {part}.{suggestion(part, slots) or ' Remove it.'}"
            raise InputError([Problem(join_key(parts), message)])
        here = slots[part].item if slots[part].shape == "single" else slots[part]
    return here


def input_at(key: str) -> Input:
    found = declared(split_key(key))
    if not isinstance(found, Input):
        raise InputError([Problem(key, "This is a group of inputs. Name one input within it.")])
    return found


def child(container: Any, part: str) -> Any:
    if isinstance(container, Record):
        slot = layout(type(container)).get(part)
        return getattr(container, slot.attribute) if slot else None
    if isinstance(container, dict):
        return container.get(part)
    if isinstance(container, tuple | list) and part.isdecimal() and int(part) < len(container):
        return container[int(part)]
    return None


def value_at(scenario: Scenario, key: str) -> Any:
    """The value, its default, or None if it is absent."""
    here: Any = scenario
    for part in split_key(key):
        here = child(here, part)
    return here


def inputs_under(
    prefix: str, record: Record, ranged: Container[str] | None = None
) -> Iterator[tuple[str, Input, Any]]:
    """Every input within a record, absent ones included, as (key, declaration, value).

    Given the keys that have a range, it leaves out the rare inputs that are not in use.
    """
    for field, slot in layout(type(record)).items():
        about_others = slot.group is not None and slot.group.keyed_by == "inputs"
        if about_others or (not prefix and field in NOT_INPUTS):
            continue
        key, value = f"{prefix}.{field}" if prefix else field, getattr(record, slot.attribute)
        if slot.shape == "single":
            if ranged is not None and _is_unused(record, slot, key in ranged):
                continue
            entries = [(key, value)]
        else:
            pairs = value.items() if slot.shape == "map" else enumerate(value)
            entries = [(f"{key}.{name}", item) for name, item in pairs]
        for item_key, item in entries:
            if isinstance(slot.item, Input):
                yield item_key, slot.item, item
            elif item is not None:
                yield from (_of_row if not prefix else inputs_under)(item_key, item, ranged)


# The last listing of each top-level row, which an edit elsewhere leaves as it is.
_listed: dict[str, tuple[Record, object, list[tuple[str, Input, Any]]]] = {}


def _of_row(key: str, row: Record, ranged: Container[str] | None) -> list[tuple[str, Input, Any]]:
    last = _listed.get(key)
    if last is None or last[0] is not row or last[1] is not ranged:
        last = _listed[key] = (row, ranged, list(inputs_under(key, row, ranged)))
    return last[2]


def _is_unused(record: Record, slot: Slot, ranged: bool) -> bool:
    rare = isinstance(slot.item, Input) and slot.item.rare
    return rare and not ranged and slot.attribute not in record.model_fields_set


def is_in_use(scenario: Scenario, key: str) -> bool:
    owner, _, field = key.rpartition(".")
    record: Record | None = value_at(scenario, owner)
    return record is not None and not _is_unused(
        record, layout(type(record))[field], key in scenario.ranges
    )


def inputs_in_use(scenario: Scenario, *, rare_too: bool = False) -> list[tuple[str, Input, Any]]:
    """Every input but those of offers that no option uses, and rare ones that are not stated."""
    used = {offer: scenario.offers[offer] for offer in scenario.used_offers()}
    ranged = None if rare_too else scenario.ranges
    return list(inputs_under("", scenario.model_copy(update={"offers": used}), ranged))


def name_of(scenario: Scenario, collection: str, item_id: str | None) -> str:
    """What people call an item. `collection` is a key, or "accelerators"."""
    if item_id is None:
        return ""
    if collection == "accelerators":
        return chip_name(item_id)
    item = child(value_at(scenario, collection), item_id)
    return (item.name.strip() if isinstance(item, Record) else "") or item_id


def noun_of(collection: str) -> str:
    """What one of its items is: contract, for options.tpu.contracts."""
    slot = declared(split_key(collection))
    assert isinstance(slot, Slot) and slot.group is not None
    return slot.group.noun


def choices_at(scenario: Scenario, key: str) -> dict[Any, str]:
    """The labels of a choice. A contract's plans include its offer's other rates."""
    choice = input_at(key)
    assert isinstance(choice, Choice)
    labels = dict(choice.labels)
    if isinstance(choice, PlanChoice):
        offer = scenario.offers.get(value_at(scenario, f"{key.rpartition('.')[0]}.offer"))
        for rate_id, rate in offer.rates.items() if offer else ():
            labels.setdefault(rate_id, rate.name.strip() or rate_id)
        if plan := value_at(scenario, key):
            labels.setdefault(plan, plan)
    return labels


def chip_name(accelerator: str) -> str:
    """h100_sxm as H100 SXM, and tpu_v6e as TPU v6e."""
    words = []
    for word in accelerator.split("_"):
        if re.fullmatch(r"v\d[a-z]?|\d+[a-z]", word):
            words.append(word)
        elif word == "pcie":
            words.append("PCIe")
        else:
            words.append(word.capitalize() if re.match("[a-z]{4}", word) else word.upper())
    return " ".join(words)


@dataclass(frozen=True)
class Place:
    """Where a key is, in words: the names that lead to it, then its own label."""

    path: tuple[str, ...]
    label: str

    def __str__(self) -> str:
        return " › ".join(filter(None, (*self.path, self.label)))


def place_of(scenario: Scenario, key: str) -> Place:
    parts = split_key(key)
    if parts[0] in ABOUT_INPUTS and len(parts) > 1:
        try:
            described = place_of(scenario, parts[1])
        except InputError:
            described = Place((), parts[1])
        noun = parts[0].removesuffix("s")
        return Place(described.path, f"{described.label} ({noun})")
    if key == INVOICE:
        return Place(("In place",), input_at(key).label)
    words: list[str] = []
    for depth in range(1, len(parts) + 1):
        here, parent = declared(parts[:depth]), declared(parts[: depth - 1])
        last = depth == len(parts)
        if isinstance(parent, Slot):
            name = _item_name(scenario, parts[:depth], parent)
            words.append(f"{here.label}, {name}" if isinstance(here, Input) else name)
        elif isinstance(here, Input):
            words.append(here.label)
        elif isinstance(parent, type):
            group = layout(parent)[parts[depth - 1]].group
            if group and (last or not isinstance(here, Slot)) and parts[0] != "finance":
                words.append(group.label)
    return Place(tuple(words[:-1]), words[-1] if words else "Basics")


def _item_name(scenario: Scenario, parts: Sequence[str], slot: Slot) -> str:
    assert slot.group is not None
    if slot.shape == "list":
        return f"{slot.group.noun} {int(parts[-1]) + 1}" if parts[-1].isdecimal() else parts[-1]
    if slot.group.keyed_by == "currencies":
        return parts[-1]
    if slot.group.keyed_by == "inputs":
        return str(place_of(scenario, parts[-1]))
    return name_of(scenario, slot.group.keyed_by or join_key(parts[:-1]), parts[-1])


def problem_at(scenario: Scenario, key: str, message: str) -> Problem:
    return Problem(key, message, str(place_of(scenario, key)))


def unit_of(scenario: Scenario, key: str) -> Unit:
    number, parts = input_at(key), split_key(key)
    if not isinstance(number, Number):
        return Unit()
    if parts[0] == "what_ifs":
        return unit_of(scenario, parts[-1])
    if parts[:2] == ("finance", "fx"):
        return Unit(Style.PRICE, f"for 1 {parts[2]}", scenario.finance.currency)
    if parts[0] == "workloads" and parts[2] == "speed":
        relative = value_at(scenario, f"workloads.{parts[1]}.kind") == "usage"
        return Unit(text="× as fast" if relative else number.unit)
    if parts[0] == "workloads" and (parts[2], parts[-1]) == ("path", "amount"):
        size = getattr(scenario.workloads.get(parts[1]), "size_field", "chip_hours")
        return unit_of(scenario, f"workloads.{parts[1]}.{size}")
    if number.in_own_currency:
        currency = _nearest(scenario, parts, "currency") or scenario.finance.currency
        return Unit(number.style, number.unit, currency)
    if number.style not in (Style.MONEY, Style.PRICE):
        return Unit(number.style, number.unit)
    offer = offer_of(scenario, key) if number.in_offer_currency else None
    return Unit(number.style, number.unit, scenario.currency_of(offer))


def offer_of(scenario: Scenario, key: str) -> str | None:
    """The id of the offer that an input belongs to, or that its row is on."""
    parts = split_key(key)
    return parts[1] if parts[0] == "offers" else _nearest(scenario, parts, "offer")


def _nearest(scenario: Scenario, parts: Sequence[str], field: str) -> str | None:
    """A field of the row that an input is in."""
    rows = accumulate(parts[:-1], child, initial=scenario)
    return next(filter(None, (getattr(row, field, None) for row in rows)), None)
