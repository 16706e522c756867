"""What the window shows before a scenario is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from tcogui.gui.files.actions import FileActions, recent_files
from tcogui.gui.files.examples import Example, listed_examples
from tcogui.gui.widgets import ElidedLabel, Growing, button, column, holding, label, row, tooltip


class StartPage(QWidget):
    def __init__(self, files: FileActions) -> None:
        super().__init__()
        self.example_buttons = [
            _card(example.title, example.summary, partial(open_example, files, example))
            for example in listed_examples()
        ]
        cards = QGridLayout()
        cards.setSpacing(10)
        for place, card in enumerate(self.example_buttons):
            cards.addWidget(card, *divmod(place, 4))
            cards.setColumnStretch(place % 4, 1)
        self.actions_row = row(
            button("Start with a few questions", files.guided_start, "primary", "wand-sparkles"),
            button("Empty scenario", files.new, symbol="file-plus"),
            button("Open…", files.open, symbol="folder-open"),
            button("Ten-minute tutorial", self._show_tutorial, "link"),
            None,
        )
        body = column(
            None,
            label("What should your AI run on?", "title"),
            label(
                "Compare GPU, TPU and Trainium, rented, committed or bought, on the same work. "
                "Drop your bill, budget and quotes here. Nothing leaves this computer.",
                "muted",
                wrap=True,
            ),
            self.actions_row,
            label(),
            label("Try an example", "heading"),
            cards,
            spacing=10,
        )
        if recent := recent_files():
            links = column(label("Recent", "heading"), spacing=2)
            for path in recent[:4]:
                link = button(path.name[:60], partial(files.open, path), "link")
                link.setToolTip(tooltip(str(path)))
                links.addLayout(row(link, Growing(ElidedLabel(str(path.parent), "muted"))))
            body.addSpacing(10)
            body.addLayout(links)
        body.addStretch(2)
        centre = holding(body)
        centre.setMaximumWidth(1160)
        self.setLayout(row(None, Growing(centre, 20), None, margin=16))

    def _show_tutorial(self) -> None:
        from tcogui.gui.manual import show_manual

        show_manual(self, "tutorial")


def open_example(files: FileActions, example: Example) -> None:
    files.start_from(example.scenario())


def _card(title: str, summary: str, on_click: Callable[[], object]) -> QPushButton:
    card = button("", on_click, "card")
    card.setAccessibleName(title)
    card.setAccessibleDescription(summary)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    card.setLayout(
        column(
            label(title, "heading", wrap=True),
            label(summary, "muted", wrap=True),
            None,
            spacing=4,
            margin=12,
        )
    )
    return card
