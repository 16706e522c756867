"""The .tco file: UTF-8 JSON."""

import json
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

from tcogui.common.disk import fingerprint, read_bytes, write_atomically
from tcogui.common.encoding import decoded
from tcogui.common.errors import InputError
from tcogui.scenario.declare import quoted
from tcogui.scenario.schema import Scenario
from tcogui.scenario.validation import SCENARIO_FILE, FileKind, from_data

MOST_BYTES = 20_000_000
DEEPEST = 32
_SIGNATURES = {b"PK\x03\x04": "a workbook or a zip archive", b"%PDF": "a PDF"}


def load(path: str | os.PathLike[str], kind: FileKind = SCENARIO_FILE) -> Scenario:
    """Read a scenario, or raise InputError."""
    return load_with_fingerprint(path, kind)[0]


def load_with_fingerprint(
    path: str | os.PathLike[str], kind: FileKind = SCENARIO_FILE
) -> tuple[Scenario, str]:
    content = read_bytes(Path(path), MOST_BYTES, f"a {kind.noun}")
    try:
        return from_bytes(content, kind), fingerprint(content)
    except InputError as error:
        raise InputError(error.problems, str(path)) from None


def save(scenario: Scenario, path: str | os.PathLike[str]) -> None:
    """Write a scenario atomically, or raise InputError and leave the old file whole."""
    write_atomically(Path(path), to_bytes(scenario, str(path)))


def to_bytes(scenario: Scenario, place: str = "") -> bytes:
    data = scenario.to_file_data()
    content = compact(data)
    if len(content) > MOST_BYTES:
        raise InputError(too_large(scenario), place)
    # Indenting is slow, so it is not tried where it is unlikely to fit.
    if len(content) <= MOST_BYTES / 2 and len(spaced := _indented(data).encode()) <= MOST_BYTES:
        return spaced
    return content


def compact(data: Any) -> bytes:
    """Without the indents, which are nearly half of a file with many versions."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def too_large(scenario: Scenario) -> str:
    remedy = (
        "Each version holds a full copy, prices included. Remove a version, or prices that no "
        "option uses."
        if scenario.versions
        else "Remove prices, rows or notes that you do not need."
    )
    return f"The scenario would be larger than 20 MB, the limit for its file. {remedy}"


def to_text(scenario: Scenario) -> str:
    return _indented(scenario.to_file_data())


def _indented(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def from_bytes(content: bytes, kind: FileKind = SCENARIO_FILE) -> Scenario:
    for signature, other in _SIGNATURES.items():
        if content.startswith(signature):
            raise InputError(f"It is {other}, not a {kind.noun}. Choose a {kind.suffix} file.")
    return from_data(json_in(content, kind), kind)


def json_in(content: bytes, kind: FileKind = SCENARIO_FILE) -> Any:
    text = decoded(content)
    if not text.strip("\0 \t\r\n"):
        raise InputError("The file is empty. Open an earlier copy.")
    _check_depth(text, kind)
    return _parsed(text)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too early" if cut_short else error.msg.removesuffix(" at").lower()
        if (found := text[error.pos : error.pos + 1]) and not found.isascii():
            # Word processors swap in quotes and spaces that look like the plain ones.
            cause = f"the character there is a {unicodedata.name(found, 'stray sign').lower()}"
        raise InputError(
            f"It is damaged at line {error.lineno}, column {error.colno}: {cause}. Correct that "
            "place (JSON allows no comments, decimal commas or comma after a last item), or open "
            "an earlier copy."
        ) from None
    except ValueError:
        raise InputError("It holds a number with thousands of digits. Correct it.") from None


def _check_depth(text: str, kind: FileKind) -> None:
    depth = 0
    for bracket in re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', "", text, flags=re.DOTALL):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST:
            raise InputError(
                f"It is nested more than {DEEPEST} levels deep, the limit for a {kind.noun}. Check "
                "that it is the right file."
            )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"The key {quoted(key)} appears twice in one place. Remove one.")
        found[key] = value
    return found
