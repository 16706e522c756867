"""nvidia-smi --query-gpu as CSV: a row for each chip and reading, with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import numpy as np

from tcogui.common.errors import InputError
from tcogui.importers.findings import Findings
from tcogui.importers.preview import State
from tcogui.importers.tables.reader import Table, TableRow
from tcogui.importers.utilisation.samples import (
    NO_SCALE,
    RAGGED,
    SCALES,
    Samples,
    amount,
    busy_usage,
)
from tcogui.importers.utilisation.times import moment, read_times
from tcogui.importers.utilisation.usage import LoggedUsage
from tcogui.text.folding import folded

_BUSY = ("utilization gpu %", "utilization gpu")
_IDS = ("uuid", "gpu uuid", "serial", "pci bus id", "gpu bus id", "index")
_MOST_COLUMNS = 200


def header_score(cells: Sequence[str]) -> int:
    return any(re.match(r"utilization (gpu|memory)\b|power draw\b", cell) for cell in cells)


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


def read_smi(table: Table, findings: Findings) -> LoggedUsage:
    at = table.header_at(header_score)
    if at is None:
        width = Counter(len(line.cells) for line in table.lines).most_common(1)[0][0]
        example = next(line for line in table.lines if len(line.cells) == width)
        names, layout = _named_by_user(example, findings)
    else:
        names = [folded(cell) for cell in table.lines[at].cells]
        layout = "|".join(names)
    busy, when = _column(names, _BUSY), _column(names, ["timestamp"])
    if busy is None and at is not None:
        raise InputError(
            "It has no utilization.gpu column, and memory or power does not say how busy a chip "
            "was. Log again with --query-gpu=timestamp,uuid,utilization.gpu."
        )
    lines = _readings(table, at, len(names), findings)
    times = None if when is None else read_times((line.cell(when) for line in lines), findings)
    moments = [times.get(line.cell(when), 0) for line in lines] if times else []
    # An index repeats from one machine to the next.
    ids = [_column(names, _IDS), _column(names, ["hostname", "host", "node"])]
    chips = ["|".join(map(line.cell, ids)) for line in lines]
    if ids[0] is None and times:
        turns = _turns(moments, findings)
        chips = [f"{chip}{turn}" for chip, turn in zip(chips, turns, strict=True)]
    if times and _column(names, _IDS[:3]) is None:
        _warn_of_joined_logs(chips, moments, findings)
    scale = _scale({line.cell(busy) for line in lines}, findings)
    samples = Samples(times, scale)
    for index, (line, chip) in enumerate(zip(lines, chips, strict=True)):
        if not index % 5000:
            findings.request.progress(index / len(lines))
        if busy is None:
            outcome = State.IN_DOUBT, "Readings", "Say which column is utilization.gpu."
        else:
            outcome = samples.add(chip, line.cell(when), line.cell(busy)) if scale else NO_SCALE
        findings.note(table.place(line), *outcome)
    usage = busy_usage("nvidia-smi log", f"nvidia-smi|{layout}", samples, 1, findings)
    power = _column(names, ["power draw w", "power draw"])
    watts = [w for line in lines if (w := amount(line.cell(power), "W")) and 0 < w < 10_000]
    return replace(usage, details={**usage.details, "mean_watts": fmean(watts) if watts else None})


def _scale(cells: set[str], findings: Findings) -> str | None:
    """nvidia-smi writes whole percentages, but a spreadsheet may save 80 % as 0.8."""
    bare = [value for cell in cells if "%" not in cell and (value := amount(cell))]
    if bare and min(bare) < 1 and max(bare) <= 1:
        return findings.ask("scale", "What do the readings mean?", SCALES)
    return "percent"


def _warn_of_joined_logs(chips: list[str], times: list[float], findings: Findings) -> None:
    timed: dict[str, list[float]] = {}
    for chip, time in zip(chips, times, strict=True):
        timed.setdefault(chip, []).extend([time] if time else [])
    if any({-1, 1} <= set(np.sign(np.diff(one))) for one in timed.values()):
        findings.warn(
            "Its times go back. If it joins several machines' logs, their chips are taken for the "
            "same ones, and the chip-hours are too low. Add a hostname or uuid column."
        )


def _column(names: list[str], wanted: Sequence[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _readings(table: Table, at: int | None, width: int, findings: Findings) -> list[TableRow]:
    lines: list[TableRow] = []
    header, changed = None if at is None else table.lines[at].cells, False
    for index, line in enumerate(table.lines):
        if line.cells == header:
            changed = False
            findings.note(table.place(line), State.SKIPPED, "The header")
        elif index < (at or 0):
            findings.note(table.place(line), State.SKIPPED, "Above the header")
        elif changed or any(cell.lower().startswith("utilization.") for cell in line.cells):
            changed = True
            reason = "The columns change here. Save this part as a file of its own."
            findings.note(table.place(line), State.IN_DOUBT, "Left out", reason)
        elif len(line.cells) < width or any(line.cells[width:]):
            findings.note(table.place(line), *RAGGED)
        else:
            lines.append(line)
    return lines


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


def _turns(times: list[float], findings: Findings) -> list[int]:
    """Which chip each row is. A machine's chips are read within moments of each other."""
    waits = [abs(later - earlier) for earlier, later in pairwise(times)]
    moments = min(0.5, float(np.quantile(waits, 0.95)) / 5) if waits else 0
    turns = [0]
    for wait in waits:
        turns.append(turns[-1] + 1 if wait <= moments else 0)
    if max(turns):
        findings.warn(
            f"No column names the chip, so rows logged together are taken for up to "
            f"{max(turns) + 1} chips. Add uuid to --query-gpu to be sure."
        )
    return turns
