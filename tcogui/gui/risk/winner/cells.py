"""The cells that say who wins and by how much."""

from tcogui.gui.charts.marks import place_of_option
from tcogui.gui.tables.grid import Cell, Heading, plain_number
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.text import display

LEAD = Heading("Lead", "How much more the next eligible option costs, in present cost.")


def winner_cell(results: Results, winner: str | None, *, bold: bool = False) -> Cell:
    if winner is None:
        return Cell("None eligible", tone="muted", words=True, bold=bold)
    name, place = results.model.options[winner].name, place_of_option(results, winner)
    return Cell(name, words=True, help=name, place=place, bold=bold)


def lead_cell(results: Results, lead: float | None, *, bold: bool = False) -> Cell:
    if lead is None:
        return Cell(tone="muted")
    if lead <= HALF_CENT:
        return Cell("Tie", help="A tie goes to the baseline, else to the first option.", bold=bold)
    return amount_cell(results, lead, bold=bold)


def amount_cell(results: Results, amount: float, *, bold: bool = False) -> Cell:
    currency = results.model.currency
    text, exact = display.short_money(amount, currency), display.money(amount, currency)
    return Cell(text, plain=plain_number(amount, 2), help=exact, bold=bold)
