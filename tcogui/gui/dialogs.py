"""Messages, questions and file choosers."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QGridLayout, QMessageBox, QWidget

from tcogui.common.errors import InputError
from tcogui.gui.document import Document
from tcogui.gui.theme import icon, theme
from tcogui.gui.widgets import restyle
from tcogui.scenario.keys import problem_at
from tcogui.scenario.schema import Scenario

CANCEL = "Cancel"


def run(dialog: QDialog) -> bool:
    """Whether it was accepted. It can still be read until the event loop next turns."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def message_box(
    parent: QWidget, headline: str, detail: str, *answers: str, escape: str = ""
) -> QMessageBox:
    """The first answer is the default, and Escape gives `escape` or the last."""
    box = QMessageBox(parent)
    box.setWindowTitle(QApplication.applicationName())
    box.setIconPixmap(icon("circle-alert", theme().warning).pixmap(32))
    box.setText(headline)
    # Qt breaks no line at a backslash, and would cut off the end of a long Windows path.
    box.setInformativeText(
        re.sub(r"\S{80,}", lambda path: path[0].replace("\\", "\\\u200b"), detail)
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    if isinstance(grid := box.layout(), QGridLayout):
        # Or a short headline would squeeze the detail into a narrow column.
        grid.setColumnMinimumWidth(grid.columnCount() - 1, 400)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    restyle(buttons[0], "role", "primary")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[answers.index(escape or answers[-1])])
    return box


def ask(parent: QWidget, headline: str, detail: str, *answers: str, escape: str = "") -> str:
    """The answer that was chosen."""
    box = message_box(parent, headline, detail, *answers, escape=escape)
    run(box)
    return answers[box.buttons().index(box.clickedButton() or box.escapeButton())]


def agrees(parent: QWidget, headline: str, detail: str, yes: str, no: str = CANCEL) -> bool:
    return ask(parent, headline, detail, yes, no) == yes


def tell(parent: QWidget, headline: str, detail: str) -> None:
    ask(parent, headline, detail, "OK")


def try_edit(parent: QWidget, document: Document, changes: Mapping[str, Any], text: str) -> bool:
    return _try(parent, document, lambda: document.edit(changes, text))


def try_replace(parent: QWidget, document: Document, after: Scenario, text: str) -> bool:
    return _try(parent, document, lambda: document.replace(after, text))


def _try(parent: QWidget, document: Document, edit: Callable[[], None]) -> bool:
    try:
        edit()
    except InputError as error:
        tell(
            parent, "Nothing was changed.", in_words(document.scenario, error).replace("\n", "\n\n")
        )
        return False
    return True


def in_words(scenario: Scenario, error: InputError, most: int = 6) -> str:
    """The first problems, each under the name that the window gives its input."""
    lines = []
    for problem in error.problems[:most]:
        with suppress(InputError):
            if problem.key and not problem.place:
                problem = problem_at(scenario, problem.key, problem.message)
        lines.append(problem.in_words())
    hidden = len(error.problems) - most
    return "\n".join([*lines, f"…and {hidden} more."] if hidden > 0 else lines)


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
    if path.exists() and not agrees(parent, f"{path.name} exists.", "Replace it?", "Replace"):
        return None
    return path
