"""Colours, the style sheet and icons."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import as_file, files
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

_RESOURCES = files("tcogui.resources")


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    stripe: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    warning_fill: str
    error: str
    error_fill: str


LIGHT = Theme(
    window="#F3F5F8",
    surface="#FFFFFF",
    stripe="#F8F9FB",
    border="#D3D9E1",
    text="#1B2430",
    muted="#5A6675",
    accent="#1D5FB8",
    on_accent="#FFFFFF",
    selection="#DCE9FA",
    good="#147347",
    warning="#8A5A00",
    warning_fill="#FFF5DC",
    error="#B3261E",
    error_fill="#FDECEA",
)
DARK = Theme(
    window="#171B21",
    surface="#20252D",
    stripe="#262C35",
    border="#414A57",
    text="#E7EBF0",
    muted="#A6B0BE",
    accent="#82B4F7",
    on_accent="#0D1726",
    selection="#283D5A",
    good="#62CF98",
    warning="#EDC062",
    warning_fill="#3D3316",
    error="#FF9C93",
    error_fill="#462523",
)
_current = LIGHT


def theme() -> Theme:
    return _current


def in_light_colours(drawing: str) -> str:
    """An SVG that was drawn in the present theme."""
    for name, colour in asdict(theme()).items():
        drawing = drawing.replace(f'="{colour.lower()}"', f'="{getattr(LIGHT, name)}"')
    return drawing


def apply_theme(application: QApplication, forced: Theme | None = None) -> None:
    """Light or dark as the system is. Widgets that exist already keep some of their colours."""
    global _current
    dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = forced or (DARK if dark else LIGHT)
    application.setStyle("Fusion")
    colours, role = theme(), QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase), colours.surface),
        ((role.AlternateBase,), colours.stripe),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.text),
        ((role.HighlightedText,), colours.text),
        ((role.Highlight,), colours.selection),
        ((role.PlaceholderText,), colours.muted),
        ((role.Link, role.LinkVisited, role.Accent), colours.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(colours.muted)
    faded.setAlphaF(0.6)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    application.setPalette(palette)
    with as_file(_RESOURCES / "icons") as icons:
        sheet = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
        tick = "tick-dark" if colours is DARK else "tick-light"
        application.setStyleSheet(
            sheet.substitute(asdict(colours), icons=icons.as_posix(), tick=tick)
        )


def icon(name: str, colour: str | None = None) -> QIcon:
    """One of resources/icons, in the text's colour unless another is given."""
    return _icon(name, colour or theme().text)


@cache
def _icon(name: str, colour: str) -> QIcon:
    drawing = (_RESOURCES / "icons" / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode())))
    result = QIcon()
    for size in (16, 32, 64):
        picture, faded = QPixmap(size, size), QPixmap(size, size)
        picture.fill(Qt.GlobalColor.transparent)
        faded.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            renderer.render(painter)
        with QPainter(faded) as painter:
            painter.setOpacity(0.4)
            painter.drawPixmap(0, 0, picture)
        # Qt's own would tint a selected icon, and in the dark hardly fade a disabled one.
        result.addPixmap(picture, QIcon.Mode.Normal)
        result.addPixmap(picture, QIcon.Mode.Selected)
        result.addPixmap(faded, QIcon.Mode.Disabled)
    return result


@cache
def swatch(colour: str, dashes: tuple[tuple[int, int], ...] = ()) -> QIcon:
    """A dot of an option's colour, or these dashes of it, each as its left edge and length."""
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for left, length in dashes:
            painter.fillRect(left, 12, length, 6, QColor(colour))
        if not dashes:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(5, 5, 22, 22)
    result = QIcon(picture)
    result.addPixmap(picture, QIcon.Mode.Selected)
    return result
