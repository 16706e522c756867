"""Axes that show money, dates and names, with only as many labels as fit."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from tcogui.gui.charts.marks import pen
from tcogui.gui.theme import theme
from tcogui.report.charts import round_step
from tcogui.scenario.timeline import Calendar
from tcogui.text import display

Ticks = list[tuple[float, list[float]]]
_SCALES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))


def _metrics() -> QFontMetrics:
    return QFontMetrics(QApplication.font())


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side, pen=pen(theme().border), textPen=pen(theme().muted))
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=0, tickTextOffset=5, hideOverlappingLabels=False)
        if side == "bottom":
            self.setHeight(_metrics().height() + 8)

    def boundingRect(self) -> QRectF:
        # pyqtgraph drops a label that sticks out of this, as the first and the last do.
        bounds: QRectF = super().boundingRect()
        return bounds.adjusted(-40, -10, 40, 10)

    def redraw(self) -> None:
        self.picture = None
        self.update()


class AmountAxis(Axis):
    """Money, or with no currency a plain count."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self._currency = ""
        self.setGrid(150)

    def describe(self, currency: str, low: float, high: float) -> None:
        self._currency = currency
        if self.orientation == "left":
            step = round_step((high - low) / 8)
            labels = self.tickStrings([low // step * step, high // step * step], 1, step)
            self.setWidth(max(map(_metrics().horizontalAdvance, labels)) + 20)
        self.redraw()

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        room = _metrics().height() * (2.2 if self.orientation == "left" else 4)
        step = round_step((high - low) / max(2.5, size / room))
        return [(step, [n * step for n in range(math.ceil(low / step), int(high // step) + 1)])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        largest = max(map(abs, values), default=0)
        size, suffix = next((pair for pair in _SCALES if largest >= pair[0]), (1, ""))
        # As many decimals as the step needs, so that no two labels read alike.
        decimals = max(0, -math.floor(math.log10(spacing / size)))
        if decimals and self._currency and not suffix:
            decimals = max(2, decimals)
        sign = display.currency_sign(self._currency) if self._currency else ""
        return [
            f"{'−' if value < 0 else ''}{sign}{display.number(abs(value) / size, decimals)}{suffix}"
            if value
            else f"{sign}0"
            for value in values
        ]


class MonthAxis(Axis):
    def __init__(self) -> None:
        super().__init__("bottom")
        self._calendar: Calendar | None = None
        self.setStyle(tickLength=4, tickTextOffset=3, tickAlpha=255)

    def describe(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self.redraw()

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        if self._calendar is None or size <= 0:
            return []
        half_label = _metrics().horizontalAdvance("May 2088") / 2 * (high - low) / size
        step = next((n for n in (1, 2, 3, 6, 12, 24, 36) if n >= half_label * 2.25), 60)
        months = range(1, self._calendar.horizon + 1, step)
        return [
            (step, [month for month in months if month == 1 or month + half_label * 0.8 <= high])
        ]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        assert self._calendar is not None
        return [self._calendar.label(round(value)) for value in values]


class NameAxis(Axis):
    """A label for each bar, the first at the top. Axes draw plain text, never markup."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.setPen(pg.mkPen(None))
        self.setTickPen(pen(theme().surface))
        self.setTextPen(pen(theme().text))
        self.names: list[str] = []

    def describe(self, names: list[str]) -> None:
        if names != self.names:
            self.names = names
            self.setTicks([[(-at, name) for at, name in enumerate(names)]])
            self.setWidth(max(map(_metrics().horizontalAdvance, names), default=0) + 10)
