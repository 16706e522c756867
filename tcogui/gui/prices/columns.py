"""What the pricing table and the catalog's table share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QTableView

T = TypeVar("T")
_WIDEST = 240


def in_order(rows: Iterable[T], value: Callable[[T], Any], order: Qt.SortOrder) -> list[T]:
    """Rows whose value is None come last in either order, as blanks do in Excel."""
    valued = [(value(row), row) for row in rows]
    known = sorted(
        (pair for pair in valued if pair[0] is not None),
        key=lambda pair: pair[0],
        reverse=order == Qt.SortOrder.DescendingOrder,
    )
    return [row for _, row in known] + [row for found, row in valued if found is None]


def fit_column(table: QTableView, place: int, at_least: int) -> None:
    # Qt's own fit leaves room for a sort arrow in each heading, which pushes columns off screen.
    bold = table.font()
    bold.setBold(True)
    heading = table.model().headerData(place, Qt.Orientation.Horizontal)
    needed = QFontMetrics(bold).size(0, heading).width() + 14
    table.setColumnWidth(place, min(_WIDEST, max(needed, at_least)))


def show_prices_in(table: QTableView) -> None:
    """Unsorted until a heading is clicked."""
    table.setProperty("role", "figures")
    table.setWordWrap(False)
    table.setAlternatingRowColors(True)
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
    table.setSortingEnabled(True)
