"""How a figure was worked out: its formula in words, and its parts, one step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from tcogui.formula import Apply, Constant, Expr, Line, Style, Unit, Variable, sum_of
from tcogui.formula import operations as ops
from tcogui.formula.nodes import named_parts
from tcogui.formula.printing import Named, in_words
from tcogui.model.results import Results
from tcogui.scenario.timeline import Calendar
from tcogui.text import display

_MARK = "\0"


@dataclass(frozen=True)
class Figure:
    """A line or an input. `month` counts only for a line that has a value in each month."""

    node: Line | Variable
    month: int = 0


@dataclass(frozen=True)
class Term:
    figure: Figure
    label: str
    value: str
    # Set where the part belongs to another option, as the baseline's lines do in a saving.
    option: str = ""

    @property
    def name(self) -> str:
        return f"{self.label} of “{self.option}”" if self.option else self.label

    @property
    def is_input(self) -> bool:
        return isinstance(self.figure.node, Variable)


@dataclass(frozen=True)
class Explanation:
    title: str
    context: str  # the option and the month
    value: str
    formula: list[str | Term]  # a phrase, in which the parts can be followed
    arithmetic: str  # the same phrase with their values
    reason: str
    parts: list[Term]
    input_key: str = ""
    source: str = ""

    @property
    def words(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.name for piece in self.formula)


class Subtotal(Line):
    """Lines that a chart or a table shows as one amount."""

    def __init__(self, label: str, terms: Sequence[Line]) -> None:
        super().__init__(label, terms[0].unit, sum_of(terms), sheet=terms[0].sheet)


def value_of(results: Results, figure: Figure) -> float:
    return results.number(figure.node, figure.month)


def explain(results: Results, figure: Figure) -> Explanation:
    node, month, calendar = figure.node, figure.month, results.model.calendar
    value = _text(results, node, month)
    if isinstance(node, Variable):
        source = results.scenario.sources.get(node.key)
        stated = source.in_words() if source else ""
        return Explanation(node.label, "Input", value, [], "", "", [], node.key, stated)
    when = calendar.heading(month) if node.monthly else ""
    context = " · ".join(filter(None, (_option_name(results, node), when)))
    formula: list[str | Term]
    if isinstance(node.formula, Apply) and node.formula.operation.reads_rows:
        formula, arithmetic = [_row_words(node.formula, calendar)], ""
        parts = _months(results, node.formula, month)
    else:
        formula, arithmetic, parts = _one_month(results, node, month)
    return Explanation(node.label, context, value, formula, arithmetic, node.reason, parts)


def follow(trail: Sequence[Figure], before: Results, after: Results) -> list[Figure]:
    """The same walk from a figure down through its parts after an edit, as far as it still leads."""
    if before.model is after.model or not trail:
        return list(trail)
    top = trail[0]
    node = _same_line(top.node, after) if isinstance(top.node, Line) else None
    if node is None or top.month > after.model.calendar.horizon:
        return []
    found = [Figure(node, top.month)]
    for step in trail[1:]:
        parts = explain(after, found[-1]).parts
        same = [part.figure for part in parts if _identity(part.figure) == _identity(step)]
        if len(same) != 1:
            break
        found += same
    return found


def _identity(figure: Figure) -> tuple[object, ...]:
    node = figure.node
    if isinstance(node, Variable):
        return (node.key,)
    return node.sheet, node.section, node.label, figure.month


def _same_line(line: Line, results: Results) -> Line | None:
    if isinstance(line, Subtotal):
        # An edit may have added a term, which the old list would silently leave out.
        return None
    wanted = _identity(Figure(line))
    same = [other for other in results.model.lines if _identity(Figure(other)) == wanted]
    return same[0] if len(same) == 1 else None


def _one_month(
    results: Results, line: Line, month: int
) -> tuple[list[str | Term], str, list[Term]]:
    calendar = results.model.calendar
    formula = _with_rows_named(line.formula, line, calendar)
    parts = []
    for node, _ in named_parts(formula):
        elsewhere = isinstance(node, Line) and node.sheet != line.sheet
        figure = Figure(node, month if node.monthly else 0)
        option = _option_name(results, node) if elsewhere else ""
        parts.append(Term(figure, node.label, _text(results, node, month), option))
    places: dict[Named, int] = {part.figure.node: at for at, part in enumerate(parts)}

    def marked(node: Named, _: bool) -> str:
        return f"{_MARK}{places[node]}{_MARK}" if node in places else "this month"

    def valued(node: Named, _: bool) -> str:
        if isinstance(node, Line | Variable):
            return _text(results, node, month, with_unit=False)
        return calendar.heading(month)

    pieces = in_words(formula, marked).split(_MARK)
    phrase = [parts[int(piece)] if at % 2 else piece for at, piece in enumerate(pieces) if piece]
    return phrase, in_words(formula, valued) if isinstance(formula, Apply) else "", parts


def _with_rows_named(node: Expr, owner: Line, calendar: Calendar) -> Expr:
    """Each sum over months becomes a line, so that it has one value and can be opened."""
    if not isinstance(node, Apply):
        return node
    if node.operation.reads_rows:
        return Line(_row_words(node, calendar), _row_unit(node), node, sheet=owner.sheet)
    return Apply(node.operation, *(_with_rows_named(o, owner, calendar) for o in node.operands))


def _rows(reader: Apply) -> list[Line]:
    return [operand for operand in reader.operands if isinstance(operand, Line) and operand.monthly]


def _span(reader: Apply) -> tuple[int, int]:
    first, last = (int(o.value) for o in reader.operands if isinstance(o, Constant))
    return first, last


def _row_words(reader: Apply, calendar: Calendar) -> str:
    if reader.operation is not ops.ROW_SPAN:
        return in_words(reader, lambda node, _: getattr(node, "label", ""))
    label, (first, last) = _rows(reader)[0].label, _span(reader)
    if last == 0:
        return f"{label} on the day of signing"
    start = calendar.label(first) if first else "signing"
    return f"{label}, added up from {start} to {calendar.label(last)}"


def _row_unit(reader: Apply) -> Unit:
    if reader.operation is ops.INTERNAL_RATE:
        return Unit(Style.PERCENT, "a month")
    first, *others = (row.unit for row in _rows(reader))
    if others and others[0].style is Style.PRICE:
        return Unit(Style.MONEY, currency=others[0].currency)
    return first


def _months(results: Results, reader: Apply, month: int) -> list[Term]:
    calendar, (row, *factors) = results.model.calendar, _rows(reader)
    first, last = 0, month if reader.monthly else calendar.horizon
    if reader.operation is ops.ROW_SPAN:
        first, last = _span(reader)
    if reader.operation is ops.SUM_BETWEEN:
        first, last = (round(results.number(end)) for end in reader.operands[2:])
        first, last = max(0, first), min(calendar.horizon, last)
    elif factors:
        label = f"{row.label} × {factors[0].label}"
        row = Line(label, _row_unit(reader), row * factors[0], sheet=row.sheet)
    return [
        Term(Figure(row, each), calendar.heading(each), _text(results, row, each))
        for each in range(first, last + 1)
    ]


def _option_name(results: Results, node: Line | Variable) -> str:
    option = results.model.options.get(node.sheet) if isinstance(node, Line) else None
    return option.name if option else ""


def _text(results: Results, node: Line | Variable, month: int, *, with_unit: bool = True) -> str:
    value, calendar = results.number(node, month), results.model.calendar
    if isinstance(node, Line) and node.unit.style is Style.MONTH and value == 0:
        return calendar.heading(0)
    return display.quantity(value, node.unit, calendar, with_unit=with_unit)
