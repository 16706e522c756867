"""Other terms and plans as columns: one for each id in any offer's `rates`."""

import re

from tcogui.catalog.offers import PLAN_NAMES
from tcogui.scenario.editing import Changes, as_id
from tcogui.scenario.records.offer import PLAN_MONTHS, Rate
from tcogui.scenario.schema import Scenario


def rate_field(rate_id: str) -> str:
    return f"rates.{rate_id}.price"


def rate_id_of(field: str) -> str | None:
    return field.split(".")[1] if field.startswith("rates.") else None


def rate_columns(scenario: Scenario) -> dict[str, Rate]:
    """By field, without their prices: fixed terms first, shortest first."""
    found: dict[str, Rate] = {}
    for offer in scenario.offers.values():
        for rate_id, rate in offer.rates.items():
            if rate_field(rate_id) not in found:
                found[rate_field(rate_id)] = Rate(name=rate.name or rate_id, months=rate.months)
    return dict(sorted(found.items(), key=lambda item: (not item[1].months, item[1].months or 0)))


def column_called(heading: str) -> tuple[str, Rate] | None:
    """The column that a heading such as “24 months”, “2-year” or “Flex” plainly means."""
    if term := re.fullmatch(r"([1-9]\d?)[- ]*(months?|years?)", heading.strip().lower()):
        months = int(term[1]) * (12 if term[2].startswith("year") else 1)
        usual = next((plan for plan, length in PLAN_MONTHS.items() if length == months), None)
        name = f"{months} month{'s' * (months > 1)}"
        return usual or rate_field(as_id(name)), Rate(name=name, months=months)
    for plan in ("flex", "capacity_block"):
        if as_id(heading).removesuffix("s") in (plan, as_id(PLAN_NAMES[plan])):
            return rate_field(plan), Rate(name=PLAN_NAMES[plan])
    return None


def changing_column(scenario: Scenario, rate_id: str, rate: Rate | None) -> Changes:
    """Give the plan this name and term in every offer that has it, or with None remove it."""
    changes: Changes = {}
    for offer_id, offer in scenario.offers.items():
        key = f"offers.{offer_id}.rates.{rate_id}"
        if rate_id in offer.rates:
            changes |= (
                {f"{key}.name": rate.name, f"{key}.months": rate.months} if rate else {key: None}
            )
    return changes
