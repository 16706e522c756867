"""Changing the reporting currency, without changing what any amount is worth."""

from tcogui.scenario.declare import Number, Record
from tcogui.scenario.editing import Changes, about
from tcogui.scenario.keys import (
    input_at,
    inputs_under,
    join_key,
    offer_of,
    split_key,
    unit_of,
    value_at,
)
from tcogui.scenario.paths import tidy
from tcogui.scenario.schema import Scenario


def money_entered(scenario: Scenario) -> list[str]:
    """The keys of all that is stated in the reporting currency. Saved versions keep their own."""
    records: dict[str, Record] = {"": scenario, "record": scenario.record}
    records |= scenario.rows("actuals")
    stated = [
        key
        for prefix, record in records.items()
        for key, declaration, value in inputs_under(prefix, record)
        if value and isinstance(declaration, Number)
    ]
    tried = [key for what_if in scenario.what_ifs.values() for key in what_if.values]
    return [
        key
        for key in dict.fromkeys([*stated, *scenario.ranges, *tried])
        if unit_of(scenario, key).currency == scenario.finance.currency
    ]


def quoting_row(scenario: Scenario, key: str) -> str | None:
    """The offer, credit or commitment that can keep an amount in a currency of its own."""
    number, parts = input_at(key), split_key(key)
    assert isinstance(number, Number)
    if number.in_offer_currency:
        offer = offer_of(scenario, key)
        return f"offers.{offer}" if offer in scenario.offers else None
    rows = (join_key(parts[:depth]) for depth in range(len(parts) - 1, 0, -1))
    own = (row for row in rows if hasattr(value_at(scenario, row), "currency"))
    return next(own, None) if number.in_own_currency else None


def relabelling(scenario: Scenario, currency: str) -> Changes:
    """For figures that were meant in the new currency all along."""
    rate = f"finance.fx.{currency}"
    changes: Changes = {"finance.currency": currency}
    if currency in scenario.finance.fx:
        changes |= dict.fromkeys([rate, *_in_what_ifs(scenario, rate)])
    return changes


def converting(scenario: Scenario, currency: str, rate: float) -> Changes:
    """`rate` is what one unit of the old currency costs in the new one.

    What a supplier quoted stays as it was written, and gets the old currency as its own.
    """
    old, changes = scenario.finance.currency, relabelling(scenario, currency)
    for key in money_entered(scenario):
        if row := quoting_row(scenario, key):
            changes[f"{row}.currency"] = old
        elif key not in changes:
            changes |= _scaling(scenario, key, rate)
    changes[f"finance.fx.{old}"] = rate
    return changes | _turning_round(scenario, f"finance.fx.{currency}", f"finance.fx.{old}", rate)


def _in_what_ifs(scenario: Scenario, key: str) -> dict[str, float]:
    return {
        join_key(("what_ifs", name, "values", key)): what_if.values[key]
        for name, what_if in scenario.what_ifs.items()
        if key in what_if.values
    }


def _scaling(scenario: Scenario, key: str, rate: float) -> Changes:
    figures = {key: value_at(scenario, key), **_in_what_ifs(scenario, key)}
    if spread := scenario.ranges.get(key):
        known = about("ranges", key)
        figures |= {f"{known}.low": spread.low, f"{known}.high": spread.high}
    changes: Changes = {place: tidy(value * rate) for place, value in figures.items() if value}
    if key in scenario.sources:
        # Or it would go, as it does when another figure is typed over the one that it vouches for.
        changes[about("sources", key)] = scenario.sources[key]
    return changes


def _turning_round(scenario: Scenario, was: str, now: str, rate: float) -> Changes:
    """Doubt about the dollar's price of a euro becomes doubt about the euro's price of a dollar."""
    before, changes = value_at(scenario, was), dict[str, object]()
    if before is None:
        return changes
    for name, what_if in scenario.what_ifs.items():
        if tried := what_if.values.get(was):
            changes[join_key(("what_ifs", name, "values", now))] = tidy(rate * before / tried)
    if (spread := scenario.ranges.get(was)) and spread.low and spread.high:
        low, high = (rate * (before / end) for end in (spread.high, spread.low))
        changes[about("ranges", now)] = {**spread.to_data(), "low": low, "high": high}
    return changes
