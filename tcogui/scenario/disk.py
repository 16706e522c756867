"""Reading and writing files so that a failure is explained and nothing is lost."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path

from tcogui.scenario.errors import InputError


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


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file is the old one or the new one, whole, whatever happens meanwhile."""
    # Through a link, so that the link stays one.
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".tcogui-{secrets.token_hex(6)}.tmp"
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
        with contextlib.suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(
            f"It was not saved, and any earlier file is unchanged. {_cause(path, error, True)}",
            str(path),
        ) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _cause(path: Path, error: OSError, writing: bool = False) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "The disk is full. Free some space, or save somewhere else."
    if isinstance(error, IsADirectoryError) or os.path.isdir(path):  # noqa: PTH112 (never raises)
        return "It is a folder or a device, not a file. Name a file."
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        missing = "Its folder" if writing else "The file"
        return f"{missing} does not exist. Check the name, and that the drive is connected."
    if isinstance(error, PermissionError) or error.errno in (errno.EROFS, errno.EBUSY):
        way_on = "save under another name" if writing else "ask its owner for access"
        state = "read-only" if writing else "not yours to read"
        return f"It is locked by another program, such as Excel, or {state}. Close it there, or {way_on}."
    return f"The system says: {error.strerror or error}. Check the drive, or choose another place."
