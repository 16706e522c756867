"""A program cut down for many draws of a few inputs, and run in buffers that are used again."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.formula import operations as ops
from tcogui.formula.kernels import CONDITIONS, IN_PLACE, Call, Kernels
from tcogui.formula.nodes import Expr
from tcogui.formula.program import Step, Values

# With a buffer wider than a row, NumPy copies a broadcast operand out in full first.
_NUMPY_BUFFER = 16
# For each operation, the constant that changes nothing, and the sides on which it may stand.
_NEUTRAL = {
    ops.ADD: (0, (0, 1)),
    ops.SUBTRACT: (0, (1,)),
    ops.MULTIPLY: (1, (0, 1)),
    ops.DIVIDE: (1, (1,)),
    ops.BOTH: (1, (0, 1)),
    ops.EITHER: (0, (0, 1)),
}
# And the constant that is the result, whatever the other operand.
_ABSORBING = {
    ops.MULTIPLY: (0, (0, 1)),
    ops.DIVIDE: (0, (0,)),
    ops.RATIO: (0, (0, 1)),
    ops.BOTH: (0, (0, 1)),
    ops.EITHER: (1, (0, 1)),
}


class Batch:
    """The steps from the `varying` inputs to the `targets`. All else is taken from `values`."""

    def __init__(self, values: Values, varying: Collection[str], targets: Sequence[Expr]) -> None:
        program = values.program
        self.values, self._base = values, values.slots
        self.inputs = {key: program.variables[key] for key in varying if key in program.variables}
        # How many rows each slot that varies has: 1, or one for each month.
        self.rows = dict.fromkeys(self.inputs.values(), 1)
        self.constants: dict[int, Any] = {}
        self._alike: dict[int, float] = {}  # constants that are one number throughout
        self._same_as = {slot: slot for slot in self.rows}
        self._by_content: dict[Hashable, int] = {}
        wanted = [program.slots[target] for target in targets]
        reached, tasks = program.bits(self.inputs), []
        steps = [step for step in program.steps if step.depends_on & reached]
        for operation, target, operands, depends_on in _needed(steps, wanted):
            task = Step(operation, target, tuple(map(self._resolve, operands)), depends_on)
            slot = self._simpler(task)
            if slot is None:
                slot = self._by_content.setdefault((operation, task.operands), target)
            self._same_as[target] = slot
            if slot == target and target not in self.constants:
                self.rows[target] = self._rows(target)
                tasks.append(task)
        self.targets = list(map(self._resolve, wanted))
        self.tasks = _needed(tasks, self.targets)

    def _rows(self, slot: int) -> int:
        return int(self._base[slot].size)

    def _resolve(self, slot: int) -> int:
        if slot not in self._same_as:
            self._same_as[slot] = self._constant(slot, self._base[slot])
        return self._same_as[slot]

    def _constant(self, slot: int, value: Any) -> int:
        """Equal constants share a slot, so that what is worked out from them is shared too."""
        content = value.tobytes()
        slot = self._by_content.setdefault((value.dtype, value.shape, content), slot)
        if slot not in self.constants:
            self.constants[slot] = value
            if content == content[: value.itemsize] * value.size or not value.any():
                self._alike[slot] = value.item(0)
        return slot

    def _simpler(self, task: Step) -> int | None:
        """The slot that holds the task's result already, if there is one."""
        operation, target, operands, _ = task
        if not any(operand in self.rows for operand in operands):
            return self._constant(target, self._base[target])
        same = None
        if operation is ops.WHEN and operands[0] in self._alike:
            same = operands[1 if self._alike[operands[0]] else 2]
        elif operation is ops.WHEN and operands[1] == operands[2]:
            same = operands[1]
        elif operation in _ABSORBING:
            value, sides = _ABSORBING[operation]
            if any(self._alike.get(operands[side]) == value for side in sides):
                return self._constant(target, np.full_like(self._base[target], value))
        if operation in _NEUTRAL:
            value, sides = _NEUTRAL[operation]
            for side in sides:
                if self._alike.get(operands[side]) == value:
                    same = operands[1 - side]
        # One number cannot stand for a row of them, which may yet be added up.
        return same if same is not None and self._rows(same) == self._rows(target) else None


def _needed(tasks: list[Step], targets: list[int]) -> list[Step]:
    wanted, kept = set(targets), []
    for task in reversed(tasks):
        if task.target in wanted:
            wanted.update(task.operands)
            kept.append(task)
    return kept[::-1]


class Buffers:
    """Buffers for `width` draws of a batch, and its calls bound to them."""

    def __init__(self, batch: Batch, width: int) -> None:
        # NumPy takes other paths for very narrow arrays, which may differ in the last bit.
        width = max(width, 4 * _NUMPY_BUFFER)
        arrays, kernels = dict(batch.constants), Kernels(width)
        self._inputs = {key: np.zeros((1, width)) for key in batch.inputs}
        arrays |= {slot: self._inputs[key] for key, slot in batch.inputs.items()}
        last_use = {slot: task for task in batch.tasks for slot in task.operands}
        reusable = {task.target for task in batch.tasks} - set(batch.targets)
        free: dict[tuple[int, bool], list[Any]] = defaultdict(list)

        def release(task: Step) -> None:
            for slot in set(task.operands):
                if last_use[slot] is task and slot in reusable:
                    free[len(arrays[slot]), arrays[slot].dtype == bool].append(arrays[slot])

        self.calls: list[Call] = []
        for task in batch.tasks:
            # Writing over an operand touches the least memory, but is only safe in one pass.
            in_place = task.operation in IN_PLACE
            if in_place:
                release(task)
            rows, is_flag = batch.rows[task.target], task.operation in CONDITIONS
            pool = free[rows, is_flag]
            out = pool.pop() if pool else kernels.array(rows, bool if is_flag else float)
            self.calls += kernels.calls(task.operation, [arrays[s] for s in task.operands], out)
            arrays[task.target] = out
            if not in_place:
                release(task)
        self._targets = [
            np.broadcast_to(arrays[slot], (len(np.atleast_2d(arrays[slot])), width))
            for slot in batch.targets
        ]

    def run(self, inputs: Mapping[str, NDArray[np.float64]], span: slice) -> list[NDArray[Any]]:
        """Each target as months × draws, for a span of the inputs. The next run overwrites them."""
        count = span.stop - span.start
        for key, buffer in self._inputs.items():
            buffer[0, :count] = inputs[key][span]
        with np.errstate(all="ignore"):
            np.setbufsize(_NUMPY_BUFFER)
            for function, arguments in self.calls:
                function(*arguments)
        return [target[:, :count] for target in self._targets]
