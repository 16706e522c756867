"""Small building blocks. They keep users' text from ever being read as markup."""

import html
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QCompleter,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QTabWidget,
    QToolButton,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from tcogui.gui.document import Document
from tcogui.gui.tab_order import keep_tab_order
from tcogui.gui.theme import icon, theme

_WINDOW_FRAME = QSize(16, 32)
_WIDEST_LIST = 640
_Box = TypeVar("_Box", bound=QBoxLayout)


class Growing(NamedTuple):
    """A part of a row or a column that takes a share of the spare room."""

    part: QWidget | QLayout
    share: int = 1


Part = QWidget | QLayout | Growing | None
# All round, or left, top, right and bottom.
Margin = int | tuple[int, int, int, int]


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text. Roles are in resources/style.qss."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    if wrap:
        # Or one long word would widen the whole window.
        result.setMinimumWidth(40)
    return result


def say(message: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    message.setText(text)
    message.setVisible(bool(text))


def tooltip(*paragraphs: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it is always given HTML, with the text escaped."""
    escaped = (html.escape(text).replace("\n", "<br>") for text in paragraphs if text)
    return "".join(f"<p>{text}</p>" for text in escaped)


def caption(text: str) -> str:
    """For buttons, tabs and menus, which read & as a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, on_click: Callable[[], object], role: str = "", symbol: str = ""
) -> QPushButton:
    result = QPushButton(caption(text))
    result.setProperty("role", role)
    result.setAutoDefault(False)
    if symbol:
        colours = {"primary": theme().on_accent, "link": theme().accent}
        result.setIcon(icon(symbol, colours.get(role)))
    result.clicked.connect(lambda: on_click())
    return result


def icon_button(symbol: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    result = QToolButton()
    result.setIcon(icon(symbol, theme().muted))
    result.setAccessibleName(name)
    # Taking the focus makes a field enter what was typed, before the button acts on it.
    result.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    result.setToolTip(tooltip(name))
    result.clicked.connect(lambda: on_click())
    return result


def suggest(line: QLineEdit, words: Iterable[str]) -> None:
    """While the user types, list the words that contain what is typed."""
    completer = QCompleter(list(words), line)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    line.setCompleter(completer)
    if popup := completer.popup():
        popup.setMinimumWidth(220)


def switch(text: str) -> QCheckBox:
    """As tall as the editors that it stands beside."""
    result = QCheckBox(caption(text))
    result.setProperty("role", "field")
    return result


def frame(role: str, layout: QLayout | None = None) -> QFrame:
    result = QFrame()
    result.setProperty("role", role)
    if layout is not None:
        result.setLayout(layout)
    return result


def holding(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


def one_of(*pages: QWidget) -> QStackedWidget:
    """It shows the first, until told otherwise."""
    result = QStackedWidget()
    for page in pages:
        result.addWidget(page)
    return result


def scrolling(layout: QLayout) -> QScrollArea:
    """Scrolls where the screen is too low, rather than squeeze what is in it."""
    content, area = holding(layout), QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on."""
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        # Without this, it gets the new colours but keeps its old padding.
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def row(*parts: Part, spacing: int = 6, margin: Margin = 0) -> QHBoxLayout:
    """Side by side. None is a stretch."""
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: Margin = 0) -> QVBoxLayout:
    """One above another. None is a stretch."""
    return _filled(QVBoxLayout(), parts, spacing, margin)


def _filled(layout: _Box, parts: Iterable[Part], spacing: int, margin: Margin) -> _Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*([margin] * 4 if isinstance(margin, int) else margin))
    for given in parts:
        part, share = given if isinstance(given, Growing) else (given, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, share)
        else:
            layout.addLayout(part, share)
    return layout


def fit_columns(tree: QTreeView) -> None:
    """To what they hold, with a gap. The last takes what is left."""
    for place in range(tree.header().count() - 1):
        tree.resizeColumnToContents(place)
        tree.setColumnWidth(place, min(380, tree.columnWidth(place) + 14))


def size_to_fit(dialog: QWidget, width: int, height: int) -> None:
    """That size, or as much of it as the screen has room for under a title bar."""
    dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize() - _WINDOW_FRAME))


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        size_to_fit(self, width, height)

    def lay_out(self, *parts: Part, spacing: int = 10) -> None:
        self.setLayout(column(*parts, spacing=spacing, margin=14))


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()  # so that the page around it scrolls
        return True


def ignore_wheel(widget: QWidget) -> None:
    """For a control that would change because the page was scrolled past it."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))


class Tabs(QTabWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        ignore_wheel(self.tabBar())
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)


class ComboBox(QComboBox):
    """Never changes its value because the page was scrolled past it, and keeps long names apart."""

    def __init__(self, name: str = "", letters: int = 8) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(16)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def showPopup(self) -> None:
        view = self.view()
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        needed = view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width() + 4
        view.setMinimumWidth(min(needed, _WIDEST_LIST))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isEditable() or self.currentIndex() < 0:
            super().paintEvent(event)
            return
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        area = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        room = area.width() - (0 if option.currentIcon.isNull() else self.iconSize().width() + 6)
        # In the middle, since long names often differ only at the end.
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideMiddle, room
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()


class InputList(QListWidget):
    """Sentences that each lead to an input. `chosen` gives its key."""

    chosen = Signal(str)

    def __init__(self, name: str, *, on_one_click: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(self._choose)
        if on_one_click:
            self.itemClicked.connect(self._choose)

    def add(self, key: str, text: str, symbol: QIcon | None = None) -> None:
        item = QListWidgetItem(symbol, text, self) if symbol else QListWidgetItem(text, self)
        item.setData(Qt.ItemDataRole.UserRole, key)

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(item.data(Qt.ItemDataRole.UserRole))


class DocumentView(QWidget):
    """Calls `refresh` after each change while it is on show, and catches up when shown again."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._stale = True
        keep_tab_order()
        document.changed.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()
        super().showEvent(event)

    def mark_stale(self) -> None:
        self._stale = True

    def invalidate(self) -> None:
        self._stale = True
        if self.isVisible():
            self.catch_up()


class ElidedLabel(QLabel):
    """One line of plain text that ends in … rather than push its neighbours aside."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, line = self.contentsRect(), " ".join(self.text().split())
        text = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width())
        QPainter(self).drawText(area, self.alignment(), text)
