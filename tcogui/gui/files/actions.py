"""New, Open, Save and Export, and the question before unsaved work is dropped."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal
from PySide6.QtWidgets import QWidget

from tcogui.common import disk
from tcogui.common.errors import InputError
from tcogui.common.progress import Cancelled, Progress
from tcogui.gui import dialogs
from tcogui.gui.dialogs import CANCEL
from tcogui.gui.document import Document
from tcogui.gui.files.conflicts import (
    AGAIN,
    ELSEWHERE,
    OVERWRITE,
    RELOAD,
    answer_to,
    conflicts_at,
    may_share,
)
from tcogui.gui.files.recovery import Origin
from tcogui.gui.unentered import Typed
from tcogui.gui.waiting import read_or_tell, wait_for
from tcogui.scenario import files
from tcogui.scenario.editing import blank_scenario
from tcogui.scenario.keys import place_of
from tcogui.scenario.schema import Scenario

_MOST_RECENT, _MOST_NAMED = 6, 4
_CORRECT = "Correct it"
# A write that the user stopped waiting for may yet end, and must not land on a later one.
_WRITING: defaultdict[Path, Lock] = defaultdict(Lock)
# A cancelled export runs on unseen, and must not share the memo's fonts with the next one.
_PREPARING = Lock()


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [])
    names = [stored] if isinstance(stored, str) else stored if isinstance(stored, list) else []
    return [Path(name) for name in names]


class _Read(NamedTuple):
    scenario: Scenario
    fingerprint: str
    others: list[str]


class FileActions(QObject):
    """`finish_typing` enters what is still being typed."""

    saved = Signal()

    def __init__(
        self, window: QWidget, document: Document, finish_typing: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._finish_typing = window, document, finish_typing
        # Who else has a file open. Autosave knows, once it runs.
        self.others_with: Callable[[Path], list[str]] = lambda path: []
        self._fingerprint = ""
        self._overruled: list[str] = []
        document.opened.connect(self._opened)

    @property
    def origin(self) -> Origin:
        path = self._document.path
        return Origin(path.absolute(), self._fingerprint) if path else Origin()

    def resume(self, scenario: Scenario, origin: Origin, typed: list[Typed]) -> None:
        """Go on with work that was not saved."""
        self._document.open(scenario, origin.path, unsaved=True, typed=typed)
        self._fingerprint = origin.fingerprint
        if typed:
            self._document.reveal.emit(typed[0].key)

    def new(self) -> None:
        self.start_from(blank_scenario())

    def guided_start(self) -> None:
        self.start_with([])

    def start_with(self, paths: list[Path]) -> None:
        """The guided start, from a bill, a budget and quotes."""
        from tcogui.gui.guide.confirm import confirm_figures
        from tcogui.gui.guide.wizard import GuidedStart

        if not self.may_drop():
            return
        wizard = GuidedStart(self._window, paths, self.folder())
        dialogs.run(wizard)
        if wizard.scenario is not None:
            self._document.open(wizard.scenario, unsaved=True)
            self._document.reveal.emit("options")
            confirm_figures(self._document, self._window)

    def start_from(self, scenario: Scenario) -> None:
        if self.may_drop():
            self._document.open(scenario)

    def open(self, path: Path | None = None) -> None:
        path = path or dialogs.choose_to_open(
            self._window, "Open", self.folder(), "Scenarios and exported workbooks (*.tco *.xlsx)"
        )
        if path is not None and path.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
            self.read_back(path)
            return
        if path is None or (found := self._read(path)) is None:
            return
        before = self._fingerprint
        if not (may_share(self._window, path, found.others) and self.may_drop()):
            return
        # The question may have saved this very file.
        if self._fingerprint == before or (found := self._read(path)):
            self._document.open(found.scenario, path)
            self._fingerprint = found.fingerprint
            self._remember(path)

    def read_back(self, path: Path | None = None) -> None:
        """Show what a reviewer changed in an exported workbook, and take what is accepted."""
        from tcogui.gui.importing.readback import ReadBackDialog
        from tcogui.importers.readback.changes import read_workbook

        path = path or dialogs.choose_to_open(
            self._window, "Read back a workbook", self.folder(), "Excel workbooks (*.xlsx)"
        )
        if path is None or not self.typing_is_settled():
            return
        if (review := read_or_tell(self._window, path, partial(read_workbook, path))) is None:
            return
        dialog = ReadBackDialog(self._window, self._document, path, review)
        accepted, merging, changes = dialogs.run(dialog), dialog.merging, dialog.changes
        if not accepted or not (merging or self.may_drop()):
            return
        if not merging:
            self._document.open(review.scenario, unsaved=True)
        # Before the edit, whose own notice of a dropped range matters more.
        self._document.notice.emit(f"Changes accepted from {path.name}: {len(changes)}")
        dialogs.try_edit(self._window, self._document, changes, f"Accept changes from {path.name}")

    def save(self) -> bool:
        return self._save(self._document.path)

    def save_as(self) -> bool:
        return self._save(None)

    def may_drop(self) -> bool:
        """Whether the open scenario may go: it is saved, or the user lets it."""
        if not self.typing_is_settled():
            return False
        if not self._document.modified:
            return True
        answer = dialogs.ask(
            self._window,
            f"Save the changes to “{self.name()}”?",
            "If you don't, they are lost.",
            "Save",
            "Don't save",
            CANCEL,
        )
        return self.save() if answer == "Save" else answer != CANCEL

    def name(self) -> str:
        path = self._document.path
        return path.stem if path else self._document.scenario.title.strip() or "Untitled"

    def write(
        self,
        path: Path | None,
        title: str,
        suffix: str,
        kind: str,
        make: Callable[[], bytes],
        name: str = "",
    ) -> tuple[Path, bytes] | None:
        """Write a file, asking where unless `path` is given, until it works or the user gives up.

        `make` runs in a worker: the disk is left alone until it ends.
        """
        suggested = self.folder() / (
            re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name or self.name()).strip()[:80] + suffix
        )
        wait, content = partial(wait_for, self._window, title), b""
        while path := path or dialogs.choose_to_save(self._window, title, suggested, kind):
            try:
                answer = self._answer_to_conflicts(title, path)
                if answer == OVERWRITE:
                    # Made once, so that trying again or elsewhere is instant.
                    preparing = partial(_prepared, make)
                    content = content or wait(f"Preparing {path.name}…", preparing)
                    wait(f"Writing {path.name}…", partial(_write, path, content))
                    return path, content
            except Cancelled:
                break
            except InputError as error:
                headline = "The file could not be written."
                answer = dialogs.ask(self._window, headline, str(error), AGAIN, ELSEWHERE, CANCEL)
            if answer == RELOAD:
                self._reload(path)
            if answer in (CANCEL, RELOAD):
                break
            if answer == ELSEWHERE:
                path = None
        return None

    def typing_is_settled(self) -> bool:
        """Whether all that was typed is in the scenario, or the user gives up the rest."""
        self._finish_typing()
        document = self._document
        if not (left := document.unentered.texts):
            return True
        headline = "What you typed could not be taken."
        lines = [
            f"{place_of(document.scenario, each.key)}: {each.refusal or 'It was not entered.'}"
            for each in left[:_MOST_NAMED]
        ]
        more = [f"…and {len(left) - _MOST_NAMED} more."] * (len(left) > _MOST_NAMED)
        detail = "\n\n".join([*lines, *more, "If you discard it, the earlier value stays."])
        if (
            dialogs.ask(self._window, headline, detail, _CORRECT, "Discard it", escape=_CORRECT)
            == _CORRECT
        ):
            document.reveal.emit(left[0].key)
            return False
        document.unentered.discard()
        return True

    def _save(self, path: Path | None) -> bool:
        if not self.typing_is_settled():
            return False
        make = partial(files.to_bytes, self._document.scenario)
        if not (written := self.write(path, "Save as", ".tco", "Scenario", make)):
            return False
        path, content = written
        self._fingerprint = disk.fingerprint(content)
        self._document.mark_saved(path)
        self.saved.emit()
        self._remember(path)
        self._document.notice.emit(f"Saved {path}")
        return True

    def _opened(self) -> None:
        self._fingerprint, self._overruled = "", []

    def _answer_to_conflicts(self, title: str, path: Path) -> str:
        origin = self.origin
        found = wait_for(
            self._window,
            title,
            f"Looking at {path.name}…",
            lambda _: conflicts_at(path, origin, self.others_with(path)),
        )
        if path == self._document.path and found.others == self._overruled:
            found = replace(found, others=[])
        answer = answer_to(self._window, path, found)
        if answer == OVERWRITE and found.others:
            self._overruled = found.others
        return answer

    def _reload(self, path: Path) -> None:
        found, text = self._read(path), f"Reload {path.name}"
        if found and dialogs.try_replace(self._window, self._document, found.scenario, text):
            self._document.undo_stack.setClean()
            self._fingerprint = found.fingerprint
            self._document.notice.emit(f"Reloaded {path.name}. Undo brings your version back.")

    def _read(self, path: Path) -> _Read | None:
        return read_or_tell(
            self._window,
            path,
            lambda: _Read(*files.load_with_fingerprint(path), self.others_with(path)),
        )

    def folder(self) -> Path:
        known = self._document.path or next(iter(recent_files()), None)
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return known.parent if known else Path(documents)

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *recent_files()])
        QSettings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


def _prepared(make: Callable[[], bytes], progress: Progress) -> bytes:
    with _PREPARING:
        progress(0)
        return make()


def _write(path: Path, content: bytes, progress: Progress) -> None:
    with _WRITING[path]:
        progress(0)
        disk.write_atomically(path, content)
