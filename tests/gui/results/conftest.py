import pytest

from tcogui.gui.document import Document
from tcogui.gui.results.page import ResultsPage
from tcogui.gui.results.panel import AnswerPanel


def _opener(qtbot, view, width):
    # qtbot keeps only weak references.
    opened = []

    def open_view(scenario=None):
        widget = view(Document(scenario))
        opened.append(widget)
        qtbot.addWidget(widget)
        widget.resize(width, 660)
        with qtbot.waitExposed(widget):
            widget.show()
        qtbot.wait(1)
        return widget

    return open_view


@pytest.fixture
def open_panel(qtbot):
    return _opener(qtbot, AnswerPanel, 370)


@pytest.fixture
def open_page(qtbot):
    return _opener(qtbot, ResultsPage, 1220)
