"""Reading and writing files so that a failure is explained and nothing is lost."""

import contextlib
import ctypes
import errno
import hashlib
import os
import secrets
import shutil
import sys
import time
from pathlib import Path

from tcogui.common.errors import InputError

_LEFTOVER_SECONDS = 60
_PAUSES_S = (0.05, 0.1, 0.2, 0.4, 0.8)
# Windows' flag for the list of who may use a file, and room for the 64 kB that it can take.
_DACL, _LONGEST_ACCESS_LIST = 4, 70_000
_DRIVE_GONE = (errno.ESTALE, errno.ENODEV, errno.ENXIO, errno.ENOTCONN, errno.EHOSTDOWN)


def read_start(path: Path, count: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise InputError(f"It cannot be opened. {_cause(path, error)}", str(path)) from None


def read_bytes(path: Path, most: int, noun: str) -> bytes:
    content = read_start(path, most + 1)
    if len(content) > most:
        raise InputError(
            f"It is larger than {most // 1_000_000} MB, the limit for {noun}. Check that it is "
            "the right file.",
            str(path),
        )
    return content


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint_of_file(path: Path) -> str:
    """Of its content, as shared drives keep times badly. Empty if it cannot be read."""
    try:
        return fingerprint(read_start(path, 50_000_000))
    except InputError:
        return ""


def is_open_in_office(path: Path) -> bool:
    """By the file that Excel or LibreOffice keeps beside it. Only Windows would refuse a write."""
    names = (f"~${path.name}", f".~lock.{path.name}#")
    # os.path.exists never raises.
    return all([os.path.exists(path), any(os.path.exists(path.parent / n) for n in names)])  # noqa: PTH110


def clear_leftovers(folder: Path) -> None:
    """Remove the temporary files of killed saves. A young one may be a save still under way."""
    with contextlib.suppress(OSError):
        for leftover in folder.glob(f".tcogui-{'[0-9a-f]' * 12}.tmp"):
            with contextlib.suppress(OSError):
                if time.time() - leftover.stat().st_mtime > _LEFTOVER_SECONDS:
                    leftover.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file is the old one or the new one, whole, whatever happens meanwhile."""
    # Through a link, so that the link stays one.
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".tcogui-{secrets.token_hex(6)}.tmp"
    clear_leftovers(target.parent)
    try:
        # Replacing needs only the folder's permission, and would override a read-only file.
        if target.exists() and not target.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, "read-only")
        if target.exists() and not target.is_file():
            raise IsADirectoryError(errno.EISDIR, "not a file")
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _copy_access(target, temporary)
        _replace(temporary, target)
    except OSError as error:
        raise InputError(
            f"It was not saved, and any earlier file is unchanged. {_cause(path, error, True)}",
            str(path),
        ) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _copy_access(old: Path, new: Path) -> None:
    """Whoever could use the old file can use the new one, as far as the system lets us say so."""
    if sys.platform == "win32":
        # Otherwise it would have only what its folder gives. Either call may fail harmlessly.
        windows, needed = ctypes.windll.advapi32, ctypes.c_ulong()
        access = ctypes.create_string_buffer(_LONGEST_ACCESS_LIST)
        if windows.GetFileSecurityW(str(old), _DACL, access, len(access), ctypes.byref(needed)):
            windows.SetFileSecurityW(str(new), _DACL, access)
    else:
        # Apart: a member may give a file to the group, but only an administrator to its owner.
        with contextlib.suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
        with contextlib.suppress(OSError):
            os.chown(new, old.stat().st_uid, -1)
    with contextlib.suppress(OSError):
        # The mode and, on Linux, the access list. It brings the old times too.
        shutil.copystat(old, new)
    with contextlib.suppress(OSError):
        new.touch()


def _replace(new: Path, old: Path) -> None:
    """A sync client or a virus scanner holds a file for a moment after each change."""
    for pause in _PAUSES_S:
        try:
            new.replace(old)
            return
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EBUSY):
                raise
        time.sleep(pause)
    new.replace(old)


def _cause(path: Path, error: OSError, writing: bool = False) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space, or save somewhere else."
    if isinstance(error, IsADirectoryError) or os.path.isdir(path):  # noqa: PTH112 (never raises)
        return "It is a folder or a device, not a file. Name a file."
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        missing = "Its folder" if writing else "The file"
        return f"{missing} does not exist. Check the name, and that the drive is connected."
    if error.errno in _DRIVE_GONE:
        return "Its drive is no longer connected. Connect it again, or choose another place."
    # An error that names one file, the temporary one, came from making it.
    in_folder = str(error.filename).endswith(".tmp") and error.filename2 is None
    if writing and (
        error.errno == errno.EROFS or (isinstance(error, PermissionError) and in_folder)
    ):
        return "Its folder is read-only. Save in another folder, or ask its owner for access."
    if isinstance(error, PermissionError) or error.errno in (errno.EROFS, errno.EBUSY):
        way_on = "save under another name" if writing else "ask its owner for access"
        state = "read-only" if writing else "not yours to read"
        return f"It is locked by another program, such as Excel, or {state}. Close it there, or {way_on}."
    return f"The system says: {error.strerror or error}. Check the drive, or choose another place."
