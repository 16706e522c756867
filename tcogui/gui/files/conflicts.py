"""Whose work stands in the way of opening or writing a file, and what the user wants done."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tcogui.common import disk
from tcogui.gui import dialogs
from tcogui.gui.dialogs import CANCEL
from tcogui.gui.files.recovery import Origin

AGAIN, ELSEWHERE, OVERWRITE, RELOAD = "Try again", "Save elsewhere…", "Overwrite", "Reload"


@dataclass(frozen=True)
class Conflicts:
    changed_outside: bool
    open_in_office: bool
    others: list[str]


def conflicts_at(path: Path, origin: Origin, others: list[str]) -> Conflicts:
    """It reads the disk, so it may be slow."""
    if origin.path and origin.path.resolve() == path.resolve():
        changed = disk.fingerprint_of_file(path) not in ("", origin.fingerprint)
        return Conflicts(changed, False, others)
    return Conflicts(False, disk.is_open_in_office(path), others)


def answer_to(window: QWidget, path: Path, conflicts: Conflicts) -> str:
    """Overwrite, without a question, if nobody else's work is in the way."""
    if conflicts.changed_outside:
        return dialogs.ask(
            window,
            f"{path.name} was changed outside this window.",
            "Save elsewhere keeps both versions.\nOverwrite replaces those changes with "
            "yours.\nReload shows their version, and Undo brings yours back.",
            ELSEWHERE,
            OVERWRITE,
            RELOAD,
            CANCEL,
        )
    if conflicts.open_in_office:
        return dialogs.ask(
            window,
            f"{path.name} seems to be open in Excel or LibreOffice.",
            "Close it there and try again, or save under another name.",
            AGAIN,
            ELSEWHERE,
            OVERWRITE,
            CANCEL,
        )
    if conflicts.others:
        return dialogs.ask(
            window,
            f"{path.name} is also open elsewhere.",
            f"It is in use by {'; '.join(conflicts.others)}. If you overwrite it, that window "
            "asks before it saves over your version.",
            ELSEWHERE,
            OVERWRITE,
            CANCEL,
        )
    return OVERWRITE


def may_share(window: QWidget, path: Path, others: list[str]) -> bool:
    if not others:
        return True
    detail = (
        f"It is in use by {'; '.join(others)}. You can work on it too: you will be asked "
        "before you save over changes made there."
    )
    return dialogs.agrees(window, f"{path.name} is already open.", detail, "Open anyway")
