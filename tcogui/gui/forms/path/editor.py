"""A row of periods that answers to Excel's keys, with the choice of their length and measure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QHeaderView, QTableView, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.copying import copy_rows
from tcogui.gui.dialogs import in_words
from tcogui.gui.document import Document
from tcogui.gui.forms.details import edit_details
from tcogui.gui.forms.path.grid import LENGTHS, PathGrid, usual_length, usual_measure
from tcogui.gui.tables.model import ItemIndex, ItemRole, alignment
from tcogui.gui.tables.typed_cells import CellDelegate
from tcogui.gui.theme import icon, theme
from tcogui.gui.unentered import Typed
from tcogui.gui.widgets import ComboBox, button, column, icon_button, label, row, say, tooltip
from tcogui.scenario.editing import Changes
from tcogui.scenario.keys import input_at, value_at
from tcogui.scenario.paths import EditablePath
from tcogui.text import display
from tcogui.text.knowledge import known_about


class _Cells(QAbstractTableModel):
    typed = Signal(object)

    def __init__(self, grid: PathGrid, parent: QWidget) -> None:
        super().__init__(parent)
        self.grid = grid

    def show(self, grid: PathGrid) -> None:
        if (grid.rows, grid.columns) != (self.grid.rows, self.grid.columns):
            self.beginResetModel()
            self.grid = grid
            self.endResetModel()
            return
        self.grid, last = grid, len(grid.columns) - 1
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)
        self.dataChanged.emit(self.index(0, 0), self.index(len(grid.rows) - 1, last))

    def cell(self, index: ItemIndex) -> tuple[str, int]:
        return list(self.grid.rows)[max(0, index.row())], max(0, index.column())

    def name(self, index: ItemIndex) -> tuple[str, str]:
        """Its key, and the measure in which it is typed."""
        measure, place = self.cell(index)
        return self.grid.key(measure, place), measure

    def rowCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.grid.rows)

    def columnCount(self, parent: ItemIndex | None = None) -> int:
        return len(self.grid.columns)

    def flags(self, index: ItemIndex) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> Any:
        if role != ItemRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.grid.heading(section)
        return list(self.grid.rows.values())[section]

    def data(self, index: ItemIndex, role: int = ItemRole.DisplayRole) -> Any:
        if role in (ItemRole.DisplayRole, ItemRole.EditRole):
            return self.grid.text(*self.cell(index))
        if role == ItemRole.TextAlignmentRole:
            return alignment(True)
        key, scenario = self.grid.key(*self.cell(index)), self.grid.scenario
        if role == ItemRole.ToolTipRole:
            return tooltip(input_at(key).help, known_about(scenario, key))
        ranged = role == ItemRole.DecorationRole and key in scenario.ranges
        return icon("bookmark", theme().accent) if ranged else None

    def setData(self, index: ItemIndex, value: Any, role: int = ItemRole.EditRole) -> bool:
        self.typed.emit({self.cell(index): str(value)})
        return True


class _Row(QTableView):
    def __init__(self, keys: dict[QKeySequence.StandardKey, Callable[[], None]]) -> None:
        super().__init__()
        self._keys = keys
        self.setProperty("role", "figures")
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)

    def fit(self) -> None:
        self.resizeColumnsToContents()
        # The list above a single row names it already.
        self.verticalHeader().setVisible(self.model().rowCount() > 1)
        rows = self.model().rowCount() * self.verticalHeader().defaultSectionSize()
        bars = self.horizontalHeader(), self.horizontalScrollBar()
        self.setFixedHeight(rows + sum(bar.sizeHint().height() for bar in bars) + 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        act = next((act for keys, act in self._keys.items() if event.matches(keys)), None)
        if act:
            act()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        following = self.currentIndex().siblingAtColumn(self.currentIndex().column() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and following.isValid():
            self.setCurrentIndex(following)


class PathEditor(QWidget):
    """Of the workload or the offer at `key`."""

    def __init__(self, document: Document, key: str) -> None:
        super().__init__()
        self.document, self.key, self._refusal = document, key, ""
        path = EditablePath.of(document.scenario, key)
        self._noun = "budget" if path.is_budget else "price path"
        grid = PathGrid(document.scenario, path, usual_length(path), usual_measure(path))
        self.cells, standard = _Cells(grid, self), QKeySequence.StandardKey
        self.cells.typed.connect(self._typed)
        self.table = _Row(
            {standard.Paste: self.paste, standard.Copy: self._copy, standard.Delete: self._clear}
        )
        self.table.setModel(self.cells)
        self.table.setItemDelegate(CellDelegate(self.table, document.unentered, self.cells.name))
        self.table.setAccessibleName(self._noun.capitalize())
        self.table.selectionModel().currentChanged.connect(self._show_tools)
        self.length, self.measure = ComboBox("Length of a period", 10), ComboBox("Figures", 13)
        for months, words in LENGTHS.items():
            self.length.addItem(words, months)
        self.length.activated.connect(self._length_chosen)
        self.measure.activated.connect(self._measure_chosen)
        self.details = icon_button("bookmark", "Source and range of this period", self._details)
        self.remove = icon_button("trash-2", f"Remove the {self._noun}", self._remove)
        self.hint, self.message = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.message.hide()
        paste = button("Paste", self.paste, "link", "clipboard-paste")
        tools = row(self.length, self.measure, paste, None, self.details, self.remove)
        self.setLayout(column(tools, self.table, self.message, self.hint, spacing=4))
        self.setFocusProxy(self.table)
        self.refresh()

    @property
    def grid(self) -> PathGrid:
        return self.cells.grid

    def refresh(self) -> None:
        scenario, grid = self.document.scenario, self.grid
        path, before = EditablePath.of(scenario, self.key), grid.path
        if scenario is not grid.scenario:
            self.message.hide()
        # An import, a paste or Undo may bring periods of another length.
        lengths = [step.months for step in path.steps]
        fits = max(lengths, default=0) <= grid.length and set(lengths[1:-1]) <= {grid.length}
        if grid.length and not fits and lengths != [step.months for step in grid.path.steps]:
            grid = replace(grid, length=usual_length(path))
        grid = replace(grid, scenario=scenario, path=path)
        only_growth = usual_measure(path) == "growth" and len(path.steps) > len(before.steps) + 1
        if only_growth or grid.measure not in grid.measures:
            grid = replace(grid, measure=usual_measure(path))
        self._show(grid)

    def paste(self) -> None:
        cell = self.cells.cell(self.table.currentIndex())

        def changes() -> Changes:
            found, doubts = self.grid.pasting(QApplication.clipboard().text(), *cell)
            if doubts:
                self.document.notice.emit(" ".join(doubts))
            return found

        self._edit(changes, "Paste")

    def finish_typing(self) -> None:
        editor = QApplication.focusWidget()
        if editor and editor is not self.table and self.table.isAncestorOf(editor):
            self.table.commitData(editor)
            self.table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def go_to(self, key: str) -> None:
        typed = next((each for each in self.document.unentered.texts if each.key == key), None)
        if typed and typed.title in self.grid.measures.keys() - self.grid.rows.keys():
            self._show(replace(self.grid, measure=typed.title))
        for line, measure in enumerate(self.grid.rows):
            for place in range(len(self.grid.columns)):
                if self.grid.key(measure, place) == key:
                    self.table.setCurrentIndex(self.cells.index(line, place))
                    if typed:
                        # Later, since the form first gives the table the focus.
                        QTimer.singleShot(0, self, self._type_again)

    def _type_again(self) -> None:
        self.table.edit(self.table.currentIndex())

    def _show(self, grid: PathGrid) -> None:
        line, place = self.table.currentIndex().row(), self.table.currentIndex().column()
        self.cells.show(grid)
        if not self.table.currentIndex().isValid() and line >= 0:
            line, place = min(line, len(grid.rows) - 1), min(place, len(grid.columns) - 1)
            self.table.setCurrentIndex(self.cells.index(line, place))
        self.table.fit()
        self.length.setCurrentIndex(self.length.findData(grid.length))
        self.measure.clear()
        for measure, words in grid.measures.items():
            self.measure.addItem(words, measure)
        self.measure.setCurrentIndex(self.measure.findData(grid.measure))
        self.hint.setText(
            f"{self._meaning()} Type, or paste a row or a column from Excel, with or without its "
            "headings."
        )
        self._show_tools()

    def _meaning(self) -> str:
        grid, path = self.grid, self.grid.path
        own = display.input_text(grid.scenario, path.amount_key)
        if grid.measure == "index":
            return f"100 is {own if path.is_budget else 'the listed price'}."
        if grid.measure == "growth":
            return "Each rate compounds month by month during its period."
        if not path.is_budget:
            return f"The listed price is {own}, and the offer's other prices move with it."
        counted = input_at(path.amount_key).label
        if grid.measure == "total":
            millions = ", in millions" if "million" in grid.unit("total").text else ""
            return f"{counted} in each whole period{millions}."
        return f"{counted}, {grid.unit('monthly').text}."

    def _current_key(self) -> str:
        return self.grid.key(*self.cells.cell(self.table.currentIndex()))

    def _show_tools(self) -> None:
        self.remove.setEnabled(bool(self.grid.path.steps))
        self.details.setEnabled(value_at(self.grid.scenario, self._current_key()) is not None)

    def _edit(self, changes: Callable[[], Changes], verb: str) -> bool:
        try:
            self.document.edit(changes(), f"{verb} {self._noun}")
        except InputError as error:
            self._refusal = in_words(self.document.scenario, error, 2)
            say(self.message, f"Nothing was changed. {self._refusal}")
            return False
        self.message.hide()
        return True

    def _typed(self, cells: dict[tuple[str, int], str]) -> None:
        unentered, grid = self.document.unentered, self.grid
        names = {(grid.key(*cell), cell[0]): text for cell, text in cells.items()}
        for name in names:
            unentered.forget(*name)
        if not self._edit(partial(grid.entering, cells), "Change"):
            for name, text in names.items():
                if text:
                    unentered.keep(Typed(*name, text, self._refusal))

    def _clear(self) -> None:
        self._typed(dict.fromkeys(map(self.cells.cell, self.table.selectedIndexes()), ""))

    def _copy(self) -> None:
        rows: dict[int, list[str]] = {}
        for index in sorted(self.table.selectedIndexes(), key=lambda at: (at.row(), at.column())):
            rows.setdefault(index.row(), []).append(index.data())
        copy_rows(list(rows.values()))

    def _remove(self) -> None:
        self._edit(partial(self.grid.path.changes, []), "Remove")

    def _details(self) -> None:
        edit_details(self.document, self._current_key(), self.window())

    def _measure_chosen(self) -> None:
        self._show(replace(self.grid, measure=self.measure.currentData()))

    def _length_chosen(self) -> None:
        before, grid = self.grid, replace(self.grid, length=self.length.currentData())
        self._show(grid)
        if not (grid.length and grid.path.steps) or grid.length == before.length:
            return
        if self._edit(grid.recutting, "Change the periods of the"):
            said = f"The {self._noun} is now in {LENGTHS[grid.length].lower()}"
            self.document.notice.emit(f"{said}, each at its average. Undo takes it back.")
        else:
            self._show(before)
