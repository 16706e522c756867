"""Readings of how busy each chip was, turned into busy time. A gap is unknown, never idle."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import decimal_mark, is_missing, read_number
from tcogui.importers.utilisation.rows import (
    MOST_SERIES,
    TOO_MANY_SERIES,
    Cells,
    Integers,
    LogRows,
    RowFate,
)
from tcogui.importers.utilisation.source import Log
from tcogui.importers.utilisation.timeline import Steps, load_levels, usual_wait, with_ends
from tcogui.importers.utilisation.times import UNREADABLE, read_times
from tcogui.importers.utilisation.usage import HOUR, Floats, LoggedUsage
from tcogui.text.display import number, percent

SCALES = {"percent": "Busy, from 0 to 100", "ratio": "Busy, from 0 to 1"}
FULL_SCALE = {"percent": 100.0, "ratio": 1.0}
_PLAIN = re.compile(r"\d{1,20}(\.\d+)?")
_NOT_MEASURED = ("nan", "undefined", "[not supported]")
_ABSENT = {
    "unknown": "Unknown: take it to be as busy as the others",
    "released": "It was given back, and did no work",
}

# What becomes of a cell. A row is known by the last of these that befalls one of its cells.
_FATES: tuple[RowFate, ...] = (
    (State.SKIPPED, "Another measure", "It is not a chip's utilisation."),
    (State.SKIPPED, "No reading", "It counts as unknown, not as idle."),
    (State.SKIPPED, "A repeat", "The same chip, time and reading came earlier."),
    (State.UNDERSTOOD, "Readings of how busy a chip was", ""),
    (
        State.IN_DOUBT,
        "Left out",
        "The same chip has another reading at this time. A column must tell the chips apart, such "
        "as their UUID, and times need their seconds.",
    ),
    (State.IN_DOUBT, "Left out", "A reading is below 0% or above 100%."),
    (State.IN_DOUBT, "Left out", "A reading is not a number."),
    (State.IN_DOUBT, "Readings", "Say what scale they are on."),
    (State.IN_DOUBT, "Left out", UNREADABLE),
)
(
    _UNUSED,
    _NO_VALUE,
    _REPEAT,
    _READ,
    _CONFLICT,
    _IMPOSSIBLE,
    _NOT_A_NUMBER,
    _NO_SCALE,
    _NO_TIME,
) = range(len(_FATES))
_SOME_MISSING: RowFate = (
    State.UNDERSTOOD,
    "Readings with some chips missing",
    "Those count as unknown, not as idle.",
)


@lru_cache(maxsize=4096)
def amount(cell: str, unit: str = "%") -> float | None:
    """No reading reaches a thousand percent, so a lone point or comma is the decimal mark."""
    digits = cell.removesuffix(unit).strip()
    if _PLAIN.fullmatch(digits):
        return float(digits)
    try:
        return read_number(digits, decimal_mark([digits]) or ("," if "," in digits else "."))
    except ValueError:
        return None


@dataclass
class Samples:
    timed: bool
    # In a log without times, the moments are the readings' numbers.
    chips: list[Steps] = field(default_factory=list)
    # Whether some chip's times both rise and fall.
    times_go_back: bool = False


def times_of(rows: LogRows, findings: Findings) -> Floats | None:
    """NaN where a time cannot be read. None while the order of day and month is open."""
    known = read_times(rows.time.texts, findings)
    return None if known is None else rows.time.fill(known.get)


def samples_of(
    log: Log,
    rows: LogRows,
    times: Floats | None,
    chips: Mapping[tuple[int, int], str],
    full: float | None,
    findings: Findings,
) -> Samples:
    """`chips` says whose readings a label's code and a column hold. `full` is a busy chip's reading."""
    parts = defaultdict(list)
    for part, chip in chips.items():
        parts[chip].append(part)
    if len(parts) > MOST_SERIES:
        raise InputError(TOO_MANY_SERIES)
    # Small integers sort fastest.
    codes = rows.label_codes.astype(np.min_scalar_type(rows.label_codes.max(initial=0)))
    order = np.argsort(codes, kind="stable").astype(np.int32)
    of_label = np.split(order, np.cumsum(np.bincount(codes)))
    fates = np.zeros((len(rows.readings), len(codes)), np.uint8)
    own_fates = {c: _to_shares(rows.readings[c], full) for c in {column for _, column in chips}}
    samples = Samples(times is not None)
    for own in parts.values():
        at = np.concatenate([of_label[label] for label, _ in own])
        columns = np.repeat([c for _, c in own], [len(of_label[label]) for label, _ in own])
        shares = np.concatenate([rows.readings[c].values[of_label[label]] for label, c in own])
        fate = np.concatenate([own_fates[c][of_label[label]] for label, c in own])
        moments = np.arange(len(at), dtype=float) if times is None else times[at]
        if not (np.diff(moments) > 0).all() or np.isnan(moments[:1]).any():
            turns = np.diff(moments[~np.isnan(moments)])
            samples.times_go_back |= bool((turns < 0).any() and (turns > 0).any())
            moments, shares = _once_each(moments, shares, at, fate)
        fates[columns, at] = fate
        if not np.isnan(shares).all():
            samples.chips.append((moments, shares))
    log.note(_row_fates(fates, rows.numbers), findings)
    return samples


def _to_shares(cells: Cells, full: float | None) -> Integers:
    """Turns its values into shares, with NaN for what is none. Gives each cell's fate."""
    fates = np.full(len(cells.values), _READ if full else _NO_SCALE, np.uint8)
    if not full:
        cells.values[:] = np.nan
        return fates

    def share(text: str) -> float | None:
        value = amount(text)
        return value and value / (100 if text.endswith("%") else full)

    def fate(text: str) -> int:
        if amount(text) is not None:
            return _READ
        return _NO_VALUE if is_missing(text) or text.casefold() in _NOT_MEASURED else _NOT_A_NUMBER

    cells.values /= 100 if cells.unit == "%" else full
    shares = cells.fill(share)
    fates[cells.odd_rows] = np.array(list(map(fate, cells.texts)), np.uint8)[cells.odd_codes]
    impossible = (shares < 0) | (shares > 1)
    fates[impossible], shares[impossible] = _IMPOSSIBLE, np.nan
    return fates


def _once_each(moments: Floats, shares: Floats, rows: Integers, fates: Integers) -> Steps:
    """In order of time, with the first reading of each moment. The others' fates are set."""
    fates[np.isnan(moments)] = _NO_TIME
    order = np.lexsort((rows, np.isnan(shares), moments))
    order = order[~np.isnan(moments[order])]
    is_first = np.diff(moments[order], prepend=-1) > 0
    kept = order[is_first]
    is_same = shares[order] == shares[kept][np.cumsum(is_first) - 1]
    again = ~is_first & ~np.isnan(shares[order])
    fates[order[again]] = np.where(is_same[again], _REPEAT, _CONFLICT)
    return moments[kept], shares[kept]


def _row_fates(fates: Integers, numbers: Integers) -> dict[RowFate, tuple[int, int]]:
    worst = fates.max(axis=0)
    mixed = (worst == _READ) & (fates == _NO_VALUE).any(axis=0)
    mixed |= (worst > _READ) & (fates == _READ).any(axis=0)
    found = {}
    for code, (state, summary, reason) in enumerate(_FATES):
        partly = _SOME_MISSING if code == _READ else (state, "Partly left out", reason)
        for fate, which in (((state, summary, reason), ~mixed), (partly, mixed)):
            if count := np.count_nonzero(these := which & (worst == code)):
                found[fate] = int(numbers[these.argmax()]), int(count)
    return found


def no_usage(form: str, layout: str) -> LoggedUsage:
    """While a question holds the readings back."""
    return LoggedUsage(form, layout, "busy", np.zeros(0), np.zeros(0), details={"samples": 0})


def busy_usage(
    form: str, layout: str, samples: Samples, chips_each: float | None, findings: Findings
) -> LoggedUsage:
    """`chips_each` is how many chips a series stands for, if that is known."""
    chips = samples.chips
    if not chips:
        if all(question.answer for question in findings.questions.values()):
            raise findings.refusal("It holds no reading of how busy a chip was.")
        return no_usage(form, layout)
    counts = [int(np.count_nonzero(~np.isnan(shares))) for _, shares in chips]
    usage = replace(no_usage(form, layout), details={"samples": sum(counts)})
    if samples.timed and any(len(moments) > 1 for moments, _ in chips):
        edges = np.array([moments[~np.isnan(shares)][[0, -1]] for moments, shares in chips])
        usage = replace(usage, period=(float(edges.min()), float(edges.max())))
        _add_ends(chips)
        return _over_time(usage, chips, chips_each, findings)
    findings.warn(
        "Without the time between readings, the period and the chip-hours are unknown, and every "
        "reading counts alike."
    )
    loads = np.concatenate([shares[~np.isnan(shares)] for _, shares in chips])
    if len(set(counts)) == 1:
        loads = loads.reshape(len(chips), -1).mean(axis=0)
    return replace(usage, loads=loads, lengths=np.ones(len(loads)), utilisation=float(loads.mean()))


def _add_ends(chips: list[Steps]) -> None:
    """In place, to save room. A chip with one reading takes the others' usual wait."""
    usual = 0.0
    if any(len(moments) == 1 for moments, _ in chips):
        usual = usual_wait(np.concatenate([np.diff(moments) for moments, _ in chips]))
    for at, steps in enumerate(chips):
        waits = np.diff(steps[0])
        chips[at] = with_ends(steps, usual_wait(waits) if len(waits) else usual)


def _over_time(
    usage: LoggedUsage, chips: list[Steps], chips_each: float | None, findings: Findings
) -> LoggedUsage:
    busy, seen, seconds = load_levels(chips)
    known = seen > 0
    if (gaps := seconds[~known].sum()) > 0.001 * seconds.sum():
        findings.warn(
            f"There is no reading for {number(gaps / HOUR, 2, trim=True)} hours, "
            f"{percent(gaps / seconds.sum(), 1)} of the period. They count as unknown, not as idle."
        )
    busy, seen, seconds = busy[known], seen[known], seconds[known]
    loads, most = busy / seen * seen.max(), float(seen.max())
    if (absent := 1 - float(np.average(seen, weights=seconds)) / most) > 0.01:
        findings.warn(
            f"Some chips have no reading while others do: {percent(absent, 1)} of the chip-hours."
        )
        text = "What was a chip doing while it has no reading?"
        loads = busy if findings.ask("absent", text, _ABSENT, "unknown") == "released" else loads
    return replace(
        usage,
        loads=loads,
        lengths=seconds,
        utilisation=float(busy @ seconds / (seen @ seconds)),
        covered_hours=float(seconds.sum() / HOUR),
        chips=chips_each and chips_each * most,
        chip_hours=chips_each and chips_each * float(busy @ seconds / HOUR),
        mean_chips=chips_each and chips_each * float(np.average(loads, weights=seconds)),
    )
