"""The schedule of each loan and lease, over its whole term."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tcogui.formula import ZERO, Expr, Style, Unit, sum_of
from tcogui.model.build import OptionLines
from tcogui.model.holdings.holding import Holding, Instalment
from tcogui.model.results import Results
from tcogui.model.sheet import DATE
from tcogui.report.tables.schedules import PAYMENT_COLUMNS
from tcogui.report.tables.table import Cell, Heading, Table, figures, money_unit
from tcogui.report.terms import debt_kind
from tcogui.scenario.keys import value_at

DEBTS_NOTE = (
    "“Start” is the month before the first, with what is paid up front. A last payment includes any "
    "buyout, even one that handing the servers back settles. A longer term needs a new export."
)
_ADDED_UP = ("paid", "interest", "repaid", "charge", "bill")


def debt_schedules(results: Results) -> Iterator[Table]:
    baseline = results.model.baseline
    ends = {held.key: results.number(held.last) for held in baseline.holdings}
    for option in results.options:
        for held in (each for each in option.holdings if each.term_of_debt is not ZERO):
            # One that is in place is shown once, and again wherever it ends in another month.
            if option is baseline or ends.get(held.key) != results.number(held.last):
                yield _schedule(results, option, held)


def _columns(results: Results, held: Holding) -> list[Heading]:
    operating = value_at(results.scenario, f"{held.key}.lease.kind") == "operating"
    paid = "" if held.owned else "The lease's share of what is paid. The rest is a service."
    columns = [
        Heading("Month", id="month"),
        Heading("Payment", paid, bold=True, id="paid"),
        Heading("Interest", id="interest"),
        Heading("Repaid", "The payment, less the interest.", id="repaid"),
        Heading("Closing debt", id="debt"),
    ]
    if not held.owned:
        columns.append(Heading("Lease cost" if operating else "Depreciation", id="charge"))
        columns.append(Heading("Right-of-use asset", id="asset", brief="Right-of-use\nasset"))
        # What the lease's figures are worked out from, row by row.
        columns += [replace(PAYMENT_COLUMNS["bill"], text="Whole bill")]
        columns += [
            PAYMENT_COLUMNS[f] for f in ("credited", "later", *["phase"] * bool(held.phases))
        ]
    return columns


def _schedule(results: Results, option: OptionLines, held: Holding) -> Table:
    months, columns = round(results.number(held.term_of_debt)), _columns(results, held)
    labels = ["Start", *map(str, range(1, months + 1)), "In all"]

    @cache
    def instalments() -> list[Instalment]:
        return held.instalments(months)

    def in_cell(row: int, field: str) -> Expr:
        figure = cell(row, [column.id for column in columns].index(field)).figure
        return figure.node if figure else ZERO

    def amount(row: int, field: str) -> Expr:
        if row > months:
            return sum_of(in_cell(at, field) for at in range(row) if field in _ADDED_UP)
        if field == "repaid":
            return in_cell(row, "paid") - in_cell(row, "interest") if row else ZERO
        instalment = instalments()[row]
        own: Expr = getattr(instalment, field, getattr(instalment.due, field, ZERO))
        return own

    @cache
    def cell(row: int, at: int) -> Cell:
        column, own = columns[at], amount(row, columns[at].id)
        if own is ZERO:
            return Cell(tone="muted")
        name = f"{held.name}, {'month ' * labels[row].isdecimal()}{labels[row].lower()}"
        unit = {"month": DATE, "phase": Unit(Style.WHOLE)}.get(column.id, money_unit(results))
        named = {0: "Signing"} if unit is DATE else None
        made = figures(results, name, option.id)(column.text.lower(), unit, own, named)
        return replace(made, bold=column.bold or row > months)

    return Table(
        [Heading(label, bold=label == labels[-1]) for label in labels],
        columns,
        cell,
        "Month of term",
        id=f"{option.id}.{held.key}" if held.in_place else held.key,
        title=f"{option.name}, {held.name} ({debt_kind(results.scenario, held)})",
    )
