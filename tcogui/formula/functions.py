"""The functions that formulas are written with.

A part that a scenario lacks is the constant ZERO. These functions let it vanish, so that a
formula is written once for the general case and still prints short.
"""

from collections.abc import Iterable

from tcogui.formula import operations as ops
from tcogui.formula.nodes import ZERO, Apply, Expr, Line, Operand, as_expr, combine

# LibreOffice's limit for one CHOOSE.
_MOST_CHOICES = 30


def sum_of(terms: Iterable[Operand]) -> Expr:
    return combine(ops.ADD, ZERO, *terms)


def least(*operands: Operand) -> Expr:
    return combine(ops.LEAST, None, *operands)


def greatest(*operands: Operand) -> Expr:
    if all(as_expr(operand) is ZERO for operand in operands):
        return ZERO
    return combine(ops.GREATEST, None, *operands)


def equal(left: Operand, right: Operand) -> Expr:
    return Apply(ops.EQUAL, left, right)


def both(*conditions: Expr) -> Expr:
    return combine(ops.BOTH, None, *conditions)


def either(*conditions: Expr) -> Expr:
    return combine(ops.EITHER, None, *conditions)


def when(condition: Expr, then: Operand, otherwise: Operand = 0) -> Expr:
    if as_expr(then) is as_expr(otherwise):
        return as_expr(then)
    return Apply(ops.WHEN, condition, then, otherwise)


def only_if(condition: Expr, value: Operand) -> Expr:
    """A result that may not exist: NaN in arrays, "none" in a cell. Compute nothing from it."""
    return Apply(ops.ONLY_IF, condition, value)


def choose(number: Expr, choices: list[Expr]) -> Expr:
    """The choice with this number, counted from 1. None of them may be monthly."""
    if all(choice is choices[0] for choice in choices):
        return choices[0]
    first, rest = choices[:_MOST_CHOICES], choices[_MOST_CHOICES:]
    if not rest:
        return Apply(ops.CHOOSE, number, *choices)
    later = choose(number - _MOST_CHOICES, rest)
    return when(number <= _MOST_CHOICES, choose(number, first), later)


def clamp(value: Expr, low: Operand, high: Operand) -> Expr:
    return greatest(low, least(high, value))


def modulo(value: Operand, divisor: Operand) -> Expr:
    return Apply(ops.MODULO, value, divisor)


def ratio(numerator: Expr, denominator: Expr) -> Expr:
    """A quotient that is 0 where the denominator is."""
    if numerator is ZERO or denominator is ZERO:
        return ZERO
    return Apply(ops.RATIO, numerator, denominator)


def ceiling(value: Expr, step: Expr) -> Expr:
    return ZERO if value is ZERO else Apply(ops.CEILING, value, step)


def annuity(rate: Expr, periods: Expr) -> Expr:
    """The present value of 1 at the end of each of so many periods."""
    return Apply(ops.ANNUITY, rate, periods)


def row_sum(row: Expr) -> Expr:
    return _across_months(ops.ROW_SUM, [row])


def row_max(row: Expr) -> Expr:
    return _across_months(ops.ROW_MAX, [row])


def row_span(row: Expr, first: int, last: int) -> Expr:
    return _across_months(ops.ROW_SPAN, [row], first, last)


def sum_between(row: Expr, months: Line, first: Operand, last: Operand) -> Expr:
    """As `row_span`, between live months. `months` is the line that numbers the columns."""
    return _across_months(ops.SUM_BETWEEN, [row, months], first, last)


def running_sum(row: Expr) -> Expr:
    return _across_months(ops.RUNNING_SUM, [row])


def sum_product(left: Expr, right: Expr) -> Expr:
    return _across_months(ops.SUM_PRODUCT, [left, right])


def internal_rate(flows: Expr) -> Expr:
    return _across_months(ops.INTERNAL_RATE, [flows])


def _across_months(operation: ops.Operation, rows: list[Expr], *columns: Operand) -> Expr:
    if any(row is ZERO for row in rows):
        return ZERO
    if not all(isinstance(row, Line) and row.monthly for row in rows):
        raise TypeError("A row operation needs a monthly line, which has a range of cells.")
    return Apply(operation, *rows, *columns)
