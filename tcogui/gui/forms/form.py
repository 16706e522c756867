"""A scrolling form. Pages describe what is on it; it keeps itself in step with the scenario."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QLayout, QScrollArea, QWidget

from tcogui.gui.dialogs import try_edit
from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import Field, field_around
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.steady import Steady, lay_out_now
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import ElidedLabel, button, column, frame, label, restyle, row, say
from tcogui.scenario.declare import Input, layout
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import split_key, value_at
from tcogui.scenario.schema import Scenario
from tcogui.text import display

if TYPE_CHECKING:
    from tcogui.gui.forms.path.editor import PathEditor

COLUMNS = 3
AT_A_TIME = 15
T = TypeVar("T")


class Block(QWidget):
    """Fields flow across it in a grid; anything else takes a row of its own."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(6)
        for place in range(COLUMNS):
            self._grid.setColumnStretch(place, 1)
            self._grid.setColumnMinimumWidth(place, 1)
        self._cell = 0

    def field(self, key: str, title: str | None = None, *, span: int = 1, **more: Any) -> Field:
        field = self.form.register(field_for(self.form.document, key, title, **more))
        self.add(field, span)
        return field

    def fields(self, prefix: str, *names: str) -> None:
        for name in names:
            self.field(f"{prefix}.{name}")

    def editor(self, key: str, editor: PathEditor) -> None:
        """For a whole list of inputs, with a place for its problems."""
        self.form.editors[key] = editor
        self.add(editor)
        self.notice(key)

    def on_request(self, name: str, title: str, *keys: str, summary: str = "") -> Block:
        """For rare inputs: only a link, until it is clicked or one of `keys` is in use."""
        opened = any_in_use(self.form.document.scenario, *keys)
        fold = Fold(self.form, name, title, summary, "link", opened)
        self.add(fold)
        return fold.body

    def the_rest(self, prefix: str, *left_out: str) -> None:
        """A field for each input of a record that has none yet, so that a new input needs no placing."""
        record: type = type(value_at(self.form.document.scenario, prefix))
        placed = {field.key for field in self.form.all_fields}
        for name, slot in layout(record).items():
            single = slot.shape == "single" and isinstance(slot.item, Input)
            if single and name not in ("name", *left_out) and f"{prefix}.{name}" not in placed:
                self.field(f"{prefix}.{name}")

    def add(self, part: QWidget | QLayout, span: int = COLUMNS) -> None:
        if self._cell % COLUMNS + span > COLUMNS:
            self.new_row()
        line, place = divmod(self._cell, COLUMNS)
        if isinstance(part, QWidget):
            self._grid.addWidget(part, line, place, 1, span)
        else:
            self._grid.addLayout(part, line, place, 1, span)
        self._cell += span

    def new_row(self) -> None:
        self._cell += -self._cell % COLUMNS

    def note(self, text: str) -> None:
        self.add(label(text, "muted", wrap=True))

    def notice(self, key: str) -> None:
        """A place for problems with a whole group of inputs."""
        notice = self.form.notices[key] = label(wrap=True)
        self.add(notice)
        notice.hide()

    def action(self, text: str, changes: Callable[[], Changes], symbol: str = "plus") -> None:
        def run() -> None:
            self.form.finish_typing()
            self.form.apply(changes(), text)

        self.add(row(button(text, run, "link", symbol), None))

    def some_of(self, name: str, items: Sequence[tuple[str, T]]) -> list[T]:
        """Of a long list, by key, only those that are turned to. Fields for all would take seconds."""
        form, count = self.form, len(items)
        form.lists[name] = [key for key, _ in items]
        shown = form.shown_of(name, count)
        first, end = shown.start, shown.stop
        form.first_shown[name] = first
        if count > AT_A_TIME:
            earlier = button("Previous", lambda: form.turn(name, first - AT_A_TIME), "link")
            later = button("Next", lambda: form.turn(name, end), "link")
            earlier.setEnabled(first > 0)
            later.setEnabled(end < count)
            span = "{} to {} of {}".format(*map(display.number, (first + 1, end, count)))
            self.add(row(earlier, later, label(span, "muted"), None))
        return [item for _, item in items[shown]]

    def item(self) -> Block:
        """A block beneath a rule: one of several alike."""
        holder, block = frame("row"), Block(self.form)
        layout = column(block)
        layout.setContentsMargins(0, 6, 0, 0)
        holder.setLayout(layout)
        self.add(holder)
        return block

    def section(self, name: str, title: str, summary: str = "", *, opened: bool = False) -> Block:
        """A card that folds away. `name` is what its state is remembered under."""
        fold, card = Fold(self.form, name, title, summary, "section", opened), frame("card")
        layout = column(fold)
        layout.setContentsMargins(10, 4, 10, 6)
        card.setLayout(layout)
        self.add(card)
        return fold.body

    def more(self, name: str, summary: str = "") -> Block:
        fold = Fold(self.form, f"{name}.more", "More", summary, "link", opened=False)
        self.add(fold)
        return fold.body


class Fold(QWidget):
    def __init__(
        self, form: Form, name: str, title: str, summary: str, role: str, opened: bool
    ) -> None:
        super().__init__()
        self.name, self.body = name, Block(form)
        self._form, self._role = form, role
        self.toggle = button(title, lambda: self.set_open(self.body.isHidden()), role)
        self.summary = ElidedLabel(summary, "muted")
        header = row(self.toggle)
        header.addWidget(self.summary, 1)
        self.setLayout(column(header, self.body, spacing=2))
        self._show(form.opened.get(name, opened))
        form.folds[name] = self

    def set_open(self, opened: bool) -> None:
        self._form.opened[self.name] = opened
        self._show(opened)

    def _show(self, opened: bool) -> None:
        colour = theme().accent if self._role == "link" else None
        self.body.setVisible(opened)
        self.toggle.setIcon(icon("chevron-down" if opened else "chevron-right", colour))


class Form(QScrollArea):
    def __init__(self, document: Document, margin: int = 12) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document, self._margin = document, margin
        self.all_fields: list[Field] = []
        self.notices: dict[str, QLabel] = {}
        self.folds: dict[str, Fold] = {}
        self.editors: dict[str, PathEditor] = {}
        self.opened: dict[str, bool] = {}
        # For each long list: its keys, and the place of the first on show.
        self.lists: dict[str, list[str]] = {}
        self.first_shown: dict[str, int] = {}
        self.steady = Steady(self, field_around)
        self._describe: Callable[[Block], None] = lambda _: None
        self._outline: object = object()
        self._known_problems: set[str] = set()
        document.opened.connect(self._forget)
        document.unentered.discarded.connect(self._discard_typing)

    def present(self, outline: object, build: Callable[[Block], None]) -> None:
        """Rebuild only if `outline`, which stands for all that `build` depends on, has changed."""
        with self.steady():
            if outline != self._outline:
                self._outline, self._describe = outline, build
                self._rebuild(build)
            self._refresh()

    def shown_of(self, name: str, count: int) -> slice:
        """The part of a long list that is turned to."""
        first = min(self.first_shown.get(name, 0), max(0, count - 1)) // AT_A_TIME * AT_A_TIME
        return slice(first, min(count, first + AT_A_TIME))

    def turn(self, name: str, place: int) -> None:
        """To the part of a long list that has this place."""
        if place // AT_A_TIME != self.first_shown[name] // AT_A_TIME:
            self.finish_typing()
            self.first_shown[name] = place
            self._rebuild(self._describe)
            self._refresh()

    def leaveEvent(self, event: QEvent) -> None:
        self.steady.relax()

    def _refresh(self) -> None:
        for field in self.all_fields:
            field.refresh()
            field.resume_typing()
        for editor in self.editors.values():
            editor.refresh()
        self._show_findings()

    def _turn_to(self, key: str) -> None:
        for name, keys in list(self.lists.items()):
            places = (at for at, each in enumerate(keys) if f"{key}.".startswith(f"{each}."))
            if (place := next(places, None)) is not None:
                self.turn(name, place)

    def register(self, field: Field) -> Field:
        field.steady = self.steady
        self.all_fields.append(field)
        return field

    def field(self, key: str) -> Field | None:
        return next((field for field in self.all_fields if field.key == key), None)

    def finish_typing(self) -> None:
        """Enter what is still being typed."""
        for editor in list(self.editors.values()):
            editor.finish_typing()
        for field in list(self.all_fields):
            # One entry may rebuild the form, and its other fields with it.
            if field in self.all_fields:
                field.commit()

    def apply(self, changes: Changes, text: str) -> None:
        """Make an edit, and turn to the item that it adds, if any."""
        if try_edit(self, self.document, changes, text):
            added = [key for key, value in changes.items() if isinstance(value, dict)]
            if added:
                self._turn_to(added[0])
            if added and self.field(f"{added[0]}.name"):
                self.reveal(f"{added[0]}.name")

    def reveal(self, key: str) -> None:
        """Unfold, scroll to and focus the field of a key, or the nearest thing to it."""
        if self.field(key) is None:
            self._turn_to(key)
        within = (field for field in self.all_fields if field.key.startswith(f"{key}."))
        editor = next((e for at, e in self.editors.items() if f"{key}.".startswith(f"{at}.")), None)
        if editor:
            editor.go_to(key)
        target = editor or self.field(key) or self.notices.get(key) or next(within, None)
        if target is None:
            return
        self._unfold(target)
        lay_out_now()
        self.ensureWidgetVisible(target, 0, 70)
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def _discard_typing(self) -> None:
        for field in self.all_fields:
            field.discard_typing()

    def _forget(self) -> None:
        self.opened.clear()
        self.first_shown.clear()
        self._outline = object()
        self.verticalScrollBar().setValue(0)

    def _rebuild(self, build: Callable[[Block], None]) -> None:
        focused = field_around(QApplication.focusWidget())
        scrolled = self.verticalScrollBar().value()
        focused_key = focused.key if focused in self.all_fields else None
        for field in self.all_fields:
            # Losing focus must not enter half-typed text under a key that may be gone.
            field.editor.blockSignals(True)
        for editor in self.editors.values():
            editor.cells.blockSignals(True)
        self.all_fields, self.notices, self.folds, self.editors = [], {}, {}, {}
        self._known_problems, self.lists = set(), {}
        page, block = QWidget(), Block(self)
        build(block)
        page.setLayout(column(block, None, margin=self._margin))
        if old := self.takeWidget():
            # Later, because the edit being handled may have come from one of its widgets.
            old.setParent(self)
            old.hide()
            old.deleteLater()
        self.setWidget(page)
        lay_out_now()
        self.verticalScrollBar().setValue(scrolled)
        if focused_key and (again := self.field(focused_key)):
            again.setFocus()

    def _show_findings(self) -> None:
        findings: dict[str, tuple[str, str]] = {}
        for role, found in (("error", self.document.problems), ("warning", self.document.warnings)):
            for problem in found:
                findings.setdefault(input_key(problem.key), (role, problem.message))
        for field in self.all_fields:
            field.show_finding(*findings.get(field.key, ("", "")))
        for key, notice in self.notices.items():
            role, text = findings.get(key, ("", ""))
            say(notice, text)
            restyle(notice, "role", role)
        blocking = {key for key, (role, _) in findings.items() if role == "error"}
        for key in blocking - self._known_problems:
            if target := self.field(key) or self.notices.get(key):
                self._unfold(target)
        self._known_problems = blocking

    def _unfold(self, target: QWidget) -> None:
        for fold in self.folds.values():
            if fold.body.isAncestorOf(target):
                fold.set_open(True)


def any_in_use(scenario: Scenario, *keys: str) -> bool:
    return any(value_at(scenario, key) or key in scenario.ranges for key in keys)


def input_key(key: str) -> str:
    """The input that a problem is about, even if it is with the input's range."""
    return split_key(key)[1] if key.startswith(('ranges."', 'sources."')) else key
