"""How an offer's prices move over the months, and giving other offers the same path."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tcogui.gui.charts.path import PathChart
from tcogui.gui.charts.price_history import HistoryChart
from tcogui.gui.dialogs import run, try_edit
from tcogui.gui.document import Document
from tcogui.gui.forms.form import Block
from tcogui.gui.forms.path.editor import PathEditor
from tcogui.gui.pages.base import FormPage, counted
from tcogui.gui.widgets import ComboBox, Dialog, Growing, button, column, label, row
from tcogui.report.paths import path_picture
from tcogui.report.price_history import history_picture
from tcogui.scenario.keys import name_of, split_key
from tcogui.scenario.paths import sharing_path
from tcogui.scenario.records.offer import supplier_key
from tcogui.scenario.schema import Scenario


class PricePathsPage(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.current: str | None = None
        self.chart: PathChart | None = None
        self._listed: dict[str, str] = {}
        self.offers = ComboBox("Offer", 24)
        self.offers.activated.connect(lambda: self.turn_to(self.offers.currentData()))
        self.share_button = button("Apply to other offers…", self._share, symbol="copy")
        top = row(Growing(self.offers), self.share_button, margin=(12, 10, 12, 0))
        self.setLayout(column(top, self.form, spacing=0))

    def outline(self) -> object:
        return self.current

    def build(self, page: Block) -> None:
        self.chart = None
        if self.current is None:
            page.note("Add an offer first. You can then say how its prices will move.")
            return
        key, self.chart = f"offers.{self.current}", PathChart("Price")
        card = page.section("path", "How its prices move", opened=True)
        self.history = HistoryChart()
        # It sets the row's height, which must hold the history's note and legend too.
        self.chart.canvas.setFixedHeight(160)
        card.add(row(Growing(self.chart), Growing(self.history), spacing=16))
        card.editor(f"{key}.path", PathEditor(self.document, key))
        card.field(f"{key}.drift", "Price trend after that")

    def refresh(self) -> None:
        offers = self.scenario.offers
        if self.current not in offers:
            self.current = next(iter(offers), None)
        listed = {
            key: (offer.name or key) + (" (has a path)" if offer.path else "")
            for key, offer in offers.items()
        }
        if listed != self._listed:
            self._listed = listed
            self.offers.clear()
            for key, name in listed.items():
                self.offers.addItem(name, key)
        self.offers.setCurrentIndex(self.offers.findData(self.current))
        self.share_button.setEnabled(len(offers) > 1)
        super().refresh()
        if self.chart:
            self.chart.draw(path_picture(self.scenario, f"offers.{self.current}"))
            self.history.draw(history_picture(offers[self.current or ""].accelerator))

    def turn_to(self, offer: str) -> None:
        self.current = offer
        self.invalidate()

    def reveal(self, key: str) -> None:
        self.turn_to(split_key(key)[1])
        super().reveal(key)

    def _share(self) -> None:
        self.form.finish_typing()
        source = self.current or ""
        dialog = OffersDialog(self, self.scenario, source)
        if run(dialog) and (chosen := dialog.chosen()):
            changes = sharing_path(self.scenario, source, chosen)
            if try_edit(self, self.document, changes, "Apply a price path"):
                self.document.notice.emit(f"Applied it to {counted(len(chosen), 'other offer')}.")


class OffersDialog(Dialog):
    def __init__(self, parent: QWidget, scenario: Scenario, source: str) -> None:
        super().__init__(parent, "Apply a price path", 560, 440)
        self.items = QListWidget()
        self.items.setAccessibleName("Offers")
        self._offers = [offer for offer in scenario.offers if offer != source]
        for offer in self._offers:
            replaced = " (replaces its path)" if scenario.offers[offer].path else ""
            item = QListWidgetItem(name_of(scenario, "offers", offer) + replaced, self.items)
            item.setCheckState(Qt.CheckState.Unchecked)
        own, others = scenario.offers[source], [scenario.offers[key] for key in self._offers]
        groups = {
            "All": [True] * len(others),
            "Same supplier": [
                supplier_key(o.provider) == supplier_key(own.provider) for o in others
            ],
            "Same chip": [other.accelerator == own.accelerator for other in others],
            "None": [False] * len(others),
        }
        ticks = [button(name, partial(self._tick, each), "link") for name, each in groups.items()]
        done = button("Apply", self.accept, "primary")
        done.setDefault(True)
        name = name_of(scenario, "offers", source)
        parts = (
            label(f"Which prices move like those of “{name}”?", "headline", wrap=True),
            label("Each keeps its own prices, and gets this path and trend.", "muted", wrap=True),
            row(*ticks, None),
            self.items,
            row(None, button("Cancel", self.reject), done),
        )
        self.lay_out(*parts)

    def chosen(self) -> list[str]:
        return [
            offer
            for place, offer in enumerate(self._offers)
            if self.items.item(place).checkState() == Qt.CheckState.Checked
        ]

    def _tick(self, ticked: list[bool]) -> None:
        for place, wanted in enumerate(ticked):
            state = Qt.CheckState.Checked if wanted else Qt.CheckState.Unchecked
            self.items.item(place).setCheckState(state)
