"""What a file comes to as a whole, above its rows: a quote's deals, and what becomes of them."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy, QWidget

from tcogui.gui.widgets import label

_MOST_HEIGHT, _USUAL_WIDTH = 290, 760


class Overview(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The terms read")
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._height = 0
        self.hide()

    def sizeHint(self) -> QSize:
        return QSize(_USUAL_WIDTH, self._height)

    def show_overview(self, overview: list[tuple[str, list[tuple[str, str]]]]) -> None:
        page = QWidget()
        grid, line = QGridLayout(page), 0
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(1, 1)
        for heading, terms in overview:
            title = label(heading, "heading", wrap=True)
            title.setContentsMargins(0, 8 if line else 0, 0, 0)
            grid.addWidget(title, line, 0, 1, 2)
            for at, (name, text) in enumerate(terms, line + 1):
                grid.addWidget(label(name[:40], "muted"), at, 0, Qt.AlignmentFlag.AlignTop)
                grid.addWidget(label(text, wrap=True), at, 1)
            line += len(terms) + 1
        grid.setRowStretch(line, 1)
        self.setWidget(page)
        page.ensurePolished()
        self._height = min(_MOST_HEIGHT, page.heightForWidth(_USUAL_WIDTH) + 8)
        self.updateGeometry()
        self.setVisible(bool(overview))
