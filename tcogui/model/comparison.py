"""An option against the baseline, and the choice among all of them."""

from dataclasses import dataclass

from tcogui.formula import (
    MONTH,
    ZERO,
    Expr,
    Line,
    Style,
    Unit,
    both,
    either,
    equal,
    greatest,
    internal_rate,
    least,
    only_if,
    ratio,
    row_max,
    running_sum,
    when,
)
from tcogui.model.measures import first_month_when
from tcogui.model.shared import Shared
from tcogui.model.sheet import DATE, FLAG, HALF_CENT, SHARE, Sheet
from tcogui.model.totals import BY_MONTH, HEADLINES, Totals

_OUT_OF_THE_RUNNING = 1e300


@dataclass(frozen=True)
class BridgeStep:
    label: str
    one_time: bool
    change: Line  # in present cost; positive if the option costs more


@dataclass(frozen=True)
class Saving:
    """Against the baseline. Positive is a saving."""

    present: Line
    share: Line
    recurring: Line
    extra_one_time: Line
    cumulative: Line
    # By the cumulative saving alone, as programs are promised it. People are shown `payback`.
    payback_month: Line
    payback: Line
    irr: Line
    bridge: list[BridgeStep]


def compare(shared: Shared, sheet: Sheet, own: Totals, baseline: Totals) -> Saving:
    top, by_month = sheet.outcome(HEADLINES), sheet.outcome(BY_MONTH)
    money, workings = sheet.money_unit(), sheet.workings("Payback and IRR")
    present = top.always("NPV of the saving", money, baseline.present_cost - own.present_cost)
    monthly = by_month.always("Saving against the baseline", money, baseline.monthly - own.monthly)
    cumulative = by_month.always(
        "Cumulative saving",
        sheet.balance_unit(),
        baseline.cumulative - own.cumulative,
        "Undiscounted, and without residual value, excess commitments and what is borrowed or repaid.",
    )
    ahead_from = _month_after_last(workings, "the cumulative saving", cumulative)
    in_time = ahead_from <= shared.horizon
    payback_month = workings.always(
        "That month, if it is within the horizon", DATE, only_if(in_time, ahead_from)
    )
    return Saving(
        present=present,
        share=top.always(
            "Saving as a share of the baseline",
            SHARE,
            ratio(present, greatest(baseline.present_cost, -baseline.present_cost)),
        ),
        recurring=top.always("Recurring saving", money, baseline.recurring - own.recurring),
        extra_one_time=top.always("Extra one-time cost", money, own.one_time - baseline.one_time),
        cumulative=cumulative,
        payback_month=payback_month,
        payback=top.always(
            "Payback",
            DATE,
            only_if(both(in_time, present >= -HALF_CENT), payback_month),
            "The first month from which the cumulative saving never again falls below zero. "
            "An option that loses money against the baseline has none.",
        ),
        irr=top.always(
            "IRR of the saving",
            Unit(Style.PERCENT, "a year"),
            _yearly_irr(shared, workings, monthly),
            "Given only when the saving, or its running total, turns from negative to positive "
            "exactly once. Otherwise there may be no such rate, or several.",
        ),
        bridge=_bridge(sheet.outcome("Bridge from the baseline"), own, baseline),
    )


def _month_after_last(sheet: Sheet, label: str, amount: Expr) -> Expr:
    """The month after the last in which an amount is negative; 0 if it never is."""
    behind = when(amount < -HALF_CENT, MONTH + 1)
    marks = sheet.line(f"Next month, where {label} is negative", Unit(Style.WHOLE), behind)
    return sheet.line(f"Month from which {label} is never negative", DATE, row_max(marks))


def _yearly_irr(shared: Shared, sheet: Sheet, saving: Line) -> Expr:
    def turns_once(label: str, amount: Expr) -> Expr:
        losses_end = _month_after_last(sheet, label, amount)
        gains_begin = first_month_when(shared, sheet, f"{label} is positive", amount > HALF_CENT)
        once = both(losses_end > 0, losses_end <= gains_begin, gains_begin <= shared.horizon)
        return sheet.line(f"Whether {label} turns positive just once", FLAG, when(once, 1))

    so_far = sheet.line(
        "Saving so far, with residual value and excess commitments",
        sheet.balance_unit(),
        running_sum(saving),
    )
    unique = either(
        equal(turns_once("the monthly saving", saving), 1),
        equal(turns_once("the saving so far", so_far), 1),
    )
    flows = sheet.money(
        "Saving, without amounts under half a cent",
        when(either(saving > HALF_CENT, saving < -HALF_CENT), saving),
        "At a rate far below zero, a rounding error in a late month would outweigh all the rest.",
    )
    return only_if(unique, (1 + internal_rate(flows)) ** 12 - 1)


def _bridge(sheet: Sheet, own: Totals, baseline: Totals) -> list[BridgeStep]:
    steps = []
    for one_time, after, before in (
        (True, own.present_one_time, baseline.present_one_time),
        (False, own.present_recurring, baseline.present_recurring),
    ):
        for label in after:
            change = after[label] - before[label]
            if change is not ZERO:
                line = sheet.always(f"{label}: change in NPV", sheet.money_unit(), change)
                steps.append(BridgeStep(label, one_time, line))
    return steps


def recommend(sheet: Sheet, contenders: list[tuple[Expr, Expr]], baseline: int) -> Line:
    """The place, from 1, of the best of the (present cost, eligible) pairs; 0 if none is eligible."""
    sheet = sheet.outcome("Recommendation")
    lowest = sheet.always(
        "Lowest NPV of cost among eligible options",
        sheet.money_unit(),
        least(
            *(when(equal(eligible, 1), cost, _OUT_OF_THE_RUNNING) for cost, eligible in contenders)
        ),
    )
    choice: Expr = ZERO
    others = [place for place in range(len(contenders)) if place != baseline]
    for place in reversed([baseline, *others]):
        cost, eligible = contenders[place]
        choice = when(both(equal(eligible, 1), cost <= lowest + HALF_CENT), place + 1, choice)
    return sheet.always(
        "Recommended option, by its place in the list",
        Unit(Style.WHOLE),
        choice,
        "The eligible option with the lowest NPV of cost. A tie goes to the baseline, else to "
        "the first.",
    )
