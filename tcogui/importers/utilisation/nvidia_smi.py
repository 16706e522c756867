"""nvidia-smi --query-gpu as CSV: a row for each chip and reading, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.utilisation.columns import TIMES
from tcogui.importers.utilisation.rows import Cells, Integers, Wanted
from tcogui.importers.utilisation.samples import (
    FULL_SCALE,
    SCALES,
    amount,
    busy_usage,
    no_usage,
    samples_of,
    times_of,
)
from tcogui.importers.utilisation.source import Log
from tcogui.importers.utilisation.times import moment
from tcogui.importers.utilisation.usage import Floats, LoggedUsage
from tcogui.text.folding import folded

COMMAND = "nvidia-smi --query-gpu=timestamp,uuid,utilization.gpu,power.draw --format=csv -l 60"
_FORMAT = "nvidia-smi log"
_BUSY = ("utilization gpu %", "utilization gpu")
_IDS = ("uuid", "gpu uuid", "serial", "pci bus id", "gpu bus id", "index", "gpu index", "gpu id")
_POWER = ("power draw w", "power draw", "power draw average w", "power draw instant w")
_MOST_COLUMNS = 200


def header_score(cells: Sequence[str]) -> int:
    return any(re.match(r"utilization (gpu|memory)\b|power draw\b", cell) for cell in cells)


def names_utilisation(cells: Sequence[str]) -> int:
    return any(cell in _BUSY for cell in cells)


def looks_bare(table: Table) -> bool:
    """Whether it has nvidia-smi's readings without their header."""
    rows = [line.cells for line in table.lines[:20]]
    alike = [
        any(re.fullmatch(r"\d+ %|[\d.]+ W|\d+ MiB", cell) for cell in cells)
        and (
            len(cells) == 1 or any(re.search(r"\d (W|MiB)$|:\d\d\.\d{3}$|^GPU-", c) for c in cells)
        )
        for cells in rows
    ]
    return sum(alike) > len(rows) / 2


def read_smi(log: Log, findings: Findings) -> LoggedUsage:
    table = log.table
    at = table.header_at(header_score)
    if at is None:
        width = Counter(len(line.cells) for line in table.lines).most_common(1)[0][0]
        example = next(line for line in table.lines if len(line.cells) == width)
        names, layout = _named_by_user(example, findings)
    else:
        names = [folded(cell) for cell in table.lines[at].cells]
        layout = "|".join(names)
    busy, when = _column(names, _BUSY), _column(names, ["timestamp", *TIMES])
    if busy is None and at is not None:
        raise InputError(
            "It has no utilization.gpu column, and memory or power does not say how busy a chip "
            f"was. Log again with: {COMMAND}"
        )
    layout, power = f"nvidia-smi|{layout}", _column(names, _POWER)
    # An index repeats from one machine to the next.
    chip, host = _column(names, _IDS), _column(names, ["hostname", "host", "node"])
    day = _column(names, ["date"]) if when is not None and names[when] == "time" else None
    wanted = Wanted(
        None if at is None else table.lines[at],
        len(names),
        [column for column in (day, when) if column is not None],
        [column for column in (chip, host) if column is not None],
        [busy or 0, *([] if power is None else [power])],
        full_rows=True,
    )
    rows = log.rows(wanted, findings)
    times = None if when is None else times_of(rows, findings)
    watts = None if power is None else _mean_watts(rows.readings.pop(), times)
    if busy is None:
        fate = State.IN_DOUBT, "Readings", "Say which column is utilization.gpu."
        if len(rows.numbers):
            log.note({fate: (int(rows.numbers[0]), len(rows.numbers))}, findings)
        return replace(no_usage(_FORMAT, layout), details={"samples": 0, "mean_watts": watts})
    chips = {(code, 0): "|".join(label) for code, label in enumerate(rows.labels)}
    if chip is None and times is not None and len(times):
        codes = _turns(np.nan_to_num(times), findings) * np.int64(len(rows.labels))
        codes += rows.label_codes
        found = np.unique(codes)
        rows.label_codes = found.searchsorted(codes).astype(np.int32)
        chips = {(code, 0): str(code) for code in range(len(found))}
        del codes
    full = FULL_SCALE.get(_scale(rows.readings[0], findings) or "")
    samples = samples_of(log, rows, times, chips, full, findings)
    del rows, times
    if samples.times_go_back and _column(names, _IDS[:3]) is None:
        findings.warn(
            "Its times go back. If it joins several machines' logs, their chips are taken for the "
            "same ones, and the chip-hours are too low. Add a hostname or uuid column."
        )
    usage = busy_usage(_FORMAT, layout, samples, 1, findings)
    return replace(usage, details={**usage.details, "mean_watts": watts})


def _mean_watts(cells: Cells, times: Floats | None) -> float | None:
    watts = cells.fill(lambda text: amount(text, "W"))
    possible = (watts > 0) & (watts < 10_000)
    if times is not None:
        # A row without a time, such as a total, is no reading.
        possible &= ~np.isnan(times)
    return float(watts.mean(where=possible)) if possible.any() else None


def _scale(cells: Cells, findings: Findings) -> str | None:
    """nvidia-smi writes whole percentages, but a spreadsheet may save 80 % as 0.8."""
    bare = [value for text in cells.texts if "%" not in text and (value := amount(text))]
    if not cells.unit and len(plain := cells.values[cells.values > 0]):
        bare += [plain.min(), plain.max()]
    if bare and min(bare) < 1 and max(bare) <= 1:
        return findings.ask("scale", "What do the readings mean?", SCALES)
    return "percent"


def _column(names: list[str], wanted: Sequence[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _named_by_user(example: TableRow, findings: Findings) -> tuple[list[str], str]:
    """Times, UUIDs and watts show what they are. Chip and memory utilisation look the same."""
    cells = example.cells[:_MOST_COLUMNS]
    names = [_evident(cell) for cell in cells]
    layout = "|".join(n or re.sub(r"[\d.,]+", "0", c) for n, c in zip(names, cells, strict=True))
    columns = {
        str(n): f"Column {n} ({cell[:20]})"
        for n, cell in enumerate(cells, start=1)
        if not names[n - 1] and (amount(cell) is not None or "N/A" in cell)
    }
    if not columns:
        raise InputError(
            "No column says how busy a chip was. Export a log from nvidia-smi, Grafana or sacct."
        )
    text = "It has no header. Which column is utilization.gpu?"
    if busy := findings.ask("column", text, columns, remembered=True):
        names[int(busy) - 1] = _BUSY[0]
    # A log begins with chip 0, so only such a column can be the index.
    indices = {n: label for n, label in columns.items() if cells[int(n) - 1] == "0" and n != busy}
    if indices and "uuid" not in names:
        choices = {**indices, "none": "None"}
        text = "Which column is the chip's index?"
        index = findings.ask("index_column", text, choices, remembered=True)
        if index and index in indices:
            names[int(index) - 1] = "index"
    return names, layout


def _evident(cell: str) -> str:
    if ":" in cell and (moment(cell) or moment(cell, day_first=False)):
        return "timestamp"
    return "uuid" if cell.startswith("GPU-") else "power draw w" if cell.endswith(" W") else ""


def _turns(times: Floats, findings: Findings) -> Integers:
    """Which chip each row is. A machine's chips are read within moments of each other."""
    waits = np.abs(np.diff(times)).astype(np.float32)
    moments = min(0.5, float(np.quantile(waits, 0.95)) / 5) if len(waits) else 0
    # With over 20 chips, the waits between rounds are too rare to show there. But they are regular.
    rounds = np.diff(np.flatnonzero(waits > 0.5))
    is_regular = len(rounds) > 2 and np.mean(rounds == np.median(rounds)) > 0.8
    if is_regular and np.median(rounds) > 16 and np.median(waits) < 0.05:
        moments = 0.5
    places = np.arange(len(times), dtype=np.int32)
    turns = places - np.maximum.accumulate(places * np.append(True, waits > moments))
    if turns.max():
        findings.warn(
            f"No column names the chip, so rows logged together are taken for up to "
            f"{turns.max() + 1} chips. Add uuid to --query-gpu to be sure."
        )
    return turns
