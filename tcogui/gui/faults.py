"""What happens on an error that nobody expected: the work is kept, and a log is written."""

import platform
import sys
import threading
import time
import traceback
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication, QWidget

from tcogui.common.errors import InputError
from tcogui.gui import dialogs
from tcogui.gui.files.recovery import data_folder
from tcogui.gui.jobs import explained
from tcogui.version import VERSION

_MOST_BYTES = 500_000
_QUIET_SECONDS = 60


def described(error: BaseException) -> str:
    """Kinds of error and places in the code. Messages and paths can hold figures and names."""
    lines: list[str] = []
    seen = set()
    link: BaseException | None = error
    while link is not None and id(link) not in seen:
        seen.add(id(link))
        lines.append(f"{'caused by ' if lines else ''}{type(link).__qualname__}")
        lines += [
            f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
            for frame, line in traceback.walk_tb(link.__traceback__)
        ][-60:]
        link = link.__cause__ or link.__context__
    return "\n".join(lines)


class Faults(QObject):
    """`keep_work` says if the unsaved work is safe, and `notice` writes in the status bar."""

    _happened = Signal(bool)
    # With the words for a cause that is no fault of tcogui's.
    _refused = Signal(str)

    def __init__(
        self, window: QWidget, keep_work: Callable[[], bool], notice: Callable[[str], object]
    ) -> None:
        super().__init__(window)
        self._window, self._keep_work, self._notice = window, keep_work, notice
        self._seen: set[str] = set()
        self._telling, self._quiet_until = False, 0.0
        # Queued: the error may come from a worker, or from the middle of painting.
        self._happened.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        self._refused.connect(self._explain, Qt.ConnectionType.QueuedConnection)
        self._explained_until = 0.0
        self.log: Path = data_folder() / "errors.log"
        self._logged = False

    def install(self) -> None:
        sys.excepthook = lambda _, error, __: self.report(error)
        threading.excepthook = lambda raised: self.report(raised.exc_value or SystemError())

    def report(self, error: BaseException) -> None:
        """From any thread."""
        if isinstance(error, KeyboardInterrupt | SystemExit):
            return
        if isinstance(error, Exception) and isinstance(cause := explained(error), InputError):
            if not self._telling:
                self._refused.emit(str(cause))
            return
        text = described(error)
        new = text not in self._seen
        self._seen.add(text)
        if new:
            self._logged = self._append(text)
            # There is none under pythonw.
            if sys.stderr is not None:
                traceback.print_exception(error)
        # Or an error in telling of one would go round for ever.
        if not self._telling:
            self._happened.emit(new)

    def _append(self, text: str) -> bool:
        heading = (
            f"{datetime.now():%Y-%m-%d %H:%M:%S}  tcogui {VERSION}, Qt {qVersion()}, "
            f"Python {platform.python_version()}, {platform.system()} {platform.release()}"
        )
        try:
            self.log.parent.mkdir(parents=True, exist_ok=True)
            if self.log.exists() and self.log.stat().st_size > _MOST_BYTES:
                self.log.replace(self.log.with_suffix(".old.log"))
            with self.log.open("a", encoding="utf-8") as file:
                file.write(f"{heading}\n{text}\n\n")
        except OSError:
            return False
        return True

    def _tell(self, new: bool) -> None:
        if self._telling:
            return
        self._telling = True
        try:
            if new and time.monotonic() >= self._quiet_until:
                self._show()
                self._quiet_until = time.monotonic() + _QUIET_SECONDS
            else:
                where = f" The log is {self.log}" if self._logged else ""
                self._notice(f"That did not work, because of a fault in tcogui.{where}")
        finally:
            self._telling = False

    def _explain(self, why: str) -> None:
        if self._telling or time.monotonic() < self._explained_until:
            self._notice(why)
            return
        self._telling = True
        try:
            dialogs.tell(self._window, "That did not work.", f"{why}\n\n{self._state_of_work()}")
            self._explained_until = time.monotonic() + _QUIET_SECONDS
        finally:
            self._telling = False

    def _state_of_work(self) -> str:
        if self._keep_work():
            return "Your scenario is still open, and unsaved work is also in a recovery copy."
        return "Your scenario is still open, but no recovery copy could be written: save it now."

    def _show(self) -> None:
        work = self._state_of_work()
        log = (
            f"This log holds none of your figures or names, so you can pass it on:\n{self.log}"
            if self._logged
            else f"A log could not be written to {self.log}"
        )
        answer = dialogs.ask(
            self._window,
            "That did not work, because of a fault in tcogui.",
            f"{work} Check your last change. If anything looks wrong, save and restart.\n\n{log}",
            "OK",
            *(["Copy the log's path"] if self._logged else []),
            escape="OK",
        )
        if answer != "OK":
            QApplication.clipboard().setText(str(self.log))
