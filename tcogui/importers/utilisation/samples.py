"""Readings of how busy each chip was, turned into busy time. A gap is unknown, never idle."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.numbers import decimal_mark, is_missing, read_number
from tcogui.importers.utilisation.times import UNREADABLE
from tcogui.importers.utilisation.usage import HOUR, Floats, LoggedUsage, levels
from tcogui.text.display import number, percent

SCALES = {"percent": "Busy, from 0 to 100", "ratio": "Busy, from 0 to 1"}
# A wait of more than this many usual intervals means that a reading is missing.
_GAP = 1.75
_PLAIN = re.compile(r"\d{1,20}(\.\d+)?")
_NOT_MEASURED = ("nan", "undefined", "[not supported]")
_ABSENT = {
    "unknown": "Unknown: take it to be as busy as the others",
    "released": "It was given back, and did no work",
}

RowFate = tuple[State, str, str]
READ: RowFate = (State.UNDERSTOOD, "Readings of how busy a chip was", "")
NO_VALUE: RowFate = (State.SKIPPED, "No reading", "It counts as unknown, not as idle.")
NO_SCALE: RowFate = (State.IN_DOUBT, "Readings", "Say what scale they are on.")
RAGGED: RowFate = (
    State.IN_DOUBT,
    "Left out",
    "It has more or fewer cells than the other rows, so it is cut short or out of line.",
)
_IMPOSSIBLE: RowFate = (State.IN_DOUBT, "Left out", "A reading is below 0% or above 100%.")
_NOT_A_NUMBER: RowFate = (State.IN_DOUBT, "Left out", "A reading is not a number.")
_REPEAT: RowFate = (State.SKIPPED, "A repeat", "The same chip, time and reading came earlier.")
_CONFLICT: RowFate = (
    State.IN_DOUBT,
    "Left out",
    "The same chip has another reading at this time. Export each chip's UUID, and the seconds.",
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
    # Each cell's moment, if the log has times, and which of SCALES its readings are on, if known.
    times: dict[str, float] | None
    scale: str | None
    # By chip, then by time or, in a log without times, by the reading's number.
    series: dict[str, dict[float, float]] = field(default_factory=lambda: defaultdict(dict))
    # Times at which a chip was asked and gave no usable reading.
    blanks: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, chip: str, stamp: str, cell: str) -> RowFate:
        value, time = amount(cell), self.times.get(stamp) if self.times else None
        if self.times is not None and time is None:
            return State.IN_DOUBT, "Left out", UNREADABLE
        if self.scale is None:
            return NO_SCALE
        share = (value or 0) / (100 if self.scale == "percent" or cell.endswith("%") else 1)
        if value is None or not 0 <= share <= 1:
            self.blanks[chip] += [] if time is None else [time]
            if is_missing(cell) or cell.casefold() in _NOT_MEASURED:
                return NO_VALUE
            return _NOT_A_NUMBER if value is None else _IMPOSSIBLE
        readings = self.series[chip]
        at = len(readings) if time is None else time
        if at in readings:
            return _REPEAT if readings[at] == share else _CONFLICT
        readings[at] = share
        return READ


def busy_usage(
    form: str, layout: str, samples: Samples, chips_each: float | None, findings: Findings
) -> LoggedUsage:
    """`chips_each` is how many chips a series stands for, if that is known."""
    shares = np.array([share for one in samples.series.values() for share in one.values()])
    if not len(shares):
        if all(question.answer for question in findings.questions.values()):
            raise findings.refusal("It holds no reading of how busy a chip was.")
        return LoggedUsage(form, layout, "busy", shares, shares, details={"samples": 0})
    usage = LoggedUsage(
        form,
        layout,
        "busy",
        shares,
        np.ones(len(shares)),
        utilisation=float(shares.mean()),
        details={"samples": len(shares)},
    )
    spans = _spans(samples) if samples.times is not None else None
    if spans is not None:
        times = [time for one in samples.series.values() for time in one]
        usage = replace(usage, period=(min(times), max(times)))
        return _over_time(usage, spans, chips_each, findings)
    findings.warn(
        "Without the time between readings, the period and the chip-hours are unknown, and every "
        "reading counts alike."
    )
    if len({len(one) for one in samples.series.values()}) == 1:
        together = shares.reshape(len(samples.series), -1).mean(axis=0)
        return replace(usage, loads=together, lengths=np.ones(len(together)))
    return usage


def _spans(samples: Samples) -> Floats | None:
    """Rows of start, end and share. A reading lasts until the next; before a gap, as is usual."""
    times = {
        chip: np.unique([*readings, *samples.blanks[chip]])
        for chip, readings in samples.series.items()
    }
    all_waits = np.concatenate([np.diff(at) for at in times.values()])
    if not len(all_waits):
        return None
    found = []
    for chip, at in times.items():
        waits = np.diff(at)
        usual = np.quantile(waits if len(waits) else all_waits, 0.5, method="lower")
        ends = np.append(np.where(waits > _GAP * usual, at[:-1] + usual, at[1:]), at[-1] + usual)
        shares = np.array([samples.series[chip].get(time, np.nan) for time in at.tolist()])
        found.append(np.stack([at, ends, shares])[:, ~np.isnan(shares)])
    return np.concatenate(found, axis=1)


def _over_time(
    usage: LoggedUsage, spans: Floats, chips_each: float | None, findings: Findings
) -> LoggedUsage:
    starts, ends, shares = spans
    busy, seconds = levels(starts, ends, shares)
    seen = levels(starts, ends, np.ones(len(shares)))[0]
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
