"""How a reviewer's changes fit a scenario that may have been edited since the export."""

from dataclasses import dataclass

from tcogui.common.errors import InputError
from tcogui.formula import Style
from tcogui.importers.readback.changes import Review
from tcogui.importers.readback.inputs import ChangedInput
from tcogui.importers.readback.written import APPROVERS, Kind, Written, changes_from
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import place_of, split_key, unit_of, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text.display import input_text

# A figure beside one of these is about whatever that one names.
_SUBJECTS = ("accelerator", "offer", "to", "kind")
_REMOVED = "You have removed this since the export."


@dataclass(frozen=True)
class Fit:
    possible: bool = True
    # Why it should not be taken without a look.
    caution: str = ""


def same_decision(exported: Scenario, other: Scenario) -> bool:
    """A scenario has no identity, so two of its title, workloads and options must be in common."""
    titled = bool(exported.title.strip()) and exported.title.strip() == other.title.strip()
    workloads = bool(exported.workloads.keys() & other.workloads.keys())
    options = bool((exported.options.keys() & other.options.keys()) - {exported.baseline})
    return exported == other or titled + workloads + options >= 2


def fit_of(changed: ChangedInput, exported: Scenario, target: Scenario) -> Fit:
    key = changed.key
    try:
        with_values(target, {key: changed.value})
    except InputError:
        return Fit(False, _REMOVED)
    value = value_at(target, key)
    if value == changed.value:
        return Fit(False, "Your scenario already has this value.")
    if value != value_at(exported, key):
        return Fit(caution=f"You have changed it since the export, to {input_text(target, key)}.")
    for basis in _what_it_rests_on(exported, key):
        if value_at(target, basis) != value_at(exported, basis):
            label = place_of(target, basis).label
            return Fit(caution=f"You have changed “{label}” since, so it means something else.")
    if unit_of(target, key) != unit_of(exported, key):
        return Fit(caution="You have changed its currency or unit since the export.")
    return Fit()


def fit_of_written(written: Written, review: Review, target: Scenario) -> Fit:
    exported, key = review.scenario, written.key
    if written.kind is Kind.SOURCE and value_at(target, split_key(key)[1]) is None:
        return Fit(False, _REMOVED)
    try:
        after = with_values(target, changes_from([written], target, {}))
    except InputError as error:
        return Fit(False, error.problems[0].message if written.kind is Kind.COMMENT else _REMOVED)
    if after == target:
        return Fit(False, "Your scenario already has this.")
    if written.kind is Kind.SIGN_OFF:
        words = {"record": exported.record, "sources": exported.sources}
        if review.inputs or review.overwritten:
            return Fit(caution="The workbook's figures were changed.")
        if target.model_copy(update=words).to_data() != exported.to_data():
            return Fit(caution="You have changed the scenario since.")
    fields = (f"{key}.{name}" for name in written.values if key != APPROVERS)
    if any((value_at(target, each) or "") != (value_at(exported, each) or "") for each in fields):
        return Fit(caution="You have changed it since the export.")
    return Fit()


def _what_it_rests_on(scenario: Scenario, key: str) -> list[str]:
    parts = split_key(key)
    owners = (".".join(parts[:depth]) for depth in range(2, len(parts)))
    dated = unit_of(scenario, key).style is Style.MONTH
    return [
        *(["finance.start"] if dated else []),
        *(f"{owner}.{field}" for owner in owners for field in _SUBJECTS),
    ]
