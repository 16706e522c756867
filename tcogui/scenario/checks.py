"""What is missing or inconsistent. It blocks the results, never opening, editing or saving."""

from collections.abc import Iterator
from typing import Any

from tcogui.common.errors import Problem
from tcogui.scenario.declare import Input, Reference, layout
from tcogui.scenario.editing import about
from tcogui.scenario.keys import chip_name, inputs_in_use, name_of, problem_at, value_at
from tcogui.scenario.records.offer import (
    HOURLY_PRICES,
    PLAN_MONTHS,
    TOKEN_PRICES,
    plan_field,
    supplier_key,
)
from tcogui.scenario.records.option import Option
from tcogui.scenario.records.workload import KIND_INPUTS, Workload
from tcogui.scenario.rules import broken_rules
from tcogui.scenario.schema import Scenario

Messages = Iterator[tuple[str, str]]
_MISSING = "This is missing. Fill it in."
# So many take about 2 GB over ten years. A file with more still opens, and can be cut down.
MOST_ROWS_COSTED = 20_000
_COSTED = ("contracts", "purchases", "staff", "costs")


def find_problems(
    scenario: Scenario, inputs: list[tuple[str, Input, Any]] | None = None
) -> list[Problem]:
    """`inputs` is `inputs_in_use(scenario)`, for a caller that has it already."""
    found: dict[str, str] = {}
    for key, message in _findings(scenario, inputs or inputs_in_use(scenario)):
        found.setdefault(key, message)
    return [problem_at(scenario, key, message) for key, message in found.items()]


def _findings(scenario: Scenario, inputs: list[tuple[str, Input, Any]]) -> Messages:
    if not scenario.options:
        yield "options", "There is nothing to compare. Add an option."
    if too_many := list(_too_many_rows(scenario)):
        yield from too_many
        return
    for key, declaration, value in inputs:
        if value is None:
            if declaration.required:
                yield key, _MISSING
        elif isinstance(declaration, Reference) and declaration.collection in layout(Scenario):
            group = layout(Scenario)[declaration.collection].group
            if group and value not in getattr(scenario, declaration.collection):
                yield key, f"The {group.noun} “{value}” does not exist. Choose another."
    for offer_id in scenario.used_offers():
        yield from _offer(scenario, offer_id)
    yield from _discounts(scenario)
    for workload_id, workload in scenario.workloads.items():
        yield from _workload(scenario, workload_id, workload)
    yield from _holdings(scenario)
    yield from _promises(scenario)
    for option_id, option in scenario.options.items():
        key = f"options.{option_id}"
        yield from _moves(scenario, key, option)
        yield from _option_entries(scenario, key, option)
    yield from broken_rules(scenario, {key: value for key, _, value in inputs})
    yield from _ranges(scenario)


def _too_many_rows(scenario: Scenario) -> Messages:
    counts = {each: len(getattr(scenario, each)) * len(scenario.options) for each in _COSTED}
    for option_id, option in scenario.options.items():
        for each in (*_COSTED, "credits"):
            counts[f"options.{option_id}.{each}"] = len(getattr(option, each))
        counts[f"options.{option_id}.migration.tasks"] = len(option.migration.tasks)
    if (total := sum(counts.values())) > MOST_ROWS_COSTED:
        yield (
            max(counts, key=counts.__getitem__),
            f"There are {total:,} rows to cost, and the limit is {MOST_ROWS_COSTED:,}. A row in "
            "place counts once for each option. Merge like rows, or remove some.",
        )


def _offer(scenario: Scenario, offer_id: str) -> Messages:
    key, offer = f"offers.{offer_id}", scenario.offers[offer_id]
    if offer.per_token:
        for field in ("accelerator", *HOURLY_PRICES, "purchase"):
            if getattr(offer, field) is not None:
                yield (
                    f"{key}.{field}",
                    "A pay-per-token service has none. Clear it or the token price.",
                )
    elif offer.accelerator is None:
        yield f"{key}.accelerator", "Name the chip, or give a token price."
    else:
        for field in (field for field in TOKEN_PRICES if getattr(offer, field) is not None):
            yield f"{key}.{field}", "Only a pay-per-token service has this. Clear it."
    yield from _exchange_rate(scenario, key, offer.currency)


def _exchange_rate(scenario: Scenario, key: str, currency: str | None) -> Messages:
    if currency not in (None, scenario.finance.currency, *scenario.finance.fx):
        name = name_of(scenario, *key.rsplit(".", 1))
        yield f"finance.fx.{currency}", f"{name} is priced in {currency}. Give its exchange rate."


def _promises(scenario: Scenario) -> Messages:
    for key, row in scenario.rows("spend_commitments").items():
        if not supplier_key(row.provider):
            yield f"{key}.provider", "Name the supplier that this is promised to."
        if not row.periods:
            yield f"{key}.periods", "Nothing is promised yet. Add a period and its amount."
        if currency := dict(_exchange_rate(scenario, key, row.currency)):
            yield (
                f"{key}.currency",
                f"{row.currency} has no exchange rate. Give it on the Basics page.",
            )
            yield from currency.items()
    for key, credit in scenario.rows("credits").items():
        yield from _exchange_rate(scenario, key, credit.currency)
    for key, contract_key in scenario.planned_exits().items():
        if (contract := value_at(scenario, contract_key)) is None:
            yield key, "No such contract is signed. Clear the exit."
        elif not contract.has_exit_right:
            yield (
                key,
                "This contract has no exit right. Enter its exit fee, even if that is 0, or the "
                "share that is payable on exit.",
            )


def _discounts(scenario: Scenario) -> Messages:
    seen = set()
    for discount_id, discount in scenario.discounts.items():
        key, supplier = f"discounts.{discount_id}.provider", supplier_key(discount.provider)
        if not supplier:
            yield key, "Name the supplier that gives this discount."
        elif supplier in seen:
            yield key, "That supplier has a discount already. Combine the two into one."
        seen.add(supplier)


def _workload(scenario: Scenario, workload_id: str, workload: Workload) -> Messages:
    key = f"workloads.{workload_id}"
    if workload.kind is not None:
        own = KIND_INPUTS[workload.kind]
        if getattr(workload, own[0]) is None:
            yield f"{key}.{own[0]}", _MISSING
        for field in sorted({f for fields in KIND_INPUTS.values() for f in fields} - set(own)):
            if getattr(workload, field) != Workload.model_fields[field].default:
                yield f"{key}.{field}", "This kind of workload has no such input. Clear it."
    if workload.shape and len(workload.shape) != len(scenario.bands):
        yield (
            f"{key}.shape",
            f"It has {len(workload.shape)} loads for {len(scenario.bands)} bands. Give one for each.",
        )
    yield from _placement(scenario, workload_id, workload.runs_on, f"{key}.runs_on")


def _placement(scenario: Scenario, workload_id: str, offer_id: str | None, key: str) -> Messages:
    workload, offer = scenario.workloads[workload_id], scenario.offers.get(offer_id or "")
    if offer is None:
        return
    if offer.per_token:
        if workload.kind not in ("inference", None):
            yield key, "Only inference can run on a pay-per-token service. Choose chips."
        elif workload.input_ratio:
            ratio = f"workloads.{workload_id}.input_ratio"
            yield from _needs_price(scenario, offer_id, "input_token_price", ratio)
    elif offer.accelerator is not None and offer.accelerator not in workload.speed:
        yield (
            f"workloads.{workload_id}.speed.{offer.accelerator}",
            f"The speed on {chip_name(offer.accelerator)} is missing. Fill it in.",
        )


def _holdings(scenario: Scenario) -> Messages:
    for key, row in scenario.holdings().items():
        if row.offer in scenario.offers and scenario.offers[row.offer].per_token:
            yield (
                f"{key}.offer",
                "A pay-per-token service has no chips to commit to or buy. Choose chips.",
            )
    for key, contract in scenario.rows("contracts").items():
        if contract.rate is not None and contract.plan is not None:
            yield f"{key}.rate", "It has both a rate and a plan. Keep one of them."
        elif contract.plan is not None:
            yield from _plan(scenario, contract.offer, contract.plan, f"{key}.plan")
        elif contract.rate is None:
            yield f"{key}.rate", "Give the rate, or price the contract at a plan."
    for key, purchase in scenario.rows("purchases").items():
        if purchase.handed_back and purchase.financing is None:
            yield f"{key}.handed_back", "Only leased hardware is handed back. Enter its lease."
        if purchase.price is None:
            yield from _needs_price(scenario, purchase.offer, "purchase", f"{key}.price")
    for key, cost in scenario.rows("costs").items():
        if cost.tiers and cost.unit_price:
            yield f"{key}.unit_price", "It has both a unit price and tiers. Keep one of them."


def _plan(scenario: Scenario, offer_id: str | None, plan: str, key: str) -> Messages:
    offer = scenario.offers.get(offer_id or "")
    if offer is None:
        return
    name = name_of(scenario, "offers", offer_id)
    if plan not in PLAN_MONTHS and plan not in offer.rates:
        yield key, f"{name} has no plan “{plan}”. Choose another, or add it on the Prices page."
    elif plan in PLAN_MONTHS and plan in offer.rates:
        yield key, f"{name} has both a column and a rate called “{plan}”. Remove the rate."
    else:
        yield from _needs_price(scenario, offer_id, plan_field(plan), key)


def _needs_price(scenario: Scenario, offer_id: str | None, field: str, key: str) -> Messages:
    if offer_id in scenario.offers and value_at(scenario, f"offers.{offer_id}.{field}") is None:
        missing = problem_at(scenario, f"offers.{offer_id}.{field}", "")
        yield key, f"It needs {missing.place}, which is empty. Enter that on the Prices page."
        user = problem_at(scenario, key.rpartition(".")[0], "")
        yield missing.key, f"This is missing, and {user.place} needs it. Fill it in."


def _moves(scenario: Scenario, key: str, option: Option) -> Messages:
    for workload_id, move in option.moves.items():
        move_key = f"{key}.moves.{workload_id}"
        if workload_id not in scenario.workloads:
            yield move_key, f"The workload “{workload_id}” does not exist. Remove the move."
        elif move.to is not None and move.to == scenario.workloads[workload_id].runs_on:
            yield f"{move_key}.to", "It already runs there. Choose another offer, or let it stay."
        else:
            yield from _placement(scenario, workload_id, move.to, f"{move_key}.to")


def _option_entries(scenario: Scenario, key: str, option: Option) -> Messages:
    for purchase_id in option.sell:
        if purchase_id not in scenario.purchases:
            yield f"{key}.sell.{purchase_id}", "No such hardware is owned already. Clear the sale."
    for offer_id, share in option.spot.items():
        spot_key = f"{key}.spot.{offer_id}"
        spread = scenario.ranges.get(spot_key)
        if offer_id not in scenario.offers:
            yield spot_key, f"The offer “{offer_id}” does not exist. Clear its spot share."
        elif (share or (spread and spread.high)) and offer_id in scenario.offers_of(option):
            yield from _needs_price(scenario, offer_id, "spot", spot_key)


def _ranges(scenario: Scenario) -> Messages:
    for key, spread in scenario.ranges.items():
        value = value_at(scenario, key)
        if value is None:
            yield about("ranges", key), "It is the range of an input that is not there. Remove it."
        elif spread.low is None or spread.high is None:
            yield about("ranges", key), "A range needs both a low and a high. Give both."
        elif not spread.low <= value <= spread.high:
            yield (
                about("ranges", key),
                f"The range {spread.low:g} to {spread.high:g} leaves out the value, {value:g}. "
                "Widen it or remove it.",
            )
