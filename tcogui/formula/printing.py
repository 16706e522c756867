"""The two readings that are text: Excel formulas and words."""

from collections.abc import Callable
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

    def write(node: Expr) -> str:
        if isinstance(node, Constant):
            return repr(node.value).upper()
        if isinstance(node, Named):
            return addresses.cell(node)
        assert isinstance(node, Apply)
        operation = node.operation
        if operation.reads_rows:
            guess = addresses.value(node) if operation is ops.INTERNAL_RATE else 0
            return operation.excel.format(*_ranges(node, addresses, write), guess=f"{guess:.8f}")
        parts = _operands(node, write)
        return operation.excel.format(*parts, all=(operation.separators or ",")[0].join(parts))

    return write(formula)


def in_words(formula: Expr, name: Callable[[Named, bool], str]) -> str:
    """The formula as a phrase. `name` words a part, and is told if all its months are meant."""

    def write(node: Expr, whole_row: bool = False) -> str:
        if isinstance(node, Constant):
            return f"{node.value:,.10g}"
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
