"""What an option does to the company's budget, in the base case or under a what-if."""

from tcogui.analysis.decision.choice import chosen_option
from tcogui.analysis.what_ifs.cases import BASE_CASE, Case, WhatIfChoice, what_if_choices
from tcogui.gui.analysis_view import placeholder
from tcogui.gui.charts.chart import Chart
from tcogui.gui.dialogs import run, try_edit
from tcogui.gui.document import Document
from tcogui.gui.jobs import Job
from tcogui.gui.results.budget.chart import BudgetChart
from tcogui.gui.results.budget.codes import TITLE, CodesDialog
from tcogui.gui.results.explanation import show_explanation
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.results.tabs import Tab
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.waiting import WORKING
from tcogui.gui.widgets import (
    ElidedLabel,
    Growing,
    button,
    column,
    label,
    one_of,
    row,
    say,
    scrolling,
    switch,
    tooltip,
)
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.verdict import why_not_eligible
from tcogui.report.budget import statement
from tcogui.report.budget.flat import accounts_in_use
from tcogui.report.budget.periods import MONTH, QUARTER, YEAR, spans
from tcogui.report.tables.comparison import in_rank_order
from tcogui.scenario.keys import input_at, value_at

ALONE, AGAINST = "Alone", "Against the baseline"
_PATIENCE_S = 0.04
_MOST_ROWS = 12


class BudgetTab(Tab):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.job = document, Job(self)
        self._choice: WhatIfChoice | None = None
        # The last what-if that was asked for, of which results, and its answer once there is one.
        self._asked: tuple[Results, str] | None = None
        self._case: Case | None = None

        self.option, self.view = Picker("Option", 20), Picker("Alone or against the baseline", 16)
        self.span, self.case = Picker("Period", 7), Picker("Case", 22)
        for picker in (self.option, self.view, self.span, self.case):
            picker.setMinimumWidth(80)  # or they would set the least width of the whole page
        self.exported = switch("In the exports")
        self.exported.setToolTip(tooltip(input_at("what_ifs.any.exported").help))
        self.about, self.signs = ElidedLabel(role="warning"), ElidedLabel(role="muted")
        self.table = FigureTable("Budget", most_rows=_MOST_ROWS)
        self.bridge = FigureTable("From cash to NPV")
        self.table.rows_kept = _MOST_ROWS
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.bridge.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.bridge.horizontalHeader().hide()
        self.bridge.horizontalHeader().setStretchLastSection(True)
        self.chart, self.nothing = BudgetChart(), placeholder("")
        self.chart.canvas.setMinimumHeight(90)

        pickers = row(
            *(self.option, self.view, label("By"), self.span, label("Case"), self.case),
            *(self.exported, None, button(f"{TITLE}…", self._edit_codes, "link")),
            button("Export as CSV…", document.flat_table_wanted.emit, "link"),
        )
        to_npv = column(label("From cash to NPV", "heading"), Growing(self.bridge), spacing=2)
        below = row(Growing(self.chart, 2), Growing(to_npv), spacing=8)
        self.figures = scrolling(column(self.signs, self.table, Growing(below), spacing=4))
        self.stack = one_of(self.figures, self.nothing)
        self.setLayout(column(pickers, self.about, Growing(self.stack), spacing=4))

        self.exported.clicked.connect(self._choose_for_exports)
        self.job.finished.connect(self._costed)
        self.job.refused.connect(self.nothing.setText)
        for view in (self.table, self.bridge, self.chart):
            view.figure_chosen.connect(self._explain)

    def figure_views(self) -> list[FigureTable | Chart]:
        """None for the page to explain, since a what-if's figures are not the document's."""
        return []

    def draw(self, results: Results) -> None:
        choices = {choice.switch: choice for choice in what_if_choices(results)}
        names = [(key, choice.name, None) for key, choice in choices.items()]
        self._choice = choice = choices.get(self.case.offer([("", BASE_CASE, None), *names]) or "")
        self.exported.setVisible(choice is not None)
        if choice is None:
            self.job.cancel()
            self._asked, self._case = None, Case(BASE_CASE, "", results)
        else:
            self.exported.setChecked(bool(value_at(results.scenario, choice.switch)))
            if not (self._asked and self._asked[0] is results and self._asked[1] == choice.switch):
                self._asked, self._case = (results, choice.switch), None
                self.job.start(lambda _: choice.costed(results))
                self.job.finish_within(_PATIENCE_S)
        self._show(results)

    def _costed(self, case: Case) -> None:
        self._case = case
        if self._asked:
            self._show(self._asked[0])

    def _show(self, base: Results) -> None:
        """The pickers follow the base case, so that a what-if does not change the option on show."""
        chosen = chosen_option(base)
        entries = option_entries(base, in_rank_order(base))
        option_id = self.option.offer(entries, chosen.id if chosen else None) or ""
        views = (ALONE,) if option_id == base.model.baseline.id else (ALONE, AGAINST)
        against = self.view.offer([(view, view, None) for view in views]) == AGAINST
        by = self.span.offer([(span, span, None) for span in (YEAR, QUARTER, MONTH)]) or YEAR
        case, results = self._case, self._case.results if self._case else None
        self.stack.setCurrentWidget(self.figures if results else self.nothing)
        if case is None or results is None:
            self.about.hide()
            self.nothing.setText(case.description if case else WORKING)
            return
        option = results.model.options[option_id]
        baseline = results.model.baseline if against else None
        shown = filter(None, (option, baseline))
        said = [f"“{o.name}” {why}." for o in shown if (why := why_not_eligible(results, o))]
        if self._choice:
            said.append(f"A what-if, which changes nothing in your scenario. {case.description}")
        _say(self.about, " ".join(said))
        _say(self.signs, f"{statement.signs(baseline)} {statement.BEFORE_TAX}")
        table = statement.budget(results, option, spans(results.model.calendar, by), baseline)
        self.table.show_table(statement.without_empty_rows(table))
        bridge = statement.npv_bridge(results, option, baseline)
        self.bridge.show_table(statement.without_empty_rows(bridge))
        self.bridge.setMinimumHeight(self.bridge.verticalHeader().length() + 4)
        title = option.name + ", against the baseline" * against
        self.chart.draw(table, results.model.currency, f"{case.name}: {title}")

    def _explain(self, figure: Figure) -> None:
        show_explanation(self, self._document, figure, self._case if self._choice else None)

    def _choose_for_exports(self, wanted: bool) -> None:
        if choice := self._choice:
            changes = choice.exporting(self._document.scenario, wanted)
            text = f"{'Export' if wanted else 'Stop exporting'} what-if “{choice.name}”"
            if not try_edit(self, self._document, changes, text):
                self.exported.setChecked(not wanted)

    def _edit_codes(self) -> None:
        if results := self._document.results:
            run(CodesDialog(self, self._document, accounts_in_use(results)))


def _say(line: ElidedLabel, text: str) -> None:
    say(line, text)
    line.setToolTip(tooltip(text))
