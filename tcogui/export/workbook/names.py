"""Users' text made fit for a cell or a sheet's tab."""

import re
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_SHEET_NAME = 31
# Excel keeps this name for itself.
_RESERVED = "history"


@lru_cache(maxsize=256)
def printable(text: str) -> str:
    """Without the control characters that XML cannot hold."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", text.replace("\r\n", "\n"))


def sheet_name(wanted: str, taken: Iterable[str]) -> str:
    """The nearest name that Excel allows and that is still free."""
    used = {_RESERVED, *(name.casefold() for name in taken)}
    # Readers disagree on whether _x0041_ in a sheet's name stands for a letter.
    plain = re.sub(r"[\[\]:*?/\\]|_(?=x[0-9a-fA-F]{4}_)", " ", printable(wanted))
    # XlsxWriter would take a name like SORT(x) in a reference for a function, and rewrite it.
    plain = " ".join(plain.replace("(", " (").split()).strip("' ") or "Option"
    name, count = _cut(plain, _LONGEST_SHEET_NAME), 1
    while name.casefold() in used:
        count += 1
        suffix = f" ({count})"
        name = _cut(plain, _LONGEST_SHEET_NAME - len(suffix)) + suffix
    return name


def _cut(text: str, length: int) -> str:
    # Excel counts in UTF-16, in which an emoji takes two places.
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")
