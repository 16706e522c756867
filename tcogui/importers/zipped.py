"""A .zip that holds anything but a bill. Its files are separate documents, so one is read at a time."""

import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tcogui.common.errors import InputError, Problem
from tcogui.importers.preview import Preview, PreviewRow, Question, Request, State
from tcogui.importers.tables.archives import MOST_UNPACKED, is_zipped_folder, unzip

# More files than this are the parts of a bill.
_MOST_FILES = 50


def read(
    request: Request,
    kind: str | None,
    kind_of: Callable[[Request], str | None],
    read_file: Callable[[Request, str | None], tuple[str, Preview]],
) -> tuple[str, Preview] | None:
    """None unless it is such a file."""
    if request.text is not None or request.path.is_dir() or not _is_small_zip(request.path):
        return None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        unzip(request.path, folder, request.progress)
        files = {
            path.relative_to(folder).as_posix(): path
            for path in sorted(folder.rglob("*"))
            if path.is_file() and not path.name.startswith((".", "~$"))
        }
        kinds, refused = {}, {}
        for name, path in files.items():
            try:
                # AWS zips each part of a bill.
                if is_zipped_folder(path) and not name.lower().endswith(".csv.zip"):
                    raise InputError("It is a zip within a zip. Unzip it first.")
                kinds[name] = kind_of(Request(path))
            except InputError as error:
                refused[name] = " ".join(map(str, error.problems))
        if "bill" in kinds.values() and kind is None:
            return None
        if not kinds:
            reasons = [Problem(name, reason) for name, reason in refused.items()]
            raise InputError(reasons[:5] or "This zip file is empty. Ask for it again.")
        fitting = [name for name, own in kinds.items() if own and kind in (None, own)] or [*kinds]
        answer = request.answers.get("file")
        chosen = answer if answer in fitting else fitting[0]
        try:
            kind, preview = read_file(replace(request, path=files[chosen]), kind)
        except InputError as error:
            raise InputError([Problem(chosen, str(each)) for each in error.problems]) from None
    rows = [
        PreviewRow(name, State.IN_DOUBT, "Not read", "Import the zip again, and choose this file.")
        if name in fitting
        else PreviewRow(
            name, State.SKIPPED, "Not read", refused.get(name, "It is of another kind.")
        )
        for name in files
        if name != chosen
    ]
    which = Question(
        "file", "Which file in the zip is to be read?", {n: n for n in fitting}, chosen
    )
    questions = [which] * (len(fitting) > 1) + preview.questions
    return kind, replace(preview, rows=[*preview.rows, *rows], questions=questions)


def _is_small_zip(path: Path) -> bool:
    if not is_zipped_folder(path) or not zipfile.is_zipfile(path):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = [member.file_size for member in archive.infolist()]
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return len(sizes) <= _MOST_FILES and sum(sizes) <= MOST_UNPACKED
