"""Keeps the recovery copy in step with the window, and offers what a crash left behind."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QTime, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tcogui.common.disk import fingerprint_of_file
from tcogui.common.errors import InputError
from tcogui.gui import dialogs
from tcogui.gui.document import Document
from tcogui.gui.files import presence
from tcogui.gui.files.actions import FileActions
from tcogui.gui.files.recovery import Origin, RecoveryCopy, abandoned_copies, data_folder
from tcogui.gui.jobs import prepare_for_threads
from tcogui.gui.unentered import Typed
from tcogui.scenario import files
from tcogui.scenario.schema import Scenario
from tcogui.text import display

_DELAY_MS = 500
_PATIENCE_SECONDS = 5
_LATER = "Ask me next time"


class Autosave(QObject):
    # These two bring what happened in a worker to the interface thread.
    _refused = Signal(str)
    _failed = Signal(object)

    def __init__(self, window: QWidget, document: Document, actions: FileActions) -> None:
        super().__init__(window)
        self._window, self._document, self._actions = window, document, actions
        self._folder = data_folder() / "recovery"
        self.copy = RecoveryCopy(self._folder)
        self.copy.claim()
        self._announced: tuple[Path, RecoveryCopy] | None = None
        # One each, so that a shared drive that hangs does not hold up the copy.
        self._writer, self._announcer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._stopped = False
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self._keep)
        self._renewal = QTimer(self, interval=presence.RENEW_SECONDS * 1000)
        self._renewal.timeout.connect(self._announce)
        self._renewal.start()
        self._refused.connect(document.notice)
        self._failed.connect(self._raise)
        document.changed.connect(self._schedule)
        document.undo_stack.cleanChanged.connect(self._schedule)
        document.unentered.changed.connect(self._schedule)
        document.opened.connect(self._announce)
        actions.saved.connect(self._keep)
        actions.saved.connect(self._announce)
        actions.others_with = lambda path: presence.others(path, self.copy)

    def keep_now(self) -> bool:
        """Whether the copy holds all unsaved work."""
        if self._stopped:
            return False
        kept = self._keep()
        return bool(wait([kept], _PATIENCE_SECONDS).done) and not kept.exception() and kept.result()

    def stop(self, *, discard: bool) -> None:
        """`discard` once the user has saved the work, or let it go."""
        if self._stopped:
            return
        if not discard:
            self._keep()
        self._stopped = True
        self._actions.saved.disconnect(self._keep)
        self._soon.stop()
        self._renewal.stop()
        self._writer.shutdown()
        if discard:
            self.copy.remove()
        if self._announced:
            wait([self._announcer.submit(presence.withdraw, *self._announced)], _PATIENCE_SECONDS)
        self._announcer.shutdown(wait=False)
        self.copy.release()

    def offer_recovery(self) -> bool:
        """Whether work was recovered. What is neither recovered nor deleted is offered next time."""
        for copy in abandoned_copies(self._folder):
            if self._offer(copy):
                return True
            copy.release()
        return False

    def _offer(self, copy: RecoveryCopy) -> bool:
        origin = copy.origin()
        try:
            scenario = files.load(copy.path)
        except InputError as error:
            headline = "A copy of unsaved work was found, but it cannot be opened."
            if dialogs.agrees(self._window, headline, str(error), "Delete…", _LATER):
                self._delete(copy)
            return False
        same = origin.path and fingerprint_of_file(origin.path) == fingerprint_of_file(copy.path)
        if same and not copy.typed():
            # The crash came just after a save.
            copy.remove()
            return False
        name = origin.path.stem if origin.path else scenario.title.strip()[:80] or "Untitled"
        when = copy.written()
        clock = QLocale.system().toString(
            QTime(when.hour, when.minute), QLocale.FormatType.ShortFormat
        )
        file = (
            f"{origin.path} stays as it is until you save."
            if origin.path
            else "It was never saved."
        )
        while True:
            answer = dialogs.ask(
                self._window,
                f"Recover your unsaved work on “{name}”?",
                f"tcogui did not close properly. It kept a copy on {display.day(when.date())} "
                f"at {clock}.\n\n{file}",
                "Recover",
                "Delete…",
                _LATER,
            )
            if answer == "Recover" and self._actions.may_drop():
                self._adopt(copy, scenario, origin)
                return True
            if answer == _LATER or (answer == "Delete…" and self._delete(copy)):
                return False

    def _delete(self, copy: RecoveryCopy) -> bool:
        headline, detail = "Delete the unsaved work?", "It cannot be brought back."
        answer = dialogs.ask(self._window, headline, detail, "Keep it", "Delete", escape="Keep it")
        if answer == "Delete":
            copy.remove()
        return answer == "Delete"

    def _adopt(self, copy: RecoveryCopy, scenario: Scenario, origin: Origin) -> None:
        """The copy becomes this window's, so there is no moment without one."""
        self._actions.resume(scenario, origin, copy.typed())
        unused, self.copy = self.copy, copy
        self._writer.submit(unused.remove)
        self._writer.submit(unused.release)
        self._announce()
        typing = ", with what you were still typing" if self._document.unentered.texts else ""
        self._document.notice.emit(f"Your work is recovered{typing}. Save it to keep it.")

    def _schedule(self) -> None:
        # Not restarted, or steady typing would put the copy off for ever.
        if not (self._stopped or self._soon.isActive()):
            self._soon.start()

    def _keep(self) -> Future[bool]:
        prepare_for_threads()
        self._soon.stop()
        document, origin = self._document, self._actions.origin
        unsaved = document.scenario if document.has_unsaved_work else None
        return self._writer.submit(
            self._write, self.copy, unsaved, origin, document.unentered.texts
        )

    def _write(
        self, copy: RecoveryCopy, unsaved: Scenario | None, origin: Origin, typed: list[Typed]
    ) -> bool:
        try:
            if unsaved is None:
                copy.remove()
            else:
                copy.write(unsaved, origin, typed)
        except InputError as error:
            self._refused.emit(f"Autosave failed. Save your work yourself. {error}")
            return False
        except Exception as error:
            self._failed.emit(error)
            return False
        return True

    def _raise(self, error: Exception) -> None:
        raise error

    def _announce(self) -> None:
        if self._stopped:
            return
        prepare_for_threads()
        path = self._document.path
        before, self._announced = self._announced, (path, self.copy) if path else None
        if before and before != self._announced:
            self._announcer.submit(presence.withdraw, *before)
        if self._announced:
            self._announcer.submit(presence.announce, *self._announced)
