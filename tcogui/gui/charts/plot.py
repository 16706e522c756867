"""A chart's area and its axes."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsGridLayout

from tcogui.gui.charts.axes import Axis

_AREA, _PLACES = (0, 1), {"left": (0, 0), "right": (0, 2), "bottom": (1, 1)}


class Plot(pg.GraphicsWidget):  # type: ignore[misc]
    """pyqtgraph's PlotItem would take several times as long, over menus that are never shown."""

    def __init__(self, axes: Sequence[Axis]) -> None:
        super().__init__()
        self.area = pg.ViewBox(parent=self, enableMenu=False)
        self.area.disableAutoRange()
        self.items: list[pg.GraphicsItem] = []
        self.grid = QGraphicsGridLayout(self)
        self.grid.setSpacing(0)
        self.grid.setContentsMargins(0, 8, 8, 0)
        self.grid.addItem(self.area, *_AREA)
        for axis in axes:
            axis.linkToView(self.area)
            axis.setZValue(-1000)  # grid lines go behind the data
            self.grid.addItem(axis, *_PLACES[axis.orientation])

    def add(self, item: pg.GraphicsItem) -> None:
        self.items.append(item)
        self.area.addItem(item, ignoreBounds=True)

    def remove(self, item: pg.GraphicsItem) -> None:
        self.items.remove(item)
        self.area.removeItem(item)
