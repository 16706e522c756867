"""The questions that a speed is estimated from."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tcogui.catalog.speed.estimate import model_names
from tcogui.common.errors import InputError
from tcogui.formula import Unit
from tcogui.gui.forms.declared import declared_in, editor_for, entered
from tcogui.gui.widgets import ComboBox, column, label
from tcogui.scenario.declare import Number, Switch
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
        choices: dict[Any, str] | None = None
        if name == "model":
            names = dict.fromkeys(filter(None, (*model_names(), value)))
            choices = {None: "Choose…", "": BY_SIZE, **{model: model for model in names}}
            value = value or ("" if question.billion_parameters else None)
        elif name == "task":
            choices = {task: TASKS[task] for task in self._tasks}
        editor = editor_for(declaration, value, choices)
        if isinstance(editor, ComboBox):
            editor.currentIndexChanged.connect(self._arrange)
            editor.currentIndexChanged.connect(self.changed)
        elif isinstance(editor, QCheckBox):
            editor.setProperty("role", "field")
            editor.toggled.connect(self.changed)
        elif isinstance(declaration, Number):
            editor.set_unit(declaration.unit)
            if value is not None:
                editor.show_text(typed.editor_text(value, Unit(declaration.style), self._calendar))
            editor.textChanged.connect(self.changed)
        title = label("" if isinstance(declaration, Switch) else declaration.label, "muted")
        self.editors[name], self._cells[name] = editor, QWidget(self)
        self._cells[name].setLayout(column(title, editor, spacing=2))

    def _value(self, name: str) -> Any:
        text, declaration = entered(self.editors[name]), declared_in(Estimate, name)
        if not isinstance(declaration, Number):
            return text
        if not text:
            if Estimate.model_fields[name].default is not None:
                raise ValueError("Type a number.")
            return None
        if name in _SIZE:
            # Model sizes are written 70B, and the unit is already billions.
            text = text.rstrip("bB")
        return declaration.check(typed.read_number(text, Unit(declaration.style)))
