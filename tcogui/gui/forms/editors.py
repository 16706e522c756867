"""The editors of typed text that the forms use."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tcogui.gui.theme import theme

_PADDING = 22


def _is_history_key(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


class LineEditor(QLineEdit):
    """Shows its unit at its right. Escape gives up what was typed."""

    abandoned = Signal()
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._unit = self._unit_shown = ""
        self._shown = ""
        self.textChanged.connect(self._fit_unit)

    @property
    def typed_over(self) -> bool:
        return self.text() != self._shown

    def show_text(self, text: str) -> None:
        self._shown = text
        if self.text() != text:
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def revert(self) -> None:
        self.show_text(self._shown)

    def set_unit(self, unit: str) -> None:
        if unit != self._unit:
            self._unit = unit
            self._fit_unit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_unit()

    def _fit_unit(self) -> None:
        """The unit gives way to the number: a clipped number reads as another one."""
        text = self.text() or self.placeholderText()
        room = self.width() - _PADDING - self.fontMetrics().horizontalAdvance(text)
        metrics = QFontMetrics(self._unit_font())
        fits = metrics.horizontalAdvance(self._unit) <= room
        unit = self._unit if fits else self._unit.replace(" a ", "/")
        self._unit_shown = metrics.elidedText(unit, Qt.TextElideMode.ElideRight, room)
        width = metrics.horizontalAdvance(self._unit_shown)
        if width != self.textMargins().right():
            self.setTextMargins(0, 0, width, 0)

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Ctrl+Z belongs to the scenario and not to this box.
        if _is_history_key(event) and not self.typed_over:
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.typed_over:
            self.abandoned.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter = QPainter(self)
        painter.setFont(self._unit_font())
        painter.setPen(QColor(theme().muted))
        area = QRect(0, 0, self.width() - 6, self.height())
        painter.drawText(
            area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self._unit_shown
        )

    def _unit_font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(max(7.0, font.pointSizeF() * 0.88))
        return font


class NoteEditor(QPlainTextEdit):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 5 + 16)

    def event(self, event: QEvent) -> bool:
        if _is_history_key(event) and not self.document().isModified():
            event.ignore()
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()
