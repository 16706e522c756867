"""Operations as NumPy calls that write into a given array, with `compute`'s results."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from tcogui.formula import operations as ops
from tcogui.formula.operations import Operation

Call = tuple[Callable[..., Any], tuple[Any, ...]]

CONDITIONS: dict[Operation, np.ufunc] = {
    ops.EQUAL: np.equal,
    ops.BELOW: np.less,
    ops.AT_MOST: np.less_equal,
    ops.ABOVE: np.greater,
    ops.AT_LEAST: np.greater_equal,
    ops.BOTH: np.bitwise_and,
    ops.EITHER: np.bitwise_or,
}
_UFUNCS: dict[Operation, np.ufunc] = {
    **CONDITIONS,
    ops.ADD: np.add,
    ops.SUBTRACT: np.subtract,
    ops.MULTIPLY: np.multiply,
    ops.DIVIDE: np.divide,
    ops.POWER: np.power,
    ops.NEGATE: np.negative,
    ops.LEAST: np.minimum,
    ops.GREATEST: np.maximum,
    ops.MODULO: np.mod,
}
IN_PLACE = frozenset({*_UFUNCS, ops.CEILING, ops.RUNNING_SUM})


class Kernels:
    """For arrays of `width` draws. It keeps scratch arrays, which its calls share."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._spread_out: dict[tuple[int, bytes], Any] = {}
        self._flags: dict[int, Any] = {}

    def array(self, rows: int, dtype: type) -> Any:
        """It starts on a cache line, so that no vector straddles two."""
        size = rows * self._width * np.dtype(dtype).itemsize
        memory = np.empty(size + 64, dtype=np.uint8)
        start = -memory.ctypes.data % 64
        return memory[start : start + size].view(dtype).reshape(rows, self._width)

    def calls(self, operation: Operation, operands: list[Any], out: Any) -> list[Call]:
        """`out` may be one of the operands only for an operation in IN_PLACE."""
        match operation:
            case ops.LEAST | ops.GREATEST:
                in_full = tuple(self._in_full(operand, len(out)) for operand in operands)
                return [(partial(_UFUNCS[operation], out=out), in_full)]
            case ops.WHEN:
                return _when(*operands, out=out)
            case ops.RATIO:
                return self._ratio(*operands, out=out)
            case ops.CEILING if np.ndim(operands[1]) == 0:
                return _ceiling(*operands, out=out)
            case ops.RUNNING_SUM:
                return [(_running_sum, (list(operands[0]), list(out)))]
            case _ if operation in _UFUNCS:
                return [(_UFUNCS[operation], (*operands, out))]
        return [(_copy_result, (operation.compute, operands, out))]

    def _in_full(self, operand: Any, rows: int) -> Any:
        """NumPy's minimum and maximum are four times as slow on an operand that is broadcast."""
        if np.ndim(operand) and operand.shape[1] == self._width:
            return operand
        key = rows, operand.tobytes()
        if key not in self._spread_out:
            self._spread_out[key] = self.array(rows, float)
            self._spread_out[key][...] = operand
        return self._spread_out[key]

    def _ratio(self, numerator: Any, denominator: Any, *, out: Any) -> list[Call]:
        divide: Call = np.divide, (numerator, denominator, out)
        if np.ndim(denominator) == 0 or denominator.shape[1] == 1:
            return [divide, _copy_where(denominator == 0, 0.0, out)]
        if len(denominator) not in self._flags:
            self._flags[len(denominator)] = self.array(len(denominator), bool)
        zero = self._flags[len(denominator)]
        return [divide, (np.equal, (denominator, 0.0, zero)), _copy_where(zero, 0.0, out)]


def _when(condition: Any, then: Any, otherwise: Any, *, out: Any) -> list[Call]:
    return [(np.copyto, (out, otherwise)), _copy_where(condition, then, out)]


def _copy_where(condition: Any, value: Any, out: Any) -> Call:
    return np.copyto, (out, value, "same_kind", condition)


def _ceiling(value: Any, step: Any, *, out: Any) -> list[Call]:
    return [
        (np.multiply, (value, ops.CEILING_GRAIN, out)),
        (np.rint, (out, out)),
        (np.divide, (out, step * ops.CEILING_GRAIN, out)),
        (np.ceil, (out, out)),
        (np.multiply, (out, step, out)),
    ]


def _running_sum(months: list[Any], sums: list[Any]) -> None:
    # np.add.accumulate goes down one draw at a time, which takes four times as long.
    sums[0][...] = months[0]
    for month in range(1, len(sums)):
        np.add(sums[month - 1], months[month], sums[month])


def _copy_result(compute: Callable[..., Any], operands: list[Any], out: Any) -> None:
    out[...] = compute(*operands)
