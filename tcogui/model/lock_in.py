"""What an option ties the company to, and how much of that goes unused."""

from dataclasses import dataclass

from tcogui.formula import Expr, Line, least, row_max, row_sum, sum_between, when
from tcogui.model.bills import Supply
from tcogui.model.holdings.holding import Holding
from tcogui.model.measures import first_month_when
from tcogui.model.shared import Market, Shared
from tcogui.model.sheet import DATE, HALF_CENT, Sheet
from tcogui.model.spend import Promise, promised_beyond


@dataclass(frozen=True)
class LockIn:
    # Of the option's own contracts and purchases.
    committed: Line
    committed_first: Line
    # By each row's key: whether it follows an earlier deal on its offer.
    comes_later: dict[str, Expr]
    first_payment: Line
    first_payment_month: Line
    largest_payment: Line
    largest_payment_month: Line
    owed_on_signed: Line
    # Of all contracts and owned chips, signed or new.
    unused: Line


def measure_lock_in(
    shared: Shared,
    sheet: Sheet,
    holdings: list[Holding],
    promises: list[Promise],
    supplies: list[Supply],
) -> LockIn:
    shown, sheet = sheet.outcome("Commitments"), sheet.workings("Commitments: workings")
    money = sheet.money_unit()
    new = [holding for holding in holdings if not holding.in_place]
    values = [holding.committed for holding in new]
    later = _later_deals(shared, sheet, new)
    firsts = [when(flag, 0, value) for flag, value in zip(later.values(), values, strict=True)]
    promised = promised_beyond(sheet, promises, new)
    payments = sheet.sum(
        "Paid under new contracts and purchases",
        money,
        (holding.paid for holding in new),
    )
    largest = shown.always(
        "Largest payment",
        money,
        row_max(payments),
        "The most that new contracts and purchases take in one month of the horizon.",
    )
    due = first_due = first = largest.formula
    if payments.monthly:
        due = first_month_when(shared, sheet, "the most is paid", payments >= largest - HALF_CENT)
        first_due = first_month_when(shared, sheet, "anything is paid", payments > HALF_CENT)
        first = sum_between(payments, shared.month, first_due, first_due)
    unused = sheet.sum(
        "Unused part of contracts and owned chips",
        money,
        (part for s in supplies for part in (s.unused_signed, s.unused_new, s.idle_owned_cost)),
    )
    owed = (holding.still_to_pay for holding in holdings if holding.in_place)
    return LockIn(
        committed=shown.always(
            "Total committed",
            money,
            sheet.sum("Value of new contracts and purchases", money, values + promised),
            "The whole value of each new contract and purchase that starts within the horizon, "
            "with what a new spend commitment promises beyond them.",
        ),
        committed_first=shown.always(
            "Committed at first signing",
            money,
            sheet.sum("Value of the first new deal on each offer", money, firsts + promised),
            "The whole value of the earliest new contracts and purchases on each offer. Later ones "
            "can still be resized or dropped.",
        ),
        comes_later=later,
        first_payment=shown.always(
            "First payment",
            money,
            first,
            "What new contracts and purchases take in the first month in which they take anything.",
        ),
        first_payment_month=shown.always("Month of the first payment", DATE, first_due),
        largest_payment=largest,
        largest_payment_month=shown.always("Month of the largest payment", DATE, due),
        owed_on_signed=shown.always(
            "Owed on signed contracts",
            money,
            sheet.sum("Still to pay on signed contracts", money, owed),
            "To the end of their terms or, where this option ends one early, to its exit.",
        ),
        unused=shown.always(
            "Committed and unused",
            money,
            row_sum(unused),
            "The idle share of contracts' bills and of the cost of owned chips, within the "
            "horizon and before any recovery.",
        ),
    )


def _later_deals(shared: Shared, sheet: Sheet, new: list[Holding]) -> dict[str, Expr]:
    starts: dict[Market, list[Expr]] = {}
    for deal in new:
        starts.setdefault(deal.market, []).append(when(deal.size > 0, deal.first, shared.horizon))
    first = {
        market: sheet.line(f"{market.name}: first new deal starts", DATE, least(*months))
        for market, months in starts.items()
    }
    return {deal.key: deal.first > first[deal.market] for deal in new}
