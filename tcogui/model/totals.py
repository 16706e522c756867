"""From an option's ledger to its categories, cash, expense, tax and totals."""

from dataclasses import dataclass

from tcogui.formula import (
    MONTH,
    ZERO,
    Expr,
    Line,
    least,
    row_span,
    row_sum,
    running_sum,
    sum_of,
    sum_product,
)
from tcogui.model.categories import (
    CATEGORIES,
    GROUP_OF,
    NOT_CASH,
    NOT_EXPENSE,
    NOT_PAYBACK,
    ONE_OFFS,
    ONE_TIME,
    OTHER_COSTS,
    RECURRING_GROUPS,
)
from tcogui.model.holdings.holding import Holding
from tcogui.model.shared import Shared
from tcogui.model.sheet import Ledger, Sheet
from tcogui.scenario.timeline import Calendar, Period

HEADLINES, BY_CATEGORY, BY_MONTH = "Results", "Cost by category", "Totals by month"


@dataclass(frozen=True)
class FiscalYear:
    period: Period
    cash: Line
    expense: Line


@dataclass(frozen=True)
class Totals:
    # Monthly lines, and their sums. A category that the option cannot have is left out.
    categories: dict[str, Line]
    category_totals: dict[str, Line]
    monthly: Line
    # The running total that payback is read from: without residual value, overhang and borrowing.
    cumulative: Line
    cash: Line
    expense: Line
    total: Line
    present_cost: Line
    one_time: Line
    recurring: Line
    cash_at_signing: Line
    fiscal_years: list[FiscalYear]
    # Present cost in parts that add up to it, by label.
    present_one_time: dict[str, Expr]
    present_recurring: dict[str, Expr]

    def present(self, category: str) -> Expr:
        """Of a category that is a recurring group by itself."""
        return self.present_recurring[GROUP_OF[category]]


def add_up(
    shared: Shared, sheet: Sheet, ledger: Ledger, holdings: list[Holding], once: Expr
) -> Totals:
    money = sheet.money_unit()
    rows, by_month = sheet.outcome(BY_CATEGORY), sheet.outcome(BY_MONTH)
    lines = {
        key: rows.sum(category.label, money, ledger.get(key, []), category.meaning)
        for key, category in CATEGORIES.items()
    }

    def all_but(*left_out: str) -> Expr:
        return sum_of(line for key, line in lines.items() if key not in left_out)

    books = sheet.workings("Depreciation")
    depreciation = books.sum("Fall in book value", money, (h.depreciation for h in holdings))
    write_down = books.sum("Book value above market value", money, (h.write_down for h in holdings))
    levelling = books.sum(
        "Later bills above their level share", money, (h.levelling for h in holdings)
    )
    sooner = books.sum("Deducted sooner, for tax", money, (h.deducted_sooner for h in holdings))
    paid = all_but(*NOT_CASH)
    # An option with no costs at all still needs a row of months.
    cash = by_month.always(
        "Cash", money, paid if paid.monthly else least(0, MONTH), "What is paid, before tax."
    )
    expense = by_month.always(
        "Expense",
        money,
        cash - sum_of(lines[key] for key in NOT_EXPENSE) + depreciation,
        "What reaches the profit and loss account: depreciation in place of purchases, and bills "
        "in place of prepayments.",
    )
    deducted = expense + lines["overhang"] + write_down + levelling + sooner
    lines["tax"] = rows.money(
        CATEGORIES["tax"].label,
        -(shared.finance["tax_rate"] * deducted),
        CATEGORIES["tax"].meaning,
    )
    monthly = by_month.always(
        "Total cost", money, all_but(), "A cost is positive, a receipt negative."
    )
    borrows = lines["financing"] is not ZERO
    running = by_month.always(
        "Cost without residual value and excess commitments" + ", or borrowing" * borrows,
        money,
        monthly - sum_of(lines[key] for key in NOT_PAYBACK),
    )
    cumulative = by_month.always("Cumulative cost", sheet.balance_unit(), running_sum(running))

    sums = sheet.outcome("Category totals")
    categories = {key: line for key, line in lines.items() if isinstance(line, Line)}
    totals = {
        key: sums.always(f"{line.label}, all months", money, row_sum(line), line.reason)
        for key, line in categories.items()
    }
    top = sheet.outcome(HEADLINES)
    present_cost = top.always(
        "NPV of cost",
        money,
        sum_product(monthly, shared.discount),
        "Each month's cost, discounted to the day of signing. Options are ranked by it.",
    )
    total = top.always("Total cost, all months", money, row_sum(monthly))
    one_time = top.always(
        "One-time cost", money, sum_of(totals.get(key, ZERO) for key in ONE_TIME) + row_sum(once)
    )
    years = sheet.outcome("Fiscal years")
    present_one_time, present_recurring = _present_parts(shared, sheet, lines, once)
    return Totals(
        categories=categories,
        category_totals=totals,
        monthly=monthly,
        cumulative=cumulative,
        cash=cash,
        expense=expense,
        total=total,
        present_cost=present_cost,
        one_time=one_time,
        recurring=top.always(
            "Recurring cost",
            money,
            total - one_time,
            "All that is not one-time. It includes hardware, less its resale and residual value.",
        ),
        cash_at_signing=top.always(
            "Cash at signing",
            money,
            row_span(cash, 0, 0),
            "What is paid before the first month. An advance payment on a later deal falls in the "
            "month before that deal starts, and is not in this.",
        ),
        fiscal_years=[
            FiscalYear(
                year,
                years.always(f"Cash, {year}", money, row_span(cash, year.first, year.last)),
                years.always(f"Expense, {year}", money, row_span(expense, year.first, year.last)),
            )
            for year in Calendar.of(shared.scenario.finance).fiscal_periods()
        ],
        present_one_time=present_one_time,
        present_recurring=present_recurring,
    )


def _present_parts(
    shared: Shared, sheet: Sheet, lines: dict[str, Expr], once: Expr
) -> tuple[dict[str, Expr], dict[str, Expr]]:
    sheet = sheet.workings("NPV of cost in parts")

    def present(label: str, rows: list[Expr], less: Expr = ZERO) -> Expr:
        discounted = sum_of(sum_product(row, shared.discount) for row in rows)
        return sheet.money(f"{label}: NPV of cost", discounted - less)

    one_time = {
        CATEGORIES[key].label: present(CATEGORIES[key].label, [lines[key]]) for key in ONE_TIME
    }
    one_offs = one_time[ONE_OFFS] = present("Other one-time amounts", [once])
    recurring = {
        label: present(
            label, [lines[key] for key in keys], one_offs if keys == OTHER_COSTS else ZERO
        )
        for label, keys in RECURRING_GROUPS.items()
    }
    return one_time, recurring
