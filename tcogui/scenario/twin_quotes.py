"""A quote that stands twice: in the pricing table, and as the price of an option's own deal."""

from collections.abc import Iterator

from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.offer import PLAN_MONTHS
from tcogui.scenario.schema import Scenario

_PLANS = {months: plan for plan, months in PLAN_MONTHS.items()}


def is_quoted(scenario: Scenario, key: str) -> bool:
    return key in scenario.sources and scenario.sources[key].basis == "quoted"


def quoted_twice(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """The keys of a deal's own price and of the table's for the same terms, if both are quotes."""
    for option_id, option in scenario.options.items():
        pairs = [
            *(
                (f"contracts.{key}.rate", f"{row.offer}.{_PLANS.get(row.months or 0)}")
                for key, row in option.contracts.items()
            ),
            *(
                (f"purchases.{key}.price", f"{row.offer}.purchase")
                for key, row in option.purchases.items()
            ),
        ]
        for own, listed in pairs:
            keys = f"options.{option_id}.{own}", f"offers.{listed}"
            if all(is_quoted(scenario, key) for key in keys):
                yield keys


def same_quotes(scenario: Scenario) -> dict[str, str]:
    """Those that agree, and so are one quote: the table's key by the deal's."""
    return {
        own: listed
        for own, listed in quoted_twice(scenario)
        if value_at(scenario, own) == value_at(scenario, listed)
    }


def following(scenario: Scenario, changes: Changes) -> Changes:
    """What else must change so that a quote typed over in the table reaches its deals."""
    return {
        own: changes[listed]
        for own, listed in same_quotes(scenario).items()
        if changes.get(listed) not in (None, value_at(scenario, own))
    }
