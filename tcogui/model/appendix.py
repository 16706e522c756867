"""Figures that only the workbook shows. They stay out of the program that runs on every edit."""

from dataclasses import dataclass

from tcogui.formula import ZERO, Expr, Line, Program, row_span
from tcogui.model.build import Model, OptionLines
from tcogui.model.footprint import measure_footprint
from tcogui.model.quotes import credits_of, deals_of, unit_prices
from tcogui.model.sheet import Sheet
from tcogui.scenario.timeline import Period


@dataclass(frozen=True)
class Accounts:
    period: Period
    amounts: dict[str, Expr]  # by label


class Appendix:
    def __init__(self, model: Model) -> None:
        sheets = {option: Sheet(option, model.currency) for option in model.options}
        options = model.options.values()
        self.footprints = {o.id: measure_footprint(model.shared, sheets[o.id], o) for o in options}
        self.unit_prices = unit_prices(model)
        self.deals, self.credits = deals_of(model), credits_of(model)
        rows = {o.id: _account_rows(sheets[o.id], o, model.baseline) for o in options}

        def accounts(periods: list[Period]) -> dict[str, list[Accounts]]:
            return {
                option: [
                    Accounts(
                        p, {label: row_span(row, p.first, p.last) for label, row in own.items()}
                    )
                    for p in periods
                ]
                for option, own in rows.items()
            }

        self.years = accounts(model.calendar.fiscal_periods())
        self.quarters = accounts(model.calendar.fiscal_periods(quarters=True))
        records = [
            *(price for prices in self.unit_prices.values() for price in prices),
            *self.deals,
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
            *(amount for period in periods for amount in period.amounts.values()),
        ]
        # The model's and these together.
        self.lines: list[Line] = model.lines_with(figures, sheets.values())
        self.program = Program([*self.lines, *figures], model.program.columns)


def _account_rows(sheet: Sheet, option: OptionLines, baseline: OptionLines) -> dict[str, Expr]:
    sheet, totals = sheet.workings("Capex and opex"), option.totals
    capex, prepaid, resale = (
        totals.categories.get(key, ZERO) for key in ("hardware", "prepayments", "resale")
    )
    opex = sheet.money(
        "Opex",
        totals.cash - capex - prepaid - resale,
        "Bills and running costs, less credits, in the month that they belong to.",
    )
    depreciation = ZERO
    if option.hardware:
        depreciation = sheet.money("Depreciation, less resale", totals.expense - opex)
    cash_saved = expense_saved = ZERO
    if option is not baseline:
        cash_saved = sheet.money("Saving in cash", baseline.totals.cash - totals.cash)
        expense_saved = sheet.money("Saving in expense", baseline.totals.expense - totals.expense)
    return {
        "Opex": opex,
        "Capex": capex,
        "Prepaid, less used": prepaid,
        "Resale": resale,
        "Cash": totals.cash,
        "Depreciation, less resale": depreciation,
        "Expense": totals.expense,
        "Saving in cash": cash_saved,
        "Saving in expense": expense_saved,
    }
