"""Inputs that are entered and yet change nothing: they lie beyond the horizon, or a budget replaces them."""

from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar

_SOON_AFTER = 12


def just_beyond_the_horizon(scenario: Scenario) -> Messages:
    calendar = Calendar.of(scenario.finance)
    soon = range(calendar.horizon + 1, calendar.horizon + _SOON_AFTER + 1)
    advice = f"after the horizon ends in {calendar.label(calendar.horizon)}, so it is not counted."
    advice += " Lengthen the horizon to take it in."
    for key, contract in scenario.planned_exits().items():
        month, row = value_at(scenario, key), value_at(scenario, contract)
        if month in soon and month < row.start + row.months - 1:
            yield key, f"This exit comes {advice}"
    paths = [
        *(
            (key, row.path, row.first_month, "amount")
            for key, row in scenario.rows("workloads").items()
        ),
        *(
            (f"offers.{offer}", scenario.offers[offer].path, 1, "level")
            for offer in scenario.used_offers()
        ),
    ]
    for key, path, month, figure in paths:
        before = None
        for phase in path:
            if month in soon and getattr(phase, figure) not in (None, before):
                yield f"{key}.path", f"The step in {calendar.label(month)} comes {advice}"
                break
            month, before = month + (phase.months or 0), getattr(phase, figure)
    for key, cost in scenario.rows("costs").items():
        if cost.once and cost.month > calendar.horizon:
            yield f"{key}.month", f"This amount is paid {advice}"
    for key, row in scenario.rows("costs", "staff").items():
        if row.first_month > calendar.horizon:
            yield f"{key}.first_month", f"This cost begins {advice}"


def replaced_ranges(scenario: Scenario) -> Messages:
    calendar = Calendar.of(scenario.finance)
    advice = (
        "so its range says little. Give the range to “Drift from the budget” (deviation) instead."
    )
    for key, workload in scenario.rows("workloads").items():
        size, growth = f"{key}.{workload.size_field}", f"{key}.growth"
        if scenario.is_uncertain(size) and any(phase.amount is not None for phase in workload.path):
            yield size, f"The budget's amounts replace this figure, {advice}"
        if scenario.is_uncertain(growth) and workload.path:
            last = workload.first_month + sum(phase.months for phase in workload.path) - 1
            yield (
                growth,
                f"The budget replaces this until {calendar.label(min(last, calendar.horizon))}, {advice}",
            )


def replaced_trends(scenario: Scenario) -> Messages:
    horizon = Calendar.of(scenario.finance).horizon
    for offer_id in scenario.used_offers():
        offer = scenario.offers[offer_id]
        is_level = not any(phase.drift or phase.level for phase in offer.path)
        if offer.drift and is_level and sum(phase.months or 0 for phase in offer.path) >= horizon:
            yield (
                f"offers.{offer_id}.drift",
                "This offer's price path keeps prices level through the horizon, so this trend "
                "counts only after it. Enter each year's change in the path.",
            )
