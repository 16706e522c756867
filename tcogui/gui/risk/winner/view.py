"""The winner over any two inputs, beside the winner at each horizon."""

from PySide6.QtWidgets import QBoxLayout

from tcogui.analysis.sensitivity.winner_map import (
    WinnerMap,
    mappable_inputs,
    two_that_matter,
    winner_map,
)
from tcogui.common.progress import Progress, part_of
from tcogui.gui.analysis_view import AnalysisView
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.risk.horizons import HorizonsView
from tcogui.gui.risk.input_picker import InputPicker, input_names
from tcogui.gui.risk.winner.chart import WinnerChart
from tcogui.gui.widgets import button, column, label, row
from tcogui.model.results import Results


class WinnerMapView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.across, self.up = InputPicker("Across"), InputPicker("Up")
        for picker in (self.across, self.up):
            self.controls.addWidget(label(picker.accessibleName()))
            self.controls.addWidget(picker, 1)
            picker.chosen.connect(self.refresh)
        self.controls.addWidget(button("Swap", self._swap))
        self.chart = WinnerChart()
        self.content.setLayout(column(self.chart))
        # It has a job of its own, so that choosing another input leaves it be.
        self.horizons = HorizonsView(document)
        self.horizons.setFixedWidth(400)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.removeWidget(self.stack)
        layout.addLayout(row(self.stack, self.horizons), 1)
        document.opened.connect(self._forget)

    def work(self, results: Results) -> Work | str:
        names = input_names(results.scenario, mappable_inputs(results))
        for picker in (self.across, self.up):
            picker.offer(names)
        across, up = self.across.key, self.up.key
        if len(names) < 2:
            return "A map needs two inputs that the answer depends on."
        if len(results.options) == 1:
            return "There is only one option, so nothing can beat it. Add another to see a map."
        if across and across == up:
            return "Choose two different inputs."

        def run(progress: Progress) -> WinnerMap:
            if across and up:
                return winner_map(results, across, up, progress=progress)
            likely = two_that_matter(results, progress=part_of(progress, 0, 0.5))
            spare = [key for key in likely if key not in (across, up)]
            keys = across or spare.pop(0), up or spare.pop(0)
            return winner_map(results, *keys, progress=part_of(progress, 0.5, 1))

        return run

    def draw(self, results: Results, outcome: WinnerMap) -> None:
        for picker, span in ((self.across, outcome.across), (self.up, outcome.up)):
            if picker.key != span.key:
                picker.show_key(span.key)
        self.chart.show_map(results, outcome)

    def _swap(self) -> None:
        across, up = self.across.key, self.up.key
        self.across.show_key(up)
        self.up.show_key(across)
        self.refresh()

    def _forget(self) -> None:
        self.across.show_key("")
        self.up.show_key("")
