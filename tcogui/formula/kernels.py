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
UFUNCS: dict[Operation, np.ufunc] = {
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


def calls_for(operation: Operation, operands: list[Any], out: Any) -> list[Call]:
    if operation in (ops.LEAST, ops.GREATEST):
        return [(partial(UFUNCS[operation], out=out), (*operands,))]
    if operation in UFUNCS:
        return [(UFUNCS[operation], (*operands, out))]
    return [(_copy_result, (operation.compute, operands, out))]


def _copy_result(compute: Callable[..., Any], operands: list[Any], out: Any) -> None:
    out[...] = compute(*operands)
