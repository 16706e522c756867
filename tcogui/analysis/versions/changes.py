"""What differs between two scenarios, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tcogui.formula import Style
from tcogui.scenario.declare import Day, Number, Record, layout
from tcogui.scenario.keys import (
    ABOUT_INPUTS,
    declared,
    inputs_under,
    join_key,
    place_of,
    split_key,
    value_at,
)
from tcogui.scenario.records.knowledge import Range, Source
from tcogui.scenario.schema import Scenario
from tcogui.text import display
from tcogui.text.knowledge import range_text


@dataclass(frozen=True)
class Change:
    """One input, or a whole list, or a whole row that was added or removed."""

    key: str
    place: str
    before: str
    after: str
    kind: str  # changed, added or removed

    @property
    def label(self) -> str:
        return self.place if self.kind == "changed" else f"{self.place} ({self.kind})"


def changes_between(before: Scenario, after: Scenario) -> list[Change]:
    """In the order of the file. Versions are left out."""
    return [_change(before, after, *found) for found in _differences((), before, after)]


def _differences(
    parts: tuple[str, ...], old: Any, new: Any
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if old is new or old == new or parts == ("versions",):
        return
    whole = len(parts) == 2 and parts[0] in ABOUT_INPUTS
    if isinstance(old, Record) and isinstance(new, Record) and not whole:
        for field, slot in layout(type(old)).items():
            values = getattr(old, slot.attribute), getattr(new, slot.attribute)
            yield from _differences((*parts, field), *values)
    elif isinstance(old, dict):
        for item in {**new, **old}:
            yield from _differences((*parts, item), old.get(item), new.get(item))
    else:
        yield parts, old, new


def _change(
    before: Scenario, after: Scenario, parts: tuple[str, ...], old: Any, new: Any
) -> Change:
    key, declaration = join_key(parts), declared(parts)
    if old is None and isinstance(new, Record):
        return Change(key, _row_place(after, key), "", _in_words(after, key), "added")
    if new is None and isinstance(old, Record):
        return Change(key, _row_place(before, key), _in_words(before, key), "", "removed")
    texts = [_in_words(before, key), _in_words(after, key)]
    if texts[0] == texts[1] and isinstance(declaration, Number) and None not in (old, new):
        # They differ in digits that are not usually shown.
        shift, sign = (2, "%") if declaration.style is Style.PERCENT else (0, "")
        texts = [display.in_full(value, shift=shift) + sign for value in (old, new)]
    place = place_of(before if new is None else after, key)
    return Change(key, str(place), texts[0], texts[1], "changed")


def _row_place(scenario: Scenario, key: str) -> str:
    parts, place = split_key(key), place_of(scenario, key)
    if parts[0] in ABOUT_INPUTS:
        return str(place)
    return f"{place_of(scenario, join_key(parts[:-1]))} › {place.label}"


def _in_words(scenario: Scenario, key: str) -> str:
    value = value_at(scenario, key)
    if isinstance(value, tuple):
        return "; ".join(_in_words(scenario, f"{key}.{at}") for at in range(len(value))) or "none"
    if isinstance(value, Source):
        return value.in_words()
    if isinstance(value, Range):
        spread = display.input_text(scenario, f"{key}.distribution")
        group = f", moves with {value.group}" if value.group else ""
        return f"{range_text(scenario, split_key(key)[1])} ({spread}{group})"
    if isinstance(value, Record):
        return _row_in_words(scenario, key, value)
    if isinstance(declared(split_key(key)), Day) and value:
        return display.day_text(value)
    return display.input_text(scenario, key) or "empty"


def _row_in_words(scenario: Scenario, key: str, row: Record) -> str:
    def stated(inner: str) -> bool:
        owner, _, field = inner.rpartition(".")
        holder = value_at(scenario, owner)
        if not isinstance(holder, Record):
            return True
        attribute = layout(type(holder))[field].attribute
        default = type(holder).model_fields[attribute].default
        return field != "name" and bool(getattr(holder, attribute) != default)

    return "; ".join(
        f"{declaration.label}: {_in_words(scenario, inner)}"
        for inner, declaration, _ in inputs_under(key, row)
        if stated(inner)
    )
