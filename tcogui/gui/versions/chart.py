"""From one version's answer to another's, change by change."""

from dataclasses import replace

import pyqtgraph as pg

from tcogui.analysis.versions.bridge import Bridge, BridgedFigure, VersionStep
from tcogui.gui.charts.chart import Spot
from tcogui.gui.charts.names import short_path
from tcogui.gui.charts.waterfall import Waterfall
from tcogui.gui.theme import theme
from tcogui.model.sheet import HALF_CENT
from tcogui.text import display

_MOST_BARS = 6


class VersionBridgeChart(Waterfall):
    def __init__(self) -> None:
        ends = pg.ScatterPlotItem(size=11, pen=None, brush=theme().accent)
        super().__init__("What each change did", ends)
        self.note.setText("Each effect assumes the changes above it.")

    def draw(self, bridge: Bridge, measure: BridgedFigure, names: list[str], currency: str) -> None:
        self.title.setText(f"What each change did: {short_path(measure.label, 80)}")
        steps, levels = _largest(bridge.steps), [bridge.start]
        self.setVisible(bool(steps))
        for step in steps:
            levels.append(levels[-1] + step.effect)
        good, bad = theme().good, theme().error
        up, down = (good, bad) if measure.more_is_better else (bad, good)
        self.set_bars(
            [
                (at + 1, levels[at], levels[at + 1], up if step.effect > 0 else down)
                for at, step in enumerate(steps)
            ]
        )
        labels = [names[0], *map(_label, steps), names[1]]
        amounts = [bridge.start, *(step.effect for step in steps), bridge.end]
        signs = ["", *("+" if step.effect > 0 else "" for step in steps), ""]
        self.set_rows(
            [short_path(text, 48) for text in labels],
            [s + display.short_money(a, currency) for s, a in zip(signs, amounts, strict=True)],
            currency,
            min(levels),
            max(levels),
        )
        self.link(levels)
        self._ends.setData(x=[bridge.start, bridge.end], y=[0, -len(levels)])
        self.spots = [
            Spot([short_path(text, 120), sign + display.money(amount, currency)])
            for text, sign, amount in zip(labels, signs, amounts, strict=True)
        ]


def _largest(steps: list[VersionStep]) -> list[VersionStep]:
    """Those with an effect; if they are too many, the smallest become one."""
    steps = [step for step in steps if abs(step.effect) >= HALF_CENT]
    if len(steps) <= _MOST_BARS:
        return steps
    small = sorted(steps, key=lambda step: -abs(step.effect))[_MOST_BARS - 1 :]
    rest = replace(small[0], changes=[], start=0, end=sum(step.effect for step in small))
    return [*(step for step in steps if step not in small), rest]


def _label(step: VersionStep) -> str:
    if not step.changes:
        return "Smaller changes"
    more = f" and {len(step.changes) - 1} more" if len(step.changes) > 1 else ""
    return step.changes[0].label + more
