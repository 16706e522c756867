"""What is allowed, but often makes a comparison unfair or wrong."""

from collections.abc import Iterator

from tcogui.analysis.warnings.footing import (
    list_against_negotiated,
    unproven_moves,
    unsecured_peaks,
)
from tcogui.analysis.warnings.unseen import (
    just_beyond_the_horizon,
    replaced_ranges,
    replaced_trends,
)
from tcogui.common.errors import Problem
from tcogui.model.build import OptionLines
from tcogui.model.later_deals import MONTHS_SEEN
from tcogui.model.results import Results
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import chip_name, name_of, problem_at
from tcogui.scenario.records.holdings import COST_CATEGORIES, Cost
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.text import display

MOST_GROWTH = 10


def find_warnings(results: Results) -> list[Problem]:
    scenario = results.scenario
    found = [
        *_lapses(results),
        *_growth(results),
        *_missing_costs(scenario),
        *_empty_spans(scenario),
        *_idle_discounts(scenario),
        *_short_terms(scenario),
        *_idle_promises(scenario),
        *_sized_too_soon(scenario),
        *list_against_negotiated(results),
        *unsecured_peaks(results),
        *unproven_moves(scenario),
        *replaced_trends(scenario),
        *just_beyond_the_horizon(scenario),
        *replaced_ranges(scenario),
    ]
    for option in results.options:
        found += _spot(results, option)
        found += _migration(scenario, option.id)
    return [problem_at(scenario, key, message) for key, message in dict.fromkeys(found)]


def _lapses(results: Results) -> Messages:
    baseline, calendar = results.model.baseline, results.model.calendar
    number = results.number
    terms = [
        (h.market.id, number(h.first), number(h.last)) for h in baseline.holdings if number(h.size)
    ]
    for held in baseline.holdings:
        offer, capacity = held.market.id, baseline.supplies[held.market.id].capacity
        start, last = number(held.first), round(number(held.last))
        if held.owned or capacity is None or not held.market.inputs.has("on_demand"):
            continue
        renewed = any(o == offer and start < first <= last + 1 <= end for o, first, end in terms)
        if last >= 1 and not renewed and results.series(capacity.rented)[last + 1 :].any():
            yield (
                held.months.key,
                f"In the baseline this ends in {calendar.label(last)} with no renewal, and the work "
                "goes on at on-demand prices. That flatters every other option. Add a renewal.",
            )


def _growth(results: Results) -> Messages:
    horizon = results.model.calendar.horizon
    for workload_id, workload in results.scenario.workloads.items():
        last = horizon if workload.last_month is None else min(horizon, workload.last_month)
        sizes = results.series(results.model.shared.demands[workload_id].size)
        sizes = sizes[max(1, workload.first_month) : max(0, last) + 1]
        factor = sizes.max() / sizes[sizes > 0][0] if sizes.any() else 1
        if factor > MOST_GROWTH:
            yield (
                f"workloads.{workload_id}.{'path' if workload.path else 'growth'}",
                f"Demand grows {display.significant(factor, 3)}-fold within the horizon. Check "
                "that such growth can last.",
            )


def _empty_spans(scenario: Scenario) -> Messages:
    for key, row in scenario.rows("workloads", "staff", "costs").items():
        if row.last_month is not None and row.last_month < row.first_month:
            yield (
                f"{key}.last_month",
                "It ends before it begins, so it costs nothing. Check both months.",
            )


def _missing_costs(scenario: Scenario) -> Messages:
    def running(costs: dict[str, Cost]) -> Iterator[str]:
        return (c.category for c in costs.values() if c.quantity or c.share_of_bill)

    has = {
        option_id: {
            *running(scenario.costs),
            *running(option.costs),
            *("staff" for team in (*scenario.staff.values(), *option.staff.values()) if team.fte),
        }
        for option_id, option in scenario.options.items()
    }
    for option_id, own in has.items():
        for kind in ("staff", *COST_CATEGORIES):
            other = next((other for other, theirs in has.items() if kind in theirs), None)
            if kind not in own and other is not None:
                what = "staff" if kind == "staff" else f"{COST_CATEGORIES[kind].lower()} costs"
                yield (
                    f"options.{option_id}.{'staff' if kind == 'staff' else 'costs'}",
                    f"It has no {what}, while “{name_of(scenario, 'options', other)}” has. Add "
                    "them unless it really needs none.",
                )


def _short_terms(scenario: Scenario) -> Messages:
    for key, row in scenario.rows("contracts").items():
        if row.plan and row.months < (term := scenario.offers[row.offer].shortest_term(row.plan)):
            yield (
                f"{key}.months",
                f"This price needs a term of {term} months. Lengthen the term, or enter a rate "
                "that was quoted for it.",
            )


def _idle_discounts(scenario: Scenario) -> Messages:
    for discount_id, discount in scenario.discounts.items():
        supplier = supplier_key(discount.provider)
        if not any(supplier_key(offer.provider) == supplier for offer in scenario.offers.values()):
            yield (
                f"discounts.{discount_id}.provider",
                "No row of the pricing table has this supplier, so nothing is discounted. Check "
                "the spelling.",
            )


def _idle_promises(scenario: Scenario) -> Messages:
    suppliers = {supplier_key(offer.provider) for offer in scenario.offers.values()}
    for key, promise in scenario.rows("spend_commitments").items():
        if supplier_key(promise.provider) not in suppliers:
            yield (
                f"{key}.provider",
                "No row of the pricing table has this supplier, so no bill counts towards the "
                "promise. Check the spelling.",
            )


def _sized_too_soon(scenario: Scenario) -> Messages:
    for key, row in scenario.holdings().items():
        if getattr(row, "sized_later", False):
            moves = scenario.options[option_of(key) or ""].moves.values()
            if any(move.to == row.offer and row.first <= move.go_live for move in moves):
                why = "before its work has run on these chips"
            elif row.first <= MONTHS_SEEN:
                why = "within the first year"
            else:
                continue
            yield (
                f"{key}.sized_later",
                f"It starts {why}, when little will be known. Letting it follow demand makes "
                "this option look safer than it is. Fix its size now, or start it later.",
            )


def _spot(results: Results, option: OptionLines) -> Messages:
    for offer_id, share in results.scenario.options[option.id].spot.items():
        placements = option.supplies[offer_id].placements if offer_id in option.supplies else []
        serving = [p.busy for p in placements if p.demand.workload.kind == "inference"]
        if share and any(results.series(hours).any() for hours in serving):
            yield (
                f"options.{option.id}.spot.{offer_id}",
                "Inference runs here, and spot chips can be taken back while they serve users.",
            )


def _migration(scenario: Scenario, option_id: str) -> Messages:
    option = scenario.options[option_id]
    migration, key = option.migration, f"options.{option_id}.migration"
    effort = any(t.person_months * t.yearly_cost or t.fees for t in migration.tasks.values())
    for workload_id, move in option.moves.items():
        before = scenario.offers[scenario.workloads[workload_id].runs_on or ""].accelerator
        after = scenario.offers[move.to or ""].accelerator
        if before != after and move.share and not effort:
            target = chip_name(after) if after else "a pay-per-token service"
            yield f"{key}.tasks", f"Work moves to {target} with no migration effort. Add a task."
            break
    latest = max((move.go_live for move in option.moves.values()), default=1)
    if migration.slip_months and latest - migration.start <= 1:
        yield (
            f"{key}.slip_months",
            "The migration is planned for one month, so each month of slip repeats all of its "
            "labour. Start the work earlier, or go live later.",
        )
