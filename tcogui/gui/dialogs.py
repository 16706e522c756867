"""Messages, questions and file choosers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from tcogui.gui.document import Document
from tcogui.scenario.errors import InputError

CANCEL = "Cancel"


def ask(parent: QWidget, headline: str, detail: str, *answers: str, escape: str = "") -> str:
    """The answer that was chosen. The first is the default, and Escape gives `escape` or the last."""
    escape = escape or answers[-1]
    box = QMessageBox(parent)
    box.setWindowTitle(QApplication.applicationName())
    box.setIcon(QMessageBox.Icon.Warning)
    # One plain label: the informative text would be read as markup.
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{detail}".strip())
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[answers.index(escape)])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((a for a, b in zip(answers, buttons, strict=True) if b is clicked), escape)


def tell(parent: QWidget, headline: str, detail: str) -> None:
    ask(parent, headline, detail, "OK")


def try_edit(parent: QWidget, document: Document, changes: Mapping[str, Any], text: str) -> bool:
    try:
        document.edit(changes, text)
    except InputError as error:
        tell(parent, "Nothing was changed.", "\n".join(p.in_words() for p in error.problems[:12]))
        return False
    return True


def choose_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(name) if name else None


def choose_to_save(parent: QWidget, title: str, suggested: Path, kind: str) -> Path | None:
    """The chosen path always ends in the suffix of the suggested one."""
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(suggested), f"{kind} (*{suggested.suffix})"
    )
    if not name:
        return None
    if name.lower().endswith(suggested.suffix):
        return Path(name)
    # The chooser asked about overwriting the name without its suffix, not about this one.
    path = Path(name + suggested.suffix)
    if (
        path.exists()
        and ask(parent, f"{path.name} exists.", "Replace it?", "Replace", CANCEL) == CANCEL
    ):
        return None
    return path
