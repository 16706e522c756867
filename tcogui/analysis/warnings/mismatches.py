"""Figures that should go together and have drifted apart, as they do when only one is edited."""

from tcogui.common.errors import Problem
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import name_of, problem_at, value_at
from tcogui.scenario.records.decision import INVOICE
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import quoted_twice
from tcogui.text import display

MOSTLY_IDLE = 0.35
INVOICE_TOLERANCE = 0.1


def mismatch_warnings(results: Results) -> list[Problem]:
    found = [*_invoice(results), *_quotes(results.scenario)]
    for option in results.options:
        found += _early_starts(results, option)
    return [problem_at(results.scenario, key, message) for key, message in dict(found).items()]


def invoice_agreement(results: Results) -> str:
    parts, invoice = _first_bill(results), results.scenario.record.last_invoice
    billed = sum(parts.values())
    # In whole units that add up, since a reader will add them.
    whole = {words: round(amount) for words, amount in parts.items()}
    if whole:
        whole[max(parts, key=parts.__getitem__)] += round(billed) - sum(whole.values())
    terms = " + ".join(f"{results.money(amount)} {words}" for words, amount in whole.items())
    total = f" = {results.money(round(billed))}" if len(parts) > 1 else ""
    said = f"The baseline's first month bills {terms or 'nothing for chips and tokens'}{total}"
    if not invoice:
        return f"{said}. Staff, storage and other costs come on top."
    if not (gap := round(billed) - round(invoice)):
        return f"{said}, the same as the invoice."
    share, side = display.percent(abs(billed / invoice - 1), 1), "above" if gap > 0 else "below"
    return (
        f"{said}: {results.money(abs(gap))} ({share}) {side} the invoice of "
        f"{results.money(round(invoice))}."
    )


def _first_bill(results: Results) -> dict[str, float]:
    """Its parts, by the words that follow each amount."""
    baseline = results.model.baseline
    contracts = sum(results.number(holding.bill, 1) for holding in baseline.holdings)
    chips = sum(results.number(s.bill, 1) for s in baseline.supplies.values() if s.capacity)
    tokens = sum(results.number(s.bill, 1) for s in baseline.supplies.values() if not s.capacity)
    parts = {
        "on contract": contracts,
        "rented beyond it" if contracts else "for rented chips": chips - contracts,
        "for tokens": tokens,
    }
    return {words: amount for words, amount in parts.items() if amount >= HALF_CENT}


def _invoice(results: Results) -> Messages:
    invoice = results.scenario.record.last_invoice
    if invoice and abs(sum(_first_bill(results).values()) / invoice - 1) > INVOICE_TOLERANCE:
        yield (
            INVOICE,
            "The baseline's first month is over 10% away from this. Check the amount of work, the "
            "price, and whether a training run falls in that month.",
        )


def _quotes(scenario: Scenario) -> Messages:
    for own, listed in quoted_twice(scenario):
        if value_at(scenario, own) != value_at(scenario, listed):
            quote = display.input_text(scenario, listed)
            yield (
                own,
                f"The Prices page has a quote of {quote} for this. If it is the same quote, make them agree.",
            )


def _early_starts(results: Results, option: OptionLines) -> Messages:
    scenario, calendar = results.scenario, results.model.calendar
    for deal in results.deals(option):
        start = round(results.number(deal.first))
        for workload, move in scenario.options[option.id].moves.items():
            if move.to == deal.market.id and move.go_live > start + 1:
                busy = results.series(option.busy_share(deal))[start : move.go_live]
                if busy.mean() < MOSTLY_IDLE:
                    yield (
                        deal.first.key,
                        f"These chips stand mostly idle until {name_of(scenario, 'workloads', workload)} "
                        f"arrives in {calendar.label(move.go_live)}. If the go-live has moved, move this too.",
                    )
