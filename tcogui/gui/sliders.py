"""Sliders for the inputs that matter most. One drag is one undoable edit."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from tcogui.common.progress import Progress
from tcogui.gui.charts.names import shortened
from tcogui.gui.document import Document
from tcogui.gui.jobs import Job
from tcogui.gui.widgets import (
    DocumentView,
    ElidedLabel,
    Growing,
    column,
    ignore_wheel,
    label,
    row,
    tooltip,
)
from tcogui.model.results import Results
from tcogui.scenario.declare import Number
from tcogui.scenario.keys import input_at, place_of, value_at
from tcogui.text.display import input_text

if TYPE_CHECKING:
    from tcogui.analysis.sensitivity.levers import Lever

_MOST = 4


class LeverRow(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.key, self._step = document, "", 1.0
        self._drag: object = None
        self.name, self.figure = ElidedLabel(role="muted"), label(role="heading")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        ignore_wheel(self.slider)
        self.slider.valueChanged.connect(self._moved)
        self.slider.sliderPressed.connect(self._grabbed)
        top = row(Growing(self.name), self.figure)
        self.setLayout(column(top, self.slider, spacing=0))

    def show_lever(self, lever: Lever) -> None:
        scenario, number = self._document.scenario, input_at(lever.key)
        place, self.key = place_of(scenario, lever.key), lever.key
        # Round steps, so that sliding gives 2.35 and never 2.3487.
        round_step = 10 ** math.floor(math.log10((lever.high - lever.low) / 20))
        self._step = (
            max(1, round_step) if isinstance(number, Number) and number.whole else round_step
        )
        self.name.setText(" · ".join([place.label, *(shortened(p, 22) for p in place.path[:1])]))
        self.setToolTip(tooltip(str(place)))
        self.slider.setAccessibleName(str(place))
        self.figure.setText(input_text(scenario, lever.key))
        self.slider.blockSignals(True)
        self.slider.setRange(
            math.ceil(lever.low / self._step - 1e-9), math.floor(lever.high / self._step + 1e-9)
        )
        self.slider.setPageStep(max(1, (self.slider.maximum() - self.slider.minimum()) // 10))
        self.slider.setValue(round(value_at(scenario, lever.key) / self._step))
        self.slider.blockSignals(False)

    def _grabbed(self) -> None:
        self._drag = object()

    def _moved(self, position: int) -> None:
        key, drag = self.key, self._drag if self.slider.isSliderDown() else None
        value = float(f"{position * self._step:.12g}")
        self._document.edit(
            {key: value}, f"Slide {place_of(self._document.scenario, key).label}", drag
        )


class Sliders(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.rows = [LeverRow(document) for _ in range(_MOST)]
        self.note = label(role="muted", wrap=True)
        self.setLayout(column(*self.rows, self.note, None, spacing=4))
        self._levers: list[Lever] = []
        self._chosen_for: object = None
        self.job = Job(self)
        self.job.finished.connect(self._found)
        document.opened.connect(self._forget)
        self._show()

    def refresh(self) -> None:
        results = self.document.results
        if results is None:
            self.job.cancel()
            self._forget()
        # The same sliders stay while only numbers change, or they would swap under the pointer.
        elif self._chosen_for != (results.model, results.scenario.ranges) or not self._in_span():
            self._chosen_for, self._levers = (results.model, results.scenario.ranges), []
            self.job.start(partial(_find_levers, results))
        self._show()

    def _in_span(self) -> bool:
        return all(
            each.low <= value_at(self.document.scenario, each.key) <= each.high
            for each in self._levers
        )

    def _forget(self) -> None:
        self._chosen_for, self._levers = None, []

    def _found(self, found: list[Lever]) -> None:
        self._levers = found
        self.invalidate()

    def _show(self) -> None:
        for place, each in enumerate(self.rows):
            each.setVisible(place < len(self._levers))
            if place < len(self._levers):
                each.show_lever(self._levers[place])
        self.note.setText(
            "Finding what matters most…" if self.job.running else "No input moves the answer yet."
        )
        self.note.setVisible(not self._levers)


def _find_levers(results: Results, progress: Progress) -> list[Lever]:
    # Here, since a file opens with the sliders out of sight.
    from tcogui.analysis.sensitivity.levers import levers

    return levers(results, _MOST)
