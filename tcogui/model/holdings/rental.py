"""A purchase's whole price and monthly payment, in its offer's currency. They need no results."""

import math

import numpy as np

from tcogui.formula import Expr, Variable
from tcogui.formula.program import compute
from tcogui.model.holdings.financing import rental_for
from tcogui.model.holdings.holding import agreed_price
from tcogui.model.shared import Market, Shared
from tcogui.model.sheet import Inputs
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario


def whole_price(scenario: Scenario, purchase: str) -> float | None:
    """After its discount and its offer's trend. None while something is missing."""
    row = value_at(scenario, purchase)
    if row.offer not in scenario.offers or not row.chips:
        return None
    # The rest of the scenario may be half finished.
    rest = ("workloads", "options", "contracts", "purchases")
    shared = Shared(scenario.model_copy(update={name: {} for name in rest}))
    market = Market(shared, row.offer)

    def known(node: Expr) -> float | None:
        if node is market.fx:
            return 1
        if node is shared.horizon:
            return scenario.finance.horizon_months or 1
        if isinstance(node, Variable):
            value = value_at(scenario, node.key)
            return math.nan if value is None else value
        return None

    price = compute(agreed_price(market, Inputs(scenario, purchase)), known)
    whole = row.chips * float(np.asarray(price).item())
    return whole if 0 < whole < math.inf else None


def monthly_rental(scenario: Scenario, purchase: str, rate: float | None = None) -> float | None:
    """At its own interest rate, or at another."""
    terms = value_at(scenario, purchase).financing
    if terms is None or terms.months is None:
        return None
    rate, whole = terms.rate if rate is None else rate, whole_price(scenario, purchase)
    if rate is None or whole is None:
        return None
    return whole * rental_for(rate, terms.months, terms.down, terms.buyout, terms.in_advance)
