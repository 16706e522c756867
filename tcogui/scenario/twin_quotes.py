"""A quote that stands twice: in the pricing table, and as the price of an option's own deal."""

from collections.abc import Iterator

from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.records.offer import plan_field
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario


def is_quoted(scenario: Scenario, key: str) -> bool:
    return key in scenario.sources and scenario.sources[key].basis == "quoted"


def quoted_twice(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """The keys of a deal's own price and of the table's for the same terms, if both are quotes."""
    for key, row in scenario.holdings().items():
        field = row.like_field
        if field is None and isinstance(row, Contract) and row.offer in scenario.offers:
            rates = scenario.offers[row.offer].rates.items()
            field = next((plan_field(p) for p, rate in rates if rate.months == row.months), None)
        keys = f"{key}.{row.price_field}", f"offers.{row.offer}.{field}"
        if option_of(key) and all(is_quoted(scenario, each) for each in keys):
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
