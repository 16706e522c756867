"""An option's books: what it charges to profit, and what it puts on the balance sheet."""

from dataclasses import dataclass

from tcogui.formula import ZERO, Expr, Line, greatest, row_max, row_span, running_sum
from tcogui.model.holdings.holding import Holding
from tcogui.model.sheet import Sheet
from tcogui.model.totals import Totals
from tcogui.scenario.timeline import Period

FLOWS, BALANCES = ("opex", "depreciation", "interest"), ("assets", "prepaid", "debt")
THE_BOOKS = "The books"


@dataclass(frozen=True)
class Books:
    """By month. Balances are closing ones, and what the option cannot have is ZERO."""

    opex: Expr
    depreciation: Expr
    interest: Expr
    assets: Expr
    prepaid: Expr
    debt: Expr
    # Cash that is no opex, capex, prepayment or resale.
    to_lenders: Expr
    # What treating contracts as leases adds to opex.
    opex_from_leases: Expr
    # The most by which they fail to balance in any month.
    imbalance: Line

    def within(self, period: Period) -> dict[str, Expr]:
        first, last = period.first, period.last
        flows = {name: row_span(getattr(self, name), first, last) for name in FLOWS}
        return flows | {name: row_span(getattr(self, name), last, last) for name in BALANCES}


def keep_books(sheet: Sheet, totals: Totals, holdings: list[Holding]) -> Books:
    sheet, entries = sheet.workings(THE_BOOKS), [holding.entries() for holding in holdings]
    money, balance = sheet.money_unit(), sheet.balance_unit("at the month's end")
    capex, prepayments, resale, borrowing, interest = (
        totals.categories.get(key, ZERO)
        for key in ("hardware", "prepayments", "resale", "financing", "interest")
    )
    leases = sheet.sum("Change in opex, from leases", money, (each.opex for each in entries))
    to_lenders = sheet.money(
        "Loans and leases, less borrowed",
        borrowing + interest - leases,
        "Repayments and interest, and the part of contracts' bills that the books take out of opex.",
    )
    opex = sheet.always(
        "Opex",
        money,
        totals.cash - capex - prepayments - resale - to_lenders,
        "Bills and running costs, less credits, in the month that they belong to. It is what hits "
        "EBITDA.",
    )
    lost_value = (*(h.depreciation for h in holdings), *(each.depreciation for each in entries))
    depreciation = sheet.sum("Depreciation, less resale", money, (*lost_value, resale))
    interest = sheet.sum(
        "Interest on loans and leases", money, (interest, *(each.interest for each in entries))
    )
    assets = sheet.sum("Hardware and right-of-use assets", balance, (e.assets for e in entries))
    prepaid = sheet.sum("Prepaid and not yet used", balance, (each.prepaid for each in entries))
    debt = sheet.sum("Loans and lease liabilities", balance, (each.debt for each in entries))

    uncharged = sheet.always(
        "Cash not charged to profit", money, totals.cash - opex - depreciation - interest
    )
    opening = sheet.always(
        "Opening net assets, as this month implies them",
        balance,
        assets + prepaid - debt - running_sum(uncharged),
        "Cash that is not charged to profit adds to net assets, so this is the same in every month.",
    )
    drift = opening - row_span(opening, 0, 0)
    apart = sheet.always("Distance from the first", balance, greatest(drift, -drift))
    imbalance = sheet.always("Most by which the books fail to balance", money, row_max(apart))
    return Books(opex, depreciation, interest, assets, prepaid, debt, to_lenders, leases, imbalance)
