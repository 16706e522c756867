"""Opening zipped files, such as workbooks, without being swamped by what is in them."""

import io
import zipfile
from pathlib import Path

from tcogui.common.disk import read_bytes
from tcogui.common.errors import InputError

MOST_UNPACKED = 500_000_000
_ZIP, _OLD_OFFICE = b"PK", b"\xd0\xcf\x11\xe0"
DAMAGED = "It is damaged or incomplete. Ask for it again, or open it in Excel and save a copy."


def read_archive(path: Path) -> io.BytesIO:
    """The file's bytes, once it is known to be a zip archive within the limit. Or InputError."""
    content = read_bytes(path, MOST_UNPACKED, "a workbook")
    if not content.startswith(_ZIP):
        raise InputError(f"{_what_it_is(content)} Save it from Excel as .xlsx.", str(path))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than a member declares, so the declared sizes bind.
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(DAMAGED, str(path)) from None
    if size > MOST_UNPACKED:
        raise InputError(
            f"It unpacks to more than {MOST_UNPACKED // 1_000_000} MB, the limit for a workbook. "
            "Remove the sheets that are not needed, and save it again.",
            str(path),
        )
    return io.BytesIO(content)


def _what_it_is(content: bytes) -> str:
    if content.startswith(_OLD_OFFICE):
        return "It has a password or a sensitivity label that encrypts it, or is an old .xls file."
    return "It is not an Excel workbook." if content else "The file is empty."
