"""The Qt model of the pricing table, with its sorting and filtering."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from tcogui.catalog.age import age_warning
from tcogui.catalog.books import prices_of
from tcogui.common.errors import InputError
from tcogui.gui.dialogs import in_words
from tcogui.gui.document import Document
from tcogui.gui.forms.form import input_key
from tcogui.gui.prices.columns import in_order
from tcogui.gui.prices.grid import PriceGrid, declaration_of
from tcogui.gui.tables.model import ItemIndex, ItemRole, alignment
from tcogui.gui.theme import icon, theme
from tcogui.gui.unentered import Typed
from tcogui.gui.widgets import tooltip
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario
from tcogui.scenario.twin_quotes import following
from tcogui.text.knowledge import known_about

_UNUSED_ROLES = frozenset({ItemRole.FontRole, ItemRole.CheckStateRole, ItemRole.SizeHintRole})


class PriceModel(QAbstractTableModel):
    refused = Signal(str)
    columns_changed = Signal()
    _refusal = ""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.grid = PriceGrid(document.scenario)
        self.rows: list[str] = []
        self._all: list[str] = []
        self._words: list[str] = []
        self._problems: dict[str, str] = {}
        self._prompt_prices = False

    def refresh(self) -> None:
        """Edited rows keep their place, as in Excel, and new ones come last."""
        offers = self.document.scenario.offers
        drawn = _drawn_from(self.grid.scenario), self._problems
        grid = replace(
            self.grid, scenario=self.document.scenario, prompt_prices=self._prompt_prices
        )
        if grid.columns == self.grid.columns:
            self.grid = grid
        else:
            self.beginResetModel()
            self.grid, self.rows = grid, [offer for offer in self.rows if offer in offers]
            self.endResetModel()
            self.columns_changed.emit()
        self._problems = {input_key(p.key): p.message for p in self.document.problems}
        listed = set(self._all)
        if listed == offers.keys():
            if drawn != (_drawn_from(grid.scenario), self._problems):
                self._redraw()
            return
        new = [offer for offer in offers if offer not in listed]
        self._all = [offer for offer in self._all if offer in offers] + new
        self._show([offer for offer in self.rows if offer in offers] + new)

    def show_prompt_prices(self) -> None:
        self._prompt_prices = True
        self.refresh()

    def forget(self) -> None:
        self._prompt_prices = False
        self._all, self._words = [], []
        self._show([])

    def set_units(self, *, per_node: bool, per_month: bool) -> None:
        self.grid = replace(self.grid, per_node=per_node, per_month=per_month)
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.grid.fields) - 1)
        self._redraw()

    def set_filter(self, text: str) -> None:
        self._words = text.casefold().split()
        self._show([offer for offer in self._all if self._matches(offer)])

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self.grid.fields):
            return

        def value(offer: str) -> Any:
            held = self.grid.value(offer, self.grid.fields[column])
            return (held.casefold() or None) if isinstance(held, str) else held

        self._all = in_order(self._all, value, order)
        self._show([offer for offer in self._all if self._matches(offer)])

    def key(self, index: ItemIndex) -> str:
        return f"offers.{self.rows[index.row()]}.{self.grid.fields[index.column()]}"

    def enter(
        self,
        rows: list[tuple[str | None, dict[str, str]]],
        text: str,
        grid: PriceGrid | None = None,
    ) -> bool:
        try:
            changes = (grid or self.grid).entering(rows)
            deals = following(self.document.scenario, changes)
            self.document.edit(changes | deals, text)
        except InputError as error:
            self._refusal = error.problems[0].message
            self.refused.emit(f"Nothing was changed.\n{in_words(self.document.scenario, error, 4)}")
            return False
        self.refused.emit("")
        if deals:
            places = (str(place_of(self.document.scenario, key)) for key in deals)
            self.document.notice.emit(f"The same quote was changed in {', '.join(places)}.")
        return True

    def rowCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.grid.fields)

    def flags(self, index: ItemIndex) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == ItemRole.DisplayRole else None
        field = self.grid.fields[section]
        if role == ItemRole.DisplayRole:
            heading, unit = self.grid.columns[field], self.grid.unit_text(field)
            return f"{heading}\n{unit}" if unit else heading.replace(" ", "\n", 1)
        if role == ItemRole.TextAlignmentRole:
            return _alignment(field)
        return tooltip(declaration_of(field).help) if role == ItemRole.ToolTipRole else None

    def data(self, index: ItemIndex, role: int = ItemRole.DisplayRole) -> Any:
        if role in _UNUSED_ROLES:
            return None
        offer, field, scenario = (
            self.rows[index.row()],
            self.grid.fields[index.column()],
            self.grid.scenario,
        )
        if field == "on_demand" and self.needs_quote(offer):
            if role == ItemRole.DisplayRole:
                return "get a quote"
            if role == ItemRole.ForegroundRole:
                return QColor(theme().warning)
        if role in (ItemRole.DisplayRole, ItemRole.EditRole):
            # Text, because Qt's own number editors round to two decimals.
            return self.grid.text(offer, field)
        if role == ItemRole.TextAlignmentRole:
            return _alignment(field)
        if role == ItemRole.ForegroundRole:
            return None
        key = self.key(index)
        problem, source = self._problems.get(key, ""), scenario.sources.get(key)
        if role == ItemRole.ToolTipRole:
            name = self.grid.text(offer, field) if field == "name" else ""
            return tooltip(name, problem, self.age_warning(key), known_about(scenario, key)) or None
        unconfirmed = source is not None and not source.confirmed
        if role == ItemRole.BackgroundRole and (problem or unconfirmed):
            return QColor(theme().error_fill if problem else theme().warning_fill)
        if role == ItemRole.DecorationRole and problem:
            return icon("circle-alert", theme().error)
        if role == ItemRole.DecorationRole and self.age_warning(key):
            return icon("clock", theme().warning)
        if role == ItemRole.DecorationRole and unconfirmed:
            return icon("circle-alert", theme().warning)
        return None

    def needs_quote(self, offer_id: str) -> bool:
        offer = self.grid.scenario.offers[offer_id]
        return bool(offer.accelerator) and not prices_of(offer)

    def age_warning(self, key: str) -> str:
        source = self.grid.scenario.sources.get(key)
        _, offer, field = key.split(".", 2)
        if source is None or field not in prices_of(self.grid.scenario.offers[offer]):
            return ""
        return age_warning(source.date, date.today())

    def setData(self, index: ItemIndex, value: Any, role: int = ItemRole.EditRole) -> bool:
        field, key = self.grid.fields[index.column()], self.key(index)
        self.document.unentered.forget(key)
        if self.enter(
            [(self.rows[index.row()], {field: str(value)})], f"Change {self.grid.columns[field]}"
        ):
            return True
        self.document.unentered.keep(Typed(key, "", str(value), self._refusal))
        return False

    def _matches(self, offer: str) -> bool:
        if not self._words:
            return True
        text = " ".join(
            self.grid.text(offer, f)
            for f in ("name", "provider", "accelerator", "currency", "region")
        )
        return all(word in text.casefold() for word in self._words)

    def _show(self, rows: list[str]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def _redraw(self) -> None:
        if self.rows:
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(self.rows) - 1, len(self.grid.fields) - 1)
            )


def _drawn_from(scenario: Scenario) -> object:
    return scenario.offers, scenario.sources, scenario.finance


@cache
def _alignment(field: str) -> Qt.AlignmentFlag:
    return alignment(isinstance(declaration_of(field), Number))
