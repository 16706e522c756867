"""A live starting guess for a spreadsheet's IRR function.

From a guess that has gone stale, IRR fails, or finds a rate other than the engine's. These rows
halve the engine's own interval until IRR has only the last digits left to find.
"""

import math

from tcogui.export.workbook import styles
from tcogui.export.workbook.book import FIRST_MONTH_COLUMN, VALUE_COLUMN, SheetWriter
from tcogui.export.workbook.live import Live
from tcogui.formula import Apply, Line
from tcogui.formula.nodes import named_parts
from tcogui.formula.operations import INTERNAL_RATE, LOG_RATE_ABOVE, LOG_RATE_BELOW
from tcogui.model.sheet import HALF_CENT

SECTION = "Starting guess for the IRR"
_HALVINGS = 16
ROWS = _HALVINGS + 2
_REASON = "log(1 + the monthly rate). It rises while the saving still has a present value."


def rate_in(line: Line) -> Apply | None:
    """The part of a line's formula that is an IRR, if any is."""
    readers = (reader for _, reader in named_parts(line.formula) if reader is not None)
    return next((reader for reader in readers if reader.operation is INTERNAL_RATE), None)


def with_live_guess(page: SheetWriter, first_row: int, rate: Apply, cell: Live) -> Live:
    """Write the search, and start the cell's IRR from it in place of the printed guess."""
    printed = page.live(rate).formula
    guess = _write_search(page, first_row, rate)
    searched = f"{printed.rpartition(',')[0]},EXP({guess.formula})-1)"
    return Live(cell.formula.replace(printed, searched), cell.value)


def _write_search(page: SheetWriter, first_row: int, rate: Apply) -> Live:
    book, flows = page.book, rate.operands[0]
    assert isinstance(flows, Line)
    amounts, cells = book.results.series(flows).tolist(), page.row(flows)
    months = page.row(book.model.shared.month)

    def write(row: int, label: str, cell: Live) -> Live:
        page.write(first_row + row, 0, label, styles.INDENTED)
        return page.write(first_row + row, VALUE_COLUMN, cell, {"num_format": "0.0000"})

    # A total of 0 is a little above or below it, by the order in which it is added up.
    far_end = LOG_RATE_ABOVE if sum(amounts) > HALF_CENT else LOG_RATE_BELOW
    side = Live(f"IF(SUM({cells})>{HALF_CENT},{LOG_RATE_ABOVE},{LOG_RATE_BELOW})", far_end)
    end = write(0, "Searched between 0 and", side)
    guess = write(1, "First guess", Live(f"{end.formula}/2", far_end / 2))
    page.write(first_row + 1, FIRST_MONTH_COLUMN, _REASON, styles.NOTE)
    for halving in range(2, ROWS):
        worth = sum(amount * math.exp(-guess.value * at) for at, amount in enumerate(amounts))
        direction = f"IF(SUMPRODUCT({cells}*EXP(-{guess.formula}*{months}))>0,1,-1)"
        closer = Live(
            f"{guess.formula}+{direction}*ABS({end.formula})/2^{halving}",
            guess.value + (1 if worth > 0 else -1) * abs(far_end) / 2**halving,
        )
        guess = write(halving, f"Guess {halving}", closer)
    return guess
