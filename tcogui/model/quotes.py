"""The quotes side by side: prices for the same work, and what each deal commits to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tcogui.formula import ONE, ZERO, Constant, Expr, Values, either, equal, when
from tcogui.model.build import Model, OptionLines
from tcogui.model.holdings.purchase import Hardware
from tcogui.model.shared import Demand, Market, Shared
from tcogui.model.sheet import Inputs, Sheet
from tcogui.scenario.keys import chip_name
from tcogui.scenario.records.holdings import PLANS
from tcogui.scenario.records.offer import PLAN_MONTHS, plan_field
from tcogui.scenario.schema import Scenario

ITS_OWN_HOUR = "one of the workload's chip-hours"
OWNING = (
    "A bought chip's hour is its price less resale, plus power, space and maintenance, over every "
    "hour of its useful life. It is not discounted, and has no staff in it."
)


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


@dataclass(frozen=True)
class Deal:
    """A contract or a purchase. Dates are month numbers."""

    option: OptionLines | None  # None if every option has it
    name: str
    market: Market
    chips: Expr
    price: Expr  # of a chip-hour, or of a chip if it is bought
    # 1 if that has followed the price trend away from the table's. None if it is the deal's own.
    forecast: Expr | None
    value: Expr
    up_front: Expr
    up_front_month: Expr
    monthly: Expr
    first: Expr
    last: Expr
    owed_after_horizon: Expr
    prepaid_at_risk: Expr = ZERO
    bought: bool = False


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
    own = {m: [*_agreed(model, m), *_bought(model, sheets, m)] for m in markets}
    prices: dict[str, list[UnitPrice]] = {}
    for demand, market in placed:
        prices.setdefault(demand.id, []).extend(_prices_on(model, demand, market, own[market]))
    return prices


def _prices_on(
    model: Model, demand: Demand, market: Market, own: list[_Rate]
) -> Iterator[UnitPrice]:
    chip = market.offer.accelerator
    if chip is None:
        price = market.in_first_month("token_price") / demand.goodput(market)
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
    contracts = (c for o in model.options.values() for c in o.contracts if c.market is market)
    taken = {contract.given.choice("plan") for contract in contracts}
    others = {rate.id: rate for rate in market.inputs.rows("rates")}
    for plan, terms in (PLANS | {key: rate.name for key, rate in others.items()}).items():
        field = plan_field(plan)
        if plan in PLAN_MONTHS:
            months: Expr = Constant(PLAN_MONTHS[plan])
        else:
            months = others[plan]["months"] if others[plan].has("months") else ZERO
        key = "" if plan in taken else f"{market.inputs.key}.{field}"
        yield _Rate(terms, market.in_first_month(field), months, key)


def _agreed(model: Model, market: Market) -> Iterator[_Rate]:
    for option in (model.baseline, *(o for o in model.options.values() if o is not model.baseline)):
        for contract in option.contracts:
            repeated = contract.signed and option is not model.baseline
            if contract.market is market and not (repeated or contract.given.choice("plan")):
                kind = "Already signed" if contract.signed else "Agreed"
                yield _Rate(f"{kind}: {contract.name}", contract.rate, contract.given["months"])


def _bought(model: Model, sheets: dict[str, Sheet], market: Market) -> Iterator[_Rate]:
    """Not what is owned today, whose price is sunk."""
    for option in model.options.values():
        for bought in option.hardware:
            if bought.market is market and not bought.owned_today:
                hourly = _hour_of_owning(model.shared, sheets[option.id], bought)
                yield _Rate(f"Bought: {bought.name}", hourly, bought.given["life_months"])


def _hour_of_owning(shared: Shared, sheet: Sheet, bought: Hardware) -> Expr:
    given, market, name = bought.given, bought.market, bought.name
    sheet, hours = sheet.workings(f"A fully used chip-hour: {name}"), shared.hours
    price = sheet.line(
        f"{name}: price of a chip",
        sheet.price_unit("a chip"),
        given["price"] * market.fx if given.has("price") else market.in_first_month("purchase"),
        "A listed price is the first month's, as the rents that it is compared with are.",
    )
    resale = given["resale"] * shared.finance["used_hardware_value"]
    parts = {
        "price less resale": price * (1 - resale) / (given["life_months"] * hours),
        "power": given["kw_per_chip"] * given["pue"] * given["power_price"],
        "space": given["kw_per_chip"] * given["colo_price"] / hours,
        "maintenance": price * given["maintenance"] / (12 * hours),
    }
    unit = sheet.price_unit("a chip-hour")
    lines = [sheet.line(f"{name}: an hour's {part}", unit, cost) for part, cost in parts.items()]
    return sheet.sum(f"{name}: cost of a fully used chip-hour", unit, lines, OWNING)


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
    workload = demand.workload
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
    """Wherever it is used it is bought, so the peaks rented on it are not its supplier's."""
    return all(
        any(row.offer == offer_id for row in option.purchases.values())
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
    """Contracts already signed, then each option's new contracts and purchases."""
    signed, new = [], []
    for option in model.options.values():
        for contract in option.contracts:
            given, plan = contract.given, contract.given.choice("plan")
            deal = Deal(
                option=None if contract.signed else option,
                name=contract.name,
                market=contract.market,
                chips=given["chips"],
                price=contract.rate,
                forecast=_is_forecast(contract.market, given["start"]) if plan else None,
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
                price=bought.price / bought.given["chips"],
                forecast=None
                if bought.given.has("price")
                else _is_forecast(bought.market, bought.given["in_service"]),
                value=bought.price,
                up_front=bought.price,
                up_front_month=bought.payment_month,
                monthly=ZERO,
                first=bought.given["in_service"],
                last=bought.last,
                owed_after_horizon=ZERO,
                bought=True,
            )
            for bought in option.hardware
            if not bought.owned_today
        ]
    return signed + new


def _is_forecast(market: Market, first_month: Expr) -> Expr:
    return when(either(equal(first_month, 1), equal(market.inputs["drift"], 0)), 0, 1)


def credits_of(model: Model) -> list[Credit]:
    return [
        Credit(option, given, given["amount"], given.get("expires"))
        for option in model.options.values()
        for given in model.shared.inputs.at("options", option.id).rows("credits")
    ]
