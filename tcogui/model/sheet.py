"""What the model's parts build with: live inputs, and sheets to write lines on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tcogui.formula import (
    MONTH,
    ONE,
    ZERO,
    Expr,
    Line,
    Style,
    Unit,
    Variable,
    both,
    greatest,
    sum_of,
)
from tcogui.formula.nodes import as_expr
from tcogui.scenario.keys import is_in_use, join_key, name_of, place_of, unit_of, value_at
from tcogui.scenario.schema import Scenario

# Not valid ids, so no option can clash with them.
SHARED_SHEET, SUMMARY_SHEET = "(shared)", "(summary)"
HALF_CENT = 0.005
# Keeps a formula well inside Excel's 8,192 characters.
_MOST_TERMS = 60

CHIPS = Unit(text="chips")
CHIP_HOURS = Unit(text="chip-hours")
TOKENS = Unit(text="million tokens")
MONTHS = Unit(Style.WHOLE, "months")
SHARE = Unit(Style.PERCENT)
FACTOR = Unit()
DATE = Unit(Style.MONTH)
FLAG = Unit(Style.FLAG)


@dataclass(frozen=True)
class Inputs:
    """The inputs under one key. Numbers come only as variables, so none is baked into a formula."""

    scenario: Scenario
    key: str = ""
    variables: dict[str, Variable] = field(default_factory=dict)

    def at(self, *parts: object) -> "Inputs":
        return replace(self, key=join_key([*self.key.split("."), *parts] if self.key else parts))

    def __getitem__(self, name: object) -> Variable:
        key = f"{self.key}.{name}" if self.key else str(name)
        if key not in self.variables:
            label = str(place_of(self.scenario, key))
            self.variables[key] = Variable(key, label, unit_of(self.scenario, key))
        return self.variables[key]

    def has(self, name: str) -> bool:
        return value_at(self.scenario, f"{self.key}.{name}") is not None

    def get(self, name: str) -> Variable | None:
        return self[name] if self.has(name) else None

    def rare(self, name: str) -> Expr:
        """A rare input. Until it is stated or has a range, it is its default and nothing more."""
        key = f"{self.key}.{name}"
        return (
            self[name] if is_in_use(self.scenario, key) else as_expr(value_at(self.scenario, key))
        )

    def choice(self, name: str) -> Any:
        """An input that is not a number, and so shapes the graph."""
        return value_at(self.scenario, f"{self.key}.{name}")

    def rows(self, collection: str) -> list["Inputs"]:
        within = self.at(collection)
        items = value_at(self.scenario, within.key)
        return [within.at(i) for i in (items if isinstance(items, Mapping) else range(len(items)))]

    @property
    def id(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def name(self) -> str:
        return name_of(self.scenario, self.key.rpartition(".")[0], self.id)


@dataclass(frozen=True)
class Sheet:
    """Writes lines into one section of one sheet. A line that comes to ZERO is left out."""

    id: str
    currency: str
    section: str = ""
    lines: list[Line] = field(default_factory=list)
    # Lines that people look at. Any other is kept only if one of these needs it.
    results: list[Line] = field(default_factory=list)
    shows_results: bool = False

    def workings(self, section: str) -> "Sheet":
        return replace(self, section=section, shows_results=False)

    def outcome(self, section: str) -> "Sheet":
        return replace(self, section=section, shows_results=True)

    def apart(self) -> "Sheet":
        """For lines that stand in a table, and get no row of their own."""
        return Sheet(self.id, self.currency, self.section)

    def kept(self) -> "Sheet":
        return replace(self, shows_results=True)

    def line(self, label: str, unit: Unit, formula: Expr, reason: str = "") -> Expr:
        return ZERO if formula is ZERO else self.always(label, unit, formula, reason)

    def always(self, label: str, unit: Unit, formula: Expr, reason: str = "") -> Line:
        """A line even if it is ZERO, for results that every option has."""
        adds_up = unit.style is Style.MONEY or unit in (CHIP_HOURS, TOKENS)
        line = Line(
            label,
            unit,
            formula,
            reason=reason,
            sheet=self.id,
            section=self.section,
            adds_up=adds_up and not unit.is_balance,
        )
        self.lines.append(line)
        if self.shows_results:
            self.results.append(line)
        return line

    def money(self, label: str, formula: Expr, reason: str = "") -> Expr:
        return self.line(label, self.money_unit(), formula, reason)

    def money_unit(self) -> Unit:
        return Unit(Style.MONEY, "", self.currency)

    def balance_unit(self, text: str = "so far") -> Unit:
        return Unit(Style.MONEY, text, self.currency, is_balance=True)

    def price_unit(self, text: str) -> Unit:
        return Unit(Style.PRICE, text, self.currency)

    def sum(self, label: str, unit: Unit, terms: Iterable[Expr], reason: str = "") -> Expr:
        kept = [term for term in terms if term is not ZERO]
        while len(kept) > _MOST_TERMS:
            subtotals = self.workings("Subtotals")
            kept = [
                subtotals.line(f"{label}, part {at + 1}", unit, sum_of(kept[at : at + _MOST_TERMS]))
                for at in range(0, len(kept), _MOST_TERMS)
            ]
        return self.line(label, unit, sum_of(kept), reason)


class Ledger(dict[str, list[Expr]]):
    """The amounts that an option's parts put under each category."""

    def post(self, category: str, amount: Expr) -> None:
        self.setdefault(category, []).append(amount)


def grow(yearly: Expr, months: Expr) -> Expr:
    return ONE if yearly is ZERO else (1 + yearly) ** (months / 12)


def during(first: Expr, last: Expr | None) -> Expr:
    """Whether a month lies in a span. Nothing runs on the day of signing."""
    begun = MONTH >= greatest(1, first)
    return begun if last is None else both(begun, MONTH <= last)
