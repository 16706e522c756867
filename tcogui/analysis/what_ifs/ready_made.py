"""The what-ifs that every scenario is asked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tcogui.analysis.optimiser.exits import best_exits
from tcogui.analysis.optimiser.sizing import QUICK, Sizing
from tcogui.model.later_deals import resized, varied
from tcogui.model.results import Results, evaluate
from tcogui.scenario.declare import FURTHEST_MONTH, Role
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import inputs_in_use, value_at
from tcogui.scenario.roles import (
    option_of,
)
from tcogui.scenario.schema import Scenario

_TREND_STEP, _STEEPEST_FALL, _STEEPEST_RISE = 0.20, -0.99, 100
_HIGHEST_LEVEL = 1000


@dataclass(frozen=True)
class ReadyMade:
    id: str  # files hold it
    name: str
    description: str
    # Why it does not apply, when it finds nothing to change.
    otherwise: str
    changes: Callable[[Scenario], dict[str, float]]


def _with_role(scenario: Scenario, *roles: Role) -> dict[str, float]:
    inputs = inputs_in_use(scenario)
    return {key: value for key, said, value in inputs if said.role in roles and value is not None}


def _growth_stops(scenario: Scenario) -> dict[str, float]:
    growths = _with_role(scenario, Role.GROWTH, Role.COST_GROWTH)
    changes: dict[str, float] = {key: 0 for key, growth in growths.items() if growth > 0}
    for key, workload in scenario.rows("workloads").items():
        level = getattr(workload, workload.size_field)
        for place, phase in enumerate(workload.path):
            # A budget may still fall.
            if place and phase.amount is not None and phase.amount > level:
                changes[f"{key}.path.{place}.amount"] = level
            elif phase.amount is not None:
                level = phase.amount
    return changes


def _with_exits(results: Results, changes: dict[str, float]) -> dict[str, float]:
    if not (
        changes and any(row.has_exit_right for row in results.scenario.rows("contracts").values())
    ):
        return changes
    return changes | best_exits(varied(results, changes))


def _growth_stops_in_time(results: Results, scenario: Scenario) -> dict[str, float]:
    later = {
        option.id: {key: results.number(flag) for key, flag in option.lock_in.comes_later.items()}
        for option in results.options
    }
    changes = _growth_stops(scenario)
    if not changes or not any(any(deals.values()) for deals in later.values()):
        return {}
    stopped = evaluate(with_values(scenario, changes), results)
    # These would follow demand, even where their size as entered is the best.
    follows = resized(results, stopped)
    for option_id, deals in later.items():
        if any(deals.values()):
            firsts = [key for key, is_later in deals.items() if not is_later]
            sizes = Sizing(stopped, option_id, kept=firsts).best(QUICK).chips
            changes |= {
                key: chips
                for key, chips in sizes.items()
                if chips != value_at(scenario, key) or key in follows
            }
    return _with_exits(results, changes)


def _trends(scenario: Scenario, changed: Callable[[float], float]) -> dict[str, float]:
    changes = {}
    for offer_id in scenario.used_offers():
        offer, key, months = scenario.offers[offer_id], f"offers.{offer_id}", 0
        changes[f"{key}.drift"] = changed(offer.drift)
        for place, phase in enumerate(offer.path):
            changes[f"{key}.path.{place}.drift"] = changed(phase.drift)
            if phase.level is not None:
                # Or each new level would undo the change so far.
                level = phase.level * (1 + changed(0)) ** (months / 12)
                changes[f"{key}.path.{place}.level"] = min(max(level, 1e-9), _HIGHEST_LEVEL)
            months += phase.months or 0
    return {key: round(value, 12) for key, value in changes.items()}


def _prices_fall(scenario: Scenario) -> dict[str, float]:
    return _trends(scenario, lambda now: min(now, max(min(now, 0) - _TREND_STEP, _STEEPEST_FALL)))


def _prices_rise(scenario: Scenario) -> dict[str, float]:
    return _trends(scenario, lambda now: min(max(now, 0) + _TREND_STEP, _STEEPEST_RISE))


def _late(scenario: Scenario) -> dict[str, float]:
    return {
        f"options.{key}.migration.slip_months": min(o.migration.slip_months + 6, FURTHEST_MONTH)
        for key, o in scenario.options.items()
        if o.moves
    }


def _one_late(option_id: str | None, scenario: Scenario) -> dict[str, float]:
    return {k: v for k, v in _late(scenario).items() if option_of(k) == option_id}


def _no_credits(scenario: Scenario) -> dict[str, float]:
    return {
        f"options.{option_id}.credits.{credit_id}.amount": 0
        for option_id, option in scenario.options.items()
        for credit_id, credit in option.credits.items()
        if credit.amount
    }


def _half_for_hardware(scenario: Scenario) -> dict[str, float]:
    values = _with_role(scenario, Role.RESALE) if scenario.rows("purchases") else {}
    return {key: value / 2 for key, value in values.items() if value}


def _slower(scenario: Scenario) -> dict[str, float]:
    changes = {}
    for option in scenario.options.values():
        for workload_id, move in option.moves.items():
            workload = scenario.workloads[workload_id]
            chip = scenario.offers[move.to or ""].accelerator
            # The speed on today's chip is known, and is that of the work that stays, too.
            if chip and chip != scenario.offers[workload.runs_on or ""].accelerator:
                speed = float(f"{workload.speed[chip] * 0.75:.15g}")
                changes[f"workloads.{workload_id}.speed.{chip}"] = speed
    return changes


def ready_made(results: Results) -> tuple[ReadyMade, ...]:
    winner = results.recommended.id if results.recommended else None
    return (
        ReadyMade(
            "growth_stops",
            "Growth stops",
            "Every workload and other cost that grows stays at its first month's size. All "
            "contracts and purchases go ahead as planned, but for those that are sized later and any "
            "exit right that then pays.",
            "nothing grows",
            lambda scenario: _with_exits(results, _growth_stops(scenario)),
        ),
        ReadyMade(
            "growth_stops_resized",
            "Growth stops, later deals resized",
            "Growth stops, and only each option's first deal on an offer goes ahead as planned. "
            "Later contracts and purchases take the size that then costs least.",
            "nothing grows, or no deal follows another",
            partial(_growth_stops_in_time, results),
        ),
        ReadyMade(
            "prices_fall",
            "Prices fall",
            "Every offer's prices fall 20% a year, plus any fall already expected. Agreed rates stay.",
            "no offer is in use",
            _prices_fall,
        ),
        ReadyMade(
            "prices_rise",
            "Prices rise",
            "Every offer's prices rise 20% a year, plus any rise already expected. Agreed rates stay.",
            "no offer is in use",
            _prices_rise,
        ),
        ReadyMade(
            "all_late",
            "All moves six months late",
            "Every option's go-live slips six more months. Contracts and purchases start as planned.",
            "no option moves any work",
            _late,
        ),
        ReadyMade(
            "winner_late",
            "Only the winner six months late",
            "The recommended option's go-live slips six more months, and its rivals are on time. "
            "Contracts and purchases start as planned.",
            "the recommended option moves no work",
            partial(_one_late, winner),
        ),
        ReadyMade(
            "no_credits",
            "No credits",
            "Every credit is worth nothing.",
            "no option has credits",
            _no_credits,
        ),
        ReadyMade(
            "slower",
            "Speed 25% lower",
            "In every option at once, work that moves to another kind of chip runs 25% slower "
            "there than expected.",
            "no work moves to another kind of chip",
            _slower,
        ),
        ReadyMade(
            "used_hardware_half",
            "Used hardware fetches half",
            "Owned chips are worth half as much when they are sold or retired, and at the horizon.",
            "no owned chips have a value",
            _half_for_hardware,
        ),
    )
