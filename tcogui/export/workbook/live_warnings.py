"""The warnings that a number typed into the workbook can raise, as formulas.

Each mirrors one in `analysis.warnings`, in words that hold for any value. A test changes inputs
and compares the two.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tcogui.analysis.warnings.fairness import MOST_GROWTH
from tcogui.analysis.warnings.mismatches import INVOICE_TOLERANCE, MOSTLY_IDLE
from tcogui.catalog.sizes import unit_chips
from tcogui.formula import (
    ZERO,
    Expr,
    Line,
    both,
    either,
    equal,
    greatest,
    least,
    modulo,
    row_max,
    row_span,
    row_sum,
    sum_between,
    sum_of,
    when,
)
from tcogui.model.build import Model, OptionLines
from tcogui.model.later_deals import MONTHS_SEEN
from tcogui.model.results import Results
from tcogui.scenario.records.decision import INVOICE
from tcogui.scenario.records.holdings import Contract
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import quoted_twice


@dataclass(frozen=True)
class LiveWarning:
    key: str
    applies: Expr
    message: str


def live_warnings(results: Results) -> Iterator[LiveWarning]:
    """Those that can change the answer most come first."""
    scenario, model = results.scenario, results.model
    yield from _lapses(model)
    yield from _deals(scenario, model)
    yield from _demand(scenario, model)
    yield from _spans(scenario, model)
    yield from _invoice(scenario, model)
    yield from _missing_staff(scenario, model)
    for option in results.options:
        yield from _early_starts(scenario, model, option)
        yield from _migration(scenario, model, option)
        yield from _supplies(scenario, model, option)


def _not(condition: Expr) -> Expr:
    return equal(when(condition, 1), 0)


def _lapses(model: Model) -> Iterator[LiveWarning]:
    shared, baseline = model.shared, model.baseline
    for held in baseline.holdings:
        capacity, after = baseline.supplies[held.market.id].capacity, held.last + 1
        if held.owned or capacity is None or not held.market.inputs.has("on_demand"):
            continue
        renewals = [
            both(
                other.size > 0, other.first > held.first, other.first <= after, other.last >= after
            )
            for other in baseline.holdings
            if other.market is held.market and other is not held
        ]
        rented = sum_between(capacity.rented, shared.month, after, shared.horizon)
        yield LiveWarning(
            held.months.key,
            both(held.last >= 1, rented > 0, *([_not(either(*renewals))] if renewals else [])),
            "In the baseline this ends with no renewal, and the work goes on at on-demand prices. "
            "That flatters every other option.",
        )


def _deals(scenario: Scenario, model: Model) -> Iterator[LiveWarning]:
    given = model.shared.inputs
    for key, row in scenario.holdings().items():
        offer, chips = scenario.offers[row.offer or ""], given[f"{key}.chips"]
        if isinstance(row, Contract) and row.plan:
            term = offer.shortest_term(row.plan)
            message = f"This price needs a term of {term} months."
            yield LiveWarning(f"{key}.months", given[f"{key}.months"] < term, message)
        node, unit = given[f"offers.{row.offer}.node_chips"], unit_chips(offer.accelerator or "")
        odd = modulo(chips, node) > 0
        if unit > 1:
            sold_in_parts = [either(chips >= unit, node >= unit)] * isinstance(row, Contract)
            odd = either(odd, both(modulo(chips, unit) > 0, *sold_in_parts))
        yield LiveWarning(chips.key, odd, "These chips come only in whole nodes or racks.")
        if getattr(row, "sized_later", False):
            option, first = option_of(key) or "", given[f"{key}.{row.first_field}"]
            arrivals = [
                given[f"options.{option}.moves.{work}.go_live"]
                for work, move in scenario.options[option].moves.items()
                if move.to == row.offer
            ]
            yield LiveWarning(
                f"{key}.sized_later",
                first <= greatest(MONTHS_SEEN, *arrivals),
                "It starts too soon to follow demand, so this option looks safer than it is.",
            )
    for own, listed in quoted_twice(scenario):
        message = "The same quote stands twice on Inputs, and the two differ."
        yield LiveWarning(own, _not(equal(given[own], given[listed])), message)


def _demand(scenario: Scenario, model: Model) -> Iterator[LiveWarning]:
    shared = model.shared
    for work, demand in shared.demands.items():
        first = greatest(1, demand.inputs["first_month"])
        early = sum_between(demand.work, shared.month, first, first)
        yield LiveWarning(
            f"workloads.{work}.{'path' if scenario.workloads[work].path else 'growth'}",
            both(early > 0, row_max(demand.work) > MOST_GROWTH * early),
            f"Demand grows more than {MOST_GROWTH}-fold within the horizon. Check that such "
            "growth can last.",
        )


def _spans(scenario: Scenario, model: Model) -> Iterator[LiveWarning]:
    given, horizon = model.shared.inputs, model.shared.horizon
    too_late = "It falls after the horizon, so it is not counted."
    for key, row in scenario.rows("workloads", "staff", "costs").items():
        if row.last_month is not None:
            first, last = given[f"{key}.first_month"], given[f"{key}.last_month"]
            yield LiveWarning(
                last.key, last < first, "It ends before it begins, and costs nothing."
            )
    for key, row in scenario.rows("staff", "costs").items():
        for field in ("first_month", *["month"] * bool(getattr(row, "once", 0))):
            yield LiveWarning(f"{key}.{field}", given[f"{key}.{field}"] > horizon, too_late)


def _invoice(scenario: Scenario, model: Model) -> Iterator[LiveWarning]:
    if invoice := scenario.record.last_invoice:
        billed = sum_of(row_span(supply.bill, 1, 1) for supply in model.baseline.supplies.values())
        yield LiveWarning(
            INVOICE,
            greatest(billed - invoice, invoice - billed) > INVOICE_TOLERANCE * invoice,
            f"The baseline's first month is over {INVOICE_TOLERANCE:.0%} away from this.",
        )


def _missing_staff(scenario: Scenario, model: Model) -> Iterator[LiveWarning]:
    given = model.shared.inputs
    people = {
        option: sum_of(
            team["fte"]
            for owner in (given, given.at("options", option))
            for team in owner.rows("staff")
        )
        for option in scenario.options
    }
    for option, own in people.items():
        others = sum_of(count for other, count in people.items() if other != option)
        if others is not ZERO:
            message = "It has no staff, while another option has."
            yield LiveWarning(f"options.{option}.staff", both(equal(own, 0), others > 0), message)


def _early_starts(scenario: Scenario, model: Model, option: OptionLines) -> Iterator[LiveWarning]:
    shared = model.shared
    for deal in option.deals:
        busy = option.busy_share(deal)
        for work, move in scenario.options[option.id].moves.items():
            if move.to == deal.market.id and isinstance(busy, Line):
                go_live = shared.inputs[f"options.{option.id}.moves.{work}.go_live"]
                until = least(go_live - 1, shared.horizon)
                used = sum_between(busy, shared.month, deal.first, until)
                mostly_idle = used < MOSTLY_IDLE * (until - deal.first + 1)
                yield LiveWarning(
                    deal.first.key,
                    both(deal.size > 0, go_live > deal.first + 1, mostly_idle),
                    "These chips stand mostly idle until the work arrives. If the go-live has "
                    "moved, move this too.",
                )


def _migration(scenario: Scenario, model: Model, option: OptionLines) -> Iterator[LiveWarning]:
    given, moves = model.shared.inputs.at("options", option.id), scenario.options[option.id].moves
    if not moves:
        return
    migration = given.at("migration")
    effort = sum_of(
        task["person_months"] * task["yearly_cost"] + task["fees"]
        for task in migration.rows("tasks")
    )
    moved = sum_of(
        given[f"moves.{work}.share"]
        for work, move in moves.items()
        if scenario.offers[scenario.workloads[work].runs_on or ""].accelerator
        != scenario.offers[move.to or ""].accelerator
    )
    if moved is not ZERO:
        message = "Work moves to another kind of chip with no migration effort."
        yield LiveWarning(f"{migration.key}.tasks", both(moved > 0, equal(effort, 0)), message)
    latest = greatest(*(given[f"moves.{work}.go_live"] for work in moves))
    yield LiveWarning(
        f"{migration.key}.slip_months",
        both(migration["slip_months"] > 0, latest - migration["start"] <= 1),
        "The migration is planned for one month, so each month of slip repeats all of its labour.",
    )


def _supplies(scenario: Scenario, model: Model, option: OptionLines) -> Iterator[LiveWarning]:
    for offer, supply in option.supplies.items():
        serving = [p for p in supply.placements if p.demand.workload.kind == "inference"]
        if serving and offer in scenario.options[option.id].spot:
            share = model.shared.inputs[f"options.{option.id}.spot.{offer}"]
            yield LiveWarning(
                share.key,
                both(share > 0, sum_of(row_sum(p.busy) for p in serving) > 0),
                "Inference runs here, and spot chips can be taken back while they serve users.",
            )
        if scenario.offers[offer].input_token_price:
            for ratio in (p.demand.inputs["input_ratio"] for p in supply.placements):
                yield LiveWarning(
                    ratio.key,
                    both(supply.market.inputs["input_token_price"] > 0, equal(ratio, 0)),
                    "Its service charges for prompts, but none are counted.",
                )
