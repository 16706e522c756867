"""The rows of the two tables of the Versions tab: the versions, and what changed between two."""

from datetime import date

from tcogui.analysis.versions.bridge import Bridge
from tcogui.analysis.versions.changes import Change
from tcogui.analysis.versions.snapshots import is_worked_out, recorded_outcome
from tcogui.gui.waiting import WORKING
from tcogui.scenario.keys import name_of
from tcogui.scenario.schema import Scenario
from tcogui.text import display


def version_rows(scenario: Scenario) -> list[list[str]]:
    rows = []
    for version_id, version in scenario.versions.items():
        snapshot = version.scenario
        known = version.approved or is_worked_out(version)
        outcome = recorded_outcome(version) if known and snapshot.workloads else None
        answer = ["No option is eligible" if outcome else "No results" if known else WORKING, ""]
        if outcome and outcome.recommended in outcome.options:
            cost = outcome.options[outcome.recommended].present_cost
            answer = [
                name_of(snapshot, "options", outcome.recommended),
                display.money(cost, snapshot.finance.currency),
            ]
        day = display.day(date.fromisoformat(version.date))
        status = "Approved, frozen" if version.approved else "Saved"
        rows.append([name_of(scenario, "versions", version_id), day, status, *answer])
    return rows


def change_rows(changes: list[Change], bridge: Bridge | None, currency: str) -> list[list[str]]:
    """In the order of the bridge, and then those that no cost depends on."""
    rows, left = [], dict.fromkeys(changes)
    for step in bridge.steps if bridge else []:
        # The levels are rounded, not the effects, so that the column adds up as it is shown.
        effect = round(step.end) - round(step.start)
        amount = signed(effect, currency) if effect else "none"
        for at, change in enumerate(step.changes):
            del left[change]
            turn = f". {step.turn}" if step.turn and not at else ""
            shown = "with the above" if at else amount
            rows.append([change.label + turn, change.before, change.after, shown])
    return rows + [[c.label, c.before, c.after, "none" if bridge else ""] for c in left]


def signed(amount: float, currency: str) -> str:
    return ("+" if amount > 0 else "") + display.money(amount, currency)
