"""The quotes side by side: prices for the same work, and what each deal commits to."""

from collections.abc import Iterator
from dataclasses import dataclass

from tcogui.formula import ONE, ZERO, Expr
from tcogui.model.build import Model, OptionLines
from tcogui.model.shared import Demand, Market
from tcogui.model.sheet import Inputs
from tcogui.scenario.holdings import PLANS
from tcogui.scenario.offer import plan_field
from tcogui.scenario.schema import Scenario

_LISTED = {"on_demand": "On demand", **PLANS}


@dataclass(frozen=True)
class UnitPrice:
    market: Market
    terms: str
    hourly: Expr | None  # a pay-per-token service has neither this nor a speed
    speed: Expr | None
    for_work: Expr
    # The input that holds the price, if it is a plan that no option takes.
    untaken_key: str = ""


@dataclass(frozen=True)
class Deal:
    """A contract or a purchase. Dates are month numbers."""

    option: OptionLines | None  # None if every option has it
    name: str
    market: Market
    chips: Expr
    value: Expr
    up_front: Expr
    up_front_month: Expr
    monthly: Expr
    first: Expr
    last: Expr
    owed_after_horizon: Expr
    prepaid_at_risk: Expr = ZERO


@dataclass(frozen=True)
class Credit:
    option: OptionLines
    given: Inputs
    amount: Expr
    expires: Expr | None


def unit_prices(model: Model) -> dict[str, list[UnitPrice]]:
    """By workload, for each offer on which some option runs it."""
    placed = dict.fromkeys(
        (placement.demand, placement.market)
        for option in model.options.values()
        for supply in option.supplies.values()
        for placement in supply.placements
    )
    prices: dict[str, list[UnitPrice]] = {}
    for demand, market in placed:
        prices.setdefault(demand.id, []).extend(_prices_on(model, demand, market))
    return prices


def _prices_on(model: Model, demand: Demand, market: Market) -> Iterator[UnitPrice]:
    chip = market.offer.accelerator
    if chip is None:
        price = market.in_first_month("token_price") / demand.goodput(market)
        yield UnitPrice(market, "Pay per token", None, None, price)
        return
    listed = _LISTED | {f"rates.{r.id}.price": r.name for r in market.inputs.rows("rates")}
    contracts = [c for o in model.options.values() for c in o.contracts if c.market is market]
    plans = {c.given.key: c.given.choice("plan") for c in contracts}
    taken = {"on_demand", *(plan_field(plan) for plan in plans.values() if plan)}
    rates = [
        (
            terms,
            market.in_first_month(field),
            "" if field in taken else f"{market.inputs.key}.{field}",
        )
        for field, terms in listed.items()
    ]
    agreed = {
        c.given.key: (f"Agreed: {c.name}", c.rate, "") for c in contracts if not plans[c.given.key]
    }
    hours = demand.hours_for(ONE, chip) / demand.goodput(market)
    for terms, rate, key in (*rates, *agreed.values()):
        if rate is not ZERO:
            yield UnitPrice(market, terms, rate, demand.inputs[f"speed.{chip}"], rate * hours, key)


def quoted_or_used(scenario: Scenario, prices: list[UnitPrice]) -> list[UnitPrice]:
    """Without plans that no option takes and whose source shows that nobody quoted them."""

    def only_listed(price: UnitPrice) -> bool:
        source = scenario.sources.get(price.untaken_key)
        return source is not None and source.basis in ("published", "estimated", "assumed")

    return [price for price in prices if not only_listed(price)]


def deals_of(model: Model) -> list[Deal]:
    """Contracts already signed, then each option's new contracts and purchases."""
    signed, new = [], []
    for option in model.options.values():
        for contract in option.contracts:
            given = contract.given
            deal = Deal(
                option=None if contract.signed else option,
                name=contract.name,
                market=contract.market,
                chips=given["chips"],
                value=contract.value,
                up_front=contract.prepayment,
                up_front_month=contract.prepayment_month,
                monthly=contract.monthly_bill * (1 - given["prepaid"]),
                first=given["start"],
                last=contract.last,
                owed_after_horizon=contract.owed_after_horizon,
                prepaid_at_risk=contract.prepaid_at_risk,
            )
            if not contract.signed:
                new.append(deal)
            elif option is model.baseline:
                signed.append(deal)
        new += [
            Deal(
                option=option,
                name=bought.name,
                market=bought.market,
                chips=bought.given["chips"],
                value=bought.price,
                up_front=bought.price,
                up_front_month=bought.payment_month,
                monthly=ZERO,
                first=bought.given["in_service"],
                last=bought.last,
                owed_after_horizon=ZERO,
            )
            for bought in option.hardware
            if not bought.owned_today
        ]
    return signed + new


def credits_of(model: Model) -> list[Credit]:
    return [
        Credit(option, given, given["amount"], given.get("expires"))
        for option in model.options.values()
        for given in model.shared.inputs.at("options", option.id).rows("credits")
    ]
