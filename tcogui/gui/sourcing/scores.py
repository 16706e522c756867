"""Criteria, weights and scores, beside what they come to against cost."""

from functools import partial
from typing import Any

from tcogui.analysis.sourcing.scores import scoring
from tcogui.gui.analysis_view import NO_ANSWER, answer_of, placeholder
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.form import Block
from tcogui.gui.pages.base import FormPage
from tcogui.gui.sourcing.score_chart import ScoreChart
from tcogui.gui.tables.view import FigureTable
from tcogui.gui.widgets import Growing, column, holding, icon_button, label, one_of, row
from tcogui.report.tables.scores import CRITERIA, SCORES_NOTE, score_points, scores_verdict, weights
from tcogui.scenario.editing import Changes, adding
from tcogui.scenario.keys import name_of, value_at

_TO_COME = "The options' scores will show here, against their cost."
_PURPOSE = (
    "Optional. Score what has no price, such as support, security or the supplier's finances. "
    f"{SCORES_NOTE}"
)


class ScoresTab(FormPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document, margin=0)
        self.verdict, self.chart = label(wrap=True), ScoreChart()
        self.weights = FigureTable("Weights", most_rows=5)
        self.weights.figures.longest_label, self.weights.rows_kept = 24, 3
        self._scored = holding(column(self.verdict, Growing(self.chart), self.weights))
        self._why_not = placeholder("")
        self._right = one_of(self._why_not, self._scored)
        self.setLayout(row(Growing(self.form), Growing(self._right), spacing=12))

    def refresh(self) -> None:
        super().refresh()
        results = answer_of(self.document)
        found = scoring(results) if results else None
        verdict = scores_verdict(results) if results else NO_ANSWER
        self._why_not.setText(verdict if self.scenario.sourcing.criteria else _TO_COME)
        self._right.setCurrentWidget(self._scored if found and found.leader else self._why_not)
        if results and found and found.leader:
            self.verdict.setText(verdict)
            self.chart.draw(score_points(results), results.model.currency)
            self.weights.show_table(weights(results, found))

    def outline(self) -> object:
        return list(self.scenario.sourcing.criteria), self._options()

    def build(self, page: Block) -> None:
        page.note(_PURPOSE)
        for key in (f"{CRITERIA}.{each}" for each in self.scenario.sourcing.criteria):
            item = page.item()
            item.field(f"{key}.name", "Criterion", span=2).editor.setProperty("role", "name")
            remove = partial(self.form.apply, {key: None}, "Remove criterion")
            removing = column(None, icon_button("trash-2", "Remove this criterion", remove))
            weight = self.form.register(field_for(self.document, f"{key}.weight"))
            item.add(row(Growing(weight), removing, spacing=0), 1)
            for option, name in self._options().items():
                own = f"{key}.scores.{option}"
                item.field(f"{own}.score", name, setter=partial(self._setting, own, "score"))
                setter = partial(self._setting, own, "reason")
                item.field(f"{own}.reason", setter=setter, span=2)
        page.action("Add a criterion", lambda: adding(self.scenario, CRITERIA, "Criterion")[1])

    def _options(self) -> dict[str, str]:
        names = {key: name_of(self.scenario, "options", key) for key in self.scenario.options}
        return {key: shortened(name, 24, names.values()) for key, name in names.items()}

    def _setting(self, score: str, field: str, value: Any) -> Changes:
        if value_at(self.scenario, score) is None:
            return {score: {field: value}} if value else {}
        return {f"{score}.{field}": value}
