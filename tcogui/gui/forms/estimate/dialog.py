"""The dialog that estimates a workload's speed on each chip."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tcogui.catalog.speed.answer import EVIDENCE_NAMES, SpeedEstimate
from tcogui.catalog.speed.estimate import (
    home_chip,
    is_yardstick,
    speed_changes,
    tasks_of,
    workload_speed,
)
from tcogui.common.errors import InputError
from tcogui.gui.copying import make_copyable
from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.forms.estimate.cost_chart import ServingCostChart
from tcogui.gui.forms.estimate.question import QuestionForm
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import (
    Growing,
    button,
    column,
    fit_columns,
    holding,
    label,
    row,
    say,
    size_to_fit,
)
from tcogui.report.serving_costs import serving_costs
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import chip_name, name_of
from tcogui.scenario.records.estimate import Estimate
from tcogui.scenario.records.knowledge import BASES
from tcogui.scenario.timeline import Calendar
from tcogui.text.display import significant

CHIP, NOW, SPEED, RANGE, BASIS = range(5)
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class EstimateDialog(QDialog):
    def __init__(
        self, document: Document, workload_id: str, chips: list[str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Estimate speeds")
        size_to_fit(self, 1240, 680)
        self._document, self._scenario, self._id = document, document.scenario, workload_id
        self._workload = self._scenario.workloads[workload_id]
        self._found: dict[str, SpeedEstimate | InputError] = {}
        self._wanted = {chip for chip in chips if self._is_ours(chip)}
        # A floor would decide the answer against its chip, so it is used only when ticked.
        self._wanted_floors: set[str] = set()
        self.rows = {chip: QTreeWidgetItem([chip_name(chip), self._now(chip)]) for chip in chips}

        stored = self._stored_question()
        self.form = QuestionForm(
            stored, tasks_of(self._workload.kind), Calendar.of(self._scenario.finance)
        )
        self.more = QCheckBox("Show settings for engineers")
        self.more.toggled.connect(self.form.show_more)
        self.more.setChecked(self.form.has_more(stored))
        self.table = self._table()
        self.working = QPlainTextEdit()
        self.working.setReadOnly(True)
        self.working.setAccessibleName("How it was reached")
        self.working.setTabChangesFocus(True)
        self._working_title = label(role="heading")
        self.message = label(role="warning", wrap=True)
        self.ok = button("Use the ticked speeds", self.accept, "primary")
        self.ok.setDefault(True)
        self.chart = ServingCostChart()
        figures = column(self.table, self._working_title, self.working, spacing=8)
        figures.setStretchFactor(self.table, 2)
        figures.setStretchFactor(self.working, 3)
        beside = row(Growing(holding(figures)), Growing(self.chart), spacing=12)
        beside.setStretch(0, 11)
        beside.setStretch(1, 10)
        body = column(
            label(
                f"How fast is “{name_of(self._scenario, 'workloads', workload_id)}” on each chip?",
                "headline",
                wrap=True,
            ),
            label(
                "For models that generate text, and not for reinforcement learning. A trial on your "
                "own work beats any estimate, so a speed that you entered stays unless you tick it.",
                "muted",
                wrap=True,
            ),
            self.form,
            self.more,
            self.message,
            Growing(holding(beside)),
            row(None, button("Cancel", self.reject), self.ok),
            spacing=8,
            margin=16,
        )
        self.setLayout(body)
        self.form.changed.connect(self._estimate)
        self.table.currentItemChanged.connect(self._explain)
        self.table.itemChanged.connect(self._ticked)
        self._estimate()

    def _table(self) -> QTreeWidget:
        table = QTreeWidget()
        make_copyable(table)
        speed = "Times as fast" if self._workload.kind == "usage" else "Tokens a second"
        table.setHeaderLabels(["Chip", "Now", speed, "Could be", "Evidence"])
        table.setAccessibleName("Estimates")
        table.setRootIsDecorated(False)
        table.setUniformRowHeights(True)
        table.setProperty("role", "figures")
        table.addTopLevelItems(list(self.rows.values()))
        for item in (table.headerItem(), *self.rows.values()):
            for place in (SPEED, RANGE):
                item.setTextAlignment(
                    place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
        table.setCurrentItem(next(iter(self.rows.values())))
        return table

    def _key(self, chip: str) -> str:
        return f"workloads.{self._id}.speed.{chip}"

    def _stored_question(self) -> Estimate:
        asked = (self._scenario.estimates.get(self._key(chip)) for chip in self.rows)
        tasks = tasks_of(self._workload.kind)
        return next((q for q in asked if q and q.task in tasks), Estimate(task=tasks[0]))

    def _is_ours(self, chip: str) -> bool:
        """Whether the speed is empty or filled in by tcogui, and so is replaced without asking."""
        source = self._scenario.sources.get(self._key(chip))
        if chip not in self._workload.speed:
            return True
        if source and source.basis in ("measured", "quoted"):
            return False
        return self._key(chip) in self._scenario.estimates or bool(source and not source.confirmed)

    def _now(self, chip: str) -> str:
        if chip not in self._workload.speed:
            return "empty"
        source = self._scenario.sources.get(self._key(chip))
        basis = BASES[source.basis].lower() if source and source.basis else "entered"
        return f"{significant(self._workload.speed[chip])}, {basis}"

    def _estimate(self) -> None:
        self._found, problem, costs = {}, "", None
        try:
            question = self.form.question()
        except InputError as error:
            problem = str(error)
        else:
            if question.model or question.billion_parameters:
                self._found = {chip: self._answer(chip, question) for chip in self.rows}
            answered = any(isinstance(found, SpeedEstimate) for found in self._found.values())
            if question.serves and answered:
                costs = serving_costs(self._scenario, list(self.rows), question)
        self.chart.setVisible(bool(costs and costs.curves))
        if costs:
            self.chart.draw(costs)
        say(self.message, problem)
        self.table.blockSignals(True)
        for chip, item in self.rows.items():
            self._fill(chip, item)
        self.table.blockSignals(False)
        fit_columns(self.table)
        self.ok.setEnabled(bool(self._chosen()))
        self._explain()

    def _answer(self, chip: str, question: Estimate) -> SpeedEstimate | InputError:
        try:
            return workload_speed(
                self._scenario, self._id, chip, question, keep_home=self._keeps_home()
            )
        except InputError as error:
            return error

    def _keeps_home(self) -> bool:
        return home_chip(self._scenario, self._id) not in self._wanted

    def _ticks_for(self, chip: str) -> set[str]:
        found = self._found.get(chip)
        is_floor = isinstance(found, SpeedEstimate) and found.evidence == "floor"
        return self._wanted_floors if is_floor else self._wanted

    def _fill(self, chip: str, item: QTreeWidgetItem) -> None:
        found, cells = self._found.get(chip), ["", "", ""]
        item.setData(CHIP, Qt.ItemDataRole.CheckStateRole, None)
        item.setData(BASIS, Qt.ItemDataRole.DecorationRole, None)
        if isinstance(found, InputError):
            cells[-1] = "None: see why"
            item.setIcon(BASIS, icon("circle-alert", theme().error))
        elif found:
            spread = f"{significant(found.low, 3)} to {significant(found.high, 3)}"
            cells = [significant(found.speed, 3), spread, EVIDENCE_NAMES[found.evidence]]
            if found.evidence == "floor":
                cells[1] = "or far more"
            if is_yardstick(self._scenario, self._id, chip):
                cells[1:] = "–", "Today's chip"
            item.setCheckState(CHIP, _TICKED if chip in self._ticks_for(chip) else _UNTICKED)
            if found.warnings:
                item.setIcon(BASIS, icon("triangle-alert", theme().warning))
        for place, text in enumerate(cells, SPEED):
            item.setText(place, text)

    def _chip_of(self, item: QTreeWidgetItem | None) -> str:
        return next((chip for chip, row in self.rows.items() if row is item), "")

    def _ticked(self, item: QTreeWidgetItem) -> None:
        chip = self._chip_of(item)
        ticks = self._ticks_for(chip)
        (ticks.add if item.checkState(CHIP) == _TICKED else ticks.discard)(chip)
        # Whether today's speed is kept changes the others.
        self._estimate()

    def _chosen(self) -> list[str]:
        return [
            chip
            for chip, found in self._found.items()
            if chip in self._ticks_for(chip) and isinstance(found, SpeedEstimate)
        ]

    def _explain(self) -> None:
        chip = self._chip_of(self.table.currentItem())
        found = self._found.get(chip)
        if isinstance(found, InputError):
            title, lines = f"Why there is no estimate for {chip_name(chip)}", [str(found)]
        elif found:
            title = f"How the estimate for {chip_name(chip)} was reached"
            lines = [f"Check: {warning}" for warning in found.warnings]
            lines += [f"{count}. {step}" for count, step in enumerate(found.working, 1)]
        else:
            title, lines = (
                "How it was reached",
                ["Choose the model that is most like yours, or give its size."],
            )
        self._working_title.setText(title)
        self.working.setPlainText("\n".join(lines))

    def accept(self) -> None:
        chosen, changes = self._chosen(), Changes()
        for chip in chosen:
            changes |= speed_changes(
                self._scenario, self._id, chip, self.form.question(), keep_home=self._keeps_home()
            )
        if chosen and try_edit(self, self._document, changes, "Estimate speeds"):
            super().accept()
