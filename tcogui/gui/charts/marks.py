"""How an option is marked: the same colour and dashes in every chart, table and legend."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPen

from tcogui.gui.theme import swatch
from tcogui.report.palette import option_colour, option_dash

_DASHES = {"solid": Qt.PenStyle.SolidLine, "dash": Qt.PenStyle.DashLine, "dot": Qt.PenStyle.DotLine}
_ICON_DASHES = {"solid": (), "dash": ((0, 14), (18, 14)), "dot": ((0, 6), (12, 6), (24, 6))}


def pen(colour: str, width: float = 1, dash: str = "solid") -> QPen:
    # A cosmetic pen counts the screen's own pixels, and would be thin at 150%.
    width *= QGuiApplication.primaryScreen().devicePixelRatio() if width > 1 else 1
    result = QPen(QColor(colour), width, _DASHES[dash], Qt.PenCapStyle.FlatCap)
    result.setCosmetic(True)
    return result


def option_pen(place: int, width: float = 2) -> QPen:
    return pen(option_colour(place), width, option_dash(place))


def option_icon(place: int) -> QIcon:
    """A dot, or a piece of the option's line once the colours have run out."""
    return swatch(option_colour(place), _ICON_DASHES[option_dash(place)])
