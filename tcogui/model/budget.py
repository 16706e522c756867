"""What an option does to the company's accounts, and the way from that to its NPV."""

from dataclasses import dataclass
from enum import StrEnum

from tcogui.formula import ZERO, Expr, row_span, row_sum
from tcogui.model.books import BALANCES
from tcogui.model.build import Model, OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH, NOT_OPEX


class Statement(StrEnum):
    PROFIT = "Profit and loss"
    CASH = "Cash flow"
    BALANCE = "Balance sheet"


@dataclass(frozen=True)
class PlanAccount:
    label: str
    statement: Statement


# The profit and loss accounts add up to the cost before tax, and those of the cash flow to cash.
PLAN_ACCOUNTS = {
    **{
        key: PlanAccount(category.label, Statement.PROFIT)
        for key, category in CATEGORIES.items()
        if key not in (*NOT_CASH, *NOT_OPEX)
    },
    "leases": PlanAccount("Lease accounting", Statement.PROFIT),
    "depreciation": PlanAccount("Depreciation, less resale", Statement.PROFIT),
    "interest": PlanAccount("Interest", Statement.PROFIT),
    "opex": PlanAccount("Opex", Statement.CASH),
    "capex": PlanAccount("Capex", Statement.CASH),
    "prepayments": PlanAccount("Prepaid, less used", Statement.CASH),
    "resale": PlanAccount("Resale", Statement.CASH),
    "lenders": PlanAccount("Loans and leases", Statement.CASH),
    "assets": PlanAccount("Closing assets", Statement.BALANCE),
    "prepaid": PlanAccount("Closing prepayments", Statement.BALANCE),
    "debt": PlanAccount("Closing debt", Statement.BALANCE),
}


def monthly_rows(model: Model, option: OptionLines) -> dict[str, Expr]:
    """Each plan account, and cash. Costs are positive, and what the option cannot have is ZERO."""
    books, categories = model.books[option.id], option.totals.categories
    return {
        **{key: categories.get(key, ZERO) for key in PLAN_ACCOUNTS},
        **{key: getattr(books, key) for key in ("opex", "depreciation", "interest", *BALANCES)},
        "leases": books.opex_from_leases,
        "capex": categories.get("hardware", ZERO),
        "lenders": books.to_lenders,
        "cash": option.totals.cash,
    }


def amount_in(rows: dict[str, Expr], key: str, first: int, last: int) -> Expr:
    """A flow over these columns, or a balance at their end."""
    return row_span(rows[key], last if key in BALANCES else first, last)


def effect_in(rows: dict[str, Expr], key: str, first: int, last: int) -> Expr:
    """With the signs of the company's own statements, in which a cost lowers profit and cash."""
    if key == "ebit":
        return -amount_in(rows, "opex", first, last) - amount_in(rows, "depreciation", first, last)
    amount = amount_in(rows, key, first, last)
    return amount if key in BALANCES else -amount


def cash_to_npv(option: OptionLines) -> dict[str, Expr]:
    """Over all months, with those signs. The last is the sum of the others."""
    totals = option.totals
    return {
        "cash": -row_sum(totals.cash),
        **{key: -totals.category_totals.get(key, ZERO) for key in NOT_CASH},
        "discounting": totals.total - totals.present_cost,
        "npv": -totals.present_cost,
    }


def cost_without_borrowing(option: OptionLines) -> Expr:
    """Its present cost if its own hardware were paid for in cash."""
    gain = ZERO if option.financing_gain is None else option.financing_gain
    return option.totals.present_cost + gain
