"""A grid of rows with the chosen one's details beneath. Only that row has editors."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from tcogui.gui.dialogs import try_edit
from tcogui.gui.forms.fields.base import field_around
from tcogui.gui.forms.fields.kinds import field_for
from tcogui.gui.forms.form import Block, Form, input_key
from tcogui.gui.pages.base import outline_of
from tcogui.gui.pages.deals.details import Chosen, Section
from tcogui.gui.pages.deals.grid import RowGrid
from tcogui.gui.pages.deals.kinds import DETAILS, IN_AN_OPTION
from tcogui.gui.widgets import (
    ElidedLabel,
    Growing,
    button,
    column,
    frame,
    icon_button,
    row,
)
from tcogui.guide.order_form import adding_row
from tcogui.report.tables.rows import rows_table
from tcogui.scenario.declare import Record, layout
from tcogui.scenario.editing import Changes, duplicating, removing
from tcogui.scenario.keys import name_of, noun_of, value_at


class RowsPane(QObject):
    """Its page calls `follow` and `outline` before it presents its form, and `refresh` after."""

    # The page must present its form again.
    turned = Signal()

    def __init__(self, form: Form, name: str, purpose: str, most_rows: int = 4) -> None:
        super().__init__(form)
        self.form, self.document, self._purpose = form, form.document, purpose
        self.grid = RowGrid(name, most_rows)
        self.grid.setParent(form)
        self.grid.hide()
        self.grid.chosen.connect(self._picked)
        self.grid.delete_pressed.connect(self._remove)
        self.keys: list[str] = []
        self.chosen = ""
        self._collections: Sequence[str] = ()
        self._option: str | None = None
        self._place, self._had_focus = 0, False
        # The sections on show, by row and title.
        self._asked: set[tuple[str, str]] = set()
        self._updates: list[Callable[[], None]] = []
        self._typed: dict[str, float] = {}
        self.document.opened.connect(self._forget)

    def follow(
        self, collections: Sequence[str], option: str | None = None, in_place: Sequence[str] = ()
    ) -> None:
        """List the rows of these collections. Those `in_place` are another page's to edit."""
        if option != self._option:
            self.chosen, self._place = "", 0
        self._collections, self._option = collections, option
        self.keys = [
            f"{collection}.{row_id}"
            for collection in (*collections, *in_place)
            for row_id in value_at(self.document.scenario, collection)
        ]
        if self.chosen not in self.keys:
            self.chosen = self.keys[min(self._place, len(self.keys) - 1)] if self.keys else ""
        self._place = self.keys.index(self.chosen) if self.keys else 0
        self._asked = {
            (self.chosen, each.title)
            for each in self._sections()
            if self._is_shown(each) or self._is_set(each)
        }

    def turn_to(self, key: str) -> bool:
        """Choose the row that a key is in, and ask for its section. False if it is in none."""
        found = next((each for each in self.keys if f"{key}.".startswith(f"{each}.")), None)
        if found is None:
            return key in self._collections
        self.chosen, name = found, key.removeprefix(f"{found}.").partition(".")[0]
        self._asked |= {(found, each.title) for each in self._sections() if name in each.fields}
        return True

    def outline(self) -> object:
        shown = [(each.title, self._is_shown(each)) for each in self._sections()]
        # Whether a number is stated can decide which fields there are.
        if self._is_own:
            stated = DETAILS[self._noun].left_out(self._row)
        else:
            stated = ("exit",) * getattr(self._row, "has_exit_right", False)
            stated += tuple(
                self.document.scenario.options[self._option].exits if self._option else ()
            )
        return self._collections, self.chosen, outline_of(self._row), shown, stated

    def build(self, page: Block) -> None:
        self._updates = []
        for collection in self._collections:
            page.notice(collection)
        links = [
            button(f"Add a {noun_of(each)}", partial(self._add_to, each), "link", "plus")
            for each in self._collections
        ]
        page.add(row(*links, None, spacing=2))
        if not self.chosen:
            page.note(self._purpose)
            return
        # The form gives a field its focus back. That of a button that goes would stray.
        focused = self.form.window().focusWidget()
        self._had_focus = self.form.isAncestorOf(focused) and field_around(focused) is None
        page.add(self.grid)
        self.grid.show()
        block = Block(self.form)
        page.add(frame("card", column(block, margin=(10, 4, 10, 6))))
        chosen = Chosen(
            self.document, self.chosen, self._option, self.add, self._updates, self._typed
        )
        if self._is_own:
            self._details(block, chosen)
        else:
            self._in_place(block, chosen)

    def release(self) -> None:
        """Before the form is rebuilt without the grid, which would be deleted along with it."""
        self.grid.setParent(self.form)
        self.grid.hide()
        self._updates = []

    def refresh(self) -> None:
        if not self.chosen:
            self.release()
            return
        table = rows_table(self.document.scenario, self.keys, self.problems(), self._option)
        self.grid.show_rows(self.keys, table, self.chosen)
        for update in self._updates:
            update()
        if self._had_focus:
            self._had_focus = False
            self.grid.setFocus()

    def problems(self) -> dict[str, str]:
        """A message for each row that blocks the results."""
        found = {}
        listed = set(self.keys) if self.document.problems else set()
        for problem in self.document.problems:
            key = input_key(problem.key)
            while key and key not in listed:
                key = key.rpartition(".")[0]
            if key:
                found[key] = f"{problem.place}: {problem.message}"
        return found

    def add(self, added: tuple[str, Changes], text: str) -> None:
        key, changes = added
        if try_edit(self.form, self.document, changes, text):
            self.chosen = key
            self.turned.emit()
            self.form.reveal(f"{key}.name")

    @property
    def _row(self) -> Any:
        return value_at(self.document.scenario, self.chosen) if self.chosen else None

    @property
    def _noun(self) -> str:
        return noun_of(self.chosen.rpartition(".")[0])

    @property
    def _is_own(self) -> bool:
        return self.chosen.rpartition(".")[0] in self._collections

    def _sections(self) -> list[Section]:
        return DETAILS[self._noun].sections_of(self._row) if self._is_own else []

    def _is_shown(self, section: Section) -> bool:
        return (self.chosen, section.title) in self._asked

    def _is_set(self, section: Section) -> bool:
        record: Record = self._row
        return section.calls_for(self.document.scenario, self.chosen) or any(
            getattr(record, slot.attribute) != type(record).model_fields[slot.attribute].default
            or f"{self.chosen}.{name}" in self.document.scenario.ranges
            for name, slot in layout(type(record)).items()
            if name in section.fields
        )

    def _details(self, block: Block, chosen: Chosen) -> None:
        key, noun, details = chosen.key, self._noun, DETAILS[self._noun]
        name = self.form.register(field_for(self.document, f"{key}.name", ""))
        name.editor.setProperty("role", "name")
        duplicate = icon_button("copy", f"Duplicate this {noun}", self._duplicate)
        remove = icon_button("trash-2", f"Remove this {noun}", self._remove)
        block.add(row(Growing(name), duplicate, remove, spacing=0))
        details.main(block, chosen)
        sections = self._sections()
        elsewhere = (
            *details.left_out(chosen.row),
            *(f for section in sections for f in section.fields),
        )
        if not details.more:
            block.the_rest(key, *elsewhere)
        links = []
        for section in sections:
            if not self._is_shown(section):
                links.append(button(section.title, partial(self._ask, section), "link", "plus"))
            elif section.build:
                section.build(block, chosen)
            else:
                block.fields(key, *section.fields)
        block.new_row()
        for link in links:
            block.add(row(link, None), 1)
        if details.more:
            more = block.more(key, details.more)
            if details.build_more:
                details.build_more(more, chosen)
            more.the_rest(key, *elsewhere)

    def _in_place(self, block: Block, chosen: Chosen) -> None:
        name = ElidedLabel("", "heading")
        at = chosen.key.rsplit(".", 1)
        chosen.updates.append(lambda: name.setText(name_of(self.document.scenario, *at)))
        edit = partial(self.document.reveal.emit, f"{chosen.key}.name")
        block.add(
            row(Growing(name), button("Its terms, under In place", edit, "link", "file-check"))
        )
        IN_AN_OPTION[self._noun](block, chosen)

    def _ask(self, section: Section) -> None:
        self.form.finish_typing()
        before = {(field.key, field.title) for field in self.form.all_fields}
        self._asked.add((self.chosen, section.title))
        if section.begin:
            changes = section.begin(self.document.scenario, self.chosen)
            self.form.apply(changes, f"Add {section.title.lower()}")
        self.turned.emit()
        if new := [each for each in self.form.all_fields if (each.key, each.title) not in before]:
            self.form.ensureWidgetVisible(new[0], 0, 70)
            new[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _picked(self, key: str) -> None:
        self.form.finish_typing()
        self.chosen = key
        self.turned.emit()

    def _add_to(self, collection: str) -> None:
        self.form.finish_typing()
        added = adding_row(self.document.scenario, collection, self._option)
        self.add(added, f"Add a {noun_of(collection)}")

    def _duplicate(self) -> None:
        self.add(duplicating(self.document.scenario, self.chosen), f"Duplicate {self._noun}")

    def _remove(self) -> None:
        if self._is_own:
            scenario = self.document.scenario
            name = name_of(scenario, *self.chosen.rsplit(".", 1))
            if try_edit(
                self.form, self.document, removing(scenario, self.chosen), f"Remove {name}"
            ):
                self.document.notice.emit(f"Removed “{name}”. Undo brings it back.")

    def _forget(self) -> None:
        self.chosen, self._place = "", 0
        self._asked.clear()
        self._typed.clear()
