"""A copy of unsaved work in the user's own data folder, which outlives a crash."""

import contextlib
import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from tcogui.common.disk import clear_leftovers, write_atomically
from tcogui.common.errors import InputError
from tcogui.gui.unentered import Typed
from tcogui.scenario import files
from tcogui.scenario.schema import Scenario


def data_folder() -> Path:
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(place))


@dataclass(frozen=True)
class Origin:
    """The file that the work belongs to, and its fingerprint when it was last read or saved."""

    path: Path | None = None
    fingerprint: str = ""


class RecoveryCopy:
    """NAME.tco is the work, NAME.json its origin, and NAME.typed what no field had accepted.

    A running window holds NAME.lock.
    """

    def __init__(self, folder: Path, name: str = "") -> None:
        self.name = name or secrets.token_hex(8)
        self.path = folder / f"{self.name}.tco"
        self._note = self.path.with_suffix(".json")
        self._typed = self.path.with_suffix(".typed")
        self._written: Scenario | None = None
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # The system refuses to break a lock whose owner runs. Any other must go, also one that
        # a power cut left empty, and only its age gives that one away.
        self._lock.setStaleLockTime(1)

    def claim(self) -> bool:
        """False if a running window has it."""
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, scenario: Scenario, origin: Origin, typed: Sequence[Typed] = ()) -> None:
        if not self.claim():
            raise InputError("Its folder cannot be written to.", str(self.path.parent))
        if origin != self.origin():
            # First, so that one scenario is never taken for the work on another's file.
            self.remove()
            note = [str(origin.path or ""), origin.fingerprint]
            write_atomically(self._note, json.dumps(note).encode())
        # Typing alone does not have a large scenario written again and again.
        if scenario is not self._written or not self.path.exists():
            files.save(scenario, self.path)
            self._written = scenario
        if list(typed) != self.typed():
            write_atomically(self._typed, json.dumps(typed).encode())

    def remove(self) -> None:
        for path in (self.path, self._note, self._typed):
            with contextlib.suppress(OSError):
                path.unlink()

    def origin(self) -> Origin:
        try:
            path, fingerprint = json.loads(self._note.read_bytes())
            return Origin(Path(path) if path else None, fingerprint)
        except (OSError, ValueError, TypeError):
            return Origin()

    def typed(self) -> list[Typed]:
        try:
            return [Typed(*each) for each in json.loads(self._typed.read_bytes())]
        except (OSError, ValueError, TypeError):
            return []

    def written(self) -> datetime:
        try:
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        except OSError:
            return datetime.min


def abandoned_copies(folder: Path) -> Iterator[RecoveryCopy]:
    """Those of windows that no longer run, the newest first. Each comes claimed."""
    clear_leftovers(folder)
    names = {path.stem for path in folder.glob("[!.]*") if path.suffix in (".tco", ".lock")}
    copies = [RecoveryCopy(folder, name) for name in names]
    for copy in sorted(copies, key=RecoveryCopy.written, reverse=True):
        if not copy.claim():
            continue
        if copy.path.exists():
            yield copy
        else:
            copy.remove()
            copy.release()
