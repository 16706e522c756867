import pytest

from tcogui.gui.forms.editors import LineEditor


@pytest.mark.parametrize("width", range(100, 200, 20))
def test_a_long_unit_never_hides_the_number(qtbot, width):
    line = LineEditor()
    qtbot.addWidget(line)
    line.set_unit("tokens a second a chip")
    line.show_text("4,127.6")
    line.setFixedWidth(width)
    line.show()
    unit = line.textMargins().right()
    assert 0 < unit < width - line.fontMetrics().horizontalAdvance("4,127.6")


def test_a_unit_is_shortened_before_it_is_cut(qtbot):
    line = LineEditor()
    qtbot.addWidget(line)
    line.set_unit("tokens a second a chip")
    line.show()
    line.setFixedWidth(400)
    line.setFixedWidth(line.textMargins().right() + 12)
    assert line._unit_shown == "tokens/second/chip"
