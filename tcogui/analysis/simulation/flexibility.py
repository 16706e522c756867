"""What flexibility is worth: the same option with a freedom and without it, on the same draws."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

import numpy as np

from tcogui.analysis.optimiser.exits import exit_rights
from tcogui.analysis.simulation.draws import Array
from tcogui.analysis.simulation.sampling import sample
from tcogui.common.progress import Progress, unwatched
from tcogui.formula import Expr
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.declare import FURTHEST_MONTH
from tcogui.scenario.editing import Changes, new_id, with_values
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.schema import Scenario

DRAWS, MOST_OPTIONS = 1000, 4
_YEAR, _MOST_EXITS = 12, 6


class Freedom(Enum):
    YEARLY = auto()  # at the offer's 1-year price
    YEARLY_AT_THE_SAME_RATE = auto()  # since the offer has no such price
    EXIT = auto()
    SIZED_LATER = auto()


@dataclass(frozen=True)
class Flexibility:
    """Savings are in present cost, and are negative where the freedom costs more than it brings."""

    option_id: str
    freedom: Freedom
    deal: str  # its name; empty for all of the option's later deals
    as_entered: float
    on_average: float
    chance: float  # that it saves anything


@dataclass(frozen=True)
class _Question:
    option_id: str
    freedom: Freedom
    deal: str
    without: Changes
    # With several, each draw takes the best.
    ways: list[Changes]


def worth_of_flexibility(
    results: Results, seed: int, *, progress: Progress = unwatched
) -> list[Flexibility]:
    """For the cheapest few options."""
    options = results.ranked()[:MOST_OPTIONS]
    questions = [each for option in options for each in _questions(results.scenario, option.id)]
    found = []
    for done, asked in enumerate(questions):
        progress(done / len(questions))
        costs = partial(_costs, results, asked.option_id, seed)
        without, free = costs(asked.without), np.min([*map(costs, asked.ways)], axis=0)
        # An outcome in which either runs short of chips has no saving to count.
        served = np.isfinite(without) & np.isfinite(free)
        if served[0] and served[1:].any():
            entered, *drawn = without[served] - free[served]
            figures = (entered, np.mean(drawn), np.mean(np.array(drawn) > HALF_CENT))
            found.append(
                Flexibility(asked.option_id, asked.freedom, asked.deal, *map(float, figures))
            )
    return found


def _lines(option_id: str, results: Results) -> list[Expr]:
    option = results.model.options[option_id]
    return [option.totals.present_cost, option.eligibility.eligible]


def _costs(results: Results, option_id: str, seed: int, changes: Changes) -> Array:
    """As entered, and then in each draw. Infinite where the option is not eligible."""
    changed = evaluate(with_values(results.scenario, changes), results)
    lines_of, found = partial(_lines, option_id), np.empty((2, 1 + DRAWS))
    found[:, 0] = [changed.number(line) for line in lines_of(changed)]
    for span, values in sample(changed, lines_of, DRAWS, seed, unwatched):
        found[:, 1:][:, span] = np.concatenate(values)
    return np.where(found[1] > 0, found[0], np.inf)


def _questions(scenario: Scenario, option_id: str) -> Iterator[_Question]:
    option, own = scenario.options[option_id], f"options.{option_id}"
    horizon = scenario.finance.horizon_months or 0
    for row_id, row in option.contracts.items():
        flat = not row.phases and row.exit_month is None
        if flat and row.chips and (row.months or 0) >= 2 * _YEAR and row.start + _YEAR <= horizon:
            listed = scenario.offers[row.offer or ""].commit_1y is not None
            freedom = Freedom.YEARLY if listed else Freedom.YEARLY_AT_THE_SAME_RATE
            if listed or row.rate is not None:
                years = _year_by_year(scenario, option_id, row_id, listed=listed)
                yield _Question(
                    option_id, freedom, name_of(scenario, f"{own}.contracts", row_id), {}, [years]
                )
    for key, months in exit_rights(scenario, option_id):
        tried = [FURTHEST_MONTH, *months[:: -(-len(months) // _MOST_EXITS)]]
        ways = [{key: month, f'ranges."{key}"': None} for month in tried]
        contract = with_values(scenario, ways[0]).planned_exits()[key]
        yield _Question(
            option_id, Freedom.EXIT, name_of(scenario, *contract.rsplit(".", 1)), ways[0], ways
        )
    later = [
        f"{own}.{kind}.{row_id}.sized_later"
        for kind, rows in (("contracts", option.contracts), ("purchases", option.purchases))
        for row_id, row in rows.items()
        if row.sized_later and row.first <= horizon
    ]
    if later:
        yield _Question(option_id, Freedom.SIZED_LATER, "", dict.fromkeys(later, False), [{}])


def _year_by_year(scenario: Scenario, option_id: str, row_id: str, *, listed: bool) -> Changes:
    """The first year as planned, and each later one sized when it starts."""
    taken, rows = set(scenario.options[option_id].contracts), f"options.{option_id}.contracts"
    row: Contract = scenario.options[option_id].contracts[row_id]
    price = {"plan": "commit_1y", "rate": None} if listed else {}
    changes: Changes = {
        f"{rows}.{row_id}.{name}": to for name, to in {**price, "months": _YEAR}.items()
    }
    for served in range(_YEAR, min(row.months or 0, FURTHEST_MONTH - row.start), _YEAR):
        taken.add(year := new_id(row_id, taken))
        months = min(_YEAR, (row.months or 0) - served)
        later = {"start": row.start + served, "months": months, "sized_later": True}
        changes[f"{rows}.{year}"] = {**row.to_data(), **price, **later}
    return changes
