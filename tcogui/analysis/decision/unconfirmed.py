"""The figures that tcogui filled in, ordered by how much they matter."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tcogui.model.results import Results
from tcogui.scenario.keys import value_at
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario

if TYPE_CHECKING:
    from tcogui.analysis.sensitivity.tornado import Swing


@dataclass(frozen=True)
class UnconfirmedInput:
    key: str
    # How far the leader's margin moves between the ends of the figure's range.
    swing: float = 0
    could_reverse: bool = False


def unconfirmed_keys(scenario: Scenario) -> list[str]:
    return [
        key
        for key, source in scenario.sources.items()
        if not source.confirmed and value_at(scenario, key) is not None
    ]


def unconfirmed_inputs(results: Results) -> list[UnconfirmedInput]:
    """The unconfirmed figures: the price paid today, then those that move the answer most."""
    # Here, since opening a file needs only their keys.
    from tcogui.analysis.sensitivity.tornado import swings

    scenario = results.scenario
    keys = unconfirmed_keys(scenario)
    found = {
        key: UnconfirmedInput(key, _size(swing), swing.reverses)
        for swing in swings(results, keys)
        for key in swing.keys
    }
    todays = prices_paid_today(scenario)
    ranked = sorted(
        (found.get(key, UnconfirmedInput(key)) for key in keys),
        key=lambda doubt: (doubt.key not in todays, -doubt.swing),
    )
    # A group is asked about once before any of its other figures.
    seen: set[str] = set()
    first: list[UnconfirmedInput] = []
    again: list[UnconfirmedInput] = []
    for doubt in ranked:
        group = scenario.ranges[doubt.key].group if doubt.key in found else ""
        (again if group and group in seen else first).append(doubt)
        seen.add(group)
    return first + again


def prices_paid_today(scenario: Scenario) -> set[str]:
    """Every saving is measured from these, even where they leave the leader's margin alone."""
    held = {row.offer for key, row in scenario.holdings().items() if not option_of(key)}
    rented = {workload.runs_on for workload in scenario.workloads.values()} - held
    return {f"offers.{offer}.on_demand" for offer in rented}


def _size(swing: "Swing") -> float:
    """With no rival to lead, how far the one eligible option's cost moves."""
    low, high = (
        min(end.costs) if end.lead == math.inf else end.lead for end in (swing.low, swing.high)
    )
    return abs(high - low) if math.isfinite(high - low) else 0


def twins(scenario: Scenario, key: str) -> list[str]:
    """The unconfirmed figures that are this same assumption, itself included."""

    def likeness(other: str) -> object:
        spread = scenario.ranges.get(other)
        shared = spread.group if spread and spread.group else other
        return (
            shared,
            other.rpartition(".")[2],
            value_at(scenario, other),
            scenario.sources.get(other),
        )

    return [
        key,
        *(k for k in unconfirmed_keys(scenario) if k != key and likeness(k) == likeness(key)),
    ]
