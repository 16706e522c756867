"""What to ask for: the best deal for one option, against today's plan."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea

from tcogui.analysis.optimiser.best_deal import DRAWS, GOALS, Proposal, best_deal
from tcogui.analysis.optimiser.choices import FREEDOMS, choices_for
from tcogui.gui.analysis_view import NO_RANGES, AnalysisView
from tcogui.gui.dialogs import try_replace
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.risk.commitment_chart import CommitmentChart
from tcogui.gui.theme import theme
from tcogui.gui.widgets import ComboBox, Growing, button, column, frame, label, row, tooltip
from tcogui.model.results import Results
from tcogui.report.best_deal import headline, in_words
from tcogui.text import display

_HELP = {
    "terms": "Try each term that the offer has a price for.",
    "ladder": "Add contracts year by year, so that commitments follow demand.",
    "exits": "End a contract early, where it has an exit right and that costs less.",
    "go_live": "Slide the whole migration, with the contracts and purchases that it moves onto.",
    "moves": "Leave a workload where it runs, or add one that has a speed on the new chip.",
}
_NOTHING_TO_SIZE = (
    "This option has no contracts or purchases of its own to size. Add one on the Options page, "
    "or let something more change."
)
_BASES = {
    "own": "At the inputs' own values.",
    "mean": f"The average over {DRAWS} outcomes within the ranges, the same for every plan.",
    "p90": f"The cost that 9 in 10 of {DRAWS} outcomes stay under, the same ones for every plan.",
}


class BestDealView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.deal: Proposal | None = None
        self.option, self.goal = Picker("Option", 24), ComboBox("Lowest", 12)
        self.option.picked.connect(self.refresh)
        document.opened.connect(self.option.forget)
        self.goal.activated.connect(self.refresh)
        for key, text in GOALS.items():
            self.goal.addItem(text, key)
        for box in (self.option, self.goal):
            self.controls.addLayout(row(label(box.accessibleName()), box))
            self.controls.addSpacing(8)
        self.controls.addWidget(label("Also change"))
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
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName("The proposal")
        scroll.setWidget(self.steps)
        scroll.setStyleSheet(f"QScrollArea, QLabel {{ background: {theme().surface}; }}")
        self.apply = button("Apply this proposal", self._apply, "primary")
        applying = row(self.apply, None)
        words = column(self.headline, self.basis, scroll, applying, spacing=8, margin=12)
        self.chart = CommitmentChart()
        sides = Growing(frame("card", words), 4), Growing(self.chart, 5)
        self.content.setLayout(row(*sides, spacing=8))

    def work(self, results: Results) -> Work | str:
        self.deal, scenario = None, results.scenario
        best, goal = results.recommended or results.model.baseline, self.goal.currentData()
        option_id = self.option.offer(option_entries(results, results.options), best.id) or best.id
        for key, check in self.freedoms.items():
            check.setEnabled(bool(choices_for(scenario, option_id, [key])))
        freedoms = [k for k, c in self.freedoms.items() if c.isChecked() and c.isEnabled()]
        option = scenario.options[option_id]
        if not (option.contracts or option.purchases or freedoms):
            return _NOTHING_TO_SIZE
        if goal != "own" and not scenario.uncertain:
            return NO_RANGES
        return partial(best_deal, results, option_id, freedoms, goal)

    def draw(self, results: Results, outcome: Proposal) -> None:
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

    def _apply(self) -> None:
        if self.deal is not None:
            try_replace(self, self.document, self.deal.scenario, "Apply the best deal")
