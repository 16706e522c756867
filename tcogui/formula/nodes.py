"""The nodes of the graph, and the arithmetic that joins them."""

from __future__ import annotations

from typing import NoReturn

from tcogui.formula import operations as ops
from tcogui.formula.operations import Operation
from tcogui.formula.units import Unit


class Expr:
    """A value that is either one number or, if `monthly`, one for each month."""

    monthly: bool = False

    def __bool__(self) -> NoReturn:
        raise TypeError("A Python `if` would hide this branch from the workbook: use when().")

    def __add__(self, other: Operand) -> Expr:
        return combine(ops.ADD, ZERO, self, other)

    def __radd__(self, other: float) -> Expr:
        return as_expr(other) + self

    def __sub__(self, other: Operand) -> Expr:
        if as_expr(other) is ZERO:
            return self
        return -as_expr(other) if self is ZERO else Apply(ops.SUBTRACT, self, other)

    def __rsub__(self, other: float) -> Expr:
        return as_expr(other) - self

    def __mul__(self, other: Operand) -> Expr:
        if self is ZERO or as_expr(other) is ZERO:
            return ZERO
        return combine(ops.MULTIPLY, ONE, self, other)

    def __rmul__(self, other: float) -> Expr:
        return as_expr(other) * self

    def __truediv__(self, other: Operand) -> Expr:
        return self if self is ZERO or as_expr(other) is ONE else Apply(ops.DIVIDE, self, other)

    def __rtruediv__(self, other: float) -> Expr:
        return as_expr(other) / self

    def __pow__(self, other: Operand) -> Expr:
        return Apply(ops.POWER, self, other)

    def __neg__(self) -> Expr:
        return ZERO if self is ZERO else Apply(ops.NEGATE, self)

    def __lt__(self, other: Operand) -> Expr:
        return Apply(ops.BELOW, self, other)

    def __le__(self, other: Operand) -> Expr:
        return Apply(ops.AT_MOST, self, other)

    def __gt__(self, other: Operand) -> Expr:
        return Apply(ops.ABOVE, self, other)

    def __ge__(self, other: Operand) -> Expr:
        return Apply(ops.AT_LEAST, self, other)


Operand = Expr | float


class Constant(Expr):
    def __init__(self, value: float) -> None:
        self.value = value


class Variable(Expr):
    """A live input. Its value is supplied, by key, at each evaluation."""

    def __init__(self, key: str, label: str, unit: Unit) -> None:
        self.key, self.label, self.unit = key, label, unit


class Timeline(Expr):
    """The column's own number: 0, 1, 2 and so on."""

    monthly = True


class Apply(Expr):
    def __init__(self, operation: Operation, *operands: Operand) -> None:
        self.operation = operation
        self.operands = tuple(map(as_expr, operands))
        if operation.reads_rows:
            self.monthly = operation.gives_row
        else:
            self.monthly = any(operand.monthly for operand in self.operands)


class Line(Expr):
    """A named formula: a row of the workbook, and a step of an explanation."""

    def __init__(
        self,
        label: str,
        unit: Unit,
        formula: Expr,
        *,
        reason: str = "",
        sheet: str = "",
        section: str = "",
        adds_up: bool = False,
    ) -> None:
        self.label, self.unit, self.formula, self.reason = label, unit, formula, reason
        self.sheet, self.section = sheet, section
        self.monthly = formula.monthly
        # Whether a total over the months means anything: it does for a bill, not for a price.
        self.adds_up = adds_up and self.monthly


ZERO: Expr = Constant(0)
ONE: Expr = Constant(1)
MONTH: Expr = Timeline()


def as_expr(value: Operand) -> Expr:
    if isinstance(value, Expr):
        return value
    return ZERO if value == 0 else ONE if value == 1 else Constant(value)


def combine(operation: Operation, neutral: Expr | None, *operands: Operand) -> Expr:
    """Apply an operation to any number of operands, leaving out those that change nothing."""
    kept = [operand for operand in map(as_expr, operands) if operand is not neutral]
    if not kept and neutral is not None:
        return neutral
    if len(kept) == 1:
        return kept[0]
    first = kept[0]
    if isinstance(first, Apply) and first.operation is operation:
        kept[:1] = first.operands
    return Apply(operation, *kept)


def named_parts(formula: Expr) -> list[tuple[Line | Variable, Apply | None]]:
    """The lines and inputs that a formula names, each with the row operation that reads it."""
    found: dict[tuple[Line | Variable, Apply | None], None] = {}
    waiting: list[tuple[Expr, Apply | None]] = [(formula, None)]
    while waiting:
        node, reader = waiting.pop()
        if isinstance(node, Line | Variable):
            found[node, reader] = None
        elif isinstance(node, Apply):
            reads_rows = node.operation.reads_rows
            for operand in reversed(node.operands):
                waiting.append((operand, node if reads_rows and operand.monthly else None))
    return list(found)
