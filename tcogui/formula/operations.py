"""Every operation, with its three readings side by side.

Arrays have a row for each month and a column for each draw. Either axis may have length 1, and a
value that varies with neither is a NumPy scalar.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

# How far from 0 an internal rate is searched for, as log(1 + the rate a month).
LOG_RATE_BELOW, LOG_RATE_ABOVE = -5.0, 20.0
# An amount is rounded to nine decimals before it is rounded up.
CEILING_GRAIN = 1e9


class Binding(IntEnum):
    """How tightly an operation holds its operands, which decides where brackets go."""

    LOOSE = 0
    COMPARISON = 1
    SUM = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


@dataclass(frozen=True, eq=False)
class Operation:
    """Templates name operands by position; `{all}` is all of them, joined by `separators`."""

    compute: Callable[..., Any]
    excel: str
    words: str
    binding: Binding = Binding.ATOM
    # Set for operations that take any number of operands: (Excel's, the words').
    separators: tuple[str, str] | None = None
    # A row operation reads its monthly lines across all months.
    reads_rows: bool = False
    gives_row: bool = False


def _ratio(numerator: Any, denominator: Any) -> Any:
    return np.where(denominator == 0, 0.0, numerator / denominator)


def _ceiling(value: Any, step: Any) -> Any:
    # Rounded first, or 2.1 / 0.7 = 3.0000000000000004 would buy a fourth server.
    return np.ceil(np.rint(value * CEILING_GRAIN) / (step * CEILING_GRAIN)) * step


def _annuity(rate: Any, periods: Any) -> Any:
    return np.where(rate == 0, periods, -np.expm1(-periods * np.log1p(rate)) / rate)


def _row_sum(row: Any) -> Any:
    # NumPy adds a lone column pairwise and several in order; one order keeps draws repeatable.
    if row.shape[1] == 1:
        # A scalar, because arithmetic on it is ten times as fast as on an array of one.
        return np.add.accumulate(row)[-1, 0]
    return np.add.reduce(row, keepdims=True)


def _choose(number: Any, *choices: Any) -> Any:
    rows = np.concatenate(np.broadcast_arrays(*map(np.atleast_2d, choices)))
    # In a branch that is not taken, the number may be out of range.
    places = np.clip(np.atleast_2d(number), 1, len(choices)).astype(np.intp) - 1
    return np.take_along_axis(rows, places, axis=0)


def _sum_between(row: Any, months: Any, first: Any, last: Any) -> Any:
    return _row_sum(np.where((months >= first) & (months <= last), row, 0.0))


def _internal_rate(flows: Any) -> Any:
    """The rate a month at which each column is worth nothing today, where there is just one."""
    months = np.arange(len(flows))
    steps = np.linspace(0, 1, 33)
    rates = np.empty((1, flows.shape[1]))
    for draw, column in enumerate(flows.T):
        # Searched as log(1 + rate), on the side of 0 that the plain total points to.
        low, high = (0.0, LOG_RATE_ABOVE) if column.sum() > 0 else (LOG_RATE_BELOW, 0.0)
        for _ in range(10):
            grid = low + (high - low) * steps
            gains = np.exp(-grid[:, None] * months) @ column > 0
            first_loss = max(1, int(gains.argmin())) if not gains.all() else len(grid) - 1
            low, high = grid[first_loss - 1], grid[first_loss]
        rates[0, draw] = np.expm1(high)
    return rates


def _infix(compute: Callable[..., Any], excel: str, words: str, binding: Binding) -> Operation:
    return Operation(compute, "{all}", "{all}", binding, separators=(excel, f" {words} "))


ADD = _infix(operator.add, "+", "+", Binding.SUM)
SUBTRACT = _infix(operator.sub, "-", "−", Binding.SUM)
MULTIPLY = _infix(operator.mul, "*", "×", Binding.PRODUCT)
DIVIDE = _infix(operator.truediv, "/", "÷", Binding.PRODUCT)
POWER = _infix(np.power, "^", "to the power", Binding.POWER)
NEGATE = Operation(operator.neg, "-{0}", "−{0}", Binding.SUM)

EQUAL = _infix(operator.eq, "=", "is", Binding.COMPARISON)
BELOW = _infix(operator.lt, "<", "is below", Binding.COMPARISON)
AT_MOST = _infix(operator.le, "<=", "is at most", Binding.COMPARISON)
ABOVE = _infix(operator.gt, ">", "is above", Binding.COMPARISON)
AT_LEAST = _infix(operator.ge, ">=", "is at least", Binding.COMPARISON)
BOTH = Operation(operator.and_, "AND({all})", "{all}", separators=(",", " and "))
EITHER = Operation(operator.or_, "OR({all})", "({all})", separators=(",", " or "))

WHEN = Operation(np.where, "IF({0},{1},{2})", "(if {0}: {1}; otherwise {2})")
ONLY_IF = Operation(
    lambda condition, value: np.where(condition, value, np.nan),
    'IF({0},{1},"none")',
    "(if {0}: {1}; otherwise there is none)",
)
LEAST = Operation(np.minimum, "MIN({all})", "the least of ({all})", separators=(",", "; "))
GREATEST = Operation(np.maximum, "MAX({all})", "the greatest of ({all})", separators=(",", "; "))
CHOOSE = Operation(_choose, "CHOOSE({all})", "(number {0} of: {rest})")
MODULO = Operation(np.mod, "MOD({0},{1})", "the remainder of ({0}) ÷ {1}")
RATIO = Operation(_ratio, "IF({1}=0,0,{0}/{1})", "({0} ÷ {1})")
CEILING = Operation(_ceiling, "CEILING(ROUND({0},9),{1})", "({0} rounded up to a multiple of {1})")
ANNUITY = Operation(_annuity, "PV({0},{1},-1)", "(the present value of 1 a month for {1} at {0})")

ROW_SUM = Operation(_row_sum, "SUM({0})", "{0}, added up over all months", reads_rows=True)
ROW_MAX = Operation(
    lambda row: row.max(axis=0, keepdims=True),
    "MAX({0})",
    "the highest {0} of any month",
    reads_rows=True,
)
ROW_SPAN = Operation(
    lambda row, first, last: _row_sum(row[int(first) : int(last) + 1]),
    "SUM({0})",
    "{0}, added up over months {1} to {2}",
    reads_rows=True,
)
SUM_BETWEEN = Operation(
    _sum_between,
    'SUMIFS({0},{1},">="&{2},{1},"<="&{3})',
    "({0}, added up from {2} to {3})",
    reads_rows=True,
)
SUM_PRODUCT = Operation(
    lambda left, right: _row_sum(left * right),
    "SUMPRODUCT({0},{1})",
    "({0} × {1}, added up over all months)",
    reads_rows=True,
)
RUNNING_SUM = Operation(
    np.add.accumulate,
    "SUM({0})",
    "{0}, added up to this month",
    reads_rows=True,
    gives_row=True,
)
INTERNAL_RATE = Operation(
    _internal_rate,
    # Excel's default guess of 10% a month often fails, so it is given ours.
    "IRR({0},{guess})",
    "(the monthly rate at which {0} has no present value)",
    reads_rows=True,
)
