"""Where a new workload goes in each option."""

from collections import Counter

from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import ABOUT_INPUTS, value_at
from tcogui.scenario.records.option import Move, Option
from tcogui.scenario.schema import Scenario


def can_run(scenario: Scenario, kind: str | None, offer: str | None) -> bool:
    return offer in scenario.offers and (
        kind == "inference" or not scenario.offers[offer].per_token
    )


def likely_home(scenario: Scenario, kind: str) -> str | None:
    offers = (*scenario.used_offers(), *scenario.offers)
    return next((offer for offer in offers if can_run(scenario, kind, offer)), None)


def running_on(scenario: Scenario, key: str, offer: str | None) -> Changes:
    """Hours are counted on the chip that they run on, until other speeds say otherwise."""
    workload, changes = value_at(scenario, key), {f"{key}.runs_on": offer}
    old, new = (
        scenario.offers[each].accelerator if each in scenario.offers else None
        for each in (workload.runs_on, offer)
    )
    if workload.kind == "usage" and new and workload.speed in ({}, {old: 1}):
        return {**changes, f"{key}.speed": {new: 1}}
    return changes


def likely_move(
    scenario: Scenario, option: Option, kind: str | None, original: str | None
) -> Move | None:
    """A copy goes where its original does, and new work where most of the option's work goes."""
    if original:
        return option.moves.get(original)
    moves = [move for move in option.moves.values() if can_run(scenario, kind, move.to)]
    counts = Counter(move.to for move in moves)
    usual = max(moves, key=lambda move: counts[move.to], default=None)
    return usual and Move(to=usual.to, go_live=usual.go_live)


def placing(
    scenario: Scenario, workload: str, moves: dict[str, Move], original: str | None
) -> Changes:
    """By option. A move that is its original's takes along what is known of that."""
    changes: Changes = {}
    for option, move in moves.items():
        key, was = (f"options.{option}.moves.{each}" for each in (workload, original))
        changes[key] = move.to_data()
        if move is not scenario.options[option].moves.get(original or ""):
            continue
        for knowledge in ABOUT_INPUTS:
            for known_key, known in getattr(scenario, knowledge).items():
                if known_key.startswith(f"{was}."):
                    changes[about(knowledge, key + known_key.removeprefix(was))] = known
    return changes
