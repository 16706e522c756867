"""New, Open, Save and Export, and the question before unsaved work is dropped."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from tcogui.gui import dialogs
from tcogui.gui.dialogs import CANCEL
from tcogui.gui.document import Document
from tcogui.gui.guide.confirm import confirm_figures
from tcogui.gui.recovery import Origin
from tcogui.gui.waiting import wait_for
from tcogui.scenario import disk, files
from tcogui.scenario.editing import blank_scenario
from tcogui.scenario.errors import InputError
from tcogui.scenario.progress import Cancelled
from tcogui.scenario.schema import Scenario

_MOST_RECENT = 6
_AGAIN, _ELSEWHERE, _OVERWRITE, _RELOAD = "Try again", "Save elsewhere…", "Overwrite", "Reload"


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [])
    names = [stored] if isinstance(stored, str) else stored if isinstance(stored, list) else []
    return [Path(name) for name in names]


@contextmanager
def _busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


class FileActions(QObject):
    """`finish_typing` enters what is still being typed, and says if all of it was taken."""

    saved = Signal()

    def __init__(
        self, window: QWidget, document: Document, finish_typing: Callable[[], bool]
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

    def resume(self, scenario: Scenario, origin: Origin) -> None:
        """Go on with work that was not saved."""
        self._document.open(scenario, origin.path)
        self._document.undo_stack.resetClean()
        self._fingerprint = origin.fingerprint

    def new(self) -> None:
        self.start_from(blank_scenario())

    def guided_start(self) -> None:
        from tcogui.gui.guide.wizard import GuidedStart

        if not self.may_drop():
            return
        wizard = GuidedStart(self._window)
        wizard.exec()
        wizard.deleteLater()
        if wizard.scenario is not None:
            self._document.open(wizard.scenario)
            self._document.undo_stack.resetClean()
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
        if path is None or self._loaded(path) is None:
            return
        if not (self._may_share(path) and self.may_drop()):
            return
        # Read again: the question may have saved this very file.
        fingerprint = disk.fingerprint_of_file(path)
        if (scenario := self._loaded(path)) is not None:
            self._document.open(scenario, path)
            self._fingerprint = fingerprint
            self._remember(path)

    def read_back(self, path: Path | None = None) -> None:
        """Show what a reviewer changed in an exported workbook, and take what is accepted."""
        from tcogui.gui.review.workbook import ReadBackDialog
        from tcogui.importers.workbook import read_workbook

        path = path or dialogs.choose_to_open(
            self._window, "Read back a workbook", self.folder(), "Excel workbooks (*.xlsx)"
        )
        if path is None or not self.typing_is_settled():
            return
        try:
            review = wait_for(
                self._window,
                "Read back a workbook",
                "Reading the workbook…",
                lambda _: read_workbook(path),
            )
        except Cancelled:
            return
        except InputError as error:
            dialogs.tell(self._window, "The workbook could not be read.", str(error))
            return
        dialog = ReadBackDialog(self._window, self._document, path, review)
        accepted, merging, changes = dialog.exec(), dialog.merging, dialog.changes
        dialog.deleteLater()
        if not accepted or not (merging or self.may_drop()):
            return
        if not merging:
            self._document.open(review.scenario)
            self._document.undo_stack.resetClean()
        # Before the edit, whose own notice of a dropped range matters more.
        self._document.notice.emit(f"Inputs accepted from {path.name}: {len(changes)}")
        dialogs.try_edit(self._window, self._document, changes, f"Accept inputs from {path.name}")

    def save(self) -> bool:
        return self._save(self._document.path)

    def save_as(self) -> bool:
        return self._save(None)

    def may_drop(self) -> bool:
        """Whether the open scenario may go: it is saved, or the user lets it."""
        self._finish_typing()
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
        write: Callable[[Path], None],
        name: str = "",
    ) -> Path | None:
        """Write a file, asking where unless `path` is given, until it works or the user gives up."""
        suggested = self.folder() / (
            re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name or self.name()).strip()[:80] + suffix
        )
        while path := path or dialogs.choose_to_save(self._window, title, suggested, kind):
            answer = self._answer_to_conflict(path)
            if answer == _OVERWRITE:
                try:
                    write(path)
                    return path
                except Cancelled:
                    break
                except InputError as error:
                    cause = str(error)
                headline = "The file could not be written."
                answer = dialogs.ask(self._window, headline, cause, _AGAIN, _ELSEWHERE, CANCEL)
            if answer == _RELOAD:
                self._reload(path)
            if answer in (CANCEL, _RELOAD):
                break
            if answer == _ELSEWHERE:
                path = None
        return None

    def typing_is_settled(self) -> bool:
        if self._finish_typing():
            return True
        detail = "The field marked in red still has its earlier value."
        return (
            dialogs.ask(
                self._window,
                "What you typed could not be taken.",
                detail,
                "Correct it",
                "Go on without it",
            )
            != "Correct it"
        )

    def _save(self, path: Path | None) -> bool:
        if not self.typing_is_settled():
            return False
        saved = self.write(path, "Save as", ".tco", "Scenario", self._write_scenario)
        if saved:
            self._remember(saved)
            self._document.notice.emit(f"Saved {saved}")
        return saved is not None

    def _write_scenario(self, path: Path) -> None:
        with _busy():
            self._document.save(path)
        self._fingerprint = disk.fingerprint(files.to_text(self._document.scenario).encode())
        self.saved.emit()

    def _opened(self) -> None:
        path = self._document.path
        self._fingerprint = disk.fingerprint_of_file(path) if path else ""
        self._overruled = []

    def _may_share(self, path: Path) -> bool:
        if not (others := self.others_with(path)):
            return True
        detail = (
            f"It is in use by {'; '.join(others)}. You can work on it too: you will be asked "
            "before you save over changes made there."
        )
        headline = f"{path.name} is already open."
        return dialogs.ask(self._window, headline, detail, "Open anyway", CANCEL) != CANCEL

    def _answer_to_conflict(self, path: Path) -> str:
        """Overwrite, without a question, if nobody else's work is in the way."""
        own = self._document.path
        if own and own.resolve() == path.resolve():
            if disk.fingerprint_of_file(path) not in ("", self._fingerprint):
                return dialogs.ask(
                    self._window,
                    f"{path.name} was changed outside this window.",
                    "Save elsewhere keeps both versions.\nOverwrite replaces those changes with "
                    "yours.\nReload shows their version, and Undo brings yours back.",
                    _ELSEWHERE,
                    _OVERWRITE,
                    _RELOAD,
                    CANCEL,
                )
        elif disk.is_open_in_office(path):
            return dialogs.ask(
                self._window,
                f"{path.name} seems to be open in Excel or LibreOffice.",
                "Close it there and try again, or save under another name.",
                _AGAIN,
                _ELSEWHERE,
                _OVERWRITE,
                CANCEL,
            )
        others = self.others_with(path)
        if not others or (path == own and others == self._overruled):
            return _OVERWRITE
        answer = dialogs.ask(
            self._window,
            f"{path.name} is also open elsewhere.",
            f"It is in use by {'; '.join(others)}. If you overwrite it, that window asks before "
            "it saves over your version.",
            _ELSEWHERE,
            _OVERWRITE,
            CANCEL,
        )
        if answer == _OVERWRITE:
            self._overruled = others
        return answer

    def _reload(self, path: Path) -> None:
        fingerprint = disk.fingerprint_of_file(path)
        if (scenario := self._loaded(path)) is not None:
            self._document.replace(scenario, f"Reload {path.name}")
            self._document.undo_stack.setClean()
            self._fingerprint = fingerprint
            self._document.notice.emit(f"Reloaded {path.name}. Undo brings your version back.")

    def _loaded(self, path: Path) -> Scenario | None:
        try:
            return files.load(path)
        except InputError as error:
            dialogs.tell(self._window, "The file could not be opened.", str(error))
            return None

    def folder(self) -> Path:
        known = self._document.path or next(iter(recent_files()), None)
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return known.parent if known else Path(documents)

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *recent_files()])
        QSettings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])
