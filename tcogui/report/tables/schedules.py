"""Deals over their whole terms, which may outlast the horizon: payments, and promises' balances."""

from collections.abc import Iterator
from dataclasses import replace

from tcogui.formula import ZERO, only_if
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding, Payment
from tcogui.model.results import Results
from tcogui.model.sheet import CHIPS, DATE, HALF_CENT
from tcogui.model.spend import Promise, PromisedPeriod
from tcogui.report.tables.table import (
    NOTHING,
    Cell,
    Heading,
    Table,
    figures,
    listed,
    money_unit,
    option_heading,
    words,
)

PAYMENTS_NOTE = (
    "For contracts whose payments change from month to month. The rows are those of the term as "
    "it stands: a longer term needs a new export."
)
PROMISES_NOTE = (
    "Months after the horizon count at the average of its last year. A shortfall is paid in the "
    "last month of its period."
)
PAYMENT_COLUMNS = {
    "month": Heading("Month", id="month"),
    "phase": Heading("Phase", id="phase"),
    "chips": Heading("Chips", id="chips"),
    "bill": Heading("Bill", id="bill"),
    "credited": Heading(
        "Less prepayment", "Credited against the bill, or returned.", id="credited"
    ),
    "exit": Heading("Exit fee", id="exit"),
    "paid": Heading("To pay", "Before any credits.", bold=True, id="paid"),
    "later": Heading("Bills still to come", "As signed, prepaid or not.", id="later"),
}
_PROMISE_COLUMNS = (
    Heading("Spend commitment", id="name", brief="Name"),
    Heading("From", id="first"),
    Heading("To", id="last"),
    Heading("Promised", id="amount"),
    Heading("Expected spend", id="counted"),
    Heading("Balance", "What is still unspent when the period ends.", id="balance"),
    Heading("Shortfall to pay", bold=True, id="gap"),
    Heading("At risk in", "The month in which the shortfall is paid.", id="at_risk"),
)


def payment_schedules(results: Results) -> Iterator[Table]:
    for option in results.options:
        for holding in option.holdings:
            # One that is signed already is shown once, and again wherever it is ended early.
            again = holding.in_place and option is not results.model.baseline
            if not again or holding.exit_cost is not ZERO:
                yield _payments(results, option, holding)


def _payments(results: Results, option: OptionLines, holding: Holding) -> Table:
    payments = holding.payments(round(results.number(holding.months)))
    if not payments:
        return Table()
    fields = [f for f in PAYMENT_COLUMNS if any(getattr(p, f) is not ZERO for p in payments)]
    payments.append(Payment(ZERO, holding.paid_in_all))
    labels = ["Up front", *(str(month) for month in range(1, len(payments) - 1)), "In all"]

    def cell(row: int, column: int) -> Cell:
        field, amount = fields[column], getattr(payments[row], fields[column])
        if amount is ZERO:
            return Cell(tone="muted")
        unit = {"month": DATE, "chips": CHIPS}.get(field, money_unit(results))
        name = f"{holding.name}, {'month ' * labels[row].isdecimal()}{labels[row].lower()}"
        named = {0: "Signing"} if unit is DATE else None
        made = figures(results, name, option.id)(
            PAYMENT_COLUMNS[field].text.lower(), unit, amount, named
        )
        return replace(made, bold=field == "paid")

    return Table(
        [Heading(label, bold=label == labels[-1]) for label in labels],
        [PAYMENT_COLUMNS[field] for field in fields],
        cell,
        "Month of term",
        id=f"{option.id}.{holding.key}" if holding.in_place else holding.key,
        title=f"{option.name}, {holding.name}",
    )


def promises(results: Results) -> Iterator[Table]:
    yield _periods(results, [(o, promise) for o in results.options for promise in o.promises])


def promise_balances(results: Results, key: str, option_id: str | None) -> Table:
    """One spend commitment's periods, in one option or else in each."""
    options = [results.model.options[option_id]] if option_id else results.options
    table = _periods(results, [(o, p) for o in options for p in o.promises if p.key == key])
    return table.pick("last", "amount", "counted", "balance", "gap", "at_risk")


def _periods(results: Results, promised: list[tuple[OptionLines, Promise]]) -> Table:
    rows = [
        (option_heading(results, option), _period(results, option, promise.name, period))
        for option, promise in promised
        for period in promise.periods
        if results.number(period.last) >= 1
    ]
    return listed(_PROMISE_COLUMNS, rows, "Option")


def _period(results: Results, option: OptionLines, name: str, period: PromisedPeriod) -> list[Cell]:
    cell, money = figures(results, name, option.id), money_unit(results)
    due = only_if(period.gap >= HALF_CENT, period.last)
    at_risk = cell("at risk in", DATE, due, {None: NOTHING})
    tone = "" if at_risk.value is None else "warning"
    return [
        words(name),
        cell("first month", DATE, period.first),
        cell("last month", DATE, period.last),
        cell("promised", money, period.amount),
        cell("expected spend", money, period.counted),
        cell("balance", money, period.balance),
        replace(cell("shortfall", money, period.gap), tone=tone),
        replace(at_risk, tone=tone),
    ]
