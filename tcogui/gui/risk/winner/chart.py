"""The map itself: a region for each winner, with its name on it, and today's position."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QApplication

from tcogui.analysis.sensitivity.winner_map import INCONSISTENT, NONE_ELIGIBLE, MapAxis, WinnerMap
from tcogui.formula import Style, Unit
from tcogui.gui.charts.axes import AmountAxis, Ticks
from tcogui.gui.charts.chart import Chart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.names import short_path, shortened
from tcogui.gui.theme import theme
from tcogui.model.results import Results
from tcogui.report.palette import option_colour
from tcogui.scenario.keys import place_of, unit_of
from tcogui.text import display

Mask = NDArray[np.bool_]
_NO_WINNER = {NONE_ELIGIBLE: "No option is eligible", INCONSISTENT: "Not a possible plan"}
# A further patch of an option that has its name on the map is named from this share up.
_WORTH_A_NAME = 0.03


class _InputAxis(AmountAxis):
    """Cells lie at 0, 1, 2…, and the labels at round values of the input."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.setGrid(False)
        self.setStyle(tickLength=4, tickTextOffset=3, tickAlpha=255)
        self._shown: tuple[Results, MapAxis] | None = None
        self._texts: dict[float, str] = {}

    def show_span(self, results: Results, span: MapAxis) -> None:
        self._shown = results, span
        if self.orientation == "left":
            self.tickValues(0, 0, 600)
            widths = map(QFontMetrics(QApplication.font()).horizontalAdvance, self._texts.values())
            self.setWidth(max(widths, default=0) + 16)
        self.redraw()

    def tickValues(self, low: float, high: float, size: float) -> Ticks:
        if self._shown is None or size <= 0:
            return []
        results, span = self._shown
        unit = unit_of(results.scenario, span.key)
        [(step, values)] = super().tickValues(span.values[0], span.values[-1] + 1e-12, size * 0.8)
        if unit.style in (Style.WHOLE, Style.MONTH):
            values = [value for value in values if value == round(value)]
        if unit.style is Style.PRICE and step >= 1:
            unit = Unit(Style.MONEY, currency=unit.currency)
        texts = [display.quantity(v, unit, results.model.calendar, with_unit=False) for v in values]
        self._texts = dict(zip(map(span.position, values), texts, strict=True))
        return [(step, list(self._texts))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._texts[value] for value in values]


class WinnerChart(Chart):
    def __init__(self) -> None:
        self.across, self.up = _InputAxis("bottom"), _InputAxis("left")
        super().__init__("The winner as two inputs change", [self.across, self.up])
        self.plot.grid.setContentsMargins(0, 8, 24, 0)
        self._shown: tuple[Results, WinnerMap] | None = None
        self._image = self.add(pg.ImageItem(axisOrder="col-major"))
        self._borders = self.add(pg.PlotCurveItem(pen=pen(theme().surface, 2), connect="pairs"))
        self.today = self.add(
            pg.ScatterPlotItem(size=13, brush=theme().text, pen=pen(theme().surface, 2))
        )
        self.today.setZValue(2)
        self.labels: list[pg.TextItem] = []

    def show_map(self, results: Results, found: WinnerMap) -> None:
        self._shown = results, found
        winners, (width, height) = found.winners, found.winners.shape
        present = [int(place) for place in np.unique(winners)]
        picture = np.zeros((width, height, 4), dtype=np.uint8)
        for place in present:
            colour = QColor(_colour(place))
            picture[winners == place] = colour.red(), colour.green(), colour.blue(), 255
        self._image.setImage(picture, levels=(0, 255))
        self._image.setRect(QRectF(-0.5, -0.5, width, height))
        self._borders.setData(*_borders(winners), connect="pairs")
        self.across.show_span(results, found.across)
        self.up.show_span(results, found.up)
        self.set_ranges((-0.5, width - 0.5), (-0.5, height - 0.5))
        self._name_regions(results, found, present)
        self.legend.show_keys(
            [LegendItem(shortened(_name(results, p), 40), _colour(p)) for p in present]
        )
        spans = {"Across": found.across, "Up": found.up}
        self.note.setText("\n".join(f"{way}: {_about(results, s)}" for way, s in spans.items()))

    def _name_regions(self, results: Results, found: WinnerMap, present: list[int]) -> None:
        while self.labels:
            self.plot.remove(self.labels.pop())
        width, height = found.winners.shape
        x, y = found.across.position(found.across.today), found.up.position(found.up.today)
        self.today.setData([x], [y])
        self._label("Today", x, y, (-0.2 if x < width * 0.8 else 1.2, _anchor(y, height, 0.04, 1)))
        columns, rows = np.indices((width, height))

        def clear_of(x: float, y: float) -> Mask:
            clear: Mask = (abs(columns - x) > width * 0.2) | (abs(rows - y) > height * 0.06)
            return clear

        free = clear_of(x, y)
        regions = [
            (place, region)
            for place in present
            for nth, region in enumerate(
                sorted(_patches(found.winners == place), key=np.mean)[::-1]
            )
            if nth == 0 or region.mean() >= _WORTH_A_NAME
        ]
        # The smallest first, since they have the least choice of room.
        for place, region in sorted(regions, key=lambda pair: pair[1].sum()):
            x, y = _heart(region & free if (region & free).any() else region)
            free &= clear_of(x, y)
            anchor = _anchor(x, width, 0.12, 0), _anchor(y, height, 0.04, 1)
            self._label(shortened(_name(results, place), 30), x, y, anchor, _colour(place))

    def _label(
        self, text: str, x: float, y: float, anchor: tuple[float, float], colour: str = ""
    ) -> None:
        ink, paper = (theme().text, theme().surface) if colour else (theme().surface, theme().text)
        item = pg.TextItem(text, ink, anchor=anchor, fill=paper, border=pen(colour or paper))
        item.setPos(x, y)
        self.labels.append(self.add(item))

    def spot_at(self, x: float, y: float) -> Spot | None:
        if self._shown is None:
            return None
        (results, found), column, row = self._shown, round(x), round(y)
        if not (0 <= column < found.across.values.size and 0 <= row < found.up.values.size):
            return None
        scenario, winner = results.scenario, int(found.winners[column, row])
        lines = [
            f"{short_path(str(place_of(scenario, span.key)), 70)}: "
            f"{display.input_text(scenario, span.key, float(span.values[at]))}"
            for span, at in ((found.across, column), (found.up, row))
        ]
        if winner < 0:
            return Spot([*lines, "", _NO_WINNER[winner]])
        costs = found.costs[:, column, row]
        lines.append("")
        for place in sorted(range(costs.size), key=lambda p: (p != winner, costs[p]))[:8]:
            cost = "not eligible"
            if np.isfinite(costs[place]):
                cost = results.short_money(costs[place])
            wins = " (wins)" if place == winner else ""
            lines.append(f"{shortened(_name(results, place), 50)}: {cost}{wins}")
        return Spot(lines)


def _name(results: Results, place: int) -> str:
    return _NO_WINNER.get(place) or results.options[place].name


def _colour(place: int) -> str:
    blank = {NONE_ELIGIBLE: theme().border, INCONSISTENT: theme().window}
    return blank.get(place) or option_colour(place)


def _about(results: Results, span: MapAxis) -> str:
    scenario = results.scenario
    name, today = str(place_of(scenario, span.key)), display.input_text(scenario, span.key)
    reach = "over its range" if span.from_range else "no range given"
    return f"{short_path(name, 70)} (today {today}; {reach})"


def _anchor(at: float, size: int, margin: float, near_start: int) -> float:
    """Centred, but kept on the map near an edge."""
    share = (at + 0.5) / size
    return near_start if share < margin else 1 - near_start if share > 1 - margin else 0.5


def _borders(winners: NDArray[np.intp]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The ends of the edges between regions, which part options that share a colour."""
    upright = np.argwhere(winners[1:] != winners[:-1])[:, None] + [(0.5, -0.5), (0.5, 0.5)]
    level = np.argwhere(winners[:, 1:] != winners[:, :-1])[:, None] + [(-0.5, 0.5), (0.5, 0.5)]
    ends = np.concatenate([upright, level]).reshape(-1, 2)
    return ends[:, 0], ends[:, 1]


def _neighbours(mask: Mask) -> Mask:
    edged = np.pad(mask, 1)
    return np.array([edged[2:, 1:-1], edged[:-2, 1:-1], edged[1:-1, 2:], edged[1:-1, :-2]])


def _patches(mask: Mask) -> Iterator[Mask]:
    while mask.any():
        patch = np.zeros_like(mask)
        patch.flat[mask.argmax()] = True
        while (more := _neighbours(patch).any(axis=0) & mask & ~patch).any():
            patch |= more
        yield patch
        mask = mask & ~patch


def _heart(mask: Mask) -> tuple[float, float]:
    """A cell as far as any from the region's edge."""
    while (inner := mask & _neighbours(mask).all(axis=0)).any():
        mask = inner
    cells = np.argwhere(mask)
    x, y = cells[np.abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
    return float(x), float(y)
