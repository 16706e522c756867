"""Small files beside a scenario that say who has it open. They warn, and never block."""

import contextlib
import getpass
import hashlib
import socket
import time
from pathlib import Path

from tcogui.gui.files.recovery import RecoveryCopy

RENEW_SECONDS = 60
_STALE_SECONDS = 5 * RENEW_SECONDS


def announce(path: Path, window: RecoveryCopy) -> None:
    """A window goes by the name of its recovery copy. A read-only folder is left as it is."""
    with contextlib.suppress(OSError):
        _marker(path, window.name).write_text(_me(), encoding="utf-8", errors="replace")


def withdraw(path: Path, window: RecoveryCopy) -> None:
    with contextlib.suppress(OSError):
        _marker(path, window.name).unlink()


def others(path: Path, window: RecoveryCopy) -> list[str]:
    """Who else has it open, in words. Markers that a crash left behind are cleared."""
    found = set()
    pattern = _marker(path, "*")
    with contextlib.suppress(OSError):
        for marker in pattern.parent.glob(pattern.name):
            name = marker.stem.rpartition("-")[2]
            if name != window.name and (who := _holder(marker, name, window.path.parent)):
                found.add(who)
    return sorted(found)


def _holder(marker: Path, name: str, copies: Path) -> str:
    with contextlib.suppress(OSError):
        who = marker.read_text(encoding="utf-8", errors="replace")[:100]
        if who == _me():
            theirs = RecoveryCopy(copies, name)
            if not theirs.claim():
                return "you, in another window"
            theirs.release()
        elif abs(time.time() - marker.stat().st_mtime) < _STALE_SECONDS:
            return who or "someone else"
        marker.unlink()
    return ""


def _marker(path: Path, name: str) -> Path:
    target = path.resolve()
    # Not the name itself, which may be as long as the system allows.
    file = hashlib.sha256(target.name.casefold().encode(errors="replace")).hexdigest()[:12]
    return target.parent / f".tcogui-{file}-{name}.open"


def _me() -> str:
    try:
        user = getpass.getuser()
    except (OSError, KeyError, ImportError):
        user = "someone"
    return f"{user} on {socket.gethostname()}"
