"""How the details of a kind of row are described, and what is given to the code that builds them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from tcogui.gui.document import Document
from tcogui.gui.forms.fields.base import Field, Setter
from tcogui.gui.forms.fields.typed import NumberField
from tcogui.gui.forms.form import Block
from tcogui.gui.widgets import ComboBox, ElidedLabel, Growing, button, icon_button, label, row
from tcogui.scenario.declare import Input, Record, layout
from tcogui.scenario.editing import Changes, removing_from_list
from tcogui.scenario.keys import value_at
from tcogui.scenario.schema import Scenario

_TOOL = 26
# Shares of a line: its last field, which is money, needs more than the others.
_COUNT, _MONEY, _DATES = 5, 8, 7
_Cell = TypeVar("_Cell")


@dataclass(frozen=True)
class Chosen:
    """The row whose details are being built."""

    document: Document
    key: str
    # The option whose page this is, if any.
    option: str | None
    # Makes an edit that adds a row, and turns to it.
    add: Callable[[tuple[str, Changes], str], None]
    # Each is called after every change, for what is shown and is not a field.
    updates: list[Callable[[], None]] = field(default_factory=list)
    # The last figures typed into fields that are no inputs, by key. They outlive the form.
    typed: dict[str, float] = field(default_factory=dict)

    @property
    def row(self) -> Any:
        return value_at(self.document.scenario, self.key)


Build = Callable[[Block, Chosen], None]


@dataclass(frozen=True)
class Section:
    """Terms that few deals have. It is only a link until it is asked for, or one of them is set."""

    title: str
    # The fields of the row that belong to it: inputs, lists or records.
    fields: tuple[str, ...]
    # Without one, each of those inputs gets a field.
    build: Build | None = None
    applies: Callable[[Any], bool] = lambda row: True
    # What asking for it enters, given the row's key: the first item of a list, say.
    begin: Callable[[Scenario, str], Changes] | None = None
    # Whether a row needs it on show although nothing in it is set, given the row's key.
    calls_for: Callable[[Scenario, str], bool] = lambda scenario, key: False


SIZED_LATER = Section(
    "Sized later",
    ("sized_later",),
    applies=lambda row: hasattr(row, "sized_later"),
    # Little is known before a year has passed, so sooner than that it is only a link.
    calls_for=lambda scenario, key: value_at(scenario, key).first > 12,
)


@dataclass(frozen=True)
class Details:
    """An input that is placed nowhere gets a field under More or, if rare, under Other terms."""

    main: Build
    sections: tuple[Section, ...] = ()
    more: str = ""  # what is under More, in a few words
    build_more: Build | None = None
    # The inputs that do not apply to a row as it stands.
    left_out: Callable[[Any], tuple[str, ...]] = lambda row: ()

    def sections_of(self, record: Record) -> list[Section]:
        placed = {name for section in self.sections for name in section.fields}
        placed.update(self.left_out(record))
        rare = tuple(
            name
            for name, slot in layout(type(record)).items()
            if isinstance(slot.item, Input) and slot.item.rare and name not in placed
        )
        sections = [section for section in self.sections if section.applies(record)]
        return [*sections, Section("Other terms", rare)] if rare else sections


class PlainChoice(Field):
    """A list whose choices say more than its input does: Cash, for no loan or lease at all."""

    def __init__(
        self,
        chosen: Chosen,
        name: str,
        title: str,
        choices: Mapping[Any, str],
        current: Callable[[], Any],
        setter: Setter | None = None,
    ) -> None:
        self.box, self._values, self._current = ComboBox(), list(choices), current
        super().__init__(chosen.document, f"{chosen.key}.{name}", self.box, title, setter)
        self.box.addItems(list(choices.values()))
        self.box.activated.connect(self._chosen)

    def refresh(self) -> None:
        self.box.setCurrentIndex(self._values.index(self._current()))

    def _chosen(self, index: int) -> None:
        if self._values[index] != self._current() and not self.enter(self._values[index]):
            self.refresh()


def list_heading(block: Block, *titles: str) -> None:
    """Above the lines of `list_line`."""
    cells = (Growing(ElidedLabel(title, "muted"), share) for title, share in _shared(titles))
    line = row(*cells, Growing(QWidget(), _DATES))
    line.addSpacing(_TOOL + line.spacing())
    block.add(line)


def list_line(block: Block, key: str, place: int, noun: str, *fields: Field) -> QLabel:
    """One item of the list at `key`, on one line. Returns the label for its dates."""
    form, dates = block.form, label("", "muted", wrap=True)

    def remove() -> None:
        form.finish_typing()
        form.apply(removing_from_list(form.document.scenario, key, place), f"Remove {noun}")

    tool = icon_button("trash-2", f"Remove {noun} {place + 1}", remove)
    tool.setFixedWidth(_TOOL)
    cells = (Growing(_cell(form.register(each)), share) for each, share in _shared(fields))
    block.add(row(*cells, Growing(dates, _DATES), tool))
    return dates


def list_adder(
    block: Block, key: str, noun: str, changes: Callable[[], Changes], *beside: QWidget
) -> None:
    """The link that adds a line to the list at `key`, and turns to it."""
    form = block.form

    def add() -> None:
        form.finish_typing()
        form.apply(changes(), f"Add a {noun}")
        form.reveal(f"{key}.{len(value_at(form.document.scenario, key)) - 1}")

    block.add(row(button(f"Add a {noun}", add, "link", "plus"), *beside, None))


def _shared(cells: Sequence[_Cell]) -> list[tuple[_Cell, int]]:
    return [*((cell, _COUNT) for cell in cells[:-1]), (cells[-1], _MONEY)]


def _cell(cell: Field) -> QHBoxLayout:
    """The heading stands for its caption, so its button goes beside it."""
    cell.caption.hide()
    if not isinstance(cell, NumberField):
        return row(cell)
    cell.header.removeWidget(cell.details)
    return row(Growing(cell), cell.details, spacing=0)
