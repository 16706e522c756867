"""One contract in the books, as a service and as each kind of lease."""

from tcogui.model.results import evaluate
from tcogui.report.tables.table import Heading, Table, listed, money_unit, number
from tcogui.scenario.editing import with_values
from tcogui.scenario.keys import value_at
from tcogui.scenario.records.financing import LEASE_KINDS, TREATMENTS
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_COLUMNS = (
    Heading("Charged to EBITDA"),
    Heading("Depreciation"),
    Heading("Interest"),
    Heading(
        "Highest debt",
        "At a month's end. Lenders usually leave a US operating lease out of net debt.",
    ),
)
# Short enough for a field.
BRIEF_TREATMENTS = {**TREATMENTS, "finance": "IFRS 16 or US finance"}


def treatments(scenario: Scenario, contract: str, option: str | None) -> tuple[Table, str]:
    """Its first twelve months in view, and a sentence to go with them. It builds two models.

    One that is in place is shown as the baseline has it, unless an `option` is given.
    """
    lease, rows = value_at(scenario, f"{contract}.lease"), {}
    stated = lease is not None and lease.rate is not None
    rate = lease.rate if stated else min(1, max(0, scenario.finance.discount_rate))
    for kind in LEASE_KINDS:
        terms = {f"{contract}.lease.kind": kind, f"{contract}.lease.rate": rate}
        results = evaluate(with_values(scenario, terms))
        holdings = results.model.options[option or scenario.baseline or ""].holdings
        held, calendar = next(h for h in holdings if h.key == contract), results.model.calendar
        first = max(1, round(results.number(held.first)))
        last = min(first + 11, round(results.number(held.last)), calendar.horizon)
        if last < first:
            return Table(), "It does not run within the horizon, so the books show none of it."
        entries = held.entries()
        bills, change, depreciation, interest = (
            float(results.series(line)[first : last + 1].sum())
            for line in (held.bill, entries.opex, entries.depreciation, entries.interest)
        )
        debt = float(results.series(entries.debt)[first : last + 1].max())
        rows[kind] = (bills + change, depreciation, interest, debt)
    chosen, unit = lease.kind if lease else None, money_unit(results)
    table = listed(
        _COLUMNS,
        (
            (
                Heading(TREATMENTS[kind], bold=kind == chosen, brief=BRIEF_TREATMENTS[kind]),
                [number(results, amount, unit, bold=kind == chosen) for amount in amounts],
            )
            for kind, amounts in [(None, (bills, 0, 0, 0)), *rows.items()]
        ),
    )
    said = f"This contract alone, {calendar.span(first, last)}. Cash and NPV are the same in each."
    if not stated:
        said += f" Your discount rate, {display.percent(rate, 2)}, stands in for a borrowing rate."
    return table, said
