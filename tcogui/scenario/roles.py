"""What the declarations say of the input at a key: its role, who would know it, and whose it is."""

from collections.abc import Iterator
from functools import lru_cache

from tcogui.scenario.declare import Group, Input, Party, Role, Slot, layout
from tcogui.scenario.keys import declared, input_at, inputs_under, split_key, value_at
from tcogui.scenario.schema import Scenario


@lru_cache(maxsize=20_000)
def _groups(key: str) -> tuple[Group, ...]:
    parts = split_key(key)
    owners = ((declared(parts[:depth]), part) for depth, part in enumerate(parts))
    slots = (layout(owner)[part] for owner, part in owners if not isinstance(owner, Slot | Input))
    return tuple(slot.group for slot in slots if slot.group)


def role_of(key: str) -> Role | None:
    return input_at(key).role or next((group.role for group in _groups(key) if group.role), None)


def is_settled(key: str) -> bool:
    return any(group.settled for group in _groups(key))


def is_negotiable(key: str) -> bool:
    return role_of(key) is Role.PRICE and not is_settled(key)


def who_knows(key: str) -> Party:
    if is_settled(key):
        return Party.FINANCE
    said = (input_at(key).known_by, *(group.known_by for group in _groups(key)))
    return next(filter(None, said), Party.ENGINEERING)


def option_of(key: str) -> str | None:
    """The id of the option whose own input it is."""
    parts = split_key(key)
    return parts[1] if parts[0] == "options" and len(parts) > 1 else None


def stated_terms(scenario: Scenario, key: str) -> Iterator[str]:
    """The keys of what a holding's supplier has stated beside its price."""
    row = value_at(scenario, key)
    for inner, declaration, value in inputs_under(key, row):
        own = inner.removeprefix(f"{key}.")
        default = getattr(type(row).model_fields.get(own), "default", None)
        if declaration.known_by is Party.SUPPLIER and own != row.price_field and value != default:
            yield inner
