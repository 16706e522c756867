"""The views of the simulation: its one chart, and all its figures."""

from dataclasses import replace

from PySide6.QtWidgets import QSpinBox, QWidget

from tcogui.analysis.simulation.result import SimulationResult
from tcogui.gui.analysis_view import NO_ANSWER, NO_RANGES, Waiting
from tcogui.gui.charts.names import with_short_names
from tcogui.gui.document import Document
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.risk.fan_chart import FanChart
from tcogui.gui.risk.spread_chart import SpreadChart
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.theme import theme
from tcogui.gui.widgets import (
    ComboBox,
    DocumentView,
    Growing,
    column,
    ignore_wheel,
    label,
    one_of,
    restyle,
    row,
    say,
)
from tcogui.model.results import Results
from tcogui.report.risk.middle_case import middle_case, outliers
from tcogui.report.tables.simulation import simulated

_DRAWS = (1000, 5000, 20_000, 100_000, 1_000_000)


class OutlookView(DocumentView):
    """Shows `content` only while the simulation is of the current inputs."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        simulator, self.content = document.simulator, QWidget()
        self.waiting = Waiting(
            simulator.cancel, lambda: simulator.run(simulator.draws, simulator.seed)
        )
        self.stack = one_of(self.waiting, self.content)
        simulator.changed.connect(self.invalidate)
        simulator.job.progressed.connect(self.waiting.show_progress)

    def draw(self, results: Results, simulation: SimulationResult) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        results, simulator = self.document.results, self.document.simulator
        if results is not None and simulator.simulation is not None:
            self.draw(results, simulator.simulation)
            self.stack.setCurrentWidget(self.content)
            return
        self.stack.setCurrentWidget(self.waiting)
        if results is None or not results.scenario.uncertain:
            self.waiting.say(NO_RANGES if results else NO_ANSWER)
        elif simulator.job.running:
            self.waiting.say(f"Simulating {simulator.draws:,} outcomes…", working=True)
        else:
            self.waiting.say(simulator.refusal or "Cancelled.", can_retry=not simulator.refusal)


class SpreadView(OutlookView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart, self.middle = SpreadChart(), label(wrap=True)
        self.content.setLayout(column(Growing(self.chart), self.middle))
        self.setLayout(column(self.stack))

    def draw(self, results: Results, simulation: SimulationResult) -> None:
        self.chart.draw(results, simulation)
        leader = results.recommended
        say(self.middle, with_short_names(results, middle_case(results, simulation, leader), 36))
        restyle(
            self.middle, "role", "warning" if outliers(results, simulation, leader) else "muted"
        )


class LikelihoodView(OutlookView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.draws, self.seed = ComboBox("Outcomes", 17), QSpinBox()
        self.option = Picker("Option in the chart")
        ignore_wheel(self.seed)
        self.seed.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.seed.setStyleSheet(
            f"QSpinBox {{ border: 1px solid {theme().border}; border-radius: 4px; padding: 2px; }}"
            f"QSpinBox:focus {{ border-color: {theme().accent}; }}"
        )
        self.draws.addItems([f"{count:,} outcomes" for count in _DRAWS])
        self.draws.setCurrentIndex(_DRAWS.index(document.simulator.draws))
        self.seed.setRange(0, 999_999)
        self.seed.setValue(document.simulator.seed)
        self.seed.setKeyboardTracking(False)
        self.seed.setAccessibleName("Seed")
        self.draws.activated.connect(self._run)
        self.seed.valueChanged.connect(self._run)
        self.option.picked.connect(self.refresh)
        document.opened.connect(self.option.forget)
        self.table = FigureTable("Simulated figures by option", most_rows=6)
        self.table.figures.longest_label = 24
        self.fan = FanChart()
        self.content.setLayout(column(self.table, Growing(self.fan)))
        controls = row(
            self.draws,
            label("Seed"),
            self.seed,
            None,
            label("Chart, against the baseline"),
            self.option,
        )
        self.setLayout(column(controls, self.stack))

    def draw(self, results: Results, simulation: SimulationResult) -> None:
        found = simulation.options
        options = sorted(results.options, key=lambda option: -found[option.id].chance_cheapest)
        table = simulated(results, simulation, options).rounded()
        if all(each.chance_eligible == 1 for each in found.values()):
            table = table.pick(*(c.id for c in table.columns if c.id != "chance_eligible"))
        columns = [replace(c, text=c.text.replace(" ", "\n", 1)) for c in table.columns]
        self.table.show_table(replace(table, columns=columns))
        rivals = [option for option in options if option.saving]
        chosen = self.option.offer(option_entries(results, rivals))
        shown = [results.model.baseline, *(option for option in rivals if option.id == chosen)]
        self.fan.draw(results, simulation, shown)

    def _run(self) -> None:
        self.document.simulator.run(_DRAWS[self.draws.currentIndex()], self.seed.value())
