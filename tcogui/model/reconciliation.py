"""Why an option's total cost is not its expense, over all months."""

from tcogui.formula import ZERO, Line, row_sum, sum_of
from tcogui.model.build import OptionLines
from tcogui.model.categories import CATEGORIES, NOT_CASH


def expense_to_total(option: OptionLines) -> list[Line]:
    """Amounts that, added to the expense, give the total cost."""
    totals = option.totals
    named = [
        (
            "Chips' book value above market value",
            sum_of(row_sum(holding.write_down) for holding in option.holdings),
            "Total cost takes owned chips at their market value at the horizon. The accounts "
            "still carry them at book value.",
        ),
        (
            "Later bills above their level share",
            sum_of(row_sum(holding.levelling) for holding in option.holdings),
            "Total cost spreads a contract's price steps evenly. The accounts take each bill as it comes.",
        ),
        *(
            (CATEGORIES[key].label, totals.category_totals.get(key, ZERO), CATEGORIES[key].meaning)
            for key in NOT_CASH
            if key != "residual"
        ),
    ]
    lines = [
        Line(label, totals.total.unit, amount, reason=reason, sheet=option.id)
        for label, amount, reason in named
        if amount is not ZERO
    ]
    sunk = Line(
        "Hardware and prepayments already paid for",
        totals.total.unit,
        totals.total - row_sum(totals.expense) - sum_of(lines),
        reason="What was paid before signing, less what is still borrowed for it, is sunk. It "
        "reaches the accounts, but not total cost.",
        sheet=option.id,
    )
    return [*lines, sunk]
