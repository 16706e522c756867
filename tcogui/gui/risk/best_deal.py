"""What to ask for: the best deal for one option, against today's plan."""

from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QScrollArea

from tcogui.analysis.optimise_choices import FREEDOMS, choices_for
from tcogui.analysis.optimise_deal import DRAWS, GOALS, Deal, Position, best_deal
from tcogui.analysis.optimise_text import headline, in_words
from tcogui.gui.analysis_view import NO_RANGES, AnalysisView
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.results.axes import AmountAxis
from tcogui.gui.results.chart import Chart, Spot, padded
from tcogui.gui.results.legend import Key
from tcogui.gui.results.marks import pen
from tcogui.gui.theme import theme
from tcogui.gui.widgets import ComboBox, button, column, frame, label, row, tooltip
from tcogui.model.results import Results
from tcogui.scenario import display

_HELP = {
    "terms": "Try each term that the offer has a price for.",
    "ladder": "Add contracts year by year, so that commitments follow demand.",
    "go_live": "Slide the whole migration, with the contracts and purchases that it moves onto.",
    "moves": "Leave a workload where it runs, or add one that has a speed on the new chip.",
}
_NOTHING_TO_SIZE = (
    "This option has no contracts or purchases of its own to size. Add one on the Options page, "
    "or let something more change."
)
_BASES = {
    "own": "At the inputs' own values.",
    "mean": f"The average over {DRAWS} draws from the ranges, the same for every plan.",
    "p90": f"The cost that 9 in 10 of {DRAWS} draws stay under, the same draws for every plan.",
}


class CommitmentChart(Chart):
    def __init__(self) -> None:
        self._costs, self._commitments = AmountAxis("left"), AmountAxis("bottom")
        super().__init__("Cost against commitment", [self._costs, self._commitments])
        self.plot.layout.setContentsMargins(0, 8, 24, 0)
        self.curve = pg.PlotCurveItem(pen=pen(theme().accent, 2), antialias=True)
        self.today = pg.ScatterPlotItem(size=16, brush=theme().warning, pen=None, symbol="s")
        self.proposed = pg.ScatterPlotItem(size=12, brush=theme().good, pen=pen(theme().surface))
        for item in (self.curve, self.today, self.proposed):
            self.plot.addItem(item)
        self._named: list[tuple[str, Position]] = []
        self._currency = self._goal = ""

    def show_deal(self, deal: Deal) -> None:
        self._currency, self._goal = deal.scenario.finance.currency, GOALS[deal.goal]
        today = [] if deal.today.cost is None else [deal.today]
        self._named = []
        keys = []
        for item, name, colour, positions in (
            (self.proposed, "Proposal", theme().good, [deal.proposed]),
            (self.today, "Today's plan", theme().warning, today),
            (self.curve, "The proposal, with more or fewer chips", theme().accent, deal.curve),
        ):
            item.setData([p.committed for p in positions], [p.cost for p in positions])
            self._named += [(name, position) for position in positions]
            if positions:
                keys.append(Key(name, colour, "solid" if item is self.curve else ""))
        self.legend.show_keys(keys)
        self.note.setText(
            f"Up: {self._goal}. Across: the whole value of this option's own contracts and purchases."
        )
        costs = [position.cost or 0 for _, position in self._named]
        x = padded(0, max(position.committed for _, position in self._named))
        x, y = (-x[1] / 50, x[1]), padded(min(costs), max(costs))
        self._commitments.describe(self._currency, *x)
        self._costs.describe(self._currency, *y)
        self.set_ranges(x, y)

    def spot_at(self, x: float, y: float) -> Spot | None:
        if not self._named:
            return None
        pointer = self.pixel_of(x, y)
        name, near = min(
            self._named,
            key=lambda n: (
                self.pixel_of(n[1].committed, n[1].cost or 0) - pointer
            ).manhattanLength(),
        )
        committed, cost = (
            display.money(n or 0, self._currency) for n in (near.committed, near.cost)
        )
        return Spot([name, f"Committed: {committed}", f"{self._goal}: {cost}"])


class BestDealView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.deal: Deal | None = None
        self.option, self.goal = ComboBox(), ComboBox()
        self.option.setMinimumContentsLength(18)
        self.goal.setMinimumContentsLength(12)
        for key, text in GOALS.items():
            self.goal.addItem(text, key)
        for name, box in (("Option", self.option), ("Lowest", self.goal)):
            box.setAccessibleName(name)
            box.activated.connect(self.refresh)
            self.controls.addLayout(row(label(name, "muted"), box))
            self.controls.addSpacing(8)
        self.controls.addWidget(label("Also change", "muted"))
        self.freedoms = {key: QCheckBox(text) for key, text in FREEDOMS.items()}
        for key, check in self.freedoms.items():
            check.setToolTip(tooltip(_HELP[key]))
            check.clicked.connect(self.refresh)
            self.controls.addWidget(check)
        self.controls.addStretch(1)

        self.headline, self.basis = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.steps = label(wrap=True)
        self.steps.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.steps.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        scroll = QScrollArea()
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidgetResizable(True)
        scroll.setAccessibleName("The proposal")
        scroll.setWidget(self.steps)
        scroll.setStyleSheet(f"QScrollArea, QLabel {{ background: {theme().surface}; }}")
        self.apply = button("Apply this proposal", self._apply, "primary")
        words = frame("card")
        words.setLayout(
            column(self.headline, self.basis, scroll, row(self.apply, None), spacing=8, margin=12)
        )
        self.chart = CommitmentChart()
        sides = row(spacing=8)
        sides.addWidget(words, 4)
        sides.addWidget(self.chart, 5)
        self.content.setLayout(sides)

    def work(self, results: Results) -> Work | str:
        self.deal, scenario = None, results.scenario
        option_id, goal = self._list_options(results), self.goal.currentData()
        for key, check in self.freedoms.items():
            check.setEnabled(bool(choices_for(scenario, option_id, [key])))
        freedoms = [k for k, c in self.freedoms.items() if c.isChecked() and c.isEnabled()]
        option = scenario.options[option_id]
        if not (option.contracts or option.purchases or freedoms):
            return _NOTHING_TO_SIZE
        if goal != "own" and not scenario.uncertain:
            return NO_RANGES
        return partial(best_deal, results, option_id, freedoms, goal)

    def draw(self, results: Results, outcome: Deal) -> None:
        self.deal = deal = outcome
        currency = results.model.currency
        steps = in_words(results.scenario, deal.scenario, deal.option_id)
        now, was = (display.money(p.committed, currency) for p in (deal.proposed, deal.today))
        steps.append(f"You commit {now} in all." + (f" Today: {was}." if was != now else ""))
        if deal.owed_after_horizon >= 1:
            owed = display.money(deal.owed_after_horizon, currency)
            steps.append(f"{owed} of this option's contracts falls due after the horizon.")
        self.headline.setText(headline(deal))
        self.basis.setText(_BASES[deal.goal])
        self.steps.setText("\n\n".join(steps))
        self.apply.setEnabled(deal.proposed != deal.today)
        self.chart.show_deal(deal)

    def _list_options(self, results: Results) -> str:
        """Keeps the chosen option while it exists, and otherwise starts on the recommended one."""
        chosen = self.option.currentData()
        if chosen not in results.model.options:
            chosen = (results.recommended or results.model.baseline).id
        self.option.clear()
        for option in results.options:
            self.option.addItem(option.name, option.id)
        self.option.setCurrentIndex(self.option.findData(chosen))
        return str(chosen)

    def _apply(self) -> None:
        if self.deal is not None:
            self.document.replace(self.deal.scenario, "Apply the best deal")
