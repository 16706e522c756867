"""The cells of one row of a quote, by what their columns hold."""

import re
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from tcogui.catalog.instances import chips_named, machine_of
from tcogui.catalog.spellings import catalog_id
from tcogui.importers.findings import Doubt
from tcogui.importers.prices import cells
from tcogui.importers.prices.columns import QuoteColumn
from tcogui.importers.prices.currencies import SCALES, currency_in, scale_in
from tcogui.importers.prices.findings import PriceFile, PriceRow
from tcogui.importers.prices.quotes.lengths import TermSaid
from tcogui.importers.prices.wording import PricePeriod, unit_in
from tcogui.importers.tables.numbers import Mark, is_missing, split_number
from tcogui.importers.tables.reader import TableRow
from tcogui.importers.tables.sheets import UnsavedFormula
from tcogui.text.dates import month_in

MONEY_ROLES = ("price", "list", "input", "fee", "upfront")
# After a number, what makes it a multiple of itself.
_MULTIPLE = re.compile(
    r"(?i)(k|m|p(?!\.)|b|t|mio|mn|bn|tsd|ct|cr|[kmt](eur|usd|gbp|chf)|cents?|centimes|pence|tausend|lakhs?"
    r"|lacs?|crores?|thousands?|[mb]illi\w+|mille)\b|[¢\d.,]"
)
# A second number, unlike the digits of "H100" and "80 GB".
_ANOTHER_NUMBER = re.compile(r"(?i)(?<![a-wyz\d])\d+(?!\d| ?gb)")


@dataclass
class Setting:
    """A table's columns, and what the text around it says of all its rows."""

    columns: list[QuoteColumn]
    sheet: str
    mark: Mark | None
    pers: set[str]
    periods: set[PricePeriod]
    currencies: set[str]
    scale: str | None
    includes_tax: bool
    provider: str = ""
    expires: str | None = None
    # What the lines around the table say of the term, each with its footnote's mark.
    terms: list[tuple[str, TermSaid]] = field(default_factory=list)
    # The columns of totals, which the prices are checked against.
    totals: list[QuoteColumn] = field(default_factory=list)
    names_chips: bool = False
    # The titles and notes that say what the prices are for.
    units: list[str] = field(default_factory=list)
    section: str = ""
    last_name: str = ""


class RowCells:
    def __init__(self, found: PriceFile, setting: Setting, line: TableRow, entry: PriceRow) -> None:
        self.found, self.setting, self.line, self.entry = found, setting, line, entry
        self._filled = [c for c in setting.columns if not is_missing(line.cell(c.index))]
        self._by_roles: dict[tuple[str, ...], list[QuoteColumn]] = {}
        # The chips in a node, as its price and the price of one chip show them.
        self.implied_size: float | None = None
        self.names = names = [line.cell(column.index) for column in self.filled("chip")]
        self.machine = next(filter(None, map(machine_of, names)), None)
        self.described = " ".join(names)
        self.name = next((n for n in names if catalog_id(n) or chips_named(n)), self.described)
        self.month = found.hours_a_month

    def filled(self, *roles: str) -> list[QuoteColumn]:
        if roles not in self._by_roles:
            self._by_roles[roles] = [column for column in self._filled if column.role in roles]
        return self._by_roles[roles]

    def text(self, role: str) -> str:
        columns = self.filled(role)
        return " ".join([self.line.cell(c.index) for c in columns])[:200] if columns else ""

    def number(self, column: QuoteColumn) -> float:
        cell = self.line.cell(column.index)
        if isinstance(cell, UnsavedFormula):
            raise Doubt(
                f"{get_column_letter(column.index + 1)}{self.line.number} holds a formula with no "
                "saved value. Open the file in a spreadsheet program, save it, and import it again."
            )
        digits, rest = split_number(cell)
        if digits and (_MULTIPLE.match(rest) or self._has_another_number(rest)):
            raise Doubt(f"“{cell[:40]}” is not one plain number. Write it out in full.")
        if digits and len(rest.split()) == 1 and month_in(rest):
            raise Doubt(f"A spreadsheet turned “{cell[:40]}” into a date. Type the number again.")
        if rest.startswith("%") and column.role not in ("discount", "upfront"):
            raise Doubt(f"“{column.heading}” holds a percentage. Write it as an amount.")
        digits = cell if not rest or not digits else digits
        value = cells.number(self.found, digits, column.heading, column.mark, self.setting.mark)
        return (
            value * self._scale(column)
            if column.role in MONEY_ROLES and "%" not in column.heading + cell
            else value
        )

    def _has_another_number(self, rest: str) -> bool:
        """Apart from a unit's own, as in "per 100 hours"."""
        unit = unit_in(rest)
        is_unit = re.match(r"(?i)/|(per|pro|je|par|pour)\b", rest) and (unit.pers or unit.periods)
        return not is_unit and bool(_ANOTHER_NUMBER.search(rest))

    def _scale(self, column: QuoteColumn) -> float:
        """For money in cents, thousands or millions."""
        key, usual = column.key, scale_in(column.heading)
        beside = [] if column.role == "fee" else [self.text("unit"), self.text("currency")]
        if usual is None and (usual := next(filter(None, map(scale_in, beside)), None)):
            key = f"{key}.{SCALES[usual].lower()}"
        if (usual := usual or self.setting.scale) is None:
            return 1
        answer = self.found.require(
            f"scale.{key}",
            f"What are the amounts in “{column.heading}” in?",
            SCALES,
            usual,
            warning=f"“{column.heading}” is read as in {SCALES[usual].lower()}.",
            remembered=True,
        )
        return float(answer)

    def share(self, column: QuoteColumn) -> float:
        value, cell = self.number(column), self.line.cell(column.index)
        shown = f"{column.heading} {cell} {getattr(cell, 'number_format', '')}"
        if value and "%" not in shown and currency_in(shown):
            raise Doubt(f"“{column.heading}” holds an amount. Write it as a percentage, like 15%.")
        if "%" not in cell and 0 < value <= 1:
            answer = self.found.require(
                f"share.{column.key}",
                f"Is {value:g} in “{column.heading}” a percentage or a fraction?",
                {"percent": f"{value:g}%", "fraction": f"{value * 100:g}%"},
                remembered=True,
            )
            value *= 100 if answer == "fraction" else 1
        if not 0 <= value <= 100:
            raise Doubt(f"“{column.heading}” must be from 0 to 100%. Correct it.")
        return value / 100
