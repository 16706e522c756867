"""The gap between two options, as each ranged input goes from its low to its high."""

import math

import pyqtgraph as pg

from tcogui.analysis.sensitivity.tornado import End, Swing, Tornado, opening_pair, tornado
from tcogui.formula import Style
from tcogui.gui.analysis_view import NO_RANGES, AnalysisView
from tcogui.gui.charts.chart import BarChart, Spot
from tcogui.gui.charts.legend import LegendItem
from tcogui.gui.charts.marks import pen
from tcogui.gui.charts.names import short_path, shortened
from tcogui.gui.document import Document
from tcogui.gui.jobs import Work
from tcogui.gui.results.picker import Picker, option_entries
from tcogui.gui.theme import theme
from tcogui.gui.widgets import button, column, label, row
from tcogui.model.results import Results
from tcogui.model.sheet import HALF_CENT
from tcogui.report.palette import option_colour
from tcogui.report.tables.table import place_of_option
from tcogui.scenario.keys import place_of, unit_of
from tcogui.text import display

_ROWS = 14


class TornadoChart(BarChart):
    """Right of zero, the first option is the cheaper. Each bar's ends carry the input's values."""

    def __init__(self) -> None:
        super().__init__("What moves the gap between two options")
        self._zero = self.add(pg.InfiniteLine(0, pen=pen(theme().text, 1.5)))
        self._today = self.add(pg.InfiniteLine(pen=pen(theme().text, 1, "dash")))
        self.end_labels: list[pg.TextItem] = []

    def draw(self, results: Results, found: Tornado, swings: list[Swing]) -> None:
        currency = results.model.currency
        pair = (found.first, found.second)
        first, second = (f"“{shortened(results.model.options[o].name, 40)}”" for o in pair)
        ahead, behind = (option_colour(place_of_option(results, option)) for option in pair)
        gaps = [0, found.gap, *(e.gap for s in swings for e in (s.low, s.high))]
        low, high = min(filter(math.isfinite, gaps)), max(filter(math.isfinite, gaps))
        room = (high - low) or 1
        # An end at which an option is not eligible runs past all the others.
        low, high = low - room * 0.1 * (-math.inf in gaps), high + room * 0.1 * (math.inf in gaps)
        while self.end_labels:
            self.plot.remove(self.end_labels.pop())
        bars = []
        for at, swing in enumerate(swings):
            ends = sorted((swing.low, swing.high), key=lambda end: end.gap)
            left = max(low, min(ends[0].gap, found.gap))
            right = min(high, max(ends[1].gap, found.gap))
            bars += [(at, left, min(right, 0), behind)] if left < 0 else []
            bars += [(at, max(left, 0), right, ahead)] if right > 0 else []
            texts = [_end_value(results, swing, end) for end in ends]
            # Both ends may lie on one side of today's gap, as when early and late both cost more.
            if ends[0].gap > found.gap + HALF_CENT:
                texts[0] = "as now"
            elif ends[1].gap < found.gap - HALF_CENT:
                texts[1] = "as now"
            for text, x, side in zip(texts, (left, right), (1, 0), strict=True):
                # Filled, or the line at zero would strike through it.
                item = pg.TextItem(text, theme().text, anchor=(side, 0.5), fill=theme().surface)
                item.setPos(x, -at)
                self.end_labels.append(self.add(item))
        self.set_bars(bars)
        self.set_rows(
            [_name(results, swing) for swing in swings],
            [_upset(results, swing) for swing in swings],
            currency,
            low - room * 0.16,
            high + room * 0.16,
        )
        self._today.setValue(found.gap)
        than = "less" if found.gap > 0 else "more"
        lead = f"{display.short_money(abs(found.gap), currency)} {than} than"
        self.note.setText(
            f"Today {first} costs {lead if abs(found.gap) > HALF_CENT else 'the same as'} {second}. "
            "Each bar takes one input across its range, and has its values at the ends."
        )
        self.legend.show_keys(
            [
                LegendItem(f"Left of zero: {second} is cheaper", behind),
                LegendItem(f"Right of zero: {first} is cheaper", ahead),
                LegendItem("Today", theme().text, "dash"),
            ]
        )
        self.spots = [Spot(_details(results, found, swing)) for swing in swings]


def _name(results: Results, swing: Swing) -> str:
    scenario, key = results.scenario, swing.keys[0]
    if len(swing.keys) > 1:
        return f"{shortened(scenario.ranges[key].group, 40)} ({len(swing.keys)} inputs together)"
    unit, name = unit_of(scenario, key), short_path(str(place_of(scenario, key)), 60)
    # At the bar's ends these are bare numbers.
    bare = unit.style in (Style.NUMBER, Style.WHOLE) and unit.text
    return f"{name} ({unit.text})" if bare else name


def _end_value(results: Results, swing: Swing, end: End) -> str:
    if len(swing.keys) > 1:
        return "all low" if end is swing.low else "all high"
    unit = unit_of(results.scenario, swing.keys[0])
    return display.quantity(end.values[0], unit, results.model.calendar, with_unit=False)


def _upset(results: Results, swing: Swing) -> str:
    """Who wins instead at an end, which may be a third option."""
    for end in sorted((swing.low, swing.high), key=lambda end: end.lead):
        if end.winner is None:
            return "None is eligible"
        if end.winner != results.ranked()[0].id:
            return f"“{shortened(results.model.options[end.winner].name, 24)}” can win"
    return ""


def _details(results: Results, found: Tornado, swing: Swing) -> list[str]:
    scenario, options = results.scenario, results.model.options
    lines = [short_path(str(place_of(scenario, key)), 100) for key in swing.keys[:8]]
    for end in (swing.low, swing.high):
        value = _end_value(results, swing, end)
        if len(swing.keys) == 1:
            value = display.input_text(scenario, swing.keys[0], end.values[0])
        cheaper, dearer = (found.first, found.second)[:: 1 if end.gap >= 0 else -1]
        if math.isfinite(end.gap):
            amount = results.short_money(abs(end.gap))
            outcome = f"“{shortened(options[cheaper].name, 40)}” costs {amount} less"
        else:
            outcome = f"“{shortened(options[dearer].name, 40)}” runs short of chips"
        if end.winner not in (None, cheaper):
            outcome += f", but “{shortened(options[end.winner].name, 40)}” is cheapest"
        lines.append(f"At {value}: {outcome}")
    return lines


class TornadoView(AnalysisView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart = TornadoChart()
        self._found: Tornado | None = None
        self._top = 0
        self._more = button("", self._turn, "link")
        self.content.setLayout(column(self.chart, row(self._more, None), spacing=2))
        self.first, self.second = Picker("First option"), Picker("Second option")
        self.controls.addLayout(row(label("Compare"), self.first, label("with"), self.second, None))
        for picker in (self.first, self.second):
            picker.picked.connect(self.refresh)
            document.opened.connect(picker.forget)

    def work(self, results: Results) -> Work | str:
        ranked = results.ranked()
        if len(ranked) < 2:
            for picker in (self.first, self.second):
                picker.offer([])
            return "This needs two eligible options to compare."
        leader, rival = opening_pair(results)
        first = self.first.offer(option_entries(results, ranked), leader)
        others = [option for option in ranked if option.id != first]
        second = self.second.offer(option_entries(results, others), rival)
        assert first is not None and second is not None
        if not any(key in results.model.program.variables for key in results.scenario.uncertain):
            return NO_RANGES
        return lambda progress: tornado(results, (first, second), progress=progress)

    def draw(self, results: Results, outcome: Tornado) -> None:
        self._found, self._top = outcome, 0
        self._show()

    def _turn(self) -> None:
        assert self._found is not None
        self._top += _ROWS
        if self._top >= len(self._found.swings):
            self._top = 0
        self._show()

    def _show(self) -> None:
        assert self._found is not None and self.document.results is not None
        swings, last = self._found.swings, self._top + _ROWS
        self.chart.draw(self.document.results, self._found, swings[self._top : last])
        self._more.setVisible(len(swings) > _ROWS)
        left = len(swings) - last
        self._more.setText(f"Smaller ones ({left} more)" if left > 0 else "Back to the largest")
