"""What a deal may change besides its sizes. Each choice lists its alternatives, today's first."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from tcogui.analysis.optimiser.exits import exit_rights
from tcogui.scenario.declare import FURTHEST_MONTH
from tcogui.scenario.editing import Changes, about, new_id
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.offer import PLAN_MONTHS, Offer, supplier_key
from tcogui.scenario.roles import option_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar

# It is given the scenario with the earlier choices made, so that a ladder follows a go-live.
Variant = Callable[[Scenario], Changes]
Variants = list[Variant]

FREEDOMS = {
    "terms": "Terms",
    "ladder": "A ladder of contracts",
    "go_live": "Go-live",
    "moves": "Which workloads move",
    "exits": "Exits",
}
_LONGEST_WAIT = 24


def choices_for(scenario: Scenario, option_id: str, freedoms: Collection[str]) -> list[Variants]:
    makers = {
        "moves": _moves,
        "go_live": _go_live,
        "terms": _terms,
        "ladder": _ladders,
        "exits": _exits,
    }
    return [
        [_fixed({}), *others]
        for freedom, make in makers.items()
        if freedom in freedoms
        for others in make(scenario, option_id)
        if others
    ]


def _fixed(changes: Changes) -> Variant:
    return lambda _: changes


def _decided(scenario: Scenario, values: Changes) -> Changes:
    """What has been decided is no longer uncertain."""
    return {**values, **{about("ranges", key): None for key in values if key in scenario.ranges}}


def _priced_terms(offer: Offer) -> dict[str, int]:
    listed = {plan: n for plan, n in PLAN_MONTHS.items() if getattr(offer, plan) is not None}
    other = {
        plan: rate.months
        for plan, rate in offer.rates.items()
        if rate.months and rate.price is not None and plan not in PLAN_MONTHS
    }
    return {**listed, **other}


def _terms(scenario: Scenario, option_id: str) -> Iterator[Variants]:
    for row_id, contract in scenario.options[option_id].contracts.items():
        key = f"options.{option_id}.contracts.{row_id}"
        if contract.phases:
            continue  # Its schedule was agreed for this term and this price.
        yield [
            _fixed(
                _decided(scenario, {f"{key}.plan": plan, f"{key}.months": n, f"{key}.rate": None})
            )
            for plan, n in _priced_terms(scenario.offers[contract.offer or ""]).items()
            if (plan, n) != (contract.plan, contract.months)
        ]


def _exits(scenario: Scenario, option_id: str) -> Iterator[Variants]:
    for key, months in exit_rights(scenario, option_id):
        others = (month for month in (*months, None) if month != value_at(scenario, key))
        yield [partial(_exit_if_allowed, option_id, key, month) for month in others]


def _exit_if_allowed(option_id: str, key: str, month: int | None, scenario: Scenario) -> Changes:
    """An earlier choice may have moved the contract."""
    allowed = month is None or month in dict(exit_rights(scenario, option_id)).get(key, ())
    return _decided(scenario, {key: month}) if allowed else {}


def _moves(scenario: Scenario, option_id: str) -> Iterator[Variants]:
    moves = scenario.options[option_id].moves
    # A workload that joins the migration goes with the last one to the same place.
    last_to = {move.to or "": move for move in sorted(moves.values(), key=lambda m: m.go_live)}
    for workload_id, workload in scenario.workloads.items():
        key = f"options.{option_id}.moves.{workload_id}"
        if workload_id in moves:
            other = 0 if moves[workload_id].share else 1
            yield [_fixed(_decided(scenario, {f"{key}.share": other}))]
            continue
        yield [
            _fixed({key: move.model_copy(update={"share": 1.0, "name": None}).to_data()})
            for to, move in last_to.items()
            if to != workload.runs_on and scenario.offers[to].accelerator in workload.speed
        ]


def _dates_of_the_move(scenario: Scenario, option_id: str) -> list[str]:
    key, option = f"options.{option_id}", scenario.options[option_id]
    homes = {workload.runs_on for workload in scenario.workloads.values()}

    def tied(offer: str | None, first: int) -> bool:
        return any(
            move.to == offer
            and (offer not in homes or first >= move.go_live - move.parallel_months)
            for move in option.moves.values()
        )

    def own(rows: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        return ((row_key, row) for row_key, row in rows.items() if option_of(row_key) == option_id)

    deals = {
        row_key: row for row_key, row in own(scenario.holdings()) if tied(row.offer, row.first)
    }
    suppliers = {supplier_key(scenario.offers[m.to or ""].provider) for m in option.moves.values()}
    return [
        f"{key}.migration.start",
        *(f"{key}.moves.{workload}.go_live" for workload in option.moves),
        *(f"{row_key}.{row.first_field}" for row_key, row in deals.items()),
        *(month for month, contract in scenario.planned_exits().items() if contract in deals),
        # A credit that is released later belongs to the deal, and so does a promise that starts then.
        *(
            f"{row_key}.{field}"
            for row_key, row in own(scenario.rows("credits"))
            for field in ("first_month", "expires")
            if row.first_month > 1 and tied(row.offer, row.first_month) and getattr(row, field)
        ),
        *(
            f"{row_key}.start"
            for row_key, row in own(scenario.rows("spend_commitments"))
            if row.start > 1 and supplier_key(row.provider) in suppliers
        ),
    ]


def _go_live(scenario: Scenario, option_id: str) -> Iterator[Variants]:
    """The whole migration slides, so its work keeps the months that were planned for it."""
    option = scenario.options[option_id]
    if not option.moves:
        return
    earliest = min(
        *(
            int(scenario.ranges[key].low or 1)
            if scenario.is_uncertain(key)
            else value_at(scenario, key)
            for key in _dates_of_the_move(scenario, option_id)
        ),
        *(max(1, move.go_live - move.parallel_months) for move in option.moves.values()),
    )
    # Costs that slid past the horizon would look like a saving.
    done = max(m.go_live + m.ramp_months - 1 for m in option.moves.values())
    room = Calendar.of(scenario.finance).horizon - done - option.migration.slip_months
    shifts = range(1 - earliest, max(0, min(room, _LONGEST_WAIT)) + 1)
    yield [partial(_shifted, option_id, by) for by in sorted(shifts, key=abs) if by]


def _shifted(option_id: str, by: int, scenario: Scenario) -> Changes:
    changes: Changes = {}
    for key in _dates_of_the_move(scenario, option_id):
        changes[key] = min(value_at(scenario, key) + by, FURTHEST_MONTH)
        if not scenario.is_uncertain(key):
            changes |= _decided(scenario, {key: changes[key]})
        else:
            spread = scenario.ranges[key]
            ends = {end: getattr(spread, end) + by for end in ("low", "high")}
            changes[about("ranges", key)] = {**spread.to_data(), **ends}
    return changes


def _ladders(scenario: Scenario, option_id: str) -> Iterator[Variants]:
    for offer_id in scenario.offers_of(scenario.options[option_id]):
        offer = scenario.offers[offer_id]
        if not offer.per_token:
            terms = _priced_terms(offer).items()
            yield [partial(_rungs, option_id, offer_id, plan, n) for plan, n in terms]


def _rungs(option_id: str, offer_id: str, plan: str, months: int, scenario: Scenario) -> Changes:
    """An empty contract for each year, or each term if that is shorter, for sizing to fill."""
    option, calendar = scenario.options[option_id], Calendar.of(scenario.finance)
    own = [contract for contract in option.contracts.values() if contract.offer == offer_id]
    starts = (
        [contract.start for contract in own]
        or [move.go_live for move in option.moves.values() if move.to == offer_id]
        or [1]
    )
    changes: Changes = {}
    for start in range(min(starts), calendar.horizon + 1, max(6, min(12, months))):
        if not any((c.start, c.months) == (start, months) for c in own):
            when = calendar.label(start)
            row_id = new_id(f"{offer_id[:28]} {when}", option.contracts)
            changes[f"options.{option_id}.contracts.{row_id}"] = {
                "name": f"{name_of(scenario, 'offers', offer_id)[:230]}, from {when}",
                "offer": offer_id,
                "chips": 0,
                "start": start,
                "months": months,
                "plan": plan,
                "prepaid": own[0].prepaid if own else 0,
            }
    return changes
