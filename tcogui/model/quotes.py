"""The quotes side by side: prices for the same work, and what each deal commits to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tcogui.formula import ONE, ZERO, Constant, Expr, Values
from tcogui.model.build import Model, OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.running_costs import credit_amount
from tcogui.model.shared import Demand, Market
from tcogui.model.sheet import Inputs, Sheet
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.holdings import PLANS
from tcogui.scenario.records.offer import PLAN_MONTHS, plan_field, supplier_key
from tcogui.scenario.schema import Scenario

ITS_OWN_HOUR = "one of the workload's chip-hours"


@dataclass(frozen=True)
class _Rate:
    terms: str
    hourly: Expr
    months: Expr  # of the term or the useful life
    untaken_key: str = ""


@dataclass(frozen=True)
class UnitPrice:
    market: Market
    terms: str
    hourly: Expr | None  # a pay-per-token service has neither this nor a speed
    speed: Expr | None
    for_work: Expr
    # The input that holds the price, if it is a plan that no option takes.
    untaken_key: str = ""
    months: Expr = ZERO
    listed: bool = True  # in the pricing table, and not a contract's or a purchase's own


class Deal(NamedTuple):
    option: OptionLines | None  # None if every option has it
    holding: Holding


@dataclass(frozen=True)
class Credit:
    option: OptionLines
    given: Inputs
    amount: Expr
    expires: Expr | None


def unit_prices(model: Model, sheets: dict[str, Sheet]) -> dict[str, list[UnitPrice]]:
    """By workload, for each offer on which some option runs it."""
    placed = dict.fromkeys(
        (placement.demand, placement.market)
        for option in model.options.values()
        for supply in option.supplies.values()
        for placement in supply.placements
    )
    markets = dict.fromkeys(market for _, market in placed)
    own = {m: list(_own_rates(model, sheets, m)) for m in markets}
    prices: dict[str, list[UnitPrice]] = {}
    for demand, market in placed:
        prices.setdefault(demand.id, []).extend(_prices_on(model, demand, market, own[market]))
    return prices


def _prices_on(
    model: Model, demand: Demand, market: Market, own: list[_Rate]
) -> Iterator[UnitPrice]:
    chip = market.offer.accelerator
    if chip is None:
        price = market.token_price(demand, market.in_first_month) / demand.goodput(market)
        yield UnitPrice(market, "Pay per token", None, None, price)
        return
    speed = demand.inputs[f"speed.{chip}"]
    hours = demand.hours_for(ONE, chip) / demand.goodput(market)
    for listed, rates in ((True, list(_listed(model, market))), (False, own)):
        for rate in (rate for rate in rates if rate.hourly is not ZERO):
            yield UnitPrice(
                market=market,
                terms=rate.terms,
                hourly=rate.hourly,
                speed=speed,
                for_work=rate.hourly * hours,
                untaken_key=rate.untaken_key,
                months=rate.months,
                listed=listed,
            )


def _listed(model: Model, market: Market) -> Iterator[_Rate]:
    yield _Rate("On demand", market.in_first_month("on_demand"), ZERO)
    taken = {holding.price_key for option in model.options.values() for holding in option.holdings}
    others = {rate.id: rate for rate in market.inputs.rows("rates")}
    for plan, terms in (PLANS | {key: rate.name for key, rate in others.items()}).items():
        field = plan_field(plan)
        if plan in PLAN_MONTHS:
            months: Expr = Constant(PLAN_MONTHS[plan])
        else:
            months = others[plan]["months"] if others[plan].has("months") else ZERO
        key = f"{market.inputs.key}.{field}"
        yield _Rate(terms, market.in_first_month(field), months, "" if key in taken else key)


def _own_rates(model: Model, sheets: dict[str, Sheet], market: Market) -> Iterator[_Rate]:
    """The baseline's first, and what is rented before what is bought."""
    baseline = model.baseline
    for option, held in sorted(
        deals_of(model),
        key=lambda d: (d.holding.owned, not d.holding.owned and d.option not in (None, baseline)),
    ):
        if held.market is market and (found := held.hourly(sheets[(option or baseline).id])):
            yield _Rate(f"{found[0]}: {held.name}", found[1], held.months)


def worth_showing(scenario: Scenario, values: Values, prices: list[UnitPrice]) -> list[UnitPrice]:
    """Without plans that nobody quoted and no option takes, and deals that repeat a row."""

    def unquoted(price: UnitPrice) -> bool:
        source = scenario.sources.get(price.untaken_key)
        return source is not None and source.basis in ("published", "estimated", "assumed")

    def same(one: UnitPrice, other: UnitPrice) -> bool:
        return one.market is other.market and all(
            math.isclose(values.number(a), values.number(b))
            for a, b in ((one.for_work, other.for_work), (one.months, other.months))
        )

    shown: list[UnitPrice] = []
    for price in prices:
        if not unquoted(price) and (price.listed or not any(same(price, s) for s in shown)):
            shown.append(price)
    return shown


def todays_chip(scenario: Scenario, demand: Demand) -> str | None:
    """The chip that a workload runs on today, if it has a speed there."""
    workload = scenario.workloads[demand.id]
    chip = scenario.offers[workload.runs_on].accelerator if workload.runs_on else None
    return chip if chip in workload.speed else None


def same_work(scenario: Scenario, demand: Demand) -> str:
    """The amount of a workload's work that its prices are compared for."""
    if demand.in_tokens:
        return "a million tokens"
    chip = todays_chip(scenario, demand)
    if chip and scenario.workloads[demand.id].speed[chip] == 1:
        return f"what one {chip_name(chip)} does in an hour"
    return ITS_OWN_HOUR


def with_supplier(market: Market) -> str:
    supplier = market.offer.provider.strip()
    named = supplier.casefold().removesuffix(" cloud") in market.name.casefold()
    return market.name if named else f"{market.name} ({supplier})"


def only_sold(scenario: Scenario, offer_id: str) -> bool:
    """Wherever it is used it is bought from its supplier, so the peaks rented on it are another's."""
    its_own = ("", supplier_key(scenario.offers[offer_id].provider))
    return all(
        any(
            row.offer == offer_id and supplier_key(row.seller) in its_own
            for row in option.purchases.values()
        )
        and all(
            row.offer != offer_id
            for row in (*scenario.contracts.values(), *option.contracts.values())
        )
        for option in scenario.options.values()
        if offer_id in scenario.offers_of(option)
    )


def offered_by(scenario: Scenario, price: UnitPrice) -> str:
    """A rent does not carry the name of one who only sells the servers."""
    market = price.market
    chip, seller = market.offer.accelerator, market.offer.provider.strip().casefold()
    if not (chip and seller and price.listed and only_sold(scenario, market.id)):
        return with_supplier(market)
    return (
        f"{chip_name(chip)} rented for peaks" if seller in market.name.casefold() else market.name
    )


def deals_of(model: Model) -> list[Deal]:
    """What is signed already, then what each option would sign or buy."""
    signed = (h for h in model.baseline.holdings if h.in_place and not h.owned)
    new = (Deal(option, deal) for option in model.options.values() for deal in option.deals)
    return [*(Deal(None, holding) for holding in signed), *new]


def credits_of(model: Model) -> list[Credit]:
    return [
        Credit(option, given, credit_amount(model.shared, given), given.get("expires"))
        for option in model.options.values()
        for given in model.shared.inputs.at("options", option.id).rows("credits")
    ]
