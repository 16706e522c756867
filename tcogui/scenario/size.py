"""Whether a scenario still fits in a file, without writing all of it out after every edit."""

from collections.abc import Iterator
from typing import Any

from tcogui.common.errors import InputError
from tcogui.scenario import files
from tcogui.scenario.declare import Record, layout
from tcogui.scenario.schema import Scenario

# For the top-level keys, which are not counted one by one.
_FRAME_BYTES = 1000


class SizeGuard:
    """Keeps an upper bound on the size, and measures the whole only when that passes the limit."""

    def __init__(self) -> None:
        self._counted, self._bound = Scenario.model_construct(), _FRAME_BYTES

    def check(self, scenario: Scenario) -> None:
        """Raise InputError if it could not be saved."""
        bound = self._bound + sum(
            len(files.compact(part)) for part in _new_parts(self._counted, scenario)
        )
        if bound > files.MOST_BYTES:
            bound = len(files.compact(scenario.to_file_data()))
            if bound > files.MOST_BYTES:
                raise InputError(files.too_large(scenario))
            bound += _FRAME_BYTES
        self._counted, self._bound = scenario, bound


def _new_parts(before: Scenario, after: Scenario) -> Iterator[Any]:
    """As the file holds them. An edit leaves all else the very same objects."""
    for slot in layout(Scenario).values():
        old, new = getattr(before, slot.attribute), getattr(after, slot.attribute)
        if new is old:
            continue
        if slot.shape == "map":
            yield {key: item.to_data() for key, item in new.items() if item is not old.get(key)}
        else:
            yield new.to_data() if isinstance(new, Record) else new
