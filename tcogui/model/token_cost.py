"""What a million tokens cost on a rented chip, for a scenario that need not be complete yet."""

from tcogui.formula import Program
from tcogui.model.shared import Market, Shared
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.offer import HOURLY_PRICES
from tcogui.scenario.schema import Scenario


def hourly_prices(scenario: Scenario, offer_id: str) -> dict[str, float]:
    """By plan, in the reporting currency and after any discount. Empty without an exchange rate."""
    if scenario.currency_of(offer_id) not in (scenario.finance.currency, *scenario.finance.fx):
        return {}
    prices_only = Scenario(
        finance=scenario.finance, offers=scenario.offers, discounts=scenario.discounts
    )
    market = Market(Shared(prices_only), offer_id)
    prices = {plan: market.listed(plan) for plan in HOURLY_PRICES if market.inputs.has(plan)}
    program = Program(list(prices.values()), 1)
    values = program.run({key: value_at(scenario, key) or 0 for key in program.variables})
    return {plan: values.number(price) for plan, price in prices.items()}


def cost_of_a_million(hourly_price: float, tokens_a_second: float) -> float:
    """With the chip busy all the time."""
    return hourly_price / (tokens_a_second * 3600) * 1e6
