"""Readings over time, as DCGM, Prometheus and Grafana export them, or by chosen columns.

There is a column for each series, or a row for each reading.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from tcogui.importers.findings import Findings
from tcogui.importers.utilisation.columns import BUSY, NOT_BUSY, ONE_CHIP, LogColumns, words_of
from tcogui.importers.utilisation.rows import LogRows, Wanted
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
from tcogui.importers.utilisation.usage import Floats, LoggedUsage
from tcogui.text.folding import folded

# In order of preference: a log that has several measures the same time more than once.
_METRICS = {
    "DCGM_FI_DEV_GPU_UTIL": "percent",
    "DCGM_FI_PROF_GR_ENGINE_ACTIVE": "ratio",
    "DCGM_FI_PROF_SM_ACTIVE": "ratio",
    "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE": "ratio",
}
_UNNAMED, _OTHER = "unnamed", "other"
_SUMMARY = re.compile(r"\b(total|sum|avg|average|mean|max|min)\b")


@dataclass(frozen=True)
class _Series:
    chip: str
    metric: str
    one_chip: bool
    partition: bool
    summary: bool


def read_series(log: Log, columns: LogColumns, findings: Findings) -> LoggedUsage:
    header, labels = columns.header.cells, columns.having("chip", "series")
    values = columns.having("busy", "in_use")
    wanted = Wanted(
        columns.header, len(header), columns.having("date") + columns.having("time"), labels, values
    )
    rows = log.rows(wanted, findings)
    if not rows.labels:
        raise findings.refusal("It holds no reading of how busy a chip was.")
    series = {}
    for code, label in enumerate(rows.labels):
        tag = " ".join(f'{header[n]}="{cell}"' for n, cell in zip(labels, label, strict=False))
        for at, column in enumerate(values):
            one = _series(f"{header[column]} {tag}", column)
            if column in columns.picked:
                one = replace(
                    one,
                    metric=one.metric if one.metric in _METRICS else _series(tag, 0).metric,
                    summary=False,
                )
            series[code, at] = replace(one, one_chip=True) if columns.having("chip") else one
    times = times_of(rows, findings) if wanted.time else None
    if columns.having("in_use"):
        return _counted(log, rows, times, series, columns, findings)
    used = _chosen(list(series.values()), findings, all_picked=set(values) <= columns.picked)
    chips = {part: one.chip for part, one in series.items() if one in used}
    read = {values[at] for _, at in chips}
    start = [line.cell(n) for line in log.table.lines[:250] for n in read]
    is_named = all(n in columns.picked or BUSY.search(words_of(header[n])) for n in read)
    full = FULL_SCALE.get(_scale(used, start, findings, is_named=is_named) or "")
    samples = samples_of(log, rows, times, chips, full, findings)
    del rows, times
    each: float | None = 1
    if not all(one.one_chip for one in used) or "chips" in findings.request.answers:
        text = "How many chips does each series stand for? For an average, give all that it covers."
        each = findings.ask_number("chips", text, whole=False)
    if any(one.partition for one in used):
        each = None
        findings.warn(
            "Some series are MIG partitions, not whole chips. They count alike in the "
            "utilisation, and the chip-hours are unknown."
        )
    if len(values) == 1 and (unused := len(series) - len(chips)):
        findings.warn(f"Series left out: {unused:,} of {len(series):,}.")
    # Where the columns are asked about, the answers show which are not needed.
    unread = columns.having("busy") if columns.asked else columns.having("busy", "ignore")
    if left := [header[n][:60] for n in unread if n not in read and header[n]]:
        findings.warn(f"Columns left out: {', '.join(left[:8])}{'…' * (len(left) > 8)}.")
    if not samples.chips and columns.asked:
        # A refusal would take away the questions by which it can be put right.
        return no_usage(columns.format, columns.layout)
    return busy_usage(columns.format, columns.layout, samples, each, findings)


def _counted(
    log: Log,
    rows: LogRows,
    times: Floats | None,
    series: dict[tuple[int, int], _Series],
    columns: LogColumns,
    findings: Findings,
) -> LoggedUsage:
    """Readings that count the chips in use. They are taken as shares of the largest."""
    chips = {part: one.chip for part, one in series.items() if not one.summary}
    chips = chips or {part: one.chip for part, one in series.items()}
    most = max(np.nanmax(cells.fill(amount), initial=1) for cells in rows.readings)
    samples = samples_of(log, rows, times, chips, float(most), findings)
    if not samples.chips:
        return no_usage(columns.format, columns.layout)
    usage = busy_usage(columns.format, columns.layout, samples, float(most), findings)
    fleet = findings.ask_number("chips", "How many chips does the cluster have?")
    if fleet and (peak := usage.loads.max() * most) > fleet + 1e-6:
        findings.warn(f"Up to {peak:,.0f} chips were in use, more than the {fleet:,} given.")
    share = usage.mean_chips / fleet if fleet and usage.mean_chips is not None else None
    return replace(usage, measure="allocated", chips=fleet, utilisation=share)


def _series(name: str, column: int) -> _Series:
    words = folded(name)
    named = re.search(r"DCGM_FI_(?:DEV|PROF)_\w+", name.upper())
    if named:
        metric = named[0] if named[0] in _METRICS else _OTHER
    else:
        metric = _OTHER if NOT_BUSY.search(f"{words} {words_of(name)}") else _UNNAMED
    uuid = re.search(r"\b(?:GPU|MIG)-[0-9a-f]{4}[-0-9a-f]*", name, re.IGNORECASE)
    partition = re.search(r'GPU_I_ID="?(\d+)', name, re.IGNORECASE)
    # Every machine has a "GPU 0", so two columns of that name are two chips.
    chip = uuid[0].lower() + (partition[0] if partition else "") if uuid else f"{column} {name}"
    one_chip = bool(uuid or ONE_CHIP.search(words))
    summary = not one_chip and bool(_SUMMARY.search(words))
    return _Series(chip, metric, one_chip, bool(partition), summary)


def _chosen(series: list[_Series], findings: Findings, *, all_picked: bool) -> set[_Series]:
    """The series of one measure, without the totals drawn from them."""
    # On a MIG partition this metric reads 0 whatever the partition does.
    usable = [s for s in series if not (s.partition and s.metric == "DCGM_FI_DEV_GPU_UTIL")]
    if len(usable) < len(series):
        findings.warn("DCGM_FI_DEV_GPU_UTIL does not work on MIG partitions: left out.")
    present = {one.metric for one in usable}
    metrics = {
        m: m if m in _METRICS else "The other series" for m in (*_METRICS, _UNNAMED) if m in present
    }
    if not metrics:
        raise findings.refusal(
            "No series says how busy a chip was. Export DCGM_FI_DEV_GPU_UTIL or "
            "DCGM_FI_PROF_GR_ENGINE_ACTIVE over time."
        )
    metric: str | None = next(iter(metrics))
    if len(metrics) > 1:
        text = "Which measure says how busy the chips were?"
        metric = findings.ask("metric", text, metrics, metric, remembered=True)
    if metric == "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE":
        findings.warn("Tensor activity is only a part of the time that a chip is busy.")
    used = {one for one in usable if one.metric == metric}
    if all_picked:
        return used
    return {one for one in used if one.one_chip} or {one for one in used if not one.summary} or used


def _scale(
    used: set[_Series], cells: list[str], findings: Findings, *, is_named: bool
) -> str | None:
    """`is_named` is whether the readings are known to be utilisation, and not degrees or watts."""
    shown = _METRICS.get(next(iter(used)).metric)
    is_marked = any(cell.endswith("%") for cell in cells) or all("%" in one.chip for one in used)
    large = [value for cell in cells if (value := amount(cell) or 0) >= 2]
    is_over_one = sum(value <= 100 for value in large) > 0.8 * max(len(large), 1)
    # A dashboard's query often multiplies a ratio by 100, and the series keeps its name.
    is_scaled = shown == "ratio" and 2 * len(large) > sum(bool(amount(cell)) for cell in cells)
    if is_marked or (is_over_one and (is_scaled or (is_named and not shown))):
        shown = "percent"
    return findings.ask("scale", "What do the readings mean?", SCALES, shown, remembered=True)
