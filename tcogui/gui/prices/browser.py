"""The catalog browser, which also shows price books."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTabBar, QTableView, QTextEdit, QWidget

from tcogui.catalog.books import (
    SUFFIX,
    Entry,
    PriceBook,
    open_book,
    prices_of,
    shipped_books,
    with_entries,
)
from tcogui.catalog.tables import credits_for
from tcogui.common.errors import InputError
from tcogui.gui.copying import make_copyable
from tcogui.gui.dialogs import choose_to_open, tell
from tcogui.gui.document import Document
from tcogui.gui.prices.book_model import BookModel, plans_of
from tcogui.gui.prices.columns import fit_column, show_prices_in
from tcogui.gui.prices.entry_sources import sources_html
from tcogui.gui.prices.update_dialog import offer_updates
from tcogui.gui.waiting import read_or_tell
from tcogui.gui.widgets import (
    ComboBox,
    button,
    caption,
    column,
    ignore_wheel,
    label,
    row,
    size_to_fit,
)

_FILTERS: dict[str, Callable[[Entry], str]] = {
    "chips": lambda entry: entry.chip,
    "suppliers": lambda entry: entry.offer.provider,
    "regions": lambda entry: entry.offer.region,
}


def book_folder(document: Document) -> Path:
    return document.path.parent if document.path else Path.home()


class CatalogBrowser(QDialog):
    """`books` gains those that the user opens, and `added` the keys of new offers."""

    def __init__(self, parent: QWidget, document: Document, books: list[PriceBook]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Catalog and price books")
        self.document, self.books = document, books
        self.added: list[str] = []
        self.model = BookModel(date.today())
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Price books")
        ignore_wheel(self.tabs)
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for book in (*shipped_books(), *books):
            self.tabs.addTab(caption(book.name))
        self.filters = {noun: self._box(f"Filter by {noun}") for noun in (*_FILTERS, "plans")}
        self.view = self._box("Columns to show")
        self.view.addItems(["Show prices", "Show specifications"])
        self.table = self._table()
        self.details = QTextEdit(readOnly=True)
        self.details.setAccessibleName("Sources of the selected row")
        self.details.setFixedHeight(self.fontMetrics().lineSpacing() * 10)
        self.credits, self.count = label(role="muted", wrap=True), label(role="muted")
        self.add_button = button("Add to my prices", self._add, "primary")
        self.update_button = button("Update my prices…", self._update)
        self.add_button.setDefault(True)
        self.setLayout(
            column(
                row(
                    self.tabs, button("Open a price book…", self._open, "link", "folder-open"), None
                ),
                row(*self.filters.values(), self.count, None, self.view),
                self.table,
                self.details,
                self.credits,
                row(
                    self.update_button,
                    None,
                    button("Close", self.reject),
                    self.add_button,
                ),
                spacing=8,
                margin=12,
            )
        )
        size_to_fit(self, 1260, 660)
        self.tabs.currentChanged.connect(self._show_book)
        self._show_book()

    @property
    def book(self) -> PriceBook:
        return (*shipped_books(), *self.books)[self.tabs.currentIndex()]

    def _box(self, name: str) -> ComboBox:
        box = ComboBox(name, 17)
        box.activated.connect(self._show_rows)
        return box

    def _table(self) -> QTableView:
        table = QTableView()
        table.setModel(self.model)
        make_copyable(table)
        table.setAccessibleName("Catalog")
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        show_prices_in(table)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        table.selectionModel().selectionChanged.connect(self._show_selection)
        self.model.modelReset.connect(self._show_selection)
        return table

    def _show_book(self) -> None:
        entries = self.book.entries
        for noun, box in self.filters.items():
            box.clear()
            box.addItem(f"All {noun}", "")
        for noun, read in _FILTERS.items():
            for text in sorted(set(map(read, entries)) - {""}, key=str.casefold):
                self.filters[noun].addItem(text, text)
        for key, heading in plans_of(self.book).items():
            self.filters["plans"].addItem(heading, key)
        terms = (
            "Prices as they were saved in this book."
            if self.tabs.currentIndex() >= len(shipped_books())
            else "Public list prices, before tax and discounts. “Unknown” may also mean not offered or not supported."
        )
        cited = " ".join(source.source for entry in entries for source in entry.sources.values())
        has_chips = any(entry.offer.accelerator for entry in entries)
        peaks = " Peak speed is not throughput." if has_chips else ""
        self.credits.setText(f"{terms}{peaks} {credits_for(cited)}")
        for box in (self.filters["chips"], self.filters["regions"], self.view):
            box.setVisible(has_chips)
        if not has_chips:
            self.view.setCurrentIndex(0)
        self._show_rows()

    def _show_rows(self) -> None:
        chosen = {noun: box.currentData() for noun, box in self.filters.items()}
        plan = chosen["plans"]
        entries = [
            entry
            for entry in self.book.entries
            if all(chosen[noun] in ("", read(entry)) for noun, read in _FILTERS.items())
            and (not plan or plan in prices_of(entry.offer))
        ]
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.model.present(
            entries, plans_of(self.book), plan, specifications=self.view.currentIndex() == 1
        )
        for place in range(len(self.model.columns)):
            fit_column(self.table, place, self.table.sizeHintForColumn(place))
        self.count.setText(f"{len(entries)} of {len(self.book.entries)} rows")

    def _selected(self) -> list[Entry]:
        lines = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self.model.entries[line] for line in lines if line < len(self.model.entries)]

    def _show_selection(self) -> None:
        selected = self._selected()
        self.add_button.setEnabled(bool(selected))
        if not self.model.entries:
            self.details.setPlainText("No row passes these filters.")
        elif not selected:
            self.details.setPlainText(
                "Select a row to see where each figure comes from. Hold Ctrl to select several."
            )
        else:
            self.details.setHtml("".join(sources_html(e, self.model.today) for e in selected[:20]))

    def _add(self) -> None:
        try:
            after, self.added = with_entries(self.document.scenario, self._selected())
            self.document.replace(after, f"Add prices from {self.book.name}")
        except InputError as error:
            tell(self, "Nothing was added.", error.problems[0].in_words())
            return
        self.accept()

    def _open(self) -> None:
        kinds = f"Price books and scenarios (*{SUFFIX} *.tco)"
        path = choose_to_open(self, "Open a price book", book_folder(self.document), kinds)
        if path and (book := read_or_tell(self, path, partial(open_book, path))):
            self.books.append(book)
            self.tabs.setCurrentIndex(self.tabs.addTab(caption(book.name)))

    def _update(self) -> None:
        if offer_updates(self, self.document, self.book):
            self.accept()
