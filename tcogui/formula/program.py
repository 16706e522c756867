"""The reading that is numbers: the graph flattened into steps over NumPy arrays."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcogui.formula.nodes import MONTH, ZERO, Apply, Constant, Expr, Line, Variable
from tcogui.formula.operations import Operation


class Step(NamedTuple):
    operation: Operation
    target: int
    operands: tuple[int, ...]
    depends_on: int  # a bit for each variable


class Values:
    """What every node came to, for one set of inputs. One outside the program is worked out."""

    def __init__(self, program: "Program", inputs: Mapping[str, Any], slots: list[Any]) -> None:
        self.program, self.inputs, self.slots = program, inputs, slots
        # Each row of a schedule builds on the one before, which must not be worked out again.
        self._outside: WeakKeyDictionary[Line, Any] = WeakKeyDictionary()

    def draws(self, node: Expr) -> NDArray[np.float64]:
        """Draws × months. An axis along which the node does not vary has length 1."""
        return np.atleast_2d(np.asarray(compute(node, self._known), dtype=float)).T

    def series(self, node: Expr) -> NDArray[np.float64]:
        """The first draw's value in each month."""
        return np.zeros(self.program.columns) + self.draws(node)[0, :]

    def number(self, node: Expr, month: int = 0) -> float:
        """The first draw's value, in one month if the node is monthly."""
        # Adding zero turns -0.0 into 0.0.
        return float(compute(node, self._known).item(month if node.monthly else 0)) + 0.0

    def _known(self, node: Expr) -> Any:
        if node in self.program.slots:
            return self.slots[self.program.slots[node]]
        if isinstance(node, Line):
            if node not in self._outside:
                self._outside[node] = compute(node.formula, self._known)
            return self._outside[node]
        return np.float64(self.inputs[node.key]) if isinstance(node, Variable) else None


def compute(node: Expr, known: Callable[[Expr], Any]) -> Any:
    """A small formula's value. `known` gives its inputs' values, and None for what it lacks."""
    if (value := known(node)) is not None:
        return value
    with np.errstate(all="ignore"):
        return _worked_out(node, known)


def _worked_out(node: Expr, known: Callable[[Expr], Any]) -> Any:
    if isinstance(node, Line):
        return compute(node.formula, known)
    if isinstance(node, Constant):
        return np.float64(node.value)
    assert isinstance(node, Apply)
    operands = [
        _worked_out(part, known) if (value := known(part)) is None else value
        for part in node.operands
    ]
    if node.operation.separators:
        return reduce(node.operation.compute, operands)
    return node.operation.compute(*operands)


class Program:
    """All that `targets` need, in order, with equal subexpressions computed once."""

    def __init__(
        self, targets: Iterable[Expr], columns: int, instead: Mapping[Variable, Expr] | None = None
    ) -> None:
        """`instead` has formulas to work out in place of some inputs."""
        self.columns, self._instead = columns, instead or {}
        self.steps: list[Step] = []
        self.variables: dict[str, int] = {}
        self._bits: dict[str, int] = {}
        self.slots: dict[Expr, int] = {}
        self._by_content: dict[Hashable, int] = {}
        self._initial: list[Any] = []
        self._depends_on: list[int] = []
        self.slots[MONTH] = self._new_slot(np.arange(columns, dtype=float)[:, None], 0)
        for target in (ZERO, *targets):
            self._place(target)
        self._calls = [(step.operation.compute, *step[1:]) for step in self.steps]

    def bits(self, keys: Iterable[str]) -> int:
        """What `Step.depends_on` shares a bit with if one of these inputs reaches the step."""
        return sum(self._bits[key] for key in keys)

    def reaching(self, targets: Iterable[Expr]) -> list[str]:
        """The inputs that these depend on."""
        bits = reduce(or_, (self._depends_on[self.slots[target]] for target in targets), 0)
        return [key for key, bit in self._bits.items() if bit & bits]

    def run(self, inputs: Mapping[str, ArrayLike], previous: Values | None = None) -> Values:
        """Evaluate. An input is a number, or an array with a number for each draw.

        Given `previous` values of this program, only what the changed inputs reach is redone.
        """
        slots = list(self._initial if previous is None else previous.slots)
        changed = 0
        for key, slot in self.variables.items():
            value = inputs[key]
            if isinstance(value, int | float):
                before = None if previous is None else previous.inputs[key]
                if isinstance(before, int | float) and before == value:
                    continue
                slots[slot] = np.float64(value)
            else:
                slots[slot] = np.asarray(value, dtype=float).reshape(1, -1)
            changed |= self._bits[key]
        calls = self._calls if previous is None else [c for c in self._calls if c[3] & changed]
        _execute(calls, slots)
        return Values(self, inputs, slots)

    def _place(self, node: Expr) -> int:
        slot = self.slots.get(node)
        if slot is None:
            slot = self.slots[node] = self._compile(node)
        return slot

    def _compile(self, node: Expr) -> int:
        if isinstance(node, Line):
            return self._place(node.formula)
        if isinstance(node, Constant):
            if node.value not in self._by_content:
                self._by_content[node.value] = self._new_slot(np.float64(node.value), 0)
            return self._by_content[node.value]
        if isinstance(node, Variable):
            if node in self._instead:
                return self._place(self._instead[node])
            if node.key not in self.variables:
                self._bits[node.key] = 1 << len(self._bits)
                self.variables[node.key] = self._new_slot(None, self._bits[node.key])
            return self.variables[node.key]
        assert isinstance(node, Apply)
        operands = [self._place(operand) for operand in node.operands]
        if node.operation.separators is None:
            return self._step(node.operation, *operands)
        slot = operands[0]
        for operand in operands[1:]:
            slot = self._step(node.operation, slot, operand)
        return slot

    def _step(self, operation: Operation, *operands: int) -> int:
        slot = self._by_content.get((operation, operands))
        if slot is None:
            depends_on = 0
            for operand in operands:
                depends_on |= self._depends_on[operand]
            slot = self._by_content[operation, operands] = self._new_slot(None, depends_on)
            self.steps.append(Step(operation, slot, operands, depends_on))
        return slot

    def _new_slot(self, value: Any, depends_on: int) -> int:
        self._initial.append(value)
        self._depends_on.append(depends_on)
        return len(self._initial) - 1


def _execute(
    calls: list[tuple[Callable[..., Any], int, tuple[int, ...], int]], slots: list[Any]
) -> None:
    # Both branches of a condition are computed, so the one not taken may divide by zero.
    with np.errstate(all="ignore"):
        for compute, target, operands, _ in calls:
            if len(operands) == 2:
                slots[target] = compute(slots[operands[0]], slots[operands[1]])
            elif len(operands) == 1:
                slots[target] = compute(slots[operands[0]])
            else:
                slots[target] = compute(*[slots[operand] for operand in operands])
