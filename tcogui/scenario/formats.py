"""The oldest file format that holds a scenario, from what its inputs' declarations say."""

from collections.abc import Iterator
from functools import cache

from tcogui.scenario.declare import Input, Record, Slot, layout


def oldest_format(scenario: Record) -> int:
    return max(_formats(scenario, type(scenario)), default=1)


def _formats(record: Record, root: type[Record]) -> Iterator[int]:
    for slot in _slots(type(record), frozenset(record.model_fields_set)):
        value = getattr(record, slot.attribute)
        if slot.group:
            yield slot.group.since
            if slot.group.keyed_by == "inputs":
                yield from (max(_formats_of_key(key, root)) for key in value)
        items = (
            value.values() if slot.shape == "map" else value if slot.shape == "list" else [value]
        )
        for item in items:
            if isinstance(slot.item, Input):
                yield slot.item.format_for(item)
            else:
                yield from _formats(item, root)


@cache
def _slots(record: type[Record], attributes: frozenset[str]) -> list[Slot]:
    return [slot for slot in layout(record).values() if slot.attribute in attributes]


def _formats_of_key(key: str, root: type[Record]) -> Iterator[int]:
    """A range or a what-if needs its input's format, even where the input is left out."""
    here: Input | type[Record] = root
    parts = iter(key.split("."))
    while not isinstance(here, Input):
        slot = layout(here)[next(parts)]
        if slot.shape != "single":
            next(parts)
        here = slot.item
        yield slot.group.since if slot.group else 1
    yield here.since
