"""The Qt model of the catalog browser."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from tcogui.catalog.accelerators import Accelerator, accelerators
from tcogui.catalog.age import date_text, is_old
from tcogui.catalog.books import Entry, PriceBook, prices_of
from tcogui.catalog.spellings import catalog_id
from tcogui.gui.prices.columns import in_order
from tcogui.gui.prices.grid import COLUMNS
from tcogui.gui.prices.rates import rate_field
from tcogui.gui.tables.model import ItemIndex, ItemRole, alignment
from tcogui.gui.theme import icon, theme
from tcogui.text import display

SPECIFICATIONS = {
    "bf16_dense_tflops": ("BF16 peak", "TFLOPS"),
    "fp8_dense_tflops": ("FP8 peak", "TFLOPS"),
    "fp4_dense_tflops": ("FP4 peak", "TFLOPS"),
    "hbm_gb": ("Memory", "GB"),
    "hbm_gb_per_s": ("Bandwidth", "GB/s"),
    "tdp_watts": ("Power", "watts"),
    "largest_domain_chips": ("Largest pod", "chips"),
}
UNKNOWN = "unknown"
_TOKEN_HEADINGS = {
    "token_price": "Output tokens",
    "input_token_price": "Input tokens",
    "cached_token_price": "Cached input",
}
_UNITS = {"purchase": "a chip", **dict.fromkeys(_TOKEN_HEADINGS, "a million")}


@dataclass(frozen=True)
class BookColumn:
    heading: str
    # What it sorts by, which is None if unknown, and what it shows.
    cell: Callable[[Entry], tuple[Any, str]]
    numeric: bool = False
    plan: str = ""


def plans_of(book: PriceBook) -> dict[str, str]:
    """The headings of the prices that a book has, by their keys within an offer."""
    priced = {key for entry in book.entries for key in prices_of(entry.offer)}
    rates = {
        rate_field(rate_id): rate.name or rate_id
        for entry in book.entries
        for rate_id, rate in entry.offer.rates.items()
    }
    headings = COLUMNS | _TOKEN_HEADINGS | rates
    return {key: heading for key, heading in headings.items() if key in priced}


def chip_of(entry: Entry) -> Accelerator | None:
    return accelerators().get(catalog_id(entry.offer.accelerator or "") or "")


class BookModel(QAbstractTableModel):
    def __init__(self, today: date) -> None:
        super().__init__()
        self.today = today
        self.entries: list[Entry] = []
        self.columns: list[BookColumn] = []
        self._plan = ""

    def present(
        self, entries: list[Entry], plans: dict[str, str], plan: str, *, specifications: bool
    ) -> None:
        """With a plan chosen, the date and the confidence are that price's."""
        self.beginResetModel()
        self.entries, self._plan = entries, plan
        own = any(entry.listing is None and entry.sources for entry in entries)
        self.columns = [
            *([BookColumn("Name", lambda entry: _words(entry.offer.name))] if own else []),
            BookColumn("Chip", lambda entry: _words(entry.chip)),
            BookColumn("Supplier", lambda entry: _words(entry.offer.provider)),
            BookColumn("Region", lambda entry: _words(entry.offer.region, UNKNOWN)),
        ]
        if entries and not any(e.offer.accelerator or e.offer.region for e in entries):
            self.columns = [c for c in self.columns if c.heading not in ("Chip", "Region")]
        for key in [plan] if plan else list(plans)[: 1 if specifications else None]:
            heading = f"{plans[key]}\n{_UNITS.get(key, 'a chip-hour')}"
            self.columns.append(BookColumn(heading, partial(_price, key), True, key))
        if specifications:
            self.columns += [
                BookColumn("\n".join(words), partial(_specification, name), True)
                for name, words in SPECIFICATIONS.items()
            ]
        else:
            self.columns += [
                BookColumn("Date", self._date),
                BookColumn("Confidence", self._confidence),
            ]
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self.columns):
            return
        cell = self.columns[column].cell
        self.beginResetModel()
        self.entries = in_order(self.entries, lambda entry: cell(entry)[0], order)
        self.endResetModel()

    def rowCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.entries)

    def columnCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == ItemRole.TextAlignmentRole:
            return alignment(self.columns[section].numeric)
        return self.columns[section].heading if role == ItemRole.DisplayRole else None

    def data(self, index: ItemIndex, role: int = ItemRole.DisplayRole) -> Any:
        entry, column = self.entries[index.row()], self.columns[index.column()]
        if role == ItemRole.DisplayRole:
            return column.cell(entry)[1]
        if role == ItemRole.TextAlignmentRole:
            return alignment(column.numeric)
        if role in (ItemRole.ForegroundRole, ItemRole.DecorationRole):
            value, source = column.cell(entry)[0], entry.sources.get(column.plan)
            as_of = value if column.heading == "Date" else source.date if source else None
            if value is None:
                return QColor(theme().muted) if role == ItemRole.ForegroundRole else None
            if is_old(as_of, self.today):
                amber = theme().warning
                return QColor(amber) if role == ItemRole.ForegroundRole else icon("clock", amber)
        return None

    def _keys(self, entry: Entry) -> list[str]:
        return [self._plan] if self._plan else list(prices_of(entry.offer))

    def _date(self, entry: Entry) -> tuple[Any, str]:
        dates = [entry.sources[key].date or "" for key in self._keys(entry)]
        if not dates:
            return None, "ask for a quote"
        oldest = min(filter(None, dates), default=None)
        return oldest, date_text(oldest) + (" (old)" if is_old(oldest, self.today) else "")

    def _confidence(self, entry: Entry) -> tuple[Any, str]:
        return _words(", ".join(dict.fromkeys(map(entry.confidence, self._keys(entry)))))


def _words(text: str, absent: str = "") -> tuple[Any, str]:
    return text.casefold() or None, text or absent


def _price(key: str, entry: Entry) -> tuple[Any, str]:
    price, currency = prices_of(entry.offer).get(key), entry.offer.currency or ""
    # Prices in different currencies are not ranked against each other.
    return (None, UNKNOWN) if price is None else ((currency, price), display.price(price, currency))


def _specification(name: str, entry: Entry) -> tuple[Any, str]:
    value = getattr(chip_of(entry), name, None)
    return value, UNKNOWN if value is None else display.number(value)
