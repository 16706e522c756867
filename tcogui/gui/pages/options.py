"""The Options page."""

from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from tcogui.gui.charts.marks import option_icon
from tcogui.gui.document import Document
from tcogui.gui.forms.fields import field_for
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import counted, outline_of, page_heading
from tcogui.gui.pages.list_page import ListPage
from tcogui.gui.pages.rows import add_rows, rows_section
from tcogui.gui.widgets import button, column, label, row
from tcogui.guide.answers import ALTERNATIVES
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.option import Option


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

    @property
    def option(self) -> Option:
        return self.scenario.options[self.current or ""]

    def item_icon(self, place: int) -> QIcon:
        return option_icon(place)

    def item_outline(self) -> object:
        scenario = self.scenario
        return (
            outline_of(self.option),
            scenario.baseline == self.current,
            [(key, item.name, item.runs_on) for key, item in scenario.workloads.items()],
            [
                (key, scenario.offers[key].name, scenario.offers[key].accelerator)
                for key in scenario.offers_of(self.option)
            ],
            self._sales(),
            self._spot_offers(),
        )

    def build_empty(self, page: Block) -> None:
        page.add(
            page_heading(
                "What could you do?",
                "Add one option for staying as you are, and one for each alternative.",
            )
        )

    def build_item(self, page: Block) -> None:
        key, option = self.key, self.option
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
        name = page.form.register(field_for(self.document, f"{key}.name"))
        top = row(column(None, status))
        top.insertWidget(0, name, 1)
        page.add(top)
        self._moves(page.section("moves", "What moves, and when", opened=True))
        offer = self._likely_offer()
        rows_section(
            page,
            f"{key}.contracts",
            "With no commitment, chips are rented on demand.",
            opened=True,
            offer=offer,
        )
        rows_section(
            page,
            f"{key}.purchases",
            "Chips to buy and run in a data centre.",
            opened=bool(option.purchases),
            offer=offer,
        )
        migration = page.section(
            "migration", "Migration", counted(len(option.migration.tasks), "task")
        )
        migration.the_rest(f"{key}.migration")
        add_rows(migration, f"{key}.migration.tasks")
        rows_section(
            page, f"{key}.staff", "People that this option needs, beyond those in every option."
        )
        rows_section(page, f"{key}.costs", "Storage, data transfer, support and one-time fees.")
        rows_section(
            page,
            f"{key}.credits",
            "Free spend from a supplier. It is used once, and may expire.",
            offer=offer,
        )
        self._spot(page.section("spot", "Spot chips", "cheaper, but can be interrupted"))
        self._leaving(
            page.section("leaving", "What you leave behind", "subletting, selling hardware")
        )
        to_gates = partial(self.document.reveal.emit, f"{key}.gates")
        page.add(row(button("Gates that it must pass", to_gates, "link", "signature"), None))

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

    def _sales(self) -> dict[str, str]:
        owned = [*self.scenario.purchases, *self.option.sell]
        return {purchase: name_of(self.scenario, "purchases", purchase) for purchase in owned}

    def _leaving(self, block: Block) -> None:
        block.field(f"{self.key}.stranded_recovery")
        for purchase, name in self._sales().items():
            block.field(f"{self.key}.sell.{purchase}", f"Sell {name} after")

    def _likely_offer(self) -> str | None:
        targets = [move.to for move in self.option.moves.values()]
        return next(iter([*targets, *self.scenario.offers_of(self.option)]), None)

    def _add_ready_made(self, kind: str) -> None:
        from tcogui.gui.guide.alternatives import offer_alternative

        offer_alternative(self.document, self, kind)

    def _add(self) -> None:
        key, changes = adding(self.scenario, "options", "New option")
        if self.scenario.baseline not in self.scenario.options:
            changes["baseline"] = key.removeprefix("options.")
        self.add((key, changes), "Add option")
