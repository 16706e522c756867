"""The Options page."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QBoxLayout, QTabBar, QWidget

from tcogui.gui.charts.marks import option_icon
from tcogui.gui.charts.timeline import TimelineChart
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import outline_of, page_heading
from tcogui.gui.pages.deals.pane import RowsPane
from tcogui.gui.pages.list_page import ListPage
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import (
    Growing,
    button,
    column,
    holding,
    icon_button,
    ignore_wheel,
    label,
    row,
)
from tcogui.guide.answers import ALTERNATIVES
from tcogui.report.timeline import timeline
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import chip_name, name_of, split_key
from tcogui.scenario.records.option import Option

MOVES, DEALS, MIGRATION, RUNNING = TABS = "What moves", "Deals", "Migration", "Staff and costs"
# For each tab with a grid: its collections, and what it says while they are empty.
_GRIDS = {
    DEALS: (
        ("contracts", "purchases", "credits", "spend_commitments"),
        "With no contract or purchase, chips are rented on demand.",
    ),
    MIGRATION: (("migration.tasks",), "The work of moving: porting, testing and training."),
    RUNNING: (
        ("staff", "costs"),
        "People beyond those in every option, and storage, data transfer, support or fees.",
    ),
}
_IN_PLACE = ("contracts", "purchases", "spend_commitments")
# An option's entries under the id of something in place, which that row's details edit.
_ABOUT_IN_PLACE = {"exits": "contracts", "sell": "purchases"}


class OptionsPage(ListPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "options")
        menu = self.add_menu
        menu.addAction("An empty option", self._add)
        menu.addSeparator()
        for kind, words in ALTERNATIVES.items():
            menu.addAction(words, partial(self._add_ready_made, kind))
        menu.addSeparator()
        menu.addAction("From a quote…", partial(self._add_ready_made, ""))
        self.panes = {tab: RowsPane(self.form, tab, said) for tab, (_, said) in _GRIDS.items()}
        for pane in self.panes.values():
            pane.turned.connect(self.refresh)
        self.timeline = TimelineChart()
        self.timeline.bar_chosen.connect(self._bar_chosen)
        self._drawn: tuple[str | None, object] = None, None
        document.opened.connect(self._forget)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of the option")
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        ignore_wheel(self.tabs)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in TABS:
            self.tabs.addTab(tab)
        self.tabs.setCurrentIndex(TABS.index(DEALS))
        self.tabs.currentChanged.connect(self._tab_chosen)
        self._heading = QWidget()
        gates = button("Conditions", self._to_gates, "link", "signature")
        gates.setToolTip("The conditions that it must pass, on the Decision page")
        self._fold = icon_button("chart-column", "Hide or show the timeline", self._fold_timeline)
        # These stay in sight while the form scrolls, so that the picture follows the typing.
        parts = self._heading, self.timeline, row(self.tabs, None, gates, self._fold, spacing=0)
        self._top_layout = column(*parts, spacing=4, margin=(12, 10, 12, 0))
        self._top = holding(self._top_layout)
        page = self.layout()
        assert isinstance(page, QBoxLayout)
        page.removeWidget(self.form)
        page.addLayout(column(self._top, Growing(self.form), spacing=0), 1)

    @property
    def option(self) -> Option:
        return self.scenario.options[self.current or ""]

    @property
    def tab(self) -> str:
        return TABS[self.tabs.currentIndex()]

    def item_icon(self, place: int) -> QIcon:
        return option_icon(place)

    def refresh(self) -> None:
        super().refresh()
        self._top.setVisible(self.current is not None)
        if self.current is None:
            return
        pane = self.panes.get(self.tab)
        if pane:
            pane.refresh()
        for place, tab in enumerate(TABS):
            count = len(self.option.moves if tab == MOVES else self.panes[tab].keys)
            self.tabs.setTabText(place, f"{tab} ({count})" if count else tab)
            alert = icon("circle-alert", theme().error) if self._has_problem(tab) else QIcon()
            if alert.cacheKey() != self.tabs.tabIcon(place).cacheKey():
                self.tabs.setTabIcon(place, alert)
        self._draw()
        bars = {MOVES: f"{self.key}.moves", MIGRATION: f"{self.key}.migration"}
        self.timeline.mark(bars.get(self.tab) or self.panes[self.tab].chosen)

    def reveal(self, key: str) -> None:
        self.catch_up()
        parts = split_key(key)
        if len(parts) > 1:
            self._turn_to(parts[1])
        if len(parts) > 3 and parts[2] in _ABOUT_IN_PLACE:
            self._show(f"{_ABOUT_IN_PLACE[parts[2]]}.{parts[3]}")
        elif len(parts) > 2 and parts[2] != "name":
            self._show(key)
        super().reveal(key)

    def item_outline(self) -> object:
        scenario, option = self.scenario, self.option
        for tab, (collections, _) in _GRIDS.items():
            own = [f"{self.key}.{collection}" for collection in collections]
            self.panes[tab].follow(own, self.current, _IN_PLACE if tab == DEALS else ())
        if self.tab != MOVES:
            return scenario.baseline == self.current, self.panes[self.tab].outline()
        return (
            scenario.baseline == self.current,
            outline_of(option.moves),
            [(key, item.name, item.runs_on) for key, item in scenario.workloads.items()],
            [
                (key, scenario.offers[key].name, scenario.offers[key].accelerator)
                for key in scenario.offers_of(option)
            ],
            self._strays(),
            self._spot_offers(),
        )

    def build(self, page: Block) -> None:
        for tab, pane in self.panes.items():
            if tab != self.tab or self.current is None:
                pane.release()
        super().build(page)

    def build_empty(self, page: Block) -> None:
        page.add(
            page_heading(
                "What could you do?",
                "Add one option for staying as you are, and one for each alternative.",
            )
        )

    def build_item(self, page: Block) -> None:
        self._renew_heading()
        if self.tab in self.panes:
            self.panes[self.tab].build(page)
        if self.tab == MIGRATION:
            timing = page.section("migration", "Timing and risk", opened=True)
            timing.the_rest(f"{self.key}.migration")
        elif self.tab == MOVES:
            self._moves(page.section("moves", "What moves, and when", opened=True))
            self._spot(page.section("spot", "Spot chips", "cheaper, but can be interrupted"))
            self._leaving(page.section("leaving", "What you leave behind", "subletting"))

    def _has_problem(self, tab: str) -> bool:
        if tab in self.panes:
            return bool(self.panes[tab].problems())
        return any(each.key.startswith(f"{self.key}.moves.") for each in self.document.problems)

    def _renew_heading(self) -> None:
        status: QWidget
        if self.scenario.baseline == self.current:
            status = label("This is the baseline.", "muted")
            status.setMargin(5)
        else:
            status = button(
                "Make it the baseline",
                partial(self.form.apply, {"baseline": self.current}, "Change baseline"),
                "link",
            )
        name = self.form.register(field_for(self.document, f"{self.key}.name", ""))
        old, self._heading = self._heading, holding(row(Growing(name), status))
        self._top_layout.replaceWidget(old, self._heading)
        self._heading.show()
        old.hide()
        old.deleteLater()

    def _draw(self) -> None:
        results, (option, drawn_from) = self.document.results, self._drawn
        if results is None:
            why = "The timeline is drawn once nothing is missing." if self.document.problems else ""
            self.timeline.wait(why, keep=option == self.current)
            self._drawn = self.current, None
        elif option != self.current or drawn_from is not results:
            self.timeline.draw(timeline(results, results.model.options[self.current or ""]))
            self._drawn = self.current, results

    def _show(self, key: str) -> None:
        """Turn to the tab, and the row, that a key is in."""
        otherwise = MIGRATION if split_key(key)[2:3] == ("migration",) else MOVES
        tab = next((tab for tab, pane in self.panes.items() if pane.turn_to(key)), otherwise)
        self.tabs.setCurrentIndex(TABS.index(tab))
        self.refresh()

    def _bar_chosen(self, key: str) -> None:
        self.form.finish_typing()
        self._show(key)
        self.form.verticalScrollBar().setValue(0)

    def _tab_chosen(self) -> None:
        self.form.finish_typing()
        self.form.verticalScrollBar().setValue(0)
        self.refresh()

    def _fold_timeline(self) -> None:
        self.timeline.setVisible(self.timeline.isHidden())

    def _to_gates(self) -> None:
        self.document.reveal.emit(f"{self.key}.gates")

    def _forget(self) -> None:
        self._drawn = None, None

    def _moves(self, block: Block) -> None:
        scenario = self.scenario
        if not scenario.workloads:
            block.note("There is nothing to move yet. Add work on the Workloads page.")
        for workload_id, workload in scenario.workloads.items():
            key, move = f"{self.key}.moves.{workload_id}", self.option.moves.get(workload_id)
            item = block.item()
            item.field(
                f"{key}.to",
                name_of(scenario, "workloads", workload_id),
                setter=partial(self._moving, workload_id),
                absent=f"Stays on {name_of(scenario, 'offers', workload.runs_on)}"
                if workload.runs_on
                else "Stays",
                without=workload.runs_on,
                span=1 if move else 2,
            )
            if move is None:
                continue
            item.field(f"{key}.go_live")
            target = scenario.offers.get(move.to or "")
            if target and target.accelerator:
                item.field(
                    f"workloads.{workload_id}.speed.{target.accelerator}",
                    f"Speed on {chip_name(target.accelerator)}",
                )
            more = item.more(key, "share, ramp, parallel run")
            more.fields(key, "share", "ramp_months")
            more.new_row()
            more.the_rest(key)
        for stray in (
            f"{self.key}.moves.{moved}"
            for moved in self.option.moves
            if moved not in scenario.workloads
        ):
            block.notice(stray)
            block.action("Remove that move", partial(dict, {stray: None}), "trash-2")

    def _moving(self, workload_id: str, offer: str | None) -> Changes:
        key, moves = f"{self.key}.moves.{workload_id}", self.option.moves
        if offer is None:
            return {key: None}
        if workload_id in moves:
            return {f"{key}.to": offer}
        return {key: {"to": offer, "go_live": next((m.go_live for m in moves.values()), None)}}

    def _spot_offers(self) -> list[str]:
        offers = self.scenario.offers
        priced = [
            offer
            for offer in self.scenario.offers_of(self.option)
            if offers[offer].spot is not None
        ]
        return list(dict.fromkeys([*priced, *self.option.spot]))

    def _spot(self, block: Block) -> None:
        if self._spot_offers():
            block.note(
                "The share of on-demand hours to buy as spot, which the supplier may interrupt."
            )
        else:
            block.note("None of this option's offers has a spot price on the Prices page.")
        for offer in self._spot_offers():
            block.field(
                f"{self.key}.spot.{offer}", name_of(self.scenario, "offers", offer), fallback=0
            )

    def _strays(self) -> list[str]:
        """Sales and exits of what is no longer in place, and so has no row."""
        return [
            f"{self.key}.{entries}.{row_id}"
            for entries, collection in _ABOUT_IN_PLACE.items()
            for row_id in getattr(self.option, entries)
            if row_id not in getattr(self.scenario, collection)
        ]

    def _leaving(self, block: Block) -> None:
        block.field(f"{self.key}.stranded_recovery")
        for stray in self._strays():
            block.field(stray)
        block.note("To end a contract or sell hardware that is in place, choose it under Deals.")

    def _add_ready_made(self, kind: str) -> None:
        from tcogui.gui.guide.alternatives import offer_alternative

        offer_alternative(self.document, self, kind)

    def _add(self) -> None:
        key, changes = adding(self.scenario, "options", "New option")
        if self.scenario.baseline not in self.scenario.options:
            changes["baseline"] = key.removeprefix("options.")
        self.add((key, changes), "Add option")
