"""Sizes that cannot be had, and recorded terms that would change the cost if they were priced."""

from datetime import date

from tcogui.analysis.decision.deadline import notices, quotes
from tcogui.catalog.sizes import is_valid_size, nearest_sizes, size_rule, unit_chips
from tcogui.common.errors import Problem
from tcogui.formula import ZERO
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import problem_at, value_at
from tcogui.scenario.records.holdings import Contract, HoldingRow
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_UNUSED = 1e-9


def terms_warnings(results: Results, today: date | None = None) -> list[Problem]:
    scenario = results.scenario
    found = [*_sizes(scenario), *_passed_dates(results, today or date.today())]
    for option in results.options:
        for held in option.holdings:
            found += _recorded_terms(results, option, held)
    return [problem_at(scenario, key, message) for key, message in dict.fromkeys(found)]


def _sizes(scenario: Scenario) -> Messages:
    for key, row in scenario.holdings().items():
        if message := _wrong_size(scenario, row):
            yield f"{key}.chips", message


def _wrong_size(scenario: Scenario, row: HoldingRow) -> str:
    offer = scenario.offers[row.offer or ""]
    chip, chips, node = offer.accelerator or "", row.chips or 0, offer.node_chips
    if isinstance(row, Contract) and chips < unit_chips(chip) and node < unit_chips(chip):
        # Some suppliers rent out a part of a node or a rack, and their row says so.
        chip = ""
    nearest = nearest_sizes(chip, chips, node)
    if nearest == [chips]:
        return ""
    rule = f"nodes of {node}" if is_valid_size(chip, chips) else size_rule(chip)
    return f"These chips come in {rule}. Ask for {' or '.join(map(display.number, nearest))}."


def _passed_dates(results: Results, today: date) -> Messages:
    for notice in notices(results):
        if notice.day < today:
            yield (
                notice.key,
                f"The last day for notice was {display.day(notice.day)}. If the contract has "
                "renewed itself, add the new term as a signed contract.",
            )
    for option in results.options:
        for quote in quotes(results, option):
            if quote.day < today:
                yield quote.key, f"This quote expired on {display.day(quote.day)}. Get a new one."


def _recorded_terms(results: Results, option: OptionLines, held: Holding) -> Messages:
    calendar, supply = results.model.calendar, option.supplies[held.market.id]
    first, last = (round(results.number(month)) for month in (held.first, held.last))
    if not (within := range(max(1, first), min(last, calendar.horizon) + 1)):
        return
    busy = results.series(supply.busy_share(held))
    idle_from = max((month + 1 for month in within if busy[month] > _UNUSED), default=within.start)
    own = results.model.shared.inputs.at("options", option.id)
    row = value_at(results.scenario, held.key)
    month = max(idle_from - 1, getattr(row, "earliest_exit", 1))
    leaving = held.saved_by_leaving(month, own["stranded_recovery"] if held.in_place else ZERO)
    if leaving and idle_from in within and month < last and month in within:
        avoided, cost = map(results.number, leaving)
        if avoided > cost + HALF_CENT and last == row.first + row.months - 1:
            yield (
                f"{held.key}.{'exit_share' if row.exit_fee is None else 'exit_fee'}",
                f"“{option.name}” leaves this contract unused from {calendar.label(idle_from)}. "
                f"Ending it after {calendar.label(month)} would cost {results.money(cost)} and "
                f"avoid {results.money(avoided)}. Enter that exit in the option.",
            )
    gap = held.below_minimum(supply.bill, within)
    if gap is not None and (short := results.number(gap)) > HALF_CENT:
        yield (
            f"{held.key}.minimum_spend",
            f"“{option.name}” spends {results.money(short)} less than this over the term. The "
            "shortfall is not priced until you turn this into a spend commitment.",
        )
