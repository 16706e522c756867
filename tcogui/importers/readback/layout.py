"""Where the exported sheets, rows and columns stand now, after renaming, inserting and sorting."""

from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

from tcogui.importers.readback.file import Content, Formula, SheetCells

KEY_HEADER = "Key"
_ALIKE = 0.5


@dataclass(frozen=True)
class SheetPlaces:
    """One exported sheet's name today, and its rows and columns by their places at the export."""

    name: str
    rows: dict[int, int]
    columns: dict[int, int]


def plain(content: Content | None) -> str:
    """The same for two texts or numbers that differ only in how they were saved."""
    if isinstance(content, Formula):
        return "="
    if isinstance(content, float):
        return f"{content:.12g}"
    return " ".join((content or "").replace("_x005F", "").replace("_x000D_", " ").split())


def layouts(
    exported: dict[str, SheetCells], found: dict[str, SheetCells]
) -> dict[str, SheetPlaces]:
    """By exported name. A sheet that was deleted is absent."""
    texts = {name: _texts(grid) for name, grid in found.items()}
    pairs = []
    for old, grid in exported.items():
        own, title = _texts(grid), plain(grid.get(0, {}).get(0))
        for new, theirs in texts.items():
            likeness = len(own & theirs) / max(1, len(own))
            # Options' sheets are much alike, so the name and then the title count for more.
            titled = title == plain(found[new].get(0, {}).get(0))
            if old == new or (likeness > _ALIKE and (new not in exported or titled)):
                pairs.append((titled + (old == new) / 2 + likeness / 4, old, new))
    names: dict[str, str] = {}
    for _, old, new in sorted(pairs, reverse=True):
        if old not in names and new not in names.values():
            names[old] = new
    return {
        old: _layout(names[old], grid, found[names[old]])
        for old, grid in exported.items()
        if old in names
    }


def header_row(grid: SheetCells) -> int:
    """The first of the rows with the most that is typed."""
    return max(grid, key=lambda row: sum(not isinstance(c, Formula) for c in grid[row].values()))


def _texts(grid: SheetCells) -> set[str]:
    return {plain(c) for row in grid.values() for c in row.values() if isinstance(c, str)}


def _layout(name: str, old: SheetCells, new: SheetCells) -> SheetPlaces:
    if not old or not new:
        return SheetPlaces(name, {}, {})
    headers = {column: plain(content) for column, content in old[header_row(old)].items()}
    wanted = set(headers.values()) - {"="}
    top = max(new, key=lambda row: len(wanted & {plain(c) for c in new[row].values()}))
    columns = _aligned(
        headers,
        {column: plain(content) for column, content in new[top].items()},
        max(column for cells in old.values() for column in cells),
    )
    keys = [column for column, header in headers.items() if header == KEY_HEADER]
    naming = [column for column in (*keys, 0) if column in columns]
    rows = _aligned(_labels(old, naming), _labels(new, [columns[c] for c in naming]), max(old))
    return SheetPlaces(name, rows, columns)


def _labels(grid: SheetCells, naming: list[int]) -> dict[int, str]:
    return {
        row: plain(next((cells[column] for column in naming if column in cells), None))
        for row, cells in grid.items()
    }


def _aligned(old: dict[int, str], new: dict[int, str], last: int) -> dict[int, int]:
    """Old places to new ones, by their labels, and else by their distance from one that matches."""
    before, after = sorted(old), sorted(new)
    matcher = SequenceMatcher(None, [old[p] for p in before], [new[p] for p in after], False)
    places = {
        before[a + step]: after[b + step]
        for a, b, size in matcher.get_matching_blocks()
        for step in range(size)
    }
    # What was sorted or dragged is out of sequence.
    once_before, once_after = Counter(old.values()), Counter(new.values())
    at = {label: place for place, label in new.items()}
    taken = set(places.values())
    for place, label in old.items():
        if place not in places and once_before[label] == once_after[label] == 1:
            places[place] = at[label]
            taken.add(at[label])
    shift = 0
    for place in range(last + 1):
        if place in places:
            shift = places[place] - place
        elif place + shift not in taken:
            places[place] = place + shift
    return places
