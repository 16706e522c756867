"""An option's holdings, each of its own kind."""

from tcogui.model.holdings.contract import Commitment
from tcogui.model.holdings.holding import Holding
from tcogui.model.holdings.purchase import Hardware
from tcogui.model.shared import Shared
from tcogui.model.sheet import Inputs, Sheet


def holdings_of(shared: Shared, option: Inputs, sheet: Sheet) -> list[Holding]:
    """Those in place, and its own."""
    today = shared.inputs
    return [
        *(
            Commitment(shared, sheet, row, option.get(f"exits.{row.id}"))
            for row in today.rows("contracts")
        ),
        *(
            Commitment(shared, sheet, row, row.get("exit_month"))
            for row in option.rows("contracts")
        ),
        *(
            Hardware(shared, sheet, row, option.get(f"sell.{row.id}"))
            for row in today.rows("purchases")
        ),
        *(Hardware(shared, sheet, row, None) for row in option.rows("purchases")),
    ]
