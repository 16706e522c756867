"""An option's deals as bars over the months, above demand against capacity."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from tcogui.gui.charts.axes import MonthAxis
from tcogui.gui.charts.chart import Chart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.plot import Plot
from tcogui.gui.theme import LIGHT, theme
from tcogui.report.palette import BAR_COLOURS, GROUP_COLOURS, IN_PLACE_COLOUR, ON_DEMAND_COLOUR
from tcogui.report.timeline import Bar, Lane, Months, Timeline
from tcogui.text import display

# In pixels. More bars or lanes than fit in their room are drawn thinner.
_NAMES, _TIP, _LANE, _ROOM_FOR_BARS, _ROOM_FOR_LANES = 150, 6, 34, 120, 102
_BUSY, _IDLE = GROUP_COLOURS["Chips at work"], GROUP_COLOURS["Idle chips"]
_SMALLEST_TEXT = 9
_NO_PEN = Qt.PenStyle.NoPen


class _Drawing(pg.GraphicsObject):  # type: ignore[misc]
    """Paints over a whole plot, in pixels."""

    def __init__(self, plot: Plot, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setParentItem(plot)
        self.setZValue(-500)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 10_000, 10_000)

    def paint(self, painter: QPainter, *_: object) -> None:
        self._draw(painter)


class TimelineChart(Chart):
    # The key of the bar that was clicked.
    bar_chosen = Signal(str)

    def __init__(self) -> None:
        self.months = MonthAxis()
        super().__init__("Deals over the months, and chips", [self.months], compact=True)
        self.title.hide()
        self.setProperty("role", "card")
        self.setContentsMargins(6, 4, 6, 4)
        self.plot.grid.setContentsMargins(_NAMES, 0, _TIP + 2, 0)
        self._drawing = _Drawing(self.plot, self._paint)
        self.shown: Timeline | None = None
        self._chosen, self._waiting = "", ""
        self._bar_height = self._lane_height = 0.0
        self.canvas.setFixedHeight(3 * _LANE)

    def draw(self, timeline: Timeline) -> None:
        self.shown, self._waiting = timeline, ""
        bars, lanes = len(timeline.bars), len(timeline.lanes)
        self._bar_height = min(self.fontMetrics().height() + 1, _ROOM_FOR_BARS / max(bars, 1))
        self._lane_height = min(_LANE, _ROOM_FOR_LANES / max(lanes, 1))
        rows = max(_LANE, bars * self._bar_height + lanes * self._lane_height)
        self.canvas.setFixedHeight(round(rows + self.months.fixedHeight) + 2)
        self.months.describe(timeline.calendar)
        self.months.show()
        self.set_ranges((0.5, timeline.calendar.horizon + 0.5), (0, 1))
        self.legend.show_keys(_keys(timeline))
        self._drawing.update()

    def wait(self, why: str, *, keep: bool) -> None:
        """While there are no results. With `keep`, the last picture stays, faded if there is a `why`."""
        self._waiting = why
        if not keep:
            self.shown = None
            self.months.hide()
            self.legend.show_keys([])
        self._drawing.update()

    def mark(self, key: str) -> None:
        if key != self._chosen:
            self._chosen = key
            self._drawing.update()

    def pixel_of_bar(self, key: str, month: int) -> QPoint:
        assert self.shown is not None
        place = [bar.key for bar in self.shown.bars].index(key)
        return QPoint(round(self._x(month)), round((place + 0.5) * self._bar_height))

    def _x(self, month: float) -> float:
        """The middle of a month, or the edge of the plot for one that lies beyond it."""
        assert self.shown is not None
        area = self.plot.area.geometry()
        share = min(1, max(0, (month - 0.5) / self.shown.calendar.horizon))
        return float(area.left() + share * area.width())

    def _row_at(self, y: float) -> Bar | Lane | None:
        if self.shown is None or y < 0:
            return None
        bars, lanes = self.shown.bars, self.shown.lanes
        if (below := y - len(bars) * self._bar_height) < 0:
            return bars[int(y / self._bar_height)]
        place = int(below / self._lane_height)
        return lanes[place] if place < len(lanes) else None

    def spot_at(self, x: float, y: float) -> Spot | None:
        row, month = self._row_at(self.pixel_of(x, y).y()), round(x)
        if isinstance(row, Bar):
            return Spot(
                [f"{row.name} ({row.kind.lower()}{', in place' * row.in_place})", *row.said]
            )
        if row is None or self.shown is None or not 1 <= month <= self.shown.calendar.horizon:
            return None
        return Spot(
            [f"{row.name}, {self.shown.calendar.label(month)}", *row.said(month)], None, month
        )

    def _hover(self, pixel: QPoint) -> None:
        super()._hover(pixel)
        if isinstance(self._row_at(pixel.y()), Bar):
            self.canvas.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def _click(self, pixel: QPoint) -> None:
        if isinstance(bar := self._row_at(pixel.y()), Bar):
            self.end_hover()
            self.bar_chosen.emit(bar.key)

    def _paint(self, painter: QPainter) -> None:
        whole, top = QRectF(self.plot.rect()), 0.0
        painter.setFont(self.font())
        painter.setOpacity(0.15 if self._waiting else 1)
        free = 0.0
        for bar in self.shown.bars if self.shown else ():
            # Of bars that share a line of pixels, only one could be seen.
            if top >= free or bar.key == self._chosen:
                self._paint_bar(painter, bar, QRectF(0, top, whole.width(), self._bar_height))
                free = top + 1
            top += self._bar_height
        for lane in self.shown.lanes if self.shown else ():
            self._paint_lane(painter, lane, QRectF(0, top, whole.width(), self._lane_height))
            top += self._lane_height
        painter.setOpacity(1)
        painter.setPen(QColor(theme().text))
        painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, self._waiting)

    def _write(self, painter: QPainter, text: str, row: QRectF, colour: str) -> None:
        metrics, room = self.fontMetrics(), _NAMES - _TIP - 6
        if row.height() >= metrics.ascent() - 2:
            line = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, room)
            painter.setPen(QColor(colour))
            baseline = row.center().y() + (metrics.ascent() - metrics.descent()) / 2
            painter.drawText(QPointF(row.left() + 2, baseline), line)

    def _paint_bar(self, painter: QPainter, bar: Bar, row: QRectF) -> None:
        assert self.shown is not None
        if bar.key == self._chosen:
            painter.fillRect(row, QColor(theme().selection))
        # Among many thin bars, the chosen one alone has its name.
        more = max(0, self.fontMetrics().height() - row.height()) / 2 * (bar.key == self._chosen)
        named = row.adjusted(0, -more, 0, more)
        named.moveTop(max(0, named.top()))
        self._write(painter, bar.name, named, theme().muted if bar.in_place else theme().text)
        horizon, full = self.shown.calendar.horizon, row.height() * 0.8
        floor, middle = row.center().y() + full / 2, row.center().y()
        colour = IN_PLACE_COLOUR if bar.in_place else BAR_COLOURS[bar.kind]

        def box(first: int, last: int, height: float) -> QRectF:
            left = self._x(first - 0.5)
            return QRectF(left, floor - height, max(0, self._x(last + 0.5) - left - 1), height)

        for piece in bar.pieces:
            painter.setPen(pen(colour) if piece.free else _NO_PEN)
            painter.setBrush(QColor(theme().surface if piece.free else colour))
            painter.drawRect(box(piece.first, piece.last, max(1, full * piece.height)))
            if piece.at_risk:
                painter.fillRect(box(piece.last, piece.last, full), QColor(theme().error))
        if bar.written_on and bar.pieces:
            self._write_on(painter, bar, box(bar.pieces[0].first, bar.pieces[0].last, full))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(_NO_PEN)
        # A tip says that it goes on beyond the picture.
        later = [piece for piece in bar.pieces if piece.last > horizon]
        for edge, tip, goes_on, at_risk in (
            (self._x(0) - 1, -_TIP, any(piece.first < 1 for piece in bar.pieces), False),
            (self._x(horizon + 1), _TIP, bool(later), any(piece.at_risk for piece in later)),
        ):
            if goes_on:
                painter.setBrush(QColor(theme().error if at_risk else colour))
                corners = (edge, floor - full), (edge + tip, middle), (edge, floor)
                painter.drawPolygon([QPointF(*corner) for corner in corners])
        self._paint_events(painter, bar, row, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _write_on(self, painter: QPainter, bar: Bar, box: QRectF) -> None:
        font = self.font()
        font.setPixelSize(max(1, min(self.fontInfo().pixelSize(), round(box.height()) - 1)))
        width = QFontMetrics(font).horizontalAdvance(bar.written_on)
        if font.pixelSize() >= _SMALLEST_TEXT and width < box.width():
            painter.setFont(font)
            painter.setPen(QColor(LIGHT.text if bar.in_place else LIGHT.surface))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            painter.drawText(box, flags, bar.written_on)
            painter.setFont(self.font())

    def _paint_events(self, painter: QPainter, bar: Bar, row: QRectF, colour: str) -> None:
        """A diamond for each go-live, and a cross and a dashed rest of the term for an exit."""
        reach, middle = row.height() * 0.35, row.center().y()

        def name(word: str, left: float) -> float:
            """Where there is room. Returns where it ends."""
            right = left + self.fontMetrics().horizontalAdvance(word)
            if right > row.right():
                return left
            self._write(painter, word, row.translated(left, 0), theme().muted)
            return right + 6

        painter.setBrush(QColor(theme().text))
        centres = [QPointF(self._x(month - 0.5), middle) for month in bar.go_lives]
        for centre in centres:
            steps = (-reach, 0), (0, -reach), (reach, 0), (0, reach)
            painter.drawPolygon([centre + QPointF(*step) for step in steps])
        if centres and bar.pieces:
            name("go-live", centres[-1].x() + reach + 2)
        if bar.cut_from is not None and bar.pieces:
            at = self._x(bar.pieces[-1].last + 0.5) + reach + 1
            painter.setPen(pen(theme().error, 2))
            for side in (-reach * 0.8, reach * 0.8):
                down = QPointF(side, abs(side))
                painter.drawLine(QPointF(at, middle) - down, QPointF(at, middle) + down)
            left = name("sold" if bar.kind == "Purchase" else "exit", at + reach + 2)
            if (right := self._x(bar.cut_from + 0.5)) > left:
                painter.setPen(pen(colour, 1, "dash"))
                painter.drawLine(QPointF(left, middle), QPointF(right, middle))

    def _paint_lane(self, painter: QPainter, lane: Lane, row: QRectF) -> None:
        most, line = float((lane.held + lane.beyond).max()), self.fontMetrics().height() - 2
        painter.setPen(pen(theme().border))
        painter.drawLine(row.topLeft() + QPointF(0, 1), row.topRight() + QPointF(0, 1))
        if row.height() >= 2 * line:
            top = QRectF(0, row.center().y() - line + 1, 0, line)
            self._write(painter, lane.name, top, theme().text)
            scale = f"up to {display.number(most)} chips"
            self._write(painter, scale, top.translated(0, line), theme().muted)
        else:
            self._write(painter, lane.name, row, theme().text)
        edges = [self._x(month + 0.5) for month in range(len(lane.held) + 1)]

        def area(chips: Months, colour: str) -> None:
            levels = (row.bottom() - chips / most * max(1, row.height() - 4)).tolist()
            steps = [QPointF(x, y) for at, y in enumerate(levels) for x in edges[at : at + 2]]
            painter.setBrush(QColor(colour))
            floor = [QPointF(edge, row.bottom()) for edge in (edges[-1], edges[0])]
            painter.drawPolygon([*steps, *floor])

        painter.setPen(_NO_PEN)
        area(lane.held + lane.beyond, ON_DEMAND_COLOUR if lane.can_rent else theme().error)
        area(lane.held, _IDLE)
        area(lane.held - lane.idle, _BUSY)


def _keys(timeline: Timeline) -> list[LegendItem]:
    """Only for what is in the picture. A bar has its name beside it."""
    bars, lanes = timeline.bars, timeline.lanes
    held = any(lane.held.any() for lane in lanes)
    beyond = {lane.can_rent for lane in lanes if lane.beyond.any()}
    keys = (
        ("In place", IN_PLACE_COLOUR, any(bar.in_place for bar in bars)),
        ("Shortfall due", theme().error, any(p.at_risk for bar in bars for p in bar.pieces)),
        ("Held and busy", _BUSY, held),
        ("Held and idle", _IDLE, held),
        ("Rented on demand", ON_DEMAND_COLOUR, True in beyond),
        ("Chips missing", theme().error, False in beyond),
    )
    return [LegendItem(text, colour) for text, colour, present in keys if present]
