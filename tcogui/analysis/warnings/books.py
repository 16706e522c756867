"""A winner that borrowing chose, and settings of the budget that name nothing."""

from collections.abc import Iterator

from tcogui.common.errors import Problem
from tcogui.formula import ZERO
from tcogui.model.budget import PLAN_ACCOUNTS, cost_without_borrowing
from tcogui.model.build import OptionLines
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.scenario.checks import Messages
from tcogui.scenario.keys import problem_at, suggestion


def books_warnings(results: Results) -> Iterator[Problem]:
    for key, message in (*_borrowing_decides(results), *_unknown_names(results)):
        yield problem_at(results.scenario, key, message)


def _borrowing_decides(results: Results) -> Messages:
    def in_cash(option: OptionLines) -> float:
        return results.number(cost_without_borrowing(option))

    def gain(option: OptionLines) -> float:
        return in_cash(option) - results.number(option.totals.present_cost)

    best, rival = results.recommended, min(results.ranked()[1:], key=in_cash, default=None)
    if best is None or rival is None or gain(best) - gain(rival) <= HALF_CENT:
        return
    gap, short = in_cash(best) - in_cash(rival), results.short_money
    if gap > HALF_CENT:
        otherwise = f"“{rival.name}” wins by {short(gap)}"
    elif gap >= -HALF_CENT and gain(best) > HALF_CENT:
        otherwise = f"“{rival.name}” costs the same"
    else:
        return
    if gain(best) > HALF_CENT:
        borrower, why = best, f"it gains {short(gain(best))} by borrowing below"
    else:
        borrower, why = rival, f"“{rival.name}” loses {short(-gain(rival))} by borrowing above"
    loans = (deal for deal in borrower.deals if deal.financing_gain is not ZERO)
    largest = max(loans, key=lambda deal: abs(results.number(deal.financing_gain)))
    yield (
        f"{largest.key}.financing.rate",
        f"“{best.name}” wins only because {why} your discount rate. With all hardware paid for in "
        f"cash, {otherwise}. Choose the hardware first, and then how to pay for it.",
    )


def _unknown_names(results: Results) -> Messages:
    budget = results.scenario.budget
    for field, noun, known in (
        ("accounts", "account", list(PLAN_ACCOUNTS)),
        ("ready_made", "ready-made what-if", _ready_made(results) if budget.ready_made else []),
    ):
        for name in (name for name in getattr(budget, field) if name not in known):
            advice = suggestion(name, known) or " Remove it."
            yield f"budget.{field}.{name}", f"There is no such {noun}, so it is left out.{advice}"


def _ready_made(results: Results) -> list[str]:
    # It brings in the optimiser, which opening a file does without.
    from tcogui.analysis.what_ifs.ready_made import ready_made

    return [each.id for each in ready_made(results)]
