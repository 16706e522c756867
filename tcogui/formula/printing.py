"""The two readings that are text: Excel formulas and words."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from tcogui.formula import operations as ops
from tcogui.formula.nodes import Apply, Constant, Expr, Line, Timeline, Variable
from tcogui.formula.operations import Binding

Named = Line | Variable | Timeline


class Addresses(Protocol):
    """Where things are in a workbook, seen from the cell being written."""

    def cell(self, node: Named) -> str: ...

    def row(self, line: Line, first: int = 0, last: int | None = None) -> str:
        """The line's months from `first` to `last`, or to the end."""

    def row_so_far(self, line: Line) -> str:
        """The line's months up to the column being written."""

    def value(self, node: Expr) -> float:
        """What the engine made of a part of the formula."""


def excel_formula(formula: Expr, addresses: Addresses) -> str:
    """The formula as Excel writes it, without the equals sign."""
    return _for_excel(addresses, _tidied(formula))


def _for_excel(addresses: Addresses, node: Expr) -> str:
    if isinstance(node, Constant):
        return _as_fraction(node.value, "/") or repr(node.value).upper()
    if isinstance(node, Named):
        return addresses.cell(node)
    assert isinstance(node, Apply)
    operation, write = node.operation, partial(_for_excel, addresses)
    if operation is ops.ONLY_IF and _settled(node.operands[0]) is False:
        return '"none"'
    if operation.reads_rows:
        guess = addresses.value(node) if operation is ops.INTERNAL_RATE else 0
        return operation.excel.format(*_ranges(node, addresses, write), guess=f"{guess:.8f}")
    parts = _operands(node, write)
    return operation.excel.format(*parts, all=(operation.separators or ",")[0].join(parts))


def in_words(formula: Expr, name: Callable[[Named, bool], str]) -> str:
    """The formula as a phrase. `name` words a part, and is told if all its months are meant."""

    def write(node: Expr, whole_row: bool = False) -> str:
        if isinstance(node, Constant):
            return _as_fraction(node.value, " ÷ ") or f"{node.value:,.10g}"
        if isinstance(node, Named):
            return name(node, whole_row)
        assert isinstance(node, Apply)
        operation = node.operation
        parts = _operands(
            node, lambda operand: write(operand, operation.reads_rows and operand.monthly)
        )
        joined = (operation.separators or "  ")[1].join(parts)
        return operation.words.format(*parts, all=joined, rest="; ".join(parts[1:]))

    text = write(formula)
    bracketed = isinstance(formula, Apply) and formula.operation.words.startswith("(")
    return text[1:-1] if bracketed else text


def _as_fraction(value: float, over: str) -> str:
    """For a twelfth and the like, whose decimals never end. Empty for any other number."""
    if not 0 < value < 1 or len(repr(value)) < 15 or 1 / round(1 / value, 0) != value:
        return ""
    return f"(1{over}{round(1 / value)})"


def _settled(condition: Expr) -> bool | None:
    """Whether it holds, if no input can change that."""
    if not isinstance(condition, Apply):
        return None
    operation, parts = condition.operation, condition.operands
    if operation in (ops.BOTH, ops.EITHER):
        known, decisive = set(map(_settled, parts)), operation is ops.EITHER
        return decisive if decisive in known else None if None in known else not decisive
    numbers = [part.value for part in parts if isinstance(part, Constant)]
    if operation.binding is Binding.COMPARISON and len(numbers) == len(parts):
        return bool(operation.compute(*numbers))
    return None


def _tidied(node: Expr) -> Expr:
    """Without the conditions that are always true or always false."""
    if not isinstance(node, Apply):
        return node
    operation, parts = node.operation, list(node.operands)
    if operation in (ops.WHEN, ops.ONLY_IF):
        if (holds := _settled(parts[0])) is True:
            return _tidied(parts[1])
        if holds is False:
            return _tidied(parts[2]) if operation is ops.WHEN else node
    if operation in (ops.BOTH, ops.EITHER):
        parts = (
            [part for part in parts if _settled(part) is None] if _settled(node) is None else parts
        )
        if len(parts) == 1:
            return _tidied(parts[0])
    tidied = tuple(map(_tidied, parts))
    return node if tidied == node.operands else Apply(operation, *tidied)


def _ranges(node: Apply, addresses: Addresses, write: Callable[[Expr], str]) -> list[str]:
    rows = [operand for operand in node.operands if isinstance(operand, Line) and operand.monthly]
    if node.operation is ops.SUM_BETWEEN:
        return [*map(addresses.row, rows), *map(write, node.operands[2:])]
    if node.operation is ops.RUNNING_SUM:
        return [addresses.row_so_far(rows[0])]
    columns = [int(operand.value) for operand in node.operands if isinstance(operand, Constant)]
    return [addresses.row(row, *columns) for row in rows]


def _operands(node: Apply, write: Callable[[Expr], str]) -> list[str]:
    return [
        f"({write(operand)})" if _needs_brackets(node, position, operand) else write(operand)
        for position, operand in enumerate(node.operands)
    ]


def _needs_brackets(parent: Apply, position: int, operand: Expr) -> bool:
    if isinstance(operand, Apply):
        inner = operand.operation.binding
    else:
        negative = isinstance(operand, Constant) and operand.value < 0
        inner = Binding.SUM if negative else Binding.ATOM
    outer = Binding.PRODUCT if parent.operation is ops.RATIO else parent.operation.binding
    if outer is Binding.ATOM:
        return False
    # Excel reads -2^2 as 4 and 2^3^2 as 64, so signs and powers leave nothing to precedence.
    if parent.operation in (ops.POWER, ops.NEGATE):
        return inner < Binding.ATOM
    return inner < outer if position == 0 else inner <= outer
