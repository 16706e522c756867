"""The Prices page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from tcogui.catalog.books import SUFFIX, PriceBook, save_book
from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled
from tcogui.gui.dialogs import choose_to_save, run, tell, try_edit
from tcogui.gui.document import Document
from tcogui.gui.forms.details import edit_details
from tcogui.gui.pages.base import Page, page_heading
from tcogui.gui.prices.browser import CatalogBrowser, book_folder
from tcogui.gui.prices.discounts import DiscountsPage
from tcogui.gui.prices.grid import PROMPT_PRICES, declaration_of
from tcogui.gui.prices.model import PriceModel
from tcogui.gui.prices.paths import PricePathsPage
from tcogui.gui.prices.rate_dialog import RateDialog
from tcogui.gui.prices.rates import rate_field, rate_id_of
from tcogui.gui.prices.table import PriceTable
from tcogui.gui.prices.terms import QuoteTerms
from tcogui.gui.theme import icon, theme
from tcogui.gui.waiting import wait_for
from tcogui.gui.widgets import (
    ComboBox,
    Growing,
    Tabs,
    button,
    column,
    holding,
    icon_button,
    label,
    row,
    say,
)
from tcogui.scenario.editing import Changes, adding, duplicating, removing
from tcogui.scenario.keys import Place, place_of, split_key, value_at
from tcogui.text.knowledge import known_about


class PricesPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.model = PriceModel(document)
        self.table = PriceTable(self.model)
        self.terms = QuoteTerms(document)
        self.filter = QLineEdit()
        self.filter.setPlaceholderText("Filter")
        self.filter.setAccessibleName("Filter the prices")
        self.filter.setClearButtonEnabled(True)
        self.filter.addAction(
            icon("search", theme().muted), QLineEdit.ActionPosition.LeadingPosition
        )
        self.filter.textChanged.connect(self.model.set_filter)
        self.per_thing = self._unit_box("Prices are for a chip or a node", "Per chip", "Per node")
        self.per_time = self._unit_box("Prices are for an hour or a month", "Per hour", "Per month")
        self.add_button = button("Add", self._add, symbol="plus")
        self.paste_button = button(
            "Paste rows", lambda: self.table.paste(as_new_rows=True), symbol="clipboard-paste"
        )
        self.plan_button = button("Term or plan…", self._add_plan, symbol="plus")
        self.catalog_button = button("Catalog…", self._browse, "primary", "book-open")
        self.book_button = button("Save price book…", self._save_book, symbol="save")
        self.books: list[PriceBook] = []
        self.discounts = DiscountsPage(document)
        self.paths = PricePathsPage(document)
        self.prompts_button = button("Input and cached token prices", self._prompts, "link", "plus")
        self.duplicate_button = icon_button("copy", "Duplicate the selected row", self._duplicate)
        self.remove_button = icon_button("trash-2", "Remove the selected rows", self._remove)
        self.details_button = icon_button(
            "bookmark", "Source and range of this figure (Alt+Enter)", self._details
        )
        self.message = label(role="error", wrap=True)
        self.message.hide()
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint.setFixedHeight(self.fontMetrics().lineSpacing() * 3)
        self._refusal = ""
        self.tools = row(
            self.add_button,
            self.paste_button,
            self.plan_button,
            self.duplicate_button,
            self.remove_button,
            self.details_button,
            self.filter,
            self.per_thing,
            self.per_time,
        )
        heading = page_heading(
            "Prices",
            "A row for each chip from each supplier. Leave a price empty if it is not on offer.",
        )
        top = row(Growing(heading), self.catalog_button, self.book_button)
        body = (
            self.tools,
            self.table,
            self.message,
            row(self.prompts_button, None),
            self.hint,
            self.terms,
        )
        offers = holding(column(*body, spacing=8, margin=(0, 8, 0, 0)))
        self.tabs = Tabs("Prices")
        self.tabs.addTab(offers, "Offers")
        self.tabs.addTab(self.discounts, "Discounts")
        self.tabs.addTab(self.paths, "Price paths")
        self.tabs.currentChanged.connect(self._follow_row)
        self.setLayout(column(top, self.tabs, spacing=4, margin=12))
        self._add_menu()
        self.filter.textChanged.connect(self._show_state)
        self.model.refused.connect(self._show_refusal)
        self.table.selectionModel().currentChanged.connect(self._show_state)
        document.opened.connect(self._start_afresh)

    def refresh(self) -> None:
        current = self.table.currentIndex()
        self._refusal = ""
        self.model.refresh()
        if current.isValid() and self.model.rows and not self.table.currentIndex().isValid():
            line = min(current.row(), len(self.model.rows) - 1)
            place = min(current.column(), self.model.columnCount() - 1)
            self.table.setCurrentIndex(self.model.index(line, place))
        count = len(self.document.scenario.discounts)
        self.tabs.setTabText(1, f"Discounts ({count})" if count else "Discounts")
        self._show_state()

    def reveal(self, key: str) -> None:
        self.catch_up()
        collection, offer, field, rate_id = (*split_key(key), "", "", "")[:4]
        field = rate_field(rate_id) if field == "rates" else field
        self.tabs.setCurrentIndex(2 if field == "path" else int(collection == "discounts"))
        if field in PROMPT_PRICES:
            self.model.show_prompt_prices()
        if collection == "discounts":
            self.discounts.reveal(key)
        elif field == "path":
            self.paths.reveal(key)
        elif offer in self.document.scenario.offers:
            if offer not in self.model.rows:
                self.filter.clear()
            self.table.go_to(offer, field if field in self.model.grid.columns else "name")

    def _current_offer(self) -> str | None:
        key = self._current_key()
        return split_key(key)[1] if key else next(iter(self.model.rows), None)

    def _prompts(self) -> None:
        self.reveal(f"offers.{self._current_offer()}.{PROMPT_PRICES[0]}")

    def _follow_row(self) -> None:
        if self.tabs.currentWidget() is self.paths and (offer := self._current_offer()):
            self.paths.turn_to(offer)

    def _unit_box(self, name: str, *choices: str) -> ComboBox:
        box = ComboBox(name)
        box.addItems(choices)
        box.currentIndexChanged.connect(self._units_changed)
        return box

    def _units_changed(self) -> None:
        self.model.set_units(
            per_node=self.per_thing.currentIndex() == 1, per_month=self.per_time.currentIndex() == 1
        )
        self.table.fit_columns()

    def _add_menu(self) -> None:
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, act in (
            ("Copy\tCtrl+C", self.table.copy),
            ("Cut\tCtrl+X", self.table.cut),
            ("Paste\tCtrl+V", self.table.paste),
            ("Fill down\tCtrl+D", self.table.fill_down),
            ("Clear\tDel", self.table.clear_cells),
            ("Duplicate row", self._duplicate),
            ("Remove rows", self._remove),
            ("Change or remove this term or plan…", self._change_plan),
            ("Source and range…", self._details),
        ):
            self.table.addAction(text).triggered.connect(lambda _=False, act=act: act())
        *_, self.change_plan_action, self._details_action = self.table.actions()
        self._details_action.setShortcuts([QKeySequence("Alt+Enter"), QKeySequence("Alt+Return")])
        self._details_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _start_afresh(self) -> None:
        self.model.forget()
        self.filter.clear()
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _current_key(self) -> str | None:
        index = self.table.currentIndex()
        return self.model.key(index) if index.isValid() else None

    def _show_refusal(self, text: str) -> None:
        self._refusal = text
        self._show_state()

    def _show_state(self) -> None:
        scenario, key = self.document.scenario, self._current_key()
        self.terms.show_offer(self._current_offer())
        chosen = scenario.offers.get(self._current_offer() or "")
        hidden = PROMPT_PRICES[0] not in self.model.grid.columns
        self.prompts_button.setVisible(hidden and chosen is not None and chosen.per_token)
        problems = [
            p.in_words()
            for p in self.document.problems
            if p.key.startswith(("offers.", 'ranges."offers.', "finance.fx"))
        ]
        say(self.message, self._refusal or "\n".join(problems[:3]))
        self.duplicate_button.setEnabled(key is not None)
        self.remove_button.setEnabled(key is not None)
        self.plan_button.setEnabled(bool(scenario.offers))
        self.book_button.setEnabled(bool(scenario.offers))
        self.change_plan_action.setEnabled(False)
        held = value_at(scenario, key) if key else None
        for way_in in (self.details_button, self._details_action):
            way_in.setEnabled(isinstance(held, int | float))
        if key is None:
            self.hint.setText(
                "Type into a cell, or paste a block from Excel. With its headings, its columns may "
                "come in any order."
            )
            return
        _, offer, field = key.split(".", 2)
        declaration, place = declaration_of(field), place_of(scenario, key)
        notes = [self.model.age_warning(key), declaration.help]
        if self.model.needs_quote(offer):
            notes.insert(0, "This row has no price yet. Ask the supplier for a quote.")
        if rate_id := rate_id_of(field):
            rate = scenario.offers[offer].rates.get(rate_id, self.model.grid.rates[field])
            place = Place(place.path[:1], self.model.grid.columns[field])
            term = f"It needs a term of {rate.months} months. " if rate.months else ""
            notes.append(f"{term}Right-click to change this column.")
            self.change_plan_action.setEnabled(True)
        self.hint.setText(" ".join(filter(None, (f"{place}:", *notes, known_about(scenario, key)))))

    def _finish_typing(self) -> None:
        self.table.commit_editor()
        self.terms.finish_typing()
        self.discounts.form.finish_typing()
        self.paths.form.finish_typing()

    def _browse(self) -> None:
        self._finish_typing()
        browser = CatalogBrowser(self, self.document, self.books)
        if run(browser) and browser.added:
            self.reveal(browser.added[0])

    def _save_book(self) -> None:
        self._finish_typing()
        scenario = self.document.scenario
        suggested = book_folder(self.document) / f"Price book{SUFFIX}"
        if path := choose_to_save(self, "Save a price book", suggested, "Price book"):
            try:
                wait_for(self, "Save", f"Writing {path.name}…", lambda _: save_book(scenario, path))
            except Cancelled:
                return
            except InputError as error:
                tell(self, "The price book was not saved.", str(error))
            else:
                self.document.notice.emit(f"Saved the prices and their sources in {path.name}.")

    def _add_plan(self) -> None:
        key = self._current_key()
        self._edit_plan(split_key(key)[1] if key else next(iter(self.document.scenario.offers)))

    def _change_plan(self) -> None:
        if key := self._current_key():
            _, offer, field = key.split(".", 2)
            self._edit_plan(offer, rate_id_of(field))

    def _edit_plan(self, offer: str, rate_id: str | None = None) -> None:
        dialog = RateDialog(self, self.document, offer, rate_id)
        if run(dialog) and dialog.rate_id:
            self.reveal(f"offers.{offer}.{rate_field(dialog.rate_id)}")

    def _add_row(self, added: tuple[str, Changes], text: str) -> None:
        if try_edit(self, self.document, added[1], text):
            self.reveal(added[0])

    def _add(self) -> None:
        self._add_row(adding(self.document.scenario, "offers", "New offer"), "Add offer")

    def _duplicate(self) -> None:
        if key := self._current_key():
            self._add_row(
                duplicating(self.document.scenario, f"offers.{split_key(key)[1]}"),
                "Duplicate offer",
            )

    def _remove(self) -> None:
        changes: Changes = {}
        for offer in self.table.selected_cells():
            changes |= removing(self.document.scenario, f"offers.{offer}")
        try_edit(self, self.document, changes, "Remove offers")

    def _details(self) -> None:
        if key := self._current_key():
            edit_details(self.document, key, self)
