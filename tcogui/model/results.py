"""Evaluating a scenario."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tcogui.catalog.compatibility import failed_gates
from tcogui.common.errors import InputError, Problem
from tcogui.common.progress import Progress
from tcogui.formula import Expr, Line, Values
from tcogui.model.build import Model, OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.scenario.checks import find_problems
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import inputs_in_use
from tcogui.scenario.schema import Scenario
from tcogui.text import display

T = TypeVar("T")
_LIVE = object()
_NO_LINE_READS = ("title", "notes")


@dataclass(frozen=True)
class Results:
    scenario: Scenario
    model: Model
    values: Values
    structure: list[Any]
    # What analyses found, by the analysis and its arguments. A changed copy starts with none.
    found: dict[tuple[object, ...], Any] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def once(self, analysis: Callable[..., T], *arguments: object, **watching: Progress) -> T:
        """So that an export need not work out again what the window has shown."""
        key = analysis, *arguments
        if key not in self.found:
            self.found[key] = analysis(self, *arguments, **watching)
        return cast(T, self.found[key])

    def keep(self, answer: object, analysis: Callable[..., object], *arguments: object) -> None:
        """For `once`: an answer that another analysis came by on its way."""
        self.found[analysis, *arguments] = answer

    def number(self, line: Expr, month: int = 0) -> float:
        return self.values.number(line, month)

    def optional(self, line: Expr) -> float | None:
        """For a result that may not exist, such as payback."""
        value = self.number(line)
        return value if math.isfinite(value) else None

    def month(self, line: Expr) -> int | None:
        value = self.optional(line)
        return None if value is None else round(value)

    def series(self, line: Expr) -> NDArray[np.float64]:
        return self.values.series(line)

    def text(self, line: Line, month: int = 0) -> str:
        return display.quantity(self.number(line, month), line.unit, self.model.calendar)

    def money(self, amount: float) -> str:
        return display.money(amount, self.model.currency)

    def short_money(self, amount: float) -> str:
        return display.short_money(amount, self.model.currency)

    @property
    def options(self) -> list[OptionLines]:
        return list(self.model.options.values())

    @property
    def recommended(self) -> OptionLines | None:
        place = round(self.number(self.model.recommended))
        return self.options[place - 1] if place else None

    def deals(self, option: OptionLines) -> list[Holding]:
        """What it signs or buys: not a row without chips, or one that starts after the horizon."""
        horizon = self.model.calendar.horizon
        return [d for d in option.deals if self.number(d.size) and self.number(d.first) <= horizon]

    def is_eligible(self, option: OptionLines) -> bool:
        return bool(self.number(option.eligibility.eligible))

    def ranked(self) -> list[OptionLines]:
        """The eligible options, the recommended one first and then by present cost."""
        best = self.recommended
        return sorted(
            filter(self.is_eligible, self.options),
            key=lambda option: (option is not best, self.number(option.totals.present_cost)),
        )


@dataclass(frozen=True)
class Checked:
    """A scenario without problems, split into its numbers and what shapes its graph."""

    scenario: Scenario
    numbers: dict[str, float]
    structure: list[Any]

    def fits(self, previous: Results | None) -> bool:
        return previous is not None and previous.structure == self.structure

    def evaluate(self, previous: Results | None) -> Results:
        if previous is not None and self.fits(previous):
            model = previous.model
            values = model.program.run(self.numbers, previous.values)
        else:
            model = Model(self.scenario)
            values = model.program.run(self.numbers)
        results = Results(self.scenario, model, values, self.structure)
        _refuse_overflow(results)
        return results


def evaluate(scenario: Scenario, previous: Results | None = None) -> Results:
    """Cost every option, or raise InputError with all that is missing or inconsistent.

    With `previous` results of a scenario that differs only in its numbers, the graph is reused,
    and only what those numbers reach is worked out again.
    """
    return checked(scenario).evaluate(previous)


def checked(scenario: Scenario) -> Checked:
    inputs = inputs_in_use(scenario)
    if problems := find_problems(scenario, inputs):
        raise InputError(problems)
    numbers: dict[str, float] = {}
    # All that the graph knows of gates.
    structure: list[Any] = [len(failed_gates(scenario, option)) for option in scenario.options]
    gates = tuple(f"options.{option}.gates." for option in scenario.options)
    for key, declaration, value in inputs:
        if isinstance(declaration, Number):
            if value is not None and not declaration.fixed:
                numbers[key], value = value, _LIVE
        elif key in _NO_LINE_READS or key.startswith(gates):
            continue
        structure += (key, value)
    return Checked(scenario, numbers, structure)


def _refuse_overflow(results: Results) -> None:
    problems = [
        Problem(
            f"options.{option.id}",
            "Its cost is too large to work out. Look for a speed near 0, or enormous growth.",
            option.name,
        )
        for option in results.options
        if not abs(results.number(option.totals.total)) < 1e100
    ]
    if problems:
        raise InputError(problems)
