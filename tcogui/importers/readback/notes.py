"""The notes and threaded comments that are pinned to a workbook's cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.utils import coordinate_to_tuple
from openpyxl.xml.functions import fromstring

_WORKBOOK = "xl/workbook.xml"


@dataclass(frozen=True)
class Note:
    sheet: str
    row: int
    column: int
    author: str
    text: str


def notes_in(archive: ZipFile) -> list[Note]:
    """openpyxl gives notes only with a whole workbook in memory, and threads not at all."""
    parser = WorkbookParser(archive, _WORKBOOK, keep_links=False)
    parser.parse()
    people = {
        person.get("id"): person.get("displayName", "")
        for root in _related(archive, _WORKBOOK, "person")
        for person in root
    }
    found = []
    for sheet, part in parser.find_sheets():
        threads = list(_threads(archive, part.target, people))
        # Excel repeats each thread as a note, for programs that know no threads.
        threaded = {cell for cell, _, _ in threads}
        plain = [note for note in _notes(archive, part.target) if note[0] not in threaded]
        for cell, author, text in (*plain, *threads):
            row, column = coordinate_to_tuple(cell)
            found.append(Note(sheet.name, row - 1, column - 1, author, text))
    return [note for note in found if note.text.strip()]


def _related(archive: ZipFile, part: str, kind: str) -> list[Any]:
    listing = get_rels_path(part)  # type: ignore[no-untyped-call]
    related = get_dependents(archive, listing) if listing in archive.namelist() else ()
    return [fromstring(archive.read(r.target)) for r in related if r.Type.endswith(f"/{kind}")]


def _notes(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    for root in _related(archive, part, "comments"):
        authors = {
            str(at): name.text or "" for at, name in enumerate(root.iterfind("{*}authors/*"))
        }
        for note in root.iterfind("{*}commentList/*"):
            author = authors.get(note.get("authorId"), "").strip()
            text = "".join(run.text or "" for run in note.iterfind(".//{*}t"))
            # Excel begins a note with its author's name.
            yield note.get("ref"), author, text.removeprefix(f"{author}:")


def _threads(archive: ZipFile, part: str, people: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    for root in _related(archive, part, "threadedComment"):
        for said in root.iterfind("{*}threadedComment"):
            text = said.findtext("{*}text", "") + " (Resolved.)" * (said.get("done") == "1")
            yield said.get("ref"), people.get(said.get("personId"), ""), text
