"""How an option is marked: the same colour and dashes in every chart, table and legend."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPen, QPixmap

from tcogui.gui.theme import swatch
from tcogui.report.palette import option_colour, option_dash

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine}


def pen(colour: str, width: float = 1, dash: str = "solid") -> QPen:
    # A cosmetic pen counts the screen's own pixels, and would be thin at 150%.
    width *= QGuiApplication.primaryScreen().devicePixelRatio() if width > 1 else 1
    result = QPen(QColor(colour), width, _DASHES[dash], Qt.PenCapStyle.FlatCap)
    result.setCosmetic(True)
    return result


def option_pen(place: int, width: float = 2) -> QPen:
    return pen(option_colour(place), width, option_dash(place))


@cache
def option_icon(place: int) -> QIcon:
    """A dot, or a piece of the option's line once the colours have run out."""
    if option_dash(place) == "solid":
        return swatch(option_colour(place))
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    painter = QPainter(picture)
    for left in (0, 18) if option_dash(place) == "dash" else (0, 12, 24):
        length = 14 if option_dash(place) == "dash" else 6
        painter.fillRect(left, 12, length, 6, QColor(option_colour(place)))
    painter.end()
    result = QIcon(picture)
    result.addPixmap(picture, QIcon.Mode.Selected)
    return result
