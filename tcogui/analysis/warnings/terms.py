"""Sizes that cannot be had, and recorded terms that would change the cost if they were priced."""

from datetime import date

from tcogui.analysis.decision.deadline import notices, quotes
from tcogui.catalog.sizes import is_valid_size, nearest_sizes, size_rule, unit_chips
from tcogui.common.errors import Problem
from tcogui.model.build import OptionLines
from tcogui.model.holdings.contract import Commitment
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import problem_at, value_at
from tcogui.scenario.records.holdings import Contract, Purchase
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_UNUSED = 1e-9


def terms_warnings(results: Results, today: date | None = None) -> list[Problem]:
    scenario = results.scenario
    found = [*_sizes(scenario), *_passed_dates(results, today or date.today())]
    for option in results.options:
        for contract in option.contracts:
            found += _exit_fee(results, option, contract)
            found += _minimum_spend(results, option, contract)
    return [problem_at(scenario, key, message) for key, message in dict.fromkeys(found)]


def _sizes(scenario: Scenario) -> Messages:
    for key, row in scenario.rows("contracts", "purchases").items():
        if message := _wrong_size(scenario, row):
            yield f"{key}.chips", message


def _wrong_size(scenario: Scenario, row: Contract | Purchase) -> str:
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


def _exit_fee(results: Results, option: OptionLines, contract: Commitment) -> Messages:
    row: Contract = value_at(results.scenario, contract.given.key)
    capacity = option.supplies[contract.market.id].capacity
    if row.exit_fee is None or capacity is None:
        return
    calendar, last = results.model.calendar, round(results.number(contract.last))
    busy = results.series(capacity.busy_share[contract.holder])
    within = range(max(1, row.start), min(last, calendar.horizon) + 1)
    idle_from = max((month + 1 for month in within if busy[month] > _UNUSED), default=within.start)
    if idle_from not in within:
        return
    recovery = results.scenario.options[option.id].stranded_recovery if contract.signed else 0
    monthly = results.number(contract.monthly_bill)
    avoided = (last - idle_from + 1) * monthly * max(0, 1 - row.prepaid - recovery)
    fee = row.exit_fee * _exchange_rate(results, contract)
    if avoided > fee + HALF_CENT:
        yield (
            f"{contract.given.key}.exit_fee",
            f"“{option.name}” leaves this contract unused from {calendar.label(idle_from)} and "
            f"still pays {results.money(avoided)}. Leaving for {results.money(fee)} looks "
            "cheaper, and is not priced.",
        )


def _minimum_spend(results: Results, option: OptionLines, contract: Commitment) -> Messages:
    row: Contract = value_at(results.scenario, contract.given.key)
    last = round(results.number(contract.last))
    if row.minimum_spend is None or last < 1 or row.start > results.model.calendar.horizon:
        return
    # Outside the horizon only the contract's own bills are known.
    bills = results.series(option.supplies[contract.market.id].bill)
    others = (bills - results.series(contract.bill))[max(1, row.start) : last + 1].sum()
    minimum = row.minimum_spend * _exchange_rate(results, contract)
    short = minimum - results.number(contract.value) - others
    if short > HALF_CENT:
        yield (
            f"{contract.given.key}.minimum_spend",
            f"“{option.name}” spends {results.money(short)} less than this over the term. The "
            "shortfall is not priced: add it to that option as a one-time cost.",
        )


def _exchange_rate(results: Results, contract: Commitment) -> float:
    finance, currency = results.scenario.finance, results.scenario.currency_of(contract.market.id)
    return 1 if currency == finance.currency else finance.fx[currency]
