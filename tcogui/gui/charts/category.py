"""Each option's total cost, stacked by category."""

from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, qGray

from tcogui.formula import Line
from tcogui.gui.charts.chart import BarChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.names import short_option, shortened
from tcogui.gui.theme import theme
from tcogui.model.build import OptionLines
from tcogui.model.explain import Figure
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.charts import cost_groups
from tcogui.report.palette import GROUP_COLOURS
from tcogui.report.tables.comparison import in_rank_order
from tcogui.text import display

_MOST_WHEN_COMPACT = 4


class _Segment(NamedTuple):
    row: int
    start: float
    end: float
    group: str
    line: Line


class _SegmentNames(pg.GraphicsObject):  # type: ignore[misc]
    """Parts the segments and names those with room, for whoever cannot tell their colours apart."""

    def __init__(self, bars: pg.BarGraphItem) -> None:
        super().__init__()
        self._bars = bars
        self.segments: Sequence[_Segment] = ()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        # In the scene's pixels, so that the letters are not stretched with the data.
        to_scene, height = self.sceneTransform(), self._bars.opts["height"]
        painter.setTransform(to_scene.inverted()[0], True)
        for each in self.segments:
            span = QRectF(each.start, -each.row - height / 2, each.end - each.start, height)
            box = to_scene.mapRect(span.normalized())
            if box.width() > 3:
                painter.setPen(pen(theme().surface))
                painter.drawLine(box.topLeft(), box.bottomLeft())
            needed = painter.fontMetrics().size(0, each.group)
            if needed.width() + 4 < box.width() and needed.height() <= box.height() + 3:
                pale = qGray(QColor(GROUP_COLOURS[each.group]).rgb()) > 120
                painter.setPen(QColor("black" if pale else "white"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, each.group)


class CategoryChart(BarChart):
    def __init__(self, *, compact: bool = False) -> None:
        super().__init__("Total cost by category", compact=compact)
        self._compact = compact
        self._results: Results | None = None
        self._options: list[OptionLines] = []
        self._segments: list[_Segment] = []
        self._segment_names = _SegmentNames(self.bars)
        self.plot.add(self._segment_names)

    def draw(self, results: Results) -> None:
        self._results, self._segments = results, []
        options, currency = in_rank_order(results), results.model.currency
        some = self._compact and len(options) > _MOST_WHEN_COMPACT
        self.title.setText(
            f"By category: the first {_MOST_WHEN_COMPACT}" if some else "Total cost by category"
        )
        self._options = options = options[:_MOST_WHEN_COMPACT] if some else options
        for row, option in enumerate(options):
            ends = {True: 0.0, False: 0.0}
            for group, line in cost_groups(option).items():
                amount = results.number(line)
                if abs(amount) >= HALF_CENT:
                    start = ends[amount > 0]
                    ends[amount > 0] += amount
                    self._segments.append(_Segment(row, start, start + amount, group, line))
        self.set_bars([(s.row, s.start, s.end, GROUP_COLOURS[s.group]) for s in self._segments])
        self._segment_names.segments = self._segments
        self._segment_names.update()
        reach = [0, *(segment.end for segment in self._segments)]
        credits = " What lies left of zero reduces the cost." if min(reach) < 0 else ""
        self.note.setText(f"Not discounted, in the legend's order.{credits}")
        self.set_rows(
            [short_option(results, o.name, 22 if self._compact else 28) for o in options],
            [display.short_money(results.number(o.totals.total), currency) for o in options],
            currency,
            min(reach),
            max(reach),
        )
        used = {segment.group for segment in self._segments}
        self.legend.show_keys(
            [LegendItem(g, colour) for g, colour in GROUP_COLOURS.items() if g in used]
        )

    def spot_at(self, x: float, y: float) -> Spot | None:
        results, row = self._results, round(-y)
        if results is None or not 0 <= row < len(self._options):
            return None
        option, currency = self._options[row], results.model.currency
        segments = [segment for segment in self._segments if segment.row == row]
        hit = next((s for s in segments if min(s.start, s.end) <= x <= max(s.start, s.end)), None)
        lines = [
            shortened(option.name, 60),
            *(
                f"{'▸ ' if s is hit else ''}{s.group}: {display.money(s.end - s.start, currency)}"
                for s in segments
            ),
            f"Total cost: {display.money(results.number(option.totals.total), currency)}",
        ]
        return Spot(lines, Figure(hit.line if hit else option.totals.total))
