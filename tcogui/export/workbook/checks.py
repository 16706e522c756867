"""What must hold in the workbook, as formulas over its lines and inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tcogui.formula import Constant, Expr, Line, Unit, both, row_sum, sum_of, when
from tcogui.model.books import Books
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import CHIP_HOURS, HALF_CENT, SHARE
from tcogui.scenario.keys import place_of
from tcogui.scenario.rules import BANDS_TOLERANCE, bands_total, rules_of
from tcogui.scenario.schema import Scenario


@dataclass(frozen=True)
class Balance:
    """Two figures that must agree."""

    label: str
    unit: Unit
    found: Expr
    expected: Expr
    tolerance: float = HALF_CENT


@dataclass(frozen=True)
class Condition:
    label: str
    holds: Expr


def balances(option: OptionLines, books: Books) -> Iterator[Balance]:
    totals, money = option.totals, option.totals.total.unit
    categories = sum_of(totals.category_totals.values())
    yield Balance("The categories add up to the total cost", money, categories, totals.total)
    discounted = totals.present_cost.formula
    yield Balance("The discounted months add up to the NPV", money, discounted, totals.present_cost)
    yearly = sum_of(year.cash for year in totals.fiscal_years)
    yield Balance("The fiscal years add up to all cash", money, yearly, row_sum(totals.cash))
    label = "The books balance: the most by which cash, profit and net assets disagree in a month"
    yield Balance(label, money, books.imbalance, Constant(0))
    if option.saving:
        steps = -sum_of(step.change for step in option.saving.bridge)
        yield Balance("The bridge adds up to the saving", money, steps, option.saving.present)
    for supply in option.supplies.values():
        hours = supply.capacity
        if hours and isinstance(hours.paid, Line):
            yield Balance(
                f"{supply.market.name}: idle and busy hours add up to the hours paid for",
                CHIP_HOURS,
                row_sum(hours.idle) + row_sum(hours.busy),
                row_sum(hours.paid),
            )


def as_exported(results: Results) -> Iterator[Balance]:
    for option in results.options:
        totals = option.totals
        for noun, line in (("total cost", totals.total), ("NPV", totals.present_cost)):
            yield Balance(f"{option.name}: {noun}", line.unit, line, Constant(results.number(line)))


def bands_fill_the_month(scenario: Scenario) -> Balance:
    label = "The load bands add up to 100%"
    return Balance(label, SHARE, bands_total(scenario), Constant(1), BANDS_TOLERANCE)


def input_rules(scenario: Scenario) -> Iterator[Condition]:
    """The refusals that changing a number in the workbook can run into."""
    for (key, wanted), rules in groupby(rules_of(scenario), lambda rule: (rule.key, rule.wanted)):
        holds = both(*(rule.holds for rule in rules))
        yield Condition(f"{place_of(scenario, key)}: {wanted}", when(holds, 1))
