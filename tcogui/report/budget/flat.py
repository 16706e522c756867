"""The flat table that a planning system loads: a row for each month, option and account."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from tcogui.analysis.what_ifs.cases import BASE_CASE, Case
from tcogui.formula import ZERO, Expr
from tcogui.model.budget import PLAN_ACCOUNTS, amount_in, monthly_rows
from tcogui.model.results import Results
from tcogui.report.budget.periods import MONTH, spans
from tcogui.scenario.records.budget import AccountCodes

FLAT_COLUMNS = (
    *("Month", "Option", "Account", "Amount", "Currency", "Account code", "Cost centre"),
    *("Statement", "Case", "Fiscal year", "Quarter"),
)
FLAT_NOTE = (
    "A row for each month, option and account, to load into a planning system. Costs, payments and "
    "balances are positive. Choose one option, one case and one statement before adding up."
)


@dataclass(frozen=True)
class FlatRow:
    month: date
    option: str
    account: str
    amount: float
    # The columns after the amount.
    details: tuple[str, ...]
    formula: Expr | None  # only of the base case


def flat_rows(results: Results, cases: Sequence[Case]) -> Iterator[FlatRow]:
    """With months of 0 too, so that loading it again replaces every figure of the last load."""
    yield from _rows(results, BASE_CASE, live=True)
    for case in cases:
        if case.results:
            yield from _rows(case.results, case.name, live=False)


def accounts_in_use(results: Results) -> list[str]:
    monthly = [monthly_rows(results.model, option) for option in results.options]
    return [key for key in PLAN_ACCOUNTS if any(rows[key] is not ZERO for rows in monthly)]


def _rows(results: Results, case: str, *, live: bool) -> Iterator[FlatRow]:
    calendar, mapped = results.model.calendar, results.scenario.budget.accounts
    fiscal = {
        month: (f"FY{period.year}", f"Q{period.quarter}")
        for period in calendar.fiscal_periods(quarters=True)
        for month in range(period.first, period.last + 1)
    }
    names = [option.name for option in results.options]
    for option in results.options:
        # Or the rows of two options would be added up as one.
        name = option.name if names.count(option.name) == 1 else f"{option.name} ({option.id})"
        monthly = monthly_rows(results.model, option)
        for key, account in PLAN_ACCOUNTS.items():
            codes = mapped.get(key, AccountCodes())
            said = results.model.currency, codes.code, codes.cost_centre, str(account.statement)
            for span in spans(calendar, MONTH) if monthly[key] is not ZERO else ():
                amount = amount_in(monthly, key, span.first, span.last)
                yield FlatRow(
                    calendar.first_day(span.last),
                    name,
                    account.label,
                    results.number(amount),
                    (*said, case, *fiscal[span.last]),
                    amount if live else None,
                )
