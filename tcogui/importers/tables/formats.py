"""What kind of file it is, by its content: its name may say anything."""

import io
import zipfile
from functools import lru_cache
from importlib import import_module

from tcogui.common.errors import InputError
from tcogui.importers.tables.archives import MOST_UNPACKED
from tcogui.importers.tables.table import Table

_PDF, _ZIP, _OLD_OFFICE = b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "It is {}damaged or incomplete. Ask for it again, or open it and save a copy."
_PICTURE = (
    "a picture, and tcogui does not read scans. Ask for it as a spreadsheet, or type its prices in"
)
_PACKED = "a {} archive. Unpack it, and import what it holds"
_OTHER_STARTS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF"): _PICTURE,
    (b"{\\rtf",): "a Rich Text document. Save it from Word as .docx",
    (b"7z\xbc\xaf",): _PACKED.format("7-Zip"),
    (b"Rar!",): _PACKED.format("RAR"),
    (b"\xfd7zXZ", b"BZh91AY", b"\x28\xb5\x2f\xfd"): _PACKED.format("compressed"),
    (b"SQLite format",): "an SQLite database. Export its table as CSV",
}
_WEB_PAGE = "a web page, whatever its name. Open it in Excel, and save it as .xlsx"
_MAIL = "an email. Save its attachment and import that, or copy its table and paste it"
_OTHER_TEXTS = {
    ("<!doctype html", "<html", "<table"): _WEB_PAGE,
    ("<?xml",): "an XML file. Open it in Excel, and save it as .xlsx",
    ("mime-version:", "received:", "return-path:", "delivered-to:"): _MAIL,
}
# The names of the streams in a file of Office 97 to 2003, or in one that Office has encrypted.
_OTHER_STREAMS = {
    "EncryptedPackage": "encrypted with a password or a sensitivity label. Save a copy without one",
    "__substg1.0_": _MAIL,
    "WordDocument": "a Word 97–2003 document. Save it from Word as .docx",
    "PowerPoint Document": "a presentation. Save it as a PDF, or copy its table and paste it",
}
_READ_PARTS = {
    "xl/workbook.xml": "workbooks.xlsx",
    "xl/workbook.bin": "workbooks.xlsb",
    "word/document.xml": "documents.word",
    "word/document2.xml": "documents.word",
}
_OTHER_PARTS = {
    "ppt/presentation.xml": _OTHER_STREAMS["PowerPoint Document"],
    "Index/Document.iwa": "a Numbers or Pages file. Export it as .xlsx or .docx",
    "mimetype": "an OpenDocument text or presentation. Save it as .docx or as a PDF",
}


def has_no_plain_text(start: bytes) -> bool:
    """Whether it is a workbook or a document, by its first bytes."""
    return start.startswith((_ZIP, _OLD_OFFICE)) or start.lstrip().startswith(_PDF)


def refuse_other_formats(content: bytes) -> None:
    """InputError that names the format, for what is known not to be a table of text."""
    text = content[:200].decode("utf-8-sig", "ignore").lstrip().lower()
    named = [kind for starts, kind in _OTHER_STARTS.items() if content.startswith(starts)]
    named += [kind for starts, kind in _OTHER_TEXTS.items() if text.startswith(starts)]
    named += [_PICTURE] * content.startswith(b"ftyp", 4)
    named += [_PACKED.format("tar")] * content.startswith(b"ustar", 257)
    named += ["a workbook or a document. Import it by itself"] * has_no_plain_text(content)
    if named:
        raise InputError(f"It is {named[0]}.")


# A file is looked at, read, and read again after each answer.
@lru_cache(maxsize=1)
def tables_in(content: bytes) -> list[Table]:
    """The sheets of a workbook that are on show and not empty, or a document as one table."""
    try:
        # Only now, since loading these libraries would slow every start of the window.
        reader = import_module(f"tcogui.importers.tables.{_reader_of(content)}")
        tables = [table for table in reader.read(content) if table.lines]
    except (InputError, ImportError, KeyboardInterrupt):
        raise
    # The libraries raise whatever their parsers do, and calamine's panics are no Exception.
    except BaseException:
        raise InputError(_DAMAGED.format("a PDF that is " * (_PDF in content[:1024]))) from None
    if not tables:
        raise InputError("Its sheets are empty or hidden. Choose another file.")
    return tables


def _reader_of(content: bytes) -> str:
    if content.startswith(_OLD_OFFICE):
        for stream, kind in _OTHER_STREAMS.items():
            if stream.encode("utf-16-le") in content:
                raise InputError(f"It is {kind}.")
        return "workbooks.xls"
    if not content.startswith(_ZIP):
        return "documents.pdf"
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile never unpacks more than a member declares, so the declared sizes bind.
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise InputError(
                f"It unpacks to more than {MOST_UNPACKED // 1_000_000} MB, the limit. "
                "Remove what is not needed, and save it again."
            )
        parts = set(archive.namelist())
        if "mimetype" in parts and b"spreadsheet" in archive.read("mimetype"):
            return "workbooks.ods"
    for part, reader in _READ_PARTS.items():
        if part in parts:
            return reader
    other = (kind for part, kind in _OTHER_PARTS.items() if part in parts)
    raise InputError(f"It is {next(other, _PACKED.format('zip'))}.")
