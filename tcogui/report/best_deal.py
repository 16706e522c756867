"""A proposal in words, against today's plan."""

from collections.abc import Iterator

from tcogui.analysis.optimiser.best_deal import GOALS, Proposal
from tcogui.catalog.sizes import nearest_sizes
from tcogui.scenario.keys import name_of, value_at
from tcogui.scenario.records.holdings import Contract, Purchase
from tcogui.scenario.schema import Scenario
from tcogui.scenario.timeline import Calendar
from tcogui.text import display


def headline(deal: Proposal) -> str:
    currency, goal = deal.scenario.finance.currency, GOALS[deal.goal]
    goal = goal if deal.goal == "own" else goal.lower()
    assert deal.proposed.cost is not None
    cost = display.money(deal.proposed.cost, currency)
    if deal.today.cost is None:
        return f"Today's plan can run short of chips. This one does not, and its {goal} is {cost}."
    saving = deal.today.cost - deal.proposed.cost
    if saving < 0.005:
        return f"Nothing cheaper than today's plan was found. Its {goal} is {cost}."
    return (
        f"This lowers the {goal} by {display.money(saving, currency)}, "
        f"from {display.money(deal.today.cost, currency)} to {cost}."
    )


def in_words(before: Scenario, after: Scenario, option_id: str) -> list[str]:
    """A sentence for each move that changes, and for each contract and purchase."""
    return [
        *_moves(before, after, option_id),
        *_holdings(before, after, option_id),
        *_exits(before, after),
    ]


def _moves(before: Scenario, after: Scenario, option_id: str) -> Iterator[str]:
    old, new = before.options[option_id], after.options[option_id]
    month = Calendar.of(after.finance).label
    if old.migration.start != new.migration.start:
        yield f"Start the migration in {month(new.migration.start)}, not {month(old.migration.start)}."
    for workload_id, move in new.moves.items():
        name, was = name_of(after, "workloads", workload_id), old.moves.get(workload_id)
        to, shared = name_of(after, "offers", move.to), was.share if was else 0
        if move.share and not shared:
            yield (
                f"Also move {name} to {to}, in {month(move.go_live)}. "
                "No migration effort has been added for it."
            )
        elif shared and not move.share:
            yield f"Leave {name} where it runs. No migration effort has been taken off for it."
        elif was and move.share and move.go_live != was.go_live:
            yield f"Go live with {name} in {month(move.go_live)}, not {month(was.go_live)}."


def _exits(before: Scenario, after: Scenario) -> Iterator[str]:
    for key, contract in (before.planned_exits() | after.planned_exits()).items():
        month, name = value_at(after, key), name_of(after, *contract.rsplit(".", 1))
        if month is None:
            yield f"Let {name} run its term."
        elif month != value_at(before, key):
            yield f"End {name} after {Calendar.of(after.finance).label(month)}."


def _holdings(before: Scenario, after: Scenario, option_id: str) -> Iterator[str]:
    for collection in ("contracts", "purchases"):
        old = getattr(before.options[option_id], collection)
        for row_id, row in getattr(after.options[option_id], collection).items():
            name = name_of(after, f"options.{option_id}.{collection}", row_id)
            now, offer = _described(after, row), after.offers[row.offer]
            if row_id not in old:
                yield f"Add a contract on {name_of(after, 'offers', row.offer)}: {now}."
            elif now != (was := _described(before, old[row_id])):
                yield f"{name}: {now}. Today: {was}."
            elif nearest_sizes(offer.accelerator or "", row.chips, offer.node_chips) != [row.chips]:
                yield f"{name} stays at {now}. Check that this size can be had: it is not a usual one."
            else:
                yield f"{name} stays at {now}."


def _described(scenario: Scenario, row: Contract | Purchase) -> str:
    if not row.chips:
        return "no chips"
    month = Calendar.of(scenario.finance).label
    chips = f"{display.number(row.chips)} chip{'s' * (row.chips != 1)}"
    if isinstance(row, Purchase):
        return f"{chips} in service from {month(row.in_service)}"
    term = f"{row.months} month{'s' * (row.months != 1)}"
    plans = {
        None: "the agreed rate",
        "commit_1y": "the 1-year price",
        "commit_3y": "the 3-year price",
    }
    price = plans.get(row.plan) or name_of(scenario, f"offers.{row.offer}.rates", row.plan)
    return f"{chips} for {term} from {month(row.start)}, at {price}"
