"""Figures beside the totals: utilisation, unit costs and whether demand can be served."""

from dataclasses import dataclass

from tcogui.formula import (
    MONTH,
    ZERO,
    Constant,
    Expr,
    Line,
    Style,
    Unit,
    both,
    equal,
    only_if,
    ratio,
    row_max,
    row_sum,
    sum_of,
    sum_product,
    when,
)
from tcogui.model.bills import Supply
from tcogui.model.shared import Shared
from tcogui.model.sheet import CHIP_HOURS, DATE, FLAG, MONTHS, SHARE, Sheet
from tcogui.model.totals import HEADLINES

# Less than this is floating-point dust, not a shortage.
_LEAST_SHORTAGE = 1e-6


@dataclass(frozen=True)
class ChipUse:
    utilisation: Line
    idle_hours: Line
    idle_owned_hours: Line
    idle_owned_cost: Line


@dataclass(frozen=True)
class UnitCost:
    chips_only: Line
    all_in: Line


@dataclass(frozen=True)
class Eligibility:
    eligible: Line
    first_short_month: Line


def first_month_when(shared: Shared, sheet: Sheet, label: str, condition: Expr) -> Expr:
    """The first column in which a condition holds, or one past the horizon."""
    past_the_end = shared.horizon + 1
    left = sheet.line(f"Months left, where {label}", MONTHS, when(condition, past_the_end - MONTH))
    return sheet.line(f"First month in which {label}", DATE, past_the_end - row_max(left))


def measure_usage(sheet: Sheet, supplies: list[Supply]) -> ChipUse:
    top, sheet = sheet.outcome(HEADLINES), sheet.workings("Utilisation")
    capacities = [supply.capacity for supply in supplies if supply.capacity]
    busy = sheet.sum("Busy hours, all months", CHIP_HOURS, (row_sum(c.busy) for c in capacities))
    paid = sheet.sum(
        "Hours paid for, all months", CHIP_HOURS, (row_sum(c.paid) for c in capacities)
    )
    shown = sheet.kept()
    return ChipUse(
        top.always(
            "Utilisation",
            SHARE,
            only_if(paid > 0, ratio(busy, paid)),
            "Busy chip-hours as a share of those rented, committed or owned.",
        ),
        shown.always("Idle hours", CHIP_HOURS, sum_of(row_sum(c.idle) for c in capacities)),
        shown.always(
            "Idle hours of owned chips",
            CHIP_HOURS,
            sum_of(row_sum(supply.idle_owned_hours) for supply in supplies),
        ),
        shown.always(
            "Idle share of owned chips' cost",
            sheet.money_unit(),
            sum_of(row_sum(supply.idle_owned_cost) for supply in supplies),
            "No separate payment: it is a part of the hardware, power and upkeep already counted.",
        ),
    )


def measure_unit_costs(
    shared: Shared, sheet: Sheet, supplies: list[Supply], total: Expr
) -> dict[str, UnitCost]:
    shown, sheet = sheet.outcome("Unit costs"), sheet.workings("Unit costs: workings")
    money = sheet.money_unit()
    shares: dict[str, list[Expr]] = {workload: [] for workload in shared.demands}
    for supply in supplies:
        if supply.capacity is None:
            for placement in supply.placements:
                price = supply.token_prices[placement.demand.id]
                shares[placement.demand.id].append(sum_product(placement.busy, price))
            continue
        name, cost, per = supply.market.name, supply.bill + supply.cost_of_owning, "a chip-hour"
        rate = sheet.line(
            f"{name}: cost of work, idle time included",
            sheet.price_unit(per),
            ratio(cost, supply.busy),
        )
        fallow = sheet.money(
            f"{name}: cost in months with no work", when(equal(supply.busy, 0), cost)
        )
        extra = sheet.line(
            f"{name}: those months, spread over all work",
            sheet.price_unit(per),
            ratio(row_sum(fallow), row_sum(supply.busy)) if supply.placements else ZERO,
        )
        for placement in supply.placements:
            share = sum_product(placement.busy, rate) + row_sum(placement.busy) * extra
            shares[placement.demand.id].append(share)
    costs = {
        workload: sheet.sum(f"{shared.demands[workload].name}: cost of its chips", money, terms)
        for workload, terms in shares.items()
    }
    all_chips = sheet.sum("Cost of all workloads' chips", money, costs.values())
    unit_costs = {}
    for workload, cost in costs.items():
        demand = shared.demands[workload]
        unit = sheet.price_unit("a million tokens" if demand.in_tokens else "a used chip-hour")
        work = row_sum(demand.work)
        unit_costs[workload] = UnitCost(
            shown.always(
                f"{demand.name}: unit cost, chips only",
                unit,
                only_if(work > 0, cost / work),
                "Its share, by busy hours, of the bills and of owned chips' costs, idle time "
                "included. Undiscounted.",
            ),
            shown.always(
                f"{demand.name}: unit cost, all in",
                unit,
                only_if(both(work > 0, all_chips > 0), total * cost / all_chips / work),
                "The option's total cost, shared between workloads as the cost of their chips is.",
            ),
        )
    return unit_costs


def judge_eligibility(
    shared: Shared, gates_failed: int, sheet: Sheet, supplies: list[Supply]
) -> Eligibility:
    top, sheet = sheet.outcome(HEADLINES), sheet.workings("Eligibility")
    unpriced = sheet.sum(
        "Hours needed that cannot be rented",
        CHIP_HOURS,
        (
            s.capacity.rented
            for s in supplies
            if s.capacity and not s.market.inputs.has("on_demand")
        ),
        "These offers have no on-demand price, so only committed or owned chips can serve.",
    )
    short = shared.horizon + 1
    if unpriced is not ZERO:
        short = first_month_when(shared, sheet, "chips run short", unpriced > _LEAST_SHORTAGE)
    failed = sheet.always("Conditions failed", Unit(Style.WHOLE), Constant(gates_failed))
    return Eligibility(
        top.always(
            "Eligible",
            FLAG,
            when(both(equal(failed, 0), short > shared.horizon), 1),
            "An option is ruled out by a failed condition, or by demand that it cannot serve.",
        ),
        top.always("First month short of chips", DATE, only_if(short <= shared.horizon, short)),
    )
