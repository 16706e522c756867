import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStyleHints
from PySide6.QtWidgets import QApplication

from tcogui.gui.charts.category import CategoryChart
from tcogui.gui.document import Document
from tcogui.gui.theme import DARK, LIGHT, apply_theme, theme
from tests.support import case

GROUNDS = ("window", "surface", "stripe", "selection", "warning_fill", "error_fill")
INKS = ("text", "muted", "accent", "good", "warning", "error")


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = QColor(colour).getRgbF()[:3]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    low, high = sorted(map(luminance, (first, second)))
    return (high + 0.05) / (low + 0.05)


@pytest.fixture
def back_to_light(qapp):
    yield
    QApplication.clipboard().clear()
    apply_theme(qapp, LIGHT)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_every_text_colour_is_legible_on_every_ground(colours):
    pairs = [*((ink, ground) for ink in INKS for ground in GROUNDS), ("on_accent", "accent")]
    ratios = {p: contrast(*(getattr(colours, name) for name in p)) for p in pairs}
    assert not {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5}


@pytest.mark.parametrize(
    ("scheme", "expected"), [("Dark", DARK), ("Light", LIGHT), ("Unknown", LIGHT)]
)
def test_the_theme_follows_the_system(qapp, monkeypatch, back_to_light, scheme, expected):
    monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: Qt.ColorScheme[scheme])
    apply_theme(qapp)
    assert theme() is expected
    assert qapp.palette().base().color() == QColor(expected.surface)


def test_a_chart_copied_in_the_dark_is_dark_on_white(qapp, qtbot, back_to_light):
    apply_theme(qapp, DARK)
    chart = CategoryChart()
    qtbot.addWidget(chart)
    chart.draw(Document(case("migration")).results)
    chart.show()
    chart.copy_picture()
    picture = QApplication.clipboard().image()
    seen = [
        picture.pixelColor(x, y).name().upper()
        for x in range(0, picture.width(), 4)
        for y in range(0, picture.height(), 4)
    ]
    assert max(set(seen), key=seen.count) == LIGHT.surface
    assert LIGHT.text in seen
    assert not {DARK.surface, DARK.window} & set(seen)
