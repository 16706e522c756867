"""A log's rows as arrays: when, whose, and how much. No row is kept as text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcogui.common.errors import InputError
from tcogui.importers.preview import State
from tcogui.importers.tables.reader import TableRow
from tcogui.importers.utilisation.usage import Floats

Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]
RowFate = tuple[State, str, str]
RAGGED: RowFate = (
    State.IN_DOUBT,
    "Left out",
    "It has more or fewer cells than the other rows, so it is cut short or out of line.",
)
_HEADER: RowFate = (State.SKIPPED, "The header", "")
_CHANGED: RowFate = (
    State.IN_DOUBT,
    "Left out",
    "The columns change here. Save this part as a file of its own.",
)
_FATES = (None, _HEADER, _CHANGED, RAGGED, None)
_READING, _IS_HEADER, _IS_CHANGED, _IS_RAGGED, _IS_EMPTY = range(len(_FATES))
# Between the cells of a row, where they travel as one text.
JOIN = "\x1f"
MOST_CELLS, MOST_SERIES, _MOST_TEXTS = 50_000_000, 100_000, 1_000_000
TOO_MANY_SERIES = (
    f"It names more than {MOST_SERIES:,} chips or series, the limit. Check which column says "
    "which chip a row is."
)


@dataclass(frozen=True)
class Wanted:
    """The columns to be read, by their places."""

    header: TableRow | None
    width: int
    # Two where a date stands beside a time of day.
    time: Sequence[int]
    labels: Sequence[int]
    readings: Sequence[int]
    # Whether a row with too few cells is damaged, or merely ends in empty ones.
    full_rows: bool = False


@dataclass(frozen=True)
class Batch:
    """Some rows. Its `columns` are the time and then the readings, each as values and texts."""

    numbers: Integers
    ragged: Flags
    # The rows that may be no readings, such as a header, by their places in the batch.
    wordy: dict[int, list[str]]
    labels: list[str]
    label_codes: Integers
    # Where a value is NaN, the text is still to be read.
    columns: list[tuple[Floats, Texts]]


@dataclass
class Cells:
    """A column. Plain cells are numbers already; each other text is kept, and read, once."""

    values: Floats
    texts: list[str]
    odd_rows: Integers
    odd_codes: Integers
    # What follows the number in the plain cells.
    unit: str = ""

    def fill(self, read: Callable[[str], float | None]) -> Floats:
        """The values, with NaN for a text that means none."""
        meanings = np.array([read(text) for text in self.texts], dtype=float)
        self.values[self.odd_rows] = meanings[self.odd_codes]
        return self.values


@dataclass
class LogRows:
    numbers: Integers
    labels: list[list[str]]
    label_codes: Integers
    time: Cells
    readings: list[Cells]
    # For the rows that are no readings: the first one's number, and how many there are.
    others: dict[RowFate, tuple[int, int]]


@dataclass
class _Codes:
    known: dict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    parts: list[Integers] = field(default_factory=list)

    def add(self, texts: Texts) -> None:
        self.parts.append(np.fromiter(map(self.known.__getitem__, texts), np.int32, len(texts)))

    def add_coded(self, texts: Sequence[str], codes: Integers) -> None:
        own, used = np.zeros(len(texts), np.int32), np.flatnonzero(np.bincount(codes))
        own[used] = [self.known[texts[code]] for code in used.tolist()]
        self.parts.append(own[codes])


def _joined(parts: list[Any], kind: type) -> Any:
    """The parts are let go at once, since they take as much room as the whole."""
    whole: Any = np.concatenate(parts, dtype=kind) if parts else np.zeros(0, kind)
    parts.clear()
    return whole


def batch_of(lines: Sequence[TableRow], wanted: Wanted) -> Batch:
    def texts(columns: Sequence[int], between: str = " ") -> Texts:
        return np.array([between.join(map(line.cell, columns)) for line in lines], dtype=object)

    least, columns = wanted.width * wanted.full_rows, [wanted.time, *zip(wanted.readings)]
    labels = _Codes()
    labels.add(texts(wanted.labels, JOIN))
    return Batch(
        np.array([line.number for line in lines], dtype=np.int32),
        np.array([len(n.cells) < least or any(n.cells[wanted.width :]) for n in lines], dtype=bool),
        {at: line.cells for at, line in enumerate(lines)},
        list(labels.known),
        labels.parts[0],
        [(np.full(len(lines), np.nan), texts(one)) for one in columns],
    )


def collect(
    batches: Iterable[Batch],
    wanted: Wanted,
    tidy: Callable[[str], str],
    on_batch: Callable[[], None] = lambda: None,
) -> LogRows:
    """`tidy` makes a cell of what the batches hold."""
    width = len(wanted.readings) + 1
    numbers: list[Integers] = []
    values: list[list[Floats]] = [[] for _ in range(width)]
    odd_rows: list[list[Integers]] = [[] for _ in range(width)]
    labels, odd = _Codes(), [_Codes() for _ in range(width)]
    others: dict[RowFate, tuple[int, int]] = {}
    rows, changed = 0, False
    for batch in batches:
        on_batch()
        fates, changed = _fates(batch, wanted, changed)
        for code in np.unique(fates[fates > 0]).tolist():
            if fate := _FATES[code]:
                found = batch.numbers[fates == code]
                first, before = others.get(fate, (int(found[0]), 0))
                others[fate] = first, before + len(found)
        kept = fates == _READING if fates.any() else slice(None)
        numbers.append(batch.numbers[kept])
        labels.add_coded(batch.labels, batch.label_codes[kept])
        for column, (plain, texts) in enumerate(batch.columns):
            values[column].append(plain[kept].copy())
            unread = np.flatnonzero(np.isnan(values[column][-1])).astype(np.int32)
            odd_rows[column].append(unread + rows)
            odd[column].add(texts[kept][unread])
        rows += len(numbers[-1])
        _check_size(rows * len(wanted.readings), labels, odd)
    time, *readings = (
        Cells(
            _joined(plain, np.float64),
            list(map(tidy, codes.known)),
            _joined(places, np.int32),
            _joined(codes.parts, np.int32),
        )
        for plain, places, codes in zip(values, odd_rows, odd, strict=True)
    )
    names = [list(map(tidy, label.split(JOIN))) for label in labels.known]
    return LogRows(
        _joined(numbers, np.int32), names, _joined(labels.parts, np.int32), time, readings, others
    )


def _check_size(cells: int, labels: _Codes, odd: list[_Codes]) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            f"It holds more than {MOST_CELLS // 1_000_000} million readings, the limit. Export a "
            "shorter period, or readings further apart."
        )
    if len(labels.known) > MOST_SERIES:
        raise InputError(TOO_MANY_SERIES)
    if sum(len(codes.known) for codes in odd) > _MOST_TEXTS:
        raise InputError(
            "Over a million of its times or readings are written in an unusual way. Write times "
            "like 2027-03-31 14:00:00, and readings as plain numbers."
        )


def _fates(batch: Batch, wanted: Wanted, changed: bool) -> tuple[Integers, bool]:
    """`changed` is whether the last header, before the batch and then after it, is another one."""
    fates = np.where(batch.ragged, _IS_RAGGED, _READING).astype(np.uint8)
    header = [cell for cell in wanted.header.cells if cell] if wanted.header else []
    signs = {wanted.header.cell(column) for column in wanted.time if wanted.header} - {""}
    since, marked = 0, {}
    for at, cells in batch.wordy.items():
        written = [cell for cell in cells if cell]
        if not written:
            marked[at] = _IS_EMPTY
        elif written == header or any(
            cell in signs or cell.lower().startswith("utilization.") for cell in written
        ):
            if changed:
                fates[since:at] = _IS_CHANGED
            since, changed = at, written != header
            marked[at] = _IS_CHANGED if changed else _IS_HEADER
    if changed:
        fates[since:] = _IS_CHANGED
    fates[list(marked)] = list(marked.values())
    return fates, changed
