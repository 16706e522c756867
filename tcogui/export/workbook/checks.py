"""What must hold in the workbook, as formulas over its lines and inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from tcogui.formula import (
    ZERO,
    Constant,
    Expr,
    Line,
    Unit,
    Variable,
    both,
    equal,
    greatest,
    row_sum,
    sum_of,
    when,
)
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import CHIP_HOURS, HALF_CENT, SHARE
from tcogui.scenario.keys import place_of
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
class Rule:
    label: str
    holds: Expr


def balances(option: OptionLines) -> Iterator[Balance]:
    totals, money = option.totals, option.totals.total.unit
    categories = sum_of(totals.category_totals.values())
    yield Balance("The categories add up to the total cost", money, categories, totals.total)
    yearly = sum_of(year.cash for year in totals.fiscal_years)
    yield Balance("The fiscal years add up to all cash", money, yearly, row_sum(totals.cash))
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
        for noun, line in (("total cost", totals.total), ("present cost", totals.present_cost)):
            yield Balance(f"{option.name}: {noun}", line.unit, line, Constant(results.number(line)))


def _input(key: str) -> Variable:
    return Variable(key, key, Unit())


def bands_fill_the_month(scenario: Scenario) -> Balance:
    total = sum_of(_input(f"bands.{band}") for band in range(len(scenario.bands)))
    return Balance("The load bands add up to 100%", SHARE, total, Constant(1), 1e-9)


def input_rules(scenario: Scenario) -> Iterator[Rule]:
    """The refusals of `scenario.checks` that changing a number in the workbook can run into."""
    for key, words, holds in _conditions(scenario):
        yield Rule(f"{place_of(scenario, key)}: {words}", when(holds, 1))


def _conditions(scenario: Scenario) -> Iterator[tuple[str, str, Expr]]:
    for workload_id, workload in scenario.workloads.items():
        key = f"workloads.{workload_id}"
        if workload.every_months is not None:
            apart = _input(f"{key}.every_months") >= _input(f"{key}.duration_months")
            yield key, "a run ends before the next begins", apart
        if workload.shape:
            bands = range(len(workload.shape))
            load = sum_of(_input(f"{key}.shape.{b}") * _input(f"bands.{b}") for b in bands)
            yield key, "some band has a load", load > ZERO
    for option_id, option in scenario.options.items():
        key = f"options.{option_id}"
        if option.moves:
            last = greatest(*(_input(f"{key}.moves.{move}.go_live") for move in option.moves))
            in_time = _input(f"{key}.migration.start") <= last
            yield key, "the migration starts by the last go-live", in_time
        for sold in option.sell:
            in_order = _input(f"{key}.sell.{sold}") >= _input(f"purchases.{sold}.in_service")
            yield f"{key}.sell.{sold}", "not before it is in service", in_order
        for offer in option.spot:
            if offer in scenario.offers_of(option) and scenario.offers[offer].spot is None:
                share = f"{key}.spot.{offer}"
                yield share, "0%, since the offer has no spot price", equal(_input(share), 0)
    for key, cost in scenario.rows("costs").items():
        if cost.tiers:
            starts = [_input(f"{key}.tiers.{tier}.from") for tier in range(len(cost.tiers))]
            rising = both(equal(starts[0], 0), *(a < b for a, b in pairwise(starts)))
            yield key, "the tiers start from 0 and rise", rising
