"""The report's tables, by name. One that is added here reaches every output with no other edit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Flag, auto

from tcogui.model.results import Results
from tcogui.report.tables import accounts, comparison, debts, quotes, rounds, schedules, scores
from tcogui.report.tables.table import Table


class Output(Flag):
    WINDOW = auto()  # as a tab of the Results page
    WORKBOOK = auto()  # as a sheet
    MEMO = auto()
    TERMINAL = auto()


EVERYWHERE = ~Output(0)
# For a table to which each output gives a place of its own.
PLACED_BY_HAND = Output(0)


@dataclass(frozen=True)
class Topic:
    title: str
    # One table, or several with an id and a title each.
    build: Callable[[Results], Iterable[Table]]
    added_to: Output = EVERYWHERE
    note: str = ""
    tab: str = ""  # in place of the title, where tabs have little room
    # Whether its figures are formulas in the workbook.
    is_live: bool = True

    def tables(self, results: Results) -> Iterator[Table]:
        return (table for table in self.build(results) if table.rows)

    def heading(self, table: Table) -> str:
        return f"{self.title}: {table.title}" if table.title else self.title


def _one(build: Callable[[Results], Table]) -> Topic:
    return Topic("", lambda results: [build(results)], PLACED_BY_HAND)


TABLES: dict[str, Topic] = {
    "comparison": _one(lambda r: comparison.comparison(r, r.options)),
    "categories": _one(lambda r: comparison.categories(r, r.options)),
    "unit_costs": _one(lambda r: comparison.unit_costs(r, r.options)),
    "months": _one(lambda r: replace(next(comparison.months(r, r.options)), id="")),
    "fiscal_years": Topic("", accounts.years_of_each_option, PLACED_BY_HAND),
    "prices": _one(quotes.cheapest_prices),
    "deals": _one(lambda r: quotes.deals(r, r.options)),
    "terms": _one(quotes.terms),
    "expiries": _one(quotes.expiries),
    "payments": Topic(
        "Payments",
        schedules.payment_schedules,
        Output.WINDOW | Output.WORKBOOK,
        schedules.PAYMENTS_NOTE,
    ),
    "debts": Topic(
        "Loans and leases",
        debts.debt_schedules,
        Output.WINDOW | Output.WORKBOOK,
        debts.DEBTS_NOTE,
        tab="Debt",
    ),
    "borrowing": Topic(
        comparison.BORROWING,
        lambda r: [comparison.borrowing(r).where(lambda cells: cells[1].figure is not None)],
        Output.MEMO | Output.TERMINAL,
        comparison.BORROWING_NOTE,
    ),
    "spend_commitments": Topic(
        "Spend commitments", schedules.promises, note=schedules.PROMISES_NOTE
    ),
    "rounds": Topic(
        "Rounds", rounds.round_tables, Output.WORKBOOK, rounds.ROUNDS_NOTE, is_live=False
    ),
    "scores": Topic(
        "Scores",
        scores.score_tables,
        Output.WORKBOOK | Output.MEMO,
        scores.SCORES_NOTE,
        is_live=False,
    ),
}


def added_to(output: Output) -> dict[str, Topic]:
    return {name: topic for name, topic in TABLES.items() if output in topic.added_to}
