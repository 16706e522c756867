"""Whether a formula still says what it said, however a spreadsheet has respelled it."""

import re
from functools import cache

from openpyxl.utils import column_index_from_string

from tcogui.importers.readback.layout import SheetPlaces

_SHEET = r"(?:'(?:[^']|'')+'|[^\s!'\"(),;:&=<>+\-*/^%]+)!"
_CELL = r"\$?([A-Za-z]{1,3})\$?(\d+)(?![\w(])"
_TOKEN = re.compile(
    rf"(\"(?:[^\"]|\"\")*\")|({_SHEET})?{_CELL}(?::(?:{_SHEET})?{_CELL})?"
    r"|((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|(?i:(TRUE|FALSE)\(\)|_xlfn\.)|([\w.]+|\S)"
)
_column = cache(column_index_from_string)
Token = str | float | tuple[str, tuple[int | None, ...]]


def tokens(formula: str, sheet: str, moved: dict[str, SheetPlaces] | None = None) -> list[Token]:
    """Its parts. With `moved`, its references follow their cells to where those stand now."""
    parts: list[Token] = []
    for text, name, left, top, right, bottom, number, truth, other in _TOKEN.findall(formula):
        if left:
            target = name[1:-2].replace("''", "'") if name[:1] == "'" else name[:-1] or sheet
            corners = (int(top), _column(left), int(bottom or top), _column(right or left))
            parts.append(_reference(target, corners, moved))
        elif number:
            parts.append(float(number))
        elif word := text or (truth or other).upper():
            parts.append(word)
    return parts


def same(ours: list[Token], theirs: list[Token]) -> bool:
    return ours == theirs or (
        len(ours) == len(theirs)
        and all(
            same_number(a, b) if isinstance(a, float) and isinstance(b, float) else a == b
            for a, b in zip(ours, theirs, strict=True)
        )
    )


def same_number(ours: float, theirs: float) -> bool:
    """Spreadsheets keep 15 digits."""
    return abs(ours - theirs) <= 1e-14 * abs(ours)


def _reference(sheet: str, corners: tuple[int, ...], moved: dict[str, SheetPlaces] | None) -> Token:
    places = [corner - 1 for corner in corners]
    if moved is None or sheet not in moved:
        return sheet.casefold(), tuple(places)
    layout = moved[sheet]
    axes = (layout.rows, layout.columns) * 2
    return layout.name.casefold(), tuple(a.get(p) for a, p in zip(axes, places, strict=True))
