"""Changed copies of a scenario. Every edit, from any source, goes through `with_values`."""

import re
import unicodedata
from collections.abc import Container, Mapping
from datetime import date
from functools import reduce
from typing import Any

from tcogui.common.errors import InputError, Problem
from tcogui.scenario.declare import Record, layout, quoted
from tcogui.scenario.keys import (
    ABOUT_INPUTS,
    child,
    declared,
    join_key,
    name_of,
    split_key,
    suggestion,
    value_at,
)
from tcogui.scenario.records.version import keep_approved
from tcogui.scenario.records.workload import KIND_INPUTS
from tcogui.scenario.schema import Scenario
from tcogui.scenario.validation import revalidated, validated

Changes = dict[str, Any]
_LONGEST_KEY = 1000


def with_values(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """A copy with each key set, or InputError. None removes a value or restores its default.

    A range or a source that no longer fits its input goes too.
    """
    after = _applied(scenario, changes)
    keep_approved(scenario.versions, after.versions)
    outdated = _outdated_knowledge(scenario, after, changes)
    return _applied(after, dict.fromkeys(outdated)) if outdated else after


def dropped_ranges(before: Scenario, after: Scenario, changes: Mapping[str, Any]) -> list[str]:
    """The inputs that lost their range because their new value lies outside it."""
    return [
        key
        for key in before.ranges
        if key not in after.ranges
        and about("ranges", key) not in changes
        and value_at(after, key) not in (None, value_at(before, key))
    ]


def about(collection: str, key: str) -> str:
    """The key of an input's range or source."""
    return f'{collection}."{key}"'


def _applied(scenario: Scenario, changes: Mapping[str, Any]) -> Scenario:
    # Only the records along each key are opened; the rest are reused without being checked again.
    root = _opened(scenario)
    opened = {id(root): root}
    for key, value in changes.items():
        if len(key) > _LONGEST_KEY:
            raise InputError(f"The key {quoted(key)} is too long to be one. Check it.")
        parts = split_key(key)
        declared(parts)
        here = root
        for depth in range(1, len(parts)):
            part, inner = parts[depth - 1], _existing(key, here, parts[:depth])
            if id(inner) not in opened:
                inner = _opened(inner)
                opened[id(inner)] = inner
            here[int(part) if isinstance(here, list) else part] = inner
            here = inner
        _put(key, here, parts[-1], value)
        if not here and _may_be_left_out(parts[:-1]):
            del reduce(child, parts[:-2], root)[parts[-2]]
    return revalidated(root, scenario)


def _may_be_left_out(parts: tuple[str, ...]) -> bool:
    owner = declared(parts[:-1]) if parts else None
    if not isinstance(owner, type):
        return False
    return owner.model_fields[layout(owner)[parts[-1]].attribute].default is None


def _opened(value: Any) -> Any:
    if isinstance(value, Record):
        return {
            field: getattr(value, slot.attribute)
            for field, slot in layout(type(value)).items()
            if slot.attribute in value.model_fields_set
        }
    return list(value) if isinstance(value, tuple | list) else dict(value)


def _existing(key: str, here: Any, parts: tuple[str, ...]) -> Any:
    """The container that `parts` ends in. A mistyped id must not quietly create an item."""
    inner, owner = child(here, parts[-1]), declared(parts[:-1])
    if inner is None and isinstance(owner, type):
        inner = owner.model_fields[layout(owner)[parts[-1]].attribute].default
        # A nested record that may be left out begins with its first input.
        inner = {} if inner is None and isinstance(declared(parts), type) else inner
    if not isinstance(inner, Record | dict | list | tuple):
        hint = suggestion(parts[-1], here) if isinstance(here, dict) else ""
        raise InputError([Problem(key, f"There is no {parts[-1]}.{hint or ' Add it first.'}")])
    return inner


def _put(key: str, here: Any, last: str, value: Any) -> None:
    if isinstance(here, list):
        if not last.isdecimal() or int(last) >= len(here):
            raise InputError([Problem(key, f"The list has {len(here)} items, counted from 0.")])
        here[int(last)] = value
    elif value is None:
        here.pop(last, None)
    else:
        here[last] = value


def _outdated_knowledge(before: Scenario, after: Scenario, changes: Mapping[str, Any]) -> list[str]:
    edited = set(changes)
    # A quick first sieve, since a full pricing table has thousands of sources.
    starts = tuple(edited) if len(edited) <= 100 else ""

    def changed(key: str) -> bool:
        parts = key.split(".")
        reached = any(".".join(parts[:depth]) in edited for depth in range(1, len(parts) + 1))
        return reached and value_at(after, key) != value_at(before, key)

    def outdated(collection: str, key: str, known: Any) -> bool:
        if not changed(key):
            return False
        value = value_at(after, key)
        if value is None:
            return True
        if collection == "ranges":
            return None in (known.low, known.high) or not known.low <= value <= known.high
        return about(collection, key) not in edited and bool(known.follows_value)

    return [
        about(collection, key)
        for collection in ABOUT_INPUTS
        for key, known in getattr(after, collection).items()
        if key.startswith(starts) and outdated(collection, key, known)
    ]


def blank_scenario(today: date | None = None) -> Scenario:
    """Three years from next month, with a baseline and nothing else."""
    today = today or date.today()
    year, month = divmod(today.year * 12 + today.month, 12)
    return validated(
        {
            "baseline": "stay",
            "finance": {
                "start": f"{year}-{month + 1:02}",
                "horizon_months": 36,
                "renewal_cap": True,
            },
            "options": {"stay": {"name": "Stay as we are"}},
        }
    )


def as_id(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9-]+", "_", plain.lower()).strip("_")[:40]


def new_id(name: str, taken: Container[str]) -> str:
    stem = as_id(name) or "item"
    candidate, count = stem, 1
    while candidate in taken:
        count += 1
        candidate = f"{stem}_{count}"
    return candidate


def adding(scenario: Scenario, collection: str, name: str, **values: Any) -> tuple[str, Changes]:
    """The key of a new item, and the change that adds it under a name that is still free."""
    items = value_at(scenario, collection)
    names = {item.name.strip() or item_id for item_id, item in items.items()}
    free, count = name, 1
    while free in names:
        count += 1
        free = f"{name} {count}"
    key = f"{collection}.{new_id(free, items)}"
    return key, {key: {**values, "name": free}}


def duplicating(scenario: Scenario, key: str) -> tuple[str, Changes]:
    """The key of a copy of an item, and the changes that add it with all that is known of it."""
    collection, _, item_id = key.rpartition(".")
    data = value_at(scenario, key).to_data()
    data.pop("name", None)
    name = f"{name_of(scenario, collection, item_id)[:280]} (copy)"
    copy, changes = adding(scenario, collection, name, **data)
    for knowledge in ABOUT_INPUTS:
        for known_key, known in getattr(scenario, knowledge).items():
            if known_key.startswith(f"{key}."):
                changes[about(knowledge, copy + known_key.removeprefix(key))] = known
    return copy, changes


def removing(scenario: Scenario, key: str) -> Changes:
    """The changes that remove an item, and the entries that options keep under its id."""
    changes: Changes = {key: None}
    parts = split_key(key)
    if parts[0] == "options" and len(parts) == 2:
        changes[f"record.rejections.{parts[1]}"] = None
        for criterion in scenario.sourcing.criteria:
            changes[f"sourcing.criteria.{criterion}.scores.{parts[1]}"] = None
    entries = {
        "workloads": "moves",
        "purchases": "sell",
        "offers": "spot",
        "contracts": "exits",
    }.get(parts[0])
    if entries and len(parts) == 2:
        for option_id, option in scenario.options.items():
            if parts[1] in getattr(option, entries):
                changes[join_key(("options", option_id, entries, parts[1]))] = None
    return changes


def removing_from_list(scenario: Scenario, key: str, place: int) -> Changes:
    """The changes that remove one item of a list. Ranges and sources move up with the later items."""
    items = value_at(scenario, key)
    gone: Changes = {}
    moved: Changes = {}
    for knowledge in ABOUT_INPUTS:
        for known_key, known in getattr(scenario, knowledge).items():
            at, _, field = known_key.removeprefix(f"{key}.").partition(".")
            if known_key.startswith(f"{key}.") and int(at) >= place:
                gone[about(knowledge, known_key)] = None
                if int(at) > place:
                    moved[about(knowledge, f"{key}.{int(at) - 1}.{field}")] = known
    return {key: (*items[:place], *items[place + 1 :]) or None, **gone, **moved}


def changing_budget(scenario: Scenario, field: str, entries: Mapping[str, Any]) -> Changes:
    """With nothing left in it the budget goes, so that the file needs no newer format for it."""
    kept = {
        key: each for key, each in (scenario.budget.to_data() | {field: entries}).items() if each
    }
    return {"budget": kept or None}


def changing_kind(scenario: Scenario, workload_id: str, kind: str) -> Changes:
    """The changes that give a workload another kind, without the figures that lose their unit."""
    key, old = f"workloads.{workload_id}", scenario.workloads[workload_id].kind
    lost = {field for fields in KIND_INPUTS.values() for field in fields} - set(KIND_INPUTS[kind])
    if old is not None and KIND_INPUTS[old] != KIND_INPUTS[kind]:
        lost |= (
            {"speed", "path"}
            if any(p.amount is not None for p in scenario.workloads[workload_id].path)
            else {"speed"}
        )
    return {f"{key}.kind": kind, **{f"{key}.{field}": None for field in sorted(lost)}}
