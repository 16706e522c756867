"""Where the decision record, its tests or its approval do not fit the figures."""

from textwrap import shorten
from typing import Any

from tcogui.analysis.decision.choice import against_recommendation, chosen_option
from tcogui.analysis.decision.evidence import unequal_speeds
from tcogui.analysis.versions.snapshots import WORDS_ONLY, disagreement
from tcogui.common.errors import Problem
from tcogui.model.results import Results
from tcogui.model.verdict import why_not_eligible
from tcogui.scenario.declare import layout
from tcogui.scenario.keys import NOT_INPUTS, name_of, problem_at
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_LONGEST_COMMENT = 300


def decision_warnings(results: Results) -> list[Problem]:
    scenario, record, chosen = results.scenario, results.scenario.record, chosen_option(results)
    found = []
    if record.decision and record.decision not in scenario.options:
        found.append(("record.decision", "That option no longer exists. Choose another."))
    if against_recommendation(results) and not record.reasons.strip():
        found.append(("record.reasons", "The decision goes against the recommendation. Say why."))
    if chosen and not results.is_eligible(chosen):
        found.append(("record.decision", f"This option {why_not_eligible(results, chosen)}."))
    if record.status == "approved" and not (
        record.approvers and all(a.signed for a in record.approvers.values())
    ):
        found.append(("record.status", "It is marked approved, but not every approver has signed."))
    return [problem_at(scenario, key, message) for key, message in found]


def comment_warnings(scenario: Scenario) -> list[Problem]:
    comments = list(filter(str.strip, scenario.record.comments.splitlines()))
    if not comments or scenario.record.status == "approved":
        return []
    first = shorten(comments[0], _LONGEST_COMMENT, placeholder="…")
    more = f", and {len(comments) - 1} more." * (len(comments) > 1)
    return [problem_at(scenario, "record.comments", first + more)]


def record_warnings(results: Results) -> list[Problem]:
    scenario = results.scenario
    found = [(each.second.key, each.in_words(scenario)) for each in unequal_speeds(scenario)]
    found += [(each.key, each.message) for each in decision_warnings(results)]
    for test_id, test in scenario.tests.items():
        workload = scenario.workloads.get(test.workload or "")
        speed = workload.speed.get(test.accelerator or "") if workload else None
        if workload is None or speed is None:
            found.append(
                (
                    f"tests.{test_id}.workload",
                    "This test backs no speed. Choose its workload and chip.",
                )
            )
        elif test.throughput and workload.kind != "usage" and speed > test.throughput * 1.01:
            key = f"workloads.{test.workload}.speed.{test.accelerator}"
            found.append(
                (
                    key,
                    f"This is faster than its test measured, {display.significant(test.throughput)}.",
                )
            )
    return [problem_at(scenario, key, message) for key, message in found]


def version_warnings(results: Results) -> list[Problem]:
    scenario = results.scenario
    found = [
        problem_at(scenario, f"versions.{key}", message)
        for key, version in scenario.versions.items()
        if version.approved and (message := disagreement(version))
    ]
    return [*found, *approval_warnings(scenario)]


def approval_warnings(scenario: Scenario) -> list[Problem]:
    approved = {key: version for key, version in scenario.versions.items() if version.approved}
    found = []
    if scenario.record.status == "approved" and not approved:
        message = (
            "It is marked approved, but no version is frozen with its results. Set the status to "
            "Draft and back to Approved."
        )
        found.append(("record.status", message))
    elif scenario.record.status == "approved":
        now = _what_is_approved(scenario)
        if all(_what_is_approved(version.scenario) != now for version in approved.values()):
            latest = name_of(scenario, "versions", next(reversed(approved)))
            message = (
                f"It is marked approved, but the inputs or the decision differ from “{latest}”. "
                "Restore that version, or set the status to Draft and have it approved again."
            )
            found.append(("record.status", message))
    return [problem_at(scenario, key, message) for key, message in found]


def _what_is_approved(scenario: Scenario) -> list[Any]:
    fields = (f for f in layout(Scenario) if f not in {*NOT_INPUTS, *WORDS_ONLY, "offers"})
    offers = {offer: scenario.offers[offer] for offer in scenario.used_offers()}
    return [scenario.record.decision, offers, *(getattr(scenario, field) for field in fields)]
