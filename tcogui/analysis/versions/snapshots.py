"""Saving, approving and restoring versions, and checking an approved one against this release."""

import weakref
from dataclasses import dataclass
from datetime import date
from typing import Any

from tcogui.common.errors import InputError
from tcogui.model.results import Results, evaluate
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.editing import Changes, adding, with_values
from tcogui.scenario.keys import name_of
from tcogui.scenario.records.version import OptionResult, Version, keep_approved
from tcogui.scenario.schema import Scenario
from tcogui.text import display
from tcogui.version import VERSION

WORDS_ONLY = frozenset({"name", "title", "notes"})
_AMOUNTS = {
    "present_cost": "NPV of cost",
    "total": "total cost",
    "cash_at_signing": "cash at signing",
}


@dataclass(frozen=True)
class Outcome:
    """The answer to a scenario, without the workings."""

    recommended: str | None
    baseline: str
    options: dict[str, OptionResult]


# By the identity of a version, which edits to the rest of the scenario preserve.
_worked_out: dict[int, Outcome | None] = {}


def outcome_of(results: Results) -> Outcome:
    options = {
        option.id: OptionResult(
            present_cost=results.number(option.totals.present_cost),
            total=results.number(option.totals.total),
            cash_at_signing=results.number(option.totals.cash_at_signing),
            eligible=results.is_eligible(option),
        )
        for option in results.options
    }
    best = results.recommended
    return Outcome(best.id if best else None, results.model.baseline.id, options)


def outcome_now(version: Version) -> Outcome | None:
    """What this release makes of a version; None if something blocks its results."""
    if id(version) not in _worked_out:
        try:
            _worked_out[id(version)] = outcome_of(evaluate(version.scenario))
        except InputError:
            _worked_out[id(version)] = None
        weakref.finalize(version, _worked_out.pop, id(version), None)
    return _worked_out[id(version)]


def is_worked_out(version: Version) -> bool:
    """Whether `outcome_now` answers at once."""
    return id(version) in _worked_out


def recorded_outcome(version: Version) -> Outcome | None:
    """An approved version's frozen results, or what this release makes of another."""
    if version.approved:
        return Outcome(version.recommended, version.scenario.baseline, version.results)
    return outcome_now(version)


def saving_version(scenario: Scenario, name: str, today: date | None = None) -> Changes:
    return _adding(scenario, name.strip() or f"Version {len(scenario.versions) + 1}", today)


def approving(results: Results, today: date | None = None) -> Changes:
    """Marks the record approved and freezes the scenario with its results, unless it is already."""
    status = {"record.status": "approved"}
    scenario, outcome = with_values(results.scenario, status), outcome_of(results)
    snapshot = _without_versions(scenario)
    if any(v.approved and v.scenario == snapshot for v in scenario.versions.values()):
        return status
    name = f"Approved {display.day(today or date.today())}"
    frozen = {"approved": True, "recommended": outcome.recommended, "results": outcome.options}
    return {**status, **_adding(scenario, name, today, **frozen)}


def removing_version(scenario: Scenario, version_id: str) -> Changes:
    """Raises InputError for an approved version."""
    keep_approved({version_id: scenario.versions[version_id]}, {})
    return {f"versions.{version_id}": None}


def restored(scenario: Scenario, version_id: str) -> Scenario:
    """The scenario as it was, with all of today's versions."""
    snapshot: Scenario = scenario.versions[version_id].scenario
    return snapshot.model_copy(update={"versions": scenario.versions})


def disagreement(version: Version) -> str:
    """How this release departs from an approved version's frozen results; empty if it does not."""
    if not version.approved:
        return ""
    now, snapshot = outcome_now(version), version.scenario
    then = f"It was approved with tcogui {version.release}".strip()
    if now is None:
        return f"{then}, but this release ({VERSION}) cannot work it out. Restore it to see why."
    found = []
    if now.recommended != version.recommended:
        new, old = (
            f"“{name_of(snapshot, 'options', option)}”" if option else "no option"
            for option in (now.recommended, version.recommended)
        )
        found.append(f"it recommends {new}, not {old}")
    for option, frozen in version.results.items():
        name, fresh = name_of(snapshot, "options", option), now.options[option]
        for field, label in _AMOUNTS.items():
            amounts = getattr(fresh, field), getattr(frozen, field)
            # Another processor may differ in the last digits of a very large amount.
            if abs(amounts[0] - amounts[1]) > max(HALF_CENT, abs(amounts[1]) * 1e-12):
                new, old = (display.money(a, snapshot.finance.currency, 2) for a in amounts)
                found.append(f"the {label} of “{name}” is {new}, not {old}")
        if fresh.eligible != frozen.eligible:
            found.append(f"“{name}” is {'now' if fresh.eligible else 'no longer'} eligible")
    if not found:
        return ""
    more = f"; and {len(found) - 2} more" if len(found) > 2 else ""
    return (
        f"{then}. This release ({VERSION}) works out something else: {'; '.join(found[:2])}{more}. "
        "The approved figures are kept; have the approvers look again."
    )


def _without_versions(scenario: Scenario) -> Scenario:
    fields = {field: getattr(scenario, field) for field in scenario.model_fields_set - {"versions"}}
    return Scenario.model_construct(**fields)


def _adding(scenario: Scenario, name: str, today: date | None, **frozen: Any) -> Changes:
    day, snapshot = (today or date.today()).isoformat(), _without_versions(scenario)
    key, changes = adding(scenario, "versions", name, date=day, release=VERSION, **frozen)
    return {key: {**changes[key], "scenario": snapshot}}
