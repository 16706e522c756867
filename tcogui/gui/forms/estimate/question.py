"""The questions that a speed is estimated from."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tcogui.catalog.speed.estimate import model_names
from tcogui.common.errors import InputError
from tcogui.formula import Unit
from tcogui.gui.forms.declared import choice_box, choices_of, declared_in
from tcogui.gui.forms.editors import LineEditor
from tcogui.gui.widgets import ComboBox, column, label, switch, tooltip
from tcogui.scenario.declare import Choice, Number, Switch
from tcogui.scenario.records.estimate import TASKS, Estimate
from tcogui.scenario.timeline import Calendar
from tcogui.text import typed

BY_SIZE = "Another: give its size"
_COLUMNS = 4
_SIZE = ("billion_parameters", "billion_active")
_SERVING = ("user_speed", "input_tokens", "output_tokens")
_USUAL = ("task", "model", *_SIZE, *_SERVING, "sequence_length", "fill")
_MORE_SERVING = ("precision", "cache", "chips", "max_users", "formula_only")
_MORE_TRAINING = ("precision", "mfu", "run_factor", "formula_only")


class QuestionForm(QWidget):
    changed = Signal()

    def __init__(self, question: Estimate, tasks: tuple[str, ...], calendar: Calendar) -> None:
        super().__init__()
        self._tasks, self._calendar, self._more = tasks, calendar, False
        self.editors: dict[str, QWidget] = {}
        self._cells: dict[str, QWidget] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place, 1)
        for name in dict.fromkeys((*_USUAL, *_MORE_SERVING, *_MORE_TRAINING)):
            self._add(name, question)
        self._arrange()

    def show_more(self, more: bool) -> None:
        self._more = more
        self._arrange()

    def has_more(self, question: Estimate) -> bool:
        """Whether a question has an answer that is out of sight at first."""
        return any(
            getattr(question, name) != Estimate.model_fields[name].default
            for name in (*_MORE_SERVING, *_MORE_TRAINING)
        )

    def question(self) -> Estimate:
        """Raises InputError for the first answer that cannot be read."""
        values = {}
        for name in ("task", *self._asked(more=True)):
            try:
                values[name] = self._value(name)
            except ValueError as error:
                raise InputError(f"{declared_in(Estimate, name).label}: {error}") from None
        return Estimate.model_validate(values)

    def _asked(self, *, more: bool) -> list[str]:
        task = self._value("task")
        names = ["task"] if len(self._tasks) > 1 else []
        names += ["model", *(_SIZE if self._value("model") == "" else ())]
        if task == "inference":
            return [*names, *_SERVING, *(_MORE_SERVING if more else ())]
        names += ["sequence_length"] if task == "training" else ["sequence_length", "fill"]
        return [*names, *(_MORE_TRAINING if more else ())]

    def _arrange(self) -> None:
        asked = self._asked(more=self._more)
        for name, cell in self._cells.items():
            self._grid.removeWidget(cell)
            cell.setVisible(name in asked)
        for place, name in enumerate(asked):
            self._grid.addWidget(self._cells[name], *divmod(place, _COLUMNS))

    def _add(self, name: str, question: Estimate) -> None:
        declaration, value = declared_in(Estimate, name), getattr(question, name)
        editor: QWidget
        if name == "model":
            names = dict.fromkeys(filter(None, (*model_names(), value)))
            choices = {None: "Choose…", "": BY_SIZE, **{model: model for model in names}}
            editor = self._box(choices, value or ("" if question.billion_parameters else None))
        elif name == "task":
            editor = self._box({task: TASKS[task] for task in self._tasks}, value)
        elif isinstance(declaration, Choice):
            editor = self._box(choices_of(declaration), value)
        elif isinstance(declaration, Number):
            editor = self._line(declaration, value)
        else:
            editor = switch(declaration.label)
            editor.setChecked(value)
            editor.toggled.connect(self.changed)
        editor.setToolTip(tooltip(declaration.help))
        editor.setAccessibleName(declaration.label)
        title = label("" if isinstance(declaration, Switch) else declaration.label, "muted")
        self.editors[name], self._cells[name] = editor, QWidget(self)
        self._cells[name].setLayout(column(title, editor, spacing=2))

    def _box(self, choices: Mapping[Any, str], value: object) -> ComboBox:
        box = choice_box(choices, value)
        box.currentIndexChanged.connect(self._arrange)
        box.currentIndexChanged.connect(self.changed)
        return box

    def _line(self, number: Number, value: float | None) -> LineEditor:
        line = LineEditor()
        line.set_unit(number.unit)
        line.setPlaceholderText(number.absent)
        if value is not None:
            line.show_text(typed.editor_text(value, Unit(number.style), self._calendar))
        line.textChanged.connect(self.changed)
        return line

    def _value(self, name: str) -> Any:
        editor, declaration = self.editors[name], declared_in(Estimate, name)
        if isinstance(editor, ComboBox):
            return editor.currentData()
        if isinstance(editor, QCheckBox):
            return editor.isChecked()
        assert isinstance(editor, LineEditor) and isinstance(declaration, Number)
        text = editor.text().strip()
        if not text:
            if Estimate.model_fields[name].default is not None:
                raise ValueError("Type a number.")
            return None
        if name in _SIZE:
            # Model sizes are written 70B, and the unit is already billions.
            text = text.rstrip("bB")
        return declaration.check(typed.read_number(text, Unit(declaration.style)))
