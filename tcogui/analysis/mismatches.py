"""Figures that should go together and have drifted apart, as they do when only one is edited."""

from collections.abc import Iterator

from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario import display
from tcogui.scenario.checks import Findings
from tcogui.scenario.errors import Problem
from tcogui.scenario.keys import input_at, name_of, problem_at, value_at
from tcogui.scenario.offer import PLAN_MONTHS
from tcogui.scenario.schema import Scenario

_MOSTLY_IDLE = 0.35
_INVOICE, _INVOICE_TOLERANCE = "record.last_invoice", 0.1


def mismatch_warnings(results: Results) -> list[Problem]:
    found: list[tuple[str, str]] = []
    for option in results.options:
        found += [*_quotes(results.scenario, option.id), *_early_starts(results, option)]
    others = (problem_at(results.scenario, key, message) for key, message in dict(found).items())
    return [*_invoice(results), *others]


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
    contracts = sum(results.number(contract.bill, 1) for contract in baseline.contracts)
    chips = sum(results.number(s.bill, 1) for s in baseline.supplies.values() if s.capacity)
    tokens = sum(results.number(s.bill, 1) for s in baseline.supplies.values() if not s.capacity)
    parts = {
        "on contract": contracts,
        "rented beyond it" if contracts else "for rented chips": chips - contracts,
        "for tokens": tokens,
    }
    return {words: amount for words, amount in parts.items() if amount >= HALF_CENT}


def _invoice(results: Results) -> Iterator[Problem]:
    invoice = results.scenario.record.last_invoice
    if invoice and abs(sum(_first_bill(results).values()) / invoice - 1) > _INVOICE_TOLERANCE:
        yield Problem(
            _INVOICE,
            "The baseline's first month is over 10% away from this. Check the amount of work, the "
            "price, and whether a training run falls in that month.",
            # The file keeps it with the decision, but the window has it on this page.
            f"In place › {input_at(_INVOICE).label}",
        )


def _quotes(scenario: Scenario, option_id: str) -> Findings:
    option, plans = (
        scenario.options[option_id],
        {months: plan for plan, months in PLAN_MONTHS.items()},
    )
    pairs = [
        *(
            (f"contracts.{key}.rate", row.offer, plans.get(row.months or 0))
            for key, row in option.contracts.items()
        ),
        *(
            (f"purchases.{key}.price", row.offer, "purchase")
            for key, row in option.purchases.items()
        ),
    ]
    for own, offer, field in pairs:
        keys = f"options.{option_id}.{own}", f"offers.{offer}.{field}"
        quoted = all(
            key in scenario.sources and scenario.sources[key].basis == "quoted" for key in keys
        )
        if quoted and value_at(scenario, keys[0]) != value_at(scenario, keys[1]):
            listed = display.input_text(scenario, keys[1])
            yield (
                keys[0],
                f"The Prices page has a quote of {listed} for this. If it is the same quote, make them agree.",
            )


def _early_starts(results: Results, option: OptionLines) -> Findings:
    scenario, calendar = results.scenario, results.model.calendar
    rows = [
        *((each.given.key, "start", each.market.id, "new") for each in option.contracts),
        *((each.given.key, "in_service", each.market.id, "owned") for each in option.hardware),
    ]
    for key, field, offer, holder in rows:
        row, capacity = value_at(scenario, key), option.supplies[offer].capacity
        start = getattr(row, field)
        if not (
            key.startswith("options.") and row.chips and capacity and start <= calendar.horizon
        ):
            continue
        for workload, move in scenario.options[option.id].moves.items():
            if move.to == offer and move.go_live > start + 1:
                busy = results.series(capacity.busy_share[holder])[start : move.go_live]
                if busy.mean() < _MOSTLY_IDLE:
                    yield (
                        f"{key}.{field}",
                        f"These chips stand mostly idle until {name_of(scenario, 'workloads', workload)} "
                        f"arrives in {calendar.label(move.go_live)}. If the go-live has moved, move this too.",
                    )
