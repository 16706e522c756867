"""The pricing table's view, which answers to Excel's keys."""

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.spellings import catalog_id
from tcogui.common.errors import InputError
from tcogui.gui.copying import as_text, copy_rows
from tcogui.gui.importing.actions import import_clipboard
from tcogui.gui.prices.columns import fit_column, show_prices_in
from tcogui.gui.prices.frozen import FrozenNames
from tcogui.gui.prices.grid import pasted_rows
from tcogui.gui.prices.model import PriceModel
from tcogui.gui.tables.model import ItemIndex
from tcogui.gui.tables.typed_cells import CellDelegate
from tcogui.gui.theme import theme
from tcogui.gui.widgets import suggest
from tcogui.scenario.keys import chip_name

_WIDTHS = {"name": 164, "provider": 96, "accelerator": 78, "region": 106, "expires": 96}
_WIDTHS |= {"purchase": 80}
_WIDTHS |= dict.fromkeys(("capacity_terms", "flexibility", "exclusions"), 150)
_NARROWEST_NAME = 100
_ONLY_THIS = QItemSelectionModel.SelectionFlag.ClearAndSelect
_NO_PRICES = "There are no prices yet.\nTake some from the catalog, add a row, or paste a quote."


class PriceDelegate(CellDelegate):
    def __init__(self, table: "PriceTable") -> None:
        prices = table.prices
        super().__init__(table, prices.document.unentered, lambda index: (prices.key(index), ""))


class ChipDelegate(PriceDelegate):
    """Suggests the scenario's chips, then the catalog's."""

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: ItemIndex
    ) -> QWidget:
        editor, prices = QLineEdit(parent), index.model()
        assert isinstance(prices, PriceModel)
        in_use = set(map(catalog_id, prices.grid.chips))
        listed = [chip.name for chip in accelerators().values() if chip.id not in in_use]
        suggest(editor, [*map(chip_name, prices.grid.chips), *listed])
        return editor

    def destroyEditor(self, editor: QWidget, index: ItemIndex) -> None:
        # The editor goes later, and until then its list would swallow the next click.
        if isinstance(editor, QLineEdit) and (popup := editor.completer().popup()):
            popup.hide()
        super().destroyEditor(editor, index)


class PriceTable(QTableView):
    names: FrozenNames | None = None
    _name_width = _up_to_purchase = 0

    def __init__(self, prices: PriceModel) -> None:
        super().__init__()
        self.prices = prices
        self.setModel(prices)
        self.setAccessibleName("Prices")
        show_prices_in(self)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.setItemDelegate(PriceDelegate(self))
        self.setItemDelegateForColumn(prices.grid.fields.index("accelerator"), ChipDelegate(self))
        self.names = FrozenNames(self)
        prices.columns_changed.connect(self.fit_columns)
        prices.dataChanged.connect(self._fit_names)
        self.fit_columns()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self.names:
            self._fit_names()
            self.names.follow()

    def scrollTo(
        self, index: ItemIndex, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        super().scrollTo(index, hint)
        covered = self.columnWidth(0) - self.columnViewportPosition(index.column())
        if index.column() > 0 and covered > 0:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - covered)

    def fit_columns(self) -> None:
        for place, field in enumerate(self.prices.grid.fields):
            fit_column(self, place, _WIDTHS.get(field, 0))
        last = self.prices.grid.fields.index("purchase")
        self._up_to_purchase = sum(map(self.columnWidth, range(1, last + 1)))
        self._name_width = 0
        self._fit_names()

    def _fit_names(self) -> None:
        """They give way to keep a purchase price in view: supplier and chip say much the same."""
        width = _WIDTHS["name"]
        if self.prices.grid.has_purchase_price:
            width = min(width, max(_NARROWEST_NAME, self.viewport().width() - self._up_to_purchase))
        # Otherwise a width that the user has dragged would spring back.
        if width != self._name_width:
            self._name_width = width
            self.setColumnWidth(0, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.prices.rows:
            text = "No row passes this filter." if self.prices.grid.scenario.offers else _NO_PRICES
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def go_to(self, offer: str, field: str) -> None:
        index = self.prices.index(
            self.prices.rows.index(offer), self.prices.grid.fields.index(field)
        )
        self.selectionModel().setCurrentIndex(index, _ONLY_THIS)
        self.scrollTo(index)
        self.setFocus()
        if self.prices.document.unentered.of(self.prices.key(index)):
            self.edit(index)

    def selected_cells(self) -> dict[str, list[str]]:
        """The selected fields of each offer, in the order shown."""
        cells: dict[int, set[int]] = {}
        selection = self.selectionModel().selection()
        for block in map(selection.at, range(selection.count())):
            for line in range(block.top(), block.bottom() + 1):
                cells.setdefault(line, set()).update(range(block.left(), block.right() + 1))
        return {
            self.prices.rows[line]: [self.prices.grid.fields[c] for c in sorted(cells[line])]
            for line in sorted(cells)
        }

    def commit_editor(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def copy(self) -> None:
        cells = self.selected_cells()
        columns = [
            field
            for field in self.prices.grid.fields
            if any(field in fields for fields in cells.values())
        ]
        copy_rows([[self._copied(offer, field) for field in columns] for offer in cells])

    def cut(self) -> None:
        self.copy()
        self.clear_cells("Cut")

    def paste(self, *, as_new_rows: bool = False) -> None:
        cells = {} if as_new_rows else self.selected_cells()
        top = next(iter(cells), None)
        try:
            block, has_header, grid = pasted_rows(
                self.prices.grid,
                QApplication.clipboard().text(),
                self.prices.grid.fields.index(cells[top][0]) if top else 0,
            )
        except InputError as error:
            if as_new_rows:
                import_clipboard(self, self.prices.document)
            else:
                self.prices.refused.emit(f"Nothing was changed. {error}")
            return
        if as_new_rows and block and not has_header:
            # Not in this table's words, so it is read as a supplier's quote.
            import_clipboard(self, self.prices.document)
        elif not block:
            self.prices.refused.emit("There is nothing to paste. Copy cells in Excel first.")
        elif cells and not has_header and len(block) == len(block[0]) == 1:
            self._fill(cells, dict.fromkeys(self.prices.grid.fields, *block[0].values()), "Paste")
        else:
            below = (
                self.prices.rows[self.prices.rows.index(top) :] if top and not has_header else []
            )
            targets = [*below, *[None] * len(block)]
            self.prices.enter(list(zip(targets, block, strict=False)), "Paste", grid)

    def clear_cells(self, action: str = "Clear cells") -> None:
        self._fill(self.selected_cells(), dict.fromkeys(self.prices.grid.fields, ""), action)

    def fill_down(self) -> None:
        cells = self.selected_cells()
        if top := next(iter(cells), None):
            self._fill(
                cells,
                {f: self.prices.grid.text(top, f) for f in self.prices.grid.fields},
                "Fill down",
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.Cut):
            self.cut()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear_cells()
        elif (
            event.key() == Qt.Key.Key_D and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.fill_down()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing:
            self._move_on(event.modifiers())
        elif event.key() == Qt.Key.Key_Escape and not editing:
            # Tab moves between cells, so the keyboard needs another way out.
            self.setTabKeyNavigation(False)
            self.focusNextChild()
            self.setTabKeyNavigation(True)
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._move_on(QApplication.keyboardModifiers())

    def _move_on(self, held: Qt.KeyboardModifier) -> None:
        step = -1 if held & Qt.KeyboardModifier.ShiftModifier else 1
        target = self.currentIndex().siblingAtRow(self.currentIndex().row() + step)
        if target.isValid():
            self.selectionModel().setCurrentIndex(target, _ONLY_THIS)

    def _fill(self, cells: dict[str, list[str]], texts: dict[str, str], action: str) -> None:
        self.prices.enter(
            [(offer, {f: texts[f] for f in fields}) for offer, fields in cells.items()], action
        )

    def _copied(self, offer: str, field: str) -> str:
        text = self.prices.grid.text(offer, field)
        return as_text(text) if isinstance(self.prices.grid.value(offer, field), str) else text
