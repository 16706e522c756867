"""The Workloads page."""

from functools import partial

from tcogui.gui.charts.path import PathChart
from tcogui.gui.dialogs import run
from tcogui.gui.document import Document
from tcogui.gui.forms.estimate.dialog import EstimateDialog
from tcogui.gui.forms.form import Block, any_in_use
from tcogui.gui.forms.path.editor import PathEditor
from tcogui.gui.forms.placement import PlacementDialog
from tcogui.gui.pages.base import counted, page_heading
from tcogui.gui.pages.list_page import ListPage
from tcogui.gui.widgets import button, row
from tcogui.report.paths import path_picture
from tcogui.scenario.editing import Changes, adding, changing_kind, duplicating
from tcogui.scenario.keys import chip_name
from tcogui.scenario.paths import EditablePath
from tcogui.scenario.placing import can_run, likely_home, running_on
from tcogui.scenario.records.workload import KIND_INPUTS, KINDS, Workload
from tcogui.text import display

_NEW_NAMES = {
    "usage": "Current usage",
    "inference": "Inference",
    "training": "Training",
    "fine_tuning": "Fine-tuning",
}
_MOST_SPARE_CHIPS = 9


class WorkloadsPage(ListPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "workloads")
        self.chart: PathChart | None = None
        for kind, words in KINDS.items():
            self.add_menu.addAction(words, partial(self._add, kind))

    @property
    def workload(self) -> Workload:
        return self.scenario.workloads[self.current or ""]

    def item_outline(self) -> object:
        return (
            self.workload.kind,
            self._amounts(),
            self._chips(),
            self.scenario.bands,
            len(self.workload.shape),
            any_in_use(self.scenario, *self._prompt_keys()),
        )

    def refresh(self) -> None:
        super().refresh()
        if self.chart and self.current:
            self.chart.draw(path_picture(self.scenario, self.key))
            self._describe_budget()

    def build_empty(self, page: Block) -> None:
        page.add(
            page_heading(
                "What do you run?",
                "A workload is work that every option has to do. If all you know is the bill, start with chip-hours.",
            )
        )
        for kind, words in KINDS.items():
            page.add(row(button(words, partial(self._add, kind), "link", "plus"), None))

    def build_item(self, page: Block) -> None:
        key, current, chips = self.key, self.current or "", self._chips()
        work = page.section("work", "The work", opened=True)
        self.chart = PathChart("Demand")
        work.add(self.chart)
        work.field(f"{key}.name")
        work.field(f"{key}.kind", setter=lambda kind: changing_kind(self.scenario, current, kind))
        work.field(f"{key}.runs_on", setter=lambda offer: running_on(self.scenario, key, offer))
        for name in self._amounts():
            sets_size = name == self.workload.size_field
            work.field(f"{key}.{name}", setter=self._setting_size if sets_size else None)
        work.field(f"{key}.growth")
        self._budget(work)
        prompts = self._prompt_keys()
        if self.workload.kind == "inference" or any_in_use(self.scenario, *prompts):
            summary = "what a pay-per-token service bills for input"
            block = work.on_request("prompts", "Prompts", *prompts, summary=summary)
            for prompt in prompts:
                block.field(prompt)

        speeds = page.section("speed", "Speed on each chip", opened=True)
        if self.workload.kind == "usage":
            speeds.note(
                "Enter 1 for the chip that the hours were counted on, and 2 for one twice as fast."
            )
        elif not chips:
            speeds.note("Chips appear here once they are on the Prices page.")
        for chip in speeds.some_of("speeds", [(f"{key}.speed.{chip}", chip) for chip in chips]):
            speeds.field(f"{key}.speed.{chip}", chip_name(chip))
        if chips:
            speeds.add(row(button("Estimate…", self._estimate, "link", "activity"), None))

        self._load(
            page.section("load", "Load over the day", "varies" if self.workload.shape else "steady")
        )
        more = page.section("more", "More", "dates, experiments, smallest size")
        more.fields(key, "first_month", "last_month", "experiments")
        for chip in more.some_of("fewest", [(f"{key}.min_chips.{chip}", chip) for chip in chips]):
            more.field(f"{key}.min_chips.{chip}", f"Fewest {chip_name(chip)}", fallback=0)

    def _prompt_keys(self) -> list[str]:
        return [f"{self.key}.input_ratio", f"{self.key}.cached_share"]

    def _budget(self, work: Block) -> None:
        path, deviation = f"{self.key}.path", f"{self.key}.deviation"
        block = work.on_request(path, "Budget", path, deviation)
        block.editor(path, PathEditor(self.document, self.key))
        block.field(deviation, span=2)

    def _describe_budget(self) -> None:
        path, periods = f"{self.key}.path", len(self.workload.path)
        fold, growth = self.form.folds[path], self.form.field(f"{self.key}.growth")
        fold.summary.setText(counted(periods, "period") if periods else "by month, quarter or year")
        if periods and path not in self.form.opened:
            fold.set_open(True)
        if growth:
            growth.caption.setText("Growth after the budget" if periods else growth.title)

    def _setting_size(self, size: float | None) -> Changes:
        changes = EditablePath.of(self.scenario, self.key).rescaling(size)
        if len(changes) > 1:
            self.document.notice.emit("The budget's amounts change in the same proportion.")
        return changes

    def _estimate(self) -> None:
        run(EstimateDialog(self.document, self.current or "", self._chips(), self))

    def _load(self, block: Block) -> None:
        key, bands = self.key, self.scenario.bands
        block.note(
            "Enter each band's load against the others: 2 is twice as busy as 1. Chips are needed "
            "for the peak, and stand idle in the quiet hours unless they scale down."
        )
        block.notice(f"{key}.shape")
        for band, share in enumerate(bands):
            which = "Busiest" if band == 0 else "Quietest" if band == len(bands) - 1 else "Next"
            title = f"{which} {display.percent(share, 1)} of hours"
            block.field(
                f"{key}.shape.{band}", title, setter=partial(self._setting_load, band), fallback=1
            )
        block.new_row()
        block.fields(key, "target_utilisation", "autoscale", "deferrable")
        if self.workload.shape:
            block.action("Make the load steady", lambda: {f"{key}.shape": None}, "trash-2")

    def _setting_load(self, band: int, load: float | None) -> Changes:
        count = len(self.scenario.bands)
        shape = [*self.workload.shape, *[1] * count][:count]
        shape[band] = 1 if load is None else load
        return {f"{self.key}.shape": shape}

    def _amounts(self) -> list[str]:
        """The inputs of this kind, and any of another kind that a file has left set."""
        own = KIND_INPUTS.get(self.workload.kind or "", ())
        return [
            name
            for name in dict.fromkeys(name for names in KIND_INPUTS.values() for name in names)
            if name in own or getattr(self.workload, name) != Workload.model_fields[name].default
        ]

    def _chips(self) -> list[str]:
        offers = self.scenario.offers
        priced = dict.fromkeys(offer.accelerator for offer in offers.values())
        used = [offers[offer].accelerator for offer in self.scenario.used_offers()]
        # A long price list would bury the chips that matter.
        shown = [
            *(priced if len(priced) <= _MOST_SPARE_CHIPS else used),
            *self.workload.speed,
            *self.workload.min_chips,
        ]
        return [chip for chip in dict.fromkeys(shown) if chip]

    def _add(self, kind: str) -> None:
        scenario = self.scenario
        home = likely_home(scenario, kind)
        added = adding(scenario, "workloads", _NEW_NAMES[kind], kind=kind, runs_on=home)
        if changes := self._placed(added, None):
            key = added[0]
            offer = scenario.offers.get(changes[key]["runs_on"])
            if offer and offer.accelerator and kind == "usage":
                changes[key]["speed"] = {offer.accelerator: 1}
            self.add((key, changes), "Add workload")

    def duplicate(self) -> None:
        added = duplicating(self.scenario, self.key)
        if changes := self._placed(added, self.current):
            self.add((added[0], changes), "Duplicate workload")

    def _placed(self, added: tuple[str, Changes], original: str | None) -> Changes | None:
        """With its moves, if there is any choice to make. None if the user gives up."""
        scenario = self.scenario
        kind = added[1][added[0]].get("kind")
        places = sum(can_run(scenario, kind, offer) for offer in scenario.offers)
        moving = any(option.moves for option in scenario.options.values())
        if places < 2 or not (moving or len(scenario.options) > 1):
            return added[1]
        dialog = PlacementDialog(self, scenario, added, original)
        return dialog.changes() if run(dialog) else None
