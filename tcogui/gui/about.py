"""The version, and the licences of tcogui and of all that comes with it."""

from importlib.resources import files

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from tcogui.gui.widgets import Dialog, button, label, row
from tcogui.version import VERSION

_LICENCES = files("tcogui.resources") / "licences"


def licence_names() -> list[str]:
    names = (file.name.removesuffix(".txt") for file in _LICENCES.iterdir())
    return sorted(
        names, key=lambda name: (name != "tcogui", not name.startswith("Qt"), name.lower())
    )


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About tcogui", 1000, 560)
        self.names, self.text = QListWidget(), QPlainTextEdit(readOnly=True)
        self.names.setAccessibleName("Components")
        self.names.setFixedWidth(220)
        self.names.addItems(licence_names())
        self.text.setAccessibleName("Licence")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.names.currentTextChanged.connect(self._show)
        self.names.setCurrentRow(0)
        about = "It works offline and never uses the network. It is built with Qt, under the LGPL."
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        heading = label(f"tcogui {VERSION}", "title"), label(about, "muted")
        self.lay_out(*heading, row(self.names, self.text), row(None, close), spacing=8)

    def _show(self, name: str) -> None:
        self.text.setPlainText((_LICENCES / f"{name}.txt").read_text(encoding="utf-8"))
