"""Figures for the workbook and two tabs. They stay out of the program that runs on every edit."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from tcogui.formula import ZERO, Expr, Line, Program, row_span
from tcogui.model.build import Model, OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH
from tcogui.model.footprint import measure_footprint
from tcogui.model.quotes import credits_of, deals_of, unit_prices
from tcogui.model.results import Results
from tcogui.model.sheet import Sheet
from tcogui.scenario.timeline import Period


class Account(StrEnum):
    OPEX = "Opex"
    CAPEX = "Capex"
    PREPAID = "Prepaid, less used"
    RESALE = "Resale"
    LENDERS = "Loans and leases"
    CASH = "Cash"
    DEPRECIATION = "Depreciation, less resale"
    INTEREST = "Interest"
    LEASE_TIMING = "Lease accounting, taken back"
    EXPENSE = "Expense"
    CASH_SAVED = "Saving in cash"
    EXPENSE_SAVED = "Saving in expense"


@dataclass(frozen=True)
class Accounts:
    period: Period
    amounts: dict[str, Expr]  # by Account
    # What leads from cash to total cost, and that total.
    beyond_cash: dict[str, Expr]


class Appendix:
    def __init__(self, model: Model) -> None:
        sheets = {option: Sheet(option, model.currency) for option in model.options}
        options = model.options.values()
        self.footprints = {o.id: measure_footprint(model.shared, sheets[o.id], o) for o in options}
        self.unit_prices = unit_prices(model, sheets)
        self.deals, self.credits = deals_of(model), credits_of(model)
        rows = {o.id: _account_rows(sheets[o.id], o, model) for o in options}

        def accounts(periods: list[Period]) -> dict[str, list[Accounts]]:
            return {
                option: [
                    Accounts(p, _within(p, own), _within(p, _beyond_cash(model.options[option])))
                    for p in periods
                ]
                for option, own in rows.items()
            }

        self.years = accounts(model.calendar.fiscal_periods())
        self.quarters = accounts(model.calendar.fiscal_periods(quarters=True))
        records = [
            *(price for prices in self.unit_prices.values() for price in prices),
            *self.credits,
        ]
        periods = [a for each in (*self.years.values(), *self.quarters.values()) for a in each]
        figures = [
            *(line for sheet in sheets.values() for line in sheet.results),
            *(
                part
                for record in records
                for part in vars(record).values()
                if isinstance(part, Expr)
            ),
            *(
                figure
                for _, held in self.deals
                for figure in (
                    held.price,
                    held.value,
                    held.last,
                    held.owed_after_horizon,
                    held.prepaid_at_risk,
                )
            ),
            *(
                balance
                for option in options
                for held in option.holdings
                for opening in held.instalments(0)
                for balance in (opening.debt, opening.asset)
            ),
            *(line for books in model.books.values() for line in vars(books).values()),
            *(amount for period in periods for amount in period.amounts.values()),
            *(amount for period in periods for amount in period.beyond_cash.values()),
        ]
        # The model's and these together.
        self.lines: list[Line] = model.lines_with(figures, sheets.values())
        self.program = Program([*self.lines, *figures], model.program.columns)


_appendix_of = lru_cache(maxsize=1)(Appendix)


def with_appendix(results: Results) -> tuple[Appendix, Results]:
    """The appendix, and the same results with its figures worked out too."""
    appendix = _appendix_of(results.model)
    return appendix, replace(results, values=appendix.program.run(results.values.inputs))


def _within(period: Period, rows: dict[str, Expr]) -> dict[str, Expr]:
    return {label: row_span(row, period.first, period.last) for label, row in rows.items()}


def _beyond_cash(option: OptionLines) -> dict[str, Expr]:
    rows = {CATEGORIES[key].label: option.totals.categories.get(key, ZERO) for key in NOT_CASH}
    return {**rows, "Total cost": option.totals.monthly}


def _account_rows(sheet: Sheet, option: OptionLines, model: Model) -> dict[str, Expr]:
    books, baseline = model.books[option.id], model.baseline
    sheet, totals = sheet.workings("Capex and opex"), option.totals
    capex, prepaid, resale = (
        totals.categories.get(key, ZERO) for key in ("hardware", "prepayments", "resale")
    )
    timing = ZERO
    if any(not held.owned and held.term_of_debt is not ZERO for held in option.holdings):
        timing = sheet.money(
            Account.LEASE_TIMING,
            totals.expense - books.opex - books.depreciation - books.interest,
            "Expense, which the tax is worked out from, takes a contract's bills as they come.",
        )
    cash_saved = expense_saved = ZERO
    if option is not baseline:
        cash_saved = sheet.money("Saving in cash", baseline.totals.cash - totals.cash)
        expense_saved = sheet.money("Saving in expense", baseline.totals.expense - totals.expense)
    return {
        Account.OPEX: books.opex,
        Account.CAPEX: capex,
        Account.PREPAID: prepaid,
        Account.RESALE: resale,
        Account.LENDERS: books.to_lenders,
        Account.CASH: totals.cash,
        Account.DEPRECIATION: books.depreciation,
        Account.INTEREST: books.interest,
        Account.LEASE_TIMING: timing,
        Account.EXPENSE: totals.expense,
        Account.CASH_SAVED: cash_saved,
        Account.EXPENSE_SAVED: expense_saved,
    }
