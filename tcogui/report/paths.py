"""A workload's demand and an offer's prices, month by month, even while there are no results."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tcogui.formula import MONTH, Expr, Program, Style, Unit
from tcogui.model.shared import Market, Shared
from tcogui.scenario.declare import Record
from tcogui.scenario.keys import unit_of, value_at
from tcogui.scenario.paths import EditablePath
from tcogui.scenario.records.workload import Workload
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display

Months = NDArray[np.float64]
_PLAIN = {"commit_1y": "1-year", "commit_3y": "3-year", "on_demand": "On-demand"}


@dataclass(frozen=True)
class PathPicture:
    title: str
    calendar: Calendar
    unit: Unit
    # From month 1.
    values: Months
    # At each end of the range of the drift, or else of the growth or the trend.
    band: tuple[Months, Months] | None
    note: str

    def text(self, value: float) -> str:
        return display.quantity(value, self.unit, self.calendar, with_unit=False)


def _run(scenario: Scenario, line: Expr, months: int, others: Mapping[str, float]) -> Months:
    program = Program([line], months + 1)
    inputs = {key: value_at(scenario, key) for key in program.variables} | dict(others)
    return np.nan_to_num(program.run(inputs).series(line)[1:], posinf=0)


def _line(scenario: Scenario, key: str, *, as_budgeted: bool = False) -> Expr:
    owner: Record = value_at(scenario, key)
    collection, _, item = key.partition(".")
    # Alone, so that nothing that is missing elsewhere stands in its way.
    alone = Scenario().model_copy(update={"finance": scenario.finance, "ranges": scenario.ranges})
    shared = Shared(alone.model_copy(update={collection: {item: owner}}))
    if not isinstance(owner, Workload):
        return Market(shared, item).index(MONTH)
    demand = shared.demands[item]
    return demand.size if as_budgeted else demand.work


def planned(scenario: Scenario, path: EditablePath) -> list[float]:
    """The path's own figure in each of its months, without any drift from it."""
    last = path.first + sum(step.months for step in path.steps)
    skipped = min(0, path.first - 1)
    # Begun in month 1, since a line has no months before that.
    moved = {f"{path.key}.first_month": path.first - skipped, f"{path.key}.deviation": 0}
    moved |= {} if path.base else {path.amount_key: 0}
    line = _line(scenario, path.key, as_budgeted=True)
    return list(map(float, _run(scenario, line, last - skipped, moved)[path.first - skipped - 1 :]))


def path_picture(scenario: Scenario, key: str) -> PathPicture | None:
    """Of a workload or an offer. None until there is something to draw."""
    path, owner = EditablePath.of(scenario, key), value_at(scenario, key)
    if path.base is None or any(phase.months is None for phase in owner.path):
        return None
    line, calendar = _line(scenario, key), path.calendar
    if path.is_budget:
        usage = owner.size_field == "chip_hours"
        title = f"Demand, in {'chip-hours' if usage else 'million tokens'} a month"
        scale, unit = 1.0, Unit()
    elif path.amount_of_one:
        field, unit = path.amount_key.rpartition(".")[2], unit_of(scenario, path.amount_key)
        name = _PLAIN.get(field, field.removesuffix("_price").capitalize())
        title, scale = f"{name} price as listed, in {unit}", path.amount_of_one
    else:
        title, scale, unit = "Prices, with the listed price as 100", 100, Unit(Style.NUMBER)
    values, band = _run(scenario, line, calendar.horizon, {}) * scale, None
    for doubted in (f"{key}.deviation", f"{key}.{path.growth_field}"):
        spread = scenario.uncertain.get(doubted)
        if band is None and spread and spread.low is not None and spread.high is not None:
            low, high = (
                _run(scenario, line, calendar.horizon, {doubted: end}) * scale
                for end in (spread.low, spread.high)
            )
            band = low, high
    periods = (f"{key}.path.{at}.{path.growth_field}" for at in range(len(path.steps)))
    if band is None and (
        spreads := {k: scenario.ranges[k] for k in periods if scenario.is_uncertain(k)}
    ):
        lows = {k: spread.low or 0 for k, spread in spreads.items()}
        highs = {k: spread.high or 0 for k, spread in spreads.items()}
        low, high = (_run(scenario, line, calendar.horizon, ends) * scale for ends in (lows, highs))
        band = low, high
    picture = PathPicture(title, calendar, unit, values, band, "")
    return replace(picture, note=_note(picture))


def _note(picture: PathPicture) -> str:
    active = np.flatnonzero(picture.values).tolist()
    if not active:
        return "There is none within the horizon."
    first, last = (
        f"{picture.text(picture.values[at])} in {picture.calendar.label(at + 1)}"
        for at in (active[0], active[-1])
    )
    times = picture.values[active[-1]] / picture.values[active[0]]
    change = f"{display.significant(times, 3)} times as much"
    if times < 1:
        change = f"{display.percent(1 - times)} less"
    said = f"From {first} to {last}: {change}."
    if np.allclose(picture.values[active], picture.values[active[0]]):
        said = f"Level, from {first}."
    return said + (" The pale band is its range." if picture.band else "")
