"""What every chart has: a title, a legend, values on hover, a click, and a copy of its picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QSizePolicy, QToolTip

from tcogui.gui.charts.axes import AmountAxis, Axis, MonthAxis, NameAxis
from tcogui.gui.charts.legend import Legend
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.plot import Plot
from tcogui.gui.copying import slide_picture
from tcogui.gui.tables.model import HOW
from tcogui.gui.theme import theme
from tcogui.gui.widgets import Growing, column, label, restyle, tooltip
from tcogui.model.explain import Figure
from tcogui.scenario.timeline import Calendar

_BAR_SHARE, _THICKEST_BAR = 0.68, 44  # of its row; in pixels
_SMALLEST_PICTURE = QSize(720, 405)


@dataclass(frozen=True)
class Spot:
    """What lies under the pointer."""

    lines: Sequence[str]
    figure: Figure | None = None
    month: int | None = None  # marked with a rule


class _Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Keeps the mouse from the scene, so that nothing pans or zooms."""

    pointed = Signal(QPoint)
    clicked = Signal(QPoint)
    left = Signal()

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit(event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Chart(QFrame):
    """A subclass adds its items once, changes their data, and says what is at a spot."""

    figure_chosen = Signal(object)

    def __init__(self, title: str, axes: Sequence[Axis], *, compact: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "panel" if compact else "card")
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.title, self.note = label(title, "heading"), label("", "muted", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.legend = Legend()
        self.plot = Plot(axes)
        self.canvas = _Canvas(background=theme().surface)
        # A cached background would keep its colour in a copied picture.
        self.canvas.setCacheMode(_Canvas.CacheModeFlag.CacheNone)
        self.canvas.setCentralItem(self.plot)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.canvas.setMinimumSize(120, 70)
        self.canvas.pointed.connect(self._hover)
        self.canvas.clicked.connect(self._click)
        self.canvas.left.connect(self.end_hover)
        self._rule = self.add(pg.InfiniteLine(pen=pen(theme().muted, 1, "dot")))
        self._rule.hide()
        self._hovering = False
        parts = self.title, self.note, Growing(self.canvas)
        layout = column(*parts, spacing=2, margin=0 if compact else 8)
        layout.addSpacing(0 if compact else 4)
        layout.addWidget(self.legend)
        self.setLayout(layout)
        self.note.setVisible(not compact)

    def add(self, item: pg.GraphicsItem) -> pg.GraphicsItem:
        self.plot.add(item)
        return item

    def spot_at(self, x: float, y: float) -> Spot | None:
        raise NotImplementedError

    def set_ranges(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.end_hover()
        self.plot.area.setRange(xRange=x, yRange=y, padding=0)

    def pixel_of(self, x: float, y: float) -> QPoint:
        """Where a point of the data lies on the canvas."""
        point: QPoint = self.canvas.mapFromScene(self.plot.area.mapViewToScene(QPointF(x, y)))
        return point

    def copy_picture(self) -> None:
        """With the title, the legend and the note, even where the window leaves them out."""
        self.end_hover()
        hidden = [part for part in (self.title, self.legend, self.note) if part.isHidden()]
        for part in hidden:
            part.show()
        layout, on_screen, role = self.layout(), self.size(), self.property("role")
        assert layout is not None
        restyle(self, "role", "")  # no frame, and no ring for the focus
        layout.activate()
        self.resize(on_screen.expandedTo(_SMALLEST_PICTURE))
        layout.activate()
        # A marker is otherwise drawn from a small picture, in the theme's colours.
        markers = [item for item in self.plot.items if isinstance(item, pg.ScatterPlotItem)]
        for item in markers:
            item.setExportMode(True, {"antialias": True})
        QApplication.clipboard().setImage(slide_picture(self))
        for item in markers:
            item.setExportMode(False)
        for part in hidden:
            part.hide()
        restyle(self, "role", role)
        self.resize(on_screen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_picture()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy picture", self.copy_picture)
        menu.popup(event.globalPos())

    def end_hover(self) -> None:
        if self._hovering:
            self._hovering = False
            self._rule.hide()
            self.canvas.viewport().unsetCursor()
            QToolTip.hideText()

    def _spot(self, pixel: QPoint) -> Spot | None:
        point = self.plot.area.mapSceneToView(self.canvas.mapToScene(pixel))
        return self.spot_at(point.x(), point.y())

    def _hover(self, pixel: QPoint) -> None:
        spot = self._spot(pixel)
        if spot is None:
            self.end_hover()
            return
        self._hovering = True
        self._rule.setVisible(spot.month is not None)
        self._rule.setValue(spot.month or 0)
        shapes = Qt.CursorShape
        self.canvas.viewport().setCursor(
            shapes.PointingHandCursor if spot.figure else shapes.ArrowCursor
        )
        text = tooltip("\n".join(spot.lines), f"Click: {HOW}" if spot.figure else "")
        unwrapped = f"<div style='white-space: pre'>{text}</div>"
        QToolTip.showText(self.canvas.mapToGlobal(pixel), unwrapped, self.canvas)

    def _click(self, pixel: QPoint) -> None:
        if (spot := self._spot(pixel)) and spot.figure:
            self.end_hover()
            self.figure_chosen.emit(spot.figure)


def padded(low: float, high: float) -> tuple[float, float]:
    """A range with a little room at each end, but none beyond 0, and never empty."""
    if high - low < max(1, abs(high) * 1e-6):
        high = low + max(4, abs(high) * 0.01)
    room = (high - low) * 0.05
    return (low - room if low else 0), high + room


class MonthChart(Chart):
    """Amounts up, months across."""

    def __init__(self, title: str, *, compact: bool = False) -> None:
        self.amounts, self.months = AmountAxis("left"), MonthAxis()
        super().__init__(title, [self.amounts, self.months], compact=compact)

    def set_scales(
        self, calendar: Calendar, currency: str, low: float, high: float, *, steps: bool = False
    ) -> None:
        """Lines run from the day of signing. `steps` each fill a month."""
        x = (0.5, calendar.horizon + 0.5) if steps else (0, calendar.horizon * 1.02 + 0.1)
        y = padded(min(low, 0), max(high, 0))
        self.months.describe(calendar)
        self.amounts.describe(currency, *y)
        self.set_ranges(x, y)


class BarChart(Chart):
    """A named row for each bar, with its amount written at the right. Row n lies at y = −n."""

    # For a chart in something that scrolls.
    keeps_rows_apart = False

    def __init__(self, title: str, *, compact: bool = False) -> None:
        self.names, self.values = NameAxis("left"), NameAxis("right")
        self.amounts = AmountAxis("bottom")
        super().__init__(title, [self.names, self.values, self.amounts], compact=compact)
        self.plot.grid.setContentsMargins(0, 2, 0, 0)
        self.bars = self.add(pg.BarGraphItem(x0=[0], x1=[0], y=[0], height=1, pen=pg.mkPen(None)))
        self.plot.area.sigResized.connect(self._fit_bars)
        # One for each row.
        self.spots: list[Spot] = []

    def spot_at(self, x: float, y: float) -> Spot | None:
        row = round(-y)
        return self.spots[row] if 0 <= row < len(self.spots) else None

    def set_rows(
        self, names: list[str], values: list[str], currency: str, low: float, high: float
    ) -> None:
        x = padded(low, high)
        self.names.describe(names)
        if self.keeps_rows_apart:
            self.canvas.setMinimumHeight((self.fontMetrics().height() + 1) * (len(names) + 2))
        self.values.describe(values)
        self.amounts.describe(currency, *x)
        self.set_ranges(x, (0.5 - max(len(names), 1), 0.5))
        self._fit_bars()

    def set_bars(self, bars: Sequence[tuple[int, float, float, str]]) -> None:
        """Each is (row, from, to, colour)."""
        self.bars.setVisible(bool(bars))
        if bars:
            rows, starts, ends, colours = zip(*bars, strict=True)
            self.bars.setOpts(x0=starts, x1=ends, y=[-row for row in rows], brushes=colours)

    def _fit_bars(self) -> None:
        """A few bars would otherwise be drawn as slabs."""
        rows_a_pixel = max(len(self.names.names), 1) / max(self.plot.area.height(), 1)
        self.bars.setOpts(height=min(_BAR_SHARE, _THICKEST_BAR * rows_a_pixel))
