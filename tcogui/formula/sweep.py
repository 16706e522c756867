"""A batch run for any number of values of some of its inputs, keeping only what is still needed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcogui.formula.batch import Batch


class Sweep:
    """For runs that differ in their inputs and width, where `Buffers` are for runs that do not."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._first = batch, list(batch.values.slots)
        for slot, value in batch.constants.items():
            self._first[slot] = value
        last_use = {slot: task.target for task in batch.tasks for slot in task.operands}
        done_with = defaultdict(list)
        for slot in (batch.rows.keys() & last_use.keys()) - set(batch.targets):
            done_with[last_use[slot]].append(slot)
        self._calls = [
            (task.depends_on, task.operation.compute, *task[1:3], done_with[task.target])
            for task in batch.tasks
        ]
        self._changed, self._reached = 0, self._calls[:0]

    @cached_property
    def _feeds(self) -> dict[int, int]:
        """For each slot, a bit for each target that needs it."""
        feeds: dict[int, int] = defaultdict(int)
        for place, slot in enumerate(self._batch.targets):
            feeds[slot] |= 1 << place
        for task in reversed(self._batch.tasks):
            for slot in task.operands:
                feeds[slot] |= feeds[task.target]
        return feeds

    def run(
        self, changes: Mapping[str, ArrayLike], only: Sequence[int] | None = None
    ) -> list[NDArray[Any]]:
        """Each target as months × values. An axis along which it does not vary has length 1.

        `only` has the places of the targets that are wanted, if not all are.
        """
        slots, inputs = list(self._first), self._batch.inputs
        keys = changes.keys() & inputs.keys()
        for key in keys:
            value = np.asarray(changes[key], float)
            slots[inputs[key]] = value.reshape(1, -1) if value.ndim else value[()]
        if (changed := self._batch.values.program.bits(keys)) != self._changed:
            self._changed = changed
            self._reached = [call for call in self._calls if call[0] & changed]
        calls, targets = self._reached, self._batch.targets
        if only is not None:
            wanted, targets = sum(1 << place for place in only), [targets[at] for at in only]
            calls = [call for call in calls if self._feeds[call[2]] & wanted]
        with np.errstate(all="ignore"):
            for _, compute, target, operands, done_with in calls:
                if len(operands) == 2:
                    slots[target] = compute(slots[operands[0]], slots[operands[1]])
                else:
                    slots[target] = compute(*[slots[operand] for operand in operands])
                for slot in done_with:
                    slots[slot] = None
        return [np.atleast_2d(slots[slot]) for slot in targets]
