"""Opening zipped files, such as workbooks, without being swamped by what is in them."""

import io
import re
import shutil
import zipfile
import zlib
from pathlib import Path

from tcogui.common.disk import read_bytes, read_start
from tcogui.common.errors import InputError
from tcogui.common.progress import Progress

MOST_UNPACKED = 500_000_000
MOST_UNZIPPED, MOST_MEMBERS = 50_000_000_000, 20_000
# What marks a zip archive as one document of Microsoft Office or LibreOffice.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml"}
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


def is_zipped_folder(path: Path) -> bool:
    """As against a workbook or another document, which are zip archives too."""
    if read_start(path, 2) != _ZIP:
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return not _DOCUMENT_PARTS & set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        return path.suffix.lower() == ".zip"


def unzip(path: Path, folder: Path, progress: Progress) -> None:
    """Writes a zipped folder's files into `folder`, which must exist. Or InputError."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            size, done = sum(member.file_size for member in members), 0
            _check_unzippable(members, size, folder)
            for member in members:
                steps = [re.sub(r'[:*?"<>|]', "_", s) for s in re.split(r"[/\\]", member.filename)]
                target = folder.joinpath(*(step for step in steps if step.strip(". ")))
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, target.open("wb") as file:
                    while block := packed.read(4_000_000):
                        done += file.write(block)
                        progress(done / size)
    except NotImplementedError:
        raise InputError(
            "It is zipped in a way that tcogui cannot open. Unzip it, and import the folder."
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError):
        raise InputError("This zip file is damaged or cut short. Download it again.") from None


def _check_unzippable(members: list[zipfile.ZipInfo], size: int, folder: Path) -> None:
    if any(member.flag_bits & 1 for member in members):
        raise InputError("This zip file has a password. Unzip it, and import the folder.")
    if len(members) > MOST_MEMBERS or size > min(MOST_UNZIPPED, shutil.disk_usage(folder).free):
        raise InputError(
            f"It unzips to {size / 1e9:,.1f} GB in {len(members):,} files, which is more than "
            "there is room for. Unzip it yourself, and import the folder."
        )


def _what_it_is(content: bytes) -> str:
    if content.startswith(_OLD_OFFICE):
        return "It has a password or a sensitivity label that encrypts it, or is an old .xls file."
    return "It is not an Excel workbook." if content else "The file is empty."
