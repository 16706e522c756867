"""The cells that say who wins and by how much."""

from tcogui.gui.results.grid import Cell, plain_number
from tcogui.gui.results.marks import shortened
from tcogui.model.results import Results
from tcogui.scenario import display


def winner_cell(results: Results, winner: str | None, longest: int, *, bold: bool = False) -> Cell:
    if winner is None:
        return Cell("None eligible", tone="muted", words=True, bold=bold)
    name, place = results.model.options[winner].name, list(results.model.options).index(winner)
    return Cell(shortened(name, longest), words=True, help=name, place=place, bold=bold)


def amount_cell(results: Results, amount: float | None, *, bold: bool = False) -> Cell:
    if amount is None:
        return Cell(tone="muted")
    currency = results.model.currency
    text, exact = display.short_money(amount, currency), display.money(amount, currency)
    return Cell(text, plain=plain_number(amount, 2), help=exact, bold=bold)
